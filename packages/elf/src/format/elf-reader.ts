import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import type { ObjectSymbol } from '@callframe/object';
import { stringReader } from './strings.ts';
import {
  BINDINGS,
  MAGIC,
  type ProgramHeader,
  type SectionHeader,
  SectionType,
  SpecialSection,
  STRUCTURE_SIZES,
  SYMBOL_TYPES,
  VISIBILITIES,
} from './structures.ts';

const TYPES_BY_NUMBER = new Map(
  Object.entries(SYMBOL_TYPES).map(([name, number]) => [number, name as ObjectSymbol['type']]),
);

/** Whether bytes start as an ELF file does. */
export function isElf(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, index) => bytes[index] === byte);
}

/** Reads the structures of an ELF file, and checks that each lies inside it. */
export class ElfReader {
  readonly wordSize: 4 | 8;
  readonly machineNumber: number;
  readonly abiFlags: number;
  readonly type: number;
  readonly entry: number;
  readonly programHeaderOffset: number;
  private readonly bytes: Uint8Array;
  private readonly name: string;
  private readonly view: DataView;
  private readonly sectionHeaderOffset: number;
  /** The size and count of the program headers, those of the section headers, and the section with their names. */
  private readonly counts: readonly number[];
  private offset = 0;

  constructor(bytes: Uint8Array, name: string) {
    this.bytes = bytes;
    this.name = name;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    if (!isElf(bytes)) throw compileError('malformed-elf', `${name} is not an ELF file`);
    if (bytes[5] === 2)
      throw compileError('unsupported-machine', `${name} is for a big-endian processor, which is not supported`);
    if (bytes[5] !== 1 || (bytes[4] !== 1 && bytes[4] !== 2))
      throw this.malformed('its class or byte order is unknown');
    this.wordSize = bytes[4] === 2 ? 8 : 4;
    this.seek(0, STRUCTURE_SIZES[this.wordSize].header, 'the header');
    this.offset = 16;
    this.type = this.uint16();
    this.machineNumber = this.uint16();
    this.offset = 24;
    this.entry = this.word();
    this.programHeaderOffset = this.word();
    this.sectionHeaderOffset = this.word();
    this.abiFlags = this.uint32();
    this.offset += 2;
    this.counts = Array.from({ length: 5 }, () => this.uint16());
  }

  malformed(problem: string): CompileError {
    return compileError('malformed-elf', `${this.name} is a damaged ELF file: ${problem}`);
  }

  /** Moves to a structure that is about to be read. */
  seek(offset: number, size: number, what: string): void {
    if (offset + size > this.bytes.length) throw this.malformed(`it ends before the end of ${what}`);
    this.offset = offset;
  }

  slice(offset: number, size: number, what: string): Uint8Array {
    if (size > 0) this.seek(offset, size, what);
    return this.bytes.subarray(offset, offset + size);
  }

  contents({ type, offset, size, name }: SectionHeader): Uint8Array {
    return this.slice(offset, type === SectionType.Zeros ? 0 : size, `section '${name}'`);
  }

  uint16(): number {
    this.offset += 2;
    return this.view.getUint16(this.offset - 2, true);
  }

  uint32(): number {
    this.offset += 4;
    return this.view.getUint32(this.offset - 4, true);
  }

  word(): number {
    return this.wordSize === 8 ? this.uint32() + this.uint32() * 2 ** 32 : this.uint32();
  }

  signedWord(): number {
    return this.wordSize === 8 ? this.uint32() + (this.uint32() | 0) * 2 ** 32 : this.uint32() | 0;
  }

  programHeaders(): ProgramHeader[] {
    const [entrySize, count] = this.counts;
    if (count > 0 && entrySize !== STRUCTURE_SIZES[this.wordSize].programHeader)
      throw this.malformed('its program headers have the wrong size');
    this.seek(this.programHeaderOffset, entrySize * count, 'the program headers');
    return Array.from({ length: count }, () => {
      const type = this.uint32();
      // The permissions come second in a 64-bit file, and last but one in a 32-bit file.
      const early = this.wordSize === 8 ? this.uint32() : undefined;
      const [offset, address, , fileSize, memorySize] = Array.from({ length: 5 }, () => this.word());
      return {
        type,
        permissions: early ?? this.uint32(),
        offset,
        address,
        fileSize,
        memorySize,
        alignment: this.word(),
      };
    });
  }

  sectionHeaders(): SectionHeader[] {
    const [, , entrySize, shortCount, shortNamesIndex] = this.counts;
    if (this.sectionHeaderOffset === 0) return [];
    if (entrySize !== STRUCTURE_SIZES[this.wordSize].sectionHeader)
      throw this.malformed('its section headers have the wrong size');
    // Numbers that are too large for the file's header are in the header of the null section.
    const first = this.sectionHeader(0, String);
    const count = shortCount || first.size;
    const namesIndex = shortNamesIndex === SpecialSection.Extended ? first.link : shortNamesIndex;
    this.seek(this.sectionHeaderOffset, entrySize * count, 'the section headers');
    if (namesIndex >= count) throw this.malformed('the names of its sections are missing');
    const nameAt = stringReader(this.contents(this.sectionHeader(namesIndex, () => '.shstrtab')));
    return Array.from({ length: count }, (_, index) => this.sectionHeader(index, nameAt));
  }

  /** The symbol table, with its null entry, and with sections numbered as in the file. */
  symbols(headers: readonly SectionHeader[]): ObjectSymbol[] {
    const table = headers.find(({ type }) => type === SectionType.Symbols);
    if (!table) return [];
    if (table.link >= headers.length) throw this.malformed('the names of its symbols are missing');
    const nameAt = stringReader(this.contents(headers[table.link]));
    const extended = headers.find(({ type }) => type === SectionType.ExtendedIndexes);
    const isWide = this.wordSize === 8;
    const entrySize = STRUCTURE_SIZES[this.wordSize].symbol;
    this.seek(table.offset, table.size, 'the symbol table');
    const symbols: ObjectSymbol[] = [];
    for (let index = 0; (index + 1) * entrySize <= table.size; index++) {
      this.offset = table.offset + index * entrySize;
      const name = nameAt(this.uint32());
      // The type, binding, visibility and section come before the value in a 64-bit file, and last in a 32-bit file.
      const early = isWide ? this.uint32() : undefined;
      const value = this.signedValue();
      const size = this.word();
      const packed = early ?? this.uint32();
      let section: ObjectSymbol['section'] = packed >>> 16;
      if (section === SpecialSection.Undefined) section = 'undefined';
      else if (section === SpecialSection.Absolute) section = 'absolute';
      else if (section === SpecialSection.Common) section = 'common';
      else if (section === SpecialSection.Extended && extended) {
        this.seek(extended.offset + index * 4, 4, 'the extended section numbers');
        section = this.uint32();
      }
      if (typeof section === 'number' && section >= headers.length)
        throw this.malformed(`symbol '${name}' is in a section that does not exist`);
      // GNU's unique binding is, in a static link, a weak one.
      const binding = BINDINGS[(packed >> 4) & 15] ?? 'weak';
      symbols.push({
        name,
        binding,
        type: TYPES_BY_NUMBER.get(packed & 15) ?? 'none',
        visibility: VISIBILITIES[(packed >> 8) & 3],
        section,
        value,
        size,
      });
    }
    return symbols;
  }

  /** A 64-bit value is read as signed, so that small negative constants stay exact. */
  private signedValue(): number {
    return this.wordSize === 8 ? this.signedWord() : this.word();
  }

  private sectionHeader(index: number, nameAt: (offset: number) => string): SectionHeader {
    const entrySize = STRUCTURE_SIZES[this.wordSize].sectionHeader;
    this.seek(this.sectionHeaderOffset + index * entrySize, entrySize, 'the section headers');
    return {
      name: nameAt(this.uint32()),
      type: this.uint32(),
      flags: this.word(),
      address: this.word(),
      offset: this.word(),
      size: this.word(),
      link: this.uint32(),
      info: this.uint32(),
      alignment: this.word() || 1,
      entrySize: this.word(),
    };
  }
}
