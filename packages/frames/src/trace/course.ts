// Follows one call from its first instruction to its end, whatever that is.
import type { ActiveFrame, Stop } from '@callframe/machine';
import type { FunctionTable } from '../program.ts';
import type { Executed, Recorder } from './recorder.ts';

export type Ending =
  /** `failed` means that the return instruction faulted, and `astray` that it went somewhere other than the caller. */
  | { readonly kind: 'return' | 'failed' | 'astray' }
  /** An exception or a long jump has ended the call. */
  | { readonly kind: 'abandoned' }
  | { readonly kind: 'stop'; readonly stop: Stop };

/** What a call did. */
export interface Course {
  /** Its first instructions, up to its first call or return, and its last ones. Those of its callees are left out. */
  readonly opening: readonly Executed[];
  readonly closing: readonly Executed[];
  readonly ending: Ending;
  /** The step before its last instruction, or before the one that could not run. */
  readonly lastStep: number;
  /** The function that it jumped to, in a tail call. */
  readonly successor?: string;
  /** The first instruction that wrote over its return address. */
  readonly overwriter?: Executed;
}

const LONGEST_OPENING = 120;
const LONGEST_CLOSING = 40;
const LONGEST_CALL = 20_000_000;

/** The machine stands at the first instruction of the call whose frame this is. */
export function followCall(
  recorder: Recorder,
  functions: FunctionTable,
  frame: ActiveFrame,
  returnAddress: number,
): Course {
  const { stepper } = recorder;
  const { machine } = stepper;
  const { calls, stackPointer: entryPointer } = machine;
  const isProcessor = calls?.kind === 'processor';
  const name = functions.nameOf(frame);
  const [opening, closing]: Executed[][] = [[], []];
  /** The stack pointer at the entry of each call that is under way inside this one. */
  const inner: number[] = [];
  let [successor, overwriter]: [string?, Executed?] = [];
  let isOpening = true;
  const ended = (ending: Ending, lastStep: number): Course => ({
    opening,
    closing,
    ending,
    lastStep,
    successor,
    overwriter,
  });
  for (let count = 0; count < LONGEST_CALL; count++) {
    const { steps } = machine;
    const stop =
      stepper.step() ?? (stepper.stop?.kind === 'exit' || stepper.stop?.kind === 'fault' ? stepper.stop : undefined);
    const { instruction, depthChange, accesses } = stepper;
    const isOwn = inner.length === 0;
    const isReturn = isOwn && instruction.effect === 'return';
    if (isOwn && (!stop || isReturn)) {
      const ran = { ...recorder.last(), step: steps };
      isOpening &&= instruction.effect !== 'call' && !isReturn && opening.length < LONGEST_OPENING;
      if (isOpening) opening.push(ran);
      if (closing.push(ran) > LONGEST_CLOSING) closing.shift();
      if (ran.jumped && depthChange === 0 && !isReturn) successor ??= tailCallee(functions, name, entryPointer);
    }
    const { returnSlot = Number.NaN } = frame;
    if (
      accesses.some(
        ({ address, size, kind }) =>
          kind === 'write' && address < returnSlot + (machine.stack?.wordSize ?? 1) && returnSlot < address + size,
      )
    )
      overwriter ??= recorder.last();
    if (isReturn && stop?.kind === 'fault') return ended({ kind: 'failed' }, steps);
    if (isReturn)
      return ended({ kind: isProcessor && machine.programCounter !== returnAddress ? 'astray' : 'return' }, steps);
    if (stop) return ended({ kind: 'stop', stop }, steps);
    if (depthChange > 0) inner.push(machine.stackPointer);
    // A processor also leaves a call by moving the stack pointer past it.
    const popped = isProcessor && !calls.linkRegister ? 0 : Math.max(-depthChange, 0);
    if (popped > inner.length || (isProcessor && !isOwn && machine.stackPointer > entryPointer))
      return ended({ kind: 'abandoned' }, steps);
    inner.length -= popped;
    while (isProcessor && machine.stackPointer > (inner.at(-1) ?? Number.POSITIVE_INFINITY)) inner.pop();
  }
  return ended({ kind: 'stop', stop: { kind: 'budget' } }, machine.steps);
}

function tailCallee(functions: FunctionTable, current: string, entryPointer: number): string | undefined {
  const { programCounter, stackPointer, calls } = functions.machine;
  const landing = functions.locate(programCounter);
  const hasLeft = calls?.kind !== 'processor' || stackPointer === entryPointer || functions.isDescribed(landing);
  return landing.offset === 0 && hasLeft && functions.nameOf(landing) !== current
    ? functions.nameOf(landing)
    : undefined;
}
