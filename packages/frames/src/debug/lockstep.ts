import type { Stop } from '@callframe/machine';
import type { Debugger, Stride } from './debugger.ts';

/** Runs of one program on several targets, which enter and leave each function together. */
export class Lockstep {
  constructor(readonly runs: readonly Debugger[]) {}

  /** Moves the leader by a stride, and the others as far as keeps them in the same call. */
  *forward(leader: Debugger, stride: Stride): Generator<Stop, void> {
    if (stride === 'breakpoint') return yield* together(this.runs.map((run) => run.forward(stride)));
    const left = leader.line;
    yield* leader.forward(stride);
    // A function with no prologue is entered at its first statement, which the leader may only now have reached.
    const isAhead = (run: Debugger): boolean => run.line === leader.line && left !== leader.line;
    for (const run of this.runs.filter((each) => each !== leader && !each.ending)) {
      if (leader.isAtEvent || leader.ending) yield* run.forward(leader.ending ? 'breakpoint' : 'call');
      else if (stride === 'line' && !isAhead(run)) {
        const before = run.machine.steps;
        yield* run.forward(stride);
        if (run.isAtEvent || run.ending) run.seek(before);
      }
    }
  }

  *backward(leader: Debugger, stride: Stride): Generator<Stop, void> {
    const leavesEvent = leader.isAtEvent;
    yield* leader.backward(stride);
    for (const run of this.runs.filter((each) => each !== leader)) {
      if (stride === 'breakpoint') yield* run.backward(stride);
      else if (leavesEvent || leader.isAtEvent) {
        if (!run.isAtEvent) yield* run.backward('call');
        if (leavesEvent) yield* run.backward(leader.isAtEvent ? 'call' : stride);
      } else if (stride === 'line' && !run.isAtEvent) yield* run.backward(stride);
    }
  }
}

/** Takes turns, so that a program that never ends on one target still runs on the others. */
function* together(moves: readonly Generator<Stop, unknown>[]): Generator<Stop, void> {
  const unfinished = new Set(moves);
  while (unfinished.size > 0) {
    for (const move of unfinished) {
      const next = move.next();
      if (next.done) unfinished.delete(move);
      else yield next.value;
    }
  }
}
