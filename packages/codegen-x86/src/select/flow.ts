// The ends of blocks.
import type { Op, Value } from '@callframe/ir';
import { Mnemonic, Register as Named } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { Address } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { testNonZero } from './conditions.ts';
import type { Selector } from './selector.ts';

export function selectJump(s: Selector): void {
  s.begin(Form.Jump, 0);
}

export function selectBranch(s: Selector, value: Value): void {
  s.begin(Form.Branch, testNonZero(s, s.fn.operand(value, 0)));
}

export function selectJumpTable(s: Selector, value: Value): void {
  const { fn, word } = s;
  let entry = s.nearAddress(s.addJumpTable());
  // An address that counts from the instruction pointer cannot have an index.
  if (word === 8 && !s.unit.hasShortAddresses)
    entry = Address.in(s.fromRemat(s.addRemat({ kind: 'address', address: entry }), Bank.General, word));
  entry.index = s.extended(fn.operand(value, 0), false, word);
  entry.scale = word;
  s.begin(Form.Dispatch, 0).reads(entry, word);
}

export function selectTrap(s: Selector, value: Value): void {
  if (s.fn.detail<Op.Trap>(value) === 'division-by-zero') {
    s.expand(({ stream }) => {
      stream.emit(Mnemonic.Xor, Named.Ecx, Named.Ecx);
      stream.emit(Mnemonic.Div, Named.Ecx);
    });
  }
  selectUnreachable(s);
}

/** The `ud2` also keeps the return address of a call that never returns inside its function. */
export function selectUnreachable(s: Selector): void {
  s.begin(Form.DeadEnd, Mnemonic.Ud2);
}
