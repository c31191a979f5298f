// Variadic functions. The entry saves the argument registers that no named parameter has, and a `va_list` is:
//
//    0  the address of the next argument on the stack
//    8  the end of the saved general registers
//   16  the end of the saved vector registers, which take 16 bytes each
//   24  how far the next general register is from their end: negative, until none is left
//   28  the same for the vector registers
import { Anchor, ArgumentFetcher } from '@callframe/codegen';
import { type DataType, Op, Type, type Value } from '@callframe/ir';
import { Address } from '../code.ts';
import { ARGUMENT_REGISTERS, type Classification, classify, isLoneFloatVector } from '../convention.ts';
import { LAYOUT } from '../machine.ts';
import { Bank, V0, X0 } from '../registers.ts';
import { addressOfPointer, inRegister } from './addresses.ts';
import { MOVER } from './memory.ts';
import type { Selector } from './selector.ts';

/** For each kind of register: the first, the room that each has, where they end in the save area, and their two fields. */
const GENERAL = { bank: Bank.General, first: X0, size: 8, end: 64, endField: 8, nextField: 24 } as const;
const VECTOR = { bank: Bank.Vector, first: V0, size: 16, end: 192, endField: 16, nextField: 28 } as const;

function spareCount({ plan }: Selector, bank: Bank): number {
  return ARGUMENT_REGISTERS - (bank === Bank.General ? plan.integersUsed : plan.floatsUsed);
}

export function saveArgumentRegisters(s: Selector): void {
  if (!s.saveArea) return;
  for (const { bank, first, size, end } of [GENERAL, VECTOR]) {
    for (let left = spareCount(s, bank); left > 0; left--)
      MOVER.storePart(s, s.saveArea.plus(end - left * size), first + ARGUMENT_REGISTERS - left, size, bank);
  }
}

export function selectVaStart(s: Selector, value: Value): void {
  const list = addressOfPointer(s, s.fn.operand(value, 0));
  const set = (field: number, source: number, size: number): void =>
    MOVER.storePart(s, list.plus(field), source, size, Bank.General);
  s.saveArea ??= new Address(
    s.frame.add({ size: VECTOR.end, alignment: 16, role: 'spill', name: 'register save area' }),
  );
  set(0, inRegister(s, new Address({ anchor: Anchor.Incoming, local: 0, displacement: s.plan.stackSize })), 8);
  for (const { bank, size, end, endField, nextField } of [GENERAL, VECTOR]) {
    set(endField, inRegister(s, s.saveArea.plus(end)), 8);
    set(nextField, s.readConstant(0 - spareCount(s, bank) * size, 4).register, 4);
  }
}

export class VariadicFetcher extends ArgumentFetcher {
  protected find(list: Value, type: DataType, size: number): Value {
    const classification = classify(LAYOUT, type);
    const { kind, count, alignment } = classification;
    if (count === 0) return list;
    const registers = kind === 'floats' ? VECTOR : GENERAL;
    const field = this.offset(list, BigInt(registers.nextField));
    let next = this.load(Type.I32, field);
    if (kind === 'integers' && alignment === 16 && count === 2)
      next = this.binary(Op.And, this.binary(Op.Add, next, 15n), -16n);
    const after = this.binary(Op.Add, next, BigInt(count * registers.size));
    const fromRegisters = (): Value => {
      this.store(field, after);
      const end = this.load(Type.Ptr, this.offset(list, BigInt(registers.endField)));
      return this.joinMembers(this.offset(end, this.resize(next, Type.I64, 'sign')), classification);
    };
    const fromStack = (): Value => {
      this.store(field, this.constant(Type.I32, 0));
      return this.takeFromStack(list, kind === 'address' ? 8 : size, alignment);
    };
    if (isLoneFloatVector(type)) return fromStack();
    const address = this.either(this.compare(Op.SLe, after, 0n), fromRegisters, fromStack);
    return kind === 'address' ? this.load(Type.Ptr, address) : address;
  }

  /** The members of a homogeneous aggregate lie 16 bytes apart in the save area, so they are put together in a slot. */
  private joinMembers(first: Value, { kind, count, partSize }: Classification): Value {
    if (kind !== 'floats' || count === 1 || partSize === VECTOR.size) return first;
    const element = partSize === 4 ? Type.I32 : Type.I64;
    const whole = this.fn.addSlot({ type: { kind: 'array', element, length: count } });
    for (let index = 0; index < count; index++)
      this.store(
        this.offset(whole, BigInt(index * partSize)),
        this.load(element, this.offset(first, BigInt(index * VECTOR.size))),
      );
    return whole;
  }
}
