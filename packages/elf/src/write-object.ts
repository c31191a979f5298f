import { compileError } from '@callframe/ir/diagnostics';
import { storeInteger } from './format/byte-writer.ts';
import { ElfWriter } from './format/elf-writer.ts';
import { addendSize } from './format/relocation-kinds.ts';
import { FileType, LAYOUTS } from './format/structures.ts';
import { type ObjectFile, type ObjectSymbol, type Section, SectionFlag, SectionType } from './object.ts';

const COMDAT = 1;

/**
 * The bytes of a relocatable ELF file. Its sections are: one for each group, the object's own, one for the relocations
 * of each that has any, and the symbol table.
 */
export function writeObject(object: ObjectFile): Uint8Array {
  const { machine, sections } = object;
  const groups = new Map<string, number[]>();
  for (const [index, { group }] of sections.entries()) {
    if (group !== undefined) groups.set(group, [...(groups.get(group) ?? []), index]);
  }
  const firstSection = 1 + groups.size;
  let sectionCount = firstSection + sections.length;
  const relocationSections = sections.map(({ relocations }) => (relocations.length > 0 ? sectionCount++ : 0));
  const symbolTable = sectionCount;

  const { symbols, signatures } = withSignatures(object.symbols, groups);
  const order = [...symbols.keys()].sort(
    (a, b) => Number(symbols[a].binding !== 'local') - Number(symbols[b].binding !== 'local'),
  );
  const symbolNumbers = new Uint32Array(order.length);
  for (const [position, index] of order.entries()) symbolNumbers[index] = position + 1;

  const writer = new ElfWriter(
    machine,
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
    const { name, type, size, alignment, entrySize = 0 } = section;
    writer.section(
      { name, type, flags: (section.flags | groupFlag(section)) >>> 0, size, alignment, entrySize },
      () => {
        const start = writer.length;
        writer.bytes(section.bytes);
        if (machine === 'x86-64') return;
        const { written } = writer;
        for (const { offset, type, addend } of section.relocations)
          storeInteger(written, start + offset, addendSize(type), addend);
      },
    );
  }
  for (const [index, section] of sections.entries()) {
    if (relocationSections[index] === 0) continue;
    const isWide = machine === 'x86-64';
    const header = {
      name: (isWide ? '.rela' : '.rel') + section.name,
      type: isWide ? SectionType.RelocationsWithAddends : SectionType.Relocations,
      flags: SectionFlag.InfoLink | groupFlag(section),
      link: symbolTable,
      info: firstSection + index,
      alignment: writer.wordSize,
      entrySize: LAYOUTS[machine].relocation,
    };
    writer.section(header, () => writeRelocations(writer, section, symbolNumbers));
  }
  writer.symbolTable(
    order.map((index) => symbols[index]),
    firstSection,
  );
  return writer.finish(FileType.Relocatable, 0, []);
}

function groupFlag({ group }: Section): number {
  return group === undefined ? 0 : SectionFlag.Group;
}

/** A group is named by a symbol, which is made where there is none. */
function withSignatures(
  given: readonly ObjectSymbol[],
  groups: ReadonlyMap<string, readonly number[]>,
): { symbols: ObjectSymbol[]; signatures: number[] } {
  const symbols = [...given];
  const indexes = new Map(groups.size > 0 ? symbols.map(({ name }, index) => [name, index]) : []);
  const signatures = [...groups].map(
    ([name, [section]]) =>
      indexes.get(name) ??
      symbols.push({ name, binding: 'local', type: 'none', visibility: 'default', section, value: 0, size: 0 }) - 1,
  );
  return { symbols, signatures };
}

function writeRelocations(writer: ElfWriter, section: Section, symbolNumbers: Uint32Array): void {
  for (const { offset, type, symbol, addend } of section.relocations) {
    writer.word(offset);
    if (writer.wordSize === 4) {
      writer.uint32((symbolNumbers[symbol] << 8) | type);
      continue;
    }
    if (!Number.isSafeInteger(addend))
      throw compileError('out-of-range', `an address in '${section.name}' is more than 2^53 from its symbol`);
    writer.uint32(type);
    writer.uint32(symbolNumbers[symbol]);
    writer.word(addend);
  }
}
