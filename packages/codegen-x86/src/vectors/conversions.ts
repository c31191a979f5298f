// Operations that change the width or the kind of lanes.
import { floatFromNumber, hasTrait, isFloat, laneTypeOf, Op, Trait, Type } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import { signsOf } from './masks.ts';
import type { Vector, VectorWriter } from './writer.ts';

/** The control of `vpermq` that swaps the middle quarters, which undoes what packing each half by itself does. */
export const SWAP_MIDDLE = 0b11_01_10_00;
const SWAP_QUADWORDS = 0b01_00_11_10;

export const INTERLEAVE_LOW = [Mnemonic.Punpcklbw, Mnemonic.Punpcklwd, Mnemonic.Punpckldq, Mnemonic.Punpcklqdq];
export const INTERLEAVE_HIGH = [Mnemonic.Punpckhbw, Mnemonic.Punpckhwd, Mnemonic.Punpckhdq, Mnemonic.Punpckhqdq];

/** SSE4.1's extensions, by the sizes of the two lanes: the unsigned one, then the signed one. */
const EXTENSIONS: Readonly<Record<string, readonly [Mnemonic, Mnemonic]>> = {
  '1 to 2': [Mnemonic.Pmovzxbw, Mnemonic.Pmovsxbw],
  '1 to 4': [Mnemonic.Pmovzxbd, Mnemonic.Pmovsxbd],
  '1 to 8': [Mnemonic.Pmovzxbq, Mnemonic.Pmovsxbq],
  '2 to 4': [Mnemonic.Pmovzxwd, Mnemonic.Pmovsxwd],
  '2 to 8': [Mnemonic.Pmovzxwq, Mnemonic.Pmovsxwq],
  '4 to 8': [Mnemonic.Pmovzxdq, Mnemonic.Pmovsxdq],
};

/** How a widening reads its lanes. */
export type LaneKind = 'signed' | 'unsigned' | 'float';

/** Which half of the lanes of a type a widening takes, and how it reads them. */
export function wideningOf(op: Op, from: Type): [half: number, kind: LaneKind] {
  const half = op === Op.SWidenLow || op === Op.UWidenLow ? 0 : 1;
  return [half, hasTrait(op, Trait.Unsigned) ? 'unsigned' : isFloat(laneTypeOf(from)) ? 'float' : 'signed'];
}

/** Whether one instruction can fill a vector from narrower lanes, and so read just those from memory. */
export function extendsAtOnce(v: VectorWriter): boolean {
  return v.isFloat || (v.has('sse4.1') && v.hasIntegers);
}

/** Fills a vector from as many lanes of `lane` bytes at the start of `a`. */
export function extend(v: VectorWriter, a: Vector, lane: number, kind: LaneKind): Vector {
  const toFloats = kind === 'float' ? Mnemonic.Cvtps2pd : Mnemonic.Cvtdq2pd;
  const mnemonic = v.isFloat ? toFloats : EXTENSIONS[`${lane} to ${v.lane}`][Number(kind === 'signed')];
  return v.emitter.unary(mnemonic, v.size, a, (v.size * lane) / v.lane);
}

/** One half of the lanes of `a`, as the lanes of `v`. */
export function widen(v: VectorWriter, a: Vector, half: number, kind: LaneKind): Vector {
  const lane = v.lane / 2;
  if (v.size === 32) {
    const part = v.halfOf(a, half);
    if (extendsAtOnce(v)) return extend(v, part, lane, kind);
    return v.join(widen(v.half, part, 0, kind), widen(v.half, part, 1, kind));
  }
  if (extendsAtOnce(v) && half === 0) return extend(v, a, lane, kind);
  if (extendsAtOnce(v) && kind !== 'unsigned')
    return extend(v, v.unary(Mnemonic.Pshufd, a, SWAP_QUADWORDS), lane, kind);
  const narrow = v.withLanes(lane);
  const interleave = narrow.choose(half === 0 ? INTERLEAVE_LOW : INTERLEAVE_HIGH);
  if (kind === 'unsigned') return v.binary(interleave, a, 0n);
  if (lane === 4) return v.binary(interleave, a, signsOf(narrow, a));
  return v.shift(lane === 1 ? Mnemonic.Psraw : Mnemonic.Psrad, v.binary(interleave, a, a), 8 * lane);
}

/** The range to which a pack instruction may saturate lanes, because that is wanted or changes nothing. */
export type Saturation = 'signed' | 'unsigned' | undefined;

export function canSaturate(v: VectorWriter, saturation: Saturation): boolean {
  return v.lane === 1 || (v.lane === 2 && (saturation === 'signed' || v.has('sse4.1')));
}

/** Cuts the integer lanes of `a` and `b` down to those of `v`. Each 128 bits of the result come from those of both. */
export function pack(v: VectorWriter, a: Vector, b: Vector, saturation: Saturation): Vector {
  if (v.lane === 4) return v.binary(Mnemonic.Shufps, a, b, 0b10_00_10_00);
  if (saturation === 'signed') return v.binary(v.choose([Mnemonic.Packsswb, Mnemonic.Packssdw]), a, b);
  if (saturation === 'unsigned') return v.binary(v.choose([Mnemonic.Packuswb, Mnemonic.Packusdw]), a, b);
  if (canSaturate(v, 'unsigned')) {
    const low = v.withLanes(2 * v.lane).all(2 ** v.laneBits - 1);
    return pack(v, v.and(a, low), v.and(b, low), 'unsigned');
  }
  const extended = (wide: Vector): Vector => v.shift(Mnemonic.Psrad, v.shift(Mnemonic.Pslld, wide, 16), 16);
  return pack(v, extended(a), extended(b), 'signed');
}

export function narrowIntegers(v: VectorWriter, a: Vector, b: Vector, saturation: Saturation): Vector {
  if (v.size === 16) return pack(v, a, b, saturation);
  if (v.hasIntegers) return v.unary(Mnemonic.Vpermq, pack(v, a, b, saturation), SWAP_MIDDLE);
  const [low, high] = [a, b].map((wide) => pack(v.half, v.halfOf(wide, 0), v.halfOf(wide, 1), saturation));
  return v.join(low, high);
}

/** From `f64` to `f32` or `i32`. */
export function narrowFloats(v: VectorWriter, a: Vector, b: Vector): Vector {
  const mnemonic = v.isFloat ? Mnemonic.Cvtpd2ps : Mnemonic.Cvttpd2dq;
  const [low, high] = [a, b].map((wide) => v.emitter.unary(mnemonic, 16, wide, v.size));
  return v.size === 32 ? v.join(low, high) : v.binary(v.isFloat ? Mnemonic.Unpcklpd : Mnemonic.Punpcklqdq, low, high);
}

/** For 32 bits. Each half converts exactly, so only their sum rounds. */
export function unsignedToFloat(v: VectorWriter, a: Vector): Vector {
  const upper = v.unary(Mnemonic.Cvtdq2ps, v.shift(Mnemonic.Psrld, a, 16));
  const scaled = v.binary(Mnemonic.Mulps, upper, v.all(floatFromNumber(Type.F32, 2 ** 16)));
  return v.binary(Mnemonic.Addps, scaled, v.unary(Mnemonic.Cvtdq2ps, v.and(a, v.all(0xffff))));
}

/** For 32 bits. A lane of 2³¹ or more is converted without its top bit, which is then put back. */
export function floatToUnsigned(v: VectorWriter, a: Vector): Vector {
  const limit = v.all(floatFromNumber(Type.F32, 2 ** 31));
  const isLarge = v.binary(Mnemonic.Cmpps, limit, a, 2);
  const reduced = v.binary(Mnemonic.Subps, a, v.binary(Mnemonic.Andps, isLarge, limit));
  return v.xor(v.unary(Mnemonic.Cvttps2dq, reduced), v.and(isLarge, v.signBits));
}
