import type { SourcePosition } from '@callframe/ir';
import type { ActiveFrame, Machine, Stop } from '@callframe/machine';
import { FunctionTable, type ProgramInfo } from '../program.ts';
import { joinFrames, startOf } from '../stack/anchors.ts';
import { inferFrames } from '../stack/infer.ts';
import { type StateView, viewState } from '../stack/state.ts';
import { traceCallAt } from '../trace/framed.ts';
import type { CallTrace } from '../trace/model.ts';
import type { IsOpen } from '../values/value.ts';
import { CodeMap } from './code-map.ts';
import { compareMoments, type Landmark, type Moment, RANKS, type Watch } from './landmarks.ts';
import { SLICE, type Timeline } from './timeline.ts';

/** What a move is doing when it lets its caller in. `done` is the share of a replay that lies behind it. */
export type Progress =
  { readonly kind: 'running' | 'waiting' | 'searching' } | { readonly kind: 'replaying'; readonly done: number };

/** A move yields often, so that its caller can keep a page alive. It may be given up at any yield. */
export type Move<Result = void> = Generator<Progress, Result>;

/** Where a function has got to. If it is calling another, `address` lies within the call instruction. */
export interface CodePlace {
  readonly function: string;
  readonly address: number;
  readonly position?: SourcePosition;
}

/** How far to search for a landmark. */
export interface Search {
  /** The last step to look at. */
  readonly limit?: number;
  /** Told of each landmark that is met, until it accepts one. The first is accepted by default. */
  readonly accept?: (landmark: Landmark) => boolean;
  /** The rank at which to start at the present step. By default it is that of the present moment. */
  readonly rank?: number;
}

const LONGEST_INFERENCE = 50_000;
/** Frames that a buffer overflow hides are looked for over so many steps and so many calls of the past. */
const [LONGEST_REWIND, MOST_REWINDS] = [2_000_000, 8];
const STOPS_BETWEEN_YIELDS = 500;
/** A search backwards looks at ever longer stretches of the past, until they hold this many landmarks. */
const FIRST_STRETCH = 2000;
const CROWDED_STRETCH = 10_000;

/** Moves through one run of a program in both directions, from landmark to landmark. */
export class Debugger {
  readonly machine: Machine;
  readonly code: CodeMap;
  /** How the program ended, while the present step is its last. */
  ending: Stop | undefined;
  /** The most instructions between two yields, when the program runs on. */
  slice: number = SLICE;
  private readonly functions: FunctionTable;
  private reached: Moment = { step: 0, rank: RANKS.start };
  private armed: ReadonlySet<number> = new Set();

  constructor(
    readonly timeline: Timeline,
    program: ProgramInfo,
    isOptimised = false,
  ) {
    this.machine = timeline.machine;
    this.functions = new FunctionTable(program, this.machine);
    if (this.functions.own.some(({ name }) => !this.functions.describe(name)?.slots.length)) {
      inferFrames(this.machine, this.functions, LONGEST_INFERENCE);
      timeline.seek(0);
    }
    this.code = new CodeMap(this.machine, this.functions, isOptimised);
  }

  get moment(): Moment {
    const step = this.machine.steps;
    if (this.ending) return { step, rank: RANKS.end };
    return step === this.reached.step ? this.reached : { step, rank: RANKS.past };
  }

  /** The user's innermost function that is running. */
  get place(): CodePlace | undefined {
    const { functions } = this;
    const frame = this.machine.frames(100).find(({ address }) => this.code.contains(address));
    return (
      frame && { function: functions.nameOf(frame), address: frame.address, position: functions.positionOf(frame) }
    );
  }

  /** The frames, globals and heap as they stand. */
  view(isOpen?: IsOpen): StateView {
    const search = this.activeFrames(MOST_REWINDS);
    let next = search.next();
    while (!next.done) next = search.next();
    return viewState(this.machine, this.functions, { isOpen, frames: next.value });
  }

  /** Goes to a moment that the run has been at. */
  *seek(moment: Moment): Move {
    const isEnd = moment.rank === RANKS.end;
    if (moment.step !== this.machine.steps || isEnd !== (this.ending !== undefined)) {
      this.arm(new Set());
      this.ending = undefined;
      for (const done of this.timeline.travel(moment.step - Number(isEnd))) yield { kind: 'replaying', done };
      if (isEnd) yield* this.advance(this.code.watch([]));
    }
    this.reached = moment;
  }

  /** Runs on to a landmark. Without one, it stops at the limit or at the program's end. */
  *advance(watch: Watch, search: Search = {}): Move<Landmark | undefined> {
    const { machine, timeline } = this;
    const { limit = Number.POSITIVE_INFINITY, accept = (): boolean => true, rank = this.moment.rank } = search;
    let [previous, previousStep] = [machine.programCounter, machine.steps];
    let landmark = watch.after(previous, rank);
    for (let stops = 1; !(landmark && accept(landmark)); stops++) {
      if (this.ending || machine.steps >= limit) return undefined;
      this.arm(watch.addresses);
      const { kind } = this.noteEnding(timeline.run(Math.min(this.slice, limit - machine.steps), false));
      const address = machine.programCounter;
      landmark = undefined;
      if (!this.ending && machine.steps > previousStep && watch.addresses.has(address)) {
        landmark = watch.onArrival(address, previous, machine.steps === previousStep + 1);
        [previous, previousStep] = [address, machine.steps];
      }
      if (kind === 'waiting-for-input' && !landmark && !timeline.isRepeating) yield { kind: 'waiting' };
      else if (kind !== 'breakpoint' || stops % STOPS_BETWEEN_YIELDS === 0) yield { kind: 'running' };
    }
    this.reached = { step: machine.steps, rank: RANKS[landmark.kind] };
    return landmark;
  }

  /** Goes back to a landmark before a moment. Without one, it is left at some step near the limit. */
  *retreat(watch: Watch, from: Moment, search: Omit<Search, 'rank'> = {}): Move<Landmark | undefined> {
    const { timeline, machine } = this;
    const { accept = (): boolean => true } = search;
    const floor = Math.max(search.limit ?? 0, timeline.earliest);
    for (let [end, length] = [from.step, FIRST_STRETCH]; ; ) {
      const start = Math.max(end - length, floor, timeline.checkpointBefore(end));
      const met: (Moment & { landmark: Landmark })[] = [];
      const note = (landmark: Landmark): boolean => {
        met.push({ step: machine.steps, rank: RANKS[landmark.kind], landmark });
        return false;
      };
      yield* this.seek({ step: start, rank: start === 0 ? RANKS.start : RANKS.past });
      yield* searching(this.advance(watch, { limit: end, accept: note }));
      const found = met.findLast((each) => compareMoments(each, from) < 0 && accept(each.landmark));
      if (found) yield* this.seek({ step: found.step, rank: found.rank });
      if (found || start <= floor) return found?.landmark;
      [end, length] = [start, met.length < CROWDED_STRETCH ? 4 * length : length];
    }
  }

  /** The phases of the call that is running. The run ends up where it was. */
  *traceCall(): Move<CallTrace | undefined> {
    const { moment } = this;
    const entry = yield* this.retreatToEntry();
    this.arm(new Set());
    const entered = this.machine.steps;
    // Code that runs from the first step has no caller.
    const trace = entry && entered > 0 ? traceCallAt(this.timeline, this.functions) : undefined;
    if (trace) this.timeline.seek(entered);
    yield* this.seek(moment);
    return trace;
  }

  /** Goes back to the start of the user's innermost call. */
  private retreatToEntry(limit?: number): Move<Landmark | undefined> {
    const { moment, place, code } = this;
    const own = code.calls.filter((each) => each.kind !== 'line' && each.function === place?.function);
    // Calls of the same function that have already returned are passed over.
    let open = 0;
    const accept = ({ kind }: Landmark): boolean => {
      open += kind === 'entry' ? -1 : 1;
      return open < 0;
    };
    return this.retreat(code.watch(own), { step: moment.step, rank: RANKS.return }, { accept, limit });
  }

  /** The machine's frames, mended from the past where return addresses have been overwritten. The run ends up where it was. */
  private *activeFrames(rewinds: number): Move<ActiveFrame[]> {
    const { machine, moment } = this;
    const { stackPointer } = machine;
    let frames = machine.frames(Number.POSITIVE_INFINITY);
    if (rewinds === 0 || !frames.some(({ isDoubtful }) => isDoubtful) || !this.place) return frames;
    const entry = yield* this.retreatToEntry(moment.step - LONGEST_REWIND);
    if (entry && machine.steps > 0 && machine.stackPointer >= stackPointer) {
      const [own, caller] = machine.frames(2);
      yield* this.seek({ step: machine.steps - 1, rank: RANKS.past });
      const outer = (yield* this.activeFrames(rewinds - 1)).filter((frame) => startOf(frame) !== startOf(own));
      if (caller && outer.length > 0) frames = joinFrames(frames, [own, ...joinFrames([caller], outer)]);
    }
    yield* this.seek(moment);
    return frames;
  }

  private noteEnding(stop: Stop): Stop {
    if (stop.kind === 'exit' || stop.kind === 'fault') this.ending = stop;
    return stop;
  }

  /** Sets the breakpoints, unless they are the same: a machine may drop its translated code when they are set. */
  private arm(addresses: ReadonlySet<number>): void {
    if (addresses === this.armed) return;
    const { armed } = this;
    if (addresses.size !== armed.size || [...addresses].some((each) => !armed.has(each)))
      this.machine.setBreakpoints(addresses);
    this.armed = addresses;
  }
}

/** The same move, told as a search through the past rather than as the program running. */
export function* searching<Result>(move: Move<Result>): Move<Result> {
  for (;;) {
    const next = move.next();
    if (next.done) return next.value;
    yield next.value.kind === 'running' ? { kind: 'searching' } : next.value;
  }
}
