// Overflow tests that the operands' ranges, or the branches that lead here, settle as 0.
import { bitsOf, hasTrait, NO_VALUE, Op, Trait, type Value } from '@callframe/ir';
import { ordersOf, outcome } from '../analysis/conditions.ts';
import { boundsOf } from './infer-range.ts';
import { fits } from './ranges.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

function cannotOverflow({ fn, facts }: Rewriter, test: Op, op: Op, left: Value, right: Value): boolean {
  const type = fn.type(left);
  const isSigned = hasTrait(test, Trait.Signed);
  const constant = fn.smallConstant(right);
  // x + 0, x - 0, x * 0 and x * 1 always fit.
  if (constant === 0 || (constant === 1 && op === Op.Mul)) return true;
  // x + 1 fits if x is less than something, and x - 1 if it is greater. This holds where ranges are too coarse.
  if (constant === 1) {
    const [less, greater] = isSigned ? [Op.SLt, Op.SGt] : [Op.ULt, Op.UGt];
    if (facts.standsToSomeValue(left, ordersOf(op === Op.Add ? less : greater))) return true;
  }
  // Unsigned, x - y fits just when x >= y.
  if (test === Op.USubOverflow) return outcome(Op.UGe, facts.orders(left, right)) === true;
  const [low, high] = boundsOf(facts, op, left, right);
  if (isSigned) return fits(type, low, high);
  return (
    facts.isNonNegative(left) &&
    facts.isNonNegative(right) &&
    (fits(type, low, high) || high < 2 ** Math.min(bitsOf(type), 32))
  );
}

/** The rule for the test of one operation. */
function testOf(op: Op): Rule {
  return (rewriter, value, left, right) => {
    const { fn } = rewriter;
    return cannotOverflow(rewriter, fn.op(value), op, left, right) ? fn.constant(fn.type(value), 0) : NO_VALUE;
  };
}

export const OVERFLOW_RULES: Rules = {
  [Op.SAddOverflow]: testOf(Op.Add),
  [Op.UAddOverflow]: testOf(Op.Add),
  [Op.SSubOverflow]: testOf(Op.Sub),
  [Op.USubOverflow]: testOf(Op.Sub),
  [Op.SMulOverflow]: testOf(Op.Mul),
  [Op.UMulOverflow]: testOf(Op.Mul),
};
