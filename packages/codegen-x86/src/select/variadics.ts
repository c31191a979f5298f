// Variadic functions. On x86-32 a `va_list` is the address of the next argument. On x86-64 it is System V's record:
//
//    0  how far the next integer register is into the save area; 48 if none is left
//    4  the same for vector registers, from 48 to 176
//    8  the address of the next argument on the stack
//   16  the address of the save area
//
// A convention that leaves every variadic argument on the stack uses the same record, with no register left.
// Microsoft's has only the address, and `vaarg` knows such a list by the `vastart` in the same function.

import { Anchor, ArgumentFetcher, ON_STACK } from '@callframe/codegen';
import { type DataType, Op, Type, type Value } from '@callframe/ir';
import { immediate, Mnemonic } from '@callframe/isa-x86';
import type { Architecture } from '../architecture.ts';
import { Address } from '../code/operands.ts';
import {
  argumentAlignmentOf,
  classifyEightbytes,
  type EightbyteClass,
  isOnlyPadding,
  stackedAlignmentOf,
} from '../conventions/eightbytes.ts';
import { isRegisterSized } from '../conventions/plan.ts';
import type { Selector } from './selector.ts';

const INTEGERS_END = 48;
const VECTORS_END = 176;
const NEXT_ON_STACK = 8;
const SAVE_AREA = 16;

function incoming(displacement: number): Address {
  return Address.at({ anchor: Anchor.Incoming, local: 0, displacement });
}

/** The argument registers that the named parameters leave over, and where the first of each kind is saved. */
function spareRegisters({ plan }: Selector): {
  integers: number[];
  floats: number[];
  integerStart: number;
  floatStart: number;
} {
  const { rules } = plan;
  const hasSaveArea = rules.convention.variadics === 'count-vectors';
  const integers = hasSaveArea ? rules.integerRegisters.slice(plan.integersUsed) : [];
  const floats = hasSaveArea ? rules.floatRegisters.slice(plan.floatsUsed) : [];
  return {
    integers,
    floats,
    integerStart: INTEGERS_END - 8 * integers.length,
    floatStart: VECTORS_END - 16 * floats.length,
  };
}

/** At the entry of a function that has a `vastart`. */
export function saveArgumentRegisters(s: Selector): void {
  const { plan, word, argumentList } = s;
  if (!argumentList) return;
  const { saveArea } = argumentList;
  if (plan.rules.convention.variadics === 'mirror-floats') {
    for (const [position, register] of plan.rules.integerRegisters.entries()) {
      if (position >= plan.integersUsed) s.update(Mnemonic.Mov, incoming(word * position), register, word);
    }
  }
  if (!saveArea) return;
  const { integers, floats, integerStart, floatStart } = spareRegisters(s);
  for (const [index, register] of integers.entries())
    s.update(Mnemonic.Mov, saveArea.plus(integerStart + 8 * index), register, 8);
  for (const [index, register] of floats.entries())
    s.update(Mnemonic.Movups, saveArea.plus(floatStart + 16 * index), register, 16);
}

export function selectVaStart(s: Selector, value: Value): void {
  const { plan, word } = s;
  const { variadics, positional, name } = plan.rules.convention;
  const list = s.address(s.fn.operand(value, 0));
  const storeAddress = (offset: number, address: Address): void => {
    const register = s.temporary();
    s.loadAddress(register, address);
    s.update(Mnemonic.Mov, list.plus(offset), register, word);
  };
  const isInHomeArea =
    positional && variadics === 'mirror-floats' && plan.arguments.every(({ parts }) => parts[0]?.register !== ON_STACK);
  const next = incoming(isInHomeArea ? word * plan.integersUsed : plan.stackSize);
  const { integerStart, floatStart } = spareRegisters(s);
  if (variadics === 'count-vectors' && (word === 4 || integerStart < 0 || floatStart < INTEGERS_END)) {
    throw s.error('unsupported-convention', `a va_list has no room for the argument registers of '${name}'`);
  }
  s.argumentList ??= {};
  const isPointer = word === 4 || variadics === 'mirror-floats';
  storeAddress(isPointer ? 0 : NEXT_ON_STACK, next);
  if (isPointer) return;
  s.update(Mnemonic.Mov, list, immediate(integerStart), 4);
  s.update(Mnemonic.Mov, list.plus(4), immediate(floatStart), 4);
  if (variadics !== 'count-vectors') return;
  s.argumentList.saveArea ??= Address.at(
    s.frame.add({ size: VECTORS_END, alignment: 16, role: 'spill', name: 'register save area' }),
  );
  storeAddress(SAVE_AREA, s.argumentList.saveArea);
}

/** Finds variadic arguments. A list that the function does not start itself is of the default convention. */
export class X86ArgumentFetcher extends ArgumentFetcher<Architecture> {
  protected find(list: Value, type: DataType, size: number): Value {
    const { layout, word } = this.machine;
    if (word === 4) return this.takeFromStack(list, size, stackedAlignmentOf(layout, type, word));
    const signature = this.started.has(list) ? this.fn.signature : { parameters: [] };
    const { aggregates, variadics } = this.machine.plan(signature).rules.convention;
    const cursor = variadics === 'mirror-floats' ? list : this.offset(list, BigInt(NEXT_ON_STACK));
    if (aggregates === 'stack') return this.takeFromStack(cursor, size, stackedAlignmentOf(layout, type, word));
    if (aggregates === 'by-size') {
      const slot = this.takeFromStack(cursor, word, word);
      return isRegisterSized(size) ? slot : this.load(Type.Ptr, slot);
    }
    const alignment = argumentAlignmentOf(layout, type);
    const classes = classifyEightbytes(layout, type, false);
    if (size === 0) return list;
    const [room, boundary] = isOnlyPadding(type) ? [0, 1] : [size, alignment];
    if (typeof classes === 'string' || classes[0] === 'x87') return this.takeFromStack(cursor, room, boundary);

    return this.either(
      this.fitsRegisters(list, classes),
      () => this.takeFromRegisters(list, classes),
      () => this.takeFromStack(cursor, room, boundary),
    );
  }

  private fitsRegisters(list: Value, classes: readonly EightbyteClass[]): Value {
    let fits = this.constant(Type.I32, 1);
    for (const [kind, field, end, step] of KINDS) {
      const count = classes.filter((each) => each === kind).length;
      if (count === 0) continue;
      const hasRoom = this.compare(Op.ULe, this.load(Type.I32, this.offset(list, field)), BigInt(end - step * count));
      fits = this.fn.op(fits) === Op.Constant ? hasRoom : this.binary(Op.And, fits, hasRoom);
    }
    return fits;
  }

  /** The two halves of an aggregate need not be neighbours in the save area, so they are put together in a slot. */
  private takeFromRegisters(list: Value, classes: readonly EightbyteClass[]): Value {
    const area = this.load(Type.Ptr, this.offset(list, BigInt(SAVE_AREA)));
    const take = (kind: EightbyteClass): Value => {
      const [, field, , step] = KINDS[kind === 'integer' ? 0 : 1];
      const used = this.load(Type.I32, this.offset(list, field));
      this.store(this.offset(list, field), this.binary(Op.Add, used, BigInt(step)));
      return this.offset(area, this.resize(used, Type.I64, 'zero'));
    };
    if ((classes.length === 1 && classes[0] !== 'padding') || classes[1] === 'vector-upper') return take(classes[0]);
    const whole = this.fn.addSlot({ type: { kind: 'array', element: Type.I64, length: 2 } });
    for (const [index, kind] of classes.entries()) {
      if (kind !== 'padding') this.store(this.offset(whole, BigInt(8 * index)), this.load(Type.I64, take(kind)));
    }
    return whole;
  }
}

/** For each kind of register: the field of a `va_list` that counts them, where they end, and the size of each. */
const KINDS = [
  ['integer', 0n, INTEGERS_END, 8],
  ['float', 4n, VECTORS_END, 16],
] as const;
