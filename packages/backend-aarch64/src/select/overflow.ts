import { Op, type Value } from '@callframe/ir';
import { type Condition, shift, View, XZR } from '@callframe/isa-aarch64';
import { type Use, use } from '../code.ts';
import { arithmeticOperand, extensionOf, signOf } from './operands.ts';
import type { Selector } from './selector.ts';

/** Does the arithmetic of an overflow test, and gives the condition that holds if it overflows. */
export function testOverflow(s: Selector, test: Value): Condition {
  const op = s.fn.op(test);
  const [left, right] = s.fn.operands(test);
  const [sign, view, sibling] = [signOf(s, test), s.view(left), s.siblings.get(test)];
  if (op !== Op.SMulOverflow && op !== Op.UMulOverflow) {
    const subtracts = op === Op.SSubOverflow || op === Op.USubOverflow;
    // The assembler turns the sum with a negative constant into a difference. That sets the same flags.
    const operands = [s.read(left), ...arithmeticOperand(s, right, s.size(left))];
    if (sibling) s.emit(subtracts ? 'subs' : 'adds', s.write(sibling), ...operands);
    else s.emit(subtracts ? 'cmp' : 'cmn', ...operands);
    return sign === 's' ? 'vs' : subtracts ? 'cc' : 'cs';
  }
  // A product fits if its upper half only extends the lower one.
  const factors = (): Use[] => [s.read(left), s.read(right)];
  const upper = s.compute(`${sign}mul${view === View.X ? 'h' : 'l'}`, View.X, ...factors());
  const product = sibling || (sign === 's' && view === View.X) ? s.compute('mul', view, ...factors()) : undefined;
  if (sibling && product) s.copy(s.result(sibling), product.register);
  if (view === View.X) s.emit('cmp', upper, ...(sign === 's' && product ? [product, shift('asr', 63)] : [XZR]));
  else s.emit('cmp', upper, use(upper.register, View.W), shift(extensionOf(sign === 's', 4)));
  return 'ne';
}
