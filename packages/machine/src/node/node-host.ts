import { isatty } from 'node:tty';
import type { Host } from '../host.ts';
import { GrantedFiles } from './granted-files.ts';
import { DESCRIPTORS, pollInput, readInput, streamFile, writeOutput } from './streams.ts';
import { sleep } from './system.ts';
import { readLibrary } from './system-libraries.ts';

/** What a guest may see beyond the process's standard streams. */
export interface NodeHostOptions {
  /** Folders that the guest may read and change, under the paths that they have on the host. */
  readonly directories?: readonly string[];
}

/**
 * A host over this process's standard streams and clock, the system's libraries and the granted folders.
 * It throws if a folder does not exist.
 */
export function nodeHost({ directories = [] }: NodeHostOptions = {}): Host {
  return {
    read: readInput,
    write: writeOutput,
    now: (): number => performance.timeOrigin + performance.now(),
    isTerminal: (stream): boolean => isatty(DESCRIPTORS[stream]),
    pollInput,
    streamFile,
    sleep,
    readLibrary,
    files: directories.length > 0 ? new GrantedFiles(directories) : undefined,
  };
}
