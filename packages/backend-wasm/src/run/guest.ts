import { decodePath, type FileError, type FileSystem, guestFiles, type Host } from '@callframe/machine';
import { type FileHandle, type Handle, StreamHandle } from './handles.ts';

/** A call's failure, or undefined if it succeeded. */
export type Outcome = FileError | undefined;

/** Functions for the module to import, by name. */
export type Calls = Record<string, (...values: never[]) => Outcome>;

/** Thrown inside a call, to end it with an error. */
export class Failure {
  constructor(readonly error: FileError) {}
}

/** Gives the result of a file operation, or ends the call with its error. */
export function checked<Result>(result: Result): Exclude<Result, FileError> {
  if (typeof result === 'string') throw new Failure(result as FileError);
  return result as Exclude<Result, FileError>;
}

/** The one folder that is open from the start. The host decides what under it can be reached. */
export const ROOT = 3;

/** What the calls of one module share: its memory, its open files and its clock. */
export class Guest {
  readonly files: FileSystem;
  readonly handles = new Map<number, Handle>();
  /** The permissions of the next file or directory that is made, if the module has named them. */
  nextPermissions: number | undefined;
  /** The milliseconds of sleep that were skipped, on a host that cannot block. */
  private skipped = 0;

  constructor(
    readonly host: Host,
    private readonly memory: () => WebAssembly.Memory,
  ) {
    this.files = guestFiles(host);
    for (const [number, name] of (['stdin', 'stdout', 'stderr'] as const).entries())
      this.handles.set(number, new StreamHandle(host, name));
  }

  now(): number {
    return this.host.now() + this.skipped;
  }

  sleep(milliseconds: number): void {
    if (this.host.sleep) this.host.sleep(milliseconds);
    else this.skipped += milliseconds;
  }

  /** A view of guest memory, which is valid until the memory grows. Addresses and lengths are unsigned. */
  bytes(address: number, length: number): Uint8Array {
    const { buffer } = this.memory();
    if ((address >>> 0) + (length >>> 0) > buffer.byteLength) throw new Failure('EFAULT');
    return new Uint8Array(buffer, address >>> 0, length >>> 0);
  }

  record(address: number, length: number): DataView {
    const { buffer, byteOffset, byteLength } = this.bytes(address, length);
    return new DataView(buffer, byteOffset, byteLength);
  }

  /** Stores a number as 32 bits and a bigint as 64. */
  put(address: number, value: number | bigint): undefined {
    if (typeof value === 'bigint') this.record(address, 8).setBigInt64(0, value, true);
    else this.record(address, 4).setInt32(0, value, true);
  }

  handle(number: number): Handle {
    return this.handles.get(number) ?? checked('EBADF' as const);
  }

  add(handle: FileHandle): number {
    let number = ROOT + 1;
    while (this.handles.has(number)) number++;
    this.handles.set(number, handle);
    return number;
  }

  /** The host's path for the text at `address`, which starts at an open folder. */
  path(folder: number, address: number, length: number): string {
    const start = folder === ROOT ? '' : checked(this.handle(folder).file.realPath()).path;
    return `${start}/${decodePath(this.bytes(address, length))}`;
  }

  takePermissions(): number | undefined {
    const { nextPermissions } = this;
    this.nextPermissions = undefined;
    return nextPermissions;
  }
}
