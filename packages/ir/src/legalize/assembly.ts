import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { Op } from '../model/opcodes.ts';

/** Only the optimiser cares that assembly is pure, so a backend sees one kind. */
export function lowerPureAssembly(fn: IrFunction): void {
  if (!fn.mayContain(Op.PureAssembly)) return;
  for (let value = 1 as Value; value < fn.valueLimit; value++)
    if (fn.op(value) === Op.PureAssembly) fn.rewrite(value, Op.Assembly, fn.operands(value), fn.detail(value));
}

/** Assembly with no text only hides values from the optimiser, which has run by now. So any target can take it. */
export function removeEmptyAssembly(fn: IrFunction): void {
  if (!fn.mayContain(Op.Assembly)) return;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      if (fn.op(at) !== Op.Assembly || fn.detail<Op.Assembly>(at).template.trim() !== '') continue;
      const { inputs, outputs } = fn.detail<Op.Assembly>(at);
      const operands = fn.operands(at);
      const outputOf = (index: number): Value => {
        const tied = operands[inputs.indexOf(`${index}`)];
        return tied ?? fn.constant(outputs[index].type, 0);
      };
      if (outputs.some(({ type }, index) => fn.type(outputOf(index)) !== type)) continue;
      while (fn.op(fn.next(at)) === Op.Result) fn.replace(fn.next(at), outputOf(fn.detail<Op.Result>(fn.next(at))));
      if (outputs.length > 0) fn.replace(at, outputOf(0));
      else fn.remove(at);
    }
  }
}
