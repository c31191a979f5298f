// What the IR needs to know of WebAssembly.
import { type Capabilities, type DataLayout, hasTrait, isComparison, isVector, Op, Trait, Type } from '@callframe/ir';
import { ValueType } from '@callframe/isa-wasm';
import { vectorCost } from './function/vector-table.ts';

/** The usual `wasm32`, but for `long double`, which is no wider than `double`. */
export const layout: DataLayout = {
  unitBits: 8,
  pointer: Type.I32,
  maxAlignment: 8,
  vaList: Type.Ptr,
  c: { char: Type.I8, int: Type.I32, long: Type.I32, double: Type.F64, longDouble: Type.F64 },
};

/** A narrow integer lives in an `i32` whose upper bits mean nothing. */
export function isNarrow(type: Type): boolean {
  return type === Type.I8 || type === Type.I16;
}

/** The prefix of the instructions that work on a type. */
export type Family = 'i32' | 'i64' | 'f32' | 'f64' | 'v128';

export function familyOf(type: Type): Family {
  if (isVector(type)) return 'v128';
  return type === Type.I64 ? 'i64' : type === Type.F32 ? 'f32' : type === Type.F64 ? 'f64' : 'i32';
}

const VALUE_TYPES = {
  i32: ValueType.I32,
  i64: ValueType.I64,
  f32: ValueType.F32,
  f64: ValueType.F64,
  v128: ValueType.V128,
};

export function valueTypeOf(type: Type): ValueType {
  return VALUE_TYPES[familyOf(type)];
}

const LACKING = new Set([Op.SMulHigh, Op.UMulHigh, Op.ByteSwap, Op.Switch, Op.Assembly]);
/** The low bits of these results depend on no higher bit of an operand. */
const WIDTH_BLIND = new Set([Op.Add, Op.Sub, Op.Mul, Op.And, Op.Or, Op.Xor, Op.Neg, Op.Not]);

function supports(op: Op, type: Type, from: Type): boolean {
  if (LACKING.has(op)) return false;
  if (hasTrait(op, Trait.IntegerArithmetic)) return !isNarrow(type) || WIDTH_BLIND.has(op);
  if (op === Op.FToS || op === Op.FToU) return !isNarrow(type);
  const readsWholeOperand = isComparison(op) || [Op.SToF, Op.UToF, Op.Branch, Op.JumpTable].includes(op);
  return !readsWholeOperand || !isNarrow(from);
}

export const capabilities: Capabilities = {
  features: ['several-results', 'host-imports'],
  widestInteger: Type.I64,
  floats: [Type.F32, Type.F64],
  // Engines have as many registers as the processor, and x86-64 is the common one with the fewest.
  vectors: { bits: 128, registers: 15, cost: vectorCost },
  supports,
  aggregates: false,
  variadics: false,
  tailCalls: true,
  // Engines call out of compiled code for `memory.copy` and `memory.fill`, which is slow for short blocks.
  longestUnrolledCopy: 64,
};
