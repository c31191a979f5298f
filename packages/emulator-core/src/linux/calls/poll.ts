// Waiting for several descriptors at once.
import type { Call } from '../call.ts';
import { Blocked, fail } from '../errors.ts';
import { type Description, Ready } from '../files/description.ts';
import { descriptorLimit } from '../files/descriptors.ts';
import type { Handler, Handlers, Process } from '../process.ts';

/** `POLLRDNORM` and `POLLWRNORM` mean the same as `POLLIN` and `POLLOUT`, and lie six bits higher. */
const normalShift = 6;
const inputEvents = Ready.Input | (Ready.Input << normalShift);
const unmaskable = Ready.Error | Ready.HungUp | Ready.NotOpen;

/** Blocks unless the timeout has passed. `watched` are the descriptions that the guest wants to read. */
function waitOn(process: Process, watched: readonly Description[], timeout: number, onInterrupt?: () => void): void {
  const deadline = timeout === Infinity ? timeout : process.deadlineAfter(timeout);
  if (process.elapsed() >= deadline && !process.signals.interruption()) return;
  throw new Blocked({
    source: watched.some(({ waitsForHost }) => waitsForHost) ? 'input' : undefined,
    deadline,
    onInterrupt,
  });
}

function poll(call: Call, process: Process, timeout: number): number {
  if (call.unsigned(1) > descriptorLimit) fail('EINVAL');
  const watched: Description[] = [];
  let count = 0;
  for (let index = 0; index < call.unsigned(1); index++) {
    const entry = call.memory.record(call.unsigned(0) + index * 8, 8, true);
    const [descriptor, wanted] = [entry.getInt32(0, true), entry.getUint16(4, true)];
    const description = process.descriptors.find(descriptor);
    const ready = descriptor < 0 ? 0 : (description?.poll() ?? Ready.NotOpen);
    const events = (ready | ((ready & (Ready.Input | Ready.Output)) << normalShift)) & (wanted | unmaskable);
    entry.setUint16(6, events, true);
    if (events) count++;
    if (description && wanted & inputEvents) watched.push(description);
  }
  if (count === 0) waitOn(process, watched, timeout);
  return count;
}

/** The events that put a descriptor in each of the three sets. Nothing here has exceptional conditions. */
const selectedEvents = [Ready.Input | Ready.HungUp | Ready.Error, Ready.Output | Ready.Error, 0];

/** Linux also writes the time that is left back into the timeout, which has `parts` to the second. */
function select(call: Call, process: Process, parts: number, size?: number): number {
  if (call.int(0) < 0) fail('EINVAL');
  const [limit, timeoutAt] = [Math.min(call.int(0), descriptorLimit), call.unsigned(4)];
  const timeout = timeoutAt ? call.readDuration(timeoutAt, parts, size) : Infinity;
  const deadline = timeoutAt ? process.deadlineAfter(timeout) : Infinity;
  const writeBack = (): void =>
    call.writeDuration(timeoutAt, Math.max(0, Math.min(timeout, deadline - process.elapsed())), parts, size);
  const setSize = Math.ceil(limit / 8 / call.wordSize) * call.wordSize;
  const watched: Description[] = [];
  let count = 0;
  const results = selectedEvents.map((events, index) => {
    const wanted = call.unsigned(index + 1) ? call.cpu.load(call.unsigned(index + 1), setSize) : 0n;
    let result = 0n;
    for (let descriptor = 0; descriptor < limit; descriptor++) {
      if (!((wanted >> BigInt(descriptor)) & 1n)) continue;
      const description = process.descriptors.get(descriptor);
      if (index === 0) watched.push(description);
      if (!(description.poll() & events)) continue;
      result |= 1n << BigInt(descriptor);
      count++;
    }
    return result;
  });
  if (count === 0) waitOn(process, watched, timeout, timeoutAt ? writeBack : undefined);
  for (const [index, result] of results.entries()) call.writeFields(call.unsigned(index + 1), [result], setSize);
  if (timeoutAt) writeBack();
  return count;
}

function maskWhileWaiting({ cpu }: Call, { signals }: Process, address: number): void {
  if (address) signals.blockWhileWaiting(cpu.load(address, 8));
}

function pollWithMask(size?: number): Handler {
  return (call, process) => {
    maskWhileWaiting(call, process, call.unsigned(3));
    return poll(call, process, call.unsigned(2) ? call.readDuration(call.unsigned(2), 1e9, size) : Infinity);
  };
}

function selectWithMask(size?: number): Handler {
  return (call, process) => {
    maskWhileWaiting(call, process, call.unsigned(5) && call.readFields(call.unsigned(5), 1)[0]);
    return select(call, process, 1e9, size);
  };
}

export const pollCalls: Handlers = {
  poll: (call, process) => poll(call, process, call.int(2) < 0 ? Infinity : call.int(2)),
  ppoll: pollWithMask(),
  ppoll_time64: pollWithMask(8),
  select: (call, process) => select(call, process, 1e6),
  pselect6: selectWithMask(),
  pselect6_time64: selectWithMask(8),
};
