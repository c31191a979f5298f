// The start of a function, and its returns.
import { receiveParameters, sendResult } from '@callframe/codegen';
import type { Value } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { MOVER } from './mover.ts';
import type { Selector } from './selector.ts';
import { selectCanaryCheck, selectCanaryStore } from './stack-protector.ts';
import { saveArgumentRegisters } from './variadics.ts';

export function selectEntry(s: Selector): void {
  saveArgumentRegisters(s);
  receiveParameters(s, MOVER);
  s.selectGotPointer();
  selectCanaryStore(s);
}

export function selectReturn(s: Selector, terminator: Value): void {
  if (s.fn.attributes.naked) {
    s.begin(Form.DeadEnd, Mnemonic.Ud2);
    return;
  }
  selectCanaryCheck(s);
  const registers = sendResult(s, MOVER, terminator);
  registers.copy();
  s.begin(Form.Leave, s.plan.popped).passes([s.plan.result, ...s.plan.furtherResults]);
  registers.imply();
}
