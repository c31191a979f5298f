import { Exception, type Format, Rounding } from '@callframe/emulator-core/float';
import {
  above,
  aboveOrEqual,
  add,
  and,
  apply,
  below,
  bit,
  constant,
  convert,
  countLeadingZeros,
  divideUnsigned,
  type Expression,
  equal,
  F64,
  I32,
  I64,
  isZero,
  less,
  multiply,
  multiplyHigh,
  notEqual,
  or,
  select,
  shiftLeft,
  shiftRight,
  signExtend,
  subtract,
  truncate,
  xor,
} from '@callframe/emulator-core/tree';
import type { Memory } from '@callframe/isa-x86';
import { lowestOrdinaryExponent, ordinaryExponents } from '../../processor/x87-unit.ts';
import type { Builder } from '../builder.ts';
import { type Extended, formatOf, ordinaryTag, type Rounded } from './stack.ts';

// 80-bit arithmetic on ordinary numbers, as trees. Rounding is to nearest, with ties to even.

const bias = 0x3fff;
const topBit = 1n << 63n;

export type OrdinaryOperation = (build: Builder, left: Extended, right: Extended) => Rounded<Extended>;

const exponentOf = ({ head }: Extended): Expression => and(head, 0x7fff);
const signOf = ({ head }: Extended): Expression => and(head, 0x8000);
const negate = (value: Expression): Expression => subtract(constant(value.type, 0), value);
const inexactIf = (rest: Expression): Expression => multiply(notEqual(rest, 0), Exception.Inexact);

/** 1 if dropping `rest`, a fraction in 64 bits, must round `kept` up. */
function roundsUp(kept: Expression, rest: Expression): Expression {
  return convert(above(or(rest, and(kept, 1)), topBit), I64);
}

export function isModerate(exponent: Expression): Expression {
  return below(add(exponent, -lowestOrdinaryExponent), ordinaryExponents);
}

function assemble(build: Builder, sign: Expression, exponent: Expression, significand: Expression): Extended {
  const kept = build.keep(significand);
  return { significand: kept, head: build.keep(or(or(sign, ordinaryTag), select(notEqual(kept, 0), exponent, 0))) };
}

/** Normalises and rounds 128 bits whose top bit is worth `2^(exponent - bias)`. If `high` is zero, so is `low`. */
function round(
  build: Builder,
  sign: Expression,
  exponent: Expression,
  high: Expression,
  low: Expression,
): Rounded<Extended> {
  const zeros = build.keep(countLeadingZeros(high));
  const kept = build.keep(or(shiftLeft(high, zeros), shiftRight(shiftRight(low, 1), xor(zeros, 63))));
  const rest = build.keep(shiftLeft(low, zeros));
  const significand = build.keep(add(kept, roundsUp(kept, rest)));
  const lowered = build.keep(subtract(exponent, convert(zeros, I32)));
  build.slowPathIf(and(notEqual(kept, 0), or(isZero(significand), isZero(isModerate(lowered)))));
  return {
    value: assemble(build, sign, lowered, significand),
    exceptions: inexactIf(rest),
    roundedUp: subtract(significand, kept),
  };
}

function isSmaller(left: Extended, right: Extended): Expression {
  return below(exponentOf(left), add(exponentOf(right), below(left.significand, right.significand)));
}

export const addOrdinary: OrdinaryOperation = (build, left, right) => {
  const swapped = build.keep(isSmaller(left, right));
  const head = build.keep(select(swapped, right.head, left.head));
  const large = { head, significand: build.keep(select(swapped, right.significand, left.significand)) };
  const small = build.keep(select(swapped, left.significand, right.significand));
  const smallExponent = and(select(swapped, left.head, right.head), 0x7fff);
  // Both significands are shifted right by one bit more than aligning them needs, to leave room for a carry.
  const distance = build.keep(add(select(notEqual(small, 0), subtract(exponentOf(large), smallExponent), 0), 1));
  const opposite = build.keep(negate(convert(bit(xor(left.head, right.head), 15), I64)));
  const smallLow = build.keep(shiftLeft(small, negate(distance)));
  const low = build.keep(add(shiftLeft(large.significand, 63), subtract(xor(smallLow, opposite), opposite)));
  // Subtraction adds the complement and one, so it carries unless it borrows.
  const largeLow = shiftLeft(large.significand, 63);
  const carry = select(convert(opposite, I32), aboveOrEqual(largeLow, smallLow), below(low, largeLow));
  const smallHigh = xor(shiftRight(small, distance), opposite);
  const high = build.keep(add(add(shiftRight(large.significand, 1), smallHigh), convert(carry, I64)));
  build.slowPathIf(or(above(distance, 63), and(isZero(high), notEqual(low, 0))));
  const sign = and(select(isZero(high), and(left.head, right.head), head), 0x8000);
  return round(build, sign, add(exponentOf(large), 1), high, low);
};

export const subtractOrdinary: OrdinaryOperation = (build, left, { head, significand }) =>
  addOrdinary(build, left, { head: xor(head, 0x8000), significand });

export const multiplyOrdinary: OrdinaryOperation = (build, left, right) => {
  const high = build.keep(multiplyHigh(left.significand, right.significand, (part) => build.keep(part)));
  const low = build.keep(multiply(left.significand, right.significand));
  const exponent = add(add(exponentOf(left), exponentOf(right)), 1 - bias);
  return round(build, xor(signOf(left), signOf(right)), exponent, high, low);
};

/** Long division in two digits of 32 bits. Each guess from the divisor's upper half is at most two too large. */
export const divideOrdinary: OrdinaryOperation = (build, left, right) => {
  const divisor = right.significand;
  build.slowPathIf(isZero(divisor));
  const halved = build.keep(aboveOrEqual(left.significand, divisor));
  const rest = build.keep(shiftRight(left.significand, halved));
  const digit = (brought: Expression): Expression => {
    const guess = build.keep(divideUnsigned(rest, shiftRight(divisor, 32)));
    const owed = build.keep(multiply(guess, and(divisor, 0xffff_ffff)));
    build.assign(rest, or(shiftLeft(subtract(rest, multiply(guess, shiftRight(divisor, 32))), 32), brought));
    const twice = convert(above(subtract(owed, rest), divisor), I64);
    const excess = build.keep(select(below(rest, owed), add(twice, 1), 0));
    build.assign(rest, add(subtract(rest, owed), multiply(excess, divisor)));
    return subtract(guess, excess);
  };
  const upper = digit(shiftLeft(and(left.significand, convert(halved, I64)), 31));
  const quotient = build.keep(or(shiftLeft(upper, 32), digit(constant(I64, 0))));
  const fraction = select(above(rest, subtract(divisor, rest)), constant(I64, -1), convert(notEqual(rest, 0), I64));
  const exponent = add(add(subtract(exponentOf(left), exponentOf(right)), halved), bias - 1);
  return round(build, xor(signOf(left), signOf(right)), exponent, quotient, build.keep(fraction));
};

/**
 * The root of a double is good to 53 bits, and one step of Newton's method gives the rest, with an error far below the
 * last place. The slow path takes a root that is so close to a boundary of rounding that the error could matter.
 */
export function rootOrdinary(build: Builder, number: Extended): Rounded<Extended> {
  const { significand } = number;
  const double = (value: Expression): Expression => apply('f64.convert_i64_u', value);
  const times = (value: Expression, factor: number): Expression => apply('f64.mul', value, constant(F64, factor));
  build.slowPathIf(or(signOf(number), isZero(significand)));
  // The square has 128 bits, and is halved if that makes its exponent even.
  const isHalved = build.keep(and(number.head, 1));
  const high = build.keep(shiftRight(significand, isHalved));
  const low = build.keep(shiftLeft(and(significand, convert(isHalved, I64)), 63));
  const estimate = build.keep(times(apply('f64.sqrt', double(high)), 2 ** 32));
  const guess = build.keep(apply('i64.trunc_sat_f64_u', estimate));
  const guessLow = build.keep(multiply(guess, guess));
  const guessHigh = add(
    multiplyHigh(guess, guess, (part) => build.keep(part)),
    convert(below(low, guessLow), I64),
  );
  const restHigh = times(apply('f64.convert_i64_s', subtract(high, guessHigh)), 2 ** 64);
  const step = build.keep(
    apply('f64.div', apply('f64.add', restHigh, double(subtract(low, guessLow))), times(estimate, 2)),
  );
  const wholeStep = build.keep(apply('f64.nearest', step));
  const root = build.keep(add(guess, apply('i64.trunc_sat_f64_s', wholeStep)));
  const excess = build.keep(apply('f64.sub', wholeStep, step));
  const isWithin = (limit: number): Expression => apply('f64.lt', apply('f64.abs', excess), constant(F64, limit));
  const isExact = build.keep(isWithin(2 ** -30));
  build.slowPathIf(or(isZero(isWithin(0.5 - 2 ** -30)), and(isExact, notEqual(multiply(root, root), low))));
  return {
    value: assemble(build, constant(I32, 0), shiftRight(add(exponentOf(number), bias), 1), root),
    exceptions: inexactIf(isZero(isExact)),
    roundedUp: apply('f64.gt', excess, constant(F64, 2 ** -30)),
  };
}

/**
 * What is left after dividing with truncation, and the quotient. One division of 64 bits does it if aligning the divisor
 * with the dividend loses none of its bits, as when both are integers.
 */
export function remainderOrdinary(
  build: Builder,
  left: Extended,
  right: Extended,
): { readonly rest: Extended; readonly quotient: Expression } {
  const gap = build.keep(subtract(exponentOf(left), exponentOf(right)));
  const distance = build.keep(select(less(gap, 0), constant(I32, 0), gap));
  const divisor = build.keep(shiftRight(right.significand, distance));
  build.slowPathIf(
    or(or(above(distance, 63), isZero(divisor)), notEqual(shiftLeft(divisor, distance), right.significand)),
  );
  const quotient = build.keep(select(less(gap, 0), constant(I64, 0), divideUnsigned(left.significand, divisor)));
  const rest = build.keep(subtract(left.significand, multiply(quotient, divisor)));
  return { rest: round(build, signOf(left), exponentOf(left), rest, constant(I64, 0)).value, quotient };
}

/** The integer that a number rounds to, in the direction that a `Rounding` gives. */
export function integralOrdinary(build: Builder, number: Extended, rounding: Expression): Rounded<Extended> {
  const { significand } = number;
  const whole = build.keep(add(exponentOf(number), 1 - bias));
  build.slowPathIf(less(constant(I32, 63), whole));
  const kept = build.keep(select(less(whole, 1), constant(I64, 0), shiftRight(significand, negate(whole))));
  const rest = build.keep(
    select(less(whole, 0), convert(notEqual(significand, 0), I64), shiftLeft(significand, whole)),
  );
  const away = select(signOf(number), constant(I32, Rounding.Down), constant(I32, Rounding.Up));
  const directed = convert(and(equal(rounding, away), notEqual(rest, 0)), I64);
  const roundedUp = build.keep(select(equal(rounding, Rounding.Nearest), roundsUp(kept, rest), directed));
  const integer = build.keep(add(kept, roundedUp));
  const { value } = round(build, signOf(number), constant(I32, bias + 63), integer, constant(I64, 0));
  return { value, exceptions: inexactIf(rest), roundedUp };
}

export function compareOrdinary(
  build: Builder,
  left: Extended,
  right: Extended,
): Record<'isLess' | 'isEqual', Expression> {
  const differing = build.keep(bit(xor(left.head, right.head), 15));
  const sameSize = and(equal(exponentOf(left), exponentOf(right)), equal(left.significand, right.significand));
  const isEqual = build.keep(and(sameSize, or(isZero(differing), isZero(left.significand))));
  const negative = bit(left.head, 15);
  return { isEqual, isLess: and(isZero(isEqual), select(differing, negative, xor(isSmaller(left, right), negative))) };
}

/** A float or an integer in memory. */
export function loadOrdinary(build: Builder, operand: Memory, integer: boolean): Extended {
  const { size } = operand;
  const bits = build.keep(integer ? signExtend(build.read(operand), size, I64) : convert(build.read(operand), I64));
  const sign = shiftLeft(bit(bits, size * 8 - 1), 15);
  if (integer) {
    const absolute = select(less(bits, 0), negate(bits), bits);
    const zeros = build.keep(countLeadingZeros(absolute));
    return assemble(build, sign, subtract(constant(I32, bias + 63), convert(zeros, I32)), shiftLeft(absolute, zeros));
  }
  const { exponentBits, fractionBits } = formatOf(operand);
  const largest = (1 << exponentBits) - 1;
  const field = build.keep(and(convert(shiftRight(bits, fractionBits), I32), largest));
  const nonzero = notEqual(shiftLeft(bits, 65 - size * 8), 0);
  build.slowPathIf(and(nonzero, aboveOrEqual(add(field, -1), largest - 1)));
  const significand = select(field, or(shiftLeft(bits, 63 - fractionBits), topBit), 0);
  return assemble(build, sign, add(field, bias - (largest >> 1)), significand);
}

/** The bits of the nearest float. */
export function narrowOrdinary(build: Builder, number: Extended, format: Format): Rounded<Expression> {
  const { exponentBits, fractionBits, precision } = format;
  const largest = (1 << exponentBits) - 1;
  // One less than the exponent field: adding the significand's leading one makes it up.
  const field = build.keep(add(exponentOf(number), (largest >> 1) - bias - 1));
  const nonzero = notEqual(number.significand, 0);
  const kept = shiftRight(number.significand, 64 - precision);
  const rest = shiftLeft(number.significand, precision);
  // At the greatest exponent, only a number that needs no rounding is sure not to overflow.
  build.slowPathIf(and(nonzero, aboveOrEqual(field, add(isZero(rest), largest - 2))));
  const size = add(add(shiftLeft(convert(field, I64), fractionBits), kept), roundsUp(kept, rest));
  const sign = shiftLeft(convert(bit(number.head, 15), I64), exponentBits + fractionBits);
  return {
    value: truncate(or(sign, select(nonzero, size, 0)), (exponentBits + precision) / 8),
    exceptions: inexactIf(rest),
    roundedUp: roundsUp(kept, rest),
  };
}

/** The integer part, in `size` bytes. */
export function truncateOrdinary(build: Builder, number: Extended, size: number): Rounded<Expression> {
  const whole = build.keep(add(exponentOf(number), 1 - bias));
  build.slowPathIf(less(constant(I32, size * 8 - 1), whole));
  const none = less(whole, 1);
  const absolute = build.keep(select(none, constant(I64, 0), shiftRight(number.significand, negate(whole))));
  const rest = select(none, number.significand, shiftLeft(number.significand, whole));
  return { value: truncate(select(signOf(number), negate(absolute), absolute), size), exceptions: inexactIf(rest) };
}
