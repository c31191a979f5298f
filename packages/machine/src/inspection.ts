// What a machine tells of itself, so that one viewer can show the calls of all.
import type { StackFrame } from './fault.ts';

/** One instruction, for people and for analysis. */
export interface Instruction {
  readonly text: string;
  /** The distance to the next instruction's address. */
  readonly size: number;
  /** A `copy` only moves a value; a `mask` keeps or sets some bits of one. */
  readonly effect: 'call' | 'return' | 'copy' | 'mask' | 'other';
  /**
   * The registers that it may read and write, by their names in `Machine.registers`. Replacing a part of a register does
   * not count as reading it.
   */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** On a machine with operand stacks: set on a `copy` or `return` that takes a value off the stack. */
  readonly pops?: boolean;
  /** Set if it only names a place in the code. It has an address, but does not run. */
  readonly isLabel?: boolean;
  /** Its place in the source, if the program's own format records that. */
  readonly position?: { readonly file: string; readonly line: number; readonly column: number };
}

/** What a machine's call and return instructions do. */
export type CallModel = ProcessorCalls | OperandStackCalls | ManagedCalls;

/**
 * A call only keeps its return address and jumps. Each function's own code builds and removes its frame, on the
 * machine's `stack`, which grows down.
 */
export interface ProcessorCalls {
  readonly kind: 'processor';
  /** The register in which a call leaves the return address. Without one, a call pushes the address. */
  readonly linkRegister?: string;
  /** How many units beyond the stack pointer a function that calls no other may use. */
  readonly redZone: number;
  /** Matches the names of the routines that compilers call outside the convention, which may change any register. */
  readonly unconventionalRoutines?: RegExp;
  /** The registers' names, by the numbers that DWARF gives them. */
  readonly debugRegisters?: readonly string[];
}

/**
 * Arguments, frames and operands share the machine's `stack`, which grows up. The caller pushes the arguments. The call
 * pushes the return address and then the convention's preserved registers, and the return leaves the result in place of
 * the first argument.
 */
export interface OperandStackCalls {
  readonly kind: 'operand-stack';
  /** The register that a call points at the first argument. */
  readonly argumentPointer: string;
}

/** The machine makes and removes each frame itself, outside the memory that a program can address. */
export interface ManagedCalls {
  readonly kind: 'managed';
  /** The machine as the subject of a sentence, such as `The JVM`. */
  readonly name: string;
  /** The areas among a frame's `cells` that hold its variables and its operand stack. */
  readonly localArea: string;
  readonly operandArea: string;
  /** The width of one cell. A wider value takes several. */
  readonly cellBits: number;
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

/** One numbered slot of a frame. A value that takes two slots is given whole in the first. */
export interface Cell {
  /**
   * The type, as the machine's own language names it. It is absent for an empty slot, and for the second slot of a wide
   * value.
   */
  readonly type?: string;
  readonly bits: number;
  /** An unsigned bit pattern. A reference to an object has none, and counts as 1. */
  readonly value: bigint;
  /** The value as a viewer shows it. */
  readonly text: string;
  readonly isArgument?: boolean;
  /** The variable or field that it is, if the program says. */
  readonly name?: string;
  /** For a reference: the object's fields, which have names, or at most `most` elements of an array. */
  parts?(most: number): Cell[];
}

/** An active call, with where its frame is. */
export interface ActiveFrame extends StackFrame {
  /** The stack pointer at the function's first instruction. It may be left out where it equals `returnSlot`. */
  readonly entryPointer?: number;
  /**
   * Where its return address lies. It is absent while the address is only in a link register, or in no memory at all.
   */
  readonly returnSlot?: number;
  /**
   * Set if a call was made within what seems to be this frame, and its return address is gone. That has been overwritten,
   * so that a caller is missing from the list, or else a long jump has left the call.
   */
  readonly isDoubtful?: boolean;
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
