// Multiplication, and the other integer operations that take more than one instruction.
import { Mnemonic } from '@callframe/isa-x86';
import { UPPER_HALVES } from './masks.ts';
import { shuffle } from './shuffles.ts';
import type { Vector, VectorWriter } from './writer.ts';

/** The upper half of each 64 bits, where `pmuludq` reads its factors. */
function upperHalves(v: VectorWriter, a: Vector): Vector {
  if (typeof a !== 'bigint') return v.unary(Mnemonic.Pshufd, a, UPPER_HALVES);
  return v.withLanes(4).constant((lane) => a >> BigInt(32 * (lane | 1)));
}

/** Multiplies 32-bit lanes to 64 bits, the even ones and then the odd ones, and keeps one half of each product. */
function halfOfProducts(v: VectorWriter, mnemonic: Mnemonic, a: Vector, b: Vector, half: 0 | 1): Vector {
  const odd = v.binary(mnemonic, upperHalves(v, a), upperHalves(v, b));
  const even = v.binary(mnemonic, a, b);
  const count = v.size / 4;
  const lanes = Array.from({ length: count }, (_, lane) => (lane & ~1) + half + (lane & 1) * count);
  return shuffle(v, even, odd, lanes);
}

export function multiply(v: VectorWriter, a: Vector, b: Vector): Vector {
  if (v.lane === 2) return v.binary(Mnemonic.Pmullw, a, b);
  if (v.lane === 4)
    return v.has('sse4.1') ? v.binary(Mnemonic.Pmulld, a, b) : halfOfProducts(v, Mnemonic.Pmuludq, a, b, 0);
  if (v.lane === 8) return multiplyLong(v, a, b, false);
  // The low byte of a product of words is that of their low bytes.
  const low = v.withLanes(2).all(0xff);
  const odd = v.binary(Mnemonic.Pmullw, v.shift(Mnemonic.Psrlw, a, 8), v.andNot(low, b));
  return v.or(v.and(v.binary(Mnemonic.Pmullw, a, b), low), odd);
}

/** (a + 2³²b)(c + 2³²d) = ac + 2³²(ad + bc), modulo 2⁶⁴. `isShort` says that d is 0. */
export function multiplyLong(v: VectorWriter, left: Vector, right: Vector, isShort: boolean): Vector {
  let cross: Vector = v.binary(Mnemonic.Pmuludq, upperHalves(v, left), right);
  if (!isShort) cross = v.add(cross, v.binary(Mnemonic.Pmuludq, upperHalves(v, right), left));
  return v.add(v.binary(Mnemonic.Pmuludq, left, right), v.shift(Mnemonic.Psllq, cross, 32));
}

/** For lanes of 16 or 32 bits. */
export function multiplyHigh(v: VectorWriter, a: Vector, b: Vector, isSigned: boolean): Vector {
  if (v.lane === 2) return v.binary(isSigned ? Mnemonic.Pmulhw : Mnemonic.Pmulhuw, a, b);
  if (!isSigned || v.has('sse4.1')) return halfOfProducts(v, isSigned ? Mnemonic.Pmuldq : Mnemonic.Pmuludq, a, b, 1);
  // Read as unsigned, a negative factor is 2³² too large, which adds the other factor to the upper half.
  const excess = (negative: Vector, other: Vector): Vector => v.and(v.shift(Mnemonic.Psrad, negative, 31), other);
  return v.subtract(multiplyHigh(v, a, b, false), v.add(excess(a, b), excess(b, a)));
}

/** Counts the bits of each byte, and then adds up the bytes of each lane. */
export function popcount(v: VectorWriter, a: Vector): Vector {
  const counts = popcountOfBytes(v.withLanes(1), a);
  if (v.lane === 1) return counts;
  if (v.lane === 8) return v.binary(Mnemonic.Psadbw, counts, 0n);
  const words = v.withLanes(2);
  const sums = v.shift(Mnemonic.Psrlw, v.binary(Mnemonic.Pmullw, counts, words.all(0x101)), 8);
  return v.lane === 2 ? sums : v.binary(Mnemonic.Pmaddwd, sums, words.all(1));
}

function popcountOfBytes(v: VectorWriter, a: Vector): Vector {
  const field = (from: Vector, shift: number, mask: number): Vector =>
    v.and(v.shift(Mnemonic.Psrlw, from, shift), v.all(mask));
  if (v.has('ssse3')) {
    const table = v.constant((index) => (index % 16).toString(2).replaceAll('0', '').length);
    const [low, high] = [0, 4].map((shift) => v.binary(Mnemonic.Pshufb, table, field(a, shift, 0x0f)));
    return v.add(low, high);
  }
  const pairs = v.subtract(a, field(a, 1, 0x55));
  const nibbles = v.add(field(pairs, 0, 0x33), field(pairs, 2, 0x33));
  return field(v.add(v.shift(Mnemonic.Psrlw, nibbles, 4), nibbles), 0, 0x0f);
}
