import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import { fieldProblem, type Relocation, type RelocationKind, SectionFlag, storeField } from '@callframe/object';
import type { ElfProcessor } from '../processor.ts';
import type { Layout } from './layout.ts';
import type { OffsetTable } from './offset-table.ts';
import { type InputSection, isLoaded, type LinkSymbol, ownerFinder, symbolAddress } from './program.ts';

/** The start of an address's 4 KiB page. Instructions that count in pages use this size on every system. */
function pageOf(address: number): number {
  return address - (address & 0xfff);
}

/** Copies the live sections into the output file, and fills in their fields. */
export class Relocator {
  private readonly processor: ElfProcessor;
  private readonly layout: Layout;
  private readonly table: OffsetTable;
  /** For each section that has the first relocation of a pair (see `paired`), its relative relocations by offset. */
  private readonly partners = new Map<InputSection, Map<number, Relocation>>();

  constructor(processor: ElfProcessor, layout: Layout, table: OffsetTable) {
    this.processor = processor;
    this.layout = layout;
    this.table = table;
  }

  write(file: Uint8Array): void {
    this.table.fill(this.layout.threadPointer);
    for (const { inputs, address, offset, kind, flags } of this.layout.sections) {
      if (kind === 'zeros') continue;
      let end = offset;
      for (const section of inputs) {
        const { bytes, relocations, size } = section.contents;
        const start = offset + section.address - address;
        // .init and .fini are each one function in pieces, so execution runs through the padding.
        if (flags & SectionFlag.Execute && start > end) this.processor.padCode(file, end, start);
        file.set(bytes, start);
        for (const relocation of relocations) this.apply(section, relocation, file, start);
        end = start + size;
      }
    }
  }

  private apply(section: InputSection, relocation: Relocation, file: Uint8Array, start: number): void {
    const { kind, offset } = relocation;
    const { contents } = section;
    if (kind.operand === 'none') return;
    if (offset < 0 || offset + kind.size > contents.bytes.length)
      throw problem('malformed-elf', section, relocation, 'lies outside its section');
    const target = section.file.symbols[relocation.symbol].section;
    if (target && !target.isLive && !isLoaded(contents)) {
      // Debug information about dropped code points at 0. In .debug_ranges and .debug_loc a pair of zeros ends a list,
      // so 1 is used there.
      storeField(kind, file, start + offset, Number(/^\.debug_(ranges|loc)$/.test(contents.name)));
      return;
    }
    const value = this.value(section, relocation);
    const misfit = fieldProblem(kind, value);
    if (misfit) throw problem('relocation-overflow', section, relocation, `needs the value ${value}, which ${misfit}`);
    storeField(kind, file, start + offset, value);
  }

  private value(section: InputSection, relocation: Relocation): number {
    const { kind, offset, addend } = relocation;
    const sum = this.operand(section, relocation, section.file.symbols[relocation.symbol]) + addend;
    const value = (kind.base === 'page' ? pageOf(sum) : sum) - this.base(kind, section.address + offset);
    return kind.isNegated ? -value : value;
  }

  private operand(section: InputSection, relocation: Relocation, symbol: LinkSymbol): number {
    const { kind } = relocation;
    switch (kind.operand) {
      case 'symbol':
        return symbolAddress(symbol);
      case 'size':
        return symbol.entry.size;
      case 'got':
        return this.table.address;
      case 'got-entry':
      case 'thread-got-entry':
        return this.table.entryAddress(kind, symbol);
      case 'paired': {
        const partner = symbol.section && this.partnersIn(symbol.section).get(symbol.entry.value);
        if (!symbol.section || !partner)
          throw problem('malformed-elf', section, relocation, 'lacks the other relocation of its pair');
        return this.value(symbol.section, partner);
      }
      case 'none':
      case 'unsupported':
        throw problem(
          'unsupported-relocation',
          section,
          relocation,
          `has the relocation ${kind.name}, which is not supported there`,
        );
    }
  }

  private base({ base }: RelocationKind, place: number): number {
    switch (base) {
      case 'zero':
        return 0;
      case 'place':
        return place;
      case 'page':
        return pageOf(place);
      case 'got':
        return this.table.address;
      case 'got-page':
        return pageOf(this.table.address);
      case 'thread-pointer':
        return this.layout.threadPointer;
      case 'thread-block':
        return this.layout.threadBlock;
    }
  }

  private partnersIn(section: InputSection): Map<number, Relocation> {
    let partners = this.partners.get(section);
    if (!partners) {
      const relative = section.contents.relocations.filter(({ kind }) => kind.base === 'place');
      partners = new Map(relative.map((relocation) => [relocation.offset, relocation]));
      this.partners.set(section, partners);
    }
    return partners;
  }
}

function problem(code: string, section: InputSection, { symbol, offset }: Relocation, predicate: string): CompileError {
  const target = section.file.symbols[symbol];
  const name = target.entry.name || target.section?.contents.name;
  const user = ownerFinder()(section, offset) ?? section.contents.name;
  return compileError(code, `the reference to '${name}' from '${user}' in ${section.file.name} ${predicate}`);
}
