import { instructions, type ValueType } from '@callframe/isa-wasm';
import { State } from '../processor/layout.ts';
import { Expression, I32, I64, Kind, V128 } from './expression.ts';

/** Variables are numbered: general registers, vector registers, the three parts of the flags, then temporaries. */
export enum Slot {
  FirstVector = 16,
  FlagKind = 32,
  FlagLeft,
  FlagRight,
  FirstTemporary,
  End = 64,
}

/** The general registers, as instructions number them. */
export enum General {
  Ax,
  Cx,
  Dx,
  Bx,
  Sp,
  Bp,
  Si,
  Di,
}

/** The flags' bits in `Expression.others`. */
export const flagBits = 0b111;

const known: Expression[] = [];

/** The one expression for a variable. A temporary has one for each type. */
export function variable(slot: number, type: ValueType): Expression {
  const index = slot * 8 + I32 - type;
  if (!known[index]) {
    known[index] = new Expression(Kind.Variable, type, instructions['local.get'], slot);
    if (slot < 32) known[index].registers = 1 << slot;
    else known[index].others = 1 << (slot - 32);
  }
  return known[index];
}

export function vectorRegister(number: number): Expression {
  return variable(Slot.FirstVector + number, V128);
}

export const flagKind = variable(Slot.FlagKind, I32);
export const flagLeft = variable(Slot.FlagLeft, I64);
export const flagRight = variable(Slot.FlagRight, I64);

/** Where a variable that is no temporary lies in the processor's state. */
export function homeOf(slot: number): number {
  if (slot < Slot.FirstVector) return State.General + slot * 8;
  if (slot < Slot.FlagKind) return State.Vectors + (slot - Slot.FirstVector) * 16;
  return State.FlagKind + (slot - Slot.FlagKind) * 8;
}
