import type { FileError } from '@callframe/machine';

// biome-ignore format: a table
const errorNumbers: Readonly<Record<FileError, number>> = {
  EPERM: 1, ENOENT: 2, ESRCH: 3, EINTR: 4, EIO: 5, ENXIO: 6, EBADF: 9, ECHILD: 10, EAGAIN: 11, ENOMEM: 12, EACCES: 13,
  EFAULT: 14, EBUSY: 16, EEXIST: 17, EXDEV: 18, ENODEV: 19, ENOTDIR: 20, EISDIR: 21, EINVAL: 22, ENFILE: 23,
  EMFILE: 24, ENOTTY: 25, ETXTBSY: 26, EFBIG: 27, ENOSPC: 28, ESPIPE: 29, EROFS: 30, EMLINK: 31, EPIPE: 32, ERANGE: 34,
  EDEADLK: 35, ENAMETOOLONG: 36, ENOLCK: 37, ENOSYS: 38, ENOTEMPTY: 39, ELOOP: 40, EOVERFLOW: 75, EILSEQ: 84,
  EOPNOTSUPP: 95, ENOTSUP: 95, ECONNRESET: 104, ETIMEDOUT: 110, ESTALE: 116, EDQUOT: 122,
};

/** Thrown to make a system call fail. */
export class Failure {
  constructor(readonly error: FileError) {}
}

/** What a system call is waiting for. Each kind of wait also ends when a signal arrives. */
export interface Wait {
  /** What outside the guest can end the wait: standard input, or another process's lock. */
  readonly source?: 'input' | 'lock';
  /** When the call times out, on the guest's monotonic clock. */
  readonly deadline?: number;
  /** Whether the call starts again after a handler with `SA_RESTART`, instead of failing with `EINTR`. */
  readonly restarts?: boolean;
  /** Runs before the call fails with `EINTR`. */
  readonly onInterrupt?: () => void;
}

/** Thrown by a system call that cannot finish yet. The kernel waits, and then runs its handler again from the start. */
export class Blocked {
  constructor(readonly wait: Wait) {}
}

export function errorNumber(error: FileError): number {
  return errorNumbers[error] ?? errorNumbers.EIO;
}

export function fail(error: FileError): never {
  throw new Failure(error);
}

/** The result of a file operation, which fails the system call if it is an error. */
export function orFail<Result>(result: Result | FileError): Result {
  return typeof result === 'string' ? fail(result as FileError) : result;
}
