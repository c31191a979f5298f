import { load } from './integer-meanings.ts';
import type { Meanings } from './meanings.ts';

// WebAssembly rounds only to nearest and has no exception flags. A guest does anything else in a helper.

const scratch = new DataView(new ArrayBuffer(8));

/** `value` cut to an integer and brought into the range of `width` bits. NaN gives 0. */
function saturate(value: number, width: number, signed: boolean): bigint {
  if (Number.isNaN(value)) return 0n;
  const lowest = signed ? -(1n << BigInt(width - 1)) : 0n;
  const highest = lowest + (1n << BigInt(width)) - 1n;
  return BigInt.asIntN(width, value >= highest ? highest : value <= lowest ? lowest : BigInt(Math.trunc(value)));
}

/** `Math.round` breaks ties upward, and WebAssembly toward the even integer. */
function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** Folds the bits that a double cannot hold into one above them, so that going by way of a double rounds only once. */
function toSingle(value: bigint): number {
  if (value < 0n) return -toSingle(-value);
  return Math.fround(Number(value >> 53n && value & 0x7ffn ? (value & ~0x7ffn) | 0x800n : value));
}

function meaningsFor(
  type: 'f32' | 'f64',
  narrow: (value: number) => number,
  fromBig: (value: bigint) => number,
): Meanings {
  // Of two NaNs the first wins, though JavaScript may swap the operands of a sum or product.
  const arithmetic = (operate: (left: number, right: number) => number) => (left: number, right: number) =>
    narrow(operate(left, Number.isNaN(left) ? 0 : right));
  return {
    [`${type}.add`]: arithmetic((left, right) => left + right),
    [`${type}.sub`]: arithmetic((left, right) => left - right),
    [`${type}.mul`]: arithmetic((left, right) => left * right),
    [`${type}.div`]: arithmetic((left, right) => left / right),
    [`${type}.min`]: arithmetic(Math.min),
    [`${type}.max`]: arithmetic(Math.max),
    // The quotient 0/0 is the NaN that the host's processor makes, as translated code would.
    [`${type}.sqrt`]: (value: number) => (value < 0 ? (value - value) / (value - value) : narrow(Math.sqrt(value))),
    [`${type}.abs`]: Math.abs,
    [`${type}.neg`]: (value: number) => -value,
    [`${type}.ceil`]: Math.ceil,
    [`${type}.floor`]: Math.floor,
    [`${type}.trunc`]: Math.trunc,
    [`${type}.nearest`]: roundToEven,
    [`${type}.convert_i32_s`]: narrow,
    [`${type}.convert_i32_u`]: (value: number) => narrow(value >>> 0),
    [`${type}.convert_i64_s`]: fromBig,
    [`${type}.convert_i64_u`]: (value: bigint) => fromBig(BigInt.asUintN(64, value)),
    [`i32.trunc_sat_${type}_s`]: (value: number) => Number(saturate(value, 32, true)),
    [`i32.trunc_sat_${type}_u`]: (value: number) => Number(saturate(value, 32, false)),
    [`i64.trunc_sat_${type}_s`]: (value: number) => saturate(value, 64, true),
    [`i64.trunc_sat_${type}_u`]: (value: number) => saturate(value, 64, false),
    [`${type}.eq`]: (left: number, right: number) => +(left === right),
    [`${type}.ne`]: (left: number, right: number) => +(left !== right),
    [`${type}.lt`]: (left: number, right: number) => +(left < right),
    [`${type}.le`]: (left: number, right: number) => +(left <= right),
    [`${type}.gt`]: (left: number, right: number) => +(left > right),
    [`${type}.ge`]: (left: number, right: number) => +(left >= right),
  };
}

export const floatMeanings: Meanings = {
  ...meaningsFor('f32', Math.fround, toSingle),
  ...meaningsFor('f64', (value) => value, Number),
  'f32.load': load((view, at) => view.getFloat32(at, true)),
  'f64.load': load((view, at) => view.getFloat64(at, true)),
  'f32.reinterpret_i32': (bits: number) => {
    scratch.setInt32(0, bits);
    return scratch.getFloat32(0);
  },
  'f64.reinterpret_i64': (bits: bigint) => {
    scratch.setBigInt64(0, bits);
    return scratch.getFloat64(0);
  },
  'i32.reinterpret_f32': (value: number) => {
    scratch.setFloat32(0, value);
    return scratch.getInt32(0);
  },
  'i64.reinterpret_f64': (value: number) => {
    scratch.setFloat64(0, value);
    return scratch.getBigInt64(0);
  },
  'f64.promote_f32': (value: number) => value,
  'f32.demote_f64': Math.fround,
};
