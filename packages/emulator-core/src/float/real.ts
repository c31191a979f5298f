/** What sort of value a `Real` is. */
export enum Category {
  Zero,
  Finite,
  Infinite,
  NotANumber,
}

/**
 * A floating-point number of any precision: `significand × 2^exponent`. A NaN's significand is 64 bits long: a leading
 * one, the quiet bit, and the payload.
 */
export interface Real {
  readonly category: Category;
  readonly negative: boolean;
  readonly significand: bigint;
  readonly exponent: number;
}

/** IEEE 754's rounding directions. */
export enum Rounding {
  Nearest,
  Down,
  Up,
  TowardZero,
}

/** IEEE 754's exceptions, as bits that can be combined. */
export enum Exception {
  Invalid = 1,
  DivisionByZero = 4,
  Overflow = 8,
  Underflow = 16,
  Inexact = 32,
}

/** How to round, where to note exceptions, and the choices that IEEE 754 leaves to each processor. */
export interface Environment {
  readonly rounding: Rounding;
  /** What an invalid operation gives. */
  readonly defaultNaN: Real;
  /** Whether a result that rounds up to the smallest normal number still underflows. */
  readonly isTinyBeforeRounding: boolean;
  raise(exceptions: number): void;
  /** Picks the operand that becomes the result when at least one is a NaN. The caller makes it quiet. */
  chooseNaN(left: Real, right: Real): Real;
  /** Told of each result that had to be rounded: whether its magnitude grew. */
  rounded?(awayFromZero: boolean): void;
}

/** A binary floating-point format. */
export interface Format {
  readonly precision: number;
  readonly exponentBits: number;
  /** The bits below the exponent. They equal `precision` in a format that stores its leading one. */
  readonly fractionBits: number;
}

export const halfFormat: Format = { precision: 11, exponentBits: 5, fractionBits: 10 };
export const singleFormat: Format = { precision: 24, exponentBits: 8, fractionBits: 23 };
export const doubleFormat: Format = { precision: 53, exponentBits: 11, fractionBits: 52 };

export const quietBit = 1n << 62n;

/** Stands for bits that are not a number of their format. Any operation on it is invalid. */
export const malformed: Real = { category: Category.NotANumber, negative: true, significand: 1n << 63n, exponent: 0 };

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

/** Whether a number is nonzero and smaller than every normal number of a format. */
export function isSubnormal(value: Real, format: Format): boolean {
  return value.category === Category.Finite && magnitude(value) < 1 - biasOf(format);
}

/** The number that some bits stand for. */
export function decodeReal(bits: bigint, format: Format): Real {
  const { precision, exponentBits, fractionBits } = format;
  const head = Number(bits >> BigInt(fractionBits));
  const negative = head >> exponentBits !== 0;
  const field = head & ((1 << exponentBits) - 1);
  const leadingOne = 1n << BigInt(precision - 1);
  let significand = BigInt.asUintN(fractionBits, bits);
  if (field !== 0 && fractionBits < precision) significand |= leadingOne;
  // In a format that stores its leading one, a pattern with an exponent but without that one is malformed.
  if (field !== 0 && significand < leadingOne) return malformed;
  if (field < (1 << exponentBits) - 1) {
    return finite(negative, significand, Math.max(field, 1) - biasOf(format) - precision + 1);
  }
  if (significand === leadingOne) return infinity(negative);
  return { category: Category.NotANumber, negative, significand: significand << BigInt(64 - precision), exponent: 0 };
}

/** Rounds a finite number to a multiple of `2^exponent`, and says whether that changed it. */
export function roundAt(
  value: Real,
  exponent: number,
  rounding: Rounding,
): { multiple: bigint; inexact: boolean; up: boolean } {
  const dropped = BigInt(exponent - value.exponent);
  if (dropped <= 0n) return { multiple: value.significand << -dropped, inexact: false, up: false };
  const kept = value.significand >> dropped;
  const rest = value.significand - (kept << dropped);
  const up =
    rounding === Rounding.Nearest
      ? rest + (kept & 1n) > 1n << (dropped - 1n)
      : rest !== 0n && rounding === (value.negative ? Rounding.Down : Rounding.Up);
  return { multiple: up ? kept + 1n : kept, inexact: rest !== 0n, up };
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
  const { multiple, inexact, up } = roundAt(value, power - precision + 1, rounding);
  const padding = BigInt(format.precision - precision);
  let significand = multiple << padding;
  if (significand === leadingOne * 2n) {
    significand = leadingOne;
    power++;
  }
  if (power > bias) {
    environment.raise(Exception.Overflow | Exception.Inexact);
    const away = rounding === Rounding.Nearest || rounding === (value.negative ? Rounding.Down : Rounding.Up);
    environment.rounded?.(away);
    return away ? assemble(2 * bias + 1, leadingOne) : assemble(2 * bias, leadingOne * 2n - (1n << padding));
  }
  if (inexact) {
    // Rounded with no bound on the exponent, a number just below the smallest normal one may reach it.
    const reachesNormal =
      exact === -bias && roundAt(value, exact - precision + 1, rounding).multiple >> BigInt(precision) !== 0n;
    const isTiny = exact < 1 - bias && (environment.isTinyBeforeRounding || !reachesNormal);
    environment.raise(Exception.Inexact | (isTiny ? Exception.Underflow : 0));
    environment.rounded?.(up);
  }
  return assemble(significand < leadingOne ? 0 : power + bias, significand);
}
