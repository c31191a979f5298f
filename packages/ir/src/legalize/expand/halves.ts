// Arithmetic on an integer as two halves. A half that is still too wide is halved in turn.
import type { Value } from '../../model/block.ts';
import { Op } from '../../model/opcodes.ts';
import type { Expansion } from './expander.ts';

/** The low half carries if its sum comes out below either term. */
export function addHalves(formulas: Expansion, left: Value, right: Value): Value {
  const { builder, typeOf, known, low, high, join, add } = formulas;
  if (known(left) !== undefined && known(right) === undefined) return addHalves(formulas, right, left);
  const [leftLow, rightLow] = [low(left), low(right)];
  const half = typeOf(leftLow);
  if (left === right) {
    const upper = high(left);
    return join(add(leftLow, leftLow), add(add(upper, upper), builder.compare(Op.SLt, leftLow, 0n, half)));
  }
  const sum = add(leftLow, rightLow);
  const upper = add(high(left), high(right));
  if (known(rightLow) === 0n || known(leftLow) === 0n) return join(sum, upper);
  const carry =
    known(rightLow) === 1n ? builder.compare(Op.Eq, sum, 0n, half) : builder.compare(Op.ULt, sum, rightLow, half);
  return join(sum, add(upper, carry));
}

/** The high half takes a borrow if the right low half exceeds the left one. */
export function subtractHalves(formulas: Expansion, left: Value, right: Value): Value {
  const { builder, typeOf, known, low, high, join, add, sub, neg } = formulas;
  if (known(right) !== undefined) return add(left, neg(right));
  const [leftLow, rightLow] = [low(left), low(right)];
  const half = typeOf(leftLow);
  const borrow =
    known(leftLow) === 0n
      ? builder.compare(Op.Ne, rightLow, 0n, half)
      : builder.compare(Op.ULt, leftLow, rightLow, half);
  return join(sub(leftLow, rightLow), sub(sub(high(left), high(right)), borrow));
}

/** The product of the two high halves lies wholly beyond the result. */
export function multiplyHalves(formulas: Expansion, left: Value, right: Value): Value {
  const { low, high, join, add, mul, mulHigh } = formulas;
  const [leftLow, rightLow] = [low(left), low(right)];
  const crossed = add(mul(leftLow, high(right)), mul(high(left), rightLow));
  return join(mul(leftLow, rightLow), add(mulHigh(leftLow, rightLow), crossed));
}

/** A shift by half the width or more moves one half into the other's place; a shorter one spills bits across. */
export function shiftHalves(formulas: Expansion, op: Op, value: Value, count: Value): Value {
  const { builder, support, width, like, low, high, join, and, or, neg, shl, lshr, signMask, unsigned } = formulas;
  const [lower, upper] = [low(value), high(value)];
  const half = BigInt(width(lower));
  const whole = unsigned(count, support.natural);
  const within = and(whole, half - 1n);
  const far = (): Value => {
    if (op === Op.Shl) return join(like(lower, 0), shl(lower, within));
    return join(builder.binary(op, upper, within), op === Op.AShr ? signMask(upper) : like(upper, 0));
  };
  const near = (): Value => {
    const rest = and(neg(within), half - 1n);
    if (op === Op.Shl) return join(shl(lower, within), or(shl(upper, within), lshr(lower, rest)));
    return join(or(lshr(lower, within), shl(upper, rest)), builder.binary(op, upper, within));
  };
  return builder.choose(and(whole, half), far, () => builder.choose(within, near, () => value));
}
