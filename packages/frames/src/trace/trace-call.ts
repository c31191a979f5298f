// Finds the call that is asked for.
import { compileError } from '@callframe/ir';
import type { CodeSymbol, Machine, StackFrame, Stop } from '@callframe/machine';
import type { Timeline } from '../debug/timeline.ts';
import { FunctionTable, isMain, type ProgramInfo } from '../program.ts';
import { viewStack } from '../stack/view.ts';
import { headingOf, traceCallAt } from './framed.ts';
import type { CallTrace } from './model.ts';
import { runPhase } from './phases.ts';
import { Recorder } from './recorder.ts';

/** Which call to show. */
export interface TraceOptions {
  /** The function's name. By default it is the first of the program's own that is called, other than `main`. */
  readonly at?: string;
  /** Which call of it, counted from 1. */
  readonly occurrence?: number;
  /** How long to wait for the call; a thousand million instructions by default. */
  readonly maxSteps?: number;
}

const LONGEST_INLINED = 24;

/** Runs a program to one call and through it. It throws a `CompileError` if the program makes no such call. */
export function traceCall(timeline: Timeline, program: ProgramInfo, options: TraceOptions = {}): CallTrace {
  return new Tracer(timeline, new FunctionTable(program, timeline.machine), options).trace();
}

class Tracer {
  private readonly machine: Machine;

  constructor(
    private readonly timeline: Timeline,
    private readonly functions: FunctionTable,
    private readonly options: TraceOptions,
  ) {
    this.machine = timeline.machine;
  }

  trace(): CallTrace {
    const { functions, machine, timeline } = this;
    const { at, occurrence = 1 } = this.options;
    timeline.seek(0);
    const start = machine.programCounter;
    // By the time of `main`, start-up code has made its calls and the shared libraries have their symbols.
    const mains = functions.own.filter(({ name }) => isMain(name)).map(({ address }) => address);
    const started = machine.calls?.kind === 'processor' && !this.runTo(mains, 0, 1, () => true) ? machine.steps : 0;
    const wanted = this.symbolsWanted(start);
    const entries = wanted.map(({ address }) => address);
    const isCall = (): boolean => this.wasJustCalled();
    const isInProgram = at === undefined || wanted.some((symbol) => !functions.own.includes(symbol));
    let stop = this.runTo(entries, isInProgram ? Math.max(started - 1, 0) : 0, occurrence, isCall);
    // A program that calls none of its functions still has `main` to show.
    if (stop && at === undefined && occurrence === 1 && mains.length > 0)
      stop = this.runTo(mains, 0, 1, isCall) && stop;
    if (!stop) return traceCallAt(timeline, functions, started);
    // Nothing calls the entry point, but it can be shown too.
    const candidates = at === undefined ? functions.own : wanted;
    if (occurrence === 1 && candidates.some(({ address }) => address === start)) {
      timeline.seek(0);
      return traceCallAt(timeline, functions);
    }
    if (at !== undefined && !this.runTo(this.startsOfInlined(at), 0, occurrence, () => true))
      return this.traceInlined(at);
    const { name: target } = functions.program.backend;
    if (entries.length === 0)
      throw compileError(
        'no-function',
        `the program for ${target} has no function ${at === undefined ? 'of its own' : `'${at}'`}`,
      );
    const why =
      stop.kind === 'exit'
        ? 'it ended'
        : stop.kind === 'fault'
          ? `it faulted (${stop.fault.message})`
          : 'it was stopped';
    throw compileError(
      'no-call',
      `on ${target} the program did not make that call of ${at ?? 'a function of its own'} before ${why}`,
    );
  }

  private symbolsWanted(start: number): readonly CodeSymbol[] {
    const { functions } = this;
    const { at } = this.options;
    if (at === undefined) {
      const called = functions.own.filter(({ name, address }) => !isMain(name) && address !== start);
      return called.length > 0 ? called : functions.own;
    }
    const named = functions.symbols.filter(
      ({ name, address }) => name === at || functions.nameOf({ function: name, address, offset: 0 }) === at,
    );
    return named.length > 0
      ? named
      : functions.symbols.filter(({ name }) => name.replace(/\(.*/, '').endsWith(`.${at}`));
  }

  /** Runs from a step to some arrival at one of the addresses. If the program stops before that, it gives the stop. */
  private runTo(
    addresses: readonly number[],
    from: number,
    occurrence: number,
    counts: () => boolean,
  ): Stop | undefined {
    const { timeline, machine } = this;
    const { maxSteps = 1e9 } = this.options;
    if (addresses.length === 0) return { kind: 'budget' };
    timeline.seek(from);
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
    const { programCounter, steps: now } = machine;
    const isFunction =
      machine.calls?.kind === 'processor'
        ? !functions.symbolAt(programCounter)?.isLabel
        : machine.stack && functions.isDescribed(functions.locate(programCounter));
    if (isFunction) return true;
    const depth = machine.frames(Number.POSITIVE_INFINITY).length;
    timeline.seek(now - 1);
    const isDeeper = depth > machine.frames(Number.POSITIVE_INFINITY).length;
    timeline.seek(now);
    return isDeeper;
  }

  private startsOfInlined(name: string): number[] {
    const { functions } = this;
    const described = functions.symbols.flatMap(({ name: symbol, address }) =>
      (functions.describe(symbol)?.lines ?? []).map(({ offset }) => ({
        function: symbol,
        address: address + offset,
        offset,
      })),
    );
    const debugged = functions.program.debug?.lines().map(({ start }) => functions.locate(start)) ?? [];
    const places: StackFrame[] = [...described, ...debugged];
    const owners = places.map((place) => functions.inlinedAt(place));
    return places
      .filter((_, index) => owners[index] === name && owners[index - 1] !== name)
      .map(({ address }) => address);
  }

  private traceInlined(name: string): CallTrace {
    const { functions, machine, timeline } = this;
    const here = (): StackFrame => functions.locate(machine.programCounter);
    const caller = functions.nameOf(here());
    const recorder = new Recorder(machine, functions);
    const start = machine.steps;
    const ran = recorder.record(
      (next, soFar) => soFar.length < LONGEST_INLINED && next.effect !== 'call' && functions.inlinedAt(here()) === name,
    );
    recorder.finish();
    const sentence = `These instructions of ${caller} do the work of ${name}, with no call, no return address and no frame.`;
    const draft = runPhase(timeline, functions, start, start + ran.length, ran, () => viewStack(machine, functions));
    const note = `${name} was inlined into ${caller}.`;
    return {
      ...headingOf(functions),
      function: name,
      caller,
      fate: 'inlined',
      note,
      phases: [{ name: 'inlined', sentence, ...draft }],
    };
  }
}
