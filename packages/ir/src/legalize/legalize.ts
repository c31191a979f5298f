// Legalisation leaves a module with only what its backend takes. Each function goes through three steps:
//
//   calls.ts   aggregates and variadic arguments become addresses, once tail-calls.ts has made its loops
//   expand/    a declined operation becomes simpler ones, or a call to one of `routines/`, over and over until all
//              are accepted; an operation on a carried integer becomes operations on its halves
//   words.ts   values of carried types, which by now are only moved, taken apart and put together, become words
//
// Routines are ordinary IR, written when first called, and go through the same steps.

import { bind } from '../bind/bind.ts';
import type { Capabilities } from '../contracts/backend.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { DataLayout } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import { Type, typeName } from '../model/types.ts';
import { checkAttributes } from './attributes.ts';
import { lowerCalls, lowerImports } from './calls.ts';
import { removeEmptyAssembly } from './empty-assembly.ts';
import { expandOperations } from './expand/expander.ts';
import { removeLeftovers } from './leftovers.ts';
import { Library } from './routines/library.ts';
import { Support } from './support.ts';
import { loopTailCalls } from './tail-calls.ts';
import { splitIntoWords } from './words.ts';

/**
 * Binds a module to a backend's layout and rewrites, in place, all that the backend's capabilities decline.
 * Doing so again changes nothing. What has no expansion is refused with a `CompileError`.
 */
export function legalize(module: Module, backend: { layout: DataLayout; capabilities: Capabilities }): void {
  bind(module, backend.layout);
  checkAttributes(module, backend.capabilities);
  const support = new Support(backend.layout, backend.capabilities);
  const pending = module.functions;
  const library = new Library(module, support, (routine) => pending.push(routine));
  lowerImports(module, support);
  if (support.carried.length > 0) module.carriage = { word: support.word, carried: support.carried };
  for (const fn of pending) {
    const firstNew = fn.valueLimit;
    if (!support.holds(Type.F80)) refuseType(fn, Type.F80);
    loopTailCalls(module, fn, backend.capabilities);
    if (!backend.capabilities.supports(Op.Assembly, Type.Void, Type.Void)) removeEmptyAssembly(fn);
    lowerCalls(module, fn, support);
    expandOperations(fn, library);
    if (support.carried.some((type) => mentions(fn, type))) {
      splitIntoWords(fn, library);
      removeLeftovers(fn, firstNew);
    }
  }
}

function refuseType(fn: IrFunction, type: Type): void {
  if (!mentions(fn, type)) return;
  const message = `this target has no ${typeName(type)}`;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      const values = [at, ...fn.operands(at), ...block.parameters];
      if (values.some((value) => fn.type(value) === type)) {
        throw compileError('unsupported-type', message, fn.position(at) ?? fn.origin);
      }
    }
  }
}

/** Whether any value has ever had the type, which is quicker to learn than whether one is still in use. */
function mentions(fn: IrFunction, type: Type): boolean {
  for (let value = fn.valueLimit - 1; value > 0; value--) if (fn.type(value as Value) === type) return true;
  return false;
}
