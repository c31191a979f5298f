import type { Edge } from '../flow/graph.ts';
import { FIRST_VIRTUAL } from '../machine-code.ts';

/** Where a value is: a machine register, `FIRST_SPILL_SLOT + n` for spill slot `n`, or (negative) a recipe. */
export type Location = number;

/** The location of spill slot 0. */
export const FIRST_SPILL_SLOT = FIRST_VIRTUAL;

/** The location of both sides of a copy that needs no code, and of an operand that is not yet placed. */
export const NOWHERE = 0x3fffffff;

/** Whether a location is a machine register. */
export function isRegister(location: Location): boolean {
  return location >= 0 && location < FIRST_SPILL_SLOT;
}

/** A move that the allocator adds. Either side may be in memory, or both. It must leave condition flags alone. */
export interface Move {
  readonly to: Location;
  readonly from: Location;
  /** Whether the two, both registers, trade values instead. */
  readonly exchanges: boolean;
}

/** The allocator's answer. */
export interface Allocation {
  /** By operand. A copy to a recipe, or between equal locations, needs no code. */
  readonly locations: Int32Array;
  /** By instruction: the moves to make just before it, in order. */
  readonly movesBefore: ReadonlyMap<number, readonly Move[]>;
  /** The moves to make on an edge, in order. They include its copies. */
  readonly movesOn: ReadonlyMap<Edge, readonly Move[]>;
  readonly spillSlotSizes: readonly number[];
  /** A mask of the registers that the function may change. */
  readonly changedRegisters: number;
}

/** Thrown when one instruction needs more registers than there are. */
export class OutOfRegisters extends Error {
  readonly instruction: number;

  constructor(instruction: number) {
    super('an instruction needs more registers than the machine has');
    this.instruction = instruction;
  }
}
