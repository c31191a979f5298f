// Moves a computation down to the branch that needs it. The other paths then do less, and fewer values are live.
//
// Legal when the new block dominates every use. A load moves only to a direct successor that has no other predecessor,
// and only if nothing after it in its block can write memory.
import { type Block, isInstruction, isLeaf, isPure, Op, type Value } from '@callframe/ir';
import { isVolatile, touchesMemory } from '../analysis/memory.ts';
import { isSpeculatable } from '../analysis/speculation.ts';
import { moveBefore } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';

/** How far up the dominator tree two uses are followed to where they meet. */
const CLIMB_LIMIT = 24;
/** How many instructions an update may move down past. */
const DELAY_LIMIT = 200;

export const sinkInstructions: FunctionPass = (body) => {
  const { fn } = body;
  if (fn.blocks.length === 1 || fn.attributes.reentered) return false;
  const { dominators } = body;
  /** By value, the lowest block that dominates the uses met so far. */
  const homes: (Block | undefined)[] = new Array(fn.valueLimit).fill(undefined);
  const noteUse = (value: Value, block: Block): void => {
    if (!isInstruction(fn.op(value))) return;
    let home = homes[value] ?? block;
    for (let steps = 0; !dominators.dominates(home, block); steps++) {
      home = steps < CLIMB_LIMIT ? (dominators.parent(home) as Block) : fn.blockOf(value);
    }
    homes[value] = home;
  };

  let changed = false;
  for (const block of dominators.order.toReversed()) {
    for (const edge of block.successors) for (const argument of edge.arguments) noteUse(argument, block);
    let isLastAccess = true;
    for (let at = block.last, previous = at; at; at = previous) {
      previous = fn.previous(at);
      const home = homes[at];
      const isMoved = home !== undefined && home !== block && maySink(body, at, home, isLastAccess);
      if (isMoved) moveBefore(fn, at, home.first);
      changed ||= isMoved;
      isLastAccess &&= (fn.op(at) === Op.Load && !isVolatile(fn, at)) || !touchesMemory(fn, at);
      for (let index = fn.operandCount(at) - 1; index >= 0; index--)
        noteUse(fn.operand(at, index), isMoved ? home : block);
    }
  }
  return delayUpdates(body) || changed;
};

/**
 * Moves `i + 1` down its block as far as it can go, if a loop passes it back as `i`. The two are then seldom live
 * together, and can share a register.
 */
function delayUpdates({ fn, loops }: Body): boolean {
  let changed = false;
  for (const { header, backEdges } of loops.innerFirst) {
    for (const [index, parameter] of backEdges.length === 1 ? header.parameters.entries() : []) {
      const update = backEdges[0].argument(index);
      if (!isPure(fn.op(update)) || !fn.operands(update).includes(parameter)) continue;
      const others = fn.operands(update).filter((operand) => operand !== parameter);
      if (others.some((operand) => !isLeaf(fn.op(operand)))) continue;
      let place = fn.next(update);
      for (let steps = 0; fn.next(place) && steps < DELAY_LIMIT && !fn.operands(place).includes(update); steps++)
        place = fn.afterResults(place);
      // A comparison stays next to its branch.
      if (!fn.next(place) && fn.operandCount(place) > 0 && fn.operand(place, 0) === fn.previous(place))
        place = fn.sourceOfResult(fn.previous(place));
      if (place === update || place === fn.next(update)) continue;
      moveBefore(fn, update, place);
      changed = true;
    }
  }
  return changed;
}

function maySink(body: Body, instruction: Value, home: Block, isLastAccess: boolean): boolean {
  const { fn } = body;
  const block = fn.blockOf(instruction);
  const isBranchTaken = home.predecessors.length === 1;
  if (fn.op(instruction) === Op.Load) {
    return isLastAccess && isBranchTaken && home.predecessors[0].from === block && !isVolatile(fn, instruction);
  }
  if (!isSpeculatable(fn, instruction) || body.loops.loopOf(home) !== body.loops.loopOf(block)) return false;
  // At a join the instruction may run as often as before, so it moves only if it does not keep two operands live.
  return isBranchTaken || fn.operands(instruction).filter((operand) => !isLeaf(fn.op(operand))).length < 2;
}
