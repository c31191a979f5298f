// Groups of operations that many processors have as one instruction, for backends to recognise.
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { Op } from '../model/opcodes.ts';
import { bitsOf, laneTypeOf } from '../model/types.ts';
import { fitsLanes, limitsOf, type Signedness, uniformConstant } from './vector-ranges.ts';

/** Whether a `select` of floats is `a < b ? a : b` or `a > b ? a : b`, where `a` and `b` are its two choices. */
export function extremumOf(fn: IrFunction, select: Value): 'minimum' | 'maximum' | undefined {
  const [condition, first, second] = fn.operands(select);
  const op = fn.op(condition);
  if (op !== Op.FLt && op !== Op.FGt) return undefined;
  const [left, right] = fn.operands(condition);
  const isStraight = left === first && right === second;
  if (!isStraight && (left !== second || right !== first)) return undefined;
  return isStraight === (op === Op.FLt) ? 'minimum' : 'maximum';
}

/**
 * The operands for an instruction that narrows signed lanes by saturating them, if that gives what a `narrow` of
 * integers does. They are without the `smax` and `smin` that only clamp to the same limits, where `mayDrop` agrees.
 */
export function saturatedOperands(
  fn: IrFunction,
  narrow: Value,
  result: Signedness,
  mayDrop: (clamp: Value) => boolean,
): Value[] | undefined {
  const bits = bitsOf(laneTypeOf(fn.type(narrow)));
  const limits = limitsOf(result, bits);
  const unclamped = (value: Value): Value => {
    const end = [Op.SMax, Op.SMin].indexOf(fn.op(value));
    const isClamp = end >= 0 && uniformConstant(fn, fn.operand(value, 1)) === limits[end] && mayDrop(value);
    return isClamp ? unclamped(fn.operand(value, 0)) : value;
  };
  const operands = fn.operands(narrow);
  return operands.every((operand) => fitsLanes(fn, operand, result, bits)) ? operands.map(unclamped) : undefined;
}
