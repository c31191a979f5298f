import { callMatches, type IrFunction, Op, Type, type Value } from '@callframe/ir';
import { calleeName, type Program } from '../program.ts';

/** Parts of memory, a bit each. The private globals share the bits from `FirstGlobal` up among them. */
export enum Region {
  None = 0,
  /** The objects that the function's own pointer parameters point into. */
  Arguments = 1,
  /** Whatever any escaped address may reach, and the world outside the program. */
  Shared = 2,
  FirstGlobal = 4,
  All = -1,
}

/** What a call to a function may do. */
export interface Summary {
  readonly reads: Region;
  readonly writes: Region;
  /** A bit for each parameter whose address may outlive the call, or come back as its result. */
  readonly captures: number;
  readonly returns: 'always' | 'maybe' | 'never';
}

export const UNKNOWN: Summary = { reads: Region.All, writes: Region.All, captures: -1, returns: 'maybe' };

export function summaryOf(program: Program, fn: IrFunction, call: Value): Summary {
  const name = calleeName(fn, call);
  const summary = name === undefined ? undefined : program.summaries.get(name);
  const declared = summary && program.module.signatureOf(name as string);
  const signature = fn.detail<Op.Call>(call);
  return summary && declared && (signature === declared || callMatches(signature, declared)) ? summary : UNKNOWN;
}

/** Whether a call's one result depends on its arguments alone, and it does nothing else. */
export function isPureCall(program: Program, fn: IrFunction, call: Value): boolean {
  if (fn.type(call) === Type.Void || fn.op(fn.next(call)) === Op.Result || fn.flags(call)) return false;
  const { reads, writes } = summaryOf(program, fn, call);
  return reads === Region.None && writes === Region.None;
}

/** Whether a call need not be made if its result is not used. */
export function isRemovableCall(program: Program, fn: IrFunction, call: Value): boolean {
  const { writes, returns } = summaryOf(program, fn, call);
  return writes === Region.None && returns === 'always';
}
