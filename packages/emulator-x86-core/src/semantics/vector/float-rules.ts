import * as real from '@callframe/emulator-core/float';
import { fromInteger, Rounding } from '@callframe/emulator-core/float';
import {
  type FloatRule as AnyFloatRule,
  apply,
  blend,
  checkComparison,
  checkFraction,
  choose,
  compareLanes,
  FloatLanes,
  Hazard,
  type Precision,
  sameSize,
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

/** A rule of the core's, under the modes of `mxcsr`. */
export type FloatRule = AnyFloatRule<SseUnit>;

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
