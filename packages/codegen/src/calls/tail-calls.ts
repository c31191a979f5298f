// Decides which calls reuse the caller's frame.
import {
  type CompileError,
  Flag,
  NO_VALUE,
  Op,
  resultsOf,
  returnsAggregate,
  type Signature,
  sameDataType,
  type Value,
} from '@callframe/ir';
import type { Selection } from '../select/selection.ts';
import type { CallPlan } from './plan.ts';

/** The error for a `musttail` call that cannot be a jump. */
export function refuseTailCall(s: Selection, call: Value, reason: string): CompileError {
  return s.error('impossible-tail-call', `this call cannot reuse the frame of '${s.fn.name}', as ${reason}`, call);
}

/** The registers in which a plan's results come back, as text that can be compared. */
function describeResults({ result, furtherResults, rules }: CallPlan): string {
  const passings = result ? [result, ...furtherResults] : [];
  const places = passings.map(({ indirect, parts }) => (indirect ? 'indirect' : parts.map(({ register }) => register)));
  return [rules.resultRegister, ...places].join(';');
}

/** The signature and call plan of a function or of a call, which decide whether a tail call is possible. */
interface Planned {
  readonly signature: Signature;
  readonly plan: CallPlan;
}

/** Why a call cannot take over its caller's frame, if it cannot. Backends answer `Capabilities.tailCalls` with this. */
export function findTailCallObstacle(stackAlignment: number, caller: Planned, call: Planned): string | undefined {
  const [own, plan] = [caller.plan, call.plan];
  if (plan.stackSize > own.stackSize)
    return `its arguments take ${plan.stackSize} bytes of stack, and only ${own.stackSize} came in`;
  if (plan.popped !== own.popped)
    return `the callee would remove ${plan.popped} bytes from the stack, not ${own.popped}`;
  if (!own.rules.preserved.every((register) => plan.rules.preserved.includes(register)))
    return 'the callee does not preserve all the registers that it must';
  if (plan.arguments.some(({ indirect }) => indirect))
    return 'an argument is passed as the address of a copy in that frame';
  if (plan.alignment > stackAlignment) return 'an argument needs the stack to be aligned further';
  if (!caller.signature.result)
    return plan.result?.indirect || plan.resultArea ? 'its result needs room in that frame' : undefined;
  const [given, wanted] = [resultsOf(call.signature), resultsOf(caller.signature)];
  const isSame =
    given.length === wanted.length &&
    wanted.every(({ type }, index) => sameDataType(type, given[index].type)) &&
    wanted.every(({ extension }, index) => !extension || extension === given[index].extension) &&
    describeResults(plan) === describeResults(own);
  return isSame ? undefined : 'the two results travel differently';
}

/** The call that a `return` follows, if that call is to be made as a jump. */
export function tailCallBefore<S extends Selection>(
  s: S,
  terminator: Value,
  findTargetObstacle: ((s: S, call: Value) => string | undefined) | undefined,
): Value {
  const { fn, unit } = s;
  const call = fn.op(terminator) === Op.Return ? fn.sourceOfResult(fn.previous(terminator)) : NO_VALUE;
  if (!call || fn.op(call) !== Op.Call || !(fn.flags(call) & (Flag.Tail | Flag.MustTail))) return NO_VALUE;
  const signature = fn.detail<Op.Call>(call);
  const result = returnsAggregate(signature) ? fn.operand(call, 1) : call;
  const isForwarded = (value: Value, index: number): boolean =>
    index === 0
      ? value === result
      : value !== call && fn.sourceOfResult(value) === call && fn.detail<Op.Result>(value) === index;
  if (!fn.operands(terminator).every(isForwarded)) return NO_VALUE;
  const [caller, callee] = [
    { signature: fn.signature, plan: s.plan },
    { signature, plan: unit.planOfCall(fn, call) },
  ];
  const obstacle = findTailCallObstacle(unit.machine.stackAlignment, caller, callee) ?? findTargetObstacle?.(s, call);
  if (fn.flags(call) & Flag.MustTail) {
    if (obstacle) throw refuseTailCall(s, call, obstacle);
    return call;
  }
  // The destination of an aggregate may be memory that outlasts the call, and then it must be written too.
  const skipsStore = result !== call && fn.op(result) !== Op.Slot;
  const needsStatus = !fn.signature.result && fn.name === unit.entry;
  return obstacle || skipsStore || needsStatus || !unit.optimizesCalls ? NO_VALUE : call;
}
