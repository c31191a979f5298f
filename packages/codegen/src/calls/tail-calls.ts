// Decides which calls reuse the caller's frame.
import { type CompileError, Flag, NO_VALUE, Op, returnsAggregate, sameDataType, Type, type Value } from '@callframe/ir';
import type { Selection } from '../select/selection.ts';
import type { Passing } from './plan.ts';

/** The error for a `musttail` call that cannot be a jump. */
export function refuseTailCall(s: Selection, call: Value, reason: string): CompileError {
  return s.error('impossible-tail-call', `this call cannot reuse the frame of '${s.fn.name}', as ${reason}`, call);
}

function travelAlike(one: Passing | undefined, other: Passing | undefined): boolean {
  const describe = (result: Passing | undefined): string =>
    result?.indirect ? 'indirect' : (result?.parts ?? []).map(({ register }) => register).join();
  return describe(one) === describe(other);
}

/** Why a call cannot take over the function's frame, if it cannot. */
function findObstacle(s: Selection, call: Value): string | undefined {
  const own = s.plan;
  const plan = s.unit.planOfCall(s.fn, call);
  const [given, wanted] = [s.fn.detail<Op.Call>(call).result, s.fn.signature.result];
  if (plan.stackSize > own.stackSize)
    return `its arguments take ${plan.stackSize} bytes of stack, and only ${own.stackSize} came in`;
  if (plan.popped !== own.popped)
    return `the callee would remove ${plan.popped} bytes from the stack, not ${own.popped}`;
  if (!own.rules.preserved.every((register) => plan.rules.preserved.includes(register)))
    return 'the callee does not preserve all the registers that it must';
  if (plan.arguments.some(({ indirect }) => indirect))
    return 'an argument is passed as the address of a copy in that frame';
  if (plan.alignment > s.unit.machine.stackAlignment) return 'an argument needs the stack to be aligned further';
  if (!wanted) return plan.result?.indirect ? 'its result needs room in that frame' : undefined;
  const isSame =
    sameDataType(given?.type ?? Type.Void, wanted.type) &&
    (!wanted.extension || wanted.extension === given?.extension) &&
    travelAlike(plan.result, own.result) &&
    plan.rules.resultRegister === own.rules.resultRegister;
  return isSame ? undefined : 'the two results travel differently';
}

/** The call that a `return` follows, if that call is to be made as a jump. */
export function tailCallBefore<S extends Selection>(
  s: S,
  terminator: Value,
  findTargetObstacle: ((s: S, call: Value) => string | undefined) | undefined,
): Value {
  const { fn, unit } = s;
  const call = fn.op(terminator) === Op.Return ? fn.previous(terminator) : NO_VALUE;
  if (!call || fn.op(call) !== Op.Call || !(fn.flags(call) & (Flag.Tail | Flag.MustTail))) return NO_VALUE;
  const result = returnsAggregate(fn.detail<Op.Call>(call)) ? fn.operand(call, 1) : call;
  if (fn.operandCount(terminator) > 0 && fn.operand(terminator, 0) !== result) return NO_VALUE;
  const obstacle = findObstacle(s, call) ?? findTargetObstacle?.(s, call);
  if (fn.flags(call) & Flag.MustTail) {
    if (obstacle) throw refuseTailCall(s, call, obstacle);
    return call;
  }
  // The destination of an aggregate may be memory that outlasts the call, and then it must be written too.
  const skipsStore = result !== call && fn.op(result) !== Op.Slot;
  const needsStatus = !fn.signature.result && fn.name === unit.entry;
  return obstacle || skipsStore || needsStatus || !unit.optimizesCalls ? NO_VALUE : call;
}
