// The files that a host offers. Each operation is the POSIX function of the same purpose, and fails as that one does.

/** A POSIX error name such as `ENOENT`. File operations return it, since a failure is the guest's to handle. */
export type FileError = `E${string}`;

/**
 * Files by POSIX path. A relative path starts at `workingDirectory`. Pass a path on as the guest gave it, with its
 * trailing slash and its `..` parts, and convert it from bytes with `decodePath`.
 */
export interface FileSystem {
  readonly workingDirectory: string;
  /** The permission bits that new files and directories never get, like `umask`. */
  readonly creationMask: number;
  /** A directory can be opened for reading, to sync it or ask for its status. */
  open(path: string, mode: OpenMode): OpenFile | FileError;
  /** `stat`, or with `noFollow`, `lstat`. */
  status(path: string, options?: LinkOptions): FileStatus | FileError;
  /** Checks a sum of 4 (read), 2 (write) and 1 (execute). With 0 it checks only that the file exists. */
  access(path: string, wanted: number): FileError | undefined;
  /** The names in a directory, without `.` and `..`. */
  list(path: string): DirectoryEntry[] | FileError;
  /** The absolute path of an existing file, with no links or dots in it. */
  realPath(path: string): { readonly path: string } | FileError;
  readLink(path: string): { readonly target: string } | FileError;
  makeDirectory(path: string, permissions?: number): FileError | undefined;
  makeSymbolicLink(target: string, path: string): FileError | undefined;
  /** Gives a file a second name. A symbolic link in `existing` is not followed. */
  makeHardLink(existing: string, path: string): FileError | undefined;
  removeDirectory(path: string): FileError | undefined;
  /** `unlink`. */
  remove(path: string): FileError | undefined;
  rename(from: string, to: string): FileError | undefined;
  setPermissions(path: string, permissions: number): FileError | undefined;
  setTimes(path: string, times: FileTimes, options?: LinkOptions): FileError | undefined;
}

/** What to do if the last part of a path is a symbolic link. */
export interface LinkOptions {
  /** Act on the link itself. `open` then fails with `ELOOP`. */
  readonly noFollow?: boolean;
}

/** How to open a file. */
export interface OpenMode extends LinkOptions {
  readonly read?: boolean;
  readonly write?: boolean;
  readonly create?: boolean;
  /** With `create`: fail if the name exists. */
  readonly exclusive?: boolean;
  readonly truncate?: boolean;
  /** Every write goes to the end of the file in one atomic step, whatever position it is given. */
  readonly append?: boolean;
  /** Fail with `ENOTDIR` unless the path leads to a directory. */
  readonly directory?: boolean;
  /** With `create`: POSIX's nine permission bits, 0o666 by default. */
  readonly permissions?: number;
}

/** A file that stays usable until closed, even if its name is removed. The caller keeps the position. */
export interface OpenFile {
  read(buffer: Uint8Array, position: number): number | FileError;
  write(bytes: Uint8Array, position: number): number | FileError;
  truncate(size: number): FileError | undefined;
  /** `fsync`. */
  sync(): FileError | undefined;
  status(): FileStatus;
  /** Where the file is now, which may differ from where it was opened. */
  realPath(): { readonly path: string } | FileError;
  setPermissions(permissions: number): FileError | undefined;
  setTimes(times: FileTimes): FileError | undefined;
  /**
   * Replaces what `owner` holds in a range. It never waits: `EAGAIN` means that another owner's lock is in the way.
   * The owner is this open file by default; for POSIX's locks, pass an object that stands for the guest process.
   */
  lock(lock: FileLock, owner?: object): FileError | undefined;
  /** A lock of another owner that would keep `lock` out, if there is one. */
  findConflict(lock: FileLock, owner?: object): (FileLock & { readonly processId: number }) | undefined | FileError;
  /** Also releases every lock on the file of each owner that has locked through this open file. */
  close(): void;
}

/** An advisory lock on the bytes from `start` up to `end`, which may be `Infinity`. The kind `none` unlocks. */
export interface FileLock {
  readonly kind: 'shared' | 'exclusive' | 'none';
  readonly start: number;
  readonly end: number;
}

/** In milliseconds since 1970, with a fraction. */
export interface FileTimes {
  readonly accessed: number;
  readonly modified: number;
}

/** What `stat` tells. */
export interface FileStatus extends FileTimes {
  readonly kind: 'file' | 'directory' | 'link' | 'pipe' | 'socket' | 'character-device' | 'block-device';
  /** The low twelve bits of the mode. */
  readonly permissions: number;
  readonly size: number;
  /** The space in use, in units of 512 bytes. */
  readonly blocks: number;
  /** How many names the file has. */
  readonly links: number;
  /** When the status last changed. */
  readonly changed: number;
  /** The device and the inode number, which together tell one file from all others. */
  readonly device: number;
  readonly identity: number;
}

/** One name in a directory. A symbolic link is described as itself. */
export interface DirectoryEntry extends Pick<FileStatus, 'kind' | 'identity'> {
  readonly name: string;
}

/** The status of something that has no content or history, such as a device. */
export function blankStatus(kind: FileStatus['kind'], permissions: number, identity: number): FileStatus {
  return { kind, permissions, size: 0, blocks: 0, links: 1, accessed: 0, modified: 0, changed: 0, device: 0, identity };
}
