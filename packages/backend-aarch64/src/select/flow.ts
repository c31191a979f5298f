// The ends of blocks, and the operations on the stack and the frame.
import { Access, Anchor } from '@callframe/codegen';
import { Op, type Value } from '@callframe/ir';
import { addressOf, immediate, memory, SP, shift, View, XZR } from '@callframe/isa-aarch64';
import { Address, Opcode, use } from '../code.ts';
import { Bank, CLOBBERED, FRAME_POINTER, named, PRESERVED, X0, X16, X17 } from '../registers.ts';
import { MOVER } from './memory.ts';
import { extensionOf } from './operands.ts';
import type { Selector } from './selector.ts';

export function selectJump(s: Selector): void {
  s.emit('b');
}

export function selectJumpTable(s: Selector, value: Value): void {
  const table = s.fromRemat(s.addRemat({ kind: 'symbol', name: s.addJumpTable(), offset: 0 }), Bank.General, 8);
  const index = s.read(s.fn.operand(value, 0));
  const scale = shift(index.view === View.W ? 'uxtw' : 'lsl', 3);
  s.emit(
    'br',
    s.compute('ldr', View.X, { kind: 'place', size: 8, base: use(table, View.X), offset: 0, index, shift: scale }),
  );
}

/** The `udf` also keeps the return address of a call that never returns inside its function. */
export function selectDeadEnd(s: Selector, value: Value): void {
  if (s.fn.op(value) === Op.Trap && s.fn.detail<Op.Trap>(value) === 'division-by-zero')
    s.expand([], (writer) => writer.failIf('division-by-zero', 'cbz', XZR));
  s.emit('udf', immediate(0));
}

/** An integer's register, extended to 64 bits. */
function widened(s: Selector, value: Value, isSigned: boolean): number {
  if (s.size(value) === 8) return s.register(value);
  const { register } = s.compute(extensionOf(isSigned, s.size(value)), View.X, s.read(value));
  return register;
}

/** The new memory lies above the room for outgoing arguments, which moves down with the stack pointer. */
export function selectAlloca(s: Selector, value: Value): void {
  const padded = s.compute('add', View.X, use(widened(s, s.fn.operand(value, 0), false), View.X), immediate(15));
  const [size, result] = [s.compute('and', View.X, padded, immediate(-16)), s.write(value)];
  s.expand([result, size], (writer) => {
    writer.emit('sub', SP, SP, size);
    writer.materialize(X17, { kind: 'integer', value: writer.outgoingSize, size: 8 });
    writer.emit('add', result, SP, named(X17));
  });
}

export function selectStackSave(s: Selector, value: Value): void {
  s.emit('mov', s.write(value), SP);
}

export function selectStackRestore(s: Selector, value: Value): void {
  const saved = s.read(s.fn.operand(value, 0));
  s.begin(Opcode.Ordered).describe({ mnemonic: 'mov', operands: [SP, saved] });
}

export function selectFrameAddress(s: Selector, value: Value): void {
  s.emit('mov', s.write(value), named(FRAME_POINTER));
}

export function selectReturnAddress(s: Selector, value: Value): void {
  MOVER.load(s, value, new Address({ anchor: Anchor.Incoming, local: 0, displacement: -8 }));
}

/**
 * A jump buffer holds the frame pointer, the stack pointer and the place to resume. No other register is kept: a
 * `setjump` destroys them all, so its function saves the preserved ones and keeps its own values in the frame.
 */
export function selectSetJump(s: Selector, value: Value): void {
  const buffer = named(X0);
  s.copy(X0, s.copySource(s.fn.operand(value, 0)));
  s.expand([use(X0, View.X, Access.Write), use(X0, View.X)], (writer) => {
    const resume = writer.stream.newLabel();
    writer.emit('mov', named(X16), SP);
    writer.emit('adr', named(X17), addressOf(resume));
    writer.emit('stp', named(FRAME_POINTER), named(X16), memory(buffer));
    writer.emit('str', named(X17), memory(buffer, 16));
    writer.emit('mov', buffer, immediate(0));
    writer.stream.label(resume);
  });
  s.destroys([...CLOBBERED, ...PRESERVED].filter((each) => each !== FRAME_POINTER));
  s.copy(s.result(value), X0);
  s.frame.callingBlocks.add(s.block);
}

/** The buffer may lie in a frame that is about to go, so it is read to the end before the stack pointer moves. */
export function selectLongJump(s: Selector, value: Value): void {
  const [buffer, passed] = [s.copySource(s.fn.operand(value, 0)), widened(s, s.fn.operand(value, 1), true)];
  s.copy(X0 + 1, buffer);
  s.copy(X0, passed);
  s.expand([use(X0, View.X), use(X0 + 1, View.X)], (writer) => {
    writer.emit('ldr', named(X17), memory(named(X0 + 1), 16));
    writer.emit('ldp', named(FRAME_POINTER), named(X16), memory(named(X0 + 1)));
    writer.emit('mov', SP, named(X16));
    writer.emit('br', named(X17));
  });
}
