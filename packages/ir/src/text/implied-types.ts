// What IR text may leave unsaid. The printer omits just what the parser can work out by these rules.

import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { opInfo } from '../model/opcode-table.ts';
import { Op, Trait } from '../model/opcodes.ts';
import { hasTrait } from '../model/traits.ts';
import { isVector, laneTypeOf, type Signature, Type } from '../model/types.ts';

/** The signature that a call's text need not repeat: the callee's own. */
export function declaredSignature(module: Module, fn: IrFunction, callee: Value): Signature | undefined {
  return fn.op(callee) === Op.Symbol ? module.signatureOf(fn.detail<Op.Symbol>(callee)) : undefined;
}

/** The type of a bare constant as an operand of anything but a call. The operands before it must be in place. */
export function impliedType(module: Module, fn: IrFunction, at: Value, index: number): Type | undefined {
  const op = fn.op(at);
  if (op === Op.Return) return module.resultTypes(fn.signature)[index];
  switch (opInfo(op).operands?.[index]) {
    case 'result':
      return fn.type(at);
    case 'first':
      return fn.type(fn.operand(at, 0));
    case 'lane':
      return laneTypeOf(fn.type(at));
    case 'ptr':
      return Type.Ptr;
    case 'int':
      if (hasTrait(op, Trait.Shift | Trait.Rotation)) return isVector(fn.type(at)) ? Type.I32 : fn.type(at);
      return hasTrait(op, Trait.CountsUnits) ? (module.layout?.pointer ?? Type.I32) : undefined;
    default:
      return undefined;
  }
}
