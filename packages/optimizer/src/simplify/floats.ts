// Floats. Each rewrite gives the same result for all operands, except that a NaN may become another NaN. So `x + 0`
// stays, because -0 + 0 is 0, and nothing is reassociated.
import { bitsOf, floatFromNumber, floatToNumber, fold, NO_VALUE, Op, Type, type Value } from '@callframe/ir';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** The number that a value is, if it is a constant that a JavaScript number holds exactly. */
function numberOf({ fn }: Rewriter, value: Value): number | undefined {
  if (fn.op(value) !== Op.Constant || bitsOf(fn.type(value)) > 64) return undefined;
  return floatToNumber(fn.type(value), fn.bits(value));
}

const add: Rule = (rewriter, _value, left, right) => {
  const { fn } = rewriter;
  // x + -0 → x, and x + -y → x - y
  if (Object.is(numberOf(rewriter, right), -0)) return left;
  return fn.op(right) === Op.FNeg ? rewriter.binary(Op.FSub, left, fn.operand(right, 0)) : NO_VALUE;
};

const subtract: Rule = (rewriter, _value, left, right) => {
  const { fn } = rewriter;
  // x - 0 → x, and x - -y → x + y
  if (Object.is(numberOf(rewriter, right), 0)) return left;
  return fn.op(right) === Op.FNeg ? rewriter.binary(Op.FAdd, left, fn.operand(right, 0)) : NO_VALUE;
};

const multiply: Rule = (rewriter, _value, left, right) => {
  const factor = numberOf(rewriter, right);
  // x * 1 → x, and x * 2 → x + x
  return factor === 1 ? left : factor === 2 ? rewriter.binary(Op.FAdd, left, left) : NO_VALUE;
};

/** `x / 2ⁿ → x * 2⁻ⁿ`, since that reciprocal is exact. */
const divide: Rule = (rewriter, value, left, right) => {
  const { fn } = rewriter;
  const divisor = numberOf(rewriter, right) ?? Number.NaN;
  const exponent = Math.round(Math.log2(Math.abs(divisor)));
  if (!(Math.abs(exponent) < 126) || 2 ** exponent !== Math.abs(divisor)) return NO_VALUE;
  return rewriter.binary(Op.FMul, left, fn.constant(fn.type(value), floatFromNumber(fn.type(value), 1 / divisor)));
};

/** The `f32` that equals an `f64`, if the `f64` is an extension or a constant that fits. */
function singleOf({ fn }: Rewriter, value: Value): Value {
  if (fn.type(value) !== Type.F64) return NO_VALUE;
  if (fn.op(value) === Op.FExt) return fn.operand(value, 0);
  if (fn.op(value) !== Op.Constant) return NO_VALUE;
  const single = fold(Op.FTrunc, Type.F32, Type.F64, fn.bits(value)) ?? 0n;
  return fold(Op.FExt, Type.F64, Type.F32, single) === fn.bits(value) ? fn.constant(Type.F32, single) : NO_VALUE;
}

/** An `f64` has more than twice the digits of an `f32`, so for these operations rounding twice equals rounding once. */
const ROUND_ALIKE = [Op.FAdd, Op.FSub, Op.FMul, Op.FDiv, Op.FNeg, Op.FAbs, Op.FSqrt];

const truncate: Rule = (rewriter, value, operand) => {
  const { fn } = rewriter;
  const op = fn.op(operand);
  // ftrunc(fext x) → x
  if (op === Op.FExt && fn.type(fn.operand(operand, 0)) === fn.type(value)) return fn.operand(operand, 0);
  // ftrunc(fext x + fext y) → x + y
  if (!ROUND_ALIKE.includes(op) || !rewriter.hasOneUse(operand)) return NO_VALUE;
  const singles = fn.operands(operand).map((wide) => singleOf(rewriter, wide));
  return rewriter.make(op, Type.F32, singles);
};

/** `fabs(fext x) → fext(fabs x)`, so that C's `fabs` of a `float` does not keep the operations around it wide. */
const magnitude: Rule = (rewriter, _value, operand) =>
  rewriter.make(Op.FExt, Type.F64, [rewriter.make(Op.FAbs, Type.F32, [singleOf(rewriter, operand)])]);

/** `fext x < fext y → x < y` */
const compare: Rule = (rewriter, value, left, right) =>
  rewriter.make(rewriter.fn.op(value), rewriter.fn.type(value), [singleOf(rewriter, left), singleOf(rewriter, right)]);

export const FLOAT_RULES: Rules = {
  [Op.FAdd]: add,
  [Op.FSub]: subtract,
  [Op.FMul]: multiply,
  [Op.FDiv]: divide,
  [Op.FAbs]: magnitude,
  [Op.FTrunc]: truncate,
  ...Object.fromEntries([Op.FEq, Op.FNe, Op.FLt, Op.FLe, Op.FGt, Op.FGe].map((op) => [op, compare])),
};
