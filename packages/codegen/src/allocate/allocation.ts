import type { Edge } from '../flow/graph.ts';
import type { FrameItem } from '../frame/layout.ts';
import { FIRST_VIRTUAL, type Register } from '../machine-code.ts';

/** Where a value is: a machine register, `FIRST_SPILL_SLOT + n` for spill slot `n`, or (negative) a remat. */
export type Location = number;

/** The location of spill slot 0. */
export const FIRST_SPILL_SLOT = FIRST_VIRTUAL;

/** The location of both sides of a copy that needs no code, and of an operand that is not yet placed. */
export const NOWHERE = 0x3fffffff;

/** Whether a location is a machine register. */
export function isRegister(location: Location): boolean {
  return location >= 0 && location < FIRST_SPILL_SLOT;
}

/** A move that the allocator adds. Both sides are outside registers only if its class has no scratch register. */
export interface Move {
  readonly to: Location;
  readonly from: Location;
  /** The class and the size of the value. */
  readonly registerClass: number;
  readonly size: number;
  /** Whether the two, both registers, trade values instead. Only a class that can exchange gets such moves. */
  readonly exchanges: boolean;
}

/** The allocator's answer. */
export interface Allocation {
  /** By operand. A copy to a remat, or between equal locations, needs no code. */
  readonly locations: Int32Array;
  /** By instruction: the moves to make just before it, in order. */
  readonly movesBefore: ReadonlyMap<number, readonly Move[]>;
  /** The moves to make on an edge, in order. They include its copies. */
  readonly movesOn: ReadonlyMap<Edge, readonly Move[]>;
  readonly spillSlots: readonly FrameItem[];
  /** The registers that the function may change, in ascending order. */
  readonly changedRegisters: readonly Register[];
}

/** Thrown when one instruction needs more registers than there are. */
export class OutOfRegisters extends Error {
  readonly instruction: number;

  constructor(instruction: number) {
    super('an instruction needs more registers than the machine has');
    this.instruction = instruction;
  }
}
