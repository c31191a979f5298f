import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { Cache } from '../target.ts';
import { readFile, writeWhole } from './files.ts';

/** A cache in a folder: by default `$CALLFRAME_CACHE`, or the user's folder for caches. Processes may share it. */
export function diskCache(
  directory = process.env.CALLFRAME_CACHE || envPaths('callframe', { suffix: '' }).cache,
): Cache {
  const pathOf = (key: string): string => join(directory, encodeURIComponent(key));
  return {
    get: (key: string): Uint8Array | undefined => readFile(pathOf(key)),
    set(key: string, bytes: Uint8Array): void {
      try {
        mkdirSync(directory, { recursive: true });
        writeWhole(pathOf(key), bytes);
      } catch {
        // Without a cache, builds are slower but still right.
      }
    },
  };
}
