// x86-64 and x86-32, described for @callframe/object and @callframe/elf.

import type { ElfProcessor, ThreadBlock } from '@callframe/elf';
import { alignUp } from '@callframe/object';
import type { Mode } from '../instructions/instruction.ts';
import { chooseRelocation, Use } from './choose-relocation.ts';
import { RELAXATIONS_32, RELAXATIONS_64 } from './relaxations.ts';
import { R32, R64 } from './relocations.ts';

/** The no-ops that Intel's manual recommends, by length. */
const NO_OPS: readonly (readonly number[])[] = [
  [],
  [0x90],
  [0x66, 0x90],
  [0x0f, 0x1f, 0x00],
  [0x0f, 0x1f, 0x40, 0x00],
  [0x0f, 0x1f, 0x44, 0x00, 0x00],
  [0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00],
  [0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00],
  [0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
  [0x66, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
  [0x66, 0x2e, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00],
];
/** jmp [slot]; a two-byte no-op */
const INDIRECT_STUB = [0xff, 0x25, 0, 0, 0, 0, 0x66, 0x90];

function padCode(bytes: Uint8Array, start: number, end: number): void {
  const longest = NO_OPS.length - 1;
  for (let offset = start; offset < end; offset += longest) bytes.set(NO_OPS[Math.min(end - offset, longest)], offset);
}

/** A thread's variables lie just below the address in its thread pointer. */
function threadPointer({ address, size, alignment }: ThreadBlock): number {
  return address + alignUp(size, alignment);
}

/** The 64-bit processor, for `readObject` and `link`. */
export const X86_64: ElfProcessor = {
  name: 'x86-64',
  wordSize: 8,
  returnAddressRegister: 16,
  // The call has pushed the return address, and rsp (7) points at it.
  entryUnwindRules: [
    { kind: 'def_cfa', register: 7, offset: 8 },
    { kind: 'offset', register: 16, offset: -8 },
  ],
  dataRelocation: (size, isRelative, fixup) =>
    chooseRelocation(64, size, isRelative ? Use.Relative : Use.Absolute, fixup),
  padCode,
  machineNumber: 62,
  hasExplicitAddends: true,
  relocations: R64.byNumber,
  relaxations: RELAXATIONS_64,
  imageBase: 0x40_0000,
  addressLimit: 2 ** 46,
  pageSize: 0x1000,
  threadPointer,
  indirectFunctions: {
    relocationNumber: 37,
    stub: INDIRECT_STUB,
    slotReferences: [{ offset: 2, kind: R64.PC32, addend: -4 }],
  },
  // sub rsp, 8 … add rsp, 8; ret. This aligns the stack for the calls between.
  initializerFrame: { prologue: [0x48, 0x83, 0xec, 8], epilogue: [0x48, 0x83, 0xc4, 8, 0xc3] },
};

/** The 32-bit processor, for `readObject` and `link`. */
export const X86_32: ElfProcessor = {
  name: 'x86-32',
  wordSize: 4,
  returnAddressRegister: 8,
  // The call has pushed the return address, and esp (4) points at it.
  entryUnwindRules: [
    { kind: 'def_cfa', register: 4, offset: 4 },
    { kind: 'offset', register: 8, offset: -4 },
  ],
  dataRelocation: (size, isRelative, fixup) =>
    chooseRelocation(32, size, isRelative ? Use.Relative : Use.Absolute, fixup),
  padCode,
  machineNumber: 3,
  hasExplicitAddends: false,
  relocations: R32.byNumber,
  relaxations: RELAXATIONS_32,
  imageBase: 0x804_8000,
  addressLimit: 0xf000_0000,
  pageSize: 0x1000,
  threadPointer,
  indirectFunctions: {
    relocationNumber: 42,
    stub: INDIRECT_STUB,
    slotReferences: [{ offset: 2, kind: R32.ABS32, addend: 0 }],
  },
  // sub esp, 12 … add esp, 12; ret. This aligns the stack for the calls between.
  initializerFrame: { prologue: [0x83, 0xec, 12], epilogue: [0x83, 0xc4, 12, 0xc3] },
};

/** The description of the processor in a mode. */
export function processorFor(mode: Mode): ElfProcessor {
  return mode === 64 ? X86_64 : X86_32;
}
