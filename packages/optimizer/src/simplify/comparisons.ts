// Integer comparisons and `select`. In the identities, `c` and `d` are constants, and a rule for `==` holds for `!=`
// too.
import {
  instructionOps,
  invertComparison,
  isComparison,
  NO_VALUE,
  Op,
  Type,
  testsEquality,
  type Value,
} from '@callframe/ir';
import {
  ANY_ORDER,
  asSigned,
  asUnsigned,
  comparisonFor,
  isIntegerComparison,
  isUnsignedComparison,
  mirrored,
  ordersOf,
  outcome,
} from '../analysis/conditions.ts';
import { compareAddresses } from './addresses.ts';
import { exponentOf, isSigned } from './constants.ts';
import { commonInterval } from './intervals.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/** The comparison with the other answer, as an integer of some type. */
export function inverted(rewriter: Rewriter, comparison: Value, type: Type): Value {
  const { fn } = rewriter;
  const opposite = isComparison(fn.op(comparison)) ? invertComparison(fn.op(comparison)) : undefined;
  return opposite === undefined ? NO_VALUE : rewriter.make(opposite, type, fn.operands(comparison));
}

/** `left == right` or `left != right`, for a constant `right`. */
function equalityWithConstant(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn, facts } = rewriter;
  const op = fn.op(value);
  const type = fn.type(value);
  const small = fn.smallConstant(right);
  // If b is 0 or 1: b != 0 → b, and (x < y) == 0 → x >= y
  if ((small === 0 || small === 1) && facts.isBoolean(left)) {
    const isSame = (op === Op.Ne) === (small === 0);
    if (!isSame) return inverted(rewriter, left, type);
    if (fn.type(left) === type || isComparison(fn.op(left))) return rewriter.resize(left, type, Op.ZExt);
  }
  const inner = fn.op(left);
  // select(b, c, d) == e → select(b, c == e, d == e)
  if (inner === Op.Select && rewriter.isConstant(fn.operand(left, 1)) && rewriter.isConstant(fn.operand(left, 2))) {
    const answers = [1, 2].map((index) => rewriter.compare(op, type, fn.operand(left, index), right));
    return rewriter.make(Op.Select, type, [fn.operand(left, 0), ...answers]);
  }
  // (x & 2ⁿ) == 2ⁿ → (x & 2ⁿ) != 0
  if (rewriter.isWithConstant(left, Op.And) && fn.operand(left, 1) === right && exponentOf(fn, right) !== undefined) {
    return rewriter.compare(op === Op.Eq ? Op.Ne : Op.Eq, type, left, 0n);
  }
  if (!rewriter.hasOneUse(left)) return NO_VALUE;
  // x + c == d → x == d - c, and (x ^ c) == d → x == (d ^ c)
  if (rewriter.isWithConstant(left, Op.Add) || rewriter.isWithConstant(left, Op.Xor)) {
    const undone = rewriter.binary(inner === Op.Add ? Op.Sub : Op.Xor, right, fn.operand(left, 1));
    return rewriter.compare(op, type, fn.operand(left, 0), undone);
  }
  if (small !== 0) return NO_VALUE;
  // x - y == 0 → x == y, and (x ^ y) == 0 → x == y
  if (inner === Op.Sub || inner === Op.Xor) return rewriter.make(op, type, fn.operands(left));
  // -x == 0 → x == 0
  if (inner === Op.Neg) return rewriter.compare(op, type, fn.operand(left, 0), 0n);
  // x % 2ⁿ == 0 is the same whether signed or unsigned.
  if (inner === Op.SRem && exponentOf(fn, fn.operand(left, 1)) !== undefined) {
    return rewriter.compare(op, type, rewriter.make(Op.URem, fn.type(left), fn.operands(left)), 0n);
  }
  return NO_VALUE;
}

function orderWithConstant(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn } = rewriter;
  const op = fn.op(value);
  const type = fn.type(value);
  const small = fn.smallConstant(right);
  // Unsigned: x < 1 → x == 0, and x > 0 → x != 0
  if ((op === Op.ULt && small === 1) || (op === Op.ULe && small === 0)) return rewriter.compare(Op.Eq, type, left, 0n);
  if ((op === Op.UGe && small === 1) || (op === Op.UGt && small === 0)) return rewriter.compare(Op.Ne, type, left, 0n);
  // Signed: x + c < d → x < d - c, if neither the sum nor the difference wraps
  const isExactSum = rewriter.isWithConstant(left, Op.Add) && rewriter.cannotWrap(left) && rewriter.hasOneUse(left);
  if (!isExactSum || isUnsignedComparison(op)) return NO_VALUE;
  const moved = fn.bits(right) - fn.bits(fn.operand(left, 1));
  return isSigned(fn.type(left), moved) ? rewriter.compare(op, type, fn.operand(left, 0), moved) : NO_VALUE;
}

/**
 * `sext(x) < sext(y) → x < y`, where the backend does that as cheaply. After `zext` the narrow comparison is unsigned.
 */
function narrowed(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn, facts, program } = rewriter;
  const extension = fn.op(left);
  if (extension !== Op.SExt && extension !== Op.ZExt) return NO_VALUE;
  const narrow = fn.type(fn.operand(left, 0));
  const isAlike = rewriter.isConstant(right)
    ? facts.survives(right, narrow, extension)
    : fn.op(right) === extension && fn.type(fn.operand(right, 0)) === narrow;
  const op = extension === Op.ZExt ? asUnsigned(fn.op(value)) : fn.op(value);
  // A narrow value that is extended anyway would have to be kept twice.
  const isCheaper = !program.holds(fn.type(left)) || (program.isNative(op, narrow) && rewriter.hasOneUse(left));
  if (!isAlike || !isCheaper) return NO_VALUE;
  return rewriter.compare(op, fn.type(value), fn.operand(left, 0), rewriter.resize(right, narrow, extension));
}

const compareIntegers: Rule = (rewriter, value, left, right) => {
  const { fn, facts, program } = rewriter;
  const op = fn.op(value);
  const known = outcome(op, facts.orders(left, right));
  if (known !== undefined) return fn.constant(fn.type(value), Number(known));
  if (fn.type(left) === Type.Ptr) return compareAddresses(rewriter, value, left, right);
  const withConstant = testsEquality(op) ? equalityWithConstant : orderWithConstant;
  const simpler =
    (rewriter.isConstant(right) && withConstant(rewriter, value, left, right)) ||
    narrowed(rewriter, value, left, right);
  if (simpler || !isUnsignedComparison(op) || program.isNative(op, fn.type(left))) return simpler;
  // If neither operand is negative, the signed comparison can stand for an unsigned one that the backend lacks.
  const areNonNegative = facts.isNonNegative(left) && facts.isNonNegative(right);
  return areNonNegative ? rewriter.compare(asSigned(op), fn.type(value), left, right) : NO_VALUE;
};

/** `x >= 10 & x < 20 → x - 10 <= 9`, unsigned. An `or` is the `and` of the opposite comparisons, inverted. */
function asRangeCheck(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn, program } = rewriter;
  const tested = fn.operand(left, 0);
  const isNegated = fn.op(value) === Op.Or;
  const interval = program.isNative(Op.ULe, fn.type(tested)) && commonInterval(fn, left, isNegated, right, isNegated);
  if (!interval) return NO_VALUE;
  const distance = rewriter.binary(Op.Add, tested, -interval.low);
  return rewriter.compare(isNegated ? Op.UGt : Op.ULe, fn.type(value), distance, interval.high - interval.low);
}

/** One comparison for the `and`, `or` or `xor` of two. */
export function combineComparisons(rewriter: Rewriter, value: Value, left: Value, right: Value): Value {
  const { fn } = rewriter;
  const op = fn.op(value);
  if (!isIntegerComparison(fn.op(left)) || !isIntegerComparison(fn.op(right))) return NO_VALUE;
  const [first, second] = fn.operands(left);
  const [third, fourth] = fn.operands(right);
  // (x < y) | (x == y) → x <= y, and so on: the sets of orders combine as the answers do.
  if ((first === third && second === fourth) || (first === fourth && second === third)) {
    const own = ordersOf(fn.op(left));
    const other = first === third ? ordersOf(fn.op(right)) : mirrored(ordersOf(fn.op(right)));
    const orders = op === Op.And ? own & other : op === Op.Or ? own | other : own ^ other;
    if (orders === 0 || orders === ANY_ORDER) return fn.constant(fn.type(value), orders & 1);
    const combined = comparisonFor(orders);
    return combined === undefined ? NO_VALUE : rewriter.compare(combined, fn.type(value), first, second);
  }
  const areBounds = first === third && rewriter.isConstant(second) && rewriter.isConstant(fourth);
  return areBounds && op !== Op.Xor ? asRangeCheck(rewriter, value, left, right) : NO_VALUE;
}

/** Strips an extension or negation from a comparison that is used as a condition, since neither changes its truth. */
export function bareCondition(rewriter: Rewriter, condition: Value): Value {
  const { fn, program } = rewriter;
  const op = fn.op(condition);
  const isWrapper = op === Op.ZExt || op === Op.SExt || op === Op.Neg;
  if (!isWrapper || !isComparison(fn.op(fn.operand(condition, 0)))) return condition;
  const inner = fn.operand(condition, 0);
  return program.mayCreate(Op.Branch, fn.type(inner)) ? inner : condition;
}

const select: Rule = (rewriter, value, condition, ifTrue) => {
  const { fn, facts } = rewriter;
  const type = fn.type(value);
  const ifFalse = fn.operand(value, 2);
  // select(b, x, x) → x, and a known condition picks its side
  const truth = ifTrue === ifFalse || facts.truthOf(condition);
  if (truth !== undefined) return truth ? ifTrue : ifFalse;
  const bare = bareCondition(rewriter, condition);
  if (bare !== condition) return rewriter.make(Op.Select, type, [bare, ifTrue, ifFalse]);
  // select(b, select(b, x, y), z) → select(b, x, z), and likewise on the other side
  if (fn.op(ifTrue) === Op.Select && fn.operand(ifTrue, 0) === condition) {
    return rewriter.make(Op.Select, type, [condition, fn.operand(ifTrue, 1), ifFalse]);
  }
  if (fn.op(ifFalse) === Op.Select && fn.operand(ifFalse, 0) === condition) {
    return rewriter.make(Op.Select, type, [condition, ifTrue, fn.operand(ifFalse, 2)]);
  }
  if (type === Type.Ptr || !isComparison(fn.op(condition))) return NO_VALUE;
  // select(x == y, x, y) → y. This is not so for floats, where 0 equals -0, nor for addresses of different objects.
  if (isIntegerComparison(fn.op(condition)) && testsEquality(fn.op(condition))) {
    const compared = fn.operands(condition);
    if (compared.includes(ifTrue) && compared.includes(ifFalse)) return fn.op(condition) === Op.Eq ? ifFalse : ifTrue;
  }
  // select(x < y, z + 1, z) → z + (x < y)
  const isWanted = (first: Value, second: Value): boolean =>
    fn.smallConstant(second) === 0 ? fn.smallConstant(first) === 1 : isIncrement(rewriter, first, second);
  if (isWanted(ifTrue, ifFalse)) return rewriter.binary(Op.Add, ifFalse, rewriter.resize(condition, type, Op.ZExt));
  return isWanted(ifFalse, ifTrue) ? rewriter.binary(Op.Add, ifTrue, inverted(rewriter, condition, type)) : NO_VALUE;
};

function isIncrement({ fn }: Rewriter, sum: Value, of: Value): boolean {
  return fn.op(sum) === Op.Add && fn.operand(sum, 0) === of && fn.smallConstant(fn.operand(sum, 1)) === 1;
}

export const COMPARISON_RULES: Rules = {
  ...Object.fromEntries(
    instructionOps()
      .filter(isIntegerComparison)
      .map((op) => [op, compareIntegers]),
  ),
  [Op.Select]: select,
};
