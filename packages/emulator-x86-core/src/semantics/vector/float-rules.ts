import * as real from '@callframe/emulator-core/float';
import { Exception, encodeReal, fromInteger, Rounding } from '@callframe/emulator-core/float';
import {
  type Arithmetic,
  apply,
  blend,
  checkArithmetic,
  checkComparison,
  checkFraction,
  checkNarrowing,
  checkSquareRoot,
  checkWidening,
  choose,
  double,
  type Expression,
  FloatLanes,
  Hazard,
  type Keep,
  type Precision,
  shuffle,
  single,
  untolerated,
  vectorConstant,
  vectorNot,
  vectorOr,
  vectorXor,
  zeroVector,
} from '@callframe/emulator-core/tree';
import { integerOrIndefinite } from '../../processor/float-exceptions.ts';
import type { SseUnit } from '../../processor/sse-unit.ts';

/** What a floating-point instruction does to lanes: quickly in WebAssembly, and in software where that will not do. */
export interface FloatRule {
  /** Of a lane, in bytes. */
  readonly inputSize: number;
  readonly outputSize: number;
  /** The result for the lowest `count` lanes of the inputs. For one lane it may be a float instead of a vector. */
  quick(inputs: readonly Expression[], count: number, keep: Keep): Expression;
  /** Not zero if that result may be wrong, or `mxcsr` may change. */
  check(inputs: readonly Expression[], result: Expression, count: number): Expression;
  /** One lane's bits, from those of the inputs. */
  exact(inputs: readonly bigint[], sse: SseUnit, lane: number): bigint;
}

export function sameSize({ size }: Precision, rule: Pick<FloatRule, 'quick' | 'check' | 'exact'>): FloatRule {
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
    exact: ([left, right], sse) =>
      sse.result(inSoftware[name](sse.operand(left, format), sse.operand(right, format), sse), format),
  });
}

export function squareRootRule(precision: Precision): FloatRule {
  const { format } = precision;
  return sameSize(precision, {
    quick: (inputs, count) => operate(precision, 'sqrt', inputs, count),
    check: ([square], root, count) => checkSquareRoot(FloatLanes.of(precision, count), square, root),
    exact: ([square], sse) => sse.result(real.squareRoot(sse.operand(square, format), sse), format),
  });
}

/** The order of two lanes, which is negative, zero, positive or NaN, and their bits as the processor sees them. */
export function compareLanes(
  { format }: Precision,
  isQuiet: boolean,
  inputs: readonly bigint[],
  sse: SseUnit,
): { order: number; bits: bigint[] } {
  const operands = inputs.map((bits) => sse.operand(bits, format));
  if (operands.some(isQuiet ? real.isSignalling : real.isNotANumber)) sse.raise(Exception.Invalid);
  return {
    order: real.compare(operands[0], operands[1]),
    bits: operands.map((value) => encodeReal(value, format, sse)),
  };
}

/** On a tie or a NaN, x86 gives its second operand and WebAssembly its first. */
export function extremeRule(precision: Precision, name: 'pmin' | 'pmax'): FloatRule {
  return sameSize(precision, {
    quick: ([left, right]) => apply(`${precision.shape}.${name}`, right, left),
    check: (inputs, _, count) => checkComparison(FloatLanes.of(precision, count), false, inputs),
    exact: (inputs, sse) => {
      const { order, bits } = compareLanes(precision, false, inputs, sse);
      return bits[(name === 'pmin' ? order < 0 : order > 0) ? 0 : 1];
    },
  });
}

/**
 * The low two bits of a predicate choose among equal, less, less or equal, and unordered. The next three bits invert the
 * answer, the answer for NaNs alone, and whether the comparison is quiet.
 */
export function predicateRule(precision: Precision, predicate: number): FloatRule {
  const test = (['eq', 'lt', 'le', undefined] as const)[predicate & 3];
  const isQuiet = (test === 'lt' || test === 'le') === (predicate & 16) > 0;
  return sameSize(precision, {
    quick: ([left, right]) => {
      const lanes = FloatLanes.of(precision);
      const unordered = vectorOr(lanes.isNaN(left), lanes.isNaN(right));
      const plain = test ? lanes.apply(test, left, right) : unordered;
      const result = predicate & 8 ? vectorXor(plain, unordered) : plain;
      return predicate & 4 ? vectorNot(result) : result;
    },
    check: (inputs, _, count) => checkComparison(FloatLanes.of(precision, count), isQuiet, inputs),
    exact: (inputs, sse) => {
      const { order } = compareLanes(precision, isQuiet, inputs, sse);
      const holds = Number.isNaN(order)
        ? !test === !(predicate & 8)
        : [order === 0, order < 0, order <= 0, false][predicate & 3];
      return holds === !(predicate & 4) ? -1n : 0n;
    },
  });
}

const roundingHazards = Hazard.Inexact | Hazard.Rounding;

/** To integers of `size` bytes. One that does not fit is the most negative. `quick` is for 32 bits alone. */
export function toIntegerRule(precision: Precision, size: number, rounds: boolean): FloatRule {
  const { shape, format } = precision;
  return {
    inputSize: precision.size,
    outputSize: size,
    quick: ([input], _, keep) => {
      const lanes = FloatLanes.of(precision);
      const value = rounds ? keep(apply(`${shape}.nearest`, input)) : input;
      const isTooLarge = vectorNot(lanes.apply('lt', value, lanes.powerOfTwo(31)));
      const indefinite = vectorConstant(4, 1 << 31);
      if (precision === single) return blend(isTooLarge, indefinite, apply('i32x4.trunc_sat_f32x4_s', value));
      const mask = shuffle(isTooLarge, zeroVector, 4, [0, 2, 4, 4]);
      return blend(mask, indefinite, apply('i32x4.trunc_sat_f64x2_s_zero', value));
    },
    check: ([input], _, count) => {
      const lanes = FloatLanes.of(precision, count);
      // Only from a double to 32 bits can rounding carry a number out of range.
      const limit = precision.size > size ? vectorConstant(8, 0x41df_ffff_ffc0_0000n) : lanes.powerOfTwo(size * 8 - 1);
      return choose(
        lanes.any(vectorNot(lanes.apply('lt', lanes.apply('abs', input), limit))),
        untolerated(Hazard.Invalid | roundingHazards),
        checkFraction(lanes, input, rounds ? roundingHazards : Hazard.Inexact),
      );
    },
    exact: ([bits], sse) => {
      const rounding = rounds ? sse.rounding : Rounding.TowardZero;
      return integerOrIndefinite(real.toInteger(sse.operand(bits, format, false), size * 8, rounding, sse), size * 8);
    },
  };
}

export function convertInteger({ format }: Precision, size: number, bits: bigint, sse: SseUnit): bigint {
  return sse.result(fromInteger(BigInt.asIntN(size * 8, bits)), format);
}

/** From 32-bit integers. Converting back finds those that were rounded, but for the largest, which saturates. */
export const integersToSingles: FloatRule = sameSize(single, {
  quick: ([input]) => apply('f32x4.convert_i32x4_s', input),
  check: ([input], result) => {
    const differs = apply('i32x4.ne', apply('i32x4.trunc_sat_f32x4_s', result), input);
    const isLargest = apply('i32x4.eq', input, vectorConstant(4, 0x7fff_ffff));
    return choose(untolerated(roundingHazards), apply('v128.any_true', vectorOr(differs, isLargest)), 0);
  },
  exact: ([bits], sse) => convertInteger(single, 4, bits, sse),
});

function conversionRule(from: Precision, to: Precision, rule: Pick<FloatRule, 'quick' | 'check'>): FloatRule {
  return {
    inputSize: from.size,
    outputSize: to.size,
    ...rule,
    exact: ([bits], sse) => sse.result(real.quieten(sse.operand(bits, from.format), sse), to.format),
  };
}

export const singlesToDoubles = conversionRule(single, double, {
  quick: ([input], count) =>
    count > 1 ? apply('f64x2.promote_low_f32x4', input) : apply('f64.promote_f32', lowestFloat(single, input)),
  check: ([input], _, count) => checkWidening(FloatLanes.of(single, count), input),
});

export const doublesToSingles = conversionRule(double, single, {
  quick: ([input], count) =>
    count > 1 ? apply('f32x4.demote_f64x2_zero', input) : apply('f32.demote_f64', lowestFloat(double, input)),
  check: ([input], result, count) => checkNarrowing(FloatLanes.of(double, count), input, result),
});
