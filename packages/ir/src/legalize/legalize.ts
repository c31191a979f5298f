// Legalisation leaves a module with only what its backend takes. Once `vectors/` and tail-calls.ts have dealt with
// the vectors and the `musttail` calls of the whole module, each function goes through these steps:
//
//   calls.ts     aggregates and variadic arguments become addresses
//   expand/      a declined operation becomes simpler ones, or a call to one of `routines/`, over and over until all
//                are accepted; an operation on an integer that is too wide becomes operations on its halves
//   words.ts     values that are too wide, which by now are only moved, taken apart and put together, are split
//   results.ts   signatures lose `i128` and their further results
//
// Routines are ordinary IR, written when first called, and go through the same steps.

import { bind } from '../bind/bind.ts';
import { changeImports } from '../build/edits.ts';
import type { Capabilities } from '../contracts/backend.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { IrFunction } from '../model/function.ts';
import type { DataLayout } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import { Type, typeName } from '../model/types.ts';
import { lowerPureAssembly, removeEmptyAssembly } from './assembly.ts';
import { lowerAtomics } from './atomics.ts';
import { checkAttributes } from './attributes.ts';
import { lowerCalls, withScalarsOnly } from './calls.ts';
import { expandOperations } from './expand/expander.ts';
import { removeLeftovers } from './leftovers.ts';
import { finalSignature, lowerResults } from './results.ts';
import { Routines } from './routines/routines.ts';
import { Support } from './support.ts';
import { lowerTailCalls } from './tail-calls.ts';
import { lowerVectors } from './vectors/lower.ts';
import { splitIntoWords } from './words.ts';

/** Backends legalise what they are given, which a driver has mostly done already. This spares them the search. */
const expanded = new WeakMap<IrFunction, { readonly revision: number; readonly capabilities: Capabilities }>();

/**
 * Binds a module to a backend's layout and rewrites, in place, all that the backend's capabilities decline.
 * Doing so again changes nothing. What has no expansion is refused with a `CompileError`.
 */
export function legalize(module: Module, backend: { layout: DataLayout; capabilities: Capabilities }): void {
  bind(module, backend.layout);
  module.boundSignatures ??= new Map([...module.symbols.keys()].map((name) => [name, module.signatureOf(name)]));
  checkAttributes(module, backend.capabilities);
  const support = new Support(backend.layout, backend.capabilities);
  module.functions.forEach(lowerPureAssembly);
  lowerVectors(module, backend.capabilities);
  lowerTailCalls(module, backend.capabilities);
  const pending = module.functions;
  const routines = new Routines(module, support, (routine) => pending.push(routine));
  changeImports(module, (signature) => withScalarsOnly(signature, support));
  module.splitting = { word: support.word, types: support.splitTypes };
  for (const fn of pending) {
    const firstNew = fn.valueLimit;
    for (const type of [Type.F80, Type.F128]) if (!support.holds(type)) refuseType(fn, type);
    if (!support.has('threads')) lowerAtomics(module, fn);
    if (!backend.capabilities.supports(Op.Assembly, Type.Void, Type.Void)) removeEmptyAssembly(fn);
    lowerCalls(module, fn, support);
    routines.support = support.forFunction(fn);
    const last = expanded.get(fn);
    if (last?.revision === fn.revision && last.capabilities === backend.capabilities) continue;
    expandOperations(fn, routines);
    if (support.splitTypes.some((type) => fn.mentions(type))) {
      splitIntoWords(fn, routines);
      removeLeftovers(fn, firstNew);
    }
    expanded.set(fn, { revision: fn.revision, capabilities: backend.capabilities });
  }
  // This comes last, because calls of routines are written with the routines' original signatures.
  for (const fn of pending) lowerResults(module, fn, support);
  changeImports(module, (signature) => finalSignature(signature, support));
}

function refuseType(fn: IrFunction, type: Type): void {
  if (!fn.mentions(type)) return;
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
