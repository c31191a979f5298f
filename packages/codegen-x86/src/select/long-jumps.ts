// A jump buffer holds the frame pointer, the stack pointer and the place to resume. No other register is kept: a
// `setjump` destroys them all, so its function saves the preserved ones and keeps its own values in the frame.
import { Access } from '@callframe/codegen';
import type { Value } from '@callframe/ir';
import { addressOf, difference, immediate, Mnemonic, memory, Register as Named } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { fixupFor } from '../code/operands.ts';
import { allRegisters, General, named } from '../code/registers.ts';
import type { Selector } from './selector.ts';

export function selectSetJump(s: Selector, value: Value): void {
  const { word } = s;
  const [ax, buffer] = [named(General.Ax, word), named(General.Cx, word)];
  s.copy(General.Cx, s.copySource(s.fn.operand(value, 0)));
  s.expand((writer) => {
    const { stream } = writer;
    const resume = stream.newLabel();
    if (word === 8) stream.emit(Mnemonic.Lea, ax, memory(0, Named.Rip, 0, Named.None, 1, fixupFor(resume)));
    else if (s.unit.usesGotPointer)
      stream.emit(Mnemonic.Add, ax, difference(resume, writer.loadInstructionPointer(ax)));
    else stream.emit(Mnemonic.Mov, ax, addressOf(resume));
    stream.emit(Mnemonic.Mov, memory(word, buffer), named(General.Bp, word));
    stream.emit(Mnemonic.Mov, memory(word, buffer, word), named(General.Sp, word));
    stream.emit(Mnemonic.Mov, memory(word, buffer, 2 * word), ax);
    stream.emit(Mnemonic.Xor, Named.Eax, Named.Eax);
    stream.label(resume);
    writer.markBranchTarget();
  });
  s.implies(General.Ax, Access.Write).implies(General.Cx, Access.Read);
  s.destroys(allRegisters(word).filter((each) => each !== General.Sp && each !== General.Bp));
  s.copy(s.result(value), General.Ax);
  if (s.isUpperNeeded(value)) s.shift(Mnemonic.Sar, s.upperResult(value), s.result(value), immediate(31), 4);
  s.frame.callingBlocks.add(s.block);
}

export function selectLongJump(s: Selector, value: Value): void {
  const { fn, word } = s;
  const buffer = named(General.Cx, word);
  const passed = s.extended(fn.operand(value, 1), true, word);
  s.copy(General.Cx, s.copySource(fn.operand(value, 0)));
  s.copy(General.Ax, passed);
  // The buffer may lie in a frame that is about to go, so it is read to the end before the stack pointer moves.
  s.expand(({ stream }) => {
    stream.emit(Mnemonic.Mov, named(General.Dx, word), memory(word, buffer, 2 * word));
    stream.emit(Mnemonic.Mov, named(General.Bp, word), memory(word, buffer));
    stream.emit(Mnemonic.Mov, named(General.Sp, word), memory(word, buffer, word));
  });
  s.implies(General.Dx, Access.Write).implies(General.Ax, Access.Read).implies(General.Cx, Access.Read);
  s.begin(Form.DeadEnd, Mnemonic.Jmp).reads(General.Dx, word);
}
