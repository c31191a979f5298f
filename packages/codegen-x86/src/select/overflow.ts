import { hasTrait, Op, Trait, type Value } from '@callframe/ir';
import { Condition, Mnemonic } from '@callframe/isa-x86';
import { General } from '../code/registers.ts';
import type { Selector } from './selector.ts';

/** Does the arithmetic of an overflow test, and gives the condition that holds if it overflows. */
export function testOverflow(s: Selector, test: Value): Condition {
  const { fn } = s;
  const op = fn.op(test);
  const subtracts = op === Op.SSubOverflow || op === Op.USubOverflow;
  const [left, right] = subtracts ? fn.operands(test) : s.orderOperands(test);
  const size = s.size(left);
  const sibling = s.siblings.get(test);
  const to = sibling ? s.result(sibling) : s.temporary(size);
  if (op === Op.UMulOverflow) s.wideningMultiply(false, s.copySource(left), s.registerOrMemory(right, size), size);
  else if (op === Op.SMulOverflow)
    s.commutative(Mnemonic.Imul, to, s.register(left), s.registerOrMemory(right, size), size);
  else if (!subtracts) s.commutative(Mnemonic.Add, to, s.register(left), s.source(right, size), size);
  else if (sibling) s.inPlace(Mnemonic.Sub, to, s.register(left), s.source(right, size), size);
  else s.compare(Mnemonic.Cmp, s.register(left), s.source(right, size), size);
  s.keepsFlags = true;
  if (op === Op.UMulOverflow && sibling) s.copy(to, General.Ax);
  return hasTrait(op, Trait.Signed) ? Condition.Overflow : Condition.Below;
}
