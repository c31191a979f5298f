// Clocks, sleeping and interval timers. Times are in milliseconds.
import { Signal } from '../../memory/guest-fault.ts';
import type { Call } from '../call.ts';
import { Blocked, fail } from '../errors.ts';
import type { Handler, Handlers, Process, Timer } from '../process.ts';
import { Origin } from '../signals.ts';

export enum Clock {
  Real = 0,
  Monotonic,
  Process,
  Thread,
  RealCoarse = 5,
  Boot = 7,
}

const absoluteTime = 1;
const ticksPerMillisecond = 0.1;
const timerSignals = [Signal.Alarm, Signal.VirtualAlarm, Signal.Profile];
/** How many instructions run between looks at the timers: about a millisecond of translated code. */
const timerStride = 500_000;

export function readClock(process: Process, clock: number): number {
  if (clock < 0 || clock > Clock.Boot) fail('EINVAL');
  if (clock === Clock.Process || clock === Clock.Thread) return process.busy();
  return process.elapsed() + (clock === Clock.Real || clock === Clock.RealCoarse ? process.startTime : 0);
}

function timerClock(process: Process, which: number): number {
  if (!timerSignals[which]) fail('EINVAL');
  return which === 0 ? process.elapsed() : process.busy();
}

/** Sends the signals of the timers that are due, and says when to look again. */
export function expireTimers(process: Process, steps: number): void {
  process.timers = process.timers.map((timer, which) => {
    const now = timer ? timerClock(process, which) : 0;
    if (!timer || now < timer.expiry) return timer;
    process.signals.send({ signal: timerSignals[which], code: Origin.Kernel });
    const { expiry, interval } = timer;
    return interval > 0 ? { expiry: now + interval - ((now - expiry) % interval), interval } : undefined;
  });
  process.timersAt = process.timers.some(Boolean) ? steps + timerStride : Infinity;
}

/** The time until a timer expires. One that is running never shows 0. */
function remaining(process: Process, which: number): number {
  const [now, timer] = [timerClock(process, which), process.timers[which]];
  return timer ? Math.max(0.001, timer.expiry - now) : 0;
}

function startTimer({ cpu }: Call, process: Process, which: number, delay: number, interval: number): undefined {
  const timer: Timer | undefined = delay > 0 ? { expiry: timerClock(process, which) + delay, interval } : undefined;
  process.timers = timerSignals.map((_, index) => (index === which ? timer : process.timers[index]));
  expireTimers(process, cpu.steps);
}

/** `struct itimerval` is the interval and then the time that is left. */
function reportTimer(call: Call, process: Process, address: number): undefined {
  const left = remaining(process, call.int(0));
  if (address === 0) return;
  call.writeDuration(address, process.timers[call.int(0)]?.interval ?? 0, 1e6);
  call.writeDuration(address + 2 * call.wordSize, left, 1e6);
}

const setTimer: Handler = (call, process) => {
  const address = call.unsigned(1);
  const [interval, delay] = [address, address + 2 * call.wordSize].map((at) => address && call.readDuration(at, 1e6));
  reportTimer(call, process, call.unsigned(2));
  return startTimer(call, process, call.int(0), delay, interval);
};

const alarm: Handler = (call, process) => {
  const left = remaining(process, 0);
  startTimer(call, process, 0, (call.int(0) >>> 0) * 1000, 0);
  return left && Math.max(1, Math.round(left / 1000));
};

function getTime(size?: number): Handler {
  return (call, process) =>
    call.writeDuration(call.unsigned(1) || fail('EFAULT'), readClock(process, call.int(0)), 1e9, size);
}

function getResolution(size?: number): Handler {
  return (call, process) => {
    readClock(process, call.int(0));
    return call.writeFields(call.unsigned(1), [0, 1000], size);
  };
}

function sleep(hasClock: boolean, size?: number): Handler {
  return (call, process) => {
    const [clock, flags, first] = hasClock ? [call.int(0), call.int(1), 2] : [Clock.Monotonic, 0, 0];
    // Processor time is not counted while a thread sleeps.
    if (clock === Clock.Process || clock === Clock.Thread) return 'EINVAL';
    const [now, wanted] = [readClock(process, clock), call.readDuration(call.unsigned(first), 1e9, size)];
    const deadline = process.deadlineAfter(flags & absoluteTime ? wanted - now : wanted);
    const left = deadline - process.elapsed();
    if (left <= 0) return 0;
    const onInterrupt = (): void =>
      call.writeDuration(flags & absoluteTime ? 0 : call.unsigned(first + 1), left, 1e9, size);
    throw new Blocked({ deadline, onInterrupt });
  };
}

export const timeCalls: Handlers = {
  time: (call, process) => {
    const seconds = Math.floor(readClock(process, Clock.Real) / 1000);
    return call.writeFields(call.unsigned(0), [seconds]) ?? seconds;
  },
  gettimeofday: (call, process) => {
    call.writeFields(call.unsigned(1), [0, 0], 4);
    return call.writeDuration(call.unsigned(0), readClock(process, Clock.Real), 1e6);
  },
  times: (call, process) => {
    const ticks = (clock: Clock): number => Math.floor(readClock(process, clock) * ticksPerMillisecond);
    return call.writeFields(call.unsigned(0), [ticks(Clock.Process), 0, 0, 0]) ?? ticks(Clock.Monotonic);
  },
  getrusage: (call, process) => {
    call.memory.span(call.unsigned(1), 18 * call.wordSize, true).fill(0);
    return call.writeDuration(call.unsigned(1), call.int(0) < 0 ? 0 : process.busy(), 1e6);
  },
  clock_gettime: getTime(),
  clock_gettime64: getTime(8),
  clock_getres: getResolution(),
  clock_getres_time64: getResolution(8),
  nanosleep: sleep(false),
  clock_nanosleep: sleep(true),
  clock_nanosleep_time64: sleep(true, 8),
  alarm,
  setitimer: setTimer,
  getitimer: (call, process) => reportTimer(call, process, call.unsigned(1)),
};
