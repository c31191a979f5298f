// In a shared library, the address of a thread-local variable comes from a call into the dynamic linker. An operand
// cannot make a call, so before selection each block that needs such an address gets a call of its own, which the
// target's rule for calls then recognises.
import { Builder, type IrFunction, Op, signatureOf, Type, type Value } from '@callframe/ir';
import { calleeName } from '../module/private-functions.ts';
import type { Unit } from '../module/unit.ts';

/** No source language can spell this name. */
const LOOKUP = 'thread-local address';
const SIGNATURE = signatureOf([Type.Ptr], Type.Ptr);

/** Whether a call stands for the address of the thread-local symbol that is its argument. */
export function isThreadLocalLookup(fn: IrFunction, call: Value): boolean {
  return calleeName(fn, call) === LOOKUP;
}

/** Leaves thread-local symbols only as the arguments of lookups, if the code may go into a shared library. */
export function lookUpThreadLocals({ module, threadLocals, relocationModel }: Unit, fn: IrFunction): void {
  if (relocationModel !== 'pic' || threadLocals.size === 0) return;
  const builder = new Builder(module, fn);
  for (const block of fn.blocks) {
    const addresses = new Map<Value, Value>();
    const replacementOf = (operand: Value, user: Value): Value => {
      if (fn.op(operand) !== Op.Symbol || !threadLocals.has(fn.detail<Op.Symbol>(operand))) return operand;
      builder.moveBefore(user);
      builder.position = fn.position(user);
      const address = addresses.get(operand) ?? builder.callAddress(fn.symbol(LOOKUP), SIGNATURE, [operand]);
      addresses.set(operand, address);
      return address;
    };
    for (let user = block.first; user; user = fn.next(user)) {
      if (fn.op(user) === Op.Call && isThreadLocalLookup(fn, user)) continue;
      for (const [index, operand] of fn.operands(user).entries())
        fn.setOperand(user, index, replacementOf(operand, user));
    }
    for (const edge of block.successors) {
      const values = edge.arguments;
      for (const [index, value] of values.entries()) values[index] = replacementOf(value, block.last);
    }
  }
}
