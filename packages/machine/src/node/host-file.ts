import * as fs from 'node:fs';
import {
  blankStatus,
  type FileError,
  type FileLock,
  type FileStatus,
  type FileTimes,
  type OpenFile,
} from '../files.ts';
import { findConflict, type HeldLock, setLock } from './locks.ts';
import { attempt, describe, HAS_PROC, hostPath, inSeconds, linkTarget, PERMISSIONS } from './system.ts';

/** Node moves at most 2 GiB in one call. A short count tells the guest to go on. */
const LONGEST_TRANSFER = 0x7fff_f000;

/** One of this process's file descriptors. */
export class HostFile implements OpenFile {
  /** Undefined once closed, since the host may give the number to another file. */
  private descriptor: number | undefined;
  private readonly lockOwners = new Set<object>();

  constructor(
    descriptor: number,
    private readonly openedAs: string,
  ) {
    this.descriptor = descriptor;
  }

  read(buffer: Uint8Array, position: number): number | FileError {
    return this.use((file) => fs.readSync(file, buffer, 0, Math.min(buffer.length, LONGEST_TRANSFER), position));
  }

  write(bytes: Uint8Array, position: number): number | FileError {
    return this.use((file) => fs.writeSync(file, bytes, 0, Math.min(bytes.length, LONGEST_TRANSFER), position));
  }

  truncate(size: number): FileError | undefined {
    return this.use((file) => void fs.ftruncateSync(file, size));
  }

  sync(): FileError | undefined {
    return this.use((file) => void fs.fsyncSync(file));
  }

  status(): FileStatus {
    const status = this.use((file) => describe(fs.fstatSync(file)));
    return typeof status === 'string' ? blankStatus('file', 0, 0) : status;
  }

  realPath(): { readonly path: string } | FileError {
    return this.use((file) => {
      const path = HAS_PROC ? linkTarget(`/proc/self/fd/${file}`) : this.openedAs;
      return fs.lstatSync(hostPath(path)).ino === this.status().identity ? { path } : 'ENOENT';
    });
  }

  setPermissions(permissions: number): FileError | undefined {
    return permissions & ~PERMISSIONS ? 'EPERM' : this.use((file) => void fs.fchmodSync(file, permissions));
  }

  setTimes(times: FileTimes): FileError | undefined {
    return this.use((file) => void fs.futimesSync(file, ...inSeconds(times)));
  }

  lock(lock: FileLock, owner: object = this): FileError | undefined {
    this.lockOwners.add(owner);
    return this.use((file) => setLock(fs.fstatSync(file), owner, lock));
  }

  findConflict(lock: FileLock, owner: object = this): HeldLock | undefined | FileError {
    return this.use((file) => findConflict(fs.fstatSync(file), owner, lock));
  }

  close(): void {
    for (const owner of this.lockOwners) this.lock({ kind: 'none', start: -Infinity, end: Infinity }, owner);
    this.use(fs.closeSync);
    this.descriptor = undefined;
  }

  private use<Result>(action: (descriptor: number) => Result | FileError): Result | FileError {
    const { descriptor } = this;
    return descriptor === undefined ? 'EBADF' : attempt(() => action(descriptor));
  }
}
