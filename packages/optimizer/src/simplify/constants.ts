import { bitsOf, type IrFunction, Op, type Type, type Value } from '@callframe/ir';

/** A constant's bits, read as an unsigned number. */
export function unsignedBits(fn: IrFunction, constant: Value): bigint {
  return BigInt.asUintN(bitsOf(fn.type(constant)), fn.bits(constant));
}

/** `n` if the value is the constant 2ⁿ, read as unsigned. */
export function exponentOf(fn: IrFunction, value: Value): number | undefined {
  if (fn.op(value) !== Op.Constant) return undefined;
  const small = fn.smallConstant(value) ?? -1;
  if (small >= 0) return small !== 0 && (small & (small - 1)) === 0 ? 31 - Math.clz32(small) : undefined;
  const bits = unsignedBits(fn, value);
  return (bits & (bits - 1n)) === 0n ? bits.toString(2).length - 1 : undefined;
}

/** A mask of the lowest `count` bits. */
export function lowMask(count: number): bigint {
  return (1n << BigInt(count)) - 1n;
}

/** Whether a number is a signed value of the type. */
export function isSigned(type: Type, number: bigint): boolean {
  return BigInt.asIntN(bitsOf(type), number) === number;
}

/** The count, if a value is this kind of shift by a constant. */
export function shiftCount(fn: IrFunction, value: Value, op: Op): number | undefined {
  const count = fn.op(value) === op ? fn.smallConstant(fn.operand(value, 1)) : undefined;
  return count === undefined ? undefined : count & (bitsOf(fn.type(value)) - 1);
}
