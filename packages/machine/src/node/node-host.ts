import { readSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import type { Host } from '../host.ts';
import { errorName, GrantedFiles } from './granted-files.ts';

/** What a guest may see beyond the process's standard streams. */
export interface NodeHostOptions {
  /** Folders that the guest may read and change, under the paths that they have on the host. */
  readonly directories?: readonly string[];
}

/**
 * A host over this process's standard streams and clock, and the granted folders.
 * It throws if a folder does not exist. A failed write, such as `EPIPE`, is thrown through the machine's `run`.
 */
export function nodeHost({ directories = [] }: NodeHostOptions = {}): Host {
  return {
    read: readInput,
    write: writeOutput,
    now: (): number => performance.timeOrigin + performance.now(),
    isTerminal: (stream): boolean => isatty(['stdin', 'stdout', 'stderr'].indexOf(stream)),
    files: directories.length > 0 ? new GrantedFiles(directories) : undefined,
  };
}

function readInput(buffer: Uint8Array): number | undefined {
  try {
    return readSync(0, buffer);
  } catch (thrown) {
    return errorName(thrown) === 'EAGAIN' ? undefined : 0;
  }
}

function writeOutput(stream: 'stdout' | 'stderr', bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(stream === 'stdout' ? 1 : 2, bytes, written);
    } catch (thrown) {
      if (errorName(thrown) !== 'EAGAIN') throw thrown;
      // A non-blocking pipe is full: give its reader a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
