// Compressed debug sections. One with the flag SHF_COMPRESSED starts with a header that gives the method, the size and
// the alignment. In GNU's older form, `.zdebug_info` starts with "ZLIB" and a big-endian size.

import { loadInteger } from '@callframe/object';
import { unzlibSync } from 'fflate/browser';
import { decompress as unzstd } from 'fzstd';
import type { ElfReader } from './elf-reader.ts';
import { HeaderFlag, type SectionHeader } from './structures.ts';

const ZLIB = 1;
const ZSTD = 2;
const GNU_HEADER_SIZE = 12;
const LARGEST_SECTION = 2 ** 30;

/** A section's contents, and what its header would have said, had it not been compressed. */
export interface Contents extends Pick<SectionHeader, 'name' | 'size' | 'alignment'> {
  readonly bytes: Uint8Array;
}

export function readContents(reader: ElfReader, header: SectionHeader): Contents {
  const { name, size, alignment, flags } = header;
  const bytes = reader.contents(header);
  const { wordSize } = reader;
  const expand = (method: number, start: number, fullSize: number): Uint8Array => {
    const expanded =
      fullSize >= 0 && fullSize <= LARGEST_SECTION && decompress(method, bytes.subarray(start), fullSize);
    if (!expanded || expanded.length !== fullSize) throw reader.malformed(`'${name}' cannot be decompressed`);
    return expanded;
  };
  if (flags & HeaderFlag.Compressed) {
    const word = (index: number): number => loadInteger(bytes, index * wordSize, wordSize);
    return {
      name,
      size: word(1),
      alignment: word(2) || 1,
      bytes: expand(loadInteger(bytes, 0, 4), 3 * wordSize, word(1)),
    };
  }
  if (!name.startsWith('.zdebug')) return { name, size, alignment, bytes };
  const fullSize = bytes.subarray(4, GNU_HEADER_SIZE).reduce((value, byte) => value * 256 + byte, 0);
  return { name: `.${name.slice(2)}`, size: fullSize, alignment, bytes: expand(ZLIB, GNU_HEADER_SIZE, fullSize) };
}

/** Gives nothing for an unknown method or damaged data. */
function decompress(method: number, data: Uint8Array, size: number): Uint8Array | undefined {
  try {
    if (method === ZLIB) return unzlibSync(data, { out: new Uint8Array(size) });
    return method === ZSTD ? unzstd(data) : undefined;
  } catch {
    return undefined;
  }
}
