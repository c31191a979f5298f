// Logic, shifts and rotations. In the identities, `c` and `d` are constants, `>>` fills with the sign and `>>>` with
// zeros.
import { bitsOf, hasTrait, isComparison, NO_VALUE, Op, Trait, type Value } from '@callframe/ir';
import { combineComparisons, inverted } from './comparisons.ts';
import { lowMask, shiftCount } from './constants.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** All the bits that may be ones in a value, as a sign-extended mask. */
function possibleOnes({ fn, facts }: Rewriter, value: Value): bigint {
  const low = facts.possibleBits(value);
  if (bitsOf(fn.type(value)) <= 32) return BigInt(low);
  const isSmall = facts.isNonNegative(value) && Number.isFinite(facts.high(value));
  const high = isSmall ? lowMask(32 - Math.clz32(facts.high(value) / 2 ** 32)) : -1n;
  return (high << 32n) | BigInt(low >>> 0);
}

/** What a `zext` extends, if the backend computes as quickly in that narrower type. */
function beforeExtension({ fn, program }: Rewriter, value: Value): Value {
  const narrow = fn.op(value) === Op.ZExt ? fn.operand(value, 0) : NO_VALUE;
  return narrow && bitsOf(fn.type(narrow)) >= bitsOf(program.narrowestQuickInteger) ? narrow : NO_VALUE;
}

/** The rules that `and`, `or` and `xor` share. */
function anyLogic(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn } = rewriter;
  const op = fn.op(value);
  // x & x → x, x | x → x, x ^ x → 0
  if (left === right) return op === Op.Xor ? fn.constant(fn.type(value), 0) : left;
  // (x & c) & d → x & (c & d), and likewise for | and ^
  if (rewriter.isConstant(right) && rewriter.isWithConstant(left, op)) {
    return rewriter.binary(op, fn.operand(left, 0), rewriter.binary(op, fn.operand(left, 1), right));
  }
  // zext x | zext y → zext(x | y), and likewise for & and ^
  const [narrowLeft, narrowRight] = [beforeExtension(rewriter, left), beforeExtension(rewriter, right)];
  const isNarrow = narrowLeft && narrowRight && fn.type(narrowLeft) === fn.type(narrowRight);
  if (isNarrow && (rewriter.hasOneUse(left) || rewriter.hasOneUse(right)))
    return rewriter.make(Op.ZExt, fn.type(value), [rewriter.binary(op, narrowLeft, narrowRight)]);
  if (isComparison(fn.op(left)) && isComparison(fn.op(right))) return combineComparisons(rewriter, value, left, right);
  return (
    absorbed(rewriter, op, left, right) || absorbed(rewriter, op, right, left) || factored(rewriter, op, left, right)
  );
}

/** `(x & y) ^ (x & z) → x & (y ^ z)`, and likewise for `|`. */
function factored(rewriter: Rewriter, op: Op, left: Value, right: Value): Value {
  const { fn } = rewriter;
  if (op === Op.And || fn.op(left) !== Op.And || fn.op(right) !== Op.And) return NO_VALUE;
  const [these, those] = [fn.operands(left), fn.operands(right)];
  const common = these.find((operand) => those.includes(operand));
  if (!common || !rewriter.hasOneUse(left) || !rewriter.hasOneUse(right)) return NO_VALUE;
  const [first, second] = [these, those].map((operands) => operands[1 - operands.indexOf(common)]);
  return rewriter.binary(Op.And, rewriter.binary(op, first, second), common);
}

/** The rules for `outer op other`, where `other` is also an operand of `outer`. */
function absorbed({ fn }: Rewriter, op: Op, outer: Value, other: Value): Value {
  const inner = fn.op(outer);
  // ~x & x → 0, ~x | x → -1, ~x ^ x → -1
  if (inner === Op.Not && fn.operand(outer, 0) === other) return fn.constant(fn.type(outer), op === Op.And ? 0 : -1);
  if (!hasTrait(inner, Trait.Logic)) return NO_VALUE;
  const [first, second] = [fn.operand(outer, 0), fn.operand(outer, 1)];
  if (first !== other && second !== other) return NO_VALUE;
  // (x ^ y) ^ x → y
  if (inner === Op.Xor && op === Op.Xor) return first === other ? second : first;
  if (inner === Op.Xor || op === Op.Xor) return NO_VALUE;
  // (x & y) & x → x & y, and (x | y) & x → x; likewise with & and | exchanged
  return inner === op ? outer : other;
}

/** A simpler value that agrees with this one in the bits of a mask, or the value itself. */
export function underMask(rewriter: Rewriter, value: Value, mask: bigint): Value {
  const { fn } = rewriter;
  const op = fn.op(value);
  if (!hasTrait(op, Trait.Logic)) return value;
  const [left, right] = [fn.operand(value, 0), fn.operand(value, 1)];
  // x & c agrees with x if c has every bit of the mask.
  if (op === Op.And) return rewriter.isConstant(right) && (fn.bits(right) & mask) === mask ? left : value;
  // x | y and x ^ y agree with x if y has no bit of the mask.
  if ((possibleOnes(rewriter, right) & mask) === 0n) return left;
  return (possibleOnes(rewriter, left) & mask) === 0n ? right : value;
}

function andConstant(rewriter: Rewriter, left: Value, right: Value): Value {
  const { fn } = rewriter;
  const type = fn.type(left);
  const mask = fn.bits(right);
  // x & 0 → 0
  if (mask === 0n) return right;
  // x & c → x, if c has every bit that x can have
  if ((possibleOnes(rewriter, left) & ~mask) === 0n) return left;
  const simpler = underMask(rewriter, left, mask);
  if (simpler !== left) return rewriter.binary(Op.And, simpler, right);
  if (mask < 0n || !rewriter.hasOneUse(left)) return NO_VALUE;
  // sext(x) & c → zext(x) & c, if c clears the copies of the sign
  if (fn.op(left) === Op.SExt && mask <= lowMask(bitsOf(fn.type(fn.operand(left, 0))))) {
    return rewriter.binary(Op.And, rewriter.make(Op.ZExt, type, [fn.operand(left, 0)]), right);
  }
  // (x >> c) & (-1 >>> c) → x >>> c
  const count = shiftCount(fn, left, Op.AShr);
  if (count === undefined || mask !== lowMask(bitsOf(type) - count)) return NO_VALUE;
  return rewriter.binary(Op.LShr, fn.operand(left, 0), fn.operand(left, 1));
}

const and: Rule = (rewriter, value, left, right) =>
  (rewriter.isConstant(right) && andConstant(rewriter, left, right)) || anyLogic(rewriter, value, left, right);

/** A shift count without the masks and extensions that make no difference to it. */
function bareCount({ fn }: Rewriter, count: Value, width: number): Value {
  let bare = count;
  for (let depth = 0; depth < 4; depth++) {
    const op = fn.op(bare);
    const isMasked = op === Op.And && ((fn.smallConstant(fn.operand(bare, 1)) ?? 0) & (width - 1)) === width - 1;
    if (!isMasked && op !== Op.SExt && op !== Op.ZExt && op !== Op.Trunc) break;
    bare = fn.operand(bare, 0);
  }
  return bare;
}

/** Whether two shift counts add up to a multiple of the width. */
function areOpposite(rewriter: Rewriter, first: Value, second: Value, width: number): boolean {
  const { fn } = rewriter;
  const negates = (negation: Value, count: Value): boolean => {
    const op = fn.op(negation);
    const isNegation =
      op === Op.Neg || (op === Op.Sub && (fn.smallConstant(fn.operand(negation, 0)) ?? 1) % width === 0);
    return isNegation && bareCount(rewriter, fn.operand(negation, op === Op.Neg ? 0 : 1), width) === count;
  };
  const [left, right] = [bareCount(rewriter, first, width), bareCount(rewriter, second, width)];
  const sum = (fn.smallConstant(left) ?? Number.NaN) + (fn.smallConstant(right) ?? Number.NaN);
  return sum % width === 0 || negates(left, right) || negates(right, left);
}

/** `(x << n) | (x >>> -n) → rotl(x, n)`, with counts modulo the width. */
export function asRotation(rewriter: Rewriter, left: Value, right: Value): Value {
  const { fn, program } = rewriter;
  const [up, down] = fn.op(left) === Op.Shl ? [left, right] : [right, left];
  if (fn.op(up) !== Op.Shl || fn.op(down) !== Op.LShr || fn.operand(up, 0) !== fn.operand(down, 0)) return NO_VALUE;
  const type = fn.type(up);
  const [upCount, downCount] = [fn.operand(up, 1), fn.operand(down, 1)];
  if (shiftCount(fn, up, Op.Shl) === 0 || !areOpposite(rewriter, upCount, downCount, bitsOf(type))) return NO_VALUE;
  const isNegation = [Op.Neg, Op.Sub].includes(fn.op(bareCount(rewriter, upCount, bitsOf(type))));
  const op = isNegation ? Op.Rotr : Op.Rotl;
  return program.isNative(op, type)
    ? rewriter.binary(op, fn.operand(up, 0), isNegation ? downCount : upCount)
    : NO_VALUE;
}

const or: Rule = (rewriter, value, left, right) => {
  const { fn } = rewriter;
  if (!rewriter.isConstant(right)) return asRotation(rewriter, left, right) || anyLogic(rewriter, value, left, right);
  const bits = fn.bits(right);
  // x | 0 → x
  if (bits === 0n) return left;
  // x | c → c, if c has every bit that x can have
  if ((possibleOnes(rewriter, left) & ~bits) === 0n) return right;
  const simpler = underMask(rewriter, left, ~bits);
  return simpler === left ? anyLogic(rewriter, value, left, right) : rewriter.binary(Op.Or, simpler, right);
};

const xor: Rule = (rewriter, value, left, right) => {
  const { fn, program } = rewriter;
  const type = fn.type(value);
  const small = fn.smallConstant(right);
  // x ^ 0 → x, x ^ -1 → ~x
  if (small === 0) return left;
  if (small === -1 && program.isNative(Op.Not, type)) return rewriter.unary(Op.Not, left);
  const hasConstantCount = (shiftCount(fn, left, Op.Shl) ?? shiftCount(fn, right, Op.Shl)) !== undefined;
  return (
    // (x < y) ^ 1 → x >= y
    (small === 1 && inverted(rewriter, left, type)) ||
    // (x << c) ^ (x >>> (width - c)) → rotl(x, c)
    (hasConstantCount && asRotation(rewriter, left, right)) ||
    anyLogic(rewriter, value, left, right)
  );
};

/** A shift by a constant of what is itself a shift by a constant. */
function shiftTwice(rewriter: Rewriter, op: Op, inner: Value, count: number): Value {
  const { fn, facts } = rewriter;
  const innerOp = fn.op(inner);
  const innerCount = hasTrait(innerOp, Trait.Shift) ? shiftCount(fn, inner, innerOp) : undefined;
  if (innerCount === undefined || !hasTrait(op, Trait.Shift)) return NO_VALUE;
  const source = fn.operand(inner, 0);
  const width = bitsOf(fn.type(inner));
  // (x << c) << d → x << (c + d), which is 0 from the width on; >> stops at width - 1
  if (innerOp === op) {
    const isEmptied = innerCount + count >= width && op !== Op.AShr;
    if (isEmptied) return fn.constant(fn.type(inner), 0);
    return rewriter.binary(op, source, BigInt(Math.min(innerCount + count, width - 1)));
  }
  // (x >> c) >>> (width - 1) → x >>> (width - 1), since both give the sign
  if (op === Op.LShr && innerOp === Op.AShr && count === width - 1) return rewriter.binary(op, source, BigInt(count));
  if (innerCount !== count) return NO_VALUE;
  // (x >> c) << c → x & (-1 << c)
  if (op === Op.Shl) return rewriter.binary(Op.And, source, -1n << BigInt(count));
  if (innerOp !== Op.Shl) return NO_VALUE;
  // (x << c) >>> c → x & (-1 >>> c)
  if (op === Op.LShr) return rewriter.binary(Op.And, source, lowMask(width - count));
  // (x << c) >> c → x, if x fits in width - c signed bits
  const limit = 2 ** (width - count - 1);
  return facts.low(source) >= -limit && facts.high(source) < limit ? source : NO_VALUE;
}

const shift: Rule = (rewriter, value, left, right) => {
  const { fn, facts, program } = rewriter;
  const op = fn.op(value);
  const type = fn.type(value);
  // 0 << y → 0
  if (fn.smallConstant(left) === 0) return left;
  // x >> y → x >>> y, if x >= 0
  if (op === Op.AShr && facts.isNonNegative(left) && program.isNative(Op.LShr, type)) {
    return rewriter.binary(Op.LShr, left, right);
  }
  // zext x >>> y → zext(x >>> y), if y is less than the width of x. A rotation written with `0xffffffffUL` needs this.
  const narrow = op === Op.LShr ? beforeExtension(rewriter, left) : NO_VALUE;
  if (narrow && facts.isNonNegative(right) && facts.high(right) < bitsOf(fn.type(narrow)))
    return rewriter.make(Op.ZExt, type, [rewriter.binary(op, narrow, right)]);
  if (!rewriter.isConstant(right)) {
    // x << (y & (width - 1)) → x << y, since the count is taken modulo the width
    const simpler = underMask(rewriter, right, BigInt(bitsOf(type) - 1));
    return simpler === right || !program.isNative(op, type) ? NO_VALUE : rewriter.binary(op, left, simpler);
  }
  const count = Number(fn.bits(right) & BigInt(bitsOf(type) - 1));
  // x << 0 → x, and any other constant count is reduced and given the type of x
  if (count === 0) return left;
  if (right !== fn.constant(type, count)) return rewriter.binary(op, left, BigInt(count), fn.flags(value));
  // (x * c) << d → x * (c << d)
  if (op === Op.Shl && rewriter.isWithConstant(left, Op.Mul) && rewriter.hasOneUse(left)) {
    return rewriter.binary(Op.Mul, fn.operand(left, 0), fn.bits(fn.operand(left, 1)) << BigInt(count));
  }
  // (x | y) >> c → x >> c, if y has only bits that are shifted out
  if (op === Op.LShr || op === Op.AShr) {
    const simpler = underMask(rewriter, left, -1n << BigInt(count));
    if (simpler !== left) return rewriter.binary(op, simpler, right);
  }
  return shiftTwice(rewriter, op, left, count);
};

/** An operation that undoes itself: `~~x → x`. */
const involution: Rule = ({ fn }, value, operand) =>
  fn.op(operand) === fn.op(value) ? fn.operand(operand, 0) : NO_VALUE;

export const BITWISE_RULES: Rules = {
  [Op.And]: and,
  [Op.Or]: or,
  [Op.Xor]: xor,
  [Op.Shl]: shift,
  [Op.LShr]: shift,
  [Op.AShr]: shift,
  [Op.Rotl]: shift,
  [Op.Rotr]: shift,
  [Op.Not]: involution,
  [Op.ByteSwap]: involution,
  [Op.FNeg]: involution,
};
