import { compileError } from '@callframe/ir/diagnostics';
import { type ObjectSymbol, objectSymbol, type Section, storeField } from '@callframe/object';
import { ElfWriter } from './format/elf-writer.ts';
import { RelocationNumbers } from './format/relocation-numbers.ts';
import { headerFlags, headerType } from './format/section-attributes.ts';
import { COMDAT, FileType, HeaderFlag, relocationSize, SectionType } from './format/structures.ts';
import type { ElfObject, ElfProcessor } from './processor.ts';

/**
 * The bytes of a relocatable ELF file. Its sections are: one for each group, the object's own, one for the relocations
 * of each that has any, and the symbol table.
 */
export function writeObject(object: ElfObject): Uint8Array {
  const { processor, sections, abiFlags } = object;
  const { hasExplicitAddends } = processor;
  const groups = new Map<string, number[]>();
  for (const [index, { group }] of sections.entries()) {
    if (group !== undefined) groups.set(group, [...(groups.get(group) ?? []), index]);
  }
  const firstSection = 1 + groups.size;
  let sectionCount = firstSection + sections.length;
  const relocationSections = sections.map(({ relocations }) => (relocations.length > 0 ? sectionCount++ : 0));
  const symbolTable = sectionCount;

  const { symbols, signatures } = withSignatures(object.symbols, groups);
  // ELF wants local symbols first.
  const order = [...symbols.keys()].sort(
    (a, b) => Number(symbols[a].binding !== 'local') - Number(symbols[b].binding !== 'local'),
  );
  const symbolNumbers = new Uint32Array(order.length);
  for (const [position, index] of order.entries()) symbolNumbers[index] = position + 1;

  const writer = new ElfWriter(
    processor,
    sections.reduce(
      (sum, { bytes, relocations }) => sum + bytes.length + relocations.length * 24 + 256,
      symbols.length * 64,
    ),
  );
  for (const [position, members] of [...groups.values()].entries()) {
    const info = symbolNumbers[signatures[position]];
    writer.section(
      { name: '.group', type: SectionType.Group, link: symbolTable, info, alignment: 4, entrySize: 4 },
      () => {
        writer.uint32(COMDAT);
        for (const index of members) {
          writer.uint32(firstSection + index);
          if (relocationSections[index]) writer.uint32(relocationSections[index]);
        }
      },
    );
  }
  for (const section of sections) {
    const { name, size, alignment, entrySize = 0, linkedTo } = section;
    const flags = headerFlags(section) + groupFlag(section) + (linkedTo === undefined ? 0 : HeaderFlag.LinkOrder);
    const link = linkedTo === undefined ? 0 : firstSection + linkedTo;
    writer.section({ name, type: headerType(section), flags, link, size, alignment, entrySize }, () => {
      const start = writer.length;
      writer.bytes(section.bytes);
      if (hasExplicitAddends) return;
      for (const { offset, kind, addend } of section.relocations)
        storeField(kind, writer.buffer, start + offset, addend);
    });
  }
  for (const [index, section] of sections.entries()) {
    if (relocationSections[index] === 0) continue;
    const header = {
      name: (hasExplicitAddends ? '.rela' : '.rel') + section.name,
      type: hasExplicitAddends ? SectionType.RelocationsWithAddends : SectionType.Relocations,
      flags: HeaderFlag.InfoLink | groupFlag(section),
      link: symbolTable,
      info: firstSection + index,
      alignment: writer.wordSize,
      entrySize: relocationSize(processor),
    };
    writer.section(header, () => writeRelocations(writer, processor, section, symbolNumbers));
  }
  writer.symbolTable(
    order.map((index) => symbols[index]),
    firstSection,
  );
  return writer.finish({ type: FileType.Relocatable, entry: 0, abiFlags }, []);
}

function groupFlag({ group }: Section): number {
  return group === undefined ? 0 : HeaderFlag.Group;
}

/** Finds the symbol that names each group, its signature, and adds those that are missing. */
function withSignatures(
  given: readonly ObjectSymbol[],
  groups: ReadonlyMap<string, readonly number[]>,
): { symbols: ObjectSymbol[]; signatures: number[] } {
  const symbols = [...given];
  const indexes = new Map(groups.size > 0 ? symbols.map(({ name }, index) => [name, index]) : []);
  const signatures = [...groups].map(
    ([name, [section]]) => indexes.get(name) ?? symbols.push(objectSymbol(name, section)) - 1,
  );
  return { symbols, signatures };
}

function writeRelocations(
  writer: ElfWriter,
  processor: ElfProcessor,
  section: Section,
  symbolNumbers: Uint32Array,
): void {
  const numbers = RelocationNumbers.of(processor);
  for (const { offset, kind, symbol, addend } of section.relocations) {
    writer.word(offset);
    if (writer.wordSize === 4) writer.uint32((symbolNumbers[symbol] << 8) | numbers.numberOf(kind));
    else {
      writer.uint32(numbers.numberOf(kind));
      writer.uint32(symbolNumbers[symbol]);
    }
    if (!processor.hasExplicitAddends) continue;
    if (!Number.isSafeInteger(addend))
      throw compileError('out-of-range', `an address in '${section.name}' is more than 2^53 from its symbol`);
    writer.word(addend);
  }
}
