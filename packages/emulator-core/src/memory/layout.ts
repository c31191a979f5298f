/*
 * One WebAssembly memory holds the processor, the translator's tables and the guest. A guest address is below 2³², and
 * lies at `(address + guestBias) mod 2³²`. The wrap puts the stack, which the guest sees at the top of its address
 * space, low in the memory, so that a small program needs a small memory.
 *
 *   offset       guest address
 *   0                            `State`
 *   1 MiB                        `Table`s
 *   23 MiB       0xff700000      `kernelCode`
 *   24 MiB       0xff7fe000      stack
 *   32 MiB       0               program, then the heap
 *   1056 MiB     0x40000000      mappings made by `mmap`
 */

/** The unit of mapping, in bytes. */
export const pageSize = 4096;
export const guestBias = 0x0200_0000;

export const lowestAddress = 0x1_0000;
export const mappingsStart = 0x4000_0000;
export const mappingsEnd = 0xf000_0000;
/** A page for code that the kernel lends to a program. */
export const kernelCode = 0xff70_0000;
export const stackTop = 0xffff_e000;
export const stackBottom = stackTop - 8 * 1024 * 1024;

/** Where each part of the processor lies. */
export enum State {
  /** Thirty-two of 8 bytes. */
  General = 0,
  FlagKind = 256,
  FlagLeft = 264,
  FlagRight = 272,
  /** How many more instructions translated code may start. */
  Fuel = 280,
  /** The `Hazard`s that floating-point instructions may ignore. */
  ToleratedHazards = 284,
  /** Two vectors of masks for the exponent. See `tree/float-checks.ts`. */
  ExponentMasks = 288,
  /** Twelve places of 16 bytes, through which a correction gets and gives values. */
  Exchange = 320,
  /** Thirty-two of 16 bytes. */
  Vectors = 512,
  /** The guest lays out the rest as it likes. */
  Guest = 1024,
  End = 2048,
  /** Not part of the processor: the way to a block inside a loop, or else 0. See `translator/structure.ts`. */
  Route = End,
}

/** Where each table lies. */
export enum Table {
  /**
   * For each page: 0 if it cannot be read, and otherwise the address at which it ends, or at which the next page ends
   * if that can be read too. So one comparison checks any access of up to a page.
   */
  ReadLimits = 0x10_0000,
  /** The same for writing. Pages that hold decoded code count as unwritable, so that writes to them are noticed. */
  WriteLimits = 0x50_0000,
  /** A byte for each four of stack: nonzero where a call has been made and has not returned. See `backtrace.ts`. */
  CallMarks = 0x90_0000,
  /** A hash table from guest addresses to translated functions. */
  Dispatch = 0xb0_0000,
  /** For each translated `switch`, a table from guest addresses to cases. */
  Switches = 0xc0_0000,
  End = 0x170_0000,
}

export const callMarkMask = 0x1f_ffff;

/** Where a guest address lies in the WebAssembly memory. */
export function offsetOf(address: number): number {
  return (address + guestBias) >>> 0;
}

export function roundUpToPage(address: number): number {
  return Math.ceil(address / pageSize) * pageSize;
}

export function roundDownToPage(address: number): number {
  return Math.floor(address / pageSize) * pageSize;
}
