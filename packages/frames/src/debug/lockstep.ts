/*
 * Runs of one program on several targets take different numbers of steps, but pass the same landmarks in the same
 * order. A meeting records a moment of each run at which all were at one landmark. When the leader stops at another,
 * it counts how often that landmark occurs between the nearest meeting and there, and each follower goes to the same
 * occurrence. So it does not matter where a follower has been left, nor how the leader came to its place.
 */
import { type Debugger, type Move, searching } from './debugger.ts';
import { compareMoments, type Landmark, type LineOfSource, type Moment, RANKS } from './landmarks.ts';

/** How far a move goes. A move by `line` also ends where one of the user's functions is entered or returns. */
export type Stride = 'instruction' | 'line' | 'call' | 'breakpoint';

type Meeting = ReadonlyMap<Debugger, Moment>;

/** Counting gives up beyond this many steps or landmarks from a meeting, so that a step is always quick. */
const FARTHEST = 5_000_000;
const MOST_COUNTED = 10_000;
/** How many steps a follower may take for each of the leader's, before it counts as having gone another way. */
const SLOWEST_FOLLOWER = 100;
const MOST_MEETINGS = 1000;

/** Moves runs of one program on several targets, so that they stop at the same event. */
export class Lockstep {
  /** Where a move by `breakpoint` ends. A line with no code stands for the next that has some. */
  breakpoints: readonly LineOfSource[] = [];
  /** The runs that are not known to be at the leader's event. */
  readonly apart: Set<Debugger> = new Set();
  /** The first is the start. */
  private readonly meetings: Meeting[] = [];

  constructor(public runs: readonly Debugger[]) {}

  /** Goes to the first call of the user's code. */
  *start(): Move {
    for (const run of this.runs) {
      yield* run.seek(this.meetings[0]?.get(run) ?? run.moment);
      if (this.meetings.length === 0 && run.code.calls.length > 0) yield* run.advance(run.code.watch(run.code.calls));
    }
    if (this.meetings.length === 0) this.record(this.runs);
    this.apart.clear();
  }

  /** Adds a run that has not moved yet, and brings it to the last event that the leader has passed. */
  *join(run: Debugger, leader: Debugger | undefined = this.runs[0]): Move {
    this.apart.add(run);
    if (run.code.calls.length > 0) yield* run.advance(run.code.watch(run.code.calls));
    // If the move is given up before here, the run can join again.
    this.runs = [...this.runs, run];
    const start = new Map(this.meetings[0]).set(run, run.moment);
    this.meetings[0] = start;
    if (!leader || compareMoments(leader.moment, start.get(leader) ?? leader.moment) === 0) this.apart.delete(run);
    else if (leader.ending) yield* this.finish([run]);
    else yield* this.bringNear(leader, [run], landmarksOf(leader, 'line'));
  }

  *forward(leader: Debugger, stride: Stride): Move {
    if (stride === 'breakpoint') return yield* this.runOn(leader);
    if (leader.ending) return;
    const limit = stride === 'instruction' ? leader.machine.steps + 1 : undefined;
    const landmark = yield* leader.advance(leader.code.watch(landmarksOf(leader, stride)), { limit, rank: RANKS.past });
    if (landmark) yield* this.gather(leader, landmark, this.runs);
    else if (leader.ending) yield* this.finish(this.runs);
  }

  *backward(given: Debugger, stride: Stride): Move {
    const marks = stride === 'breakpoint' ? this.marks() : undefined;
    const leader = marks ? guideFor(marks, given, this.runs) : given;
    const watch = leader.code.watch(marks ?? landmarksOf(leader, stride));
    const { step } = leader.moment;
    const first = Math.max(this.meetings[0]?.get(leader)?.step ?? 0, leader.timeline.earliest);
    if (step - 1 <= first || marks?.length === 0) return yield* this.start();
    if (stride === 'instruction') {
      yield* leader.seek({ step: step - 2, rank: RANKS.past });
      const landmark = yield* searching(leader.advance(watch, { limit: step - 1 }));
      return landmark && (yield* this.gather(leader, landmark, this.runs));
    }
    const landmark = yield* leader.retreat(watch, { step, rank: RANKS.start }, { limit: first });
    if (!landmark) return yield* this.start();
    yield* this.gather(leader, landmark, this.runs);
    if (marks)
      yield* this.bringNear(
        leader,
        this.runs.filter(({ code }) => !code.has(landmark)),
      );
  }

  /** The breakpoints, each on a line at which some target can stop. */
  private marks(): Landmark[] {
    const lines = this.runs.flatMap(({ code }) => code.lines).sort((first, second) => first.line - second.line);
    return this.breakpoints.flatMap((wanted) => {
      const exact: Landmark = { ...wanted, kind: 'line' };
      if (wanted.opening !== undefined && this.runs.some(({ code }) => code.has(exact))) return exact;
      const fits = (each: LineOfSource): boolean =>
        each.file === wanted.file && each.line >= wanted.line && this.runs.some(({ code }) => code.canStopAt(each));
      return lines.find(fits) ?? [];
    });
  }

  /** All run at once, since a program may need input or may never end. Each passes as many breakpoints as the guide. */
  private *runOn(leader: Debugger): Move {
    const marks = this.marks();
    const guide = guideFor(marks, leader, this.runs);
    const runners = this.runs.filter((run) => run === guide || hasAll(run, marks));
    const followers = marks.length > 0 && !guide.ending ? runners.filter((run) => run !== guide) : [];
    const counted = yield* this.countPassed(guide, followers, marks);
    const reached = new Map<Debugger, Landmark | undefined>();
    function* go(run: Debugger): Move {
      const { from, passed = 0 } = counted.get(run) ?? {};
      if (from) yield* run.seek(from);
      reached.set(run, yield* run.advance(run.code.watch(marks), { accept: nth(passed + 1) }));
    }
    for (const run of this.runs) this.apart.add(run);
    yield* together(runners.map(go));

    const landmark = reached.get(guide);
    const others = this.runs.filter((run) => !runners.includes(run));
    if (!landmark) return yield* this.finish(others);
    const met = [...counted.keys()].filter((run) => reached.get(run) === landmark);
    if (!guide.code.isOptimised) this.record([guide, ...met]);
    yield* this.gather(guide, landmark, others);
    yield* this.bringNear(
      guide,
      others.filter(({ code }) => !code.has(landmark)),
    );
  }

  /**
   * For each follower, its moment at its last meeting with the guide, and how many marks the guide has passed since.
   * The meetings differ where a follower has joined late, or has no code for a line at which the others met.
   */
  private *countPassed(
    guide: Debugger,
    followers: readonly Debugger[],
    marks: readonly Landmark[],
  ): Move<Map<Debugger, { from: Moment; passed: number }>> {
    const now = guide.moment;
    const counts = new Map<Meeting, number | undefined>();
    const counted = new Map<Debugger, { from: Moment; passed: number }>();
    for (const run of followers) {
      const meeting = this.meetingsOf([guide, run], now).find(
        (each) => compareMoments(momentIn(each, guide), now) <= 0,
      );
      if (!meeting) continue;
      if (!counts.has(meeting)) counts.set(meeting, yield* count(guide, marks, momentIn(meeting, guide), now));
      const passed = counts.get(meeting);
      if (passed !== undefined) counted.set(run, { from: momentIn(meeting, run), passed });
    }
    yield* guide.seek(now);
    return counted;
  }

  private *finish(runs: readonly Debugger[]): Move {
    yield* together(runs.map((run) => run.advance(run.code.watch([]))));
    this.record(this.runs.filter(({ ending }) => ending?.kind === 'exit'));
  }

  /** Brings runs to the landmark that the leader is at. One that has no code for a line stays where it is. */
  private *gather(leader: Debugger, landmark: Landmark, runs: readonly Debugger[]): Move {
    const now = leader.moment;
    const counts = new Map<Meeting, number | undefined>();
    const met = [leader];
    for (const run of runs.filter((each) => each !== leader)) {
      if (landmark.kind !== 'line' || run.code.has(landmark)) this.apart.add(run);
      if (!run.code.has(landmark)) continue;
      const [meeting] = this.meetingsOf([leader, run], now);
      if (meeting && !counts.has(meeting)) {
        counts.set(meeting, yield* count(leader, [landmark], momentIn(meeting, leader), now));
        yield* leader.seek(now);
      }
      const times = counts.get(meeting);
      if (times === undefined) yield* goNear(run, landmark);
      else if (yield* follow(run, landmark, momentIn(meeting, run), times, distance(momentIn(meeting, leader), now)))
        met.push(run);
    }
    // Optimisers copy and move lines differently on each target, so there a line's visits may not correspond.
    this.record(landmark.kind === 'line' && leader.code.isOptimised ? [leader] : met);
  }

  /** Brings runs to the last landmark of the leader's that they have, since they may have no code for a line such as a `break`. */
  private *bringNear(
    leader: Debugger,
    runs: readonly Debugger[],
    among: readonly Landmark[] = leader.code.lines,
  ): Move {
    if (runs.length === 0) return;
    const now = leader.moment;
    const accept = (landmark: Landmark): boolean => runs.every(({ code }) => code.has(landmark));
    const landmark = yield* leader.retreat(
      leader.code.watch(among),
      { ...now, rank: now.rank + 1 },
      {
        accept,
        limit: now.step - FARTHEST,
      },
    );
    if (landmark) yield* this.gather(leader, landmark, runs);
    yield* leader.seek(now);
  }

  /** The meetings of some runs that are within reach of a moment of the first, nearest first. */
  private meetingsOf(runs: readonly Debugger[], now: Moment): Meeting[] {
    const away = (meeting: Meeting): number => Math.abs(distance(momentIn(meeting, runs[0]), now));
    return this.meetings
      .filter((meeting) => runs.every((run) => (meeting.get(run)?.step ?? -1) >= run.timeline.earliest))
      .filter((meeting) => away(meeting) <= FARTHEST)
      .reverse()
      .sort((first, second) => away(first) - away(second));
  }

  private record(runs: readonly Debugger[]): void {
    for (const run of runs) this.apart.delete(run);
    if (new Set(runs).size < 2 && this.meetings.length > 0) return;
    if (this.meetings.length === MOST_MEETINGS) this.meetings.splice(1, 1);
    this.meetings.push(new Map(runs.map((run) => [run, run.moment])));
  }
}

function momentIn(meeting: Meeting, run: Debugger): Moment {
  return meeting.get(run) as Moment;
}

/** In steps, with a fraction for the ranks. It is negative if `to` is the earlier. */
function distance(from: Moment, to: Moment): number {
  return to.step - from.step + (to.rank - from.rank) / (RANKS.end + 1);
}

function landmarksOf({ code }: Debugger, stride: Stride): readonly Landmark[] {
  return stride === 'call' ? code.calls : [...code.calls, ...code.lines];
}

function hasAll({ code }: Debugger, marks: readonly Landmark[]): boolean {
  return marks.every((mark) => code.has(mark));
}

/** The run to go by: the leader, unless only another has code for every breakpoint. */
function guideFor(marks: readonly Landmark[], leader: Debugger, runs: readonly Debugger[]): Debugger {
  return [leader, ...runs].find((run) => hasAll(run, marks)) ?? leader;
}

/** Accepts the landmark that is met for the given time. */
function nth(times: number): () => boolean {
  let met = 0;
  return (): boolean => ++met === times;
}

/** How many of some landmarks a run meets on its way from one moment to another, in either direction. */
function* count(run: Debugger, landmarks: readonly Landmark[], from: Moment, to: Moment): Move<number | undefined> {
  const order = compareMoments(from, to);
  if (order === 0) return 0;
  // The landmark at `to` counts, and the one at `from` does not.
  const [first, last] = order < 0 ? [from, to] : [to, { ...from, rank: from.rank - 1 }];
  let times = order < 0 ? 0 : 1;
  const accept = ({ kind }: Landmark): boolean => {
    if (compareMoments({ step: run.machine.steps, rank: RANKS[kind] }, last) <= 0) times++;
    return times > MOST_COUNTED;
  };
  yield* run.seek(first);
  yield* searching(run.advance(run.code.watch(landmarks), { limit: last.step, accept }));
  return times > MOST_COUNTED ? undefined : times;
}

/** Goes from a moment to a landmark's given occurrence, which took the leader `steps`. If there is none, it stays. */
function* follow(run: Debugger, landmark: Landmark, from: Moment, times: number, steps: number): Move<boolean> {
  const origin = run.moment;
  const watch = run.code.watch([landmark]);
  const limit = from.step + Math.ceil(steps * SLOWEST_FOLLOWER) + Math.sign(steps) * FARTHEST;
  const search = { limit, accept: nth(times) };
  if (steps >= 0) yield* run.seek(from);
  if (times === 0) return true;
  const found = yield* steps > 0 ? searching(run.advance(watch, search)) : run.retreat(watch, from, search);
  if (!found) yield* run.seek(origin);
  return found !== undefined;
}

/** Goes to some occurrence of a landmark nearby, when the right one is not known. */
function* goNear(run: Debugger, landmark: Landmark): Move {
  yield* follow(run, landmark, run.moment, 1, run.ending ? -1 : 1);
}

/** Takes turns, so that a program that never ends on one target still runs on the others. */
function* together(moves: readonly Move<unknown>[]): Move {
  const unfinished = new Set(moves);
  while (unfinished.size > 0) {
    let isWaiting = true;
    for (const move of unfinished) {
      const next = move.next();
      if (next.done) unfinished.delete(move);
      else if (next.value.kind !== 'waiting') {
        isWaiting = false;
        yield next.value;
      }
    }
    if (isWaiting && unfinished.size > 0) yield { kind: 'waiting' };
  }
}
