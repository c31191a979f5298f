// Marks the calls that may reuse their caller's frame.
//
// Legal when the function returns the call's result at once, and nothing that the callee can reach lies in the frame:
// no slot has escaped or is passed, and there is no `alloca`, variadic argument, aggregate or `setjump`.
import {
  type Block,
  Flag,
  type IrFunction,
  isInteger,
  isScalar,
  NO_VALUE,
  Op,
  resultsOf,
  type Signature,
  Type,
  type Value,
} from '@callframe/ir';
import { callsIn } from '../analysis/call-graph.ts';
import { ANYWHERE, Pointers } from '../analysis/pointers.ts';
import { across } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';

/** What a block returns, by itself or by jumping to one that only returns. Undefined if it does neither. */
export function returnedBy(fn: IrFunction, block: Block): Value[] | undefined {
  if (fn.op(block.last) === Op.Return) return fn.operands(block.last);
  if (fn.op(block.last) !== Op.Jump) return undefined;
  const [edge] = block.successors;
  if (fn.op(edge.to.first) !== Op.Return) return undefined;
  return fn.operands(edge.to.first).map((value) => across(fn, edge, value));
}

function isAllScalar({ parameters, result }: Signature): boolean {
  return parameters.every(({ type }) => isScalar(type)) && isScalar(result?.type ?? Type.Void);
}

/** Gives a test of whether a call needs nothing that lies in the function's frame. */
export function frameIndependence(body: Body): (call: Value) => boolean {
  const { fn } = body;
  if (fn.attributes.reentered || fn.signature.variadicFrom !== undefined || !isAllScalar(fn.signature))
    return () => false;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) if (fn.op(at) === Op.Alloca) return () => false;
  }
  if (fn.slots.length === 0) return () => true;
  const pointers = new Pointers(body);
  if (fn.slots.some((slot) => pointers.hasEscaped(fn.slotAddress(slot)))) return () => false;
  const isInFrame = (origin: Value): boolean => origin !== ANYWHERE && fn.op(origin) === Op.Slot;
  return (call) => !fn.operands(call).some((operand) => isInFrame(pointers.originOf(operand)));
}

/**
 * Whether a callee's results can be returned as its caller's. A float that the caller drops cannot, as it may be left
 * on a register stack.
 */
function resultsServe(caller: Signature, call: Signature): boolean {
  const [expected, given] = [resultsOf(caller), resultsOf(call)];
  if (expected.length === 0) return given.length < 2 && given.every(({ type }) => isInteger(type) || type === Type.Ptr);
  if (expected.length !== given.length || (expected.length > 1 && caller.convention !== call.convention)) return false;
  return expected.every(
    ({ type, extension }, index) => type === given[index].type && extension === given[index].extension,
  );
}

/** Whether some values are all the results of a call, in order. */
export function areResultsOf(fn: IrFunction, call: Value, values: readonly Value[]): boolean {
  const own = fn.resultsOf(call);
  return values.length === own.length && values.every((value, index) => value === own[index]);
}

export const markTailCalls: FunctionPass = (body) => {
  const { fn, program } = body;
  const calls = fn.blocks.map((block) => lastCallOf(fn, block)).filter((call) => call !== NO_VALUE);
  const isIndependent = calls.length > 0 ? frameIndependence(body) : () => false;
  let changed = false;
  for (const call of calls) {
    const signature = fn.detail<Op.Call>(call);
    // `loopRecursion` has already turned recursion with a base case into loops. Any other should overflow the stack,
    // not spin.
    if (!isAllScalar(signature) || !resultsServe(fn.signature, signature) || program.calleeOf(fn, call) === fn)
      continue;
    if (!isIndependent(call)) continue;
    const block = fn.blockOf(call);
    const results = returnedBy(fn, block) ?? [];
    for (const edge of block.successors.splice(0)) edge.detach();
    fn.rewrite(block.last, Op.Return, results);
    fn.setFlags(call, fn.flags(call) | Flag.Tail);
    changed = true;
  }
  if (changed) body.flowChanged();
  return changed;
};

/** The call that ends a block, if the function then returns what it gave, or nothing. */
function lastCallOf(fn: IrFunction, block: Block): Value {
  const call = fn.sourceOfResult(fn.previous(block.last));
  const results = fn.op(call) === Op.Call ? returnedBy(fn, block) : undefined;
  if (!results) return NO_VALUE;
  // A value that legalisation split into words may come back through the caller's frame.
  const isSplit = fn.op(fn.next(call)) === Op.Result && !fn.detail<Op.Call>(call).furtherResults;
  return !isSplit && (results.length === 0 || areResultsOf(fn, call, results)) ? call : NO_VALUE;
}

/**
 * Drops the `tail` flags, since other passes may move code between a call and its return. Says whether there were any.
 */
export function unmarkTailCalls(fn: IrFunction): boolean {
  const marked = callsIn(fn).filter((call) => (fn.flags(call) & (Flag.Tail | Flag.MustTail)) === Flag.Tail);
  for (const call of marked) fn.setFlags(call, fn.flags(call) & ~Flag.Tail);
  return marked.length > 0;
}
