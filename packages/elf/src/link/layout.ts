// The output, from low addresses to high. Each kind of permission has a segment, which starts on a page of its own:
//
//   read            headers  .rodata  .eh_frame
//   read, execute   .text
//   read, write     .tdata  .tbss  .init_array  .got  .data  .bss
//   not loaded      .debug_*  .symtab
//
// A segment starts one page past the end of the last, not at the next page boundary, so the file needs no padding.

import { compileError } from '@callframe/ir/diagnostics';
import { alignUp } from '../format/byte-writer.ts';
import { LAYOUTS, type Machine, Permission, type ProgramHeader, SegmentType } from '../format/structures.ts';
import { type Section, SectionFlag, SectionType } from '../object.ts';
import { type Chunk, isLoaded } from './program.ts';
import { UNWIND_SECTION } from './unwind-entries.ts';

export const OFFSET_TABLE_SECTION = '.got';
const PAGE = 0x1000;
const BASES = { 'x86-64': 0x400000, 'x86-32': 0x8048000 };
const LIMITS = { 'x86-64': 2 ** 46, 'x86-32': 0xf000_0000 };
const LARGEST_FILE = 2 ** 30;
const FAMILY = /^\.(text|rodata|data|bss|tdata|tbss|init_array|fini_array|gcc_except_table)\./;
const KEPT_FLAGS = SectionFlag.Allocate | SectionFlag.Write | SectionFlag.Execute | SectionFlag.ThreadLocal;

export interface OutputSection {
  readonly name: string;
  readonly chunks: Chunk[];
  type: number;
  flags: number;
  alignment: number;
  address: number;
  offset: number;
  size: number;
}

export interface Layout {
  readonly base: number;
  readonly sections: readonly OutputSection[];
  readonly segments: readonly ProgramHeader[];
  /** Where the last section ends in the file. */
  readonly fileSize: number;
}

function permissionsOf({ flags }: OutputSection): number {
  return (
    Permission.Read |
    (flags & SectionFlag.Write ? Permission.Write : 0) |
    (flags & SectionFlag.Execute ? Permission.Execute : 0)
  );
}

function isThreadLocal({ flags }: OutputSection): boolean {
  return (flags & SectionFlag.ThreadLocal) !== 0;
}

function rank(section: OutputSection): number {
  if (!isLoaded(section)) return 7;
  if (!(section.flags & SectionFlag.Write)) return section.flags & SectionFlag.Execute ? 1 : 0;
  if (section.flags & SectionFlag.Execute) return 2;
  return (isThreadLocal(section) ? 3 : 5) + Number(section.type === SectionType.Zeros);
}

/** `.init_array.N` runs in the order of N, and before plain `.init_array`. */
function priority({ name }: Section): number {
  return Number(/\.(\d+)$/.exec(name)?.[1] ?? 0x10000);
}

function gather(chunks: readonly Chunk[]): OutputSection[] {
  const outputs = new Map<string, OutputSection>();
  for (const chunk of chunks) {
    const { type, flags, alignment } = chunk.section;
    const family = FAMILY.exec(chunk.section.name);
    const name = family ? `.${family[1]}` : chunk.section.name;
    const output = outputs.get(name) ?? { name, chunks: [], type, flags: 0, alignment, address: 0, offset: 0, size: 0 };
    outputs.set(name, output);
    output.chunks.push(chunk);
    output.flags |= flags & KEPT_FLAGS;
    output.alignment = Math.max(output.alignment, alignment);
    if (type !== output.type) output.type = SectionType.Bytes;
  }
  for (const output of outputs.values()) {
    if (output.name.endsWith('_array')) output.chunks.sort((a, b) => priority(a.section) - priority(b.section));
    if (isThreadLocal(output)) output.flags |= SectionFlag.Write;
    // Only the end of the writable segment can be left out of the file.
    if (output.type === SectionType.Zeros && permissionsOf(output) !== (Permission.Read | Permission.Write))
      output.type = SectionType.Bytes;
  }
  return [...outputs.values()].sort((a, b) => rank(a) - rank(b));
}

function placeChunks(section: OutputSection, index: number, start: number): void {
  let address = start;
  for (const chunk of section.chunks) {
    chunk.address = alignUp(address, chunk.section.alignment);
    chunk.output = index;
    address = chunk.address + chunk.section.size;
  }
  section.address = start;
  // An unwind table ends with an entry of length zero.
  section.size = address - start + (section.name === UNWIND_SECTION ? 4 : 0);
}

function span(type: SegmentType, sections: readonly OutputSection[], alignment: number): ProgramHeader {
  const [first] = sections;
  const extent = (last: OutputSection | undefined): number => (last ? last.address + last.size - first.address : 0);
  const fileSize = extent(sections.findLast((section) => section.type !== SectionType.Zeros));
  return {
    type,
    permissions: permissionsOf(first),
    offset: first.offset,
    address: first.address,
    fileSize,
    memorySize: extent(sections.at(-1)),
    alignment,
  };
}

/** Gives every live chunk its address. */
export function layOut(machine: Machine, chunks: readonly Chunk[]): Layout {
  const sections = gather(chunks);
  const base = BASES[machine];
  const threadLocals = sections.filter((section) => isLoaded(section) && isThreadLocal(section));
  const threadAlignment = Math.max(1, ...threadLocals.map(({ alignment }) => alignment));
  if (threadLocals.length > 0) threadLocals[0].alignment = threadAlignment;

  const headers: OutputSection = {
    name: '',
    chunks: [],
    type: SectionType.Bytes,
    flags: SectionFlag.Allocate,
    alignment: 1,
    address: base,
    offset: 0,
    size: 0,
  };
  const loadCount = new Set([headers, ...sections.filter(isLoaded)].map(permissionsOf)).size;
  headers.size =
    LAYOUTS[machine].header + LAYOUTS[machine].programHeader * (loadCount + 1 + Math.min(threadLocals.length, 1));

  const loads = [[headers]];
  let address = base + headers.size;
  let fileSize = headers.size;
  let shift = base;
  for (const [index, section] of sections.entries()) {
    if (isLoaded(section)) {
      if (permissionsOf(section) !== permissionsOf(loads[loads.length - 1][0])) {
        loads.push([]);
        address += PAGE;
        shift += PAGE;
      }
      loads[loads.length - 1].push(section);
      placeChunks(section, index, alignUp(address, section.alignment));
      section.offset = section.address - shift;
      address = section.address + section.size;
    } else {
      placeChunks(section, index, 0);
      section.offset = alignUp(fileSize, section.alignment);
    }
    if (section.type !== SectionType.Zeros) fileSize = section.offset + section.size;
    if (address > LIMITS[machine] || fileSize > LARGEST_FILE) {
      const limit =
        fileSize > LARGEST_FILE ? 'its file would be over 1 GiB' : `it does not fit in the address space of ${machine}`;
      throw compileError('program-too-large', `the program is too large: with '${section.name}', ${limit}`);
    }
  }

  const segments = loads.map((members) => span(SegmentType.Load, members, PAGE));
  if (threadLocals.length > 0) segments.push(span(SegmentType.ThreadLocal, threadLocals, threadAlignment));
  segments.push({
    type: SegmentType.Stack,
    permissions: Permission.Read | Permission.Write,
    offset: 0,
    address: 0,
    fileSize: 0,
    memorySize: 0,
    alignment: 16,
  });
  return { base, sections, segments, fileSize };
}
