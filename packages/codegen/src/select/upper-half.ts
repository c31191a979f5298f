import { hasTrait, type IrFunction, isComparison, Op, Trait, type Value } from '@callframe/ir';

/** How many block parameters are followed before giving up. One that is met again is assumed to be clear, by induction. */
const MOST_PARAMETERS = 6;

/**
 * For a 64-bit machine whose 32-bit instructions clear the upper half of their result's register: whether an `i32` is
 * sure to have been left so, which makes extending it with zeros free.
 */
export function hasZeroUpperHalf(fn: IrFunction, value: Value, assumed?: Value[]): boolean {
  const op = fn.op(value);
  if (op === Op.Constant) return (fn.smallConstant(value) ?? -1) >= 0;
  if (op === Op.Parameter) {
    if (assumed?.includes(value)) return true;
    const { parameters, predecessors } = fn.blockOf(value);
    const followed = assumed ?? [];
    if (predecessors.length === 0 || predecessors.length > 8 || followed.push(value) > MOST_PARAMETERS) return false;
    const index = parameters.indexOf(value);
    return predecessors.every((edge) => hasZeroUpperHalf(fn, edge.argument(index), followed));
  }
  const isArithmetic = hasTrait(op, Trait.IntegerArithmetic);
  return isArithmetic || isComparison(op) || op === Op.Load || op === Op.ZExt || op === Op.SExt || op === Op.Select;
}
