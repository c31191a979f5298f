// The floating-point operations that IEEE 754 defines alike for every processor.

import * as real from '../float/index.ts';
import { Exception, encodeReal } from '../float/index.ts';
import { apply, type Expression } from './expression.ts';
import { checkArithmetic, checkNarrowing, checkSquareRoot, checkWidening } from './float-checks.ts';
import { type Arithmetic, double, FloatLanes, type Precision, single } from './float-lanes.ts';
import type { Keep } from './routine.ts';

/** A guest's arithmetic in software. It applies the guest's modes, such as flushing to zero, on the way in and out. */
export interface FloatUnit extends real.Environment {
  operand(bits: bigint, format: real.Format): real.Real;
  result(value: real.Real, format: real.Format): bigint;
}

/** One lane, of `size` bytes, of a vector's bits. */
export function laneBits(vectorBits: bigint, size: number, lane: number): bigint {
  return BigInt.asUintN(size * 8, vectorBits >> BigInt(lane * size * 8));
}

/** What a floating-point instruction does to lanes: quickly in WebAssembly, and in software where that will not do. */
export interface FloatRule<Unit extends FloatUnit = FloatUnit> {
  /** Of a lane, in bytes. */
  readonly inputSize: number;
  readonly outputSize: number;
  /** The result for the lowest `count` lanes of the inputs. For one lane it may be a float instead of a vector. */
  quick(inputs: readonly Expression[], count: number, keep: Keep): Expression;
  /** Not zero if that result may be wrong, or the guest's flags may change. */
  check(inputs: readonly Expression[], result: Expression, count: number): Expression;
  /** One lane's bits, from those of the inputs. */
  exact(inputs: readonly bigint[], unit: Unit, lane: number): bigint;
}

/** A rule whose operands and result all have one precision. */
export function sameSize<Unit extends FloatUnit>(
  { size }: Precision,
  rule: Pick<FloatRule<Unit>, 'quick' | 'check' | 'exact'>,
): FloatRule<Unit> {
  return { inputSize: size, outputSize: size, ...rule };
}

export function lowestFloat({ shape }: Precision, vector: Expression): Expression {
  return apply(`${shape}.extract_lane`, vector);
}

/** A scalar instruction leaves the other lanes alone, since subnormal numbers in them would slow the host down. */
function operate(precision: Precision, name: Arithmetic | 'sqrt', inputs: readonly Expression[], count: number) {
  if (count > 1) return apply(`${precision.shape}.${name}`, inputs[0], inputs[1]);
  const [left, right] = inputs.map((input) => lowestFloat(precision, input));
  return apply(`${precision.scalar}.${name}`, left, right);
}

const inSoftware = { add: real.add, sub: real.subtract, mul: real.multiply, div: real.divide };

export function arithmeticRule(precision: Precision, name: Arithmetic): FloatRule {
  const { format } = precision;
  return sameSize(precision, {
    quick: (inputs, count) => operate(precision, name, inputs, count),
    check: (inputs, result, count) => checkArithmetic(name, FloatLanes.of(precision, count), inputs, result),
    exact: ([left, right], unit) =>
      unit.result(inSoftware[name](unit.operand(left, format), unit.operand(right, format), unit), format),
  });
}

export function squareRootRule(precision: Precision): FloatRule {
  const { format } = precision;
  return sameSize(precision, {
    quick: (inputs, count) => operate(precision, 'sqrt', inputs, count),
    check: ([square], root, count) => checkSquareRoot(FloatLanes.of(precision, count), square, root),
    exact: ([square], unit) => unit.result(real.squareRoot(unit.operand(square, format), unit), format),
  });
}

/** The order of two lanes, which is negative, zero, positive or NaN, and their bits as the processor sees them. */
export function compareLanes(
  { format }: Precision,
  isQuiet: boolean,
  inputs: readonly bigint[],
  unit: FloatUnit,
): { order: number; bits: bigint[] } {
  const operands = inputs.map((bits) => unit.operand(bits, format));
  if (operands.some(isQuiet ? real.isSignalling : real.isNotANumber)) unit.raise(Exception.Invalid);
  return {
    order: real.compare(operands[0], operands[1]),
    bits: operands.map((value) => encodeReal(value, format, unit)),
  };
}

function conversionRule(from: Precision, to: Precision, rule: Pick<FloatRule, 'quick' | 'check'>): FloatRule {
  return {
    inputSize: from.size,
    outputSize: to.size,
    ...rule,
    exact: ([bits], unit) => unit.result(real.quieten(unit.operand(bits, from.format), unit), to.format),
  };
}

export const singlesToDoubles: FloatRule = conversionRule(single, double, {
  quick: ([input], count) =>
    count > 1 ? apply('f64x2.promote_low_f32x4', input) : apply('f64.promote_f32', lowestFloat(single, input)),
  check: ([input], _, count) => checkWidening(FloatLanes.of(single, count), input),
});

export const doublesToSingles: FloatRule = conversionRule(double, single, {
  quick: ([input], count) =>
    count > 1 ? apply('f32x4.demote_f64x2_zero', input) : apply('f32.demote_f64', lowestFloat(double, input)),
  check: ([input], result, count) => checkNarrowing(FloatLanes.of(double, count), input, result),
});
