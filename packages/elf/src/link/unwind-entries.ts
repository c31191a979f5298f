// .eh_frame refers to every function, so it must not keep them alive. It is cut into its entries, and only those of
// live functions reach the output.

import { compileError } from '@callframe/ir/diagnostics';
import { ByteWriter, loadInteger, type Relocation } from '@callframe/object';
import type { InputSection } from './program.ts';

export const UNWIND_SECTION = '.eh_frame';
/** In an FDE, the offset of the field that gives the start of the code. */
const START_FIELD = 8;

/** A common entry (CIE), or a function's entry (FDE). */
interface UnwindEntry {
  readonly start: number;
  readonly end: number;
  readonly relocations: readonly Relocation[];
  /** The CIE, if this is an FDE. */
  readonly common: UnwindEntry | undefined;
  /** The code that an FDE describes. */
  readonly code: InputSection | undefined;
}

/** Splits .eh_frame into its entries, and makes each function keep alive the symbols that its entry refers to. */
export function splitUnwindTable({ file, contents }: InputSection): UnwindEntry[] {
  const { bytes } = contents;
  const all = contents.relocations.toSorted((a, b) => a.offset - b.offset);
  const entries = new Map<number, UnwindEntry>();
  let next = 0;
  for (let start = 0, end = 0; start + 4 <= bytes.length; start = end) {
    end = start + 4 + (loadInteger(bytes, start, 4) >>> 0);
    if (end === start + 4) continue;
    // An FDE gives the distance back to its CIE here, and a CIE has zero.
    const back = loadInteger(bytes, start + 4, 4);
    const common = back === 0 ? undefined : entries.get(start + 4 - back);
    if (end > bytes.length || end < start + START_FIELD || (back !== 0 && !common))
      throw compileError('malformed-elf', `${file.name} has a damaged ${UNWIND_SECTION}`);
    const first = next;
    while (next < all.length && all[next].offset < end) next++;
    const relocations = all.slice(first, next);
    const described =
      common && relocations[0]?.offset === start + START_FIELD ? file.symbols[relocations[0].symbol] : undefined;
    const code = described?.file === file ? described.section : undefined;
    for (const { symbol } of [...relocations.slice(1), ...(common?.relocations ?? [])])
      code?.alsoNeeds.push(file.symbols[symbol]);
    entries.set(start, { start, end, relocations, common, code });
  }
  return [...entries.values()];
}

/** Leaves in an unwind table only the entries of live code. */
export function pruneUnwindTable(table: InputSection, entries: readonly UnwindEntry[]): void {
  const { contents } = table;
  const writer = new ByteWriter(4, contents.size);
  const relocations: Relocation[] = [];
  const copy = (entry: UnwindEntry): number => {
    const start = writer.length;
    writer.bytes(contents.bytes.subarray(entry.start, entry.end));
    writer.align(4);
    writer.patch32(start, writer.length - start - 4);
    for (const { offset, kind, symbol, addend } of entry.relocations)
      relocations.push({ offset: offset - entry.start + start, kind, symbol, addend });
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
  // Padding between the tables of two files would be read as the entry of length zero that ends them all.
  table.contents = { ...contents, alignment: 4, size: writer.length, bytes: writer.written, relocations };
  table.isLive = writer.length > 0;
}
