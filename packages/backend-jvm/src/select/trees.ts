// How the JVM's code evaluates expressions.
import { type IrFunction, Op, Type, type Value } from '@callframe/ir';
import { ExpressionTrees } from '@callframe/stack-machine';

/** Whether a conversion leaves an int as it is. Narrow integers are held with their signs extended already. */
export function keepsRepresentation(fn: IrFunction, value: Value): boolean {
  const op = fn.op(value);
  if (op !== Op.SExt && op !== Op.PtrToInt && op !== Op.IntToPtr) return false;
  return fn.type(value) !== Type.I64 && fn.type(fn.operand(value, 0)) !== Type.I64;
}

export function growTrees(fn: IrFunction, frameBase: Value | undefined): ExpressionTrees {
  // An address at a known distance from a global or the frame is cheaper to compute again than to keep in a local.
  const isFixedAddress = (value: Value): boolean =>
    fn.op(value) === Op.Offset &&
    fn.smallConstant(fn.operand(value, 1)) !== undefined &&
    (fn.operand(value, 0) === frameBase || fn.op(fn.operand(value, 0)) === Op.Symbol);
  return new ExpressionTrees(fn, {
    isFolded: (value) => keepsRepresentation(fn, value) || isFixedAddress(value),
    // A call's target comes after its arguments.
    operandAt: (user, turn) => (fn.op(user) === Op.Call ? (turn + 1) % fn.operandCount(user) : turn),
    maySkip: (user, turn) => fn.op(user) === Op.Select && turn > 0,
    pinned: frameBase,
  });
}
