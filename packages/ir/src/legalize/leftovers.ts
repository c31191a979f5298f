import { countUses } from '../analysis/uses.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { Flag, Op } from '../model/opcodes.ts';
import { isInstruction, isPure } from '../model/traits.ts';

/** Deletes the instructions from `firstNew` on that nothing uses, such as the upper words of what is then truncated. */
export function removeLeftovers(fn: IrFunction, firstNew: number): void {
  const uses = countUses(fn);
  const isLeftover = (value: Value): boolean => {
    const op = fn.op(value);
    if (value < firstNew || uses[value] > 0 || !isInstruction(op)) return false;
    return isPure(op) || (op === Op.Load && !(fn.flags(value) & Flag.Volatile));
  };
  const unused: Value[] = [];
  for (let value = firstNew as Value; value < fn.valueLimit; value++) if (isLeftover(value)) unused.push(value);
  for (const value of unused) {
    for (const operand of fn.operands(value)) {
      uses[operand]--;
      if (isLeftover(operand)) unused.push(operand);
    }
    fn.remove(value);
  }
}
