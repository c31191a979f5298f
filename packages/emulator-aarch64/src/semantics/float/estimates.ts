// Estimates of reciprocals and their square roots, and the steps of Newton's method that refine them. The architecture
// fixes every bit: see RecipEstimate and RecipSqrtEstimate in the Arm Architecture Reference Manual.

import * as real from '@callframe/emulator-core/float';
import { Category, Exception, finite, infinity, magnitude, type Real, zero } from '@callframe/emulator-core/float';
import type { FloatUnit } from '../../processor/float-unit.ts';
import type { Semantics, SemanticsTable } from '../builder.ts';
import { isZeroTimesInfinity, lanewise } from './arithmetic.ts';
import { softwareRule } from './rules.ts';

/** From a fraction of 256 to 511 over 512, to one of 256 to 511 over 256. */
function reciprocal(scaled: number): bigint {
  return BigInt((Math.floor(2 ** 19 / (2 * scaled + 1)) + 1) >> 1);
}

/** The same, from a fraction of at least 128. */
function reciprocalRoot(scaled: number): bigint {
  const middle = scaled < 256 ? 2 * scaled + 1 : 2 * (scaled | 1);
  return BigInt(Math.max(513, Math.ceil(Math.sqrt(2 ** 28 / middle))) >> 1);
}

/** The top `count` bits of a number. */
function leadingBits({ significand }: Real, count: number): number {
  return Number(significand >> BigInt(real.bitLength(significand) - count));
}

function inSoftware(operate: (operands: Real[], unit: FloatUnit) => Real): Semantics {
  return lanewise(({ size, format }) =>
    softwareRule(size, size, (inputs, unit) =>
      unit.result(
        operate(
          inputs.map((bits) => unit.operand(bits, format)),
          unit,
        ),
        format,
      ),
    ),
  );
}

function estimate(ofOthers: (value: Real, unit: FloatUnit) => Real): Semantics {
  return inSoftware(([value], unit) => {
    if (real.isNotANumber(value)) return real.quieten(value, unit);
    if (value.category !== Category.Zero) return ofOthers(value, unit);
    unit.raise(Exception.DivisionByZero);
    return infinity(value.negative);
  });
}

/** `(start - left × right) × 2^power`, rounded once. Zero times infinity counts as zero. */
function step(start: bigint, power: number): Semantics {
  return inSoftware(([left, right], unit) => {
    const product = isZeroTimesInfinity(left, right)
      ? zero(false)
      : real.multiply(real.withSign(left, !left.negative), right, unit);
    const sum = real.add(product, real.fromInteger(start), unit);
    return { ...sum, exponent: sum.exponent + power };
  });
}

/** For fixed-point fractions of 32 bits. One that is too small gives all ones. */
function fixedEstimate(least: number, lookUp: (scaled: number) => bigint): Semantics {
  return lanewise(() =>
    softwareRule(4, 4, ([bits]) => (bits >> 23n < least ? -1n : lookUp(Number(bits >> 23n)) << 23n)),
  );
}

/** Inverts the bits of the exponent, and drops the fraction. */
const reciprocalExponent: Semantics = lanewise(({ size, format }) =>
  softwareRule(size, size, ([bits], unit) => {
    const value = unit.operand(bits, format);
    if (real.isNotANumber(value)) return unit.result(real.quieten(value, unit), format);
    const lowest = 1n << BigInt(format.fractionBits);
    const sign = lowest << BigInt(format.exponentBits);
    const field = sign - lowest;
    return (bits & sign) | (bits & field ? ~bits & field : field - lowest);
  }),
);

export const floatEstimates = (): SemanticsTable => ({
  frecpe: estimate((value) =>
    value.category === Category.Infinite
      ? zero(value.negative)
      : finite(value.negative, reciprocal(leadingBits(value, 9)), -9 - magnitude(value)),
  ),
  frsqrte: estimate((value, unit) => {
    if (value.negative) return real.invalid(unit);
    if (value.category === Category.Infinite) return zero(false);
    const power = magnitude(value);
    return finite(false, reciprocalRoot(leadingBits(value, 8 + (power & 1))), ((-1 - power) >> 1) - 8);
  }),
  urecpe: fixedEstimate(256, reciprocal),
  ursqrte: fixedEstimate(128, reciprocalRoot),
  frecps: step(2n, 0),
  frsqrts: step(3n, -1),
  frecpx: reciprocalExponent,
  fmulx: inSoftware(([left, right], unit) =>
    isZeroTimesInfinity(left, right)
      ? finite(left.negative !== right.negative, 2n, 0)
      : real.multiply(left, right, unit),
  ),
});
