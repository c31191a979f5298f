// The SIMD instructions for each operation on vectors, and so what each costs.
import {
  bitsOf,
  hasTrait,
  isComparison,
  isFloat,
  isVector,
  laneCountOf,
  laneTypeOf,
  Op,
  Trait,
  Type,
  typeName,
} from '@callframe/ir';
import { type Immediate, type InstructionName, instructions } from '@callframe/isa-wasm';
import { DIRECT } from './operation-names.ts';

/** An instruction with its immediate, or the push of an operand by its index. */
export type Step = string | readonly [name: string, immediate: Immediate] | number;

/**
 * Steps that leave an operation's result on the stack. They find its operands there, unless they push some themselves:
 * then the operands wait in locals, and `keep` puts the top of the stack in the first of those.
 */
export type Script = readonly Step[];

// biome-ignore format: a table
const LANEWISE: Partial<Record<Op, string>> = {
  [Op.Neg]: 'neg', [Op.Abs]: 'abs', [Op.Popcount]: 'popcnt', [Op.UAverage]: 'avgr_u', [Op.DotPairs]: 'dot_i16x8_s',
  [Op.SMin]: 'min_s', [Op.SMax]: 'max_s', [Op.UMin]: 'min_u', [Op.UMax]: 'max_u',
  [Op.SAddSat]: 'add_sat_s', [Op.UAddSat]: 'add_sat_u', [Op.SSubSat]: 'sub_sat_s', [Op.USubSat]: 'sub_sat_u',
  [Op.SToF]: 'convert_i32x4_s', [Op.UToF]: 'convert_i32x4_u', [Op.FToS]: 'trunc_sat_f32x4_s', [Op.FToU]: 'trunc_sat_f32x4_u',
  [Op.Splat]: 'splat',
};

/** The instructions that engines need several of the processor's for, with about how many. */
const DEAR: readonly (readonly [RegExp, number])[] = [
  [/^i64x2\.mul|trunc_sat|convert_i32x4_u|popcnt/, 6],
  [/^i8x16\.sh[lr]|^i64x2\.(shr_s|abs)|bitselect/, 3],
  [/^i32x4\.mul|extmul|shuffle|_lane|splat/, 2],
];

const PAIRS_OF_BYTES = 'i16x8.extadd_pairwise_i8x16_u';
const PAIRS_OF_WORDS = 'i32x4.extadd_pairwise_i16x8_u';
/** Adds the halves of each 64 bits. */
const PAIRS_OF_DWORDS: Script = [
  'keep',
  0,
  ['i32.const', 32],
  'i64x2.shl',
  'i32x4.add',
  ['i32.const', 32],
  'i64x2.shr_u',
];

/** A shuffle of two vectors, by the source of each lane of a type. */
function shuffle(type: Type, sourceOf: (lane: number) => number): Step {
  const size = 16 / laneCountOf(type);
  return ['i8x16.shuffle', Array.from({ length: 16 }, (_, at) => sourceOf(Math.floor(at / size)) * size + (at % size))];
}

/** Multiplies to lanes twice as wide, and keeps one half of each product. */
function halfOfProducts(type: Type, suffix: string, half: number): Script | undefined {
  const bits = bitsOf(laneTypeOf(type));
  const [low, high] = ['low', 'high'].map(
    (part) => `i${2 * bits}x${64 / bits}.extmul_${part}_${typeName(type)}_${suffix}`,
  );
  return bits < 64 ? [0, 1, low, 0, 1, high, shuffle(type, (lane) => 2 * lane + half)] : undefined;
}

function widening(op: Op, type: Type, from: Type): Script {
  const isLow = op === Op.SWidenLow || op === Op.UWidenLow;
  if (type !== Type.F64x2)
    return [
      `${typeName(type)}.extend_${isLow ? 'low' : 'high'}_${typeName(from)}_${hasTrait(op, Trait.Signed) ? 's' : 'u'}`,
    ];
  const conversion = from === Type.F32x4 ? 'f64x2.promote_low_f32x4' : 'f64x2.convert_low_i32x4_s';
  return isLow ? [conversion] : [0, 0, shuffle(type, () => 1), conversion];
}

/** The arguments are those of `VectorCapabilities.cost`, and `detail` is the instruction's. */
export function scriptFor(op: Op, type: Type, from: Type, detail?: number | readonly number[]): Script | undefined {
  const shape = typeName(isComparison(op) || op === Op.ExtractLane ? from : type);
  const size = bitsOf(laneTypeOf(type)) / 8;
  if (hasTrait(op, Trait.Widening)) return widening(op, type, from);
  if (hasTrait(op, Trait.Shift) && isVector(from)) return undefined;
  if (op === Op.Mul && size === 1) return halfOfProducts(type, 'u', 0);
  switch (op) {
    case Op.Bitcast:
      return [];
    case Op.And:
    case Op.Or:
    case Op.Xor:
    case Op.Not:
      return [`v128.${DIRECT[op] ?? 'not'}`];
    case Op.Select:
      return [isVector(from) ? 'v128.bitselect' : 'select'];
    case Op.ExtractLane:
      return [[`${shape}.extract_lane${size < 4 ? '_u' : ''}`, detail ?? 0]];
    case Op.InsertLane:
      return [[`${shape}.replace_lane`, detail ?? 0]];
    case Op.Shuffle:
      return [shuffle(type, (lane) => (detail as readonly number[] | undefined)?.[lane] ?? 0)];
    case Op.ByteSwap:
      return [0, 0, shuffle(Type.I8x16, (byte) => byte ^ (size - 1))];
    case Op.SMulHigh:
    case Op.UMulHigh:
      return halfOfProducts(type, op === Op.SMulHigh ? 's' : 'u', 1);
    case Op.Popcount: {
      const sums = [PAIRS_OF_BYTES, PAIRS_OF_WORDS].slice(0, Math.log2(size));
      return size < 8 ? ['i8x16.popcnt', ...sums] : [0, 'i8x16.popcnt', ...sums, ...PAIRS_OF_DWORDS];
    }
    case Op.SumDiffs:
      return [
        0,
        1,
        'i8x16.sub_sat_u',
        1,
        0,
        'i8x16.sub_sat_u',
        'v128.or',
        PAIRS_OF_BYTES,
        PAIRS_OF_WORDS,
        ...PAIRS_OF_DWORDS,
      ];
    case Op.Narrow: {
      if (!isFloat(laneTypeOf(from))) return [shuffle(type, (lane) => 2 * lane)];
      const conversion = type === Type.F32x4 ? 'f32x4.demote_f64x2_zero' : 'i32x4.trunc_sat_f64x2_s_zero';
      return [0, conversion, 1, conversion, shuffle(from, (lane) => 2 * lane)];
    }
    default: {
      const name = `${shape}.${LANEWISE[op] ?? DIRECT[op]}`;
      return instructions[name as InstructionName] ? [name] : undefined;
    }
  }
}

export function vectorCost(op: Op, type: Type, from: Type, lanes?: readonly number[]): number | undefined {
  return scriptFor(op, type, from, lanes)?.reduce((total: number, step) => {
    const name = typeof step === 'object' ? step[0] : step;
    if (typeof name === 'number' || name === 'keep' || name === 'i32.const') return total;
    return total + (DEAR.find(([pattern]) => pattern.test(name))?.[1] ?? 1);
  }, 0);
}
