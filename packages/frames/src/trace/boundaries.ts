// Cuts a call into phases, by the instructions that run around its start and its end.
import type { ActiveFrame } from '@callframe/machine';
import type { Timeline } from '../debug/timeline.ts';
import { registersIn } from '../infer/convention.ts';
import { type FunctionTable, isStub } from '../program.ts';
import { isUnoptimised } from '../stack/debugged.ts';
import { type Course, followCall } from './course.ts';
import { type Executed, Recorder } from './recorder.ts';

/**
 * The instructions of each phase. `body` has only the last few. `epilogue` is empty if the call never comes to its
 * return, and `cleanUp` if that does not lead back to the caller.
 */
export interface Boundaries extends Omit<Course, 'opening' | 'closing'> {
  readonly placing: readonly Executed[];
  readonly transfer: readonly Executed[];
  readonly prologue: readonly Executed[];
  readonly body: readonly Executed[];
  readonly epilogue: readonly Executed[];
  readonly cleanUp: readonly Executed[];
}

const LONGEST_PLACING = 120;
/** How long a dynamic linker may take between a call and the function that it looks up. */
const LONGEST_DETOUR = 20_000;
const LONGEST_BODY = 10;

/** `entered` is the step at which the machine stands at the first instruction of the call with these frames. */
export function cutCall(
  timeline: Timeline,
  functions: FunctionTable,
  entered: number,
  [frame, caller]: readonly ActiveFrame[],
): Boundaries {
  const { machine } = timeline;
  const recordBefore = (length: number): Executed[] => {
    timeline.seek(Math.max(0, entered - length));
    const recorder = new Recorder(machine, functions);
    const ran = recorder.record(() => machine.steps < entered);
    recorder.finish();
    return ran;
  };
  let before = recordBefore(LONGEST_PLACING);
  const arrival = before.at(-1);
  if (arrival?.depthChange === 0 && isStub(arrival.symbol) && machine.calls?.kind === 'processor') {
    before = recordBefore(LONGEST_DETOUR);
    before.length =
      before.findLastIndex((ran) => ran.depthChange > 0 && ran.stackPointer === arrival.stackPointer) + 1 ||
      before.length;
  }
  const transfer = before.splice(-1);
  const placing = before.slice(before.findLastIndex((ran) => !isPlacing(functions, ran, transfer[0])) + 1);

  const recorder = new Recorder(machine, functions);
  const resumesAt =
    transfer[0]?.depthChange > 0 ? transfer[0].address + transfer[0].instruction.size : (caller?.address ?? 0) + 1;
  const { opening, closing, ...course } = followCall(recorder, functions, frame, resumesAt);
  const { kind } = course.ending;
  const after =
    kind === 'return'
      ? recorder.record((next, soFar) => soFar.length < 3 && next.effect !== 'call' && next.effect !== 'return')
      : [];
  recorder.finish();

  // What runs after a tail call builds the frame of another function.
  const handover = course.successor ? opening.findIndex(({ symbol }) => symbol !== opening[0].symbol) : -1;
  const first = handover < 0 ? opening : opening.slice(0, handover);
  const prologue = first.slice(0, lengthOfPrologue(functions, frame, first));
  const own = closing.filter(({ step }) => step >= entered + prologue.length);
  const isLeaving = ({ instruction, movement }: Executed): boolean =>
    instruction.writes.includes(machine.stack?.pointer ?? '') && movement > 0;
  const hasEpilogue = kind !== 'stop' && kind !== 'abandoned';
  // What comes before the stack pointer is set from the frame pointer only cleans up after an inner call.
  const reset = own.findLastIndex(
    (ran) => isLeaving(ran) && ran.instruction.reads.includes(machine.stack?.framePointer ?? ''),
  );
  const unwinding = own.findLastIndex((ran, index) => index < own.length - 1 && !isLeaving(ran)) + 1;
  const end = hasEpilogue ? Math.max(reset, unwinding) : own.length;
  // The caller drops the arguments and keeps the result.
  const kept = after.findIndex((ran) => !isLeaving(ran) || ran.instruction.effect === 'copy');
  const dropping = kept < 0 ? after : after.slice(0, kept);
  const keeping = after.slice(dropping.length, dropping.length + 1).filter((ran) => keepsResult(functions, ran, frame));
  const body = own.slice(0, end).slice(-LONGEST_BODY);
  return { ...course, placing, transfer, prologue, body, epilogue: own.slice(end), cleanUp: [...dropping, ...keeping] };
}

function isPlacing(functions: FunctionTable, ran: Executed, call: Executed): boolean {
  const description = functions.describe(ran.symbol);
  const isInBody = description?.slots.length
    ? ran.offset >= description.bodyOffset
    : !functions.observed.builders.has(ran.address);
  const [one, other] = [ran.position, call.position];
  // Lines of assembly language do not show which instructions belong together, so there any two may.
  const sharesStatement = !one || !other || functions.isInAssembly(one) || one.line === other.line;
  return ran.depthChange === 0 && !ran.jumped && ran.instruction.effect !== 'call' && isInBody && sharesStatement;
}

/**
 * The prologue includes the stores by which unoptimised code copies its arguments to the frame, on the function's first
 * line. Code that tests something before it builds a frame has those tests in its prologue too.
 */
function lengthOfPrologue(functions: FunctionTable, frame: ActiveFrame, opening: readonly Executed[]): number {
  const { debug } = functions.program;
  const lengthWhile = (isPart: (ran: Executed, index: number) => boolean): number => {
    const end = opening.findIndex((ran, index) => opening[index - 1]?.jumped || !isPart(ran, index));
    return end < 0 ? opening.length : end;
  };
  const watched = opening.findLastIndex(({ address }) => functions.observed.builders.has(address)) + 1;
  const description = functions.describe(frame.function);
  if (!description?.slots.length) {
    if (!debug || !isUnoptimised(debug, frame.address)) return watched;
    const spans = debug
      .lines()
      .filter(
        ({ start }) => start > frame.address && start < frame.address + (functions.symbolAt(frame.address)?.size ?? 0),
      );
    const body = (spans.find(({ endsPrologue }) => endsPrologue) ?? spans[0])?.start ?? 0;
    return Math.max(
      watched,
      lengthWhile(({ address }) => address < body),
    );
  }
  const argumentRegisters = registersIn(description.slots);
  const [head, first] = description.lines;
  const described = lengthWhile(({ offset, instruction: { effect, reads, writes } }) => {
    const isHoming = writes.length === 0 && reads.some((name) => argumentRegisters.includes(name));
    const isUnderHead = head?.offset === 0 && description.bodyOffset > 1 && offset < first?.offset;
    return offset < description.bodyOffset || (effect === 'copy' && (isHoming || isUnderHead));
  });
  return described || watched;
}

function keepsResult(functions: FunctionTable, { instruction }: Executed, frame: ActiveFrame): boolean {
  if (instruction.effect !== 'copy') return false;
  if (functions.machine.calls?.kind !== 'processor') return instruction.pops === true;
  const described = functions.describe(frame.function)?.result;
  const results = described
    ? registersIn(described)
    : [...(functions.observed.shapes.get(frame.address)?.owner.results ?? [])];
  return results.some((name) => instruction.reads.includes(name));
}
