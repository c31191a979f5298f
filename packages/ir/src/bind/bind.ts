import { Builder } from '../build/builder.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import { NO_VALUE, type Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { type DataLayout, sameLayout } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import { bitsOf, Type } from '../model/types.ts';
import { checkSize, imageOf } from './image.ts';

/**
 * Fits a portable module to a layout, in place: sizes and field offsets become constants, offsets become as wide as a
 * pointer, and initialisers become images. A module that is bound already must be bound to the same layout.
 */
export function bind(module: Module, layout: DataLayout): void {
  if (module.layout) {
    if (sameLayout(module.layout, layout)) return;
    throw compileError('wrong-layout', `'${module.name}' was made for a target with another data layout`);
  }
  module.layout = layout;
  for (const global of module.globals) {
    checkSize(layout, global.type, `'${global.name}'`, global.origin);
    if (global.initializer?.kind === 'scalars') global.initializer = imageOf(layout, global.type, global.initializer);
  }
  for (const fn of module.functions) {
    for (const slot of fn.slots) checkSize(layout, slot.type, `a slot of '${fn.name}'`, fn.origin);
    wrapPointerConstants(fn, layout);
    const builder = new Builder(module, fn);
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        builder.moveBefore(at);
        const replacement = bindInstruction(builder, at, layout);
        if (replacement) fn.replace(at, replacement);
      }
    }
  }
}

function wrapPointerConstants(fn: IrFunction, layout: DataLayout): void {
  for (let value = 1 as Value; value < fn.valueLimit; value++) {
    if (fn.op(value) !== Op.Constant || fn.type(value) !== Type.Ptr) continue;
    fn.replace(value, fn.constant(Type.Ptr, BigInt.asIntN(bitsOf(layout.pointer), fn.bits(value))));
  }
}

/** Gives the value that takes the instruction's place, unless it can stay. */
function bindInstruction(builder: Builder, at: Value, layout: DataLayout): Value {
  const { fn } = builder;
  switch (fn.op(at)) {
    case Op.SizeOf:
      return builder.sizeOf(fn.detail<Op.SizeOf>(at), fn.type(at));
    case Op.Field: {
      const { struct, index } = fn.detail<Op.Field>(at);
      return builder.field(struct, fn.operand(at, 0), index);
    }
    case Op.Element:
      return builder.element(fn.detail<Op.Element>(at), fn.operand(at, 0), fn.operand(at, 1));
    case Op.Offset:
      return builder.offset(fn.operand(at, 0), fn.operand(at, 1));
    case Op.PtrToInt:
    case Op.IntToPtr:
      return builder.convert(fn.op(at), fn.type(at), fn.operand(at, 0));
    case Op.Copy:
    case Op.Fill:
    case Op.Alloca: {
      const count = fn.operandCount(at) - 1;
      fn.setOperand(at, count, builder.resize(fn.operand(at, count), layout.pointer, 'zero'));
      return NO_VALUE;
    }
    default:
      return NO_VALUE;
  }
}
