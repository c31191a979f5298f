// Sums, products and quotients. Constants are gathered and moved outwards, so that `(x + 1) + (y + 2)` ends as
// `(x + y) + 3`. In the identities, `c` and `d` are constants, and arithmetic wraps.
import { bitsOf, Flag, NO_VALUE, Op, type Value } from '@callframe/ir';
import { asRotation } from './bitwise.ts';
import { exponentOf, isSigned, shiftCount } from './constants.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** `nowrap` for the operation that replaces two, if both have the flag and their combined constant fits the type. */
function sharedNoWrap(rewriter: Rewriter, outer: Value, inner: Value, combined: bigint): Flag {
  const holds = rewriter.cannotWrap(outer) && rewriter.cannotWrap(inner) && isSigned(rewriter.fn.type(outer), combined);
  return holds ? Flag.NoSignedWrap : Flag.None;
}

/** The constant that a value multiplies its first operand by, if it is such a product or a shift to the left. */
function factorOf(rewriter: Rewriter, value: Value): bigint | undefined {
  const { fn } = rewriter;
  if (rewriter.isWithConstant(value, Op.Mul)) return fn.bits(fn.operand(value, 1));
  const count = shiftCount(fn, value, Op.Shl);
  return count === undefined ? undefined : 1n << BigInt(count);
}

function addConstant(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn } = rewriter;
  // x + 0 → x
  if (fn.smallConstant(right) === 0) return left;
  // (x + c) + d → x + (c + d)
  if (rewriter.isWithConstant(left, Op.Add)) {
    const sum = fn.bits(fn.operand(left, 1)) + fn.bits(right);
    return rewriter.binary(Op.Add, fn.operand(left, 0), sum, sharedNoWrap(rewriter, value, left, sum));
  }
  // (c - x) + d → (c + d) - x
  if (fn.op(left) === Op.Sub && rewriter.isConstant(fn.operand(left, 0))) {
    return rewriter.binary(Op.Sub, rewriter.binary(Op.Add, fn.operand(left, 0), right), fn.operand(left, 1));
  }
  // ~x + 1 → -x
  return fn.op(left) === Op.Not && fn.smallConstant(right) === 1
    ? rewriter.unary(Op.Neg, fn.operand(left, 0))
    : NO_VALUE;
}

/** The rules for `first + second` that are tried both ways round. */
function addPair(rewriter: Rewriter, first: Value, second: Value): Value {
  const { fn } = rewriter;
  // -x + y → y - x
  if (fn.op(first) === Op.Neg) return rewriter.binary(Op.Sub, second, fn.operand(first, 0));
  // (x - y) + y → x
  if (fn.op(first) === Op.Sub && fn.operand(first, 1) === second) return fn.operand(first, 0);
  // x * c + x → x * (c + 1)
  if (rewriter.isWithConstant(first, Op.Mul) && fn.operand(first, 0) === second && rewriter.hasOneUse(first)) {
    return rewriter.binary(Op.Mul, second, fn.bits(fn.operand(first, 1)) + 1n);
  }
  // (x + c) + y → (x + y) + c. This would drop `nowrap`, which is worth more, so a sum with the flag stays.
  if (rewriter.isWithConstant(first, Op.Add) && rewriter.hasOneUse(first) && !rewriter.cannotWrap(first)) {
    return rewriter.binary(Op.Add, rewriter.binary(Op.Add, fn.operand(first, 0), second), fn.operand(first, 1));
  }
  return NO_VALUE;
}

const add: Rule = (rewriter, value, left, right) => {
  if (rewriter.isConstant(right)) return addConstant(rewriter, value, left, right);
  // (x << c) + (x >>> (width - c)) → rotl(x, c). A variable count could be 0, and x + x is not x.
  const isConstantCount = shiftCount(rewriter.fn, left, Op.Shl) ?? shiftCount(rewriter.fn, right, Op.Shl);
  const rotation = isConstantCount === undefined ? NO_VALUE : asRotation(rewriter, left, right);
  return rotation || addPair(rewriter, left, right) || addPair(rewriter, right, left);
};

/** The distance between two addresses, one of which is an offset from the other or both from a third. */
function addressDistance(rewriter: Rewriter, left: Value, right: Value): Value {
  const { fn } = rewriter;
  if (fn.op(left) !== Op.Offset) return NO_VALUE;
  // (p + i) - p → i
  if (fn.operand(left, 0) === right) return fn.operand(left, 1);
  // (p + i) - (p + j) → i - j
  const haveOneBase = fn.op(right) === Op.Offset && fn.operand(left, 0) === fn.operand(right, 0);
  return haveOneBase ? rewriter.binary(Op.Sub, fn.operand(left, 1), fn.operand(right, 1)) : NO_VALUE;
}

const subtract: Rule = (rewriter, value, left, right) => {
  const { fn } = rewriter;
  const type = fn.type(value);
  // x - x → 0
  if (left === right) return fn.constant(type, 0);
  // x - c → x + -c
  if (rewriter.isConstant(right)) {
    const negated = -fn.bits(right);
    return rewriter.binary(Op.Add, left, negated, sharedNoWrap(rewriter, value, value, negated));
  }
  // 0 - x → -x
  if (fn.smallConstant(left) === 0) return rewriter.make(Op.Neg, type, [right], fn.flags(value));
  // x - -y → x + y
  if (fn.op(right) === Op.Neg) return rewriter.binary(Op.Add, left, fn.operand(right, 0));
  if (fn.op(left) === Op.PtrToInt && fn.op(right) === Op.PtrToInt) {
    return addressDistance(rewriter, fn.operand(left, 0), fn.operand(right, 0));
  }
  // (x + y) - x → y, and (x + y) - y → x
  if (fn.op(left) === Op.Add && fn.operand(left, 0) === right) return fn.operand(left, 1);
  if (fn.op(left) === Op.Add && fn.operand(left, 1) === right) return fn.operand(left, 0);
  // x - (x - y) → y
  if (fn.op(right) === Op.Sub && fn.operand(right, 0) === left) return fn.operand(right, 1);
  // x - (x + y) → -y
  if (fn.op(right) === Op.Add && fn.operand(right, 0) === left) return rewriter.unary(Op.Neg, fn.operand(right, 1));
  // c - (x + d) → (c - d) - x
  if (rewriter.isConstant(left) && rewriter.isWithConstant(right, Op.Add)) {
    return rewriter.binary(Op.Sub, rewriter.binary(Op.Sub, left, fn.operand(right, 1)), fn.operand(right, 0));
  }
  return NO_VALUE;
};

const multiply: Rule = (rewriter, value, left, right) => {
  const { fn } = rewriter;
  if (!rewriter.isConstant(right)) return NO_VALUE;
  const small = fn.smallConstant(right);
  // x * 0 → 0, x * 1 → x, x * -1 → -x
  if (small === 0) return right;
  if (small === 1) return left;
  if (small === -1) return rewriter.unary(Op.Neg, left);
  // (x * c) * d → x * (c * d)
  const inner = factorOf(rewriter, left);
  if (inner !== undefined && rewriter.hasOneUse(left)) {
    const product = inner * fn.bits(right);
    return rewriter.binary(Op.Mul, fn.operand(left, 0), product, sharedNoWrap(rewriter, value, left, product));
  }
  // x * 2ⁿ → x << n. The top bit is a negative factor, so that shift does not keep `nowrap`.
  const exponent = exponentOf(fn, right);
  if (exponent === undefined) return NO_VALUE;
  const flags = exponent < bitsOf(fn.type(value)) - 1 ? fn.flags(value) : Flag.None;
  return rewriter.binary(Op.Shl, left, BigInt(exponent), flags);
};

const negate: Rule = (rewriter, _value, operand) => {
  const { fn } = rewriter;
  // -(-x) → x
  if (fn.op(operand) === Op.Neg) return fn.operand(operand, 0);
  // -(x - y) → y - x
  const isDifference = fn.op(operand) === Op.Sub && rewriter.hasOneUse(operand);
  return isDifference ? rewriter.binary(Op.Sub, fn.operand(operand, 1), fn.operand(operand, 0)) : NO_VALUE;
};

/**
 * A division of wide numbers that are known to be small is done in a narrower type: `x / y → zext(trunc x / trunc y)`.
 */
function narrowedDivision(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn, facts, program } = rewriter;
  const narrow = program.narrowestQuickInteger;
  if (
    bitsOf(fn.type(value)) <= bitsOf(narrow) ||
    !facts.survives(left, narrow, Op.ZExt) ||
    !facts.survives(right, narrow, Op.ZExt)
  ) {
    return NO_VALUE;
  }
  const operands = [left, right].map((operand) => rewriter.resize(operand, narrow, Op.ZExt));
  return rewriter.make(Op.ZExt, fn.type(value), [rewriter.make(fn.op(value), narrow, operands)]);
}

const divideUnsigned: Rule = (rewriter, value, left, right) => {
  const { fn, facts } = rewriter;
  const isRemainder = fn.op(value) === Op.URem;
  const exponent = exponentOf(fn, right);
  // x / 2ⁿ → x >>> n
  if (exponent !== undefined && !isRemainder) return rewriter.binary(Op.LShr, left, BigInt(exponent));
  // x % 2ⁿ → x & (2ⁿ - 1), where n may be a variable
  const isPowerOfTwo =
    exponent !== undefined || (fn.op(right) === Op.Shl && fn.smallConstant(fn.operand(right, 0)) === 1);
  if (isPowerOfTwo && isRemainder) return rewriter.binary(Op.And, left, rewriter.binary(Op.Add, right, -1n));
  // If x < y, then x / y → 0 and x % y → x.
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
  // x / 1 → x, x / -1 → -x, x % ±1 → 0
  if (divisor === 1 || divisor === -1) {
    return isRemainder ? fn.constant(type, 0) : divisor === 1 ? left : rewriter.unary(Op.Neg, left);
  }
  // If neither operand is negative, signed and unsigned division agree.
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
