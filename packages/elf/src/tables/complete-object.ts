import { LAYOUTS } from '../format/structures.ts';
import { type ObjectFile, SectionFlag, SectionType } from '../object.ts';
import type { Assembly } from './assembly.ts';
import { writeLineTable } from './line-table.ts';
import { TableWriter } from './table-writer.ts';
import { writeUnwindTable } from './unwind-table.ts';

/** An assembly's object, with `.eh_frame` made from its unwind rules and `.debug_line` from its source lines. */
export function completeObject(assembly: Assembly): ObjectFile {
  const { machine } = assembly.object;
  const sections = [...assembly.object.sections];
  const symbols = [...assembly.object.symbols];
  const sectionSymbols = new Map<number | string, number>();
  for (const [index, { type, section }] of symbols.entries())
    if (type === 'section') sectionSymbols.set(section, index);
  const sectionSymbol = (section: number): number => {
    const index =
      sectionSymbols.get(section) ??
      symbols.push({ name: '', binding: 'local', type: 'section', visibility: 'default', section, value: 0, size: 0 }) -
        1;
    sectionSymbols.set(section, index);
    return index;
  };

  // A compiler that refers to a table opens its section and puts a label there, so the table joins that section.
  const append = (name: string, flags: number, alignment: number, write: (table: TableWriter) => void): void => {
    const index = sections.findIndex((section) => section.name === name);
    const table = new TableWriter(LAYOUTS[machine].word, sectionSymbol);
    if (index >= 0) table.bytes(sections[index].bytes);
    write(table);
    const relocations = index >= 0 ? sections[index].relocations.concat(table.relocations) : table.relocations;
    sections[index >= 0 ? index : sections.length] = {
      name,
      type: SectionType.Bytes,
      flags,
      alignment,
      size: table.length,
      bytes: table.written,
      relocations,
    };
  };
  if (assembly.unwind.length > 0)
    append('.eh_frame', SectionFlag.Allocate, 4, (table) => writeUnwindTable(table, assembly.unwind));
  if (assembly.files.size > 0) append('.debug_line', 0, 1, (table) => writeLineTable(table, assembly));
  return { machine, sections, symbols };
}
