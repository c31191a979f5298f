import { GuestFault, Halt } from '../memory/guest-fault.ts';
import type { Process } from './process.ts';

/** How many milliseconds pass between looks at what a call is waiting for on the host. */
const pollingInterval = 2;

/** Lets time pass while every thread is blocked: until a deadline or the alarm, or a moment if the host may have news. */
export function idle(process: Process, mayBlock: boolean): void {
  const { host } = process;
  const waits = process.threads.flatMap(({ blockedIn }) => blockedIn?.wait ?? []);
  const wakeAt = Math.min(process.timers[0]?.expiry ?? Infinity, ...waits.map(({ deadline = Infinity }) => deadline));
  const sources = waits.flatMap(({ source }) => source ?? []);
  if (wakeAt === Infinity && sources.length === 0) {
    const message =
      waits.length > 1
        ? 'deadlock: every thread waits for another'
        : 'the program waits for something that can never happen';
    throw new GuestFault('unsupported', message, { isFatal: true });
  }
  const isOpenEnded = wakeAt === Infinity && (!host.sleep || (waits.length === 1 && sources[0] === 'input'));
  if (isOpenEnded || (host.sleep && !mayBlock)) throw new Halt({ kind: 'waiting-for-input' });
  const start = process.elapsed();
  const duration = Math.max(0, wakeAt - start);
  if (host.sleep) host.sleep(sources.length > 0 ? Math.min(duration, pollingInterval) : duration);
  // The extra microsecond keeps rounding from leaving the clock just short.
  else process.skipped += duration + 0.001;
  process.waited += process.elapsed() - start;
}
