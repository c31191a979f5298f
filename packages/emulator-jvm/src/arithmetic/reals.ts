/*
 * Floats and doubles are JavaScript numbers, but a number cannot be trusted with a NaN's bits: widening a float makes a
 * signalling NaN quiet, and engines replace one NaN with another as they please. C copies integers through floats, in
 * unions, so every bit matters. A NaN that comes from memory or from bits is therefore an `ExactNaN`. Moves carry it
 * like any value, and arithmetic sees a plain NaN through `valueOf`.
 */

export type Real = 'F' | 'D';

class ExactNaN {
  /** A float's bits are all in `high`. */
  constructor(
    readonly high: number,
    readonly low: number,
    private readonly value: number,
  ) {}

  valueOf(): number {
    return this.value;
  }
}

const scratch = new DataView(new ArrayBuffer(8));

/** A slot's float or double, which is typed as a number even when it is an `ExactNaN`. */
export function readReal(view: DataView, type: Real, offset: number, isLittle: boolean): number {
  const value = type === 'F' ? view.getFloat32(offset, isLittle) : view.getFloat64(offset, isLittle);
  if (!Number.isNaN(value)) return value;
  const word = (at: number): number => view.getInt32(offset + at, isLittle);
  const exact =
    type === 'F'
      ? new ExactNaN(word(0), 0, value)
      : new ExactNaN(word(isLittle ? 4 : 0), word(isLittle ? 0 : 4), value);
  return exact as unknown as number;
}

export function writeReal(
  view: DataView,
  type: Real,
  offset: number,
  value: number | ExactNaN,
  isLittle: boolean,
): void {
  if (typeof value === 'number' && type === 'F') view.setFloat32(offset, value, isLittle);
  else if (typeof value === 'number') view.setFloat64(offset, value, isLittle);
  else if (type === 'F') view.setInt32(offset, value.high, isLittle);
  else view.setBigInt64(offset, (BigInt(value.high) << 32n) | BigInt(value.low >>> 0), isLittle);
}

export function realFromBits(type: Real, high: number, low = 0): number {
  scratch.setInt32(0, high);
  scratch.setInt32(4, low);
  return readReal(scratch, type, 0, false);
}

/** A view of a value's bits, the most significant first. It is valid until the next call. */
export function bitsOfReal(type: Real, value: number): DataView {
  writeReal(scratch, type, 0, value, false);
  return scratch;
}

/** Negation flips the sign bit and nothing else, even of a NaN. */
export function negateReal(type: Real, value: number): number {
  if (!Number.isNaN(+value)) return -value;
  const bits = bitsOfReal(type, value);
  return realFromBits(type, bits.getInt32(0) ^ (1 << 31), bits.getInt32(4));
}
