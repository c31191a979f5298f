// Changes to a whole function or module that several lowerings make.

import type { Value } from '../model/block.ts';
import type { Slot } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import type { DataType } from '../model/types.ts';
import { type Signature, Type } from '../model/types.ts';
import type { Builder } from './builder.ts';

/** Replaces each slot by what `change` gives for it. */
export function changeSlots(fn: IrFunction, change: (slot: Slot) => Slot): void {
  fn.slots = fn.slots.map((slot) => {
    const changed = change(slot);
    if (changed !== slot) fn.replace(fn.slotAddress(slot), fn.slotAddress(changed));
    return changed;
  });
}

/** Gives the entry block a first parameter: the address that receives an aggregate result. */
export function addResultParameter(fn: IrFunction): Value {
  const address = fn.addParameter(fn.entry, Type.Ptr);
  fn.entry.parameters.unshift(...fn.entry.parameters.splice(-1));
  changeSlots(fn, (slot) => (slot.parameter === undefined ? slot : { ...slot, parameter: slot.parameter + 1 }));
  return address;
}

/** The signature in which the address for an aggregate result is an ordinary first parameter. */
export function withResultParameter(signature: Signature): Signature {
  const { parameters, variadicFrom } = signature;
  return {
    ...signature,
    parameters: [{ type: Type.Ptr, name: 'result' }, ...parameters],
    result: undefined,
    variadicFrom: variadicFrom === undefined ? undefined : variadicFrom + 1,
  };
}

/** Replaces the signature of each imported function by what `change` gives for it. */
export function changeImports(module: Module, change: (signature: Signature) => Signature): void {
  for (const symbol of module.symbols.values()) {
    if (symbol.kind !== 'import' || !symbol.signature) continue;
    const signature = change(symbol.signature);
    if (signature !== symbol.signature) module.symbols.set(symbol.name, { ...symbol, signature });
  }
}

/** Gives a call another signature, and keeps its operands and flags. */
export function changeCall(fn: IrFunction, call: Value, signature: Signature): void {
  const flags = fn.flags(call);
  fn.rewrite(call, Op.Call, fn.operands(call), signature);
  fn.setFlags(call, flags);
}

/**
 * Defines a thread-local global for lowered code to use, unless the module has it already. Linking merges the modules'
 * copies into one.
 */
export function defineRuntimeVariable(module: Module, name: string, type: DataType): string {
  if ((module.symbols.get(name)?.kind ?? 'import') === 'import') {
    module.define({ kind: 'global', name, linkage: 'weak', type, visibility: 'hidden', threadLocal: true });
  }
  return name;
}

/** Replaces each chosen operand and edge argument by a value that `write` computes just before its user. */
export function replaceUses(builder: Builder, isChosen: (used: Value) => boolean, write: (used: Value) => Value): void {
  const { fn } = builder;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      if (fn.op(at) === Op.Result) continue;
      const change = (used: Value): Value => {
        builder.moveBefore(at);
        return isChosen(used) ? write(used) : used;
      };
      for (const [index, operand] of fn.operands(at).entries()) fn.setOperand(at, index, change(operand));
      for (const edge of at === block.last ? block.successors : []) {
        for (const [index, argument] of edge.arguments.entries()) edge.setArgument(index, change(argument));
      }
    }
  }
}
