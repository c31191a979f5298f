import { ByteWriter, type ObjectSymbol } from '@callframe/object';
import type { ElfProcessor } from '../processor.ts';
import { StringTable } from './strings.ts';
import {
  BINDINGS,
  type FileType,
  HeaderFlag,
  MAGIC,
  type ProgramHeader,
  type SectionHeader,
  SectionType,
  SpecialSection,
  STRUCTURE_SIZES,
  SYMBOL_TYPES,
  VISIBILITIES,
} from './structures.ts';

const NULL_SECTION: SectionHeader = {
  name: '',
  type: 0,
  flags: 0,
  address: 0,
  offset: 0,
  size: 0,
  link: 0,
  info: 0,
  alignment: 0,
  entrySize: 0,
};
const SPECIAL_SECTIONS = {
  undefined: SpecialSection.Undefined,
  absolute: SpecialSection.Absolute,
  common: SpecialSection.Common,
};

const OS_ABI_GNU = 3;

interface FileHeader {
  readonly type: FileType;
  readonly entry: number;
  readonly abiFlags: number | undefined;
}

/** Writes an ELF file front to back, and its headers last. */
export class ElfWriter extends ByteWriter {
  private readonly processor: ElfProcessor;
  private readonly headers: SectionHeader[] = [NULL_SECTION];
  private hasIndirectFunction = false;

  constructor(processor: ElfProcessor, capacity: number) {
    super(processor.wordSize, capacity);
    this.processor = processor;
    this.skip(STRUCTURE_SIZES[processor.wordSize].header);
  }

  /** The number that the next section will have. */
  get sectionCount(): number {
    return this.headers.length;
  }

  /** Describes a section whose place is already settled. */
  describeSection(header: Partial<SectionHeader>): void {
    this.headers.push({ ...NULL_SECTION, ...header });
  }

  /** Adds a section that holds what `body` writes. */
  section(header: Partial<SectionHeader>, body: () => void): void {
    this.align(Math.min(header.alignment ?? 1, 16));
    const offset = this.length;
    body();
    this.headers.push({ ...NULL_SECTION, offset, size: this.length - offset, ...header });
  }

  /** Adds the symbol table and its names. Locals must be first; `firstSection` is the file's number for section 0. */
  symbolTable(symbols: readonly ObjectSymbol[], firstSection: number): void {
    const names = new StringTable();
    const link = this.sectionCount;
    const entrySize = STRUCTURE_SIZES[this.processor.wordSize].symbol;
    const info = symbols.findLastIndex(({ binding }) => binding === 'local') + 2;
    const extended = (symbol: ObjectSymbol): number =>
      typeof symbol.section === 'number' && symbol.section + firstSection >= SpecialSection.FirstReserved
        ? symbol.section + firstSection
        : 0;
    this.section(
      { name: '.symtab', type: SectionType.Symbols, link: link + 1, info, alignment: this.wordSize, entrySize },
      () => {
        this.skip(entrySize);
        for (const symbol of symbols) {
          const { name, binding, type, visibility, section, value, size } = symbol;
          const number = typeof section === 'number' ? section + firstSection : SPECIAL_SECTIONS[section];
          const packed =
            SYMBOL_TYPES[type] |
            (BINDINGS.indexOf(binding) << 4) |
            (VISIBILITIES.indexOf(visibility) << 8) |
            ((extended(symbol) ? SpecialSection.Extended : number) << 16);
          this.hasIndirectFunction ||= type === 'indirect-function';
          this.uint32(names.add(name));
          if (this.wordSize === 8) this.uint32(packed);
          this.word(value);
          this.word(size);
          if (this.wordSize === 4) this.uint32(packed);
        }
      },
    );
    this.section({ name: '.strtab', type: SectionType.Strings, alignment: 1 }, () => this.bytes(names.finish()));
    if (!symbols.some(extended)) return;
    this.section({ name: '.symtab_shndx', type: SectionType.ExtendedIndexes, link, alignment: 4, entrySize: 4 }, () => {
      this.skip(4);
      for (const symbol of symbols) this.uint32(extended(symbol));
    });
  }

  /** Ends the file. Room for the program headers must have been left after the file's header. */
  finish({ type, entry, abiFlags = 0 }: FileHeader, segments: readonly ProgramHeader[]): Uint8Array {
    const names = new StringTable();
    const nameOffsets = [...this.headers.map(({ name }) => name), '.shstrtab'].map((name) => names.add(name));
    const namesIndex = this.sectionCount;
    this.section({ type: SectionType.Strings, alignment: 1 }, () => this.bytes(names.finish()));
    const isExtended = this.sectionCount >= SpecialSection.FirstReserved;
    if (isExtended) this.headers[0] = { ...NULL_SECTION, size: this.sectionCount, link: namesIndex };
    this.align(this.wordSize);
    const tableOffset = this.length;
    for (const [index, header] of this.headers.entries()) this.sectionHeader(header, nameOffsets[index]);
    const file = this.written;

    const sizes = STRUCTURE_SIZES[this.processor.wordSize];
    this.length = 0;
    // GNU's tools honour its extensions only in a file that says it has them.
    const isGnu = this.hasIndirectFunction || this.headers.some(({ flags }) => flags & HeaderFlag.Retain);
    this.bytes([...MAGIC, this.wordSize / 4, 1, 1, isGnu ? OS_ABI_GNU : 0]);
    this.align(16);
    this.uint16(type);
    this.uint16(this.processor.machineNumber);
    this.uint32(1);
    this.word(entry);
    this.word(segments.length > 0 ? sizes.header : 0);
    this.word(tableOffset);
    this.uint32(abiFlags);
    this.uint16(sizes.header);
    this.uint16(segments.length > 0 ? sizes.programHeader : 0);
    this.uint16(segments.length);
    this.uint16(sizes.sectionHeader);
    this.uint16(isExtended ? 0 : this.sectionCount);
    this.uint16(isExtended ? SpecialSection.Extended : namesIndex);
    for (const segment of segments) this.programHeader(segment);
    return file;
  }

  private sectionHeader(header: SectionHeader, nameOffset: number): void {
    this.uint32(nameOffset);
    this.uint32(header.type);
    this.word(header.flags);
    this.word(header.address);
    this.word(header.offset);
    this.word(header.size);
    this.uint32(header.link);
    this.uint32(header.info);
    this.word(header.alignment);
    this.word(header.entrySize);
  }

  private programHeader({ type, permissions, offset, address, fileSize, memorySize, alignment }: ProgramHeader): void {
    this.uint32(type);
    if (this.wordSize === 8) this.uint32(permissions);
    for (const value of [offset, address, address, fileSize, memorySize]) this.word(value);
    if (this.wordSize === 4) this.uint32(permissions);
    this.word(alignment);
  }
}
