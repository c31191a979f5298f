import { State } from '@callframe/emulator-core';

/** The general registers, as instructions number them. */
// biome-ignore format: a table
export enum General { Ax, Cx, Dx, Bx, Sp, Bp, Si, Di }

/** Where the registers that the core does not know lie in the processor's state. */
export const X86State = {
  /** The bits of `eflags` that arithmetic leaves alone. */
  ControlFlags: State.Guest,
  Mxcsr: State.Guest + 4,
  FsBase: State.Guest + 8,
  GsBase: State.Guest + 16,
  X87Control: State.Guest + 24,
  /** The status word, without its stack top and C1. */
  X87Status: State.Guest + 28,
  /** The address of the last x87 instruction, the status word's C1 bit, and the last opcode. One store sets all. */
  X87Instruction: State.Guest + 32,
  X87C1: State.Guest + 36,
  X87Opcode: State.Guest + 38,
  /** Sixteen times the stack top: the offset of `st(0)` in `X87Registers`. */
  X87Top: State.Guest + 40,
  /** Six of 4 bytes. */
  Selectors: State.Guest + 44,
  /** The bases of the three thread-local descriptors of a 32-bit process. */
  ThreadAreas: State.Guest + 68,
  /** The address of the last operand that an x87 instruction had in memory. */
  X87Operand: State.Guest + 84,
  /** Eight of 16 bytes: the 80-bit value, then its `Tag` in 16 bits. */
  X87Registers: State.Guest + 128,
} as const;

/** The upper half of `ymm0` is this vector register of the core's, and the others follow. */
export const firstUpperHalf = 16;

/** Linux gives a process three descriptors for thread-local storage, from this index. */
export const firstThreadArea = 12;
export const threadAreaCount = 3;
