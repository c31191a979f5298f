export enum Category {
  Zero,
  Finite,
  Infinite,
  NotANumber,
}

/**
 * A floating-point number of any precision: `significand × 2^exponent`. A NaN's significand is 64 bits long, laid out
 * as in the 80-bit format.
 */
export interface Real {
  readonly category: Category;
  readonly negative: boolean;
  readonly significand: bigint;
  readonly exponent: number;
}

/** Numbered as in the x87 control word and in `mxcsr`. */
export enum Rounding {
  Nearest,
  Down,
  Up,
  TowardZero,
}

/** Bits of the x87 status word and of `mxcsr`. */
export enum Exception {
  Invalid = 1,
  DivisionByZero = 4,
  Overflow = 8,
  Underflow = 16,
  Inexact = 32,
}

/** How to round, and where to note exceptions. */
export interface Environment {
  readonly rounding: Rounding;
  raise(exceptions: number): void;
}

export interface Format {
  readonly precision: number;
  readonly exponentBits: number;
  /** The bits below the exponent. Only the 80-bit format stores its leading one. */
  readonly fractionBits: number;
}

export const singleFormat: Format = { precision: 24, exponentBits: 8, fractionBits: 23 };
export const doubleFormat: Format = { precision: 53, exponentBits: 11, fractionBits: 52 };
export const extendedFormat: Format = { precision: 64, exponentBits: 15, fractionBits: 64 };

export const quietBit = 1n << 62n;

/** The NaN that an invalid operation gives. */
export const indefinite: Real = { category: Category.NotANumber, negative: true, significand: 3n << 62n, exponent: 0 };

/** Stands for an empty register or a malformed number. It acts as a signalling NaN that outranks all others. */
export const rejected: Real = { ...indefinite, significand: 1n << 63n };

export function zero(negative: boolean): Real {
  return { category: Category.Zero, negative, significand: 0n, exponent: 0 };
}

export function infinity(negative: boolean): Real {
  return { category: Category.Infinite, negative, significand: 0n, exponent: 0 };
}

export function finite(negative: boolean, significand: bigint, exponent: number): Real {
  return significand === 0n ? zero(negative) : { category: Category.Finite, negative, significand, exponent };
}

export function fromInteger(value: bigint, exponent: number = 0): Real {
  return finite(value < 0n, value < 0n ? -value : value, exponent);
}

export function withSign({ category, significand, exponent }: Real, negative: boolean): Real {
  return { category, negative, significand, exponent };
}

export function bitLength(value: bigint): number {
  const digits = value.toString(16);
  return digits.length * 4 + 28 - Math.clz32(Number.parseInt(digits[0], 16));
}

/** The power of two of a finite number's leading bit. */
export function magnitude(value: Real): number {
  return value.exponent + bitLength(value.significand) - 1;
}

function biasOf(format: Format): number {
  return (1 << (format.exponentBits - 1)) - 1;
}

export function decodeReal(bits: bigint, format: Format): Real {
  const { precision, exponentBits, fractionBits } = format;
  const head = Number(bits >> BigInt(fractionBits));
  const negative = head >> exponentBits !== 0;
  const field = head & ((1 << exponentBits) - 1);
  const leadingOne = 1n << BigInt(precision - 1);
  let significand = BigInt.asUintN(fractionBits, bits);
  if (field !== 0 && fractionBits < precision) significand |= leadingOne;
  // The 80-bit format can spell numbers without their leading one.
  if (field !== 0 && significand < leadingOne) return rejected;
  if (field < (1 << exponentBits) - 1) {
    return finite(negative, significand, Math.max(field, 1) - biasOf(format) - precision + 1);
  }
  if (significand === leadingOne) return infinity(negative);
  return { category: Category.NotANumber, negative, significand: significand << BigInt(64 - precision), exponent: 0 };
}

/** Rounds a finite number to a multiple of `2^exponent`, and says whether that changed it. */
export function roundAt(value: Real, exponent: number, rounding: Rounding): { multiple: bigint; inexact: boolean } {
  const dropped = BigInt(exponent - value.exponent);
  if (dropped <= 0n) return { multiple: value.significand << -dropped, inexact: false };
  const kept = value.significand >> dropped;
  const rest = value.significand - (kept << dropped);
  const up =
    rounding === Rounding.Nearest
      ? rest + (kept & 1n) > 1n << (dropped - 1n)
      : rest !== 0n && rounding === (value.negative ? Rounding.Down : Rounding.Up);
  return { multiple: up ? kept + 1n : kept, inexact: rest !== 0n };
}

/** Rounds to a format, or to fewer bits of precision within its range, and gives the bits. */
export function encodeReal(
  value: Real,
  format: Format,
  environment: Environment,
  precision: number = format.precision,
): bigint {
  const bias = biasOf(format);
  const assemble = (field: number, significand: bigint): bigint =>
    (BigInt((Number(value.negative) << format.exponentBits) | field) << BigInt(format.fractionBits)) |
    BigInt.asUintN(format.fractionBits, significand);
  const leadingOne = 1n << BigInt(format.precision - 1);
  if (value.category === Category.Zero) return assemble(0, 0n);
  if (value.category === Category.Infinite) return assemble(2 * bias + 1, leadingOne);
  if (value.category === Category.NotANumber) {
    return assemble(2 * bias + 1, value.significand >> BigInt(64 - format.precision));
  }
  const { rounding } = environment;
  const exact = magnitude(value);
  let power = Math.max(exact, 1 - bias);
  const { multiple, inexact } = roundAt(value, power - precision + 1, rounding);
  const padding = BigInt(format.precision - precision);
  let significand = multiple << padding;
  if (significand === leadingOne * 2n) {
    significand = leadingOne;
    power++;
  }
  if (power > bias) {
    environment.raise(Exception.Overflow | Exception.Inexact);
    const away = rounding === Rounding.Nearest || rounding === (value.negative ? Rounding.Down : Rounding.Up);
    return away ? assemble(2 * bias + 1, leadingOne) : assemble(2 * bias, leadingOne * 2n - (1n << padding));
  }
  if (inexact) environment.raise(Exception.Inexact | (exact < 1 - bias ? Exception.Underflow : 0));
  return assemble(significand < leadingOne ? 0 : power + bias, significand);
}
