import { type ObjectFile, objectSymbol, SectionFlag } from '../model/object-file.ts';
import type { Processor } from '../model/processor.ts';
import type { Assembly } from './assembly.ts';
import { writeLineTable } from './line-table.ts';
import { TableWriter } from './table-writer.ts';
import { writeUnwindTable } from './unwind-table.ts';

/** An assembly's object, with `.eh_frame` made from its unwind rules and `.debug_line` from its source lines. */
export function completeObject<P extends Processor>(assembly: Assembly<P>): ObjectFile<P> {
  const { processor } = assembly.object;
  const sections = [...assembly.object.sections];
  const symbols = [...assembly.object.symbols];
  const sectionSymbols = new Map<number | string, number>();
  for (const [index, { type, section }] of symbols.entries())
    if (type === 'section') sectionSymbols.set(section, index);
  const sectionSymbol = (section: number): number => {
    const index = sectionSymbols.get(section) ?? symbols.push(objectSymbol('', section, { type: 'section' })) - 1;
    sectionSymbols.set(section, index);
    return index;
  };

  // A compiler that refers to a table opens its section and puts a label there, so the table joins that section.
  const append = (name: string, flags: number, alignment: number, write: (table: TableWriter) => void): void => {
    const index = sections.findIndex((section) => section.name === name);
    const table = new TableWriter(processor, index >= 0 ? index : sections.length, sectionSymbol);
    if (index >= 0) table.bytes(sections[index].bytes);
    write(table);
    const relocations = index >= 0 ? sections[index].relocations.concat(table.relocations) : table.relocations;
    sections[table.section] = {
      name,
      kind: 'bytes',
      flags,
      alignment,
      size: table.length,
      bytes: table.written,
      relocations,
    };
  };
  for (const name of assembly.unwind.length > 0 ? assembly.unwindSections : []) {
    const isLoaded = name === '.eh_frame';
    append(name, isLoaded ? SectionFlag.Allocate : 0, 4, (table) => writeUnwindTable(table, assembly.unwind, isLoaded));
  }
  if (assembly.files.size > 0) append('.debug_line', 0, 1, (table) => writeLineTable(table, assembly));
  return { processor, sections, symbols };
}
