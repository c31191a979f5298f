import { bitsOf, Flag, hasTrait, type IrFunction, isComparison, Op, Trait, type Type, type Value } from '@callframe/ir';
import { fits, maximumOf, type Ranges } from './ranges.ts';

/** Records the range of an instruction with an integer result, from those of its operands. */
export function inferRange(fn: IrFunction, ranges: Ranges, value: Value): void {
  const op = fn.op(value);
  if (isComparison(op) || hasTrait(op, Trait.OverflowTest)) ranges.set(value, 0, 1);
  else if (hasTrait(op, Trait.BitCount)) ranges.set(value, 0, bitsOf(fn.type(value)));
  else if (hasTrait(op, Trait.Resize)) inferResize(fn, ranges, value);
  else if (op === Op.Neg) {
    const operand = fn.operand(value, 0);
    setWrapping(
      fn,
      ranges,
      value,
      -ranges.high(operand),
      -ranges.low(operand),
      fromLowest(ranges.possibleBits(operand)),
    );
  } else if (op === Op.Select) {
    const [left, right] = [fn.operand(value, 1), fn.operand(value, 2)];
    ranges.set(value, ranges.low(left), ranges.high(left), ranges.possibleBits(left));
    ranges.include(value, ranges.low(right), ranges.high(right), ranges.possibleBits(right));
  } else if (hasTrait(op, Trait.IntegerArithmetic) && fn.operandCount(value) === 2) {
    inferBinary(fn, ranges, value);
  }
}

/** The lowest set bit and every bit above it. A sum can have ones only there, since carries go upwards. */
function fromLowest(bits: number): number {
  return bits | -bits;
}

/** Copies of a narrow type's sign bit, in place of the bits above it. */
function signExtended(type: Type, bits: number): number {
  const spare = Math.max(32 - bitsOf(type), 0);
  return (bits << spare) >> spare;
}

/**
 * Records the range of an operation that may wrap, given the bounds of its exact result. If those fit the type, the
 * operation gets `nowrap`. The bounds may depend on the branches that lead here, so the flag holds only for the uses
 * that exist now.
 */
function setWrapping(fn: IrFunction, ranges: Ranges, value: Value, low: number, high: number, bits: number): void {
  const type = fn.type(value);
  if (fits(type, low, high)) fn.setFlags(value, fn.flags(value) | Flag.NoSignedWrap);
  if (fn.flags(value) & Flag.NoSignedWrap) ranges.set(value, low, high, signExtended(type, bits));
  else ranges.setBits(value, signExtended(type, bits));
}

/** A product of bounds, in which zero wins over infinity. */
function times(left: number, right: number): number {
  return left * right || 0;
}

/** The bounds of the exact sum, difference or product of two values, read as signed. */
export function boundsOf(ranges: Ranges, op: Op, left: Value, right: Value): [low: number, high: number] {
  const [low, high, rightLow, rightHigh] = [ranges.low(left), ranges.high(left), ranges.low(right), ranges.high(right)];
  if (op === Op.Add) return [low + rightLow, high + rightHigh];
  if (op === Op.Sub) return [low - rightHigh, high - rightLow];
  const corners = [times(low, rightLow), times(low, rightHigh), times(high, rightLow), times(high, rightHigh)];
  return [Math.min(...corners), Math.max(...corners)];
}

function inferBinary(fn: IrFunction, ranges: Ranges, value: Value): void {
  const left = fn.operand(value, 0);
  const right = fn.operand(value, 1);
  const low = ranges.low(left);
  const high = ranges.high(left);
  const rightLow = ranges.low(right);
  const rightHigh = ranges.high(right);
  const bits = ranges.possibleBits(left);
  const rightBits = ranges.possibleBits(right);
  switch (fn.op(value)) {
    case Op.Add:
    case Op.Sub:
    case Op.Mul: {
      const [least, most] = boundsOf(ranges, fn.op(value), left, right);
      // A product has as many trailing zeros as its factors together, and a sum as many as the term with fewer.
      const lowest = fn.op(value) === Op.Mul ? Math.imul(bits & -bits, rightBits & -rightBits) : bits | rightBits;
      setWrapping(fn, ranges, value, least, most, fromLowest(lowest));
      break;
    }
    case Op.SDiv:
      if (rightLow > 0)
        ranges.set(value, Math.min(Math.ceil(low / rightLow), 0), Math.max(Math.floor(high / rightLow), 0));
      break;
    case Op.UDiv:
      if (low >= 0) ranges.set(value, 0, Math.floor(high / Math.max(rightLow, 1)));
      else if (rightLow > 1) ranges.set(value, 0, Math.floor((2 * maximumOf(fn.type(value)) + 1) / rightLow));
      break;
    case Op.SRem:
      if (rightLow >= 0) ranges.set(value, low >= 0 ? 0 : 1 - rightHigh, rightHigh - 1);
      break;
    case Op.URem:
      if (rightLow >= 0) ranges.set(value, 0, low >= 0 ? Math.min(high, rightHigh - 1) : rightHigh - 1);
      else if (low >= 0) ranges.set(value, 0, high);
      break;
    case Op.And: {
      const most = Math.min(
        low >= 0 ? high : Number.POSITIVE_INFINITY,
        rightLow >= 0 ? rightHigh : Number.POSITIVE_INFINITY,
      );
      if (low >= 0 || rightLow >= 0) ranges.set(value, 0, most, bits & rightBits);
      else ranges.setBits(value, bits & rightBits);
      break;
    }
    case Op.Or:
    case Op.Xor: {
      const least = fn.op(value) === Op.Or ? Math.max(low, rightLow) : 0;
      if (low >= 0 && rightLow >= 0) ranges.set(value, least, high + rightHigh, bits | rightBits);
      else ranges.setBits(value, bits | rightBits);
      break;
    }
    case Op.Shl:
    case Op.LShr:
    case Op.AShr:
      inferShift(fn, ranges, value, left, fn.smallConstant(right));
      break;
    default:
  }
}

function inferShift(fn: IrFunction, ranges: Ranges, value: Value, operand: Value, written: number | undefined): void {
  const op = fn.op(value);
  const type = fn.type(value);
  const low = ranges.low(operand);
  const high = ranges.high(operand);
  const bits = ranges.possibleBits(operand);
  const keepsSign = op === Op.AShr || (op === Op.LShr && low >= 0);
  if (written === undefined) {
    if (keepsSign) ranges.set(value, Math.min(low, 0), Math.max(high, -1));
    return;
  }
  const count = written & (bitsOf(type) - 1);
  const scale = 2 ** count;
  const isNarrow = bitsOf(type) <= 32;
  if (op === Op.Shl) {
    setWrapping(fn, ranges, value, low * scale, high * scale, count < 32 ? bits << count : 0);
  } else if (keepsSign) {
    const limit = 2 ** (bitsOf(type) - 1);
    const [least, most] = [Math.max(low, -limit) / scale, Math.min(high, limit) / scale];
    ranges.set(value, Math.floor(least), Math.min(Math.floor(most), limit / scale - 1), isNarrow ? bits >> count : -1);
  } else if (count > 0) {
    ranges.set(value, 0, 2 ** (bitsOf(type) - count) - 1, isNarrow ? bits >>> count : -1);
  }
}

function inferResize(fn: IrFunction, ranges: Ranges, value: Value): void {
  const operand = fn.operand(value, 0);
  const low = ranges.low(operand);
  const high = ranges.high(operand);
  const bits = ranges.possibleBits(operand);
  if (fn.op(value) === Op.ZExt && low < 0) ranges.set(value, 0, 2 ** bitsOf(fn.type(operand)) - 1, bits);
  else if (fits(fn.type(value), low, high)) ranges.set(value, low, high, bits);
  else ranges.setBits(value, signExtended(fn.type(value), bits));
}
