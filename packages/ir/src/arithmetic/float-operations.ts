// `f32` and `f64` use the host's arithmetic: a double holds enough digits that rounding its result to a float is
// exact for these five operations. Wider floats are computed on fractions.
import { bitsOf, type Type } from '../model/types.ts';
import { bitLength, decodeFloat, encodeFloat, type Fraction, floatFromNumber, floatToNumber } from './floats.ts';

type Operation = (type: Type, left: bigint, right: bigint) => bigint;

const NOT_A_NUMBER: Fraction = { negative: false, numerator: 0n, denominator: 0n };

function operation(
  native: (left: number, right: number) => number,
  exact: (left: Fraction, right: Fraction) => Fraction,
): Operation {
  return (type, left, right) => {
    if (bitsOf(type) <= 64) return floatFromNumber(type, native(floatToNumber(type, left), floatToNumber(type, right)));
    const result = exact(decodeFloat(type, left), decodeFloat(type, right));
    return encodeFloat(type, isNotANumber(result) ? NOT_A_NUMBER : result);
  };
}

function isNotANumber({ numerator, denominator }: Fraction): boolean {
  return numerator === 0n && denominator === 0n;
}

function signedNumerator({ negative, numerator }: Fraction): bigint {
  return negative ? -numerator : numerator;
}

function negated(value: Fraction): Fraction {
  return { ...value, negative: !value.negative };
}

function sum(left: Fraction, right: Fraction): Fraction {
  const denominator = left.denominator * right.denominator;
  const total =
    left.denominator === 0n && right.denominator === 0n
      ? (signedNumerator(left) + signedNumerator(right)) * left.numerator * right.numerator
      : signedNumerator(left) * right.denominator + signedNumerator(right) * left.denominator;
  const negative = total === 0n ? left.negative && right.negative : total < 0n;
  return { negative, numerator: total < 0n ? -total : total, denominator };
}

function product(left: Fraction, right: Fraction): Fraction {
  return {
    negative: left.negative !== right.negative,
    numerator: left.numerator * right.numerator,
    denominator: left.denominator * right.denominator,
  };
}

function reciprocal({ negative, numerator, denominator }: Fraction): Fraction {
  return { negative, numerator: denominator, denominator: numerator };
}

function squareRoot(value: Fraction): Fraction {
  if (value.numerator === 0n) return value;
  if (value.negative) return NOT_A_NUMBER;
  if (value.denominator === 0n) return value;
  // sqrt(n/d) = sqrt(n·d) / d. The integer root is taken with extra digits, and its last bit is set if it is inexact,
  // so that it rounds like the true root.
  const square = (value.numerator * value.denominator) << 256n;
  let root = 1n << BigInt((bitLength(square) + 1) >> 1);
  for (let next = (root + square / root) >> 1n; next < root; next = (root + square / root) >> 1n) root = next;
  const numerator = root * 2n + (root * root === square ? 0n : 1n);
  return { negative: false, numerator, denominator: value.denominator << 129n };
}

export const addFloats: Operation = operation((left, right) => left + right, sum);
export const multiplyFloats: Operation = operation((left, right) => left * right, product);
export const floatSquareRoot: Operation = operation(Math.sqrt, squareRoot);
export const subtractFloats: Operation = operation(
  (left, right) => left - right,
  (left, right) => sum(left, negated(right)),
);
export const divideFloats: Operation = operation(
  (left, right) => left / right,
  (left, right) => product(left, reciprocal(right)),
);

/** Negative, zero or positive as `left` is below, equal to or above `right`; NaN if either is a NaN. */
export function compareFloats(type: Type, left: bigint, right: bigint): number {
  if (bitsOf(type) <= 64) {
    const [first, second] = [floatToNumber(type, left), floatToNumber(type, right)];
    return first === second ? 0 : first - second;
  }
  const [first, second] = [decodeFloat(type, left), decodeFloat(type, right)];
  if (isNotANumber(first) || isNotANumber(second)) return Number.NaN;
  return Number(signedNumerator(sum(first, negated(second))));
}

export function integerToFloat(type: Type, value: bigint): bigint {
  return encodeFloat(type, { negative: value < 0n, numerator: value < 0n ? -value : value, denominator: 1n });
}

/** Rounds towards zero. Undefined unless the result lies from `least` up to, but not at, `limit`. */
export function floatToInteger(type: Type, bits: bigint, least: bigint, limit: bigint): bigint | undefined {
  const value = decodeFloat(type, bits);
  if (value.denominator === 0n) return undefined;
  const whole = signedNumerator(value) / value.denominator;
  return whole >= least && whole < limit ? whole : undefined;
}
