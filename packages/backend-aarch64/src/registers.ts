// The allocator's numbers for the registers: x0 to x30 are 0 to 30, sp is 31, and v0 to v31 follow.
import type { Register, RegisterFile } from '@callframe/codegen';
import { type Register as Named, register, STACK_NUMBER, scalarView, View } from '@callframe/isa-aarch64';

export const X0: Register = 0;
/** Holds the address at which a callee must put a large result. */
export const X8: Register = 8;
/** Holds the address of the callee of an indirect tail call. It is no argument, and no epilogue touches it. */
export const X9: Register = 9;
/** The allocator moves values through x16 and v31. The writer has x17 for the constants and offsets that fit nowhere. */
export const X16: Register = 16;
export const X17: Register = 17;
export const FRAME_POINTER: Register = 29;
export const LINK_REGISTER: Register = 30;
export const STACK_POINTER: Register = 31;
export const V0: Register = 32;
export const V31: Register = 63;

/**
 * Indices into `RegisterFile.classes`. A call preserves only the low halves of v8 to v15, so values of 128 bits are a
 * class of their own, which has all the vector registers but those.
 */
export enum Bank {
  General,
  Float,
  Vector,
}

/** The numbers from `first` to `last`, both included. */
export function range(first: Register, last: Register): Register[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

const PRESERVED_FLOATS = range(V0 + 8, V0 + 15);
const VECTORS = [...range(V0, V0 + 7), ...range(V0 + 16, V0 + 30)];
export const PRESERVED: readonly Register[] = [...range(19, FRAME_POINTER), ...PRESERVED_FLOATS];
export const CLOBBERED: readonly Register[] = [...range(0, 18), LINK_REGISTER, ...VECTORS, V31];

/** The registers that the allocator may give out, those that need no saving first. */
export function registerFile(hasFramePointer: boolean): RegisterFile {
  const general = [...range(0, 15), ...range(18, 28), ...(hasFramePointer ? [] : [FRAME_POINTER]), LINK_REGISTER];
  return {
    classes: [
      { registers: general, scratch: X16 },
      { registers: [...VECTORS, ...PRESERVED_FLOATS], scratch: V31 },
      { registers: VECTORS, scratch: V31 },
    ],
    preserved: [...PRESERVED, LINK_REGISTER],
  };
}

/** A register as an instruction names it. */
export function named(number: Register, view: View = View.X): Named {
  return register(view, number === STACK_POINTER ? STACK_NUMBER : number % V0);
}

/** How an instruction views `size` bytes of a general register, or else of a vector register. */
export function viewOf(isGeneral: boolean, size: number): View {
  if (isGeneral) return size > 4 ? View.X : View.W;
  return scalarView(size);
}
