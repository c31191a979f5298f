/** All that a guest program can see of the world. */
export interface Host {
  /** Fills the start of `buffer` from standard input. Gives the count: 0 at the end, undefined if none is ready yet. */
  read(buffer: Uint8Array): number | undefined;
  /** `bytes` may be a view of guest memory, so it is valid only during the call. */
  write(stream: 'stdout' | 'stderr', bytes: Uint8Array): void;
  /** Milliseconds since 1970, with a fraction if the host has one. */
  now(): number;
  /** Whether a person is at a stream, so that the guest should not hold output back. Without it, nobody is. */
  isTerminal?(stream: 'stdin' | 'stdout' | 'stderr'): boolean;
  /** Without it the guest has no files. */
  readonly files?: FileSystem;
}

/** A POSIX error name such as `ENOENT`. File operations return it, since a failure is the guest's to handle. */
export type FileError = `E${string}`;

/** Files by POSIX path. A relative path starts at `workingDirectory`. */
export interface FileSystem {
  readonly workingDirectory: string;
  open(path: string, mode: OpenMode): OpenFile | FileError;
  status(path: string): FileStatus | FileError;
  list(path: string): DirectoryEntry[] | FileError;
  makeDirectory(path: string, permissions?: number): FileError | undefined;
  removeDirectory(path: string): FileError | undefined;
  remove(path: string): FileError | undefined;
  rename(from: string, to: string): FileError | undefined;
}

/** How to open a file. Positions, and so appending, are kept by the caller. */
export interface OpenMode {
  readonly read?: boolean;
  readonly write?: boolean;
  readonly create?: boolean;
  /** With `create`: fail if the file exists. */
  readonly exclusive?: boolean;
  readonly truncate?: boolean;
  /** With `create`: POSIX's nine bits, which a host may ignore. */
  readonly permissions?: number;
}

/** A file that stays usable until closed, even if its name is removed. */
export interface OpenFile {
  read(buffer: Uint8Array, position: number): number | FileError;
  write(bytes: Uint8Array, position: number): number | FileError;
  truncate(size: number): FileError | undefined;
  status(): FileStatus;
  close(): void;
}

/** What `stat` tells. */
export interface FileStatus {
  readonly kind: 'file' | 'directory';
  readonly size: number;
  /** Milliseconds since 1970. */
  readonly modified: number;
  /** Equal for two names of one file, like an inode number. */
  readonly identity: number;
}

/** One name in a directory. */
export interface DirectoryEntry {
  readonly name: string;
  readonly kind: FileStatus['kind'];
}
