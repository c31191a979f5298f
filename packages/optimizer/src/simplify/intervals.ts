import { bitsOf, type IrFunction, invertComparison, Op, Type, type Value } from '@callframe/ir';
import { asUnsigned, isUnsignedComparison } from '../analysis/conditions.ts';

/** The integers from `low` up to `high`, wrapping round if need be. */
interface Interval {
  readonly low: bigint;
  readonly high: bigint;
}

/** The values for which a comparison with a constant holds, or with `isNegated` fails. */
function intervalOf(fn: IrFunction, comparison: Value, isNegated: boolean): Interval {
  const op = (isNegated ? invertComparison(fn.op(comparison)) : undefined) ?? fn.op(comparison);
  const bound = fn.bits(fn.operand(comparison, 1));
  const start = isUnsignedComparison(op) ? 0n : -1n << BigInt(bitsOf(fn.type(fn.operand(comparison, 0))) - 1);
  if (op === Op.Eq) return { low: bound, high: bound };
  if (op === Op.Ne) return { low: bound + 1n, high: bound - 1n };
  const relation = asUnsigned(op);
  if (relation === Op.ULt || relation === Op.ULe) return { low: start, high: relation === Op.ULt ? bound - 1n : bound };
  return { low: relation === Op.UGt ? bound + 1n : bound, high: start - 1n };
}

/** The values that pass two comparisons of one integer with constants, if they make one interval. */
export function commonInterval(
  fn: IrFunction,
  left: Value,
  isLeftNegated: boolean,
  right: Value,
  isRightNegated: boolean,
): Interval | undefined {
  const type = fn.type(fn.operand(left, 0));
  if (type === Type.Ptr) return undefined;
  const wrapped = (number: bigint): bigint => BigInt.asUintN(bitsOf(type), number);
  const [first, second] = [intervalOf(fn, left, isLeftNegated), intervalOf(fn, right, isRightNegated)];
  // Counted from the start of the first interval, that one does not wrap.
  const [end, from, to] = [first.high, second.low, second.high].map((at) => wrapped(at - first.low));
  // An empty interval, as for `x < 0` unsigned, looks the same as a full one, so neither is handled.
  if (end === wrapped(-1n) || from === wrapped(to + 1n)) return undefined;
  // Give up if the intersection has two parts, or none.
  if (from > to ? from <= end : from > end) return undefined;
  return { low: from > to ? first.low : first.low + from, high: to < end ? first.low + to : first.low + end };
}
