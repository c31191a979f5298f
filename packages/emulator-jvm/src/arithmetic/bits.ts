/* The library's methods on bit patterns. Compiled C uses them as instructions, so they are computations too. */
import type { Computation } from './computations.ts';
import { long, longDivision, shiftLeft, shiftRightUnsigned, wide } from './longs.ts';
import { bitsOfReal, realFromBits } from './reals.ts';

export function bitsOfFloat(value: number): number {
  return bitsOfReal('F', value).getInt32(0);
}

export function bitsOfDouble(value: number): number {
  const bits = bitsOfReal('D', value);
  return long(bits.getInt32(4), bits.getInt32(0));
}

function countOnes(value: number): number {
  const pairs = value - ((value >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function trailingZeros(value: number): number {
  return 32 - Math.clz32(~value & (value - 1));
}

function reverseBytes(value: number): number {
  return (value << 24) | ((value & 0xff00) << 8) | ((value >>> 8) & 0xff00) | (value >>> 24);
}

function rotateLong(low: number, high: number, count: number): number {
  const left = shiftLeft(low, high, count);
  const leftHigh = wide.high;
  return long(left | shiftRightUnsigned(low, high, -count), leftHigh | wide.high);
}

export function computations(table: Record<string, Computation>): Record<string, { computation: Computation }> {
  return Object.fromEntries(
    Object.entries(table).map(([method, computation]) => [`static ${method}`, { computation }]),
  );
}

export const INTEGER_BITS = computations({
  'int bitCount(int)': countOnes,
  'int numberOfLeadingZeros(int)': Math.clz32,
  'int numberOfTrailingZeros(int)': trailingZeros,
  'int highestOneBit(int)': (value) => value && 1 << (31 - Math.clz32(value)),
  'int reverseBytes(int)': reverseBytes,
  'int rotateLeft(int, int)': (value, count) => (value << count) | (value >>> -count),
  'int rotateRight(int, int)': (value, count) => (value >>> count) | (value << -count),
  'int compareUnsigned(int, int)': (first, second) => Math.sign((first >>> 0) - (second >>> 0)),
  'long toUnsignedLong(int)': (value) => long(value, 0),
});

export const LONG_BITS = computations({
  'int bitCount(long)': (low, high) => countOnes(low) + countOnes(high),
  'int numberOfLeadingZeros(long)': (low, high) => (high ? Math.clz32(high) : 32 + Math.clz32(low)),
  'int numberOfTrailingZeros(long)': (low, high) => (low ? trailingZeros(low) : 32 + trailingZeros(high)),
  'long reverseBytes(long)': (low, high) => long(reverseBytes(high), reverseBytes(low)),
  'long rotateLeft(long, int)': rotateLong,
  'long rotateRight(long, int)': (low, high, count) => rotateLong(low, high, -count),
  'long divideUnsigned(long, long)': longDivision('quotient', false),
  'long remainderUnsigned(long, long)': longDivision('remainder', false),
});

export const FLOAT_BITS = computations({
  'int floatToRawIntBits(float)': bitsOfFloat,
  'int floatToIntBits(float)': (value) => (Number.isNaN(+value) ? 0x7fc00000 : bitsOfFloat(value)),
  'float intBitsToFloat(int)': (bits) => realFromBits('F', bits),
});

export const DOUBLE_BITS = computations({
  'long doubleToRawLongBits(double)': bitsOfDouble,
  'long doubleToLongBits(double)': (value) => (Number.isNaN(+value) ? long(0, 0x7ff80000) : bitsOfDouble(value)),
  'double longBitsToDouble(long)': (low, high) => realFromBits('D', high, low),
});
