/** Conversions and operators on scalar values, and on the IR's vectors. */

import { bitsOf, Flag, isFloat, Op, Type, testsEquality, type Value } from '@callframe/ir';
import { FLOAT_OPERATIONS, isComparison } from '../check/nodes.ts';
import type { Binary } from '../check/tree.ts';
import { Token } from '../source/tokens.ts';
import { type CType, isBool } from '../types/types.ts';
import type { FunctionWriter } from './function-writer.ts';

/** The type of a vector's lanes. Any other type is given back. */
function laneOf(type: CType): CType {
  return type.kind === 'vector' ? type.element : type;
}

function isSigned(type: CType): boolean {
  return type.kind === 'integer' && type.isSigned;
}

/** A value reduced to its low bits, and extended from them again. */
export function narrowed(writer: FunctionWriter, value: Value, width: number, hasSign: boolean): Value {
  const type = writer.fn.type(value);
  if (width === bitsOf(type)) return value;
  if (!hasSign) return writer.binary(Op.And, value, (1n << BigInt(width)) - 1n);
  const spare = writer.fn.constant(type, bitsOf(type) - width);
  return writer.binary(Op.AShr, writer.binary(Op.Shl, value, spare), spare);
}

/** Only the type of a wide bit-field has fewer bits than the value that holds it. */
function wrapped(writer: FunctionWriter, value: Value, type: CType): Value {
  return type.kind === 'integer' ? narrowed(writer, value, type.bits, type.isSigned) : value;
}

/** 1 or 0, as a value of type `as`. */
export function comparedWithZero(writer: FunctionWriter, value: Value, isEqual: boolean, as: Type): Value {
  const type = writer.fn.type(value);
  const op = isFloat(type) ? (isEqual ? Op.FEq : Op.FNe) : isEqual ? Op.Eq : Op.Ne;
  return writer.compare(op, value, writer.fn.constant(type, 0), as);
}

/** From one scalar type to another (C11 6.3.1, 6.3.2.3). */
export function converted(writer: FunctionWriter, value: Value, from: CType, to: CType): Value {
  if (isBool(to)) return isBool(from) ? value : comparedWithZero(writer, value, false, to.ir);
  if (from.kind === 'integer' && to.kind === 'integer') {
    return wrapped(writer, writer.resize(value, to.ir, from.isSigned ? 'sign' : 'zero'), to);
  }
  if (from.ir === to.ir) return value;
  if (to.kind === 'vector') return writer.convert(Op.Bitcast, to.ir, value);
  const { difference } = writer.owner.types;
  if (to.kind === 'pointer') return writer.convert(Op.IntToPtr, Type.Ptr, converted(writer, value, from, difference));
  if (from.kind === 'pointer')
    return converted(writer, writer.convert(Op.PtrToInt, difference.ir, value), difference, to);
  return writer.pinned(convertedFloat(writer, writer.pinned(value), from, to));
}

/** To or from a floating type. */
function convertedFloat(writer: FunctionWriter, value: Value, from: CType, to: CType): Value {
  const { int } = writer.owner.types;
  if (from.kind === 'float' && to.kind === 'float')
    return writer.convert(bitsOf(to.ir) > bitsOf(from.ir) ? Op.FExt : Op.FTrunc, to.ir, value);
  // Machines convert between floats and `int`, which holds every value of a narrower type.
  if (to.kind === 'float') {
    if (bitsOf(from.ir) < int.bits) return writer.convert(Op.SToF, to.ir, converted(writer, value, from, int));
    return writer.convert(isSigned(from) ? Op.SToF : Op.UToF, to.ir, value);
  }
  if (bitsOf(to.ir) < int.bits) return converted(writer, writer.convert(Op.FToS, int.ir, value), int, to);
  return wrapped(writer, writer.convert(isSigned(to) ? Op.FToS : Op.FToU, to.ir, value), to);
}

/** Signed overflow is undefined in C, so the optimiser may assume that there is none, unless `-fwrapv` is given. */
export function overflowFlags(writer: FunctionWriter, type: CType): Flag {
  return isSigned(type) && !writer.owner.unit.options.wrapsSigned ? Flag.NoSignedWrap : Flag.None;
}

export function unaryOperation(writer: FunctionWriter, operator: Token, type: CType, operand: Value): Value {
  if (operator === Token.Bang) return comparedWithZero(writer, operand, true, type.ir);
  if (laneOf(type).kind === 'float') return writer.unary(Op.FNeg, operand);
  return wrapped(writer, writer.unary(operator === Token.Minus ? Op.Neg : Op.Not, operand), type);
}

export function binaryOperation(writer: FunctionWriter, node: Binary, left: Value, right: Value): Value {
  const { operator, type } = node;
  const operandType = laneOf(node.left.type);
  if (operandType.kind === 'float') return floatOperation(writer, node, writer.pinned(left), writer.pinned(right));
  const op = integerOperation(operator, isSigned(operandType));
  if (isComparison(operator)) return writer.compare(op, left, right, type.ir);
  if (operator === Token.Slash || operator === Token.Percent) writer.locate(node.position);
  const mayOverflow = op === Op.Add || op === Op.Sub || op === Op.Mul;
  return wrapped(writer, writer.binary(op, left, right, mayOverflow ? overflowFlags(writer, type) : Flag.None), type);
}

function floatOperation(
  writer: FunctionWriter,
  { operator, type, position, isQuiet }: Binary,
  left: Value,
  right: Value,
): Value {
  const op = FLOAT_OPERATIONS[operator] as Op;
  if (operator === Token.Slash) writer.locate(position);
  const isOrdering = isComparison(operator) && !testsEquality(op) && type.kind !== 'vector';
  if (writer.definition.hasStrictFloats && isOrdering && !isQuiet) {
    // C's `<` raises the invalid exception for a NaN, and the IR's need not. Dividing zero by zero does.
    const [first, second] = [left, right].map((each) => writer.compare(Op.FEq, each, each));
    const oneOrZero = writer.pinned(writer.convert(Op.SToF, Type.F32, writer.binary(Op.And, first, second)));
    writer.pinned(writer.binary(Op.FDiv, oneOrZero, oneOrZero));
  }
  return writer.pinned(
    isComparison(operator) ? writer.compare(op, left, right, type.ir) : writer.binary(op, left, right),
  );
}

function integerOperation(operator: Token, hasSign: boolean): Op {
  switch (operator) {
    case Token.Plus:
      return Op.Add;
    case Token.Minus:
      return Op.Sub;
    case Token.Star:
      return Op.Mul;
    case Token.Slash:
      return hasSign ? Op.SDiv : Op.UDiv;
    case Token.Percent:
      return hasSign ? Op.SRem : Op.URem;
    case Token.ShiftLeft:
      return Op.Shl;
    case Token.ShiftRight:
      return hasSign ? Op.AShr : Op.LShr;
    case Token.Ampersand:
      return Op.And;
    case Token.Bar:
      return Op.Or;
    case Token.Caret:
      return Op.Xor;
    case Token.Less:
      return hasSign ? Op.SLt : Op.ULt;
    case Token.LessEqual:
      return hasSign ? Op.SLe : Op.ULe;
    case Token.Greater:
      return hasSign ? Op.SGt : Op.UGt;
    case Token.GreaterEqual:
      return hasSign ? Op.SGe : Op.UGe;
    case Token.Equal:
      return Op.Eq;
    default:
      return Op.Ne;
  }
}
