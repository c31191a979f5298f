/** The type of a value, numbered as the binary format numbers it. */
export enum ValueType {
  I32 = 0x7f,
  I64 = 0x7e,
  F32 = 0x7d,
  F64 = 0x7c,
  V128 = 0x7b,
}

/** What follows an opcode: a number of some kind, or the sixteen bytes of a vector constant or shuffle. */
export type Immediate = number | bigint | readonly number[];

type ImmediateKind = 'none' | 'index' | 'indices' | 'integer' | 'float' | 'bytes' | 'lane' | 'memory' | 'memory-lane';

/** One row of the instruction table. */
export interface Instruction {
  /** As in the text format. */
  readonly name: string;
  /** The byte before the opcode, or 0. */
  readonly prefix: number;
  readonly opcode: number;
  readonly immediate: ImmediateKind;
  /** Undefined where there is none, or where it depends on the operands or immediates. */
  readonly result: ValueType | undefined;
}

const { I32, I64, F32, F64, V128 } = ValueType;

type Words<Text extends string> = Text extends `${infer First} ${infer Rest}` ? First | Words<Rest> : Text;

/** Instructions with consecutive opcodes. `first` holds any prefix in its top byte, as in `0xfd_00e4`. */
function run<Family extends string, Names extends string>(
  first: number,
  family: Family,
  names: Names,
  result?: ValueType,
  immediate: ImmediateKind = 'none',
): Record<`${Family}${Words<Names>}`, Instruction> {
  const rows = names.split(' ').map((word, index): [string, Instruction] => {
    const name = family + word;
    return [name, { name, prefix: first >> 16, opcode: (first & 0xffff) + index, immediate, result }];
  });
  return Object.fromEntries(rows) as Record<`${Family}${Words<Names>}`, Instruction>;
}

const integerComparisons = 'eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u';
const integerArithmetic = 'clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u rotl rotr';
const floatComparisons = 'eq ne lt gt le ge';
const floatArithmetic = 'abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign';
const laneArithmetic = 'shl shr_s shr_u add add_sat_s add_sat_u sub sub_sat_s sub_sat_u';
const halvesOfBytes = 'low_i8x16_s high_i8x16_s low_i8x16_u high_i8x16_u';
const halvesOfShorts = 'low_i16x8_s high_i16x8_s low_i16x8_u high_i16x8_u';
const halvesOfWords = 'low_i32x4_s high_i32x4_s low_i32x4_u high_i32x4_u';

/**
 * WebAssembly 2.0's numeric, memory, call and vector instructions, with tail calls.
 * Structured control is not here: `FunctionBody` writes it, with labels.
 */
export const instructions = {
  ...run(0x00, '', 'unreachable nop'),
  ...run(0x08, '', 'throw', undefined, 'index'),
  ...run(0x0f, '', 'return'),
  ...run(0x10, '', 'call', undefined, 'index'),
  ...run(0x11, '', 'call_indirect', undefined, 'indices'),
  ...run(0x12, '', 'return_call', undefined, 'index'),
  ...run(0x13, '', 'return_call_indirect', undefined, 'indices'),
  ...run(0x1a, '', 'drop select'),
  ...run(0x20, 'local.', 'get set tee', undefined, 'index'),
  ...run(0x23, 'global.', 'get set', undefined, 'index'),

  ...run(0x28, 'i32.', 'load', I32, 'memory'),
  ...run(0x29, 'i64.', 'load', I64, 'memory'),
  ...run(0x2a, 'f32.', 'load', F32, 'memory'),
  ...run(0x2b, 'f64.', 'load', F64, 'memory'),
  ...run(0x2c, 'i32.', 'load8_s load8_u load16_s load16_u', I32, 'memory'),
  ...run(0x30, 'i64.', 'load8_s load8_u load16_s load16_u load32_s load32_u', I64, 'memory'),
  ...run(0x36, '', 'i32.store i64.store f32.store f64.store i32.store8 i32.store16', undefined, 'memory'),
  ...run(0x3c, 'i64.', 'store8 store16 store32', undefined, 'memory'),
  ...run(0x3f, 'memory.', 'size grow', I32, 'index'),
  ...run(0xfc_000a, 'memory.', 'copy', undefined, 'indices'),
  ...run(0xfc_000b, 'memory.', 'fill', undefined, 'index'),

  ...run(0x41, 'i32.', 'const', I32, 'integer'),
  ...run(0x42, 'i64.', 'const', I64, 'integer'),
  ...run(0x43, 'f32.', 'const', F32, 'float'),
  ...run(0x44, 'f64.', 'const', F64, 'float'),
  ...run(0x45, 'i32.', `eqz ${integerComparisons}`, I32),
  ...run(0x50, 'i64.', `eqz ${integerComparisons}`, I32),
  ...run(0x5b, 'f32.', floatComparisons, I32),
  ...run(0x61, 'f64.', floatComparisons, I32),
  ...run(0x67, 'i32.', integerArithmetic, I32),
  ...run(0x79, 'i64.', integerArithmetic, I64),
  ...run(0x8b, 'f32.', floatArithmetic, F32),
  ...run(0x99, 'f64.', floatArithmetic, F64),

  ...run(0xa7, 'i32.', 'wrap_i64 trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u', I32),
  ...run(0xac, 'i64.', 'extend_i32_s extend_i32_u trunc_f32_s trunc_f32_u trunc_f64_s trunc_f64_u', I64),
  ...run(0xb2, 'f32.', 'convert_i32_s convert_i32_u convert_i64_s convert_i64_u demote_f64', F32),
  ...run(0xb7, 'f64.', 'convert_i32_s convert_i32_u convert_i64_s convert_i64_u promote_f32', F64),
  ...run(0xbc, 'i32.', 'reinterpret_f32', I32),
  ...run(0xbd, 'i64.', 'reinterpret_f64', I64),
  ...run(0xbe, 'f32.', 'reinterpret_i32', F32),
  ...run(0xbf, 'f64.', 'reinterpret_i64', F64),
  ...run(0xc0, 'i32.', 'extend8_s extend16_s', I32),
  ...run(0xc2, 'i64.', 'extend8_s extend16_s extend32_s', I64),
  ...run(0xfc_0000, 'i32.trunc_sat_', 'f32_s f32_u f64_s f64_u', I32),
  ...run(0xfc_0004, 'i64.trunc_sat_', 'f32_s f32_u f64_s f64_u', I64),

  ...run(0xfd_0000, 'v128.', 'load load8x8_s load8x8_u load16x4_s load16x4_u load32x2_s load32x2_u', V128, 'memory'),
  ...run(0xfd_0007, 'v128.', 'load8_splat load16_splat load32_splat load64_splat', V128, 'memory'),
  ...run(0xfd_000b, 'v128.', 'store', undefined, 'memory'),
  ...run(0xfd_000c, '', 'v128.const i8x16.shuffle', V128, 'bytes'),
  ...run(0xfd_000e, 'i8x16.', 'swizzle', V128),
  ...run(0xfd_000f, '', 'i8x16.splat i16x8.splat i32x4.splat i64x2.splat f32x4.splat f64x2.splat', V128),
  ...run(0xfd_0015, 'i8x16.', 'extract_lane_s extract_lane_u', I32, 'lane'),
  ...run(0xfd_0017, 'i8x16.', 'replace_lane', V128, 'lane'),
  ...run(0xfd_0018, 'i16x8.', 'extract_lane_s extract_lane_u', I32, 'lane'),
  ...run(0xfd_001a, 'i16x8.', 'replace_lane', V128, 'lane'),
  ...run(0xfd_001b, 'i32x4.', 'extract_lane', I32, 'lane'),
  ...run(0xfd_001c, 'i32x4.', 'replace_lane', V128, 'lane'),
  ...run(0xfd_001d, 'i64x2.', 'extract_lane', I64, 'lane'),
  ...run(0xfd_001e, 'i64x2.', 'replace_lane', V128, 'lane'),
  ...run(0xfd_001f, 'f32x4.', 'extract_lane', F32, 'lane'),
  ...run(0xfd_0020, 'f32x4.', 'replace_lane', V128, 'lane'),
  ...run(0xfd_0021, 'f64x2.', 'extract_lane', F64, 'lane'),
  ...run(0xfd_0022, 'f64x2.', 'replace_lane', V128, 'lane'),
  ...run(0xfd_0023, 'i8x16.', integerComparisons, V128),
  ...run(0xfd_002d, 'i16x8.', integerComparisons, V128),
  ...run(0xfd_0037, 'i32x4.', integerComparisons, V128),
  ...run(0xfd_0041, 'f32x4.', floatComparisons, V128),
  ...run(0xfd_0047, 'f64x2.', floatComparisons, V128),
  ...run(0xfd_004d, 'v128.', 'not and andnot or xor bitselect', V128),
  ...run(0xfd_0053, 'v128.', 'any_true', I32),
  ...run(0xfd_0054, 'v128.', 'load8_lane load16_lane load32_lane load64_lane', V128, 'memory-lane'),
  ...run(0xfd_0058, 'v128.', 'store8_lane store16_lane store32_lane store64_lane', undefined, 'memory-lane'),
  ...run(0xfd_005c, 'v128.', 'load32_zero load64_zero', V128, 'memory'),
  ...run(0xfd_005e, '', 'f32x4.demote_f64x2_zero f64x2.promote_low_f32x4', V128),
  ...run(0xfd_0060, 'i8x16.', 'abs neg popcnt', V128),
  ...run(0xfd_0063, 'i8x16.', 'all_true bitmask', I32),
  ...run(0xfd_0065, 'i8x16.', 'narrow_i16x8_s narrow_i16x8_u', V128),
  ...run(0xfd_0067, 'f32x4.', 'ceil floor trunc nearest', V128),
  ...run(0xfd_006b, 'i8x16.', laneArithmetic, V128),
  ...run(0xfd_0074, 'f64x2.', 'ceil floor', V128),
  ...run(0xfd_0076, 'i8x16.', 'min_s min_u max_s max_u', V128),
  ...run(0xfd_007a, 'f64x2.', 'trunc', V128),
  ...run(0xfd_007b, 'i8x16.', 'avgr_u', V128),
  ...run(0xfd_007c, 'i16x8.', 'extadd_pairwise_i8x16_s extadd_pairwise_i8x16_u', V128),
  ...run(0xfd_007e, 'i32x4.', 'extadd_pairwise_i16x8_s extadd_pairwise_i16x8_u', V128),
  ...run(0xfd_0080, 'i16x8.', 'abs neg q15mulr_sat_s', V128),
  ...run(0xfd_0083, 'i16x8.', 'all_true bitmask', I32),
  ...run(0xfd_0085, 'i16x8.', 'narrow_i32x4_s narrow_i32x4_u', V128),
  ...run(0xfd_0087, 'i16x8.extend_', halvesOfBytes, V128),
  ...run(0xfd_008b, 'i16x8.', laneArithmetic, V128),
  ...run(0xfd_0094, 'f64x2.', 'nearest', V128),
  ...run(0xfd_0095, 'i16x8.', 'mul min_s min_u max_s max_u', V128),
  ...run(0xfd_009b, 'i16x8.', 'avgr_u', V128),
  ...run(0xfd_009c, 'i16x8.extmul_', halvesOfBytes, V128),
  ...run(0xfd_00a0, 'i32x4.', 'abs neg', V128),
  ...run(0xfd_00a3, 'i32x4.', 'all_true bitmask', I32),
  ...run(0xfd_00a7, 'i32x4.extend_', halvesOfShorts, V128),
  ...run(0xfd_00ab, 'i32x4.', 'shl shr_s shr_u add', V128),
  ...run(0xfd_00b1, 'i32x4.', 'sub', V128),
  ...run(0xfd_00b5, 'i32x4.', 'mul min_s min_u max_s max_u dot_i16x8_s', V128),
  ...run(0xfd_00bc, 'i32x4.extmul_', halvesOfShorts, V128),
  ...run(0xfd_00c0, 'i64x2.', 'abs neg', V128),
  ...run(0xfd_00c3, 'i64x2.', 'all_true bitmask', I32),
  ...run(0xfd_00c7, 'i64x2.extend_', halvesOfWords, V128),
  ...run(0xfd_00cb, 'i64x2.', 'shl shr_s shr_u add', V128),
  ...run(0xfd_00d1, 'i64x2.', 'sub', V128),
  ...run(0xfd_00d5, 'i64x2.', 'mul eq ne lt_s gt_s le_s ge_s', V128),
  ...run(0xfd_00dc, 'i64x2.extmul_', halvesOfWords, V128),
  ...run(0xfd_00e0, 'f32x4.', 'abs neg', V128),
  ...run(0xfd_00e3, 'f32x4.', 'sqrt add sub mul div min max pmin pmax', V128),
  ...run(0xfd_00ec, 'f64x2.', 'abs neg', V128),
  ...run(0xfd_00ef, 'f64x2.', 'sqrt add sub mul div min max pmin pmax', V128),
  ...run(0xfd_00f8, 'i32x4.', 'trunc_sat_f32x4_s trunc_sat_f32x4_u', V128),
  ...run(0xfd_00fa, 'f32x4.', 'convert_i32x4_s convert_i32x4_u', V128),
  ...run(0xfd_00fc, 'i32x4.', 'trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero', V128),
  ...run(0xfd_00fe, 'f64x2.', 'convert_low_i32x4_s convert_low_i32x4_u', V128),
};

/** The name of an instruction in the text format. */
export type InstructionName = keyof typeof instructions;
