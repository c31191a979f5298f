import { Builder } from '../build/builder.ts';
import { changeImports } from '../build/edits.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import { NO_VALUE, type Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { type DataLayout, sameLayout } from '../model/layout.ts';
import type { Module } from '../model/module.ts';
import { instructionOps } from '../model/opcode-table.ts';
import { Op, Trait } from '../model/opcodes.ts';
import type { SourceType, VariableType } from '../model/source.ts';
import { ROOT_FRAMES } from '../model/symbols.ts';
import { hasTrait } from '../model/traits.ts';
import type { DataType, Signature } from '../model/types.ts';
import { bitsOf, isPortable, isScalar, resultsOf, TYPE_COUNT, Type } from '../model/types.ts';
import { lowerExceptions } from './exceptions.ts';
import { checkSize, imageOf } from './image.ts';
import { checkResultAddresses } from './interior-pointers.ts';
import { TypeBinder } from './portable-types.ts';
import { lowerRoots } from './roots.ts';
import { bindVariables, lacksSource } from './variables.ts';

const PORTABLE_OPS = instructionOps().filter((op) => hasTrait(op, Trait.Portable));
const PORTABLE_TYPES = Array.from({ length: TYPE_COUNT }, (_, type): Type => type).filter(isPortable);

/**
 * Fits a module to a layout, in place. Exceptions and `ref`s become ordinary code, portable types become the target's,
 * sizes and field offsets become constants, offsets become as wide as a pointer, and initialisers become images.
 * Doing so again changes nothing. A module that has a layout already must be given the same one.
 */
export function bind(module: Module, layout: DataLayout): void {
  if (module.layout && !sameLayout(module.layout, layout)) {
    throw compileError('wrong-layout', `'${module.name}' was made for a target with another data layout`);
  }
  if (module.layout && !usesPortableParts(module)) return;
  for (const fn of module.functions) checkResultAddresses(fn);
  lowerExceptions(module);
  lowerRoots(module);
  module.layout = layout;
  const types = new TypeBinder(module, layout);
  const sourceTypes = new Map<VariableType, SourceType>();
  changeImports(module, (signature) => types.signature(signature));
  for (const global of module.globals) {
    checkSize(layout, global.type, `'${global.name}'`, global.origin);
    if (global.initializer?.kind === 'scalars') global.initializer = imageOf(layout, global.type, global.initializer);
    Object.assign(global, { type: types.type(global.type) });
  }
  for (const fn of module.functions) {
    for (const slot of fn.slots) checkSize(layout, slot.type, `a slot of '${fn.name}'`, fn.origin);
    bindVariables(fn, layout, sourceTypes);
    types.function(fn);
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

/** Whether a module that was built with a layout still has something that `bind` must replace. */
function usesPortableParts(module: Module): boolean {
  const seen = new Set<DataType>();
  const isPortableType = ({ type }: { type: DataType }): boolean => {
    if (isScalar(type)) return isPortable(type);
    if (seen.has(type) || type.kind === 'va-list') return false;
    seen.add(type);
    return (type.kind === 'array' ? [type.element] : type.fields).some((member) => isPortableType({ type: member }));
  };
  const isPortableSignature = (signature: Signature): boolean =>
    signature.throws === true || signature.parameters.some(isPortableType) || resultsOf(signature).some(isPortableType);
  const hasPortableValue = (fn: IrFunction): boolean => {
    if (!PORTABLE_OPS.some((op) => fn.mayContain(op)) && !PORTABLE_TYPES.some((type) => fn.mentions(type)))
      return false;
    for (let value = 1 as Value; value < fn.valueLimit; value++) {
      const op = fn.op(value);
      if (
        isPortable(fn.type(value)) ||
        hasTrait(op, Trait.Portable) ||
        (op === Op.Call && fn.detail<Op.Call>(value).throws)
      )
        return true;
    }
    return false;
  };
  for (const symbol of module.symbols.values()) {
    if ('signature' in symbol && symbol.signature && isPortableSignature(symbol.signature)) return true;
    if (symbol.kind === 'global' && (isPortableType(symbol) || symbol.initializer?.kind === 'scalars')) return true;
    if (
      symbol.kind === 'function' &&
      (symbol.slots.some((slot) => lacksSource(slot) || isPortableType(slot)) || hasPortableValue(symbol))
    )
      return true;
  }
  return module.symbols.get(ROOT_FRAMES)?.kind === 'import';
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
