// `x >= 10 && x < 20` is two branches in the source. It becomes one: `x - 10 <= 9`, unsigned.
//
// Legal when both branches compare the same integer with constants, the second block holds nothing else and has no
// other predecessor, both fail to the same place with the same arguments, and the values that pass form one interval.
import { type Block, Builder, Op, type Value } from '@callframe/ir';
import { isIntegerComparison } from '../analysis/conditions.ts';
import { moveBefore, sameDestination } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';
import { commonInterval } from '../simplify/intervals.ts';

export const mergeTests: FunctionPass = (body) => {
  const { fn } = body;
  let changed = false;
  for (const block of fn.blocks) while (fn.op(block.last) === Op.Branch && merge(body, block)) changed = true;
  if (changed) body.flowChanged();
  return changed;
};

function merge({ fn, program }: Body, block: Block): boolean {
  const isBound = (test: Value): boolean =>
    isIntegerComparison(fn.op(test)) && fn.op(fn.operand(test, 1)) === Op.Constant;
  const first = fn.operand(block.last, 0);
  if (!isBound(first)) return false;
  for (const [side, onward] of block.successors.entries()) {
    const next = onward.to;
    const second = next.first;
    const isLoneTest =
      fn.next(second) === next.last && fn.op(next.last) === Op.Branch && fn.operand(next.last, 0) === second;
    if (!isLoneTest || next.predecessors.length > 1 || next.parameters.length > 0 || !isBound(second)) continue;
    const failure = next.successors.findIndex((edge) => sameDestination(edge, block.successors[1 - side]));
    const tested = fn.operand(first, 0);
    if (failure < 0 || fn.operand(second, 0) !== tested || !program.isNative(Op.ULe, fn.type(tested))) continue;
    const interval = commonInterval(fn, first, side === 1, second, failure === 0);
    if (!interval) continue;

    const builder = new Builder(program.module, fn);
    moveBefore(fn, second, block.last);
    builder.moveBefore(block.last);
    const distance = builder.binary(Op.Add, tested, -interval.low);
    const op = side === 0 ? Op.ULe : Op.UGt;
    fn.setOperand(block.last, 0, builder.compare(op, distance, interval.high - interval.low, fn.type(first)));
    const success = next.successors[1 - failure];
    onward.redirect(success.to, success.arguments);
    fn.remove(next.last);
    return true;
  }
  return false;
}
