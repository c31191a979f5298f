import { bind } from '../bind/bind.ts';
import type { DataLayout } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import { Type } from '../model/types.ts';
import { type AccessObserver, type External, Interpreter } from './interpreter.ts';
import { ProgramFault } from './memory.ts';
import { Program } from './program.ts';

/** What `interpret` takes beside the call. */
export interface InterpretOptions {
  /** The functions that the module imports. Each gets all of a call's arguments, the variadic ones included. */
  readonly externals?: Readonly<Record<string, External>>;
  /** The most instructions to run; without limit by default. */
  readonly maxSteps?: number;
  /** The size of the stack in units; 2²⁰ by default, or 2¹⁴ with 16-bit pointers. */
  readonly stackSize?: number;
  /** Called after each `load`, `store`, `copy` and `fill`. A `copy` reports its source, then its destination. */
  readonly onAccess?: AccessObserver;
}

/** How an interpreted call ended. `further` has the results after the first. A function that `throws` has one more: the exception, or 0. */
export type Outcome =
  | { readonly kind: 'return'; readonly value: bigint | undefined; readonly further?: readonly bigint[] }
  | { readonly kind: 'fault'; readonly message: string };

const REFERENCE_LAYOUT: DataLayout = {
  unitBits: 8,
  pointer: Type.I64,
  maxAlignment: 16,
  vaList: Type.Ptr,
  c: { char: Type.I8, int: Type.I32, long: Type.I64, double: Type.F64, longDouble: Type.F80 },
};

/**
 * Calls a function by the IR's definition, slowly and exactly. Integers are signed and floats are their bit patterns.
 * A portable module is first bound, in place, to a layout with 64-bit pointers.
 */
export function interpret(
  module: Module,
  name: string,
  values: readonly bigint[] = [],
  options: InterpretOptions = {},
): Outcome {
  const layout = module.layout ?? REFERENCE_LAYOUT;
  bind(module, layout);
  const signature = module.signatureOf(name);
  if (!signature) throw new TypeError(`the module has no function '${name}'`);
  try {
    const program = new Program(module, layout);
    const interpreter = new Interpreter(program, options.externals ?? {}, options.onAccess, options.stackSize);
    const [value, ...further] = interpreter.run(
      program.addressOf(name),
      signature,
      values,
      options.maxSteps ?? Number.POSITIVE_INFINITY,
    );
    return { kind: 'return', value, ...(further.length > 0 && { further }) };
  } catch (thrown) {
    if (thrown instanceof ProgramFault) return { kind: 'fault', message: thrown.message };
    throw thrown;
  }
}
