import { compileError } from '@callframe/ir/diagnostics';
import { loadInteger } from './format/byte-writer.ts';
import { ElfReader } from './format/elf-reader.ts';
import { addendSize } from './format/relocation-kinds.ts';
import { FileType, LAYOUTS, type SectionHeader } from './format/structures.ts';
import {
  type ObjectFile,
  type ObjectSymbol,
  type Relocation,
  type Section,
  SectionFlag,
  SectionType,
} from './object.ts';

/** Whether a section only describes others, and so has no place in the object model. */
function isBookkeeping({ type }: SectionHeader): boolean {
  switch (type) {
    case SectionType.Null:
    case SectionType.Symbols:
    case SectionType.Strings:
    case SectionType.Relocations:
    case SectionType.RelocationsWithAddends:
    case SectionType.Group:
    case SectionType.ExtendedIndexes:
      return true;
    default:
      return false;
  }
}

/** Reads a relocatable ELF file. `name` is for error messages. Sections are views of `bytes`. */
export function readObject(bytes: Uint8Array, name: string = 'the object'): ObjectFile {
  const reader = new ElfReader(bytes, name);
  if (reader.type !== FileType.Relocatable) {
    const kind = reader.type === FileType.Shared ? 'a shared library or a linked program' : 'a linked program';
    throw compileError('not-relocatable', `${name} is ${kind}, not a relocatable object`);
  }
  const headers = reader.sectionHeaders();
  const symbols = reader.symbols(headers);
  const groups = new Map<number, string>();
  const relocations = new Map<number, Relocation[]>();
  for (const header of headers) {
    if (header.type === SectionType.Group) readGroup(reader, header, headers, symbols, groups);
    if (header.type === SectionType.Relocations || header.type === SectionType.RelocationsWithAddends) {
      if (header.info >= headers.length)
        throw reader.malformed(`'${header.name}' relocates a section that does not exist`);
      relocations.set(header.info, readRelocations(reader, header, headers[header.info], symbols.length));
    }
  }

  const sections: Section[] = [];
  const indexes = headers.map((header, number): ObjectSymbol['section'] => {
    if (isBookkeeping(header)) return 'absolute';
    const { name, type, size, alignment, entrySize } = header;
    if (!Number.isInteger(Math.log2(alignment)))
      throw reader.malformed(`the alignment of '${name}' is not a power of two`);
    const flags = (header.flags & ~SectionFlag.Group) >>> 0;
    return (
      sections.push({
        name,
        type,
        flags,
        entrySize,
        group: groups.get(number),
        alignment,
        size,
        bytes: reader.contents(header),
        relocations: relocations.get(number) ?? [],
      }) - 1
    );
  });
  return {
    machine: reader.machine,
    sections,
    symbols: symbols.map((symbol, index) => {
      // The null symbol stays, as relocations may name it.
      if (index === 0) return { ...symbol, section: 'absolute' };
      return typeof symbol.section === 'number' ? { ...symbol, section: indexes[symbol.section] } : symbol;
    }),
  };
}

function readGroup(
  reader: ElfReader,
  header: SectionHeader,
  headers: readonly SectionHeader[],
  symbols: readonly ObjectSymbol[],
  groups: Map<number, string>,
): void {
  if (header.info >= symbols.length || header.size < 4) throw reader.malformed('a section group has no name');
  const { name, section } = symbols[header.info];
  reader.seek(header.offset, header.size, 'a section group');
  const isComdat = (reader.uint32() & 1) !== 0;
  for (let offset = 8; isComdat && offset <= header.size; offset += 4) {
    groups.set(reader.uint32(), name || (typeof section === 'number' ? headers[section].name : ''));
  }
}

function readRelocations(
  reader: ElfReader,
  header: SectionHeader,
  target: SectionHeader,
  symbolCount: number,
): Relocation[] {
  const isWide = reader.machine === 'x86-64';
  if (isWide !== (header.type === SectionType.RelocationsWithAddends))
    throw reader.malformed(`'${header.name}' has the other machine's format`);
  const contents = reader.contents(target);
  const relocations: Relocation[] = [];
  reader.seek(header.offset, header.size, `section '${header.name}'`);
  for (let count = Math.floor(header.size / LAYOUTS[reader.machine].relocation); count > 0; count--) {
    const offset = reader.word();
    const info = reader.uint32();
    const type = isWide ? info : info & 0xff;
    const symbol = isWide ? reader.uint32() : info >>> 8;
    if (symbol >= symbolCount) throw reader.malformed(`'${header.name}' refers to a symbol that does not exist`);
    relocations.push({
      offset,
      type,
      symbol,
      addend: isWide ? reader.signedWord() : loadInteger(contents, offset, addendSize(type)),
    });
  }
  return relocations;
}
