// Speculation: running an instruction on a path where the program would not have run it, or earlier than it would.

import {
  hasTrait,
  hasUnknownEffects,
  type IrFunction,
  isPure,
  isVector,
  Op,
  sizeOf,
  Trait,
  type Value,
} from '@callframe/ir';
import type { Program } from '../program.ts';
import { summaryOf } from './calls.ts';
import { isVolatile } from './memory.ts';
import { baseOf, displacementOf } from './pointers.ts';

export function isDivision(op: Op): boolean {
  return hasTrait(op, Trait.Division);
}

/**
 * Whether an instruction only computes, and cannot fault. A division cannot fault if its divisor is a constant other
 * than 0 and -1.
 */
export function isSpeculatable(fn: IrFunction, instruction: Value): boolean {
  const op = fn.op(instruction);
  if (!isDivision(op)) return isPure(op);
  const divisor = fn.operand(instruction, 1);
  if (isVector(fn.type(divisor))) return false;
  return fn.op(divisor) === Op.Constant && fn.smallConstant(divisor) !== 0 && fn.smallConstant(divisor) !== -1;
}

/**
 * Whether an instruction may fail to pass control on, or has an effect that is visible outside the program. Nothing
 * that may fault can move above such a barrier, since the fault would then happen in runs that never reached it.
 */
export function isBarrier(program: Program, fn: IrFunction, instruction: Value): boolean {
  const op = fn.op(instruction);
  if (op === Op.Call) return summaryOf(program, fn, instruction).returns !== 'always';
  return hasUnknownEffects(op) || isVolatile(fn, instruction);
}

/** The size of the slot that starts at an address, or of the global, if no other definition can replace it. */
export function objectSizeAt(program: Program, fn: IrFunction, address: Value): number | undefined {
  const symbol = program.definitionAt(fn, address);
  const global = symbol?.kind === 'global' ? symbol : undefined;
  const object = fn.op(address) === Op.Slot ? fn.detail<Op.Slot>(address) : global;
  return object && sizeOf(program.layout, object.type);
}

/** Whether so many units from an address on lie within a slot, or a global that no other definition can replace. */
export function isWithinObject(program: Program, fn: IrFunction, address: Value, units: number): boolean {
  const start = displacementOf(fn, address);
  return start >= 0 && start + units <= (objectSizeAt(program, fn, baseOf(fn, address)) ?? -1);
}

/** Whether an instruction is a load that cannot fault. */
export function isSafeLoad(program: Program, fn: IrFunction, load: Value): boolean {
  if (fn.op(load) !== Op.Load || isVolatile(fn, load)) return false;
  return isWithinObject(program, fn, fn.operand(load, 0), program.unitsOf(fn.type(load)));
}
