import type { DataLayout, Module } from '@callframe/ir';
import { constant, type Expression, type Variable } from '../trees/expressions.ts';
import type { MemoryPlan } from './memory-plan.ts';
import { HEAP_BOUNDS, parameterCount, type Reachability, resolveAlias } from './reachability.ts';
import { callOf } from './runtime.ts';

/** The globals through which `longjmp` unwinds the stack, one return at a time. */
export interface JumpState {
  /** How many calls of functions that use `setjmp` are active. */
  readonly depth: Variable;
  /** The buffer being jumped to, or 0. */
  readonly buffer: Variable;
  readonly value: Variable;
}

/** What is decided about a whole program before its functions are lowered. */
export interface Context {
  readonly module: Module;
  readonly layout: DataLayout;
  readonly reachable: Reachability;
  readonly plan: MemoryPlan;
  readonly fixedFrames: boolean;
  /** The software stack's pointer, which is at the last word in use. */
  readonly stackPointer: Variable;
  readonly jumps: JumpState | undefined;
}

/** A function's address is a number of its own, from here up. C gives 0 and 1 other meanings: null and `SIG_IGN`. */
const FIRST_FUNCTION = 2;

/** A weak symbol that is not defined has the address 0. */
export function addressOfSymbol({ module, plan, reachable }: Context, alias: string): number {
  const name = resolveAlias(module, alias);
  const index = reachable.addressed.indexOf(name);
  return plan.globalAddresses.get(name) ?? (index < 0 ? 0 : FIRST_FUNCTION + index);
}

export function isCallable({ module }: Context, name: string): boolean {
  return module.symbols.get(name)?.kind === 'function' || HEAP_BOUNDS.includes(name);
}

/** A call with exactly as many arguments as the function takes. Old-style C may pass more or fewer. */
export function fittedCall({ module }: Context, callee: string, values: readonly Expression[]): Expression {
  const count = parameterCount(module, callee);
  return callOf(callee, ...Array.from({ length: count }, (_, index) => values[index] ?? constant(0)));
}
