// What may run where the program would not have run it.
import { type IrFunction, Op, sizeOf, type Value } from '@callframe/ir';
import type { Program } from '../program.ts';
import { isVolatile } from './memory.ts';
import { baseOf, displacementOf } from './pointers.ts';

export function isDivision(op: Op): boolean {
  return op >= Op.SDiv && op <= Op.URem;
}

/** Whether an instruction only computes, and cannot fault. */
export function isPure(fn: IrFunction, instruction: Value): boolean {
  const op = fn.op(instruction);
  if (!isDivision(op)) return op > Op.Parameter && op <= Op.Offset;
  const divisor = fn.operand(instruction, 1);
  return fn.op(divisor) === Op.Constant && fn.smallConstant(divisor) !== 0 && fn.smallConstant(divisor) !== -1;
}

/** Whether so many units from an address on lie within a slot, or a global that no other definition can replace. */
export function isWithinObject(program: Program, fn: IrFunction, address: Value, units: number): boolean {
  const base = baseOf(fn, address);
  const symbol = fn.op(base) === Op.Symbol ? program.module.symbols.get(fn.detail<Op.Symbol>(base)) : undefined;
  const global = symbol?.kind === 'global' && symbol.linkage !== 'weak' ? symbol : undefined;
  const object = fn.op(base) === Op.Slot ? fn.detail<Op.Slot>(base) : global;
  const start = displacementOf(fn, address);
  return object !== undefined && start >= 0 && start + units <= sizeOf(program.layout, object.type);
}

/** Whether an instruction is a load that cannot fault. */
export function isSafeLoad(program: Program, fn: IrFunction, load: Value): boolean {
  if (fn.op(load) !== Op.Load || isVolatile(fn, load)) return false;
  return isWithinObject(program, fn, fn.operand(load, 0), program.unitsOf(fn.type(load)));
}
