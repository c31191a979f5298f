import { compileError } from '@callframe/ir/diagnostics';
import { loadField, type ObjectSymbol, type Relocation, type Section } from '@callframe/object';
import { readContents } from './format/compression.ts';
import { ElfReader } from './format/elf-reader.ts';
import { RelocationNumbers } from './format/relocation-numbers.ts';
import { modelFlags, modelKind } from './format/section-attributes.ts';
import { COMDAT, FileType, HeaderFlag, relocationSize, type SectionHeader, SectionType } from './format/structures.ts';
import type { ElfObject, ElfProcessor } from './processor.ts';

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

/**
 * Reads a relocatable ELF file for a processor. `name` is for error messages. Sections are views of `bytes`, except
 * compressed ones, which are expanded.
 */
export function readObject(bytes: Uint8Array, processor: ElfProcessor, name: string = 'the object'): ElfObject {
  const reader = new ElfReader(bytes, name);
  if (reader.type !== FileType.Relocatable) {
    const kind = reader.type === FileType.Shared ? 'a shared library or a linked program' : 'a linked program';
    throw compileError('not-relocatable', `${name} is ${kind}, not a relocatable object`);
  }
  if (reader.machineNumber !== processor.machineNumber || reader.wordSize !== processor.wordSize) {
    const actual = `a ${reader.wordSize * 8}-bit object for ELF machine ${reader.machineNumber}`;
    throw compileError('wrong-machine', `${name} is not for ${processor.name}: it is ${actual}`);
  }
  const headers = reader.sectionHeaders();
  const symbols = reader.symbols(headers);
  const groups = new Map<number, string>();
  const relocationTables = new Map<number, SectionHeader>();
  let count = 0;
  // For each of the file's section numbers, the index in the model.
  const indexes = headers.map((header) => (isBookkeeping(header) ? undefined : count++));
  for (const header of headers) {
    if (header.type === SectionType.Group) readGroup(reader, header, headers, symbols, groups);
    if (header.type === SectionType.Relocations || header.type === SectionType.RelocationsWithAddends) {
      if (header.info >= headers.length)
        throw reader.malformed(`'${header.name}' relocates a section that does not exist`);
      relocationTables.set(header.info, header);
    }
  }

  const sections: Section[] = [];
  for (let number = 0; number < headers.length; number++) {
    if (indexes[number] === undefined) continue;
    const header = headers[number];
    const { name, size, alignment, bytes } = readContents(reader, header);
    if (!Number.isInteger(Math.log2(alignment)))
      throw reader.malformed(`the alignment of '${name}' is not a power of two`);
    const kind = modelKind(header);
    const table = relocationTables.get(number);
    sections.push({
      name,
      kind: kind ?? 'bytes',
      formatType: kind ? undefined : header.type,
      flags: modelFlags(header),
      entrySize: header.entrySize,
      group: groups.get(number),
      linkedTo: header.flags & HeaderFlag.LinkOrder ? indexes[header.link] : undefined,
      alignment,
      size,
      bytes,
      relocations: table ? readRelocations(reader, processor, table, bytes, symbols.length) : [],
    });
  }
  return {
    processor,
    abiFlags: reader.abiFlags,
    sections,
    symbols: symbols.map(({ name, binding, type, visibility, section, value, size }, index) => {
      const place = typeof section === 'number' ? (indexes[section] ?? 'absolute') : section;
      // The null symbol stays, as relocations may name it.
      return { name, binding, type, visibility, section: index === 0 ? 'absolute' : place, value, size };
    }),
  };
}

/** Notes the group's name for each of its sections. A group is named by a symbol, or by that symbol's section. */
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
  const isComdat = (reader.uint32() & COMDAT) !== 0;
  for (let offset = 8; isComdat && offset <= header.size; offset += 4) {
    groups.set(reader.uint32(), name || (typeof section === 'number' ? headers[section].name : ''));
  }
}

function readRelocations(
  reader: ElfReader,
  processor: ElfProcessor,
  table: SectionHeader,
  contents: Uint8Array,
  symbolCount: number,
): Relocation[] {
  const { hasExplicitAddends, wordSize } = processor;
  if (hasExplicitAddends !== (table.type === SectionType.RelocationsWithAddends))
    throw reader.malformed(`'${table.name}' is not in the format that ${processor.name} uses`);
  const numbers = RelocationNumbers.of(processor);
  const relocations: Relocation[] = [];
  reader.seek(table.offset, table.size, `section '${table.name}'`);
  for (let count = Math.floor(table.size / relocationSize(processor)); count > 0; count--) {
    const offset = reader.word();
    // A 64-bit file gives the type and the symbol 32 bits each; a 32-bit file gives them 8 and 24.
    const info = reader.uint32();
    const kind = numbers.kindOf(wordSize === 8 ? info : info & 0xff);
    const symbol = wordSize === 8 ? reader.uint32() : info >>> 8;
    if (symbol >= symbolCount) throw reader.malformed(`'${table.name}' refers to a symbol that does not exist`);
    relocations.push({
      offset,
      kind,
      symbol,
      addend: hasExplicitAddends ? reader.signedWord() : loadField(kind, contents, offset),
    });
  }
  return relocations;
}
