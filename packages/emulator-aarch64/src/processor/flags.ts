// The flags N, Z, C and V, which the core keeps lazily. Each kind of record is a `FlagSource` and an operand size.

import {
  above,
  aboveOrEqual,
  add,
  allFlags,
  and,
  apply,
  below,
  bit,
  constant,
  convert,
  type Expression,
  equal,
  type FlagModel,
  flagLeft,
  flagModel,
  flagRight,
  I32,
  isZero,
  less,
  lessOrEqual,
  or,
  shiftLeft,
  subtract,
  typeOfSize,
  xor,
} from '@callframe/emulator-core/tree';
import { CONDITIONS } from '@callframe/isa-aarch64';

export enum FlagSource {
  /** The right value is the flags themselves: N is bit 3, and V is bit 0. */
  Explicit,
  /** The values are the operands. */
  Addition,
  Subtraction,
  /** The left value is the result; C and V are clear. */
  Logic,
  /** The values are the bits of two floats. */
  FloatComparison,
}

/** Each is 0 or 1. */
export interface Flags {
  readonly negative: Expression;
  readonly zero: Expression;
  readonly carry: Expression;
  readonly overflow: Expression;
}

export function flagKindOf(source: FlagSource, size: number): number {
  return source * 2 + (size >> 3);
}

/** The core's conditions 0 to 15 are the processor's condition codes. */
export const conditionFlags: FlagModel = flagModel((FlagSource.FloatComparison + 1) * 2, (kind, query) =>
  deriveAnswer(kind >> 1, kind & 1 ? 8 : 4, query),
);

function deriveAnswer(source: FlagSource, size: number, query: number): Expression {
  const left = convert(flagLeft, typeOfSize(size));
  const right = convert(flagRight, typeOfSize(size));
  if (query === allFlags)
    return source === FlagSource.Explicit ? convert(flagRight, I32) : packFlags(flagsOf(source, left, right));
  const condition = CONDITIONS[query];
  if (condition === 'al' || condition === 'nv') return constant(I32, 1);
  if (query & 1) return isZero(deriveAnswer(source, size, query ^ 1));
  if (source === FlagSource.Subtraction) {
    if (condition === 'hi') return above(left, right);
    if (condition === 'ge') return lessOrEqual(right, left);
    if (condition === 'gt') return less(right, left);
  } else if (source === FlagSource.FloatComparison) {
    if (condition === 'hi') return isZero(compareFloats('le', left, right));
    if (condition === 'ge' || condition === 'gt') return compareFloats(condition, left, right);
  }
  const { negative, zero, carry, overflow } = flagsOf(source, left, right);
  const isNotLess = equal(negative, overflow);
  return [zero, carry, negative, overflow, and(carry, isZero(zero)), isNotLess, and(isNotLess, isZero(zero))][
    query >> 1
  ];
}

export function packFlags({ negative, zero, carry, overflow }: Flags): Expression {
  return or(or(shiftLeft(negative, 3), shiftLeft(zero, 2)), or(shiftLeft(carry, 1), overflow));
}

/** Whether `left + right = sum` overflows as signed numbers, with or without a carry in. */
export function overflows(left: Expression, right: Expression, sum: Expression): Expression {
  return less(and(xor(sum, left), xor(sum, right)), 0);
}

export function flagsOf(source: FlagSource, left: Expression, right: Expression): Flags {
  switch (source) {
    case FlagSource.Explicit:
      return { negative: bit(right, 3), zero: bit(right, 2), carry: bit(right, 1), overflow: bit(right, 0) };
    case FlagSource.Addition: {
      const sum = add(left, right);
      return {
        negative: less(sum, 0),
        zero: isZero(sum),
        carry: below(sum, left),
        overflow: overflows(left, right, sum),
      };
    }
    case FlagSource.Subtraction: {
      const difference = subtract(left, right);
      return {
        negative: less(difference, 0),
        zero: equal(left, right),
        carry: aboveOrEqual(left, right),
        overflow: overflows(difference, right, left),
      };
    }
    case FlagSource.Logic:
      return { negative: less(left, 0), zero: isZero(left), carry: constant(I32, 0), overflow: constant(I32, 0) };
    case FlagSource.FloatComparison:
      return {
        negative: compareFloats('lt', left, right),
        zero: compareFloats('eq', left, right),
        carry: isZero(compareFloats('lt', left, right)),
        overflow: or(compareFloats('ne', left, left), compareFloats('ne', right, right)),
      };
  }
}

function compareFloats(test: 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge', left: Expression, right: Expression): Expression {
  const reinterpret = left.type === I32 ? 'f32.reinterpret_i32' : 'f64.reinterpret_i64';
  return apply(`${left.type === I32 ? 'f32' : 'f64'}.${test}`, apply(reinterpret, left), apply(reinterpret, right));
}
