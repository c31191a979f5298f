import { foldVector } from '../arithmetic/vectors.ts';
import { NO_VALUE, type Value } from '../model/block.ts';
import type { Detail } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { fold, opInfo } from '../model/opcode-table.ts';
import { Op } from '../model/opcodes.ts';
import { bitsOf, isPortable, isVector, Type } from '../model/types.ts';

/**
 * Folds a pure operation whose constant operands decide its result, or gives `NO_VALUE`. In a bound module a pointer
 * constant is kept sign-extended from the pointer's width, like an integer.
 */
export function simplified(module: Module, fn: IrFunction, op: Op, type: Type, operands: readonly Value[]): Value {
  const left = operands[0];
  const right = operands[operands.length - 1];
  if (isPortable(type) || isPortable(fn.type(left))) return NO_VALUE;
  if (isVector(type) || isVector(fn.type(left))) return foldedVector(fn, op, type, operands);
  const isLeftConstant = fn.op(left) === Op.Constant;
  if (isLeftConstant && fn.op(right) === Op.Constant) return folded(module, fn, op, type, left, right);
  if (operands.length !== 2) return NO_VALUE;
  return isLeftConstant && opInfo(op).commutative ? identity(fn, op, right, left) : identity(fn, op, left, right);
}

/** The constant that a pure operation on vectors gives if all its operands are constants, or else `NO_VALUE`. */
export function foldedVector(fn: IrFunction, op: Op, type: Type, operands: readonly Value[], detail?: Detail): Value {
  if (operands.some((operand) => fn.op(operand) !== Op.Constant)) return NO_VALUE;
  const types = operands.map((operand) => fn.type(operand));
  const constants = operands.map((operand) => fn.bits(operand));
  const bits = foldVector(op, type, types, constants, detail);
  return bits === undefined ? NO_VALUE : fn.constant(type, bits);
}

function folded(module: Module, fn: IrFunction, op: Op, type: Type, left: Value, right: Value): Value {
  const from = fn.type(left);
  const pointer = module.layout?.pointer;
  if (!pointer && (type === Type.Ptr || from === Type.Ptr)) return NO_VALUE;
  const bits = fold(op, type, from, fn.bits(left), fn.bits(right));
  if (bits === undefined) return NO_VALUE;
  return fn.constant(type, pointer && type === Type.Ptr ? BigInt.asIntN(bitsOf(pointer), bits) : bits);
}

function identity(fn: IrFunction, op: Op, other: Value, constant: Value): Value {
  const known = fn.smallConstant(constant);
  if (known === undefined) return NO_VALUE;
  switch (op) {
    case Op.Add:
    case Op.Sub:
    case Op.Xor:
    case Op.Shl:
    case Op.LShr:
    case Op.AShr:
    case Op.Offset:
      return known === 0 ? other : NO_VALUE;
    case Op.Or:
      return known === 0 ? other : known === -1 ? constant : NO_VALUE;
    case Op.And:
      return known === -1 ? other : known === 0 ? constant : NO_VALUE;
    case Op.Mul:
      return known === 1 ? other : known === 0 ? constant : NO_VALUE;
    case Op.SDiv:
    case Op.UDiv:
      return known === 1 ? other : NO_VALUE;
    default:
      return NO_VALUE;
  }
}
