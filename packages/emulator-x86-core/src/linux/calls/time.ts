import type { Handler, Handlers } from '../call.ts';
import { fail } from '../errors.ts';
import type { Process } from '../process.ts';

enum Clock {
  Real = 0,
  Monotonic,
  Process,
  Thread,
  RealCoarse = 5,
  Last = 11,
}

const absoluteTime = 1;
const ticksPerMillisecond = 0.1;

/** In milliseconds. The processor's clocks count all the time since loading that the guest was awake. */
function readClock({ host, startTime, slept }: Process, clock: number): number {
  if (clock < 0 || clock > Clock.Last) fail('EINVAL');
  if (clock === Clock.Real || clock === Clock.RealCoarse) return host.now() + slept;
  return host.now() - startTime + (clock === Clock.Process || clock === Clock.Thread ? 0 : slept);
}

/** Whole seconds, and the rest in parts of a second. */
function split(milliseconds: number, parts: number): number[] {
  return [Math.floor(milliseconds / 1000), Math.floor(((milliseconds % 1000) * parts) / 1000)];
}

function getTime(size?: number): Handler {
  return (call, process) => call.writeFields(call.unsigned(1), split(readClock(process, call.int(0)), 1e9), size);
}

function getResolution(size?: number): Handler {
  return (call) => call.writeFields(call.unsigned(1), [0, 1000], size);
}

/** Sleeping moves the guest's clock on at once, so that a budget of steps also bounds the time that a run takes. */
function sleep(hasClock: boolean, size?: number): Handler {
  return (call, process) => {
    const [seconds, nanoseconds] = call.readFields(call.unsigned(hasClock ? 2 : 0), 2, size);
    if (nanoseconds >= 1e9 || seconds >= 2 ** ((size ?? call.wordSize) * 8 - 1)) return 'EINVAL';
    const from = hasClock && call.int(1) & absoluteTime ? readClock(process, call.int(0)) : 0;
    process.slept += Math.max(0, seconds * 1000 + nanoseconds / 1e6 - from);
    return 0;
  };
}

export const timeCalls: Handlers = {
  time: (call, process) => {
    const [seconds] = split(readClock(process, Clock.Real), 1);
    return call.writeFields(call.unsigned(0), [seconds]) ?? seconds;
  },
  gettimeofday: (call, process) => {
    call.writeFields(call.unsigned(1), [0, 0], 4);
    return call.writeFields(call.unsigned(0), split(readClock(process, Clock.Real), 1e6));
  },
  times: (call, process) => {
    const ticks = (clock: Clock): number => Math.floor(readClock(process, clock) * ticksPerMillisecond);
    return call.writeFields(call.unsigned(0), [ticks(Clock.Process), 0, 0, 0]) ?? ticks(Clock.Monotonic);
  },
  getrusage: (call, process) => {
    const used = call.int(0) < 0 ? 0 : readClock(process, Clock.Process);
    return call.writeFields(call.unsigned(1), [...split(used, 1e6), ...new Array(16).fill(0)]);
  },
  clock_gettime: getTime(),
  clock_gettime64: getTime(8),
  clock_getres: getResolution(),
  clock_getres_time64: getResolution(8),
  nanosleep: sleep(false),
  clock_nanosleep: sleep(true),
  clock_nanosleep_time64: sleep(true, 8),
};
