// Reading, writing and seeking.
import { Signal } from '../../memory/guest-fault.ts';
import type { Call } from '../call.ts';
import { Blocked, Failure, fail, orFail } from '../errors.ts';
import { type Description, OpenFlag } from '../files/description.ts';
import type { Handler, Handlers, Process } from '../process.ts';
import { Origin } from '../signals.ts';

const mostPieces = 1024;

/** Moves bytes at `position`, or without one at the description's own, which it advances. */
type Transfer = (process: Process, description: Description, bytes: Uint8Array, position?: number) => number;

function block(description: Description): never {
  if (description.flags & OpenFlag.NonBlocking) fail('EAGAIN');
  throw new Blocked({ source: description.waitsForHost ? 'input' : undefined, restarts: true });
}

const read: Transfer = ({ timers, threads }, description, buffer, position) => {
  if (!description.canRead) fail('EBADF');
  if (position !== undefined) return orFail(description.file?.read(buffer, position) ?? 'ESPIPE');
  // A read that blocked in the host would miss the alarm, and hold up the other threads.
  const mayBlock = !(description.flags & OpenFlag.NonBlocking) && !timers[0] && threads.length === 1;
  return description.read(buffer, mayBlock) ?? block(description);
};

const write: Transfer = ({ signals }, description, bytes, position) => {
  if (!description.canWrite) fail('EBADF');
  if (position !== undefined) return orFail(description.writeAt(bytes, position));
  try {
    return description.write(bytes) ?? block(description);
  } catch (thrown) {
    if (thrown instanceof Failure && thrown.error === 'EPIPE')
      signals.send({ signal: Signal.Pipe, code: Origin.User, thread: signals.thread.id });
    throw thrown;
  }
};

function positionIn(call: Call, isPositioned: boolean): number | undefined {
  const position = isPositioned ? call.offset(3) : undefined;
  return (position ?? 0) < 0 ? fail('EINVAL') : position;
}

function single(transfer: Transfer, isPositioned = false): Handler {
  return (call, process) => {
    const description = process.descriptors.get(call.int(0));
    const bytes = call.memory.span(call.unsigned(1), call.unsigned(2), transfer === read);
    return transfer(process, description, bytes, positionIn(call, isPositioned));
  };
}

/** The pieces move in one transfer, so that an appended record stays whole and a read waits only once. */
function scattered(transfer: Transfer, isPositioned = false): Handler {
  return (call, process) => {
    const description = process.descriptors.get(call.int(0));
    if (call.unsigned(2) > mostPieces) return 'EINVAL';
    const fields = call.readFields(call.unsigned(1), call.unsigned(2) * 2);
    const pieces = Array.from({ length: fields.length / 2 }, (_, index) =>
      call.memory.span(fields[2 * index], fields[2 * index + 1], transfer === read),
    );
    const size = pieces.reduce((sum, { length }) => sum + length, 0);
    if (size >= 2 ** 31) return 'EINVAL';
    const whole = new Uint8Array(size);
    let start = 0;
    for (const piece of transfer === write ? pieces : []) {
      whole.set(piece, start);
      start += piece.length;
    }
    const count = transfer(process, description, whole, positionIn(call, isPositioned));
    for (const piece of transfer === read ? pieces : []) {
      piece.set(whole.subarray(start, Math.min(count, start + piece.length)));
      start += piece.length;
    }
    return count;
  };
}

function seek(description: Description, offset: number, origin: number): number {
  const [fromStart, fromHere, fromEnd] = [0, 1, 2];
  const { position: here } = description;
  if (origin < fromStart || origin > fromEnd) fail('EINVAL');
  const position = offset + (origin === fromEnd ? description.status().size : origin === fromHere ? here : 0);
  if (!(position >= 0 && position <= Number.MAX_SAFE_INTEGER)) fail('EINVAL');
  description.position = position;
  return position;
}

export const transferCalls: Handlers = {
  read: single(read),
  write: single(write),
  pread64: single(read, true),
  pwrite64: single(write, true),
  readv: scattered(read),
  writev: scattered(write),
  preadv: scattered(read, true),
  pwritev: scattered(write, true),
  lseek: (call, { descriptors }) => {
    const position = seek(descriptors.get(call.int(0)), call.long(1), call.int(2));
    return position < 2 ** (call.wordSize * 8 - 1) ? position : 'EOVERFLOW';
  },
  _llseek: (call, { descriptors }) => {
    const position = seek(descriptors.get(call.int(0)), call.int(1) * 2 ** 32 + call.unsigned(2), call.int(4));
    return call.writeFields(call.unsigned(3), [position], 8);
  },
};
