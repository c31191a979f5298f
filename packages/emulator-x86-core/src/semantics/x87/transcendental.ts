import {
  add,
  Category,
  compare,
  divide,
  type Environment,
  Exception,
  finite,
  fromInteger,
  infinity,
  integerRoot,
  invalid,
  magnitude,
  multiply,
  passingNaNs,
  quieten,
  type Real,
  type RealOperation,
  Rounding,
  withSign,
  zero,
} from '@callframe/emulator-core/float';
import { silently } from '../../processor/float-exceptions.ts';

/*
 * x87's transcendental functions, by Taylor series in fixed point. Each has the form `x × series(x)`, where the series
 * is near one, so that a small argument loses no precision.
 */

const places = 128;
const shift = BigInt(places);
const one = 1n << shift;
const unit = fromInteger(1n);
const silent: Environment = silently(Rounding.Nearest);

const pi = 0x3_243f6a88_85a308d3_13198a2e_03707344n;
const naturalLogOfTwo = 0xb17217f7_d1cf79ab_c9e3b398_03f2f6afn;
const binaryLogOfTen = 0x3_5269e12f_346e2bf9_24afdbfd_36bf6d33n;
/** The processor reduces angles with π cut to 66 bits, and its results show it. */
const reductionHalfPi = ((pi >> 64n) << 64n) >> 1n;

function toFixed({ negative, significand, exponent }: Real): bigint {
  const size = significand << BigInt(exponent + places);
  return negative ? -size : size;
}

/** Converts from fixed point. The lowest bit is set, to mark the value as inexact. */
function fromFixed(value: bigint): Real {
  return fromInteger(value | 1n, -places);
}

function times(left: bigint, right: bigint): bigint {
  return (left * right) / one;
}

function over(left: bigint, right: bigint): bigint {
  return (left << shift) / right;
}

/** `1 + x/d(1) + x²/(d(1) d(2)) + …` */
function factorialSeries(x: bigint, divisor: (index: number) => number): bigint {
  let sum = 0n;
  for (let term = one, index = 1; term !== 0n; term = times(term, x) / BigInt(divisor(index++))) sum += term;
  return sum;
}

/** `1 + x/3 + x²/5 + …` */
function oddSeries(x: bigint): bigint {
  let sum = 0n;
  for (let power = one, divisor = 1n; power !== 0n; power = times(power, x), divisor += 2n) sum += power / divisor;
  return sum;
}

function scaled(value: Real, factor: bigint): Real {
  return multiply(value, fromFixed(factor), silent);
}

export const constants = {
  pi: (): Real => fromFixed(pi),
  naturalLogOfTwo: (): Real => fromFixed(naturalLogOfTwo),
  decimalLogOfTwo: (): Real => fromFixed(over(one, binaryLogOfTen)),
  binaryLogOfTen: (): Real => fromFixed(binaryLogOfTen),
  binaryLogOfE: (): Real => fromFixed(over(one, naturalLogOfTwo)),
};

/** `2^x - 1`. The processor defines it from -1 to 1, and leaves other finite values unchanged. */
export function powerOfTwoLessOne(value: Real, environment: Environment): Real {
  if (value.category === Category.Infinite && value.negative) return fromInteger(-1n);
  if (value.category !== Category.Finite || compare(withSign(value, false), unit) > 0)
    return quieten(value, environment);
  const series = factorialSeries(times(toFixed(value), naturalLogOfTwo), (index) => index + 1);
  return scaled(value, times(series, naturalLogOfTwo));
}

/** The base-2 logarithm of a positive finite number, by `ln m = 2 atanh((m - 1) / (m + 1))` for an `m` near one. */
function binaryLog(value: Real): Real {
  const power = magnitude(multiply(value, fromInteger(3n, -1), silent));
  const near = finite(false, value.significand, value.exponent - power);
  const ratio = divide(add(near, fromInteger(-1n), silent), add(near, unit, silent), silent);
  const series = oddSeries(times(toFixed(ratio), toFixed(ratio)));
  return add(fromInteger(BigInt(power)), scaled(ratio, over(2n * series, naturalLogOfTwo)), silent);
}

/** `factor × log₂ value`. */
export const scaledLog: RealOperation = passingNaNs((value, factor, environment) => {
  if (value.category === Category.Zero) {
    if (factor.category === Category.Finite) environment.raise(Exception.DivisionByZero);
    return multiply(factor, infinity(true), environment);
  }
  if (value.negative) return invalid(environment);
  return multiply(factor, value.category === Category.Infinite ? value : binaryLog(value), environment);
});

/** `factor × log₂ (value + 1)`. */
export const scaledLogOfOneMore: RealOperation = passingNaNs((value, factor, environment) =>
  value.category === Category.Zero
    ? multiply(factor, value, environment)
    : scaledLog(add(value, unit, silent), factor, environment),
);

/** The sine and cosine of a finite angle below 2⁶³. */
export function sineAndCosine(angle: Real): { sine: Real; cosine: Real } {
  if (angle.category === Category.Zero) return { sine: angle, cosine: unit };
  const size = toFixed(withSign(angle, false));
  const quadrant = (size + reductionHalfPi / 2n) / reductionHalfPi;
  const rest = size - quadrant * reductionHalfPi;
  const square = -times(rest, rest);
  const reduced = quadrant === 0n ? withSign(angle, false) : fromInteger(rest, -places);
  const sine = scaled(
    reduced,
    factorialSeries(square, (index) => 2 * index * (2 * index + 1)),
  );
  const cosine = fromFixed(factorialSeries(square, (index) => 2 * index * (2 * index - 1)));
  const cycle = [sine, cosine, withSign(sine, !sine.negative), withSign(cosine, true)];
  const turned = cycle[Number(quadrant & 3n)];
  return { sine: withSign(turned, turned.negative !== angle.negative), cosine: cycle[Number((quadrant + 1n) & 3n)] };
}

/** The arctangent of a ratio from 0 to 1. Halving the angle twice makes the series converge quickly. */
function arctangent(ratio: Real): Real {
  let tangent = toFixed(ratio);
  let factor = 4n * one;
  for (let round = 0; round < 2; round++) {
    const divisor = one + integerRoot(one * one + tangent * tangent);
    tangent = over(tangent, divisor);
    factor = over(factor, divisor);
  }
  return scaled(ratio, times(factor, oddSeries(-times(tangent, tangent))));
}

/** The angle of the point (x, y). */
export const angleOf: RealOperation = passingNaNs((x, y) => {
  const [across, up] = [withSign(x, false), withSign(y, false)];
  const complement = (whole: bigint, part: Real): Real => add(fromFixed(whole), withSign(part, true), silent);
  let angle: Real;
  if (y.category === Category.Zero) angle = zero(false);
  else if (compare(across, up) === 0) angle = fromFixed(pi / 4n);
  else if (compare(across, up) > 0) angle = arctangent(divide(up, across, silent));
  else angle = complement(pi / 2n, arctangent(divide(across, up, silent)));
  return withSign(x.negative ? complement(pi, angle) : angle, y.negative);
});
