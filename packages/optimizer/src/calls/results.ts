// Propagates the results that a function always returns as one constant to its callers, and drops the further results
// that are constant or unused. An exception is a further result, so this makes a call that never throws free.
//
// Legal when the callee's definition cannot be replaced, and every `return` in it gives that constant. A signature
// changes only if every use of the function is a direct call in this module, and none is in or is a `musttail` call.
import {
  callMatches,
  countUses,
  Flag,
  forEachReference,
  type IrFunction,
  isComparison,
  isUsedOutside,
  Op,
  resultsOf,
  Type,
  type Value,
  withResults,
} from '@callframe/ir';
import { callsIn } from '../analysis/call-graph.ts';
import { across } from '../edit/edges.ts';
import type { Body, FunctionPass, Program } from '../program.ts';

/** What a result is known to be: undefined until some return is seen, then that constant, and at last `varies`. */
type State = bigint | 'varies' | undefined;

interface Site {
  readonly caller: IrFunction;
  readonly call: Value;
}

/** `tidying` runs on each caller that is given constants, so that the inliner finds its tests of them gone. */
export function simplifyResults(program: Program, tidying: readonly FunctionPass[]): void {
  const states = constantResults(program);
  if (states.size === 0) return;
  const sites = new Map<IrFunction, Site[]>([...states.keys()].map((fn) => [fn, []]));
  const changed: Body[] = [];
  for (const caller of program.module.functions) {
    const constants = new Map<Value, Value>();
    for (const call of callsIn(caller)) {
      const callee = matchingCallee(program, caller, call);
      const known = callee && states.get(callee);
      if (!known || caller.flags(call) & Flag.MustTail) continue;
      sites.get(callee)?.push({ caller, call });
      for (const [index, result] of caller.resultsOf(call).entries()) {
        const state = known[index];
        if (typeof state === 'bigint') constants.set(result, caller.constant(caller.type(result), state));
      }
    }
    if (constants.size === 0) continue;
    substitute(caller, constants);
    changed.push(program.bodyOf(caller));
  }
  dropUnusedResults(
    program,
    [...sites].filter(([fn]) => fn.signature.furtherResults && !isUsedOutside(fn)),
  );
  for (const body of changed) {
    body.settled.clear();
    for (const pass of tidying) body.run(pass);
  }
}

function dropUnusedResults(program: Program, candidates: readonly [IrFunction, readonly Site[]][]): void {
  const references = new Map<string, number>();
  for (const symbol of candidates.length > 0 ? program.module.symbols.values() : []) {
    forEachReference(symbol, (name) => references.set(name, (references.get(name) ?? 0) + 1));
  }
  const uses = new Map<IrFunction, Int32Array>();
  for (const [fn, calls] of candidates) {
    const hasOtherUses = calls.length !== references.get(fn.name);
    if (hasOtherUses || callsIn(fn).some((call) => fn.flags(call) & Flag.MustTail)) continue;
    const isUsed = resultsOf(fn.signature).map((_, index) => index === 0);
    for (const { caller, call } of calls) {
      const counts = uses.get(caller) ?? countUses(caller);
      uses.set(caller, counts);
      for (const [index, result] of caller.resultsOf(call).entries()) isUsed[index] ||= counts[result] > 0;
    }
    if (!isUsed.includes(false)) continue;
    keepResults(fn, calls, isUsed);
    program.bodyOf(fn).settled.clear();
  }
}

function matchingCallee(program: Program, fn: IrFunction, call: Value): IrFunction | undefined {
  const callee = program.calleeOf(fn, call);
  return callee && callMatches(fn.detail<Op.Call>(call), callee.signature) ? callee : undefined;
}

/**
 * The states of the results of each function that has several, or a constant one. A lone result is followed only if it
 * is a pointer, as the exception of a function with no value is.
 *
 * The search is optimistic, so a recursive function that only passes on its own exception is seen never to throw. Each
 * state changes at most twice, so the rounds end.
 */
function constantResults(program: Program): Map<IrFunction, State[]> {
  const states = new Map<IrFunction, State[]>();
  for (const fn of program.module.functions) {
    const { result, furtherResults } = fn.signature;
    if (fn.attributes.naked || !(furtherResults || result?.type === Type.Ptr)) continue;
    states.set(
      fn,
      resultsOf(fn.signature).map(() => undefined),
    );
  }
  for (let changed = true; changed; ) {
    changed = false;
    for (const [fn, known] of states) {
      for (const [index, old] of known.entries()) {
        if (old !== 'varies') known[index] = stateOf(program, fn, index, states);
        changed ||= known[index] !== old;
      }
    }
  }
  for (const [fn, known] of states) if (known.length === 1 && typeof known[0] !== 'bigint') states.delete(fn);
  return states;
}

/** Follows one result back from each `return`, through block parameters, to constants and the results of calls. */
function stateOf(program: Program, fn: IrFunction, index: number, states: ReadonlyMap<IrFunction, State[]>): State {
  const sources = new Set<Value>();
  for (const { last } of fn.blocks) if (fn.op(last) === Op.Return) sources.add(fn.operand(last, index));
  let state: State;
  for (const value of sources) {
    if (fn.op(value) === Op.Parameter && fn.blockOf(value) !== fn.entry) {
      for (const edge of fn.blockOf(value).predecessors) sources.add(across(fn, edge, value));
      continue;
    }
    const call = fn.sourceOfResult(value);
    const callee = fn.op(call) === Op.Call ? matchingCallee(program, fn, call) : undefined;
    const known = callee && states.get(callee);
    const own = known
      ? known[fn.resultsOf(call).indexOf(value)]
      : fn.op(value) === Op.Constant
        ? fn.bits(value)
        : 'varies';
    if (own === 'varies' || (own !== undefined && state !== undefined && own !== state)) return 'varies';
    state ??= own;
  }
  return state;
}

/**
 * Changes the uses of some results. The instructions stay, and each `result` still names its call. A first result is
 * changed only where it is compared, so that `return f()` stays a tail call.
 */
function substitute(fn: IrFunction, constants: ReadonlyMap<Value, Value>): void {
  const replacement = (used: Value, user: Value): Value =>
    fn.op(used) === Op.Call && !isComparison(fn.op(user)) ? used : (constants.get(used) ?? used);
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      for (let index = 0; index < fn.operandCount(at); index++)
        fn.setOperand(at, index, replacement(fn.operand(at, index), at));
    }
    for (const edge of block.successors) {
      for (const [index, argument] of edge.arguments.entries())
        edge.setArgument(index, replacement(argument, block.last));
    }
  }
}

function keepResults(fn: IrFunction, calls: readonly Site[], isKept: readonly boolean[]): void {
  const kept = <Item>(items: readonly Item[]): Item[] => items.filter((_, index) => isKept[index]);
  fn.signature = withResults(fn.signature, kept(resultsOf(fn.signature)));
  for (const { last } of fn.blocks) if (fn.op(last) === Op.Return) fn.rewrite(last, Op.Return, kept(fn.operands(last)));
  for (const { caller, call } of calls) {
    const results = caller.resultsOf(call);
    for (const [index, result] of results.entries()) if (!isKept[index]) caller.remove(result);
    for (const [index, result] of kept(results).entries())
      if (index > 0) caller.rewrite(result, Op.Result, [call], index);
    caller.rewrite(
      call,
      Op.Call,
      caller.operands(call),
      withResults(caller.detail<Op.Call>(call), resultsOf(fn.signature)),
    );
  }
}
