import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import { alignUp, storeInteger } from '../format/byte-writer.ts';
import { Base, RELOCATION_KINDS, type RelocationKind, Target } from '../format/relocation-kinds.ts';
import { LAYOUTS, type Machine, SegmentType } from '../format/structures.ts';
import { type Relocation, SectionFlag, SectionType } from '../object.ts';
import { type Layout, OFFSET_TABLE_SECTION } from './layout.ts';
import { addressOf, type Chunk, isLoaded, type LinkFile, type LinkSymbol, newChunk, ownerFinder } from './program.ts';

/** Fills in the fields of live chunks, and owns the global offset table, which position-independent code reads. */
export class Relocator {
  /** The global offset table; not live if nothing uses it. */
  readonly table: Chunk;
  private readonly machine: Machine;
  private readonly addressEntries = new Map<LinkSymbol, number>();
  private readonly threadEntries = new Map<LinkSymbol, number>();
  private threadBlock = 0;
  private threadPointer = 0;

  constructor(machine: Machine, chunks: readonly Chunk[], owner: LinkFile) {
    this.machine = machine;
    const { word } = LAYOUTS[machine];
    let size = 0;
    let isUsed = false;
    for (const chunk of chunks) {
      for (const relocation of chunk.section.relocations) {
        const { target, base } = this.kindOf(chunk, relocation);
        isUsed ||= target === Target.Table || base === Base.Table;
        if (target !== Target.Entry && target !== Target.ThreadEntry) continue;
        const entries = target === Target.Entry ? this.addressEntries : this.threadEntries;
        const symbol = chunk.file.symbols[relocation.symbol];
        if (entries.has(symbol)) continue;
        entries.set(symbol, size);
        size += word;
      }
    }
    const flags = SectionFlag.Allocate | SectionFlag.Write;
    const bytes = new Uint8Array(isUsed ? Math.max(size, word) : size);
    this.table = newChunk(owner, {
      name: OFFSET_TABLE_SECTION,
      type: SectionType.Bytes,
      flags,
      alignment: word,
      size: bytes.length,
      bytes,
      relocations: [],
    });
    this.table.isLive = bytes.length > 0;
  }

  /** Copies every chunk to its place in the file, and relocates it there. */
  write(layout: Layout, file: Uint8Array): void {
    const block = layout.segments.find(({ type }) => type === SegmentType.ThreadLocal);
    if (block) {
      this.threadBlock = block.address;
      this.threadPointer = block.address + alignUp(block.memorySize, block.alignment);
    }
    const { word } = LAYOUTS[this.machine];
    const { bytes } = this.table.section;
    for (const [symbol, offset] of this.addressEntries) storeInteger(bytes, offset, word, addressOf(symbol));
    for (const [symbol, offset] of this.threadEntries)
      storeInteger(bytes, offset, word, addressOf(symbol) - this.threadPointer);

    for (const { chunks, address, offset, size, type, flags } of layout.sections) {
      if (type === SectionType.Zeros) continue;
      // .init and .fini are one function in pieces, so execution runs through the padding.
      if (flags & SectionFlag.Execute) file.fill(0x90, offset, offset + size);
      for (const chunk of chunks) {
        const start = offset + chunk.address - address;
        file.set(chunk.section.bytes, start);
        for (const relocation of chunk.section.relocations) this.apply(chunk, relocation, file, start);
      }
    }
  }

  private kindOf(chunk: Chunk, relocation: Relocation): RelocationKind {
    const kind = RELOCATION_KINDS[this.machine][relocation.type];
    const { type } = chunk.file.symbols[relocation.symbol].entry;
    if (!kind) {
      const hint = type === 'thread-local' ? ': build without -fPIC, or with -ftls-model=initial-exec' : '';
      throw problem(
        'unsupported-relocation',
        chunk,
        relocation,
        `has relocation type ${relocation.type}, which is not supported${hint}`,
      );
    }
    if (type === 'indirect-function')
      throw problem('unsupported-relocation', chunk, relocation, 'is to an indirect function, which is not supported');
    if (relocation.offset + kind.size > chunk.section.bytes.length)
      throw problem('malformed-elf', chunk, relocation, 'lies outside its section');
    return kind;
  }

  private apply(chunk: Chunk, relocation: Relocation, file: Uint8Array, start: number): void {
    const { offset, addend } = relocation;
    const kind = RELOCATION_KINDS[this.machine][relocation.type];
    if (!kind || kind.target === Target.Nothing) return;
    const symbol = chunk.file.symbols[relocation.symbol];
    if (symbol.chunk && !symbol.chunk.isLive && !isLoaded(chunk.section)) {
      // Debug information about dropped code points at 0, but in these two lists a pair of zeros is the end.
      storeInteger(file, start + offset, kind.size, Number(/^\.debug_(ranges|loc)$/.test(chunk.section.name)));
      return;
    }
    const value = this.target(kind.target, symbol) + addend - this.base(kind, chunk, offset);
    if (!this.fits(value, kind))
      throw problem(
        'relocation-overflow',
        chunk,
        relocation,
        `needs the value ${value}, which does not fit in ${kind.size * 8} bits`,
      );
    storeInteger(file, start + offset, kind.size, value);
  }

  private target(target: Target, symbol: LinkSymbol): number {
    switch (target) {
      case Target.Table:
        return this.table.address;
      case Target.Entry:
        return this.table.address + (this.addressEntries.get(symbol) ?? 0);
      case Target.ThreadEntry:
        return this.table.address + (this.threadEntries.get(symbol) ?? 0);
      case Target.Size:
        return symbol.entry.size;
      default:
        return addressOf(symbol);
    }
  }

  private base({ base, target }: RelocationKind, chunk: Chunk, offset: number): number {
    switch (base) {
      case Base.Zero:
        return 0;
      case Base.Field:
        return chunk.address + offset;
      case Base.Table:
        return target === Target.Entry && this.machine === 'x86-32' && hasNoBaseRegister(chunk, offset)
          ? 0
          : this.table.address;
      case Base.ThreadPointer:
        return this.threadPointer;
      case Base.ThreadBlock:
        return this.threadBlock;
    }
  }

  private fits(value: number, { size, range }: RelocationKind): boolean {
    if (size === 8) return Number.isSafeInteger(value);
    if (size === 4 && this.machine === 'x86-32') return true;
    const half = 2 ** (size * 8 - 1);
    return value >= (range === 'unsigned' ? 0 : -half) && value < (range === 'signed' ? half : half * 2);
  }
}

/** On x86-32, `f@GOT` is the entry's whole address where no register holds the table's. The ModRM byte tells. */
function hasNoBaseRegister({ section }: Chunk, offset: number): boolean {
  return (section.flags & SectionFlag.Execute) !== 0 && (section.bytes[offset - 1] & 0xc7) === 0x05;
}

function problem(code: string, chunk: Chunk, { symbol, offset }: Relocation, predicate: string): CompileError {
  const { entry, chunk: home } = chunk.file.symbols[symbol];
  const user = ownerFinder()(chunk, offset) ?? chunk.section.name;
  return compileError(
    code,
    `the reference to '${entry.name || home?.section.name}' from '${user}' in ${chunk.file.name} ${predicate}`,
  );
}
