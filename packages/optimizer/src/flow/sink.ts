// Moves a computation down to the branch that needs it. The other paths then do less, and fewer values are live.
//
// Legal when the new block dominates every use. A load moves only to a direct successor that has no other predecessor,
// and only if nothing after it in its block can write memory.
import { type Block, isInstruction, isLeaf, Op, type Value } from '@callframe/ir';
import { isVolatile, touchesMemory } from '../analysis/memory.ts';
import { isSpeculatable } from '../analysis/speculation.ts';
import { moveBefore } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';

/** How far up the dominator tree two uses are followed to where they meet. */
const CLIMB_LIMIT = 24;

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
  return changed;
};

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
