// What a WASI descriptor stands for: one of the standard streams, or a file of the host's with a position.
import {
  blankStatus,
  type FileError,
  type FileSystem,
  type Host,
  type OpenFile,
  type OpenMode,
  readStream,
  type StreamName,
  writeStream,
} from '@callframe/machine';

export interface Handle {
  /** The file, for every operation except reading and writing. */
  readonly file: OpenFile;
  /** Undefined if the handle cannot seek. */
  position: number | undefined;
  readonly appends: boolean;
  readonly isTerminal: boolean;
  read(buffer: Uint8Array): number | FileError;
  write(bytes: Uint8Array): number | FileError;
  canRead(): boolean;
  setAppending(appends: boolean): FileError | undefined;
  close(): void;
}

/** Stands for a stream that is not redirected to a file. */
function unnamedFile(kind: 'pipe' | 'character-device'): OpenFile {
  const invalid = (): FileError => 'EINVAL';
  return {
    read: invalid,
    write: invalid,
    truncate: invalid,
    sync: invalid,
    status: () => blankStatus(kind, 0o600, 0),
    realPath: () => 'ENOTDIR',
    setPermissions: () => 'EPERM',
    setTimes: () => 'EPERM',
    lock: () => 'ENOLCK',
    findConflict: () => 'ENOLCK',
    close: () => {},
  };
}

export class StreamHandle implements Handle {
  readonly appends = false;
  /** A byte of input that `canRead` had to take from the host to know that there was one. */
  private peeked: number | undefined;

  constructor(
    private readonly host: Host,
    private readonly name: StreamName,
  ) {}

  get file(): OpenFile {
    return this.host.streamFile?.(this.name) ?? unnamedFile(this.isTerminal ? 'character-device' : 'pipe');
  }

  get position(): number | undefined {
    return this.host.streamFile?.(this.name)?.position;
  }

  set position(position: number) {
    const file = this.host.streamFile?.(this.name);
    if (file) file.position = position;
  }

  get isTerminal(): boolean {
    return this.host.isTerminal?.(this.name) ?? false;
  }

  read(buffer: Uint8Array): number | FileError {
    if (this.name !== 'stdin') return 'EBADF';
    if (this.peeked === undefined || buffer.length === 0) return readStream(this.host, buffer) ?? 'EAGAIN';
    buffer[0] = this.peeked;
    this.peeked = undefined;
    return 1;
  }

  write(bytes: Uint8Array): number | FileError {
    return this.name === 'stdin' ? 'EBADF' : writeStream(this.host, this.name, bytes);
  }

  canRead(): boolean {
    if (this.name !== 'stdin') return false;
    if (this.host.pollInput) return this.host.pollInput() !== 'waiting';
    const byte = new Uint8Array(1);
    const count = this.read(byte);
    if (count === 1) this.peeked = byte[0];
    return count !== 'EAGAIN';
  }

  /** A pipe or a terminal is always written at its end. How a redirected stream was opened is up to the host. */
  setAppending(): FileError | undefined {
    return this.position === undefined ? undefined : 'ENOTSUP';
  }

  close(): void {}
}

export class FileHandle implements Handle {
  readonly isTerminal = false;
  position = 0;
  appends: boolean;
  /** The same file, opened again, once appending has been turned on or off. */
  private writer: OpenFile;

  constructor(
    readonly file: OpenFile,
    private readonly files: FileSystem,
    private readonly mode: OpenMode & { readonly synchronizes: boolean },
  ) {
    this.writer = file;
    this.appends = mode.append ?? false;
  }

  read(buffer: Uint8Array): number | FileError {
    const count = this.mode.read ? this.file.read(buffer, this.position) : 'EBADF';
    if (typeof count === 'number') this.position += count;
    return count;
  }

  write(bytes: Uint8Array): number | FileError {
    if (!this.mode.write) return 'EBADF';
    if (this.appends) this.position = this.file.status().size;
    const count = this.writer.write(bytes, this.position);
    if (typeof count === 'string') return count;
    this.position += count;
    return (this.mode.synchronizes && this.writer.sync()) || count;
  }

  canRead(): boolean {
    return true;
  }

  setAppending(append: boolean): FileError | undefined {
    if (this.mode.write && append !== this.appends) {
      const name = this.file.realPath();
      const writer = typeof name === 'string' ? name : this.files.open(name.path, { write: true, append });
      // A file that has lost its name has no other writers, so `write` can find its end by itself.
      if (typeof writer === 'string' && (writer !== 'ENOENT' || !append)) return writer;
      if (typeof writer !== 'string') this.replaceWriter(writer);
    }
    this.appends = append;
    return undefined;
  }

  close(): void {
    this.replaceWriter(this.file);
    this.file.close();
  }

  private replaceWriter(writer: OpenFile): void {
    if (this.writer !== this.file) this.writer.close();
    this.writer = writer;
  }
}
