import type { FileError } from '@callframe/machine';

// biome-ignore format: a table
const errorNumbers: Readonly<Record<FileError, number>> = {
  EPERM: 1, ENOENT: 2, ESRCH: 3, EINTR: 4, EIO: 5, EBADF: 9, ECHILD: 10, EAGAIN: 11, ENOMEM: 12, EACCES: 13,
  EFAULT: 14, EBUSY: 16, EEXIST: 17, EXDEV: 18, ENODEV: 19, ENOTDIR: 20, EISDIR: 21, EINVAL: 22, ENFILE: 23,
  EMFILE: 24, ENOTTY: 25, EFBIG: 27, ENOSPC: 28, ESPIPE: 29, EROFS: 30, EPIPE: 32, ERANGE: 34, ENAMETOOLONG: 36,
  ENOSYS: 38, ENOTEMPTY: 39, ELOOP: 40, EOVERFLOW: 75, EOPNOTSUPP: 95, ETIMEDOUT: 110, EDQUOT: 122,
};

/** Thrown to make a system call fail. */
export class Failure {
  readonly error: FileError;

  constructor(error: FileError) {
    this.error = error;
  }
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
