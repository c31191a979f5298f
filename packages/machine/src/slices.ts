import { isMachine, type Process, type Stop } from './machine.ts';

/** How far `runInSlices` may go. */
export interface SliceOptions {
  /** The most instructions to run, without limit by default. */
  readonly budget?: number;
  /** Pauses the run, which then gives a `budget` stop. Run the machine again to resume. */
  readonly signal?: AbortSignal;
  /** The breakpoints set on the machine, so that one at the start of a slice is not passed over. */
  readonly breakpoints?: ReadonlySet<number>;
}

const sliceMilliseconds = 20;

/** Like `machine.run`, but lets the event loop turn some fifty times a second, and waits for input that is not ready. */
export async function runInSlices(machine: Process, options: SliceOptions = {}): Promise<Stop> {
  const { budget = Number.POSITIVE_INFINITY, signal, breakpoints } = options;
  const end = machine.steps + budget;
  let stride = 10_000;
  let deadline = performance.now() + sliceMilliseconds;
  while (!signal?.aborted) {
    const started = performance.now();
    const stop = machine.run(Math.min(stride, end - machine.steps), false);
    const waiting = stop.kind === 'waiting-for-input';
    if (!waiting && (stop.kind !== 'budget' || machine.steps >= end)) return stop;
    if (!waiting && isMachine(machine) && breakpoints?.has(machine.programCounter)) return { kind: 'breakpoint' };
    const now = performance.now();
    if (now - started > sliceMilliseconds) stride = Math.ceil(stride / 2);
    else if (!waiting && now - started < sliceMilliseconds / 4) stride *= 2;
    if (waiting || now >= deadline) {
      await new Promise((resume) => setTimeout(resume, waiting ? 5 : 0));
      deadline = performance.now() + sliceMilliseconds;
    }
  }
  return { kind: 'budget' };
}
