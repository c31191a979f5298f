// The rules for instructions that give or take vectors. Those for scalars never see them.

import {
  bitsOf,
  Flag,
  hasTrait,
  isFloat,
  isVector,
  laneCountOf,
  lanesOfBits,
  laneTypeOf,
  NO_VALUE,
  Op,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import { divideLanes } from './division.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** The bits that every lane of a constant has, if they are all alike. */
function uniformLane({ fn }: Rewriter, value: Value): bigint | undefined {
  if (fn.op(value) !== Op.Constant) return undefined;
  const [first, ...others] = lanesOfBits(fn.type(value), fn.bits(value));
  return others.every((lane) => lane === first) ? first : undefined;
}

/** The rule `x op identity → x`. */
function hasIdentity(identity: bigint): Rule {
  return (rewriter, _value, left, right) => (uniformLane(rewriter, right) === identity ? left : NO_VALUE);
}

/** `x * 2ⁿ → x << n` */
const multiply: Rule = (rewriter, _value, left, right) => {
  const factor = rewriter.program.isLegalized ? 0n : (uniformLane(rewriter, right) ?? 0n);
  const isPowerOfTwo = factor > 0n && (factor & (factor - 1n)) === 0n;
  return isPowerOfTwo ? rewriter.binary(Op.Shl, left, BigInt(factor.toString(2).length - 1)) : NO_VALUE;
};

/** No processor divides vectors of integers, so a constant divisor is replaced at once. */
const divide: Rule = (rewriter, value, _left, right) => {
  const { fn, program } = rewriter;
  const lane = uniformLane(rewriter, right) ?? 0n;
  const divisor = hasTrait(fn.op(value), Trait.Signed)
    ? lane
    : BigInt.asUintN(bitsOf(laneTypeOf(fn.type(value))), lane);
  const isWorthIt = divisor > 1n && !program.isLegalized && program.holds(fn.type(value));
  return isWorthIt ? divideLanes(rewriter, value, divisor) : NO_VALUE;
};

/** `x << splat(n) → x << n`, since processors shift every lane by one count more readily. */
const shift: Rule = (rewriter, value, left, count) => {
  const { fn } = rewriter;
  const lane = uniformLane(rewriter, count);
  if (lane === 0n) return left;
  if (!isVector(fn.type(count)) || rewriter.program.isLegalized) return NO_VALUE;
  if (lane !== undefined) return rewriter.binary(fn.op(value), left, rewriter.constant(Type.I32, lane));
  return fn.op(count) === Op.Splat ? rewriter.binary(fn.op(value), left, fn.operand(count, 0)) : NO_VALUE;
};

/** `bitcast(bitcast x) → bitcast x`, or `x` itself. */
const bitcast: Rule = (rewriter, value, operand) => {
  const { fn } = rewriter;
  if (fn.op(operand) !== Op.Bitcast) return NO_VALUE;
  const source = fn.operand(operand, 0);
  return fn.type(source) === fn.type(value) ? source : rewriter.make(Op.Bitcast, fn.type(value), [source]);
};

/** Follows a lane back through the instructions that only move it. */
const extractLane: Rule = (rewriter, value, vector) => {
  const { fn } = rewriter;
  const lane = fn.detail<Op.ExtractLane>(value);
  const extract = (from: Value, index: number): Value =>
    rewriter.make(Op.ExtractLane, fn.type(value), [from], Flag.None, index);
  switch (fn.op(vector)) {
    case Op.Splat:
      return fn.operand(vector, 0);
    case Op.InsertLane:
      return fn.detail<Op.InsertLane>(vector) === lane ? fn.operand(vector, 1) : extract(fn.operand(vector, 0), lane);
    case Op.Shuffle: {
      const [source, count] = [fn.detail<Op.Shuffle>(vector)[lane], laneCountOf(fn.type(vector))];
      return extract(fn.operand(vector, Math.floor(source / count)), source % count);
    }
    default:
      return NO_VALUE;
  }
};

const select: Rule = (rewriter, value, condition, ifTrue) => {
  const { fn } = rewriter;
  const [known, ifFalse] = [fn.smallConstant(condition), fn.operand(value, 2)];
  if (known !== undefined || ifTrue === ifFalse) return known ? ifTrue : ifFalse;
  const mask = fn.type(condition);
  if (!isVector(mask)) return NO_VALUE;
  const cast = (type: Type, operand: Value): Value =>
    operand && (fn.type(operand) === type ? operand : rewriter.make(Op.Bitcast, type, [operand]));
  const combined = (op: Op, left: Value, arm: Value): Value =>
    cast(fn.type(value), rewriter.binary(op, left, cast(mask, arm)));
  // mask ? x : 0 → mask & x, and likewise if an arm is all ones
  const [whenTrue, whenFalse] = [uniformLane(rewriter, ifTrue), uniformLane(rewriter, ifFalse)];
  if (whenFalse === 0n) return combined(Op.And, condition, ifTrue);
  if (whenTrue === -1n) return combined(Op.Or, condition, ifFalse);
  return whenTrue === 0n ? combined(Op.And, rewriter.unary(Op.Not, condition), ifFalse) : NO_VALUE;
};

/** Every other lane, widened, is the lower or the upper half of each wide lane, so it needs no shuffle. */
const widen: Rule = (rewriter, value, operand) => {
  const { fn } = rewriter;
  const [op, type] = [fn.op(value), fn.type(value)];
  if (fn.op(operand) !== Op.Shuffle || isFloat(laneTypeOf(type)) || rewriter.program.isLegalized) return NO_VALUE;
  const lanes = fn.detail<Op.Shuffle>(operand);
  if (!lanes.every((lane, index) => lane === 2 * index + lanes[0])) return NO_VALUE;
  const source = fn.operand(operand, op === Op.SWidenLow || op === Op.UWidenLow ? 0 : 1);
  const [wide, half] = [rewriter.make(Op.Bitcast, type, [source]), BigInt(bitsOf(laneTypeOf(type)) / 2)];
  if (hasTrait(op, Trait.Signed))
    return rewriter.binary(Op.AShr, lanes[0] ? wide : rewriter.binary(Op.Shl, wide, half), half);
  return lanes[0] ? rewriter.binary(Op.LShr, wide, half) : rewriter.binary(Op.And, wide, (1n << half) - 1n);
};

/** `x + -y → x - y`, as when a loop counts the lanes of a mask. */
const add: Rule = (rewriter, value, left, right) => {
  const { fn } = rewriter;
  const [negated, other] = fn.op(left) === Op.Neg ? [left, right] : [right, left];
  if (fn.op(negated) === Op.Neg) return rewriter.binary(Op.Sub, other, fn.operand(negated, 0));
  return hasIdentity(0n)(rewriter, value, left, right);
};

export const VECTOR_RULES: Rules = {
  [Op.Add]: add,
  [Op.Sub]: hasIdentity(0n),
  [Op.Or]: hasIdentity(0n),
  [Op.Xor]: hasIdentity(0n),
  [Op.And]: hasIdentity(-1n),
  [Op.Mul]: multiply,
  [Op.SDiv]: divide,
  [Op.UDiv]: divide,
  [Op.SRem]: divide,
  [Op.URem]: divide,
  [Op.Shl]: shift,
  [Op.LShr]: shift,
  [Op.AShr]: shift,
  [Op.Rotl]: shift,
  [Op.Rotr]: shift,
  [Op.Bitcast]: bitcast,
  [Op.ExtractLane]: extractLane,
  [Op.Select]: select,
  [Op.SWidenLow]: widen,
  [Op.SWidenHigh]: widen,
  [Op.UWidenLow]: widen,
  [Op.UWidenHigh]: widen,
};
