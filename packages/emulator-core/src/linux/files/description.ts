import { blankStatus, type FileStatus, type OpenFile } from '@callframe/machine';
import { fail } from '../errors.ts';

/** The flags of `open` that have the same value on all processors. */
export enum OpenFlag {
  WriteOnly = 0o1,
  ReadWrite = 0o2,
  AccessMode = 0o3,
  Create = 0o100,
  Exclusive = 0o200,
  Truncate = 0o1000,
  Append = 0o2000,
  NonBlocking = 0o4000,
  Synchronous = 0o10000,
  CloseOnExecute = 0o2000000,
  PathOnly = 0o10000000,
  Nameless = 0o20000000,
}

/** The events of `poll`. */
export enum Ready {
  Input = 0x1,
  Output = 0x4,
  Error = 0x8,
  HungUp = 0x10,
  NotOpen = 0x20,
}

/** POSIX's open file description: what `open` or `pipe` makes, and duplicated descriptors share. */
export abstract class Description {
  constructor(public flags: number) {}

  /** The host's file, if there is one behind it. */
  get file(): OpenFile | undefined {
    return undefined;
  }

  get canRead(): boolean {
    return (this.flags & OpenFlag.AccessMode) !== OpenFlag.WriteOnly;
  }

  get canWrite(): boolean {
    return (this.flags & OpenFlag.AccessMode) !== 0;
  }

  get isTerminal(): boolean {
    return false;
  }

  /** Whether something outside the guest can make it ready. */
  get waitsForHost(): boolean {
    return false;
  }

  /** These move bytes at the description's own position. They give undefined if they would have to wait. */
  abstract read(buffer: Uint8Array, mayBlock: boolean): number | undefined;
  abstract write(bytes: Uint8Array): number | undefined;

  /** The `Ready` bits that hold now. */
  poll(): number {
    return Ready.Input | Ready.Output;
  }

  /** Where the next transfer happens. */
  get position(): number {
    return fail('ESPIPE');
  }

  set position(_: number) {
    fail('ESPIPE');
  }

  writeAt(bytes: Uint8Array, position: number): number | `E${string}` {
    return this.file?.write(bytes, position) ?? 'ESPIPE';
  }

  status(): FileStatus {
    return this.file?.status() ?? blankStatus('pipe', 0o600, 1);
  }

  /** Called when its last descriptor is closed. */
  close(): void {}

  /** A copy for a snapshot. `copyOnce` copies state that several descriptions share. */
  copy(_copyOnce: <Shared extends object>(shared: Shared) => Shared): Description {
    return shallowCopy(this);
  }
}

export function shallowCopy<Original extends object>(original: Original): Original {
  return Object.assign(Object.create(Object.getPrototypeOf(original)), original);
}
