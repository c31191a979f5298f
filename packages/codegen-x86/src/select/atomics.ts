// Atomic operations. x86 keeps all orders between accesses except that of a store before a later load, and a locked
// instruction keeps that too. So only a sequentially consistent store or fence costs more than its relaxed form.
import { Access } from '@callframe/codegen';
import type { AtomicAccess, Op, Value } from '@callframe/ir';
import { addressOf, type CodeStream, Mnemonic, Register as Named, type Operand, Prefix } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { Address } from '../code/operands.ts';
import { Bank, General, named } from '../code/registers.ts';
import { joinHalves } from './halves.ts';
import { load, store } from './memory.ts';
import type { Selector } from './selector.ts';

type Update = NonNullable<AtomicAccess['update']>;

/** The instruction for each update, and the one for the upper half of a pair. `nand` also inverts the result. */
const UPDATES: Readonly<Record<Update, readonly [Mnemonic, Mnemonic]>> = {
  exchange: [Mnemonic.Mov, Mnemonic.Mov],
  add: [Mnemonic.Add, Mnemonic.Adc],
  sub: [Mnemonic.Sub, Mnemonic.Sbb],
  and: [Mnemonic.And, Mnemonic.And],
  or: [Mnemonic.Or, Mnemonic.Or],
  xor: [Mnemonic.Xor, Mnemonic.Xor],
  nand: [Mnemonic.And, Mnemonic.And],
};

function writeLocked(stream: CodeStream, mnemonic: Mnemonic, ...operands: Operand[]): void {
  stream.instruction({ mnemonic, operands, prefix: Prefix.Lock });
}

export function selectFence(s: Selector, value: Value): void {
  if (s.fn.detail<Op.Fence>(value).ordering === 'sequential') s.begin(Form.Plain, Mnemonic.Mfence);
}

/** A pair passes through a vector register, whose aligned 8-byte accesses are atomic. */
export function selectAtomicLoad(s: Selector, value: Value): void {
  const address = s.address(s.fn.operand(value, 0));
  if (s.isPair(value)) {
    const whole = s.temporary(8, Bank.Vector);
    s.unary(Mnemonic.Movsd, whole, 8, address, 8);
    s.update(Mnemonic.Movsd, s.scratch(), whole, 8);
  }
  load(s, value, s.isPair(value) ? s.scratch() : address);
}

export function selectAtomicStore(s: Selector, value: Value): void {
  const [pointer, stored] = s.fn.operands(value);
  if (s.isPair(stored)) {
    const whole = s.temporary(8, Bank.Vector);
    joinHalves(s, whole, stored);
    s.update(Mnemonic.Movsd, s.address(pointer), whole, 8);
    selectFence(s, value);
  } else if (s.fn.detail<Op.AtomicStore>(value).ordering === 'sequential') {
    const [address, register] = [s.address(pointer), s.temporary(s.size(stored))];
    s.copy(register, s.copySource(stored));
    s.begin(Form.Plain, Mnemonic.Xchg).writes(register, s.size(stored), Access.Read).reads(address, s.size(stored));
  } else {
    store(s, s.address(pointer), stored);
  }
}

export function selectAtomicUpdate(s: Selector, value: Value): void {
  const { update = 'exchange' } = s.fn.detail<Op.AtomicUpdate>(value);
  const [pointer, operand] = s.fn.operands(value);
  const size = s.size(value);
  if (s.isPair(value)) {
    updatePair(s, value, update);
  } else if (!s.isNeeded(value) && update !== 'exchange' && update !== 'nand') {
    const [address, source] = [s.address(pointer), s.registerOrImmediate(operand)];
    s.expand((writer) => writeLocked(writer.stream, UPDATES[update][0], writer.shown(0), writer.shown(1)));
    s.reads(address, size).reads(source, size);
  } else if (update === 'exchange' || update === 'add' || update === 'sub') {
    const [address, old] = [s.address(pointer), s.result(value)];
    if (update === 'sub') s.inPlace(Mnemonic.Neg, old, s.register(operand), undefined, s.width(value));
    else s.copy(old, s.copySource(operand));
    if (update === 'exchange') s.begin(Form.Plain, Mnemonic.Xchg);
    else s.expand((writer) => writeLocked(writer.stream, Mnemonic.Xadd, writer.shown(1), writer.shown(0)));
    s.writes(old, size, Access.Read).reads(address, size);
  } else {
    updateInLoop(s, value, update);
  }
}

/** Computes the new content from the old, and tries again if another thread has changed the old meanwhile. */
function updateInLoop(s: Selector, value: Value, update: Update): void {
  const size = s.size(value);
  const [pointer, operand] = s.fn.operands(value).map((each) => s.register(each));
  s.expand((writer) => {
    const { stream } = writer;
    const [old, changed, memory] = [named(General.Ax, size), writer.shown(0), writer.shown(1)];
    const again = stream.newLabel();
    stream.emit(Mnemonic.Mov, old, memory);
    stream.label(again);
    stream.emit(Mnemonic.Mov, changed, old);
    stream.emit(UPDATES[update][0], changed, writer.shown(2));
    if (update === 'nand') stream.emit(Mnemonic.Not, changed);
    writeLocked(stream, Mnemonic.Cmpxchg, memory, changed);
    stream.emit(Mnemonic.Jne, addressOf(again));
  });
  s.implies(General.Ax, Access.Write | Access.Throughout).writes(s.temporary(size), size, Access.Throughout);
  s.reads(Address.in(pointer), size, Access.Throughout).reads(operand, size, Access.Throughout);
  s.copy(s.result(value), General.Ax);
}

/** The same loop around `cmpxchg8b`. That takes four registers, so the operand waits in memory. */
function updatePair(s: Selector, value: Value, update: Update): void {
  const pointer = s.register(s.fn.operand(value, 0));
  store(s, s.scratch(), s.fn.operand(value, 1));
  s.expand((writer) => {
    const { stream } = writer;
    const half = (address: Address, offset: number): Operand => writer.memory(address.plus(offset), pointerOperand, 4);
    const again = stream.newLabel();
    stream.emit(Mnemonic.Mov, Named.Eax, half(Address.in(pointer), 0));
    stream.emit(Mnemonic.Mov, Named.Edx, half(Address.in(pointer), 4));
    stream.label(again);
    stream.emit(Mnemonic.Mov, Named.Ebx, Named.Eax);
    stream.emit(Mnemonic.Mov, Named.Ecx, Named.Edx);
    stream.emit(UPDATES[update][0], Named.Ebx, half(s.scratch(), 0));
    stream.emit(UPDATES[update][1], Named.Ecx, half(s.scratch(), 4));
    if (update === 'nand') for (const register of [Named.Ebx, Named.Ecx]) stream.emit(Mnemonic.Not, register);
    writeLocked(stream, Mnemonic.Cmpxchg8b, writer.shown(0));
    stream.emit(Mnemonic.Jne, addressOf(again));
  });
  for (const register of [General.Ax, General.Dx, General.Bx, General.Cx])
    s.implies(register, Access.Write | Access.Throughout);
  const pointerOperand = s.code.operandCount;
  s.reads(Address.in(pointer), 8, Access.Throughout);
  takeOldContent(s, value);
}

export function selectCompareExchange(s: Selector, value: Value): void {
  const [pointer, expected, desired] = s.fn.operands(value);
  const address = Address.in(s.register(pointer));
  if (s.isPair(value)) {
    const registers = [General.Ax, General.Dx, General.Bx, General.Cx];
    const sources = [expected, desired].flatMap((each) => [s.copySource(each), s.upperSource(each)]);
    for (const [index, register] of registers.entries()) s.copy(register, sources[index]);
    s.expand((writer) => writeLocked(writer.stream, Mnemonic.Cmpxchg8b, writer.shown(0)));
    for (const [index, register] of registers.entries())
      s.implies(register, index < 2 ? Access.Read | Access.Write : Access.Read);
    s.reads(address, 8);
  } else {
    const replacement = s.register(desired);
    s.copy(General.Ax, s.copySource(expected));
    s.expand((writer) => writeLocked(writer.stream, Mnemonic.Cmpxchg, writer.shown(0), writer.shown(1)));
    s.implies(General.Ax, Access.Read | Access.Write)
      .reads(address, s.size(value))
      .reads(replacement, s.size(value));
  }
  takeOldContent(s, value);
}

function takeOldContent(s: Selector, value: Value): void {
  if (s.isLowerNeeded(value)) s.copy(s.result(value), General.Ax);
  if (s.isUpperNeeded(value)) s.copy(s.upperResult(value), General.Dx);
}
