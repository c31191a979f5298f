import type { InstructionName } from '@callframe/isa-wasm';
import { floatMeanings } from './float-meanings.ts';
import { countOnes, load, store } from './integer-meanings.ts';
import type { Meaning, Meanings, Vector } from './meanings.ts';

// Two operands and a result lie side by side in one buffer, which is viewed as lanes of each type.
const buffer = new ArrayBuffer(48);
const int8 = new Int8Array(buffer);
const uint8 = new Uint8Array(buffer);
const int16 = new Int16Array(buffer);
const uint16 = new Uint16Array(buffer);
const int32 = new Int32Array(buffer);
const uint32 = new Uint32Array(buffer);
const int64 = new BigInt64Array(buffer);
const uint64 = new BigUint64Array(buffer);
const float32 = new Float32Array(buffer);
const float64 = new Float64Array(buffer);

interface Lanes<Lane> {
  [index: number]: Lane;
  readonly length: number;
}

function put(value: Vector, position: number): void {
  for (let index = 0; index < 4; index++) int32[position * 4 + index] = value[index];
}

function take(position: number): Vector {
  const at = position * 4;
  return [int32[at], int32[at + 1], int32[at + 2], int32[at + 3]];
}

/** Computes each lane of `output`. A second operand that is a vector lies in the lanes after the first's. */
function generate<Lane, Second, Immediate>(
  output: Lanes<Lane>,
  compute: (lane: number, second: Second, immediate: Immediate) => Lane,
): Meaning {
  const count = output.length / 3;
  return (first: Vector, second: Second, immediate: Immediate) => {
    put(first, 0);
    if (Array.isArray(second)) put(second, 1);
    for (let lane = 0; lane < count; lane++) output[2 * count + lane] = compute(lane, second, immediate);
    return take(2);
  };
}

function lanewise<Lane>(lanes: Lanes<Lane>, combine: (left: Lane, right: Lane) => Lane): Meaning {
  return generate(lanes, (lane) => combine(lanes[lane], lanes[lanes.length / 3 + lane]));
}

function extract<Lane extends number | bigint>(lanes: Lanes<Lane>): Meaning {
  return (value: Vector, _, lane: number) => {
    put(value, 0);
    return lanes[lane];
  };
}

function replace<Lane>(lanes: Lanes<Lane>): Meaning {
  return (whole: Vector, value: Lane, lane: number) => {
    put(whole, 0);
    lanes[lane] = value;
    return take(0);
  };
}

function signMask(size: number): Meaning {
  return (value: Vector) => {
    put(value, 0);
    let mask = 0;
    for (let lane = 0; lane < 16 / size; lane++) mask |= (uint8[lane * size + size - 1] >> 7) << lane;
    return mask;
  };
}

function splat<Lane>(lanes: Lanes<Lane>): Meaning {
  return (value: Lane) => {
    for (let lane = 0; lane < lanes.length / 3; lane++) lanes[lane] = value;
    return take(0);
  };
}

function allTrue(lanes: Lanes<number | bigint>): Meaning {
  return (value: Vector) => {
    put(value, 0);
    for (let lane = 0; lane < lanes.length / 3; lane++) if (!lanes[lane]) return 0;
    return 1;
  };
}

/** `eq`, `ne` and the orderings, whose names end in `suffix`. `mask` makes a lane of all ones or zeros. */
function comparisons<Lane>(
  shape: string,
  suffix: string,
  lanes: Lanes<Lane>,
  mask: (holds: boolean) => Lane,
): Meanings {
  return {
    [`${shape}.eq`]: lanewise(lanes, (left, right) => mask(left === right)),
    [`${shape}.ne`]: lanewise(lanes, (left, right) => mask(left !== right)),
    [`${shape}.lt_${suffix}`]: lanewise(lanes, (left, right) => mask(left < right)),
    [`${shape}.le_${suffix}`]: lanewise(lanes, (left, right) => mask(left <= right)),
    [`${shape}.gt_${suffix}`]: lanewise(lanes, (left, right) => mask(left > right)),
    [`${shape}.ge_${suffix}`]: lanewise(lanes, (left, right) => mask(left >= right)),
  };
}

/** The operations whose lanes are twice as wide as those of their operands. `source` is named as in `i8x16_u`. */
function widening<Lane extends number | bigint>(
  shape: string,
  source: string,
  wide: Lanes<Lane>,
  narrow: Lanes<number>,
  widen: (value: number) => Lane,
): Meanings {
  const count = wide.length / 3;
  const product = (lane: number): Lane => (widen(narrow[lane]) * widen(narrow[2 * count + lane])) as Lane;
  return {
    [`${shape}.extend_low_${source}`]: generate(wide, (lane) => widen(narrow[lane])),
    [`${shape}.extend_high_${source}`]: generate(wide, (lane) => widen(narrow[count + lane])),
    [`${shape}.extmul_low_${source}`]: generate(wide, product),
    [`${shape}.extmul_high_${source}`]: generate(wide, (lane) => product(count + lane)),
    [`${shape}.extadd_pairwise_${source}`]: generate(wide, (lane) => widen(narrow[2 * lane] + narrow[2 * lane + 1])),
  };
}

function clamp(value: number, width: number, signed: boolean): number {
  const lowest = signed ? -(1 << (width - 1)) : 0;
  return Math.min(Math.max(value, lowest), lowest + (1 << width) - 1);
}

function integerShape(shape: string, width: number, signed: Lanes<number>, unsigned: Lanes<number>): Meanings {
  return {
    [`${shape}.add`]: lanewise(signed, (left, right) => left + right),
    [`${shape}.sub`]: lanewise(signed, (left, right) => left - right),
    [`${shape}.mul`]: lanewise(signed, Math.imul),
    [`${shape}.add_sat_s`]: lanewise(signed, (left, right) => clamp(left + right, width, true)),
    [`${shape}.add_sat_u`]: lanewise(unsigned, (left, right) => clamp(left + right, width, false)),
    [`${shape}.sub_sat_s`]: lanewise(signed, (left, right) => clamp(left - right, width, true)),
    [`${shape}.sub_sat_u`]: lanewise(unsigned, (left, right) => clamp(left - right, width, false)),
    [`${shape}.min_s`]: lanewise(signed, (left, right) => Math.min(left, right)),
    [`${shape}.min_u`]: lanewise(unsigned, (left, right) => Math.min(left, right)),
    [`${shape}.max_s`]: lanewise(signed, (left, right) => Math.max(left, right)),
    [`${shape}.max_u`]: lanewise(unsigned, (left, right) => Math.max(left, right)),
    [`${shape}.avgr_u`]: lanewise(unsigned, (left, right) => (left + right + 1) >> 1),
    [`${shape}.abs`]: lanewise(signed, Math.abs),
    [`${shape}.neg`]: lanewise(signed, (value) => -value),
    ...comparisons(shape, 's', signed, (holds) => -holds),
    ...comparisons(shape, 'u', unsigned, (holds) => -holds),
    [`${shape}.splat`]: splat(signed),
    [`${shape}.extract_lane${width === 32 ? '' : '_s'}`]: extract(signed),
    [`${shape}.extract_lane_u`]: extract(unsigned),
    [`${shape}.replace_lane`]: replace(signed),
    [`${shape}.all_true`]: allTrue(signed),
    [`${shape}.shl`]: generate(signed, (lane, count: number) => signed[lane] << (count & (width - 1))),
    [`${shape}.shr_s`]: generate(signed, (lane, count: number) => signed[lane] >> (count & (width - 1))),
    [`${shape}.shr_u`]: generate(signed, (lane, count: number) => unsigned[lane] >>> (count & (width - 1))),
    [`${shape}.bitmask`]: signMask(width / 8),
  };
}

type FloatOperation = (left: number, right: number) => number;

function scalar(name: InstructionName): FloatOperation {
  return floatMeanings[name] as FloatOperation;
}

/** Masks and choices are made in 32-bit pieces, so that no NaN passes through a number. */
function floatShape(shape: string, type: 'f32' | 'f64', lanes: Lanes<number>): Meanings {
  const count = lanes.length / 3;
  const holds = (test: FloatOperation, piece: number): number => {
    const lane = (piece * count) >> 2;
    return test(lanes[lane], lanes[count + lane]);
  };
  const choose = (test: FloatOperation): Meaning => generate(int32, (piece) => int32[piece + 4 * holds(test, piece)]);
  const signOf = (piece: number): number => (count === 4 || piece & 1 ? 1 << 31 : 0);
  const meanings: Record<string, Meaning> = {
    [`${shape}.abs`]: generate(int32, (piece) => int32[piece] & ~signOf(piece)),
    [`${shape}.neg`]: generate(int32, (piece) => int32[piece] ^ signOf(piece)),
    [`${shape}.splat`]: splat(lanes),
    [`${shape}.pmin`]: choose(scalar(`${type}.gt`)),
    [`${shape}.pmax`]: choose(scalar(`${type}.lt`)),
    [`${shape}.extract_lane`]: extract(lanes),
    [`${shape}.replace_lane`]: replace(lanes),
  };
  for (const name of ['add', 'sub', 'mul', 'div', 'sqrt', 'min', 'max', 'ceil', 'floor', 'trunc', 'nearest'] as const) {
    meanings[`${shape}.${name}`] = lanewise(lanes, scalar(`${type}.${name}`));
  }
  for (const name of ['eq', 'ne', 'lt', 'le', 'gt', 'ge'] as const) {
    meanings[`${shape}.${name}`] = generate(int32, (piece) => -holds(scalar(`${type}.${name}`), piece));
  }
  return meanings;
}

/** Lanes of the result that the operand has no counterpart for are zero. */
function conversion(output: Lanes<number>, input: Lanes<number>, name: InstructionName): Meaning {
  const convert = scalar(name);
  return generate(output, (lane) => (lane < input.length / 3 ? convert(input[lane], 0) : 0));
}

function bitwise(combine: (left: number, right: number) => number): Meaning {
  return (left: Vector, right: Vector) => left.map((piece, index) => combine(piece, right[index]));
}

export function readVector(view: DataView, at: number): Vector {
  return [
    view.getInt32(at, true),
    view.getInt32(at + 4, true),
    view.getInt32(at + 8, true),
    view.getInt32(at + 12, true),
  ];
}

export function writeVector(view: DataView, at: number, value: Vector, pieces: number = 4): void {
  for (let index = 0; index < pieces; index++) view.setInt32(at + index * 4, value[index], true);
}

export const vectorMeanings: Meanings = {
  ...integerShape('i8x16', 8, int8, uint8),
  ...integerShape('i16x8', 16, int16, uint16),
  ...integerShape('i32x4', 32, int32, uint32),
  ...floatShape('f32x4', 'f32', float32),
  ...floatShape('f64x2', 'f64', float64),
  'v128.load': load(readVector),
  'v128.load32_zero': load((view, at) => [view.getInt32(at, true), 0, 0, 0]),
  'v128.load64_zero': load((view, at) => [view.getInt32(at, true), view.getInt32(at + 4, true), 0, 0]),
  'v128.store': store<Vector>(writeVector),
  'v128.store32_lane': store<Vector>((view, at, value) => writeVector(view, at, value, 1)),
  'v128.store64_lane': store<Vector>((view, at, value) => writeVector(view, at, value, 2)),
  'v128.not': (value: Vector) => value.map((piece) => ~piece),
  'v128.const': (_, __, bytes: readonly number[]) => {
    uint8.set(bytes);
    return take(0);
  },
  'v128.and': bitwise((left, right) => left & right),
  'v128.andnot': bitwise((left, right) => left & ~right),
  'v128.or': bitwise((left, right) => left | right),
  'v128.xor': bitwise((left, right) => left ^ right),
  'v128.bitselect': (ones: Vector, zeros: Vector, mask: Vector) =>
    mask.map((bits, piece) => (ones[piece] & bits) | (zeros[piece] & ~bits)),
  'v128.any_true': (value: Vector) => +value.some(Boolean),
  'i8x16.shuffle': generate(uint8, (lane, _, order: readonly number[]) => uint8[order[lane]]),
  'i8x16.swizzle': generate(uint8, (lane) => (uint8[16 + lane] < 16 ? uint8[uint8[16 + lane]] : 0)),
  'i8x16.popcnt': lanewise(uint8, countOnes),
  'i16x8.q15mulr_sat_s': lanewise(int16, (left, right) => clamp((left * right + 0x4000) >> 15, 16, true)),
  'i32x4.dot_i16x8_s': generate(
    int32,
    (lane) => int16[2 * lane] * int16[8 + 2 * lane] + int16[2 * lane + 1] * int16[9 + 2 * lane],
  ),

  'i64x2.splat': splat(int64),
  'i64x2.extract_lane': extract(int64),
  'i64x2.replace_lane': replace(int64),
  'i64x2.add': lanewise(int64, (left, right) => left + right),
  'i64x2.sub': lanewise(int64, (left, right) => left - right),
  'i64x2.mul': lanewise(int64, (left, right) => left * right),
  'i64x2.abs': lanewise(int64, (value) => (value < 0n ? -value : value)),
  'i64x2.neg': lanewise(int64, (value) => -value),
  'i64x2.shl': generate(int64, (lane, count: number) => int64[lane] << BigInt(count & 63)),
  'i64x2.shr_s': generate(int64, (lane, count: number) => int64[lane] >> BigInt(count & 63)),
  'i64x2.shr_u': generate(int64, (lane, count: number) => uint64[lane] >> BigInt(count & 63)),
  'i64x2.all_true': allTrue(int64),
  'i64x2.bitmask': signMask(8),
  ...comparisons<bigint>('i64x2', 's', int64, (holds) => (holds ? -1n : 0n)),

  'i8x16.narrow_i16x8_s': generate(int8, (lane) => clamp(int16[lane], 8, true)),
  'i8x16.narrow_i16x8_u': generate(int8, (lane) => clamp(int16[lane], 8, false)),
  'i16x8.narrow_i32x4_s': generate(int16, (lane) => clamp(int32[lane], 16, true)),
  'i16x8.narrow_i32x4_u': generate(int16, (lane) => clamp(int32[lane], 16, false)),
  ...widening('i16x8', 'i8x16_s', int16, int8, Number),
  ...widening('i16x8', 'i8x16_u', int16, uint8, Number),
  ...widening('i32x4', 'i16x8_s', int32, int16, Number),
  ...widening('i32x4', 'i16x8_u', int32, uint16, Number),
  ...widening('i64x2', 'i32x4_s', int64, int32, BigInt),
  ...widening('i64x2', 'i32x4_u', int64, uint32, BigInt),

  'i32x4.trunc_sat_f32x4_s': conversion(int32, float32, 'i32.trunc_sat_f32_s'),
  'i32x4.trunc_sat_f32x4_u': conversion(int32, float32, 'i32.trunc_sat_f32_u'),
  'i32x4.trunc_sat_f64x2_s_zero': conversion(int32, float64, 'i32.trunc_sat_f64_s'),
  'i32x4.trunc_sat_f64x2_u_zero': conversion(int32, float64, 'i32.trunc_sat_f64_u'),
  'f32x4.convert_i32x4_s': conversion(float32, int32, 'f32.convert_i32_s'),
  'f32x4.convert_i32x4_u': conversion(float32, int32, 'f32.convert_i32_u'),
  'f32x4.demote_f64x2_zero': conversion(float32, float64, 'f32.demote_f64'),
  'f64x2.convert_low_i32x4_s': conversion(float64, int32, 'f64.convert_i32_s'),
  'f64x2.convert_low_i32x4_u': conversion(float64, int32, 'f64.convert_i32_u'),
  'f64x2.promote_low_f32x4': conversion(float64, float32, 'f64.promote_f32'),
};
