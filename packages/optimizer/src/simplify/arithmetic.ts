// Sums and products. Constants are gathered and moved outwards, so that `(x + 1) + (y + 2)` ends as `(x + y) + 3`.
import { bitsOf, Flag, NO_VALUE, Op, type Value } from '@callframe/ir';
import { asRotation } from './bitwise.ts';
import { exponentOf, isSigned, shiftCount } from './constants.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** The promise not to wrap, if both made it and their combined constant fits. */
function sharedPromise(rewriter: Rewriter, outer: Value, inner: Value, combined: bigint): Flag {
  const holds = rewriter.cannotWrap(outer) && rewriter.cannotWrap(inner) && isSigned(rewriter.fn.type(outer), combined);
  return holds ? Flag.NoSignedWrap : Flag.None;
}

/** The constant that a value multiplies its first operand by, if it is such a product or a shift to the left. */
export function factorOf(rewriter: Rewriter, value: Value): bigint | undefined {
  const { fn } = rewriter;
  if (rewriter.isWithConstant(value, Op.Mul)) return fn.bits(fn.operand(value, 1));
  const count = shiftCount(fn, value, Op.Shl);
  return count === undefined ? undefined : 1n << BigInt(count);
}

function addConstant(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn } = rewriter;
  if (fn.smallConstant(right) === 0) return left;
  if (rewriter.isWithConstant(left, Op.Add)) {
    const sum = fn.bits(fn.operand(left, 1)) + fn.bits(right);
    return rewriter.binary(Op.Add, fn.operand(left, 0), sum, sharedPromise(rewriter, value, left, sum));
  }
  if (fn.op(left) === Op.Sub && rewriter.isConstant(fn.operand(left, 0))) {
    return rewriter.binary(Op.Sub, rewriter.binary(Op.Add, fn.operand(left, 0), right), fn.operand(left, 1));
  }
  return fn.op(left) === Op.Not && fn.smallConstant(right) === 1
    ? rewriter.unary(Op.Neg, fn.operand(left, 0))
    : NO_VALUE;
}

/** The rules for `first + second` that are tried both ways round. */
function addPair(rewriter: Rewriter, first: Value, second: Value): Value {
  const { fn } = rewriter;
  if (fn.op(first) === Op.Neg) return rewriter.binary(Op.Sub, second, fn.operand(first, 0));
  if (fn.op(first) === Op.Sub && fn.operand(first, 1) === second) return fn.operand(first, 0);
  if (rewriter.isWithConstant(first, Op.Mul) && fn.operand(first, 0) === second && rewriter.hasOneUse(first)) {
    return rewriter.binary(Op.Mul, second, fn.bits(fn.operand(first, 1)) + 1n);
  }
  // Moving the constant would cost a signed sum its promise, which is worth more.
  if (rewriter.isWithConstant(first, Op.Add) && rewriter.hasOneUse(first) && !rewriter.cannotWrap(first)) {
    return rewriter.binary(Op.Add, rewriter.binary(Op.Add, fn.operand(first, 0), second), fn.operand(first, 1));
  }
  return NO_VALUE;
}

const add: Rule = (rewriter, value, left, right) => {
  if (rewriter.isConstant(right)) return addConstant(rewriter, value, left, right);
  const isConstantCount = shiftCount(rewriter.fn, left, Op.Shl) ?? shiftCount(rewriter.fn, right, Op.Shl);
  const rotation = isConstantCount === undefined ? NO_VALUE : asRotation(rewriter, left, right);
  return rotation || addPair(rewriter, left, right) || addPair(rewriter, right, left);
};

/** The distance between two addresses, one of which is an offset from the other or both from a third. */
function addressDistance(rewriter: Rewriter, left: Value, right: Value): Value {
  const { fn } = rewriter;
  if (fn.op(left) !== Op.Offset) return NO_VALUE;
  if (fn.operand(left, 0) === right) return fn.operand(left, 1);
  const haveOneBase = fn.op(right) === Op.Offset && fn.operand(left, 0) === fn.operand(right, 0);
  return haveOneBase ? rewriter.binary(Op.Sub, fn.operand(left, 1), fn.operand(right, 1)) : NO_VALUE;
}

const subtract: Rule = (rewriter, value, left, right) => {
  const { fn } = rewriter;
  const type = fn.type(value);
  if (left === right) return fn.constant(type, 0);
  if (rewriter.isConstant(right)) {
    const negated = -fn.bits(right);
    return rewriter.binary(Op.Add, left, negated, sharedPromise(rewriter, value, value, negated));
  }
  if (fn.smallConstant(left) === 0) return rewriter.make(Op.Neg, type, [right], fn.flags(value));
  if (fn.op(right) === Op.Neg) return rewriter.binary(Op.Add, left, fn.operand(right, 0));
  if (fn.op(left) === Op.PtrToInt && fn.op(right) === Op.PtrToInt) {
    return addressDistance(rewriter, fn.operand(left, 0), fn.operand(right, 0));
  }
  if (fn.op(left) === Op.Add && fn.operand(left, 0) === right) return fn.operand(left, 1);
  if (fn.op(left) === Op.Add && fn.operand(left, 1) === right) return fn.operand(left, 0);
  if (fn.op(right) === Op.Sub && fn.operand(right, 0) === left) return fn.operand(right, 1);
  if (fn.op(right) === Op.Add && fn.operand(right, 0) === left) return rewriter.unary(Op.Neg, fn.operand(right, 1));
  if (rewriter.isConstant(left) && rewriter.isWithConstant(right, Op.Add)) {
    return rewriter.binary(Op.Sub, rewriter.binary(Op.Sub, left, fn.operand(right, 1)), fn.operand(right, 0));
  }
  return NO_VALUE;
};

const multiply: Rule = (rewriter, value, left, right) => {
  const { fn } = rewriter;
  if (!rewriter.isConstant(right)) return NO_VALUE;
  const small = fn.smallConstant(right);
  if (small === 0) return right;
  if (small === 1) return left;
  if (small === -1) return rewriter.unary(Op.Neg, left);
  const inner = factorOf(rewriter, left);
  if (inner !== undefined && rewriter.hasOneUse(left)) {
    const product = inner * fn.bits(right);
    return rewriter.binary(Op.Mul, fn.operand(left, 0), product, sharedPromise(rewriter, value, left, product));
  }
  const exponent = exponentOf(fn, right);
  if (exponent === undefined) return NO_VALUE;
  const flags = exponent < bitsOf(fn.type(value)) - 1 ? fn.flags(value) : Flag.None;
  return rewriter.binary(Op.Shl, left, BigInt(exponent), flags);
};

const negate: Rule = (rewriter, _value, operand) => {
  const { fn } = rewriter;
  if (fn.op(operand) === Op.Neg) return fn.operand(operand, 0);
  const isDifference = fn.op(operand) === Op.Sub && rewriter.hasOneUse(operand);
  return isDifference ? rewriter.binary(Op.Sub, fn.operand(operand, 1), fn.operand(operand, 0)) : NO_VALUE;
};

/** A division of wide numbers that are known to be small is done in the backend's widest or a 32-bit type. */
function narrowedDivision(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn, facts, program } = rewriter;
  const narrow = program.narrowestQuickInteger;
  if (fn.type(value) <= narrow || !facts.survives(left, narrow, Op.ZExt) || !facts.survives(right, narrow, Op.ZExt)) {
    return NO_VALUE;
  }
  const operands = [left, right].map((operand) => rewriter.resize(operand, narrow, Op.ZExt));
  return rewriter.make(Op.ZExt, fn.type(value), [rewriter.make(fn.op(value), narrow, operands)]);
}

const divideUnsigned: Rule = (rewriter, value, left, right) => {
  const { fn, facts } = rewriter;
  const isRemainder = fn.op(value) === Op.URem;
  const exponent = exponentOf(fn, right);
  if (exponent !== undefined && !isRemainder) return rewriter.binary(Op.LShr, left, BigInt(exponent));
  const isPowerOfTwo =
    exponent !== undefined || (fn.op(right) === Op.Shl && fn.smallConstant(fn.operand(right, 0)) === 1);
  if (isPowerOfTwo && isRemainder) return rewriter.binary(Op.And, left, rewriter.binary(Op.Add, right, -1n));
  if (facts.isNonNegative(left) && facts.high(left) < facts.low(right)) {
    return isRemainder ? left : fn.constant(fn.type(value), 0);
  }
  return narrowedDivision(rewriter, value, left, right);
};

const divideSigned: Rule = (rewriter, value, left, right) => {
  const { fn, facts, program } = rewriter;
  const type = fn.type(value);
  const isRemainder = fn.op(value) === Op.SRem;
  const divisor = fn.smallConstant(right);
  if (divisor === 1 || divisor === -1) {
    return isRemainder ? fn.constant(type, 0) : divisor === 1 ? left : rewriter.unary(Op.Neg, left);
  }
  const unsigned = isRemainder ? Op.URem : Op.UDiv;
  const isDearer = program.isNative(fn.op(value), type) && !program.isNative(unsigned, type);
  if (!facts.isNonNegative(left) || !facts.isNonNegative(right)) return NO_VALUE;
  return isDearer && exponentOf(fn, right) === undefined ? NO_VALUE : rewriter.binary(unsigned, left, right);
};

export const ARITHMETIC_RULES: Rules = {
  [Op.Add]: add,
  [Op.Sub]: subtract,
  [Op.Mul]: multiply,
  [Op.Neg]: negate,
  [Op.UDiv]: divideUnsigned,
  [Op.URem]: divideUnsigned,
  [Op.SDiv]: divideSigned,
  [Op.SRem]: divideSigned,
};
