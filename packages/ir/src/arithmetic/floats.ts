// A float constant is its IEEE 754 bit pattern in a bigint. Conversions go through exact fractions, so each is
// rounded once, to nearest even, whatever the format.
import { bitsOf, Type } from '../model/types.ts';

/** A float's exact value. For an infinity the denominator is zero; for a NaN the numerator is too. */
export interface Fraction {
  readonly negative: boolean;
  readonly numerator: bigint;
  readonly denominator: bigint;
}

export interface FloatFormat {
  /** Significant bits, the leading one included. */
  readonly precision: number;
  /** The width of the stored significand: only `f80` stores the leading bit. */
  readonly storedBits: number;
  readonly bias: number;
}

export function formatOf(type: Type): FloatFormat {
  if (bitsOf(type) === 32) return { precision: 24, storedBits: 23, bias: 127 };
  if (bitsOf(type) === 64) return { precision: 53, storedBits: 52, bias: 1023 };
  if (bitsOf(type) === 80) return { precision: 64, storedBits: 64, bias: 16383 };
  return { precision: 113, storedBits: 112, bias: 16383 };
}

export function signBit(type: Type): bigint {
  return 1n << BigInt(bitsOf(type) - 1);
}

export function bitLength(magnitude: bigint): number {
  const digits = magnitude.toString(16);
  return digits.length * 4 + 28 - Math.clz32(Number.parseInt(digits[0], 16));
}

/** The exact value of a float's bits. */
export function decodeFloat(type: Type, bits: bigint): Fraction {
  const { precision, storedBits, bias } = formatOf(type);
  const negative = bits >= signBit(type);
  const biased = Number(bits >> BigInt(storedBits)) & (2 * bias + 1);
  const fraction = BigInt.asUintN(precision - 1, bits);
  if (biased === 2 * bias + 1) return { negative, numerator: fraction === 0n ? 1n : 0n, denominator: 0n };
  const significand = biased === 0 ? fraction : fraction | (1n << BigInt(precision - 1));
  const exponent = BigInt(Math.max(biased, 1) - bias - (precision - 1));
  return exponent >= 0n
    ? { negative, numerator: significand << exponent, denominator: 1n }
    : { negative, numerator: significand, denominator: 1n << -exponent };
}

/** The bits of the float nearest to a value. */
export function encodeFloat(type: Type, { negative, numerator, denominator }: Fraction): bigint {
  const { precision, storedBits, bias } = formatOf(type);
  const leadingBit = 1n << BigInt(precision - 1);
  const pack = (biased: number, significand: bigint): bigint =>
    (negative ? signBit(type) : 0n) | (BigInt(biased) << BigInt(storedBits)) | BigInt.asUintN(storedBits, significand);
  if (denominator === 0n) return pack(2 * bias + 1, numerator === 0n ? leadingBit | (leadingBit >> 1n) : leadingBit);
  if (numerator === 0n) return pack(0, 0n);

  const scaled = (by: number): [bigint, bigint] =>
    by >= 0 ? [numerator << BigInt(by), denominator] : [numerator, denominator << BigInt(-by)];
  let exponent = bitLength(numerator) - bitLength(denominator);
  const [above, below] = scaled(-exponent);
  exponent = Math.max(above < below ? exponent - 1 : exponent, 1 - bias);

  const [dividend, divisor] = scaled(precision - 1 - exponent);
  let significand = dividend / divisor;
  const twiceRemainder = (dividend % divisor) * 2n;
  if (twiceRemainder > divisor || (twiceRemainder === divisor && significand & 1n)) significand++;
  if (significand === leadingBit * 2n) {
    significand = leadingBit;
    exponent++;
  }
  if (exponent > bias) return pack(2 * bias + 1, leadingBit);
  return pack(significand < leadingBit ? 0 : exponent + bias, significand);
}

const scratch = new DataView(new ArrayBuffer(8));

/** The bits of the float nearest to a JavaScript number. */
export function floatFromNumber(type: Type, value: number): bigint {
  if (Number.isNaN(value)) return encodeFloat(type, { negative: false, numerator: 0n, denominator: 0n });
  if (type === Type.F32) {
    scratch.setFloat32(0, value);
    return BigInt(scratch.getUint32(0));
  }
  scratch.setFloat64(0, value);
  const bits = scratch.getBigUint64(0);
  return type === Type.F64 ? bits : encodeFloat(type, decodeFloat(Type.F64, bits));
}

/** The JavaScript number nearest to a float. */
export function floatToNumber(type: Type, bits: bigint): number {
  if (type === Type.F32) {
    scratch.setUint32(0, Number(bits));
    return scratch.getFloat32(0);
  }
  scratch.setBigUint64(0, type === Type.F64 ? bits : encodeFloat(Type.F64, decodeFloat(type, bits)));
  return scratch.getFloat64(0);
}

/** The bits of a decimal (`-1.5e3`) or hexadecimal (`0x1.8p3`) literal, or undefined if the text is neither. */
export function parseFloatLiteral(type: Type, text: string): bigint | undefined {
  const hexadecimal = /^(-?)0x([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i.exec(text);
  const match = hexadecimal ?? /^(-?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', written = '0'] = match;
  const digits = whole + fraction;
  if (digits === '') return undefined;
  if (type === Type.F64 && !hexadecimal) return floatFromNumber(type, Number(text));
  // Past this bound every format overflows or underflows, so a huge exponent costs no time.
  const bound = 17000 + 4 * digits.length;
  const exponent = Math.max(-bound, Math.min(bound, Number(written) - fraction.length * (hexadecimal ? 4 : 1)));
  const scale = (hexadecimal ? 2n : 10n) ** BigInt(Math.abs(exponent));
  const significand = BigInt(hexadecimal ? `0x${digits}` : digits);
  return encodeFloat(type, {
    negative: sign === '-',
    numerator: exponent > 0 ? significand * scale : significand,
    denominator: exponent > 0 ? 1n : scale,
  });
}
