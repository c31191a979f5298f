// Shifts and rotations. x86 shifts no bytes and no signed 64-bit lanes, and before AVX2 all lanes by the same count.
import { Op } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import { multiply } from './arithmetic.ts';
import { choose, compare, signsOf } from './masks.ts';
import { shuffle, shuffleBytes } from './shuffles.ts';
import type { Vector, VectorWriter } from './writer.ts';

/** One count for all lanes, less than their width: a constant, or the low 64 bits of a vector. */
export type CommonCount = number | { readonly vector: Vector };

const LEFT = [Mnemonic.Psllw, Mnemonic.Psllw, Mnemonic.Pslld, Mnemonic.Psllq];
const RIGHT = [Mnemonic.Psrlw, Mnemonic.Psrlw, Mnemonic.Psrld, Mnemonic.Psrlq];

/** Bytes are shifted as words, and then the bits that came from the neighbouring byte are cleared. */
function shiftLogically(v: VectorWriter, isLeft: boolean, a: Vector, count: CommonCount): Vector {
  const mnemonic = v.choose(isLeft ? LEFT : RIGHT);
  if (isLeft && count === 1) return v.add(a, a);
  if (v.lane > 1) return v.shift(mnemonic, a, count);
  if (typeof count === 'number')
    return v.and(v.shift(mnemonic, a, count), v.all(isLeft ? 0xff << count : 0xff >> count));
  const receivers = v.withLanes(2).all(isLeft ? 0xff00 : 0x00ff);
  return v.or(v.shift(mnemonic, v.and(a, receivers), count), v.andNot(receivers, v.shift(mnemonic, a, count)));
}

/** Turns a logical shift into an arithmetic one, given where the sign bits went: (x ^ sign) - sign. */
function extendSigns(v: VectorWriter, shifted: Vector, signs: Vector): Vector {
  return v.subtract(v.xor(shifted, signs), signs);
}

export function shiftAll(v: VectorWriter, op: Op, a: Vector, count: CommonCount): Vector {
  if (count === 0) return a;
  if (op === Op.Rotl || op === Op.Rotr) return rotateAll(v, op === Op.Rotl, a, count);
  if (op !== Op.AShr) return shiftLogically(v, op === Op.Shl, a, count);
  if (v.lane === 2 || v.lane === 4) return v.shift(v.lane === 2 ? Mnemonic.Psraw : Mnemonic.Psrad, a, count);
  if (count === v.laneBits - 1) return signsOf(v, a);
  const signs = typeof count === 'number' ? v.signBits >> BigInt(count) : shiftLogically(v, false, v.signBits, count);
  return extendSigns(v, shiftLogically(v, false, a, count), signs);
}

function rotateAll(v: VectorWriter, isLeft: boolean, a: Vector, count: CommonCount): Vector {
  if (typeof count === 'number' && count % 8 === 0 && (v.has('ssse3') || count % 16 === 0)) {
    const step = isLeft ? v.lane - count / 8 : count / 8;
    return shuffleBytes(v, a, (byte) => (byte + step) % v.lane);
  }
  const rest =
    typeof count === 'number'
      ? v.laneBits - count
      : { vector: v.half.withLanes(8).subtract(BigInt(v.laneBits), count.vector) };
  return v.or(shiftLogically(v, isLeft, a, count), shiftLogically(v, !isLeft, a, rest));
}

/** Shifts each lane by the count in the same lane of `given`, modulo the width. */
export function shiftEach(v: VectorWriter, a: Vector, given: Vector, op: Op): Vector {
  if (op === Op.Rotl || op === Op.Rotr) {
    const [first, second] = op === Op.Rotl ? [Op.Shl, Op.LShr] : [Op.LShr, Op.Shl];
    return v.or(shiftEach(v, a, given, first), shiftEach(v, a, v.subtract(0n, given), second));
  }
  if (op === Op.Shl && typeof given === 'bigint' && (v.lane === 2 || (v.lane === 4 && !v.has('avx2')))) {
    const factors = v.constant((lane) => 1n << ((given >> BigInt(lane * v.laneBits)) & BigInt(v.laneBits - 1)));
    return multiply(v, a, factors);
  }
  if (v.lane < (v.has('avx2') ? 4 : 8)) return shiftBitByBit(v, op, a, given);
  const counts = v.and(given, v.all(v.laneBits - 1));
  if (op !== Op.AShr) return shiftEachLogically(v, op, a, counts);
  if (v.lane === 4) return v.binary(Mnemonic.Vpsravd, a, counts);
  const [shifted, signs] = [a, v.signBits].map((each) => shiftEachLogically(v, Op.LShr, each, counts));
  return extendSigns(v, shifted, signs);
}

/** Without AVX2 there are just two lanes here, and the whole vector is shifted once for each. */
function shiftEachLogically(v: VectorWriter, op: Op, a: Vector, counts: Vector): Vector {
  if (v.has('avx2') && op === Op.Shl) return v.binary(v.lane === 4 ? Mnemonic.Vpsllvd : Mnemonic.Vpsllvq, a, counts);
  if (v.has('avx2')) return v.binary(v.lane === 4 ? Mnemonic.Vpsrlvd : Mnemonic.Vpsrlvq, a, counts);
  const [first, second] = [counts, shuffle(v, counts, counts, [1, 1])].map((vector) => shiftAll(v, op, a, { vector }));
  return shuffle(v, first, second, [0, 3]);
}

/** A barrel shifter: each bit of a count chooses whether its lane moves by that power of two. */
function shiftBitByBit(v: VectorWriter, op: Op, a: Vector, counts: Vector): Vector {
  let result = a;
  for (let step = 1; step < v.laneBits; step *= 2) {
    const bits = v.and(counts, v.all(step));
    if (bits === 0n) continue;
    result = choose(v, compare(v, Op.Eq, bits, 0n), result, shiftAll(v, op, result, step));
  }
  return result;
}
