// Traces a call that was really made, with a frame of its own or one that it took over.

import { RESULT_ADDRESS, VARIADIC_ADDRESS } from '@callframe/ir';
import type { ActiveFrame, Machine } from '@callframe/machine';
import type { Timeline } from '../debug/timeline.ts';
import type { FunctionTable } from '../program.ts';
import { joinFrames, startOf } from '../stack/anchors.ts';
import { programDepth } from '../stack/folding.ts';
import { inferFrames } from '../stack/infer.ts';
import type { PlacedSlot } from '../stack/layout.ts';
import type { FrameView, SlotView } from '../stack/model.ts';
import { PlacedStack, type StackOptions } from '../stack/view.ts';
import { unitNoun } from '../values/scalars.ts';
import { SourceValue } from '../values/source.ts';
import { viewValue } from '../values/value.ts';
import { cutCall } from './boundaries.ts';
import type { Ending } from './course.ts';
import type { CallTrace, Phase } from './model.ts';
import { type Draft, runPhase } from './phases.ts';
import type { Executed } from './recorder.ts';
import { declarationOf, type Outcome, outcomeOf } from './result.ts';
import { type CallFacts, sentenceFor } from './sentences.ts';
import { StackWrites } from './writes.ts';

const NAMES = [
  'arguments placed',
  'control transferred',
  'frame built',
  'result placed',
  'frame removed',
  "caller's clean-up",
] as const;
const LONGEST_PROLOGUE = 200;
/** How far before and after a call's start a program is watched, to find the frames that nothing describes. */
const LONGEST_INFERENCE = 300_000;

/**
 * Traces the call at whose first instruction the machine stands, and leaves the machine at some later step. `started`
 * is the step at which the program's own code began to run.
 */
export function traceCallAt(timeline: Timeline, functions: FunctionTable, started = 0): CallTrace {
  return new FramedCall(timeline, functions).trace(started);
}

export function headingOf({
  program: { backend },
  machine,
}: FunctionTable): Pick<CallTrace, 'target' | 'unitBits' | 'growth'> {
  return { target: backend.name, unitBits: backend.layout.unitBits, growth: machine.stack?.growth };
}

class FramedCall {
  private readonly machine: Machine;
  private readonly entered: number;
  /** The active calls at the entry, innermost first. */
  private readonly entryFrames: readonly ActiveFrame[];
  private step = 0;
  private ending: Ending['kind'] = 'return';
  private writes: StackWrites | undefined;
  private resultRoom: StackOptions['resultRoom'];

  constructor(
    private readonly timeline: Timeline,
    private readonly functions: FunctionTable,
  ) {
    this.machine = timeline.machine;
    this.entered = this.machine.steps;
    this.entryFrames = this.machine.frames(Number.POSITIVE_INFINITY);
  }

  trace(started: number): CallTrace {
    const { functions, machine, timeline, entered, entryFrames } = this;
    this.infer(started);
    const boundaries = cutCall(timeline, functions, entered, entryFrames);
    const { placing, transfer, prologue, body, epilogue, cleanUp, ending, lastStep, successor } = boundaries;
    this.ending = ending.kind;
    if (lastStep > entered + LONGEST_INFERENCE && !functions.isDescribed(entryFrames[0]) && ending.kind === 'return')
      this.inferResult(lastStep);

    if (machine.calls?.kind === 'processor' && machine.stack)
      this.writes = new StackWrites(timeline, machine.stack, this.firstWatched(started));
    timeline.seek(entered);
    const { arguments: passed } = this.stack(0);
    const resultAddress = passed.find(({ name }) => name === RESULT_ADDRESS)?.variable?.pointsTo?.();
    const values = new Set(
      passed.flatMap(({ name, variable, passed: copy }) =>
        name === RESULT_ADDRESS || name === VARIADIC_ADDRESS ? [] : (copy ?? variable ?? []),
      ),
    );
    const [callee, caller] = [entryFrames[0], transfer[0] && functions.locate(transfer[0].address)].map(
      (frame) => frame && functions.nameOf(frame),
    );
    this.resultRoom = this.roomFor(`result of ${callee}`, resultAddress);
    const given = [...values].map((value) => viewValue(value, callee));

    const called = transfer[0]?.step ?? entered;
    this.step = called - placing.length;
    const isTailCall = transfer[0]?.depthChange === 0;
    const placed = (): FrameView[] => {
      const slots = isTailCall ? passed.filter(({ address }) => address === undefined) : this.beforeCall(passed);
      return this.placed({ least: 1, coming: { function: callee, slots } }).view();
    };
    const drafts = [
      this.phase(called, placing, placed),
      this.phase(entered, transfer, () => this.stack(0).view()),
      this.phase(entered + prologue.length, prologue, () => this.stack(0).view()),
    ];
    const withWarnings = (stack: FrameView[]): FrameView[] =>
      successor ? stack : markOverwritten(stack, drafts[2].stack);
    // The body may end in a call, and then lasts until that returns.
    drafts.push(
      this.phase(epilogue[0]?.step ?? lastStep, epilogue.length > 0 ? body : [], () =>
        withWarnings(this.stack(0).view()),
      ),
    );
    let outcome: Outcome = { kind: 'unknown' };
    if (epilogue.length > 0) {
      if (machine.steps !== lastStep) timeline.seek(lastStep);
      outcome = outcomeOf(functions, entryFrames, resultAddress);
      const returned = (): FrameView[] =>
        this.withResultNamed(withWarnings(this.stack(1, { leftOver: passed }).view()), outcome);
      if (ending.kind === 'failed')
        drafts.push(this.phase(lastStep, epilogue, () => withWarnings(this.stack(0).view())));
      else drafts.push(this.phase(lastStep + 1, epilogue, returned));
      if (ending.kind === 'return')
        drafts.push(this.phase(this.step + cleanUp.length, cleanUp, () => this.stack(1, { leftOver: passed }).view()));
    }

    const [built, worked] = [2, 3].map((index) => drafts[index].stack.at(-1)?.slots ?? []);
    const facts: CallFacts = {
      caller: caller ?? 'The system',
      callee,
      resumed: entryFrames[1] ? functions.nameOf(entryFrames[1]) : (caller ?? 'the system'),
      overwriter: boundaries.overwriter && functions.nameOf(functions.locate(boundaries.overwriter.address)),
      unit: unitNoun(functions.program.backend.layout.unitBits),
      boundaries,
      passed,
      areArgumentsInferred: passed.some(({ isInferred }) => isInferred) || !this.isDeclared,
      built,
      worked: drafts[3].stack,
      outcome,
    };
    const phases = drafts.map((draft, index): Phase => {
      const name = index === 3 && epilogue.length === 0 ? 'no return' : NAMES[index];
      return { name, sentence: sentenceFor(name, machine, facts), ...draft };
    });
    return {
      ...headingOf(functions),
      function: callee,
      caller,
      arguments: given,
      result: 'value' in outcome ? outcome.value : undefined,
      ...this.fateOf(facts, [...built, ...worked], phases),
      phases,
    };
  }

  private get isDeclared(): boolean {
    const { functions } = this;
    const [frame, caller] = this.entryFrames;
    return (
      functions.isDescribed(frame) ||
      Boolean(functions.debuggedAt(frame) ?? (caller && functions.siteOf(caller, frame)))
    );
  }

  private firstWatched(started: number): number {
    return Math.max(this.entered - LONGEST_INFERENCE, Math.min(started, this.entered) - 1, 0);
  }

  private roomFor(name: string, address: number | undefined): StackOptions['resultRoom'] {
    const [frame, caller] = this.entryFrames;
    const { resultType } = declarationOf(this.functions, frame, caller);
    if (address === undefined || !resultType) return undefined;
    const variable = new SourceValue(this.functions, name, resultType, { address });
    return { role: 'local', name, address, size: variable.size, variable };
  }

  /**
   * Where the arguments are just before the call. A managed machine has them on top of the caller's operands, unless it
   * is its library that makes the call.
   */
  private beforeCall(passed: readonly PlacedSlot[]): readonly PlacedSlot[] {
    const { calls } = this.machine;
    if (calls?.kind !== 'managed') return passed;
    const operands = this.machine.frames(1)[0].cells?.[calls.operandArea] ?? [];
    const cells = this.entryFrames[0].cells?.[calls.localArea].filter(({ isArgument }) => isArgument) ?? [];
    const first = operands.length - cells.length;
    if (cells.some(({ value }, index) => operands[first + index]?.value !== value)) return [];
    const moved = new Map(
      cells.map((_, index) => [`${calls.localArea}[${index}]`, `${calls.operandArea}[${first + index}]`]),
    );
    return passed.map((slot) => ({ ...slot, place: moved.get(slot.place ?? '') ?? slot.place }));
  }

  private infer(started: number): void {
    const { functions, machine, entered, entryFrames } = this;
    if (machine.calls?.kind !== 'processor') return;
    const isKnown = entryFrames
      .slice(0, programDepth(entryFrames, functions))
      .every((frame) => functions.isDescribed(frame));
    // A described function that tests something before it builds its frame does not say where that ends.
    if (isKnown && functions.describe(entryFrames[0].function)?.bodyOffset) return;
    this.timeline.seek(Math.max(isKnown ? entered - 1 : 0, this.firstWatched(started)));
    inferFrames(machine, functions, entered + (isKnown ? LONGEST_PROLOGUE : LONGEST_INFERENCE), entered);
  }

  /** Watches the return of a call that lasted longer than the first watching. */
  private inferResult(lastStep: number): void {
    this.timeline.seek(lastStep);
    inferFrames(this.machine, this.functions, lastStep + LONGEST_INFERENCE, lastStep);
  }

  private phase(end: number, ran: readonly Executed[], look: () => FrameView[]): Draft {
    const start = this.step;
    this.step = end;
    this.writes?.advanceTo(end);
    return runPhase(this.timeline, this.functions, start, end, ran, look);
  }

  /** The stack once `returned` of the calls that were active at the entry have ended. */
  private stack(returned: number, options: StackOptions = {}): PlacedStack {
    const { machine } = this;
    let frames: readonly ActiveFrame[] = machine.frames(Number.POSITIVE_INFINITY);
    const kept = this.entryFrames.slice(returned);
    if (machine.calls?.kind === 'processor' && !machine.calls.linkRegister && startOf(kept[0]) !== undefined)
      frames = returned > 0 && this.ending !== 'return' ? kept : joinFrames(frames, kept);
    return this.placed({ ...options, frames, least: frames.length - this.entryFrames.length + 2 });
  }

  private placed(options: StackOptions): PlacedStack {
    const { machine, functions, resultRoom, writes } = this;
    return new PlacedStack(machine, functions, {
      ...options,
      resultRoom,
      isUnwritten: writes?.isUnwritten.bind(writes),
    });
  }

  /** On a stack machine the result is the caller's top operand once the call has returned. */
  private withResultNamed(stack: FrameView[], { kind }: Outcome): FrameView[] {
    const isInPlace = this.machine.calls?.kind === 'operand-stack';
    if (kind !== 'value' && !(isInPlace && kind !== 'unknown')) return stack;
    const name = `${kind === 'value' ? 'result' : 'dummy result'}${isInPlace ? ', where argument 0 was' : ''}`;
    const top = stack.at(-1)?.slots.findLast(({ role }) => role === 'operand');
    return stack.map((frame) => ({
      ...frame,
      slots: frame.slots.map((slot) => (slot === top ? { ...slot, name } : slot)),
    }));
  }

  private fateOf(
    { caller, callee, boundaries }: CallFacts,
    own: readonly SlotView[],
    phases: readonly Phase[],
  ): Pick<CallTrace, 'fate' | 'note'> {
    const { calls, stack } = this.machine;
    const { successor, transfer, epilogue } = boundaries;
    const isInFrame = ({ role, address, pointers }: SlotView): boolean =>
      address !== undefined &&
      (role === 'local' || role === 'spill' || pointers?.includes(stack?.framePointer ?? '') === true);
    const isInRegisters = calls?.kind === 'processor' && epilogue.length > 0 && !own.some(isInFrame);
    const isReused = successor !== undefined || transfer[0]?.depthChange === 0;
    const hasGuesses = phases.some((phase) =>
      phase.stack.some(({ slots }) => slots.some(({ isInferred }) => isInferred)),
    );
    const notes = [
      successor && `The frame of ${callee} is reused by a tail call of ${successor}.`,
      isReused && !successor && `${callee} reuses the frame of ${caller}, by a tail call.`,
      !isReused && isInRegisters && `${callee} keeps no variables in its frame.`,
      hasGuesses && 'A role with a question mark is inferred from watching the program run.',
    ];
    return {
      fate: isReused ? 'tail-call' : isInRegisters ? 'in-registers' : 'framed',
      note: notes.filter(Boolean).join(' ') || undefined,
    };
  }
}

/** Warns of each return address and saved register that no longer holds what it held when its frame was built. */
function markOverwritten(stack: readonly FrameView[], earlier: readonly FrameView[]): FrameView[] {
  const isKept = ({ role, address }: SlotView): boolean =>
    address !== undefined && (role === 'return-address' || role === 'saved-register');
  const kept = new Map(earlier.flatMap(({ slots }) => slots.filter(isKept).map((slot) => [slot.address, slot])));
  const marked = (slot: SlotView): SlotView => {
    const was = isKept(slot) ? kept.get(slot.address) : undefined;
    return was && was.name === slot.name && was.value !== slot.value
      ? { ...slot, warning: `overwritten; it was ${was.value}` }
      : slot;
  };
  return stack.map((frame) => ({ ...frame, slots: frame.slots.map(marked) }));
}
