// .eh_frame refers to every function, so it must not keep them alive. It is cut into its entries, and only those of
// live functions reach the output.

import { compileError } from '@callframe/ir/diagnostics';
import { ByteWriter, loadInteger } from '../format/byte-writer.ts';
import type { Relocation } from '../object.ts';
import type { Chunk } from './program.ts';

export const UNWIND_SECTION = '.eh_frame';
const START_FIELD = 8;

export interface UnwindEntry {
  readonly start: number;
  readonly end: number;
  readonly relocations: readonly Relocation[];
  /** The CIE, if this is an FDE. */
  readonly common: UnwindEntry | undefined;
  /** The code that an FDE describes. */
  readonly code: Chunk | undefined;
}

/** Cuts up an unwind table, and tells each function what its entry refers to. */
export function splitUnwindTable({ file, section }: Chunk): UnwindEntry[] {
  const { bytes } = section;
  const all = section.relocations.toSorted((a, b) => a.offset - b.offset);
  const entries = new Map<number, UnwindEntry>();
  let next = 0;
  for (let start = 0, end = 0; start + 4 <= bytes.length; start = end) {
    end = start + 4 + (loadInteger(bytes, start, 4) >>> 0);
    if (end === start + 4) continue;
    const back = loadInteger(bytes, start + 4, 4);
    const common = back === 0 ? undefined : entries.get(start + 4 - back);
    if (end > bytes.length || end < start + START_FIELD || (back !== 0 && !common))
      throw compileError('malformed-elf', `${file.name} has a damaged ${UNWIND_SECTION}`);
    const first = next;
    while (next < all.length && all[next].offset < end) next++;
    const relocations = all.slice(first, next);
    const described =
      common && relocations[0]?.offset === start + START_FIELD ? file.symbols[relocations[0].symbol] : undefined;
    const code = described?.file === file ? described.chunk : undefined;
    for (const { symbol } of [...relocations.slice(1), ...(common?.relocations ?? [])])
      code?.unwindNeeds.push(file.symbols[symbol]);
    entries.set(start, { start, end, relocations, common, code });
  }
  return [...entries.values()];
}

/** Leaves in an unwind table only the entries of live code. */
export function pruneUnwindTable(chunk: Chunk, entries: readonly UnwindEntry[]): void {
  const { section } = chunk;
  const writer = new ByteWriter(4, section.size);
  const relocations: Relocation[] = [];
  const copy = (entry: UnwindEntry): number => {
    const start = writer.length;
    writer.bytes(section.bytes.subarray(entry.start, entry.end));
    writer.align(4);
    writer.patch32(start, writer.length - start - 4);
    for (const { offset, type, symbol, addend } of entry.relocations)
      relocations.push({ offset: offset - entry.start + start, type, symbol, addend });
    return start;
  };
  const copied = new Map<UnwindEntry, number>();
  for (const entry of entries) {
    if (!entry.common || !entry.code?.isLive) continue;
    const commonStart = copied.get(entry.common) ?? copy(entry.common);
    copied.set(entry.common, commonStart);
    const pointer = copy(entry) + 4;
    writer.patch32(pointer, pointer - commonStart);
  }
  // Padding between the tables of two files would read as the end of the whole.
  chunk.section = { ...section, alignment: 4, size: writer.length, bytes: writer.written, relocations };
  chunk.isLive = writer.length > 0;
}
