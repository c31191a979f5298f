import { instructions, type ValueType } from '@callframe/isa-wasm';
import { State } from '../memory/layout.ts';
import { Expression, I32, Kind, V128, type VariableSet } from './expression.ts';

/**
 * Variables are numbered in three banks of 32: the general registers, the vector registers, and the rest, which are
 * the three parts of the flags, the fuel and the temporaries. A `VariableSet` has a mask for each bank.
 */
export enum Slot {
  FirstVector = 32,
  FlagKind = 64,
  FlagLeft,
  FlagRight,
  Fuel,
  FirstTemporary,
  End = 96,
}

const known: Expression[] = [];

/** The one expression for a variable. A temporary has one for each type. */
export function variable(slot: number, type: ValueType): Expression {
  const index = slot * 8 + I32 - type;
  if (!known[index]) {
    known[index] = new Expression(Kind.Variable, type, instructions['local.get'], slot);
    known[index][(['registers', 'vectors', 'others'] as const)[slot >> 5]] = 1 << (slot & 31);
  }
  return known[index];
}

/** One of the 32 registers of 128 bits. */
export function vectorRegister(number: number): Expression {
  return variable(Slot.FirstVector + number, V128);
}

/** Where a variable other than a temporary lies in the processor's state. */
export function homeOf(slot: number): number {
  if (slot < Slot.FirstVector) return State.General + slot * 8;
  if (slot < Slot.FlagKind) return State.Vectors + (slot - Slot.FirstVector) * 16;
  return State.FlagKind + (slot - Slot.FlagKind) * 8;
}

export const noVariables: VariableSet = { registers: 0, vectors: 0, others: 0 };
export const allVariables: VariableSet = { registers: -1, vectors: -1, others: -1 };
/** These have no home in the processor's state. */
export const temporaries: VariableSet = { ...noVariables, others: -1 << (Slot.FirstTemporary & 31) };

export function union(left: VariableSet, right: VariableSet): VariableSet {
  if (includes(left, right)) return left;
  return {
    registers: left.registers | right.registers,
    vectors: left.vectors | right.vectors,
    others: left.others | right.others,
  };
}

export function intersection(left: VariableSet, right: VariableSet): VariableSet {
  return {
    registers: left.registers & right.registers,
    vectors: left.vectors & right.vectors,
    others: left.others & right.others,
  };
}

export function difference(left: VariableSet, right: VariableSet): VariableSet {
  return {
    registers: left.registers & ~right.registers,
    vectors: left.vectors & ~right.vectors,
    others: left.others & ~right.others,
  };
}

export function includes(set: VariableSet, { registers, vectors, others }: VariableSet): boolean {
  return ((registers & ~set.registers) | (vectors & ~set.vectors) | (others & ~set.others)) === 0;
}
