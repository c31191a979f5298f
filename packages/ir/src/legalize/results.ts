// The last changes to signatures, made once values are words: an `i128` becomes two `i64`s, and for a backend that
// returns one result, the further ones travel in globals. The callee stores those just before it returns and the caller
// loads them straight after the call, so recursion does no harm, and a tail call need not touch them.

import { Builder } from '../build/builder.ts';
import { changeCall, changeSlots, defineRuntimeVariable } from '../build/edits.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Flag, Op } from '../model/opcodes.ts';
import type { DataType, Signature } from '../model/types.ts';
import { flattenSignature, Type, typeName } from '../model/types.ts';
import type { Support } from './support.ts';

/** The signature that the backend is given, or the same one if it takes that. */
export function finalSignature(signature: Signature, support: Support): Signature {
  const narrowed = support.has('i128-signatures') ? signature : flattenSignature(signature, halvesOfI128);
  return narrowed.furtherResults && !support.has('several-results')
    ? { ...narrowed, furtherResults: undefined }
    : narrowed;
}

const halvesOfI128 = (type: DataType): Type[] | undefined => (type === Type.I128 ? [Type.I64, Type.I64] : undefined);

/** Gives a function and its calls their final signatures. */
export function lowerResults(module: Module, fn: IrFunction, support: Support): void {
  if (support.has('i128-signatures') && support.has('several-results')) return;
  const original = fn.signature;
  fn.signature = finalSignature(original, support);
  if (fn.signature.parameters !== original.parameters) changeSlots(fn, (slot) => ({ ...slot, parameter: undefined }));
  const globalFor = (index: number, type: Type): Value =>
    fn.symbol(defineRuntimeVariable(module, `__result${index}_${typeName(type)}`, type));

  for (const block of fn.blocks) {
    let isForwarded = false;
    for (let at = block.first; at; at = fn.next(at)) {
      const signature = fn.op(at) === Op.Call ? finalSignature(fn.detail<Op.Call>(at), support) : undefined;
      if (!signature || signature === fn.detail<Op.Call>(at)) continue;
      changeCall(fn, at, signature);
      isForwarded = (fn.flags(at) & (Flag.Tail | Flag.MustTail)) !== 0;
      for (const result of fn.resultsOf(at).slice(module.resultTypes(signature).length)) {
        if (isForwarded) fn.remove(result);
        else fn.rewrite(result, Op.Load, [globalFor(fn.detail<Op.Result>(result), fn.type(result))]);
      }
    }
    if (fn.signature === original || fn.op(block.last) !== Op.Return) continue;
    const values = fn.operands(block.last);
    const kept = module.resultTypes(fn.signature).length;
    const builder = new Builder(module, fn);
    builder.moveBefore(block.last);
    for (let index = kept; index < values.length && !isForwarded; index++)
      builder.store(globalFor(index, fn.type(values[index])), values[index]);
    fn.rewrite(block.last, Op.Return, values.slice(0, kept));
  }
}
