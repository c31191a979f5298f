// Advisory locks: POSIX's, which belong to the process, and those of an open file description.
import type { FileError, FileLock } from '@callframe/machine';
import type { Call } from '../call.ts';
import { Blocked, fail, orFail } from '../errors.ts';
import type { Description } from '../files/description.ts';
import type { Handler, Outcome, Process } from '../process.ts';

/** As `l_type` numbers them. */
const lockKinds = ['shared', 'exclusive', 'none'] as const;

/** One of `fcntl`'s commands for locks. */
export interface LockCommand {
  readonly action: 'test' | 'try' | 'wait';
  readonly owner: 'process' | 'description';
  /** Whether `struct flock` has 64-bit offsets even if a word is shorter. */
  readonly isLarge: boolean;
}

function take(description: Description, lock: FileLock, waits: boolean, owner?: object): FileError | undefined {
  const error = (description.file ?? fail('ENOLCK')).lock(lock, owner);
  if (error === 'EAGAIN' && waits) throw new Blocked({ source: 'lock', restarts: true });
  return error;
}

/** `struct flock` is two `short`s for the type and the origin, then at the next word the start, length and process. */
export function lockRange(call: Call, { descriptors }: Process, { action, owner, isLarge }: LockCommand): Outcome {
  const description = descriptors.get(call.int(0));
  const [address, size] = [call.unsigned(2), isLarge ? 8 : call.wordSize];
  const rangeAt = address + call.wordSize;
  const [type, origin] = call.readFields(address, 2, 2);
  const [offset, length] = call.readSignedFields(rangeAt, 2, size);
  const anchor = offset + (origin === 0 ? 0 : origin === 1 ? description.position : description.status().size);
  const lock = {
    kind: lockKinds[type],
    start: anchor + Math.min(length, 0),
    end: length === 0 ? Infinity : anchor + Math.max(length, 0),
  };
  if (!lock.kind || origin > 2 || lock.start < 0) return 'EINVAL';
  descriptors.lockOwner ??= {};
  const holder = owner === 'process' ? descriptors.lockOwner : undefined;
  if (action !== 'test') {
    if (lock.kind === 'shared' ? !description.canRead : lock.kind === 'exclusive' && !description.canWrite)
      return 'EBADF';
    return take(description, lock, action === 'wait', holder);
  }
  if (lock.kind === 'none') return 'EINVAL';
  const rival = orFail(description.file?.findConflict(lock, holder));
  if (!rival) return call.writeFields(address, [lockKinds.indexOf('none')], 2);
  call.writeFields(address, [lockKinds.indexOf(rival.kind), 0], 2);
  call.writeFields(rangeAt, [rival.start, rival.end === Infinity ? 0 : rival.end - rival.start], size);
  return call.writeFields(rangeAt + 2 * size, [rival.processId], 4);
}

/** `flock` is independent of the locks on ranges, so it takes the byte before the start of the file. */
export const lockWhole: Handler = (call, { descriptors }) => {
  const withoutWaiting = 4;
  const kind = ({ 1: 'shared', 2: 'exclusive', 8: 'none' } as const)[call.int(1) & ~withoutWaiting];
  const description = descriptors.get(call.int(0));
  if (!kind) return 'EINVAL';
  // Changing a lock gives up the old one first, or two holders that both wanted more would wait for ever.
  const lock = { kind, start: -1, end: 0 };
  if (description.file?.findConflict(lock)) take(description, { ...lock, kind: 'none' }, false);
  return take(description, lock, !(call.int(1) & withoutWaiting));
};
