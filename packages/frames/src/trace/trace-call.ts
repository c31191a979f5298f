import { compileError, type FrameDescription } from '@callframe/ir';
import type { Machine, Register, Stop } from '@callframe/machine';
import type { Timeline } from '../debug/timeline.ts';
import { FunctionTable, type ProgramInfo } from '../program.ts';
import { inferFrames } from '../stack/infer.ts';
import { formatValue, unitNoun } from '../stack/values.ts';
import { type FrameView, viewStack } from '../stack/view.ts';
import { type Executed, Recorder } from './boundaries.ts';
import type { CallTrace, Phase } from './model.ts';
import { describeResult } from './result.ts';
import { type CallFacts, sentenceFor } from './sentences.ts';

/** Which call to show. */
export interface TraceOptions {
  /** The function's name. By default it is the first of the program's own that is called, other than `main`. */
  readonly at?: string;
  /** Which call of it, counted from 1. */
  readonly occurrence?: number;
  /** How long to wait for the call; a thousand million instructions by default. */
  readonly maxSteps?: number;
}

const NAMES = [
  'arguments placed',
  'control transferred',
  'frame built',
  'result placed',
  'frame removed',
  "caller's clean-up",
] as const;
const LONGEST_INFERENCE = 300_000;
const LONGEST_INLINED = 24;

/** Runs a program to one call and through it. It throws a `CompileError` if the program makes no such call. */
export function traceCall(timeline: Timeline, program: ProgramInfo, options: TraceOptions = {}): CallTrace {
  return new Tracer(timeline, new FunctionTable(program, timeline.machine), options).trace();
}

class Tracer {
  private readonly machine: Machine;
  private readonly heading: Pick<CallTrace, 'target' | 'unitBits' | 'growth'>;

  constructor(
    private readonly timeline: Timeline,
    private readonly functions: FunctionTable,
    private readonly options: TraceOptions,
  ) {
    const { name, layout } = functions.program.backend;
    this.machine = timeline.machine;
    this.heading = { target: name, unitBits: layout.unitBits, growth: this.machine.stack?.growth };
  }

  trace(): CallTrace {
    const { functions, machine } = this;
    const { at } = this.options;
    this.timeline.seek(0);
    const start = machine.programCounter;
    const isMain = (name: string): boolean => /(^|\.)main$/.test(name);
    const wanted =
      at === undefined
        ? functions.own.filter(({ name, address }) => !isMain(name) && address !== start)
        : machine.symbols.filter(
            ({ name }) => name === at || functions.describe(name)?.function === at || name.endsWith(`.${at}`),
          );
    const entries = (wanted.length > 0 || at !== undefined ? wanted : functions.own).map(({ address }) => address);
    const stop = this.runTo(entries, () => this.wasJustCalled());
    if (!stop) return this.traceFramed();
    const inlined = at === undefined ? [] : this.startsOfInlined(at);
    if (at !== undefined && inlined.length > 0 && !this.runTo(inlined, () => true)) return this.traceInlined(at);
    if (entries.length === 0)
      throw compileError('no-function', `the program for ${this.heading.target} has no function '${at}'`);
    const why =
      stop.kind === 'exit'
        ? 'it ended'
        : stop.kind === 'fault'
          ? `it faulted (${stop.fault.message})`
          : 'it was stopped';
    throw compileError(
      'no-call',
      `on ${this.heading.target} the program did not make that call of ${at ?? 'a function of its own'} before ${why}`,
    );
  }

  /** Runs to the wanted arrival at one of the addresses. If the program stops before that, it gives the stop. */
  private runTo(addresses: readonly number[], counts: () => boolean): Stop | undefined {
    const { timeline, machine } = this;
    const { occurrence = 1, maxSteps = 1e9 } = this.options;
    if (addresses.length === 0) return { kind: 'budget' };
    timeline.seek(0);
    machine.setBreakpoints(addresses);
    let stop: Stop | undefined;
    for (let left = occurrence; left > 0 && !stop; ) {
      const next = timeline.run(maxSteps - machine.steps);
      if (next.kind !== 'breakpoint') stop = next;
      else if (counts()) left--;
    }
    machine.setBreakpoints([]);
    return stop;
  }

  /** A loop or a label may be at a function's address too, and so may be reached without a call. */
  private wasJustCalled(): boolean {
    const { timeline, machine, functions } = this;
    if (machine.stack && functions.describe(functions.locate(machine.programCounter).function)?.slots.length)
      return true;
    const [now, depth] = [machine.steps, machine.frames(1000).length];
    timeline.seek(now - 1);
    const isDeeper = depth > machine.frames(1000).length;
    timeline.seek(now);
    return isDeeper;
  }

  private startsOfInlined(name: string): number[] {
    const isPart = (line: FrameDescription['lines'][number] | undefined): boolean =>
      line?.position.inlined?.function === name;
    return this.machine.symbols.flatMap(({ name: symbol, address }) => {
      const lines = this.functions.describe(symbol)?.lines ?? [];
      return lines
        .filter((line, index) => isPart(line) && !isPart(lines[index - 1]))
        .map(({ offset }) => address + offset);
    });
  }

  private traceInlined(name: string): CallTrace {
    const { functions, machine } = this;
    const here = (): ReturnType<FunctionTable['locate']> => functions.locate(machine.programCounter);
    const caller = functions.nameOf(here());
    const recorder = new Recorder(this.timeline, functions);
    const start = machine.steps;
    const ran = recorder.record(
      (next, soFar) =>
        soFar.length < LONGEST_INLINED &&
        next.effect !== 'call' &&
        functions.positionOf(here())?.inlined?.function === name,
    );
    recorder.finish();
    const sentence = `These instructions of ${caller} do the work of ${name}, with no call, no return address and no frame.`;
    const phase = { ...this.phase(start, start + ran.length, ran, 1), name: 'inlined', sentence } as const;
    return {
      ...this.heading,
      function: name,
      caller,
      fate: 'inlined',
      note: `${name} was inlined into ${caller}.`,
      phases: [phase],
    };
  }

  private traceFramed(): CallTrace {
    const { functions, machine, timeline } = this;
    const entered = machine.steps;
    const entry = functions.locate(machine.programCounter);
    const start = entered < LONGEST_INFERENCE ? 0 : entered - 1;
    if (machine.frames(2).some((frame) => !functions.describe(frame.function)?.slots.length)) {
      timeline.seek(start);
      inferFrames(machine, functions, entered + LONGEST_INFERENCE);
    }
    const recorder = new Recorder(timeline, functions);
    const boundaries = recorder.cut(entered);
    recorder.finish();

    const { placing, transfer, prologue, body, epilogue, cleanUp, successor } = boundaries;
    const parts = [placing, transfer, prologue, ...(epilogue.length > 0 ? [body, epilogue, cleanUp] : [])];
    let result: string | undefined;
    let step = entered - transfer.length - placing.length;
    timeline.seek(step);
    const drafts = parts.map((ran, index) => {
      // The body may end in a call, and then lasts until that returns.
      const end = ran === body ? epilogue[0].step : (ran.at(-1)?.step ?? step - 1) + 1;
      const depth = index > 0 && index < 4 ? 2 : 1;
      const draft = this.phase(step, end, ran, depth, index === 0 ? entry.function : undefined);
      step = end;
      if (ran === body) result = describeResult(machine, functions, entry.function, draft.stack, epilogue);
      return ran === epilogue && result ? this.withResultNamed(draft) : draft;
    });
    const [callee, caller] = [entry, functions.locate(transfer[0]?.address ?? 0)].map((frame) =>
      functions.nameOf(frame),
    );
    const [onEntry, built] = [1, 2].map((index) => drafts[index].stack.at(-1)?.slots ?? []);
    const resumed = drafts[4]?.stack.at(-1)?.function ?? caller;
    const isVariadic = functions.describe(entry.function)?.variadic === true;
    const unit = unitNoun(this.heading.unitBits);
    const facts: CallFacts = { caller, callee, resumed, isVariadic, unit, boundaries, onEntry, built, result };
    const phases = drafts.map((draft, index) => ({
      name: NAMES[index],
      sentence: sentenceFor(index, machine, facts),
      ...draft,
    }));
    const isInRegisters =
      machine.calls?.kind === 'processor' &&
      !built.some(({ role }) => role === 'local' || role === 'spill') &&
      !built.some(({ pointers }) => pointers?.includes(machine.stack?.framePointer ?? ''));
    const isReused = successor !== undefined || transfer[0]?.depthChange === 0;
    const notes = [
      isReused &&
        (successor
          ? `The frame of ${callee} is reused by a tail call of ${successor}.`
          : `${callee} reuses the frame of ${caller}, by a tail call.`),
      !isReused && isInRegisters && `${callee} keeps all its values in registers.`,
      epilogue.length === 0 && 'The call does not return in the time that it was watched.',
    ];
    const fate = isReused ? 'tail-call' : isInRegisters ? 'in-registers' : 'framed';
    return {
      ...this.heading,
      function: callee,
      caller,
      fate,
      note: notes.filter(Boolean).join(' ') || undefined,
      phases,
    };
  }

  /** Runs from one step to another, and shows the innermost `depth` frames. */
  private phase(
    start: number,
    end: number,
    ran: readonly Executed[],
    depth: number,
    callee?: string,
  ): Omit<Phase, 'name' | 'sentence'> {
    const { timeline, machine, functions } = this;
    if (machine.steps !== start) timeline.seek(start);
    const before = machine.registers();
    if (end > start) timeline.seek(end);
    const shown = ({ value, bits }: Register): string => formatValue(value, undefined, Math.min(bits, 64) / 8, 8);
    const registers = machine
      .registers()
      .flatMap((after, index) =>
        after.isIncidental || after.value === before[index].value
          ? []
          : [{ name: after.name, before: shown(before[index]), after: shown(after) }],
      );
    const instructions = ran.map(({ address, instruction, symbol, position }) => ({
      address,
      text: instruction.text,
      function: functions.nameOf({ function: symbol, address }),
      line: position?.line,
    }));
    return {
      skipped: end - start - ran.length,
      instructions,
      registers,
      stack: viewStack(machine, functions, depth, callee),
    };
  }

  /** On a stack machine the result is the caller's top operand once the call has returned. */
  private withResultNamed<Draft extends Pick<Phase, 'stack'>>(phase: Draft): Draft {
    const name = this.machine.calls?.kind === 'operand-stack' ? 'result, where argument 0 was' : 'result';
    const top = phase.stack.at(-1)?.slots.findLast(({ role }) => role === 'operand');
    const named = (frame: FrameView): FrameView => ({
      ...frame,
      slots: frame.slots.map((slot) => (slot === top ? { ...slot, name } : slot)),
    });
    return { ...phase, stack: phase.stack.map(named) };
  }
}
