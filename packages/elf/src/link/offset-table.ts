import { type RelocationKind, SectionFlag, storeInteger } from '@callframe/object';
import { addSyntheticSection, type InputFile, type InputSection, type LinkSymbol, symbolAddress } from './program.ts';

export const OFFSET_TABLE_SECTION = '.got';

/** The global offset table (GOT), from which position-independent code loads addresses and thread-local offsets. */
export class OffsetTable {
  private readonly section: InputSection | undefined;
  private readonly wordSize: number;
  private readonly addressEntries = new Map<LinkSymbol, number>();
  private readonly threadEntries = new Map<LinkSymbol, number>();

  /** Makes the entries that the relocations of `sections` ask for. If the table is used, it is added to `owner`. */
  constructor(sections: readonly InputSection[], wordSize: number, owner: InputFile) {
    this.wordSize = wordSize;
    let size = 0;
    let isUsed = false;
    for (const { contents, file } of sections) {
      for (const { kind, symbol } of contents.relocations) {
        if (kind.operand === 'symbol' && kind.base !== 'got') continue;
        isUsed ||= kind.operand === 'got' || kind.base === 'got';
        const entries = this.entriesFor(kind);
        if (!entries || entries.has(file.symbols[symbol])) continue;
        entries.set(file.symbols[symbol], size);
        size += wordSize;
      }
    }
    if (!isUsed && size === 0) return;
    const bytes = new Uint8Array(size || wordSize);
    this.section = addSyntheticSection(owner, OFFSET_TABLE_SECTION, {
      flags: SectionFlag.Write,
      alignment: wordSize,
      bytes,
    });
  }

  get address(): number {
    return this.section?.address ?? 0;
  }

  entryAddress(kind: RelocationKind, symbol: LinkSymbol): number {
    return this.address + (this.entriesFor(kind)?.get(symbol) ?? 0);
  }

  /** Writes the entries, once layout is done. */
  fill(threadPointer: number): void {
    if (!this.section) return;
    const { bytes } = this.section.contents;
    for (const [symbol, offset] of this.addressEntries)
      storeInteger(bytes, offset, this.wordSize, symbolAddress(symbol));
    for (const [symbol, offset] of this.threadEntries)
      storeInteger(bytes, offset, this.wordSize, symbolAddress(symbol) - threadPointer);
  }

  private entriesFor({ operand }: RelocationKind): Map<LinkSymbol, number> | undefined {
    return operand === 'got-entry'
      ? this.addressEntries
      : operand === 'thread-got-entry'
        ? this.threadEntries
        : undefined;
  }
}
