import { type IrFunction, Op, type Value } from '@callframe/ir';
import { stronglyConnectedComponents } from '@callframe/ir/graph';
import type { Program } from '../program.ts';

/** A function's calls, in the order of its blocks. */
export function callsIn(fn: IrFunction): Value[] {
  const calls: Value[] = [];
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) if (fn.op(at) === Op.Call) calls.push(at);
  }
  return calls;
}

/** The functions whose addresses are arguments of a call. */
export function functionsPassedTo(program: Program, fn: IrFunction, call: Value): IrFunction[] {
  const passed: IrFunction[] = [];
  for (let index = fn.operandCount(call) - 1; index > 0; index--) {
    const symbol = program.definitionAt(fn, fn.operand(call, index));
    if (symbol?.kind === 'function') passed.push(symbol);
  }
  return passed;
}

/** Functions that all reach one another by direct calls, or one function that is in no such cycle. */
interface Component {
  readonly functions: readonly IrFunction[];
  readonly isRecursive: boolean;
}

/**
 * The strongly connected components of the call graph, each after those that it calls. Functions that are passed as
 * arguments come as early as they can, since inlining may turn the passing into a call.
 */
export function calleesFirst(program: Program): Component[] {
  const callees = new Map<IrFunction, IrFunction[]>();
  const passed = new Set<IrFunction>();
  for (const fn of program.module.functions) {
    const calls = callsIn(fn);
    callees.set(
      fn,
      calls.map((call) => program.calleeOf(fn, call)).filter((callee) => callee !== undefined),
    );
    for (const call of calls) for (const each of functionsPassedTo(program, fn, call)) passed.add(each);
  }
  const order = [...new Set([...passed, ...callees.keys()])];
  const components = stronglyConnectedComponents(order, (fn) => callees.get(fn) ?? []);
  return components.map(({ members, isCyclic }) => ({ functions: members.reverse(), isRecursive: isCyclic }));
}
