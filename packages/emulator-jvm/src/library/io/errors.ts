/* A host's POSIX errors as the exceptions that Java throws for them on Linux. */
import type { FileError } from '@callframe/machine';
import { Raise } from '../../interruptions.ts';

const MESSAGES: Readonly<Record<FileError, string>> = {
  EACCES: 'Permission denied',
  EAGAIN: 'Resource temporarily unavailable',
  EBADF: 'Bad file descriptor',
  EBUSY: 'Device or resource busy',
  EDEADLK: 'Resource deadlock avoided',
  EDQUOT: 'Disk quota exceeded',
  EEXIST: 'File exists',
  EFBIG: 'File too large',
  EILSEQ: 'Invalid or incomplete multibyte or wide character',
  EINVAL: 'Invalid argument',
  EIO: 'Input/output error',
  EISDIR: 'Is a directory',
  ELOOP: 'Too many levels of symbolic links',
  EMFILE: 'Too many open files',
  EMLINK: 'Too many links',
  ENAMETOOLONG: 'File name too long',
  ENOENT: 'No such file or directory',
  ENOLCK: 'No locks available',
  ENOSPC: 'No space left on device',
  ENOTDIR: 'Not a directory',
  ENOTEMPTY: 'Directory not empty',
  ENOTSUP: 'Operation not supported',
  ENXIO: 'No such device or address',
  EPERM: 'Operation not permitted',
  EPIPE: 'Broken pipe',
  EROFS: 'Read-only file system',
  ESPIPE: 'Illegal seek',
  ETXTBSY: 'Text file busy',
  EXDEV: 'Invalid cross-device link',
};

/** Errors that have an exception class of their own in `java.nio.file`, by that class's name without `Exception`. */
export type ErrorClasses = Readonly<Partial<Record<FileError, string>>>;

const CLASSES: ErrorClasses = { EACCES: 'AccessDenied', EEXIST: 'FileAlreadyExists', ENOENT: 'NoSuchFile' };

function messageOf(error: FileError): string {
  return MESSAGES[error] ?? error;
}

/** The result of an operation on an open file. */
export function orThrow<Result>(result: Result | FileError): Result {
  if (typeof result !== 'string') return result;
  throw new Raise('java/io/IOException', messageOf(result as FileError));
}

/** The result of opening a file for `java.io`. */
export function orNotFound<Result>(result: Result | FileError, path: string): Result {
  if (typeof result !== 'string') return result;
  throw new Raise('java/io/FileNotFoundException', `${path} (${messageOf(result as FileError)})`);
}

/** The result of an operation of `java.nio.file` on a path. */
export function orThrowFor<Result>(path: string, result: Result | FileError, classes: ErrorClasses = {}): Result {
  if (typeof result !== 'string') return result;
  const error = result as FileError;
  const name = classes[error] ?? CLASSES[error];
  if (name) throw new Raise(`java/nio/file/${name}Exception`, path);
  throw new Raise('java/nio/file/FileSystemException', `${path}: ${messageOf(error)}`);
}
