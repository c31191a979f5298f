// Chooses how to do an integer operation that the backend declines: on a wider type, on halves, by a formula in other
// operations, or in a routine.

import { bitLength } from '../../arithmetic/floats.ts';
import type { Value } from '../../model/block.ts';
import { Op, Trait } from '../../model/opcodes.ts';
import { hasTrait } from '../../model/traits.ts';
import { bitsOf, Type } from '../../model/types.ts';
import { callDivision } from '../routines/division.ts';
import { callMultiply, callShift } from '../routines/serial.ts';
import { halfOf } from '../support.ts';
import { countBits, swapBytes } from './bit-counts.ts';
import type { Expansion } from './expander.ts';
import { addHalves, multiplyHalves, shiftHalves, subtractHalves } from './halves.ts';
import { widen } from './widen.ts';

/** A left shift by up to this many places takes less code as repeated doubling than as a call. */
const MOST_DOUBLINGS = 4;

/** `right` is undefined for a unary operation. */
export function expandIntegerOperation(formulas: Expansion, op: Op, type: Type, left: Value, right: Value): Value {
  const { support, routines, fn } = formulas;
  const result = shortcut(formulas, op, type, left, right) ?? widen(formulas, op, type, left, right);
  if (result) return result;
  if (isWorthACall(formulas, op, type, left, right) && routines.outlines(fn, op, type)) {
    const isShift = hasTrait(op, Trait.Shift | Trait.Rotation);
    const operands = right ? [left, isShift ? formulas.unsigned(right, support.natural) : right] : [left];
    return routines.callOutlined(formulas, op, type, operands);
  }
  return expandInPlace(formulas, op, type, left, right);
}

/** The cases in which a constant operand makes the operation a much simpler one. */
function shortcut(formulas: Expansion, op: Op, type: Type, left: Value, right: Value): Value | undefined {
  const { support, known, mul, shl, lshr, and, twice, neg, isNegative, unsigned } = formulas;
  if (op === Op.ByteSwap && type === Type.I8) return left;
  if (op === Op.Mul && known(left) !== undefined) return mul(right, left);
  const constant = right ? known(right) : undefined;
  if (constant === undefined) return undefined;
  if (constant > 0n && (constant & (constant - 1n)) === 0n) {
    if (op === Op.Mul) return shl(left, BigInt(bitLength(constant) - 1));
    if (op === Op.UDiv) return lshr(left, BigInt(bitLength(constant) - 1));
    if (op === Op.URem) return and(left, constant - 1n);
  }
  if (!hasTrait(op, Trait.Shift | Trait.Rotation)) return undefined;
  const count = Number(constant & BigInt(bitsOf(type) - 1));
  if (count === 0) return left;
  if (support.holds(type) && support.widerThan(type).some((wider) => support.accepts(op, wider))) return undefined;
  if (op === Op.Shl && count <= (support.holds(type) ? MOST_DOUBLINGS : 1)) return shl(twice(left), BigInt(count - 1));
  if (count < bitsOf(type) - 1 || !support.holds(type)) return undefined;
  if (op === Op.LShr) return unsigned(isNegative(left), type);
  return op === Op.AShr ? neg(unsigned(isNegative(left), type)) : undefined;
}

/** Whether the operation's inline expansion would be longer than a call of a shared routine. */
function isWorthACall(formulas: Expansion, op: Op, type: Type, left: Value, right: Value): boolean {
  const { support, known, fn } = formulas;
  switch (op) {
    case Op.Add:
    case Op.Sub:
      return true;
    case Op.Mul:
      return multipliesHalves(formulas, type) && !(fn.op(left) === Op.ZExt && fn.op(right) === Op.ZExt);
    case Op.Shl:
    case Op.LShr:
    case Op.AShr:
      return !support.holds(type) && !((known(right) ?? 0n) & BigInt(bitsOf(type) / 2));
    default:
      return op === Op.SMulHigh || op === Op.UMulHigh || op === Op.ByteSwap || hasTrait(op, Trait.BitCount);
  }
}

function multipliesHalves({ support }: Expansion, type: Type): boolean {
  return support.accepts(Op.Mul, support.holds(halfOf(type)) ? halfOf(type) : support.word);
}

function expandInPlace(formulas: Expansion, op: Op, type: Type, left: Value, right: Value): Value {
  const { builder, support, like, sub, and, or, neg, signed, signMask, join, mulHigh } = formulas;
  switch (op) {
    case Op.Add:
      return addHalves(formulas, left, right);
    case Op.Sub:
      return subtractHalves(formulas, left, right);
    case Op.Neg:
      return sub(like(left, 0), left);
    case Op.Not:
      return sub(like(left, -1), left);
    case Op.Xor:
      return sub(or(left, right), and(left, right));
    case Op.SExt: {
      const low = signed(left, halfOf(type));
      return join(low, signMask(low));
    }
    case Op.Mul:
      return (multipliesHalves(formulas, type) ? multiplyHalves : callMultiply)(formulas, left, right);
    case Op.UMulHigh:
      return multiplyHigh(formulas, left, right);
    case Op.SMulHigh:
      return sub(sub(mulHigh(left, right), and(signMask(left), right)), and(signMask(right), left));
    case Op.SDiv:
    case Op.UDiv:
    case Op.SRem:
    case Op.URem:
      return callDivision(formulas, op, left, right);
    case Op.Shl:
    case Op.LShr:
    case Op.AShr:
      return (support.holds(type) ? callShift : shiftHalves)(formulas, op, left, right);
    case Op.Rotl:
    case Op.Rotr: {
      const [opposite, ahead, back] = op === Op.Rotl ? [Op.Rotr, Op.Shl, Op.LShr] : [Op.Rotl, Op.LShr, Op.Shl];
      if (support.accepts(opposite, type)) return builder.binary(opposite, left, neg(right));
      return or(builder.binary(ahead, left, right), builder.binary(back, left, neg(right)));
    }
    case Op.Clz:
    case Op.Ctz:
    case Op.Popcount:
      return countBits(formulas, op, left);
    case Op.ByteSwap:
      return swapBytes(formulas, left);
    default:
      throw builder.unsupported(op, type);
  }
}

/** Long multiplication with two digits of half the width. No partial sum overflows. */
function multiplyHigh(formulas: Expansion, left: Value, right: Value): Value {
  const { typeOf, unsigned, low, high, add, mul } = formulas;
  const lower = (value: Value): Value => unsigned(low(value), typeOf(left));
  const upper = (value: Value): Value => unsigned(high(value), typeOf(left));
  const [leftLow, leftHigh, rightLow, rightHigh] = [lower(left), upper(left), lower(right), upper(right)];
  const first = add(mul(leftHigh, rightLow), upper(mul(leftLow, rightLow)));
  const second = add(mul(leftLow, rightHigh), lower(first));
  return add(add(mul(leftHigh, rightHigh), upper(first)), upper(second));
}
