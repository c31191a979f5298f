import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import envPaths from 'env-paths';
import type { Cache } from '../target.ts';
import { readFile, writeWhole } from './files.ts';

const CHECKSUM_SIZE = 4;

function checksumOf(key: string, bytes: Uint8Array): Buffer {
  return Buffer.from(Uint32Array.of(crc32(bytes, crc32(key))).buffer);
}

/**
 * A cache in a folder: by default `$CALLFRAME_CACHE`, or the user's folder for caches. Processes may share it. An entry
 * appears whole and starts with a checksum, and one that is damaged counts as missing.
 */
export function diskCache(
  directory = process.env.CALLFRAME_CACHE || envPaths('callframe', { suffix: '' }).cache,
): Cache {
  const pathOf = (key: string): string => join(directory, encodeURIComponent(key));
  return {
    get(key: string): Uint8Array | undefined {
      const stored = readFile(pathOf(key)) ?? new Uint8Array();
      const bytes = stored.subarray(CHECKSUM_SIZE);
      return checksumOf(key, bytes).equals(stored.subarray(0, CHECKSUM_SIZE)) ? bytes : undefined;
    },
    set(key: string, bytes: Uint8Array): void {
      try {
        mkdirSync(directory, { recursive: true });
        writeWhole(pathOf(key), Buffer.concat([checksumOf(key, bytes), bytes]));
      } catch {
        // Without a cache, builds are slower but still right.
      }
    },
  };
}
