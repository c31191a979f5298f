// Turns a load or store of part of a scalar, or of a scalar as another type, into shifts, masks and casts of its value.
import { type Builder, bitsOf, integerType, isInteger, Op, Type, type Value } from '@callframe/ir';
import type { Program } from '../program.ts';

/** The integer type that fills so many units, if there is one. */
export function integerOfSize(program: Program, units: number): Type | undefined {
  const bits = units * program.layout.unitBits;
  return [8, 16, 32, 64].includes(bits) ? integerType(bits) : undefined;
}

function asInteger(program: Program, builder: Builder, value: Value): Value {
  const type = builder.fn.type(value);
  if (isInteger(type)) return value;
  return builder.convert(type === Type.Ptr ? Op.PtrToInt : Op.Bitcast, integerType(program.bitsOf(type)), value);
}

/**
 * What a load of `type` would give, `at` units into where `whole` is stored. Neither may be an `f80`, unless both are.
 */
export function extract(program: Program, builder: Builder, whole: Value, at: number, type: Type): Value {
  if (builder.fn.type(whole) === type) return whole;
  const shifted = builder.binary(Op.LShr, asInteger(program, builder, whole), BigInt(at * program.layout.unitBits));
  const bits = builder.resize(shifted, integerType(program.bitsOf(type)), 'zero');
  return isInteger(type) ? bits : builder.convert(type === Type.Ptr ? Op.IntToPtr : Op.Bitcast, type, bits);
}

/** The integer `whole` after a store of `part`, `at` units into it. */
export function insert(program: Program, builder: Builder, whole: Value, at: number, part: Value): Value {
  const { unitBits } = program.layout;
  const shift = BigInt(at * unitBits);
  const mask = ((1n << BigInt(program.unitsOf(builder.fn.type(part)) * unitBits)) - 1n) << shift;
  const widened = builder.resize(asInteger(program, builder, part), builder.fn.type(whole), 'zero');
  return builder.binary(Op.Or, builder.binary(Op.And, whole, ~mask), builder.binary(Op.Shl, widened, shift));
}

/** The constant that a load of `type` gives where every unit holds the low bits of `unit`. */
export function repeated(program: Program, { fn }: Builder, unit: Value, type: Type): Value {
  const unitBits = BigInt(program.layout.unitBits);
  let bits = 0n;
  for (let count = program.unitsOf(type); count > 0; count--) {
    bits = (bits << unitBits) | BigInt.asUintN(Math.min(Number(unitBits), bitsOf(fn.type(unit))), fn.bits(unit));
  }
  return fn.constant(type, type === Type.Ptr ? BigInt.asIntN(program.bitsOf(type), bits) : bits);
}
