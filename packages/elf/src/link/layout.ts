// Gives sections their addresses. Each set of permissions has a segment, which starts on a page of its own:
//
//   read            headers  notes  .rodata  .eh_frame
//   read, execute   .init  .text  .fini
//   read, write     .tdata  .tbss  .init_array  .data.rel.ro  .got  .data  .bss
//                   └───────────────── relro ────────────────────┘
//   not loaded      .debug_*  .symtab
//
// A segment starts one page past the end of the last, not at the next page boundary, so the file needs no padding.

import { compileError } from '@callframe/ir/diagnostics';
import { alignUp, SectionFlag } from '@callframe/object';
import { Permission, type ProgramHeader, SegmentType, STRUCTURE_SIZES } from '../format/structures.ts';
import type { ElfProcessor } from '../processor.ts';
import type { LinkOptions } from './options.ts';
import { type OutputSection, Rank, rankOf } from './output-sections.ts';
import { isLoaded } from './program.ts';
import { UNWIND_SECTION } from './unwind-entries.ts';

const LARGEST_FILE = 2 ** 30;

export interface Layout {
  /** The address of the file's header. */
  readonly base: number;
  readonly sections: readonly OutputSection[];
  readonly segments: readonly ProgramHeader[];
  /** Where the last section ends in the file. */
  readonly fileSize: number;
  /** The address of the thread-local variables' initial image. */
  readonly threadBlock: number;
  /** The thread pointer that goes with that image. */
  readonly threadPointer: number;
}

/** A segment whose sections have no addresses yet. */
interface SegmentPlan {
  readonly type: SegmentType;
  readonly sections: OutputSection[];
  readonly permissions: number;
  readonly alignment: number;
}

function permissionsOf({ flags }: OutputSection): number {
  return (
    Permission.Read |
    (flags & SectionFlag.Write ? Permission.Write : 0) |
    (flags & SectionFlag.Execute ? Permission.Execute : 0)
  );
}

/** `loaded` starts with the file's headers. */
function planSegments(loaded: readonly OutputSection[], pageSize: number, options: LinkOptions): SegmentPlan[] {
  const plans: SegmentPlan[] = [];
  const add = (
    type: SegmentType,
    sections: OutputSection[],
    alignment: number,
    permissions = Permission.Read,
  ): void => {
    if (sections.length > 0) plans.push({ type, sections, permissions, alignment });
  };
  const ranked = (first: Rank, last: Rank): OutputSection[] =>
    loaded.filter((section) => rankOf(section) >= first && rankOf(section) <= last);

  for (const section of loaded) {
    if (permissionsOf(section) === plans.at(-1)?.permissions) plans[plans.length - 1].sections.push(section);
    else add(SegmentType.Load, [section], pageSize, permissionsOf(section));
  }
  for (const note of ranked(Rank.Note, Rank.Note)) add(SegmentType.Note, [note], note.alignment);
  const threadLocals = ranked(Rank.ThreadData, Rank.ThreadZeros);
  if (threadLocals.length > 0) {
    threadLocals[0].alignment = Math.max(...threadLocals.map(({ alignment }) => alignment));
    add(SegmentType.ThreadLocal, threadLocals, threadLocals[0].alignment);
  }
  if (options.relro) add(SegmentType.Relro, ranked(Rank.ThreadData, Rank.RelroEnd), 1);
  const permissions = Permission.Read | Permission.Write | (options.executableStack ? Permission.Execute : 0);
  return [...plans, { type: SegmentType.Stack, sections: [], permissions, alignment: 16 }];
}

function describeSegment({ type, sections, permissions, alignment }: SegmentPlan): ProgramHeader {
  const { address, offset } = sections[0] ?? { address: 0, offset: 0 };
  const extent = (last: OutputSection | undefined): number => (last ? last.address + last.size - address : 0);
  const fileSize = extent(sections.findLast(({ kind }) => kind !== 'zeros'));
  return { type, permissions, offset, address, fileSize, memorySize: extent(sections.at(-1)), alignment };
}

function placeInputs(output: OutputSection, index: number, start: number): void {
  let address = start;
  for (const input of output.inputs) {
    input.address = alignUp(address, input.contents.alignment);
    input.output = index;
    address = input.address + input.contents.size;
  }
  output.address = start;
  // An unwind table ends with an entry of length zero.
  output.size = address - start + (output.name === UNWIND_SECTION ? 4 : 0);
}

/** Places sections that are already in order. */
export function layOut(processor: ElfProcessor, sections: readonly OutputSection[], options: LinkOptions): Layout {
  const { pageSize = processor.pageSize, imageBase: base = alignUp(processor.imageBase, pageSize) } = options;
  if (base % pageSize !== 0)
    throw compileError('invalid-option', `the image base must be a multiple of the page size, ${pageSize}`);
  const headers: OutputSection = {
    name: '',
    inputs: [],
    kind: 'bytes',
    flags: SectionFlag.Allocate,
    alignment: 1,
    address: base,
    offset: 0,
    size: 0,
  };
  const plans = planSegments([headers, ...sections.filter(isLoaded)], pageSize, options);
  const sizes = STRUCTURE_SIZES[processor.wordSize];
  headers.size = sizes.header + sizes.programHeader * plans.length;

  let address = base + headers.size;
  let fileSize = headers.size;
  // The difference between an address and its offset in the file.
  let bias = base;
  let previous = headers;
  for (const [index, section] of sections.entries()) {
    const needsOwnPage = options.separateCode && ((section.flags ^ previous.flags) & SectionFlag.Execute) !== 0;
    if (isLoaded(section)) {
      if (needsOwnPage) address = alignUp(address, pageSize);
      else if (permissionsOf(section) !== permissionsOf(previous)) {
        address += pageSize;
        bias += pageSize;
      }
      placeInputs(section, index, alignUp(address, section.alignment));
      section.offset = section.address - bias;
      address = section.address + section.size;
    } else {
      placeInputs(section, index, 0);
      section.offset = alignUp(fileSize, needsOwnPage ? pageSize : section.alignment);
    }
    previous = section;
    if (section.kind !== 'zeros') fileSize = section.offset + section.size;
    if (address > processor.addressLimit || fileSize > LARGEST_FILE) {
      const limit =
        fileSize > LARGEST_FILE
          ? 'its file would be over 1 GiB'
          : `it does not fit in the address space of ${processor.name}`;
      throw compileError('program-too-large', `the program is too large: with '${section.name}', ${limit}`);
    }
  }
  if (options.separateCode && previous.flags & SectionFlag.Execute) fileSize = alignUp(fileSize, pageSize);

  const segments = plans.map(describeSegment);
  const block = segments.find(({ type }) => type === SegmentType.ThreadLocal);
  const threadPointer = block ? processor.threadPointer({ ...block, size: block.memorySize }) : 0;
  return { base, sections, segments, fileSize, threadBlock: block?.address ?? 0, threadPointer };
}
