import { crc32 } from 'node:zlib';
import { diskCache } from '@callframe/driver/node';
import type { TranslationCache } from '@callframe/machine';

/** Differs for each build of the command. The bundler defines it. */
declare const BUILD_NAME: string;

/** Programs share this many entries, so that the cache does not grow with each new one. */
const ENTRY_COUNT = 64;

/** An entry starts with a line that says whose it is. */
export function translationCacheFor(program: Uint8Array, targetName: string): TranslationCache {
  const checksum = crc32(program);
  const key = `translations-${checksum % ENTRY_COUNT}`;
  const owner = Buffer.from(`${BUILD_NAME} ${targetName} ${checksum}\n`);
  return {
    read() {
      const entry = diskCache().get(key);
      return entry && owner.equals(entry.subarray(0, owner.length)) ? entry.subarray(owner.length) : undefined;
    },
    write: (bytes) => diskCache().set(key, Buffer.concat([owner, bytes])),
  };
}
