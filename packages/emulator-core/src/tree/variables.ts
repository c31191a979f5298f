import { instructions, type ValueType } from '@callframe/isa-wasm';
import { State } from '../memory/layout.ts';
import { Expression, I32, Kind, V128 } from './expression.ts';

/**
 * Variables are numbered in three banks of 32: the general registers, the vector registers, and the rest, which are
 * the three parts of the flags and then the temporaries. A `VariableSet` has a mask for each bank.
 */
export enum Slot {
  FirstVector = 32,
  FlagKind = 64,
  FlagLeft,
  FlagRight,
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
