// AArch64, described for @callframe/object and @callframe/elf.

import type { ElfProcessor, Relaxation } from '@callframe/elf';
import { alignUp, type RelocationKind, storeInteger } from '@callframe/object';
import {
  ADD_RELOCATIONS,
  accessRelocations,
  DATA_RELOCATIONS,
  DESCRIPTOR_CALL,
  LABEL_RELOCATIONS,
  RELOCATIONS,
  THREAD_OFFSET,
  WIDE_RELOCATIONS,
} from './relocations.ts';

const NO_OP = 0xd503201f;

function bytesOf(...words: number[]): number[] {
  return words.flatMap((word) => [0, 8, 16, 24].map((shift) => (word >>> shift) & 0xff));
}

function kind(kinds: ReadonlyMap<string, RelocationKind>, modifier: string): RelocationKind {
  return kinds.get(modifier) as RelocationKind;
}

/** Puts another instruction in the place of one, with a relocation of its own if it needs one. */
function replaceWith(word: number, newKind?: RelocationKind): Relaxation {
  return (_, relocation) => ({
    start: relocation.offset,
    length: 4,
    bytes: bytesOf(word),
    relocations: newKind ? [{ ...relocation, offset: 0, kind: newKind }] : [],
  });
}

/**
 * A static program knows each thread-local's offset, so the call of its descriptor becomes a constant:
 *
 *   adrp x0, :tlsdesc:v                 movz x0, :tprel_g1:v
 *   ldr  x1, [x0, :tlsdesc_lo12:v]      movk x0, :tprel_g0_nc:v
 *   add  x0, x0, :tlsdesc_lo12:v        nop
 *   blr  x1                             nop
 */
const RELAXATIONS = new Map([
  [kind(LABEL_RELOCATIONS.page21, 'tlsdesc'), replaceWith(0xd2a00000, kind(WIDE_RELOCATIONS, 'tprel_g1'))],
  [kind(accessRelocations(8), 'tlsdesc_lo12'), replaceWith(0xf2800000, kind(WIDE_RELOCATIONS, 'tprel_g0_nc'))],
  [kind(ADD_RELOCATIONS, 'tlsdesc_lo12'), replaceWith(NO_OP)],
  [DESCRIPTOR_CALL, replaceWith(NO_OP)],
]);

/** The processor, for `readObject` and `link`. */
export const AARCH64: ElfProcessor = {
  name: 'aarch64',
  wordSize: 8,
  returnAddressRegister: 30,
  // A call pushes nothing: the frame starts at sp (31), and the return address is in x30.
  entryUnwindRules: [{ kind: 'def_cfa', register: 31, offset: 0 }],
  dataRelocation(size, isRelative, fixup) {
    if (fixup?.modifier) return fixup.modifier === 'dtprel' && size === 8 && !isRelative ? THREAD_OFFSET : undefined;
    return DATA_RELOCATIONS.find((each) => each.size === size && (each.base === 'place') === isRelative);
  },
  padCode(bytes, start, end) {
    for (let offset = alignUp(start, 4); offset + 4 <= end; offset += 4) storeInteger(bytes, offset, 4, NO_OP);
  },
  machineNumber: 183,
  hasExplicitAddends: true,
  relocations: RELOCATIONS,
  relaxations: RELAXATIONS,
  imageBase: 0x40_0000,
  addressLimit: 2 ** 38,
  pageSize: 0x1_0000,
  // Two words of the thread's control block lie between the pointer and the variables.
  threadPointer: ({ address, alignment }) => address - alignUp(16, alignment),
  indirectFunctions: {
    relocationNumber: 1032,
    // adrp x16, slot; ldr x17, [x16, :lo12:slot]; br x17
    stub: bytesOf(0x90000010, 0xf9400211, 0xd61f0220),
    slotReferences: [
      { offset: 0, kind: kind(LABEL_RELOCATIONS.page21, ''), addend: 0 },
      { offset: 4, kind: kind(accessRelocations(8), 'lo12'), addend: 0 },
    ],
  },
  // stp x29, x30, [sp, -16]!; mov x29, sp … ldp x29, x30, [sp], 16; ret
  initializerFrame: { prologue: bytesOf(0xa9bf7bfd, 0x910003fd), epilogue: bytesOf(0xa8c17bfd, 0xd65f03c0) },
};
