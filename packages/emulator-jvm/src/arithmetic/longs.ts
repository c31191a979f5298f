/* A long is two ints, low and high. A function that gives one returns the low half and leaves the high in `wide`. */
import { Raise } from '../interruptions.ts';

export const wide = { high: 0 };

const TWO_TO_32 = 2 ** 32;
/** A long whose high half is smaller than this is exact as a double, and so is the integer part of a quotient. */
const EXACT_HIGH = 2 ** 20;

export function long(low: number, high: number): number {
  wide.high = high | 0;
  return low | 0;
}

export function joinLong(low: number, high: number): bigint {
  return (BigInt(high) << 32n) | BigInt(low >>> 0);
}

export function splitLong(value: bigint): number {
  return long(Number(BigInt.asIntN(32, value)), Number(BigInt.asIntN(32, value >> 32n)));
}

export function longToDouble(low: number, high: number): number {
  return high * TWO_TO_32 + (low >>> 0);
}

/** Avoids double rounding: the low bits that a double cannot hold are first folded into one sticky bit. */
export function longToFloat(low: number, high: number): number {
  const isExact = Math.abs(high) < EXACT_HIGH;
  return Math.fround(longToDouble(isExact || (low & 0x7ff) === 0 ? low : (low & ~0x7ff) | 0x800, high));
}

export function doubleToLong(value: number): number {
  if (value >= 2 ** 63) return long(-1, 0x7fffffff);
  if (value <= -(2 ** 63)) return long(0, 0x80000000);
  return long(value, Math.floor(Math.trunc(value) / TWO_TO_32));
}

export function addLongs(low: number, high: number, otherLow: number, otherHigh: number): number {
  const sum = (low + otherLow) | 0;
  return long(sum, high + otherHigh + Number(sum >>> 0 < low >>> 0));
}

export function subtractLongs(low: number, high: number, otherLow: number, otherHigh: number): number {
  return long(low - otherLow, high - otherHigh - Number(low >>> 0 < otherLow >>> 0));
}

/** The high half of the product of two unsigned ints. */
function upperProduct(first: number, second: number): number {
  const firstLow = first & 0xffff;
  const secondLow = second & 0xffff;
  const middle = (Math.imul(first >>> 16, secondLow) + (Math.imul(firstLow, secondLow) >>> 16)) | 0;
  const other = (Math.imul(firstLow, second >>> 16) + (middle & 0xffff)) | 0;
  return (Math.imul(first >>> 16, second >>> 16) + (middle >>> 16) + (other >>> 16)) | 0;
}

export function multiplyLongs(low: number, high: number, otherLow: number, otherHigh: number): number {
  const crossed = Math.imul(low, otherHigh) + Math.imul(high, otherLow);
  return long(Math.imul(low, otherLow), upperProduct(low, otherLow) + crossed);
}

export function checkDivisor(bits: number): void {
  if (bits === 0) throw new Raise('ArithmeticException', '/ by zero');
}

type LongOperation = (low: number, high: number, otherLow: number, otherHigh: number) => number;

export function longDivision(result: 'quotient' | 'remainder', isSigned: boolean): LongOperation {
  const least = isSigned ? -EXACT_HIGH : 0;
  const wantsQuotient = result === 'quotient';
  return (low, high, otherLow, otherHigh) => {
    checkDivisor(otherLow | otherHigh);
    if (high >= least && high < EXACT_HIGH && otherHigh >= least && otherHigh < EXACT_HIGH) {
      const dividend = longToDouble(low, high);
      const divisor = longToDouble(otherLow, otherHigh);
      const quotient = Math.trunc(dividend / divisor);
      return doubleToLong(wantsQuotient ? quotient : dividend - quotient * divisor);
    }
    const dividend = joinLong(low, isSigned ? high : high >>> 0);
    const divisor = joinLong(otherLow, isSigned ? otherHigh : otherHigh >>> 0);
    return splitLong(wantsQuotient ? dividend / divisor : dividend % divisor);
  };
}

// JavaScript takes a shift's count modulo 32, so `>>> 1 >>> ~count` shifts by `32 - count` even when that is 32.

export function shiftLeft(low: number, high: number, count: number): number {
  return count & 32 ? long(0, low << count) : long(low << count, (high << count) | ((low >>> 1) >>> ~count));
}

export function shiftRight(low: number, high: number, count: number): number {
  return count & 32 ? long(high >> count, high >> 31) : long((low >>> count) | ((high << 1) << ~count), high >> count);
}

export function shiftRightUnsigned(low: number, high: number, count: number): number {
  return count & 32 ? long(high >>> count, 0) : long((low >>> count) | ((high << 1) << ~count), high >>> count);
}

export function compareLongs(low: number, high: number, otherLow: number, otherHigh: number): number {
  if (high !== otherHigh) return high < otherHigh ? -1 : 1;
  return Number(low >>> 0 > otherLow >>> 0) - Number(low >>> 0 < otherLow >>> 0);
}
