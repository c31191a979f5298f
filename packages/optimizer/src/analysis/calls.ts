import { callMatches, type IrFunction, Op, Type, type Value } from '@callframe/ir';
import { calleeName, type Program } from '../program.ts';
import { MemoryRegion, type Summary } from './summary.ts';

const UNKNOWN: Summary = { reads: MemoryRegion.All, writes: MemoryRegion.All, captures: -1, returns: 'maybe' };

/** What a call may do. The callee's summary applies only if the call passes what the callee declares. */
export function summaryOf(program: Program, fn: IrFunction, call: Value): Summary {
  const name = calleeName(fn, call);
  const summary = name === undefined ? undefined : program.summaries.get(name);
  const declared = summary && program.module.signatureOf(name as string);
  const signature = fn.detail<Op.Call>(call);
  return summary && declared && (signature === declared || callMatches(signature, declared)) ? summary : UNKNOWN;
}

/** Whether the callee may write memory. Most may, and that is quicker to see than whether their summary applies. */
function mayWrite(program: Program, fn: IrFunction, call: Value): boolean {
  return program.summaries.get(calleeName(fn, call) ?? '')?.writes !== MemoryRegion.None;
}

/** Whether a call gives one result and writes no memory, like one of `strlen`. It may still never return. */
export function isReadOnlyCall(program: Program, fn: IrFunction, call: Value): boolean {
  if (fn.type(call) === Type.Void || fn.op(fn.next(call)) === Op.Result || fn.flags(call)) return false;
  return !mayWrite(program, fn, call) && summaryOf(program, fn, call).writes === MemoryRegion.None;
}

/** Whether a call's one result depends on its arguments alone, and it touches no memory. It may still never return. */
export function isPureCall(program: Program, fn: IrFunction, call: Value): boolean {
  return isReadOnlyCall(program, fn, call) && summaryOf(program, fn, call).reads === MemoryRegion.None;
}

/** Whether a call need not be made if its result is not used. */
export function isRemovableCall(program: Program, fn: IrFunction, call: Value): boolean {
  if (mayWrite(program, fn, call)) return false;
  const { writes, returns } = summaryOf(program, fn, call);
  return writes === MemoryRegion.None && returns === 'always';
}
