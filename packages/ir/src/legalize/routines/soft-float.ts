// IEEE 754 arithmetic with integer operations alone, rounded to nearest even. Every NaN that comes out is the quiet one
// without a payload, and only a conversion keeps its sign. `float-parts.ts` says how a float is taken apart.

import type { Value } from '../../model/block.ts';
import { Op } from '../../model/opcodes.ts';
import { comparisonOf, isComparison, relationOf, swapComparison } from '../../model/traits.ts';
import { bitsOf, type Type, widerOf } from '../../model/types.ts';
import type { Formulas } from '../formulas.ts';
import { FloatParts, normalize } from './float-parts.ts';
import { type Routine, routineName } from './routines.ts';

type Body = (routine: Routine, parts: FloatParts, ...parameters: Value[]) => Value;

/** What `compare` gives if either operand is a NaN. */
const UNORDERED = 2;

/** Any float operation but `fneg`, `fabs` and `bitcast`. `right` is undefined for a unary one. */
export function callSoftFloat(caller: Formulas, op: Op, type: Type, left: Value, right: Value): Value {
  const { builder, support, routines, typeOf, bitsOfFloat, floatOfBits, xor, signed, unsigned } = caller;
  const from = typeOf(left);
  const call = (name: string, float: Type, result: Type, values: Value[], body: Body): Value =>
    routines.call(caller, name, result, values, (routine, ...rest) =>
      body(routine, new FloatParts(routine, float), ...rest),
    );

  if (isComparison(op)) {
    const isSwapped = op === Op.FGt || op === Op.FGe;
    const values = (isSwapped ? [right, left] : [left, right]).map(bitsOfFloat);
    const order = call(routineName('compare', from), from, support.natural, values, compare);
    return builder.compare(comparisonOf('signed', relationOf(isSwapped ? swapComparison(op) : op)), order, 0n, type);
  }
  if (op === Op.FToS || op === Op.FToU) {
    const bits = bitsOfFloat(left);
    const result = widerOf(type, typeOf(bits));
    const body: Body = (routine, parts, value) => toInteger(routine, parts, value, result);
    return unsigned(call(routineName('truncate', from, result), from, result, [bits], body), type);
  }
  const { integer, signBit } = new FloatParts(caller, type);
  const compute = (name: string, values: Value[], body: Body): Value =>
    floatOfBits(call(name, type, integer, values, body), type);
  if (op === Op.SToF || op === Op.UToF) {
    const value = (op === Op.SToF ? signed : unsigned)(left, widerOf(from, integer));
    const isSigned = op === Op.SToF || bitsOf(from) < bitsOf(integer);
    return compute(
      routineName(isSigned ? Op.SToF : Op.UToF, typeOf(value), type),
      [value],
      isSigned ? fromSigned : fromUnsigned,
    );
  }
  const values = (right ? [left, right] : [left]).map(bitsOfFloat);
  if (op === Op.FSub) return compute(routineName(Op.FAdd, type), [values[0], xor(values[1], signBit)], sum);
  if (op === Op.FExt || op === Op.FTrunc)
    return compute(routineName(op, from, type), values, (routine, parts, value) =>
      convert(routine, parts, value, from),
    );
  const body = op === Op.FAdd ? sum : op === Op.FMul ? product : op === Op.FDiv ? quotient : squareRoot;
  return compute(routineName(op, type), values, body);
}

/** Writes an early return. */
function returnIf({ builder }: Routine, condition: Value, result: () => Value): void {
  builder.if(condition, () => builder.return(result()));
}

function compare(routine: Routine, parts: FloatParts, left: Value, right: Value): Value {
  const { natural, or, eq, slt, isNegative, select } = routine;
  const sizes = [parts.magnitude(left), parts.magnitude(right)];
  for (const size of sizes) {
    routine.builder.if(parts.isSpecial(size), () =>
      returnIf(routine, routine.ne(size, parts.infinity), () => natural(UNORDERED)),
    );
  }
  returnIf(routine, eq(left, right), () => natural(0));
  returnIf(routine, eq(or(sizes[0], sizes[1]), 0n), () => natural(0));
  // As signed integers the bits are in the floats' order, or in its reverse if both are negative.
  const isLess = slt(left, right);
  return select(eq(isLess, isNegative(routine.and(left, right))), natural(1), natural(-1));
}

function sum(routine: Routine, parts: FloatParts, left: Value, right: Value): Value {
  const { builder, like, add, sub, and, eq, ne, isNegative } = routine;
  const [first, second] = [builder.variable(left), builder.variable(right)];
  builder.if(isNegative(sub(parts.magnitude(left), parts.magnitude(right))), () => {
    first.set(right);
    second.set(left);
  });
  const [larger, smaller] = [first.get(), second.get()];
  const [large, small] = [parts.magnitude(larger), parts.magnitude(smaller)];
  const subtracts = ne(isNegative(left), isNegative(right));
  builder.if(parts.isSpecial(large), () => {
    returnIf(routine, routine.or(ne(large, parts.infinity), and(subtracts, parts.isSpecial(small))), () =>
      like(left, parts.notANumber),
    );
    builder.return(larger);
  });
  builder.if(subtracts, () => returnIf(routine, eq(large, small), () => like(left, 0)));
  returnIf(routine, eq(small, 0n), () => larger);
  const exponent = parts.exponent(large);
  const aligned = builder.variable(parts.significand(small));
  const distance = sub(exponent, parts.exponent(small));
  builder.if(distance, () => aligned.set(parts.shiftRight(aligned.get(), distance)));
  builder.if(subtracts, () => aligned.set(routine.neg(aligned.get())));
  return parts.round(isNegative(larger), exponent, add(parts.significand(large), aligned.get()));
}

/**
 * Returns early where a product or quotient has a zero, an infinity or a NaN for an operand. Dividing by zero is like
 * multiplying by infinity, and the other way round.
 */
function settleExtremes(routine: Routine, parts: FloatParts, sizes: Value[], negative: Value, divides: boolean): void {
  const { builder, like, or, eq, ne, natural, select } = routine;
  const [isZero, isInfinite] = [1n, 2n];
  const kinds = builder.variable(natural(0));
  for (const [index, size] of sizes.entries()) {
    const [ifZero, ifInfinite] = divides && index === 1 ? [isInfinite, isZero] : [isZero, isInfinite];
    builder.if(eq(size, 0n), () => kinds.set(or(kinds.get(), ifZero)));
    builder.if(parts.isSpecial(size), () => {
      kinds.set(or(kinds.get(), ifInfinite));
      builder.if(ne(size, parts.infinity), () => kinds.set(or(kinds.get(), ifZero)));
    });
  }
  builder.if(kinds.get(), () => {
    const bits = (value: bigint): Value => like(sizes[0], value);
    returnIf(routine, eq(kinds.get(), isZero | isInfinite), () => bits(parts.notANumber));
    const size = select(eq(kinds.get(), isZero), bits(0n), bits(parts.infinity));
    builder.return(select(negative, or(size, parts.signBit), size));
  });
}

function product(routine: Routine, parts: FloatParts, left: Value, right: Value): Value {
  const { add, sub, mul, mulHigh, or, ne, isNegative, unsigned } = routine;
  const sizes = [parts.magnitude(left), parts.magnitude(right)];
  const negative = ne(isNegative(left), isNegative(right));
  settleExtremes(routine, parts, sizes, negative, false);
  const exponent = sub(add(parts.exponent(sizes[0]), parts.exponent(sizes[1])), BigInt(parts.bias - 2));
  const [first, second] = sizes.map((size) => parts.significand(size));
  return parts.round(
    negative,
    exponent,
    or(mulHigh(first, second), unsigned(ne(mul(first, second), 0n), parts.integer)),
  );
}

function quotient(routine: Routine, parts: FloatParts, left: Value, right: Value): Value {
  const { builder, like, natural, add, sub, or, twice, ne, sge, isNegative, unsigned } = routine;
  const sizes = [parts.magnitude(left), parts.magnitude(right)];
  const negative = ne(isNegative(left), isNegative(right));
  settleExtremes(routine, parts, sizes, negative, true);
  const places = parts.precision + 2;
  const divisor = parts.significand(sizes[1]);
  const [rest, digits, steps] = [parts.significand(sizes[0]), like(left, 0), natural(places)].map((value) =>
    builder.variable(value),
  );
  builder.while(steps.get, () => {
    const difference = sub(rest.get(), divisor);
    builder.if(sge(difference, 0n), () => {
      rest.set(difference);
      digits.set(or(digits.get(), 1n));
    });
    rest.set(twice(rest.get()));
    digits.set(twice(digits.get()));
    steps.set(sub(steps.get(), 1n));
  });
  const exponent = add(
    sub(parts.exponent(sizes[0]), parts.exponent(sizes[1])),
    BigInt(parts.bias + parts.width - 2 - places),
  );
  return parts.round(negative, exponent, or(digits.get(), unsigned(ne(rest.get(), 0n), parts.integer)));
}

/** Digit by digit: each step brings down two bits of the radicand, and finds one of the root. */
function squareRoot(routine: Routine, parts: FloatParts, value: Value): Value {
  const { builder, like, natural, add, sub, and, or, lshr, twice, eq, ne, sge, isNegative, unsigned } = routine;
  const size = parts.magnitude(value);
  returnIf(routine, or(eq(size, 0n), eq(value, parts.infinity)), () => value);
  returnIf(routine, or(isNegative(value), parts.isSpecial(size)), () => like(value, parts.notANumber));
  const places = parts.precision + 1;
  const doubleExponent = add(parts.exponent(size), BigInt(parts.bias));
  const initial = [parts.significand(size), like(value, 0), like(value, 0), natural(places)];
  const [radicand, rest, doubleRoot, steps] = initial.map((each) => builder.variable(each));
  builder.if(and(doubleExponent, 1n), () => radicand.set(twice(radicand.get())));
  builder.while(steps.get, () => {
    for (let taken = 0; taken < 2; taken++) {
      rest.set(or(twice(rest.get()), unsigned(isNegative(radicand.get()), parts.integer)));
      radicand.set(twice(radicand.get()));
    }
    doubleRoot.set(twice(doubleRoot.get()));
    const difference = sub(rest.get(), or(doubleRoot.get(), 1n));
    builder.if(sge(difference, 0n), () => {
      rest.set(difference);
      doubleRoot.set(or(doubleRoot.get(), 2n));
    });
    steps.set(sub(steps.get(), 1n));
  });
  const exponent = add(lshr(doubleExponent, 1n), BigInt(parts.width - 2 - places));
  return parts.round(natural(0), exponent, or(doubleRoot.get(), unsigned(ne(rest.get(), 0n), parts.integer)));
}

/**
 * Converts an integer to the width of a significand, keeping its top bit on top: it is shifted left, or shifted right
 * with a sticky bit.
 */
function fitted(routine: Routine, parts: FloatParts, value: Value): Value {
  const { like, typeOf, width, low, high, join, or, ne, unsigned } = routine;
  if (width(value) === parts.width) return value;
  if (width(value) < parts.width) return fitted(routine, parts, join(like(value, 0), value));
  const upper = high(value);
  return fitted(routine, parts, or(upper, unsigned(ne(low(value), 0n), typeOf(upper))));
}

/** From a float of another width. */
function convert(routine: Routine, parts: FloatParts, value: Value, from: Type): Value {
  const { builder, constant, add, eq, ne, isNegative, select } = routine;
  const source = new FloatParts(routine, from);
  const size = source.magnitude(value);
  const withSign = (bits: bigint): Value =>
    select(isNegative(value), constant(parts.integer, bits | parts.signBit), constant(parts.integer, bits));
  returnIf(routine, eq(size, 0n), () => withSign(0n));
  builder.if(source.isSpecial(size), () => {
    returnIf(routine, ne(size, source.infinity), () => withSign(parts.notANumber));
    builder.return(withSign(parts.infinity));
  });
  const exponent = add(source.exponent(size), BigInt(parts.bias - source.bias));
  return parts.round(isNegative(value), exponent, fitted(routine, parts, source.significand(size)));
}

function fromSigned(routine: Routine, parts: FloatParts, value: Value): Value {
  const { builder, neg, isNegative } = routine;
  const size = builder.variable(value);
  builder.if(isNegative(value), () => size.set(neg(value)));
  return fromUnsigned(routine, parts, size.get(), isNegative(value));
}

function fromUnsigned(routine: Routine, parts: FloatParts, value: Value, negative = routine.natural(0)): Value {
  const { constant, natural, width, eq } = routine;
  const power = natural(parts.bias + width(value) - 2);
  if (width(value) === parts.width) return parts.round(negative, power, value);
  returnIf(routine, eq(value, 0n), () => constant(parts.integer, 0));
  const { significand, exponent } = normalize(routine, value, power);
  return parts.round(negative, exponent, fitted(routine, parts, significand));
}

/** Towards zero, and modulo the result's width, which serves signed and unsigned results alike. */
function toInteger(routine: Routine, parts: FloatParts, value: Value, type: Type): Value {
  const { constant, natural, sub, neg, shl, lshr, slt, isNegative, unsigned } = routine;
  const size = parts.magnitude(value);
  returnIf(routine, slt(size, BigInt(parts.bias) << BigInt(parts.precision - 1)), () => constant(type, 0));
  const atTop = shl(unsigned(parts.significand(size), type), BigInt(bitsOf(type) - parts.width + 1));
  const whole = lshr(atTop, sub(natural(parts.bias + bitsOf(type) - 1), parts.exponent(size)));
  returnIf(routine, isNegative(value), () => neg(whole));
  return whole;
}
