// Conversions between Node's file API and the `FileSystem` contract.
import { existsSync, readlinkSync, type Stats } from 'node:fs';
import type { FileError, FileStatus, FileTimes } from '../files.ts';
import { errorName } from '../host.ts';
import { decodePath, encodePath } from '../paths.ts';

/** Whether Linux's `/proc` is there. It answers several questions for which Node has no function. */
export const HAS_PROC: boolean = existsSync('/proc/self/fdinfo');

/** A guest cannot ask for the bits above these: set-user-ID and set-group-ID. */
export const PERMISSIONS = 0o1777;

export function fail(code: FileError): never {
  throw Object.assign(new Error(code), { code });
}

/** Gives a thrown error as its POSIX name. Node's own complaints about arguments count as `EINVAL`. */
export function attempt<Result>(action: () => Result | FileError): Result | FileError {
  try {
    return action();
  } catch (thrown) {
    return errorName(thrown) ?? 'EINVAL';
  }
}

/** A path as `node:fs` takes it. It fails with `EILSEQ` if the host would store two such paths as one. */
export function hostPath(path: string): string | Buffer {
  if (!/\p{Surrogate}/u.test(path)) return path;
  const bytes = encodePath(path);
  return process.platform !== 'win32' && decodePath(bytes) === path ? Buffer.from(bytes) : fail('EILSEQ');
}

export function linkTarget(path: string): string {
  return decodePath(readlinkSync(hostPath(path), 'buffer'));
}

export function kindOf(stats: Pick<Stats, Extract<keyof Stats, `is${string}`>>): FileStatus['kind'] {
  if (stats.isFile()) return 'file';
  if (stats.isDirectory()) return 'directory';
  if (stats.isSymbolicLink()) return 'link';
  if (stats.isFIFO()) return 'pipe';
  if (stats.isSocket()) return 'socket';
  return stats.isBlockDevice() ? 'block-device' : 'character-device';
}

export function describe(stats: Stats): FileStatus {
  return {
    kind: kindOf(stats),
    permissions: stats.mode & 0o7777,
    size: stats.size,
    blocks: stats.blocks,
    links: stats.nlink,
    accessed: stats.atimeMs,
    modified: stats.mtimeMs,
    changed: stats.ctimeMs,
    device: stats.dev,
    identity: stats.ino,
  };
}

/**
 * Times as `utimes` takes them. They are strings because Node reads a negative number as the present, and half a
 * microsecond is added because it rounds down to whole ones.
 */
export function inSeconds({ accessed, modified }: FileTimes): [accessed: string, modified: string] {
  const seconds = (milliseconds: number): string => String(milliseconds / 1000 + (milliseconds % 1000 ? 5e-7 : 0));
  return [seconds(accessed), seconds(modified)];
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
