// Gathers input sections into output sections, and puts those in order.

import { SectionFlag, type SectionKind } from '@callframe/object';
import { SLOT_SECTION } from './indirect-functions.ts';
import { sortByPriority } from './initializers.ts';
import { OFFSET_TABLE_SECTION } from './offset-table.ts';
import { type InputSection, isLoaded } from './program.ts';

/** `.text.f` goes into `.text`, and so on. */
const FAMILY = /^\.(text|rodata|data\.rel\.ro|data|bss|tdata|tbss|init_array|fini_array|gcc_except_table)(\.|$)/;
const KEPT_FLAGS = SectionFlag.Allocate | SectionFlag.Write | SectionFlag.Execute | SectionFlag.ThreadLocal;
/** An empty section that ends the relro range on a page boundary. */
export const RELRO_END_SECTION = '.relro_padding';

export interface OutputSection {
  readonly name: string;
  inputs: InputSection[];
  kind: SectionKind;
  flags: number;
  alignment: number;
  address: number;
  offset: number;
  size: number;
}

/** The order of output sections, from low addresses to high. */
export enum Rank {
  Note,
  ReadOnly,
  Code,
  WritableCode,
  ThreadData,
  ThreadZeros,
  /** Relocation read-only: data that nothing writes once start-up code has run. */
  Relro,
  RelroEnd,
  Data,
  Zeros,
  NotLoaded,
}

export function rankOf(section: OutputSection): Rank {
  const { name, kind, flags } = section;
  if (!isLoaded(section)) return Rank.NotLoaded;
  if (flags & SectionFlag.Execute) return flags & SectionFlag.Write ? Rank.WritableCode : Rank.Code;
  if (!(flags & SectionFlag.Write)) return kind === 'note' ? Rank.Note : Rank.ReadOnly;
  if (flags & SectionFlag.ThreadLocal) return kind === 'zeros' ? Rank.ThreadZeros : Rank.ThreadData;
  if (name === RELRO_END_SECTION) return Rank.RelroEnd;
  if (kind.endsWith('array') || ['.data.rel.ro', OFFSET_TABLE_SECTION, SLOT_SECTION].includes(name)) return Rank.Relro;
  return kind === 'zeros' ? Rank.Zeros : Rank.Data;
}

function outputName({ contents: { name, kind } }: InputSection): string {
  if (kind === 'init-array') return '.init_array';
  if (kind === 'fini-array') return '.fini_array';
  const family = FAMILY.exec(name);
  return family ? `.${family[1]}` : name;
}

export function gatherSections(inputs: readonly InputSection[]): OutputSection[] {
  const outputs = new Map<string, OutputSection>();
  for (const input of inputs) {
    const { kind, flags, alignment } = input.contents;
    const name = outputName(input);
    const output = outputs.get(name) ?? { name, inputs: [], kind, flags: 0, alignment, address: 0, offset: 0, size: 0 };
    outputs.set(name, output);
    output.inputs.push(input);
    output.flags |= flags & KEPT_FLAGS;
    output.alignment = Math.max(output.alignment, alignment);
    if (kind !== output.kind) output.kind = 'bytes';
  }
  for (const output of outputs.values()) {
    if (output.name === '.init_array' || output.name === '.fini_array') output.inputs = sortByPriority(output.inputs);
    if (output.flags & SectionFlag.ThreadLocal) output.flags |= SectionFlag.Write;
    // Only the end of the writable segment, or of a thread's block, can be left out of the file.
    const rank = rankOf(output);
    if (output.kind === 'zeros' && rank !== Rank.Zeros && rank !== Rank.ThreadZeros) output.kind = 'bytes';
  }
  return [...outputs.values()].sort((a, b) => rankOf(a) - rankOf(b));
}
