// What a machine tells of itself, so that one viewer can show the calls of all.
import type { StackFrame } from './fault.ts';

/** One instruction, for people and for analysis. */
export interface Instruction {
  readonly text: string;
  /** How far on the next one lies. */
  readonly size: number;
  /** A `copy` only moves a value; a `mask` keeps or sets some bits of one. */
  readonly effect: 'call' | 'return' | 'copy' | 'mask' | 'other';
  /** The registers that it may read and write, by their names in `Machine.registers`. */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
}

/** How calls use memory. Sizes are in addressable units. */
export interface StackShape {
  readonly growth: 'down' | 'up';
  /** The names of the stack pointer and of the register that usually points at the frame. */
  readonly pointer: string;
  readonly framePointer: string;
  readonly wordSize: number;
  /** What the stack pointer must be a multiple of at a call. */
  readonly alignment: number;
}

/** One numbered slot of a frame. A value that takes two is whole in the first. */
export interface Cell {
  /** As the machine's own language names it. It is absent if the slot holds nothing of its own. */
  readonly type?: string;
  readonly bits: number;
  /** An unsigned bit pattern. A reference to an object has none, and counts as 1. */
  readonly value: bigint;
  /** The value for people. */
  readonly text: string;
  readonly isArgument?: boolean;
}

/** An active call, with where its frame is. */
export interface ActiveFrame extends StackFrame {
  /** Where its return address lies, if that is in memory. */
  readonly returnSlot?: number;
  /** The values that pointers such as Hack's `ARG` have in this call. */
  readonly pointers?: Readonly<Record<string, number>>;
  /** The slots that have no addresses, by area. The JVM's areas are `locals` and `operands`. */
  readonly cells?: Readonly<Record<string, readonly Cell[]>>;
}

/** A stretch of data memory. */
export interface MemoryRegion {
  readonly name: string;
  readonly address: number;
  readonly size: number;
}
