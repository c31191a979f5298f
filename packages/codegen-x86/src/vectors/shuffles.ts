// Shuffles. Each is described by the source of every byte of its result, so the type of its lanes does not matter:
// bytes that move together are found again as wider lanes. The instructions are tried from the cheapest, down to a
// way that always works. Nearly all of AVX2's shuffles do the same in both halves of a register, so the 128-bit
// cases serve 256 bits too.
import { Mnemonic } from '@callframe/isa-x86';
import { INTERLEAVE_HIGH, INTERLEAVE_LOW, pack, SWAP_MIDDLE } from './conversions.ts';
import { choose } from './masks.ts';
import type { Vector, VectorWriter } from './writer.ts';

/** A byte or a lane of a vector. Those of the constant zero all stand for each other. */
interface Pick {
  readonly vector: Vector;
  readonly index: number;
}

type Picks = readonly Pick[];

/** The control byte with which `pshufb` gives zero. */
const ZERO_BYTE = 0x80;

/** The listed lanes of two vectors. The lanes of `b` count on from those of `a`. */
export function shuffle(v: VectorWriter, a: Vector, b: Vector, lanes: readonly number[]): Vector {
  const bytes = Array.from({ length: v.size }, (_, at) => {
    const source = lanes[Math.floor(at / v.lane)] * v.lane + (at % v.lane);
    const vector = source < v.size ? a : b;
    return { vector, index: vector === 0n ? at : source % v.size };
  });
  return v.size === 16 ? withinHalves(v, bytes) : acrossHalves(v, bytes);
}

/** Rearranges the bytes of every lane alike. */
export function shuffleBytes(v: VectorWriter, a: Vector, sourceOf: (byte: number) => number): Vector {
  const lanes = Array.from({ length: v.size }, (_, at) => at - (at % v.lane) + sourceOf(at % v.lane));
  return shuffle(v.withLanes(1), a, a, lanes);
}

/** Lane 0 of an xmm register in every lane. With AVX2 the lane may also be in memory. */
export function broadcast(v: VectorWriter, a: Vector): Vector {
  if (v.has('avx2')) {
    const row = [Mnemonic.Vpbroadcastb, Mnemonic.Vpbroadcastw, Mnemonic.Vpbroadcastd, Mnemonic.Vpbroadcastq];
    return v.emitter.unary(v.isFloat && v.lane === 4 ? Mnemonic.Vbroadcastss : v.choose(row), v.size, a, v.lane);
  }
  if (v.size === 32) {
    const half = broadcast(v.half, a);
    return v.join(half, half);
  }
  if (v.lane >= 4 || (v.lane === 1 && v.has('ssse3'))) return shuffle(v, a, a, new Array(16 / v.lane).fill(0));
  const word = v.lane === 1 ? v.binary(Mnemonic.Punpcklbw, a, a) : a;
  return v.unary(Mnemonic.Pshufd, v.unary(Mnemonic.Pshuflw, word, 0), 0);
}

function sourcesOf(picks: Picks): Vector[] {
  return [...new Set(picks.map(({ vector }) => vector))];
}

function isPick(pick: Pick, vector: Vector, index: number): boolean {
  return pick.vector === vector && (vector === 0n || pick.index === index);
}

function isInPlace(picks: Picks): boolean {
  return picks.every((pick, at) => isPick(pick, pick.vector, at));
}

/** The bytes as lanes of a size, if they move in such groups. */
function asLanes(bytes: Picks, size: number): Picks | undefined {
  const lanes = bytes
    .filter((_, at) => at % size === 0)
    .map(({ vector, index }) => ({ vector, index: Math.floor(index / size) }));
  const fits = bytes.every((byte, at) => {
    const { vector, index } = lanes[Math.floor(at / size)];
    return isPick(byte, vector, index * size + (at % size));
  });
  return fits ? lanes : undefined;
}

/** The control of `pshufd` and its kin: two bits for each of four lanes. */
function controlOf(indices: readonly number[]): number {
  return indices.reduce((control, index, at) => control | ((index & 3) << (2 * at)), 0);
}

function indicesOf(picks: Picks): number[] {
  return picks.map(({ index }) => index);
}

/** The control of a blend: a bit for each lane that comes from `vector`. */
function blendControl(lanes: Picks, vector: Vector): number {
  return lanes.reduce((control, lane, at) => control | (Number(lane.vector === vector) << at), 0);
}

/** The constant with all ones in the bytes that pass a test. Sixteen picks stand for both halves. */
function byteMask(v: VectorWriter, bytes: Picks, test: (byte: Pick, at: number) => boolean): bigint {
  return v.withLanes(1).constant((at) => (test(bytes[at % bytes.length], at % bytes.length) ? -1 : 0));
}

/** Two vectors, if the lanes are those that `sourceOf` lists of them. The second's lanes count on from the first's. */
function match(lanes: Picks | undefined, sourceOf: (at: number) => number): [Vector, Vector] | undefined {
  if (!lanes) return undefined;
  const [one, other = one] = sourcesOf(lanes);
  const orders: [Vector, Vector][] = [
    [one, other],
    [other, one],
  ];
  return orders.find((order) =>
    lanes.every((lane, at) =>
      isPick(lane, order[Math.floor(sourceOf(at) / lanes.length)], sourceOf(at) % lanes.length),
    ),
  );
}

/** Sixteen bytes, from any number of vectors. With 256 bits, the same is done in the upper half. */
function withinHalves(v: VectorWriter, bytes: Picks): Vector {
  const sources = sourcesOf(bytes);
  const [first] = sources;
  const dwords = asLanes(bytes, 4);
  if (sources.length === 1 && isInPlace(bytes)) return first;
  if (sources.length === 1 && dwords) return permuteWithinHalves(v, first, indicesOf(dwords));
  const found = interleave(v, bytes) ?? blend(v, bytes) ?? slide(v, bytes);
  if (found !== undefined) return found;
  if (dwords) return shuffleDwords(v, dwords);
  return (
    shuffleWords(v, bytes) ?? deinterleave(v, bytes) ?? (v.has('ssse3') ? lookUp(v, bytes) : shiftPieces(v, bytes))
  );
}

function permuteWithinHalves(v: VectorWriter, source: Vector, dwords: readonly number[]): Vector {
  return v.unary(v.prefersFloats && v.has('avx') ? Mnemonic.Vpermilps : Mnemonic.Pshufd, source, controlOf(dwords));
}

function interleave(v: VectorWriter, bytes: Picks): Vector | undefined {
  for (const size of [8, 4, 2, 1]) {
    const count = 16 / size;
    for (const half of [0, 1]) {
      const pair = match(asLanes(bytes, size), (at) => (half * count) / 2 + (at >> 1) + (at & 1) * count);
      if (!pair) continue;
      const floats = half ? [Mnemonic.Unpckhps, Mnemonic.Unpckhpd] : [Mnemonic.Unpcklps, Mnemonic.Unpcklpd];
      const integers = v.withLanes(size).choose(half ? INTERLEAVE_HIGH : INTERLEAVE_LOW);
      return v.binary(v.prefersFloats && size >= 4 ? floats[size >> 3] : integers, ...pair);
    }
  }
  return undefined;
}

/** Two vectors whose bytes stay in their places. `bytes` may describe one half or the whole. */
function blend(v: VectorWriter, bytes: Picks): Vector | undefined {
  const [a, b, third] = sourcesOf(bytes);
  if (b === undefined || third !== undefined || !isInPlace(bytes)) return undefined;
  const [dwords, words] = [asLanes(bytes, 4), bytes.length === 16 ? asLanes(bytes, 2) : undefined];
  if (a !== 0n && b !== 0n && dwords && v.has('sse4.1')) {
    const mnemonic = v.has('avx2') && !v.isFloat ? Mnemonic.Vpblendd : Mnemonic.Blendps;
    return v.binary(mnemonic, a, b, blendControl(bytes.length < v.size ? [...dwords, ...dwords] : dwords, b));
  }
  if (a !== 0n && b !== 0n && words && v.has('sse4.1')) return v.binary(Mnemonic.Pblendw, a, b, blendControl(words, b));
  if (a !== 0n && b !== 0n && dwords) {
    const isFirstOnly = blendControl(dwords, a) === 1;
    return isFirstOnly ? v.binary(Mnemonic.Movss, b, v.emitter.inRegister(a, 16)) : undefined;
  }
  const vector = byteMask(v, bytes, (byte) => byte.vector === a);
  return choose(v.withLanes(1), { vector, isInverted: false }, a, b);
}

/** Sixteen bytes in a row from two vectors side by side, as when one is shifted. */
function slide(v: VectorWriter, bytes: Picks): Vector | undefined {
  for (let start = 1; start < 16 && v.hasIntegers; start++) {
    const [low, high] = match(bytes, (at) => start + at) ?? [];
    if (low === undefined || high === undefined) continue;
    if (high === 0n) return v.shift(Mnemonic.Psrldq, low, start);
    if (low === 0n) return v.shift(Mnemonic.Pslldq, high, 16 - start);
    if (v.has('ssse3')) return v.binary(Mnemonic.Palignr, high, low, start);
  }
  return undefined;
}

/**
 * `shufps` takes two lanes from its first operand and two from its second. Two lanes from each of two vectors are put in
 * order afterwards; otherwise each mixed pair is gathered first.
 */
function shuffleDwords(v: VectorWriter, lanes: Picks): Vector {
  const grouped = sourcesOf(lanes).flatMap((source) => lanes.filter(({ vector }) => vector === source));
  const isPaired = (picks: Picks): boolean =>
    picks[0].vector === picks[1].vector && picks[2].vector === picks[3].vector;
  if (isPaired(grouped) && !isPaired(lanes))
    return permuteWithinHalves(
      v,
      shuffleDwords(v, grouped),
      lanes.map((lane) => grouped.indexOf(lane)),
    );
  const gathered = [lanes.slice(0, 2), lanes.slice(2)].flatMap(([one, other]): Picks => {
    if (one.vector === other.vector) return [one, other];
    const vector = v.binary(Mnemonic.Shufps, one.vector, other.vector, controlOf([one.index, 0, other.index, 0]));
    return [0, 2].map((index) => ({ vector, index }));
  });
  return v.binary(Mnemonic.Shufps, gathered[0].vector, gathered[2].vector, controlOf(indicesOf(gathered)));
}

/**
 * `pshuflw` and `pshufhw` move words within 64 bits, once `pshufd` has brought the two dwords there that hold them.
 * Two shifts can also swap the bytes of every word. With SSSE3, only a single instruction beats `pshufb`.
 */
function shuffleWords(v: VectorWriter, bytes: Picks): Vector | undefined {
  const [source, second] = sourcesOf(bytes);
  const words =
    asLanes(bytes, 2) ??
    asLanes(
      bytes.map((_, at) => bytes[at ^ 1]),
      2,
    );
  if (!words || second !== undefined) return undefined;
  const halves = [words.slice(0, 4), words.slice(4)].map(indicesOf);
  const holders = halves.map((half, at) => {
    const own = [2 * at, 2 * at + 1];
    const needed = [...new Set(half.map((word) => word >> 1))];
    return needed.every((dword) => own.includes(dword)) ? own : needed.length === 1 ? [needed[0], needed[0]] : needed;
  });
  if (holders.some(({ length }) => length > 2)) return undefined;
  const [low, high] = halves.map((half, at) => half.map((word) => 2 * holders[at].indexOf(word >> 1) + (word & 1)));
  const steps = (
    [
      [Mnemonic.Pshufd, holders.flat()],
      [Mnemonic.Pshuflw, low],
      [Mnemonic.Pshufhw, high],
    ] as const
  ).filter(([, lanes]) => lanes.some((lane, at) => lane !== at));
  const swapsBytes = bytes[0].index > bytes[1].index;
  if (v.has('ssse3') && (swapsBytes || steps.length > 1)) return undefined;
  const moved = steps.reduce((from: Vector, [mnemonic, lanes]) => v.unary(mnemonic, from, controlOf(lanes)), source);
  return swapsBytes ? v.or(v.shift(Mnemonic.Psllw, moved, 8), v.shift(Mnemonic.Psrlw, moved, 8)) : moved;
}

/** The even or the odd bytes or words of two vectors. */
function deinterleave(v: VectorWriter, bytes: Picks): Vector | undefined {
  if (v.has('ssse3') && sourcesOf(bytes).length === 1) return undefined;
  for (const size of [1, 2]) {
    const lanes = asLanes(bytes, size);
    const [even, odd] = [0, 1].map((start) => match(lanes, (at) => 2 * at + start));
    if (even) return pack(v.withLanes(size), ...even, undefined);
    if (!odd) continue;
    const [a, b] = odd.map((vector) => v.shift(size === 1 ? Mnemonic.Psraw : Mnemonic.Psrad, vector, 8 * size));
    return pack(v.withLanes(size), a, b, 'signed');
  }
  return undefined;
}

/** A `pshufb` for each source. `bytes` may describe one half, or the whole if no byte leaves its half. */
function lookUp(v: VectorWriter, bytes: Picks): Vector {
  return sourcesOf(bytes).reduce((result, source) => {
    if (source === 0n) return result;
    const control = v.withLanes(1).constant((at) => {
      const { vector, index } = bytes[at % bytes.length];
      return vector === source ? index % 16 : ZERO_BYTE;
    });
    return v.or(result, v.binary(Mnemonic.Pshufb, source, control));
  }, 0n);
}

/** SSE2's last resort: a shift and a mask for each source and each distance that some of its bytes move. */
function shiftPieces(v: VectorWriter, bytes: Picks): Vector {
  let result: Vector = 0n;
  for (const [at, { vector, index }] of bytes.entries()) {
    const distance = index - at;
    const belongs = (byte: Pick, place: number): boolean => isPick(byte, vector, place + distance);
    if (vector === 0n || bytes.findIndex(belongs) < at) continue;
    const shifted = v.shift(distance > 0 ? Mnemonic.Psrldq : Mnemonic.Pslldq, vector, Math.abs(distance));
    const keepsAll = bytes.filter(belongs).length === 16 - Math.abs(distance);
    result = v.or(result, keepsAll ? shifted : v.and(shifted, byteMask(v, bytes, belongs)));
  }
  return result;
}

/** Which half of their vectors the bytes come from, if they all come from the same. */
function commonHalf(bytes: Picks, otherwise: number): number | undefined {
  const [half = otherwise, other] = new Set(bytes.flatMap(({ vector, index }) => (vector === 0n ? [] : index >> 4)));
  return other === undefined ? half : undefined;
}

function halvesOf(bytes: Picks): [Picks, Picks] {
  return [bytes.slice(0, 16), bytes.slice(16)];
}

function withinHalf(bytes: Picks): Picks {
  return bytes.map(({ vector, index }) => ({ vector, index: index % 16 }));
}

function areAlike(low: Picks, high: Picks): boolean {
  return high.every(({ vector, index }, at) => isPick({ ...low[at], index: low[at].index % 16 }, vector, index % 16));
}

/** The shuffle of one half, if both halves do the same and no byte leaves its half. */
function repeatedPattern(bytes: Picks): Picks | undefined {
  const [low, high] = halvesOf(bytes);
  return commonHalf(low, 0) === 0 && commonHalf(high, 1) === 1 && areAlike(low, high) ? withinHalf(low) : undefined;
}

function acrossHalves(v: VectorWriter, bytes: Picks): Vector {
  const sources = sourcesOf(bytes);
  const [dwords, qwords] = [asLanes(bytes, 4), asLanes(bytes, 8)];
  if (!v.hasIntegers && !dwords) return halfByHalf(v, bytes);
  const repeated = repeatedPattern(bytes);
  if (repeated) return withinHalves(v, repeated);
  const blended = blend(v, bytes);
  if (blended !== undefined) return blended;
  const [low, high] = halvesOf(bytes);
  const [lowFrom, highFrom] = [commonHalf(low, 0), commonHalf(high, 1)];
  if (v.hasIntegers) {
    if (sources.length === 1 && qwords) return v.unary(Mnemonic.Vpermq, sources[0], controlOf(indicesOf(qwords)));
    if (sources.length === 1 && dwords) return permuteDwords(v, sources[0], dwords);
    if (lowFrom === 0 && highFrom === 1) return lookUp(v, bytes);
    const unswapped = repeatedPattern([0, 2, 1, 3].flatMap((quarter) => bytes.slice(8 * quarter, 8 * quarter + 8)));
    if (unswapped) return v.unary(Mnemonic.Vpermq, withinHalves(v, unswapped), SWAP_MIDDLE);
  }
  if (lowFrom !== undefined && highFrom !== undefined) {
    const first = withinHalves(v, withinHalf(low));
    const second = areAlike(low, high) ? first : withinHalves(v, withinHalf(high));
    return v.binary(Mnemonic.Vperm2f128, first, second, lowFrom | ((2 + highFrom) << 4));
  }
  if (!v.hasIntegers || !dwords) return halfByHalf(v, bytes);
  const [a, b] = sources.map((source) => (source === 0n ? source : permuteDwords(v, source, dwords)));
  return v.binary(v.isFloat ? Mnemonic.Blendps : Mnemonic.Vpblendd, a, b, blendControl(dwords, sources[1]));
}

function permuteDwords(v: VectorWriter, source: Vector, lanes: Picks): Vector {
  const indices = v.withLanes(4).constant((at) => lanes[at].index);
  return v.binary(v.isFloat ? Mnemonic.Vpermps : Mnemonic.Vpermd, indices, source);
}

/** Makes each half of the result from the halves of the sources, in xmm registers. */
function halfByHalf(v: VectorWriter, bytes: Picks): Vector {
  const parts = new Map(sourcesOf(bytes).map((source): [Vector, Vector[]] => [source, []]));
  const inParts = bytes.map(({ vector, index }) => {
    const halves = parts.get(vector) as Vector[];
    halves[index >> 4] ??= v.halfOf(vector, index >> 4);
    return { vector: halves[index >> 4], index: index % 16 };
  });
  const [low, high] = halvesOf(inParts).map((half) => withinHalves(v.half, half));
  return v.join(low, high);
}
