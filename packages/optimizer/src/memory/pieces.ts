// Turns a load or store of part of a scalar, or of a scalar as another type, into shifts, masks and casts of its value.
import {
  type Builder,
  bitsOf,
  integerType,
  isInteger,
  isVector,
  Op,
  Type,
  type Value,
  vectorType,
} from '@callframe/ir';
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

/** Whether a load or store of `part`, `at` units into a vector, can become an operation on the vector's value. */
export function isPartOfVector(program: Program, vector: Type, at: number, part: Type): boolean {
  if (!isVector(vector) || program.bitsOf(part) < program.layout.unitBits) return false;
  if (isVector(part)) return at === 0 && bitsOf(part) === bitsOf(vector);
  const isWithin = at % program.unitsOf(part) === 0 && at < program.unitsOf(vector);
  return isWithin && vectorType(part, bitsOf(vector)) !== Type.Void;
}

/** A vector's bits as another type of vector, or as lanes of a scalar type. */
function viewedAs(builder: Builder, vector: Value, part: Type): Value {
  const own = builder.fn.type(vector);
  const type = isVector(part) ? part : vectorType(part, bitsOf(own));
  return type === own ? vector : builder.convert(Op.Bitcast, type, vector);
}

/**
 * What a load of `type` would give, `at` units into where `whole` is stored. Neither may be an `f80`, unless both are.
 */
export function extract(program: Program, builder: Builder, whole: Value, at: number, type: Type): Value {
  if (builder.fn.type(whole) === type) return whole;
  if (isVector(builder.fn.type(whole))) {
    const lanes = viewedAs(builder, whole, type);
    return isVector(type) ? lanes : builder.extractLane(lanes, at / program.unitsOf(type));
  }
  const shifted = builder.binary(Op.LShr, asInteger(program, builder, whole), BigInt(at * program.layout.unitBits));
  const bits = builder.resize(shifted, integerType(program.bitsOf(type)), 'zero');
  return isInteger(type) ? bits : builder.convert(type === Type.Ptr ? Op.IntToPtr : Op.Bitcast, type, bits);
}

/** The integer or vector `whole` after a store of `part`, `at` units into it. */
export function insert(program: Program, builder: Builder, whole: Value, at: number, part: Value): Value {
  const { unitBits } = program.layout;
  const [wholeType, partType] = [builder.fn.type(whole), builder.fn.type(part)];
  if (isVector(wholeType)) {
    const lanes = builder.insertLane(viewedAs(builder, whole, partType), part, at / program.unitsOf(partType));
    return viewedAs(builder, lanes, wholeType);
  }
  const shift = BigInt(at * unitBits);
  const mask = ((1n << BigInt(program.unitsOf(partType) * unitBits)) - 1n) << shift;
  const widened = builder.resize(asInteger(program, builder, part), wholeType, 'zero');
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
