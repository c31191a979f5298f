// `x % y → x - (x / y) * y`, where the function computes that quotient anyway. A product is far cheaper than a
// division.
//
// Legal when one of the two dominates the other. Both fault for the same operands, so if the remainder comes first, the
// quotient can move up to its place.
import { Builder, type IrFunction, Op, type Value } from '@callframe/ir';
import { isDivision } from '../analysis/speculation.ts';
import { moveBefore } from '../edit/edges.ts';
import type { FunctionPass } from '../program.ts';

const QUOTIENTS = new Map([
  [Op.SRem, Op.SDiv],
  [Op.URem, Op.UDiv],
]);

export const shareDivisions: FunctionPass = (body) => {
  const { fn, program } = body;
  if (program.goal === 'size' || fn.attributes.reentered) return false;
  if (!hasRemainder(fn)) return false;
  /** By kind and operands, the latest division in a walk of the dominator tree. */
  const latest = new Map<string, Value>();
  let changed = false;
  for (const block of body.dominators.preorder) {
    for (let at = block.first, next = at; at; at = next) {
      next = fn.next(at);
      if (!isDivision(fn.op(at))) continue;
      const [x, y] = fn.operands(at);
      // The builder would fold the product by 0 away, and the fault with it.
      if (fn.smallConstant(y) === 0) continue;
      const key = `${QUOTIENTS.get(fn.op(at)) ?? fn.op(at)} ${x} ${y}`;
      const earlier = latest.get(key);
      if (!earlier || fn.op(earlier) === fn.op(at) || !body.dominators.dominates(fn.blockOf(earlier), block)) {
        latest.set(key, at);
        continue;
      }
      const [remainder, quotient] = QUOTIENTS.has(fn.op(at)) ? [at, earlier] : [earlier, at];
      if (remainder === earlier) moveBefore(fn, quotient, remainder);
      const builder = new Builder(program.module, fn);
      builder.moveBefore(remainder);
      fn.replace(remainder, builder.binary(Op.Sub, x, builder.binary(Op.Mul, quotient, y)));
      latest.set(key, quotient);
      changed = true;
    }
  }
  return changed;
};

function hasRemainder(fn: IrFunction): boolean {
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) if (fn.op(at) === Op.SRem || fn.op(at) === Op.URem) return true;
  }
  return false;
}
