import {
  bitLength,
  Category,
  type Environment,
  Exception,
  finite,
  fromInteger,
  infinity,
  magnitude,
  malformed,
  quietBit,
  type Real,
  Rounding,
  roundAt,
  withSign,
  zero,
} from './real.ts';

// Results are not yet rounded: they are exact, or have extra bits, the lowest of which is set if any further bit is (a
// sticky bit).

export type RealOperation = (left: Real, right: Real, environment: Environment) => Real;

export function isNotANumber(value: Real): boolean {
  return value.category === Category.NotANumber;
}

export function isSignalling(value: Real): boolean {
  return isNotANumber(value) && !(value.significand & quietBit);
}

export function invalid(environment: Environment): Real {
  environment.raise(Exception.Invalid);
  return environment.defaultNaN;
}

/** A value as it passes through an operation: a signalling NaN is reported and made quiet. */
export function quieten(value: Real, environment: Environment): Real {
  if (value === malformed) return invalid(environment);
  if (!isSignalling(value)) return value;
  environment.raise(Exception.Invalid);
  return { ...value, significand: value.significand | quietBit };
}

/** Extends an operation on numbers to NaNs, by the environment's rule. */
export function passingNaNs(operate: RealOperation): RealOperation {
  return (left, right, environment) => {
    if (!isNotANumber(left) && !isNotANumber(right)) return operate(left, right, environment);
    if (left === malformed || right === malformed) return invalid(environment);
    if (isSignalling(left) || isSignalling(right)) environment.raise(Exception.Invalid);
    return quieten(environment.chooseNaN(left, right), environment);
  };
}

function signedAt(value: Real, exponent: number): bigint {
  return (value.negative ? -value.significand : value.significand) << BigInt(value.exponent - exponent);
}

export const add: RealOperation = passingNaNs((left, right, environment) => {
  if (left.category === Category.Infinite) {
    return right.category === Category.Infinite && left.negative !== right.negative ? invalid(environment) : left;
  }
  if (right.category === Category.Infinite) return right;
  const exponent = Math.min(left.exponent, right.exponent);
  const sum = signedAt(left, exponent) + signedAt(right, exponent);
  if (sum !== 0n) return fromInteger(sum, exponent);
  return zero(left.negative === right.negative ? left.negative : environment.rounding === Rounding.Down);
});

export const subtract: RealOperation = passingNaNs((left, right, environment) =>
  add(left, withSign(right, !right.negative), environment),
);

export const multiply: RealOperation = passingNaNs((left, right, environment) => {
  const negative = left.negative !== right.negative;
  if (left.category === Category.Infinite || right.category === Category.Infinite) {
    return left.category === Category.Zero || right.category === Category.Zero
      ? invalid(environment)
      : infinity(negative);
  }
  return finite(negative, left.significand * right.significand, left.exponent + right.exponent);
});

export const divide: RealOperation = passingNaNs((left, right, environment) => {
  const negative = left.negative !== right.negative;
  if (left.category === right.category && left.category !== Category.Finite) return invalid(environment);
  if (left.category === Category.Infinite) return infinity(negative);
  if (right.category === Category.Infinite) return zero(negative);
  if (right.category === Category.Zero) {
    environment.raise(Exception.DivisionByZero);
    return infinity(negative);
  }
  const extra = 70 + bitLength(right.significand);
  const dividend = left.significand << BigInt(extra);
  const quotient = dividend / right.significand;
  const sticky = quotient * right.significand === dividend ? 0n : 1n;
  return finite(negative, quotient | sticky, left.exponent - right.exponent - extra);
});

export function integerRoot(square: bigint): bigint {
  let root = 1n << BigInt((bitLength(square) + 1) >> 1);
  for (let next = (root + square / root) >> 1n; next < root; next = (root + square / root) >> 1n) root = next;
  return root;
}

export function squareRoot(value: Real, environment: Environment): Real {
  if (isNotANumber(value) || value.category === Category.Zero) return quieten(value, environment);
  if (value.negative) return invalid(environment);
  if (value.category === Category.Infinite) return value;
  const extra = 140 + (value.exponent & 1);
  const square = value.significand << BigInt(extra);
  const root = integerRoot(square);
  return finite(false, root * root === square ? root : root | 1n, (value.exponent - extra) / 2);
}

/** Negative, zero or positive as `left` is less, equal or greater; NaN if they are unordered. */
export function compare(left: Real, right: Real): number {
  if (isNotANumber(left) || isNotANumber(right)) return Number.NaN;
  if (left.category === Category.Infinite || right.category === Category.Infinite) {
    const side = (value: Real): number => (value.category !== Category.Infinite ? 0 : value.negative ? -1 : 1);
    return side(left) - side(right);
  }
  const exponent = Math.min(left.exponent, right.exponent);
  return Number(signedAt(left, exponent) - signedAt(right, exponent));
}

function noteRounding(awayFromZero: boolean, environment: Environment): void {
  environment.raise(Exception.Inexact);
  environment.rounded?.(awayFromZero);
}

export function roundToIntegral(value: Real, environment: Environment): Real {
  if (value.category !== Category.Finite || value.exponent >= 0) return quieten(value, environment);
  const { multiple, inexact, up } = roundAt(value, 0, environment.rounding);
  if (inexact) noteRounding(up, environment);
  return finite(value.negative, multiple, 0);
}

/** A signed integer of `width` bits. A value that does not fit is invalid, and gives undefined. */
export function toInteger(
  value: Real,
  width: number,
  rounding: Rounding,
  environment: Environment,
): bigint | undefined {
  if (value.category === Category.Zero) return 0n;
  if (value.category === Category.Finite && magnitude(value) < width) {
    const { multiple, inexact, up } = roundAt(value, 0, rounding);
    const integer = value.negative ? -multiple : multiple;
    if (BigInt.asIntN(width, integer) === integer) {
      if (inexact) noteRounding(up, environment);
      return integer;
    }
  }
  environment.raise(Exception.Invalid);
  return undefined;
}

/** `value × 2^power`, with the power cut to an integer. */
export const scale: RealOperation = passingNaNs((value, power, environment) => {
  if (power.category === Category.Infinite) {
    if (value.category === (power.negative ? Category.Infinite : Category.Zero)) return invalid(environment);
    return power.negative ? zero(value.negative) : infinity(value.negative);
  }
  if (value.category !== Category.Finite || power.category === Category.Zero) return value;
  const shift = magnitude(power) > 16 ? 1 << 17 : Number(roundAt(power, 0, Rounding.TowardZero).multiple);
  return finite(value.negative, value.significand, value.exponent + (power.negative ? -shift : shift));
});

/** The remainder of finite numbers and the size of their quotient, which is rounded toward zero or to nearest. */
export function remainder(left: Real, right: Real, nearest: boolean): { rest: Real; quotient: bigint } {
  const exponent = Math.min(left.exponent, right.exponent);
  const dividend = left.significand << BigInt(left.exponent - exponent);
  const divisor = right.significand << BigInt(right.exponent - exponent);
  const quotient = dividend / divisor;
  const rest = dividend - quotient * divisor;
  if (nearest && 2n * rest + (quotient & 1n) > divisor) {
    return { rest: finite(!left.negative, divisor - rest, exponent), quotient: quotient + 1n };
  }
  return { rest: finite(left.negative, rest, exponent), quotient };
}
