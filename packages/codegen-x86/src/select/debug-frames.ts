import type { CallPlan, Register } from '@callframe/codegen';
import { Condition, Mnemonic } from '@callframe/isa-x86';
import { General } from '../code/registers.ts';
import type { Selector } from './selector.ts';

/** Stops the program if a call and its clean-up have not left the stack pointer where it was. */
export function checkStackAfterCall(s: Selector, before: Register, callee: string | undefined, plan: CallPlan): void {
  const { name, cleanup } = plan.rules;
  const call = `in '${s.fn.name}', a ${name} call ${callee === undefined ? 'through a pointer' : `to '${callee}'`}`;
  const tooMany = cleanup === 'caller' ? 'is stdcall, fastcall or thiscall' : 'takes more arguments';
  const tooFew = cleanup === 'callee' ? 'is cdecl, or takes fewer arguments' : 'does not return an aggregate';
  s.compare(Mnemonic.Cmp, General.Sp, before, s.word);
  s.expand((writer) => {
    writer.stopIf(Condition.Above, `${call} removed too much from the stack; the callee probably ${tooMany}`);
    writer.stopIf(Condition.Below, `${call} removed too little from the stack; the callee probably ${tooFew}`);
  });
}
