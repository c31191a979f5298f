import { Builder } from '../build/builder.ts';
import type { Value } from '../model/block.ts';
import { NO_VALUE } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Flag, Op, Trait } from '../model/opcodes.ts';
import { hasTrait } from '../model/traits.ts';
import { Type } from '../model/types.ts';
/** Where there is one thread, nothing can come between a load and a store, so atomic operations need no more. */
export function lowerAtomics(module: Module, fn: IrFunction): void {
  let builder: Builder | undefined;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      if (!hasTrait(fn.op(at), Trait.Atomic)) continue;
      builder ??= new Builder(module, fn);
      builder.moveBefore(at);
      const [address, operand] = fn.operands(at);
      const old = fn.type(at) === Type.Void ? NO_VALUE : builder.load(fn.type(at), address, Flag.Volatile);
      if (operand) builder.store(address, newContent(builder, at, old), Flag.Volatile);
      if (old) fn.replace(at, old);
      else fn.remove(at);
    }
  }
}

const COMBINATIONS = { add: Op.Add, sub: Op.Sub, and: Op.And, or: Op.Or, xor: Op.Xor };

function newContent(builder: Builder, at: Value, old: Value): Value {
  const { fn } = builder;
  const [, operand, replacement] = fn.operands(at);
  if (fn.op(at) === Op.CompareExchange) return builder.select(builder.compare(Op.Eq, old, operand), replacement, old);
  const { update = 'exchange' } = fn.detail<Op.AtomicUpdate>(at);
  if (update === 'nand') return builder.unary(Op.Not, builder.binary(Op.And, old, operand));
  return update === 'exchange' ? operand : builder.binary(COMBINATIONS[update], old, operand);
}
