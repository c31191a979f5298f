// The rules for instructions that give or take vectors. Those for scalars never see them.
import { Flag, isVector, laneCountOf, lanesOfBits, NO_VALUE, Op, Type, type Value } from '@callframe/ir';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** The bits that every lane of a constant has, if they are all alike. */
function uniformLane({ fn }: Rewriter, value: Value): bigint | undefined {
  if (fn.op(value) !== Op.Constant) return undefined;
  const [first, ...others] = lanesOfBits(fn.type(value), fn.bits(value));
  return others.every((lane) => lane === first) ? first : undefined;
}

/** `n`, as a shift's count, if every lane is the constant 2ⁿ. */
function exponentIn(rewriter: Rewriter, value: Value): Value {
  const lane = uniformLane(rewriter, value) ?? 0n;
  return lane > 0n && (lane & (lane - 1n)) === 0n ? rewriter.constant(Type.I32, lane.toString(2).length - 1) : NO_VALUE;
}

/** The rule `x op identity → x`. */
function hasIdentity(identity: bigint): Rule {
  return (rewriter, _value, left, right) => (uniformLane(rewriter, right) === identity ? left : NO_VALUE);
}

/** The rule `x op 2ⁿ → x shift n`. */
function byPowerOfTwo(shift: Op): Rule {
  return (rewriter, _value, left, right) =>
    rewriter.program.isLegalized ? NO_VALUE : rewriter.binary(shift, left, exponentIn(rewriter, right));
}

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

const select: Rule = ({ fn }, value, condition, ifTrue) => {
  const known = fn.smallConstant(condition);
  if (known !== undefined) return fn.operand(value, known ? 1 : 2);
  return ifTrue === fn.operand(value, 2) ? ifTrue : NO_VALUE;
};

export const VECTOR_RULES: Rules = {
  [Op.Add]: hasIdentity(0n),
  [Op.Sub]: hasIdentity(0n),
  [Op.Or]: hasIdentity(0n),
  [Op.Xor]: hasIdentity(0n),
  [Op.And]: hasIdentity(-1n),
  [Op.Mul]: byPowerOfTwo(Op.Shl),
  [Op.UDiv]: byPowerOfTwo(Op.LShr),
  [Op.Shl]: shift,
  [Op.LShr]: shift,
  [Op.AShr]: shift,
  [Op.Rotl]: shift,
  [Op.Rotr]: shift,
  [Op.Bitcast]: bitcast,
  [Op.ExtractLane]: extractLane,
  [Op.Select]: select,
};
