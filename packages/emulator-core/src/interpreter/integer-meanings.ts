import type { Meaning, Meanings } from './meanings.ts';

const signed = (value: bigint): bigint => BigInt.asIntN(64, value);
const unsigned = (value: bigint): bigint => BigInt.asUintN(64, value);
const low = (value: bigint): number => Number(BigInt.asIntN(32, value));
const high = (value: bigint): number => Number(value >> 32n);
const trailingZeros = (value: number): number => (value === 0 ? 32 : 31 - Math.clz32(value & -value));
const rotateLeft = (value: bigint, count: bigint): bigint =>
  signed((value << count) | (unsigned(value) >> (64n - count)));

export function countOnes(value: number): number {
  let count = 0;
  for (let rest = value; rest !== 0; rest &= rest - 1) count++;
  return count;
}

export function load(read: (view: DataView, at: number) => ReturnType<Meaning>): Meaning {
  return (index: number, _, offset: number, memory) => read(memory.view, (index >>> 0) + offset);
}

export function store<Stored>(write: (view: DataView, at: number, value: Stored) => void): Meaning {
  return (index: number, value: Stored, offset: number, memory) =>
    void write(memory.view, (index >>> 0) + offset, value);
}

export const integerMeanings: Meanings = {
  'i32.load': load((view, at) => view.getInt32(at, true)),
  'i32.load8_u': load((view, at) => view.getUint8(at)),
  'i32.load8_s': load((view, at) => view.getInt8(at)),
  'i32.load16_s': load((view, at) => view.getInt16(at, true)),
  'i32.load16_u': load((view, at) => view.getUint16(at, true)),
  'i64.load': load((view, at) => view.getBigInt64(at, true)),
  'i64.load32_u': load((view, at) => BigInt(view.getUint32(at, true))),
  'i32.store': store<number>((view, at, value) => view.setInt32(at, value, true)),
  'i32.store8': store<number>((view, at, value) => view.setInt8(at, value)),
  'i32.store16': store<number>((view, at, value) => view.setInt16(at, value, true)),
  'i64.store': store<bigint>((view, at, value) => view.setBigInt64(at, value, true)),

  'i32.eqz': (value: number) => +(value === 0),
  'i32.eq': (left: number, right: number) => +(left === right),
  'i32.ne': (left: number, right: number) => +(left !== right),
  'i32.lt_s': (left: number, right: number) => +(left < right),
  'i32.le_s': (left: number, right: number) => +(left <= right),
  'i32.gt_s': (left: number, right: number) => +(left > right),
  'i32.ge_s': (left: number, right: number) => +(left >= right),
  'i32.lt_u': (left: number, right: number) => +(left >>> 0 < right >>> 0),
  'i32.le_u': (left: number, right: number) => +(left >>> 0 <= right >>> 0),
  'i32.gt_u': (left: number, right: number) => +(left >>> 0 > right >>> 0),
  'i32.ge_u': (left: number, right: number) => +(left >>> 0 >= right >>> 0),
  'i32.clz': (value: number) => Math.clz32(value),
  'i32.ctz': trailingZeros,
  'i32.popcnt': countOnes,
  'i32.add': (left: number, right: number) => (left + right) | 0,
  'i32.sub': (left: number, right: number) => (left - right) | 0,
  'i32.mul': (left: number, right: number) => Math.imul(left, right),
  'i32.div_s': (left: number, right: number) => (left / right) | 0,
  'i32.div_u': (left: number, right: number) => ((left >>> 0) / (right >>> 0)) | 0,
  'i32.rem_s': (left: number, right: number) => (left % right) | 0,
  'i32.rem_u': (left: number, right: number) => ((left >>> 0) % (right >>> 0)) | 0,
  'i32.and': (left: number, right: number) => left & right,
  'i32.or': (left: number, right: number) => left | right,
  'i32.xor': (left: number, right: number) => left ^ right,
  'i32.shl': (value: number, count: number) => value << count,
  'i32.shr_s': (value: number, count: number) => value >> count,
  'i32.shr_u': (value: number, count: number) => (value >>> count) | 0,
  'i32.rotl': (value: number, count: number) => (value << count) | (value >>> -count),
  'i32.rotr': (value: number, count: number) => (value >>> count) | (value << -count),
  'i32.extend8_s': (value: number) => (value << 24) >> 24,
  'i32.extend16_s': (value: number) => (value << 16) >> 16,
  'i32.wrap_i64': low,

  'i64.eqz': (value: bigint) => +(value === 0n),
  'i64.eq': (left: bigint, right: bigint) => +(left === right),
  'i64.ne': (left: bigint, right: bigint) => +(left !== right),
  'i64.lt_s': (left: bigint, right: bigint) => +(left < right),
  'i64.le_s': (left: bigint, right: bigint) => +(left <= right),
  'i64.gt_s': (left: bigint, right: bigint) => +(left > right),
  'i64.ge_s': (left: bigint, right: bigint) => +(left >= right),
  'i64.lt_u': (left: bigint, right: bigint) => +(unsigned(left) < unsigned(right)),
  'i64.le_u': (left: bigint, right: bigint) => +(unsigned(left) <= unsigned(right)),
  'i64.gt_u': (left: bigint, right: bigint) => +(unsigned(left) > unsigned(right)),
  'i64.ge_u': (left: bigint, right: bigint) => +(unsigned(left) >= unsigned(right)),
  'i64.clz': (value: bigint) => BigInt(high(value) ? Math.clz32(high(value)) : 32 + Math.clz32(low(value))),
  'i64.ctz': (value: bigint) => BigInt(low(value) ? trailingZeros(low(value)) : 32 + trailingZeros(high(value))),
  'i64.popcnt': (value: bigint) => BigInt(countOnes(low(value)) + countOnes(high(value))),
  'i64.add': (left: bigint, right: bigint) => BigInt.asIntN(64, left + right),
  'i64.sub': (left: bigint, right: bigint) => BigInt.asIntN(64, left - right),
  'i64.mul': (left: bigint, right: bigint) => BigInt.asIntN(64, left * right),
  'i64.div_s': (left: bigint, right: bigint) => left / right,
  'i64.div_u': (left: bigint, right: bigint) => signed(unsigned(left) / unsigned(right)),
  'i64.rem_s': (left: bigint, right: bigint) => left % right,
  'i64.rem_u': (left: bigint, right: bigint) => signed(unsigned(left) % unsigned(right)),
  'i64.and': (left: bigint, right: bigint) => left & right,
  'i64.or': (left: bigint, right: bigint) => left | right,
  'i64.xor': (left: bigint, right: bigint) => left ^ right,
  'i64.shl': (value: bigint, count: bigint) => signed(value << (count & 63n)),
  'i64.shr_s': (value: bigint, count: bigint) => value >> (count & 63n),
  'i64.shr_u': (value: bigint, count: bigint) => signed(unsigned(value) >> (count & 63n)),
  'i64.rotl': (value: bigint, count: bigint) => rotateLeft(value, count & 63n),
  'i64.rotr': (value: bigint, count: bigint) => rotateLeft(value, -count & 63n),
  'i64.extend_i32_s': (value: number) => BigInt(value),
  'i64.extend_i32_u': (value: number) => BigInt(value >>> 0),
};
