// Jump threading: if an edge into a small block settles which successor the block will take, that edge gets its own
// copy of the block without the branch. This undoes the flags that `&&`, `||` and inlined functions compute only to
// test them.
//
// Legal because the copy runs all of the block's instructions, and what settles the branch holds on every path through
// that edge: the edge's own arguments, and the branches that dominate it.
import {
  type Block,
  type Edge,
  fold,
  hasTrait,
  type IrFunction,
  isComputation,
  NO_VALUE,
  Op,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import {
  ANY_ORDER,
  constraintOf,
  EQUAL,
  edgeTaken,
  isIntegerComparison,
  mirrored,
  type Orders,
  ordersOf,
  outcome,
} from '../analysis/conditions.ts';
import { isLoopHeader } from '../analysis/loops.ts';
import { blockSize } from '../analysis/size.ts';
import { Copier } from '../edit/copier.ts';
import { canBeCopied, duplicating } from '../edit/duplicate.ts';
import { across, isDefinedIn, keepOnly } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';
import { cleanFlow } from './clean-flow.ts';

/** The largest block that is copied, beside its terminator. */
const SIZE_LIMITS = { speed: 8, size: 1 };
/**
 * How many blocks back to look for a branch that decides this one, and how deep in a condition for an argument that
 * does.
 */
const DISTANCE_LIMIT = 6;
const DEPTH_LIMIT = 3;
/** Threading one block can settle the next. */
const ROUND_LIMIT = 3;

export const threadJumps: FunctionPass = (body) => {
  let rounds = 0;
  for (; rounds < ROUND_LIMIT && threadOnce(body); rounds++) cleanFlow(body);
  return rounds > 0;
};

function threadOnce(body: Body): boolean {
  const { fn } = body;
  const plans: { block: Block; ways: Map<number, Edge[]> }[] = [];
  for (const block of fn.blocks) {
    if (block.predecessors.length < 2 || !hasTrait(fn.op(block.last), Trait.Conditional) || !mayCopy(body, block))
      continue;
    const ways = new Map<number, Edge[]>();
    for (const edge of block.predecessors) {
      const known = new Arrival(body, edge).constantOf(fn.operand(block.last, 0), 0);
      const exit = known === undefined ? -1 : block.successors.indexOf(edgeTaken(fn, block, known) as Edge);
      if (exit >= 0 && !ways.get(exit)?.push(edge)) ways.set(exit, [edge]);
    }
    if (ways.size > 0) plans.push({ block, ways });
  }
  if (plans.length === 0) return false;
  const regions = plans.map(({ block }) => [block]);
  duplicating(body, regions, () => {
    for (const { block, ways } of plans) {
      for (const [exit, edges] of ways) {
        const [copy] = new Copier(fn).copyBlocks([block]);
        keepOnly(fn, copy.successors[exit]);
        for (const edge of edges) edge.redirect(copy, edge.arguments);
      }
    }
  });
  return true;
}

/** A copy of a loop's header would be a second entry to the loop, and make it irreducible. */
function mayCopy(body: Body, block: Block): boolean {
  const { fn, program } = body;
  const limit = SIZE_LIMITS[program.goal] + (fn.op(block.last) === Op.Branch ? 1 : 16);
  return blockSize(fn, block, limit) <= limit && canBeCopied(fn, block) && !isLoopHeader(body.dominators, block);
}

/** What is known in a block when control has come by one edge. */
class Arrival {
  private readonly body: Body;
  private readonly fn: IrFunction;
  private readonly edge: Edge;

  constructor(body: Body, edge: Edge) {
    this.body = body;
    this.fn = body.fn;
    this.edge = edge;
  }

  /**
   * A value's constant on this edge, if known. For the operand of a `branch`, at depth 0, 1 stands for any true value.
   */
  constantOf(value: Value, depth: number): bigint | undefined {
    const { fn, edge } = this;
    const seen = across(fn, edge, value);
    const op = fn.op(seen);
    if (op === Op.Constant) return fn.bits(seen);
    const isLocal = seen === value && isDefinedIn(fn, value, edge.to);
    if (isLocal && isComputation(op) && depth < DEPTH_LIMIT) {
      const left = this.constantOf(fn.operand(value, 0), depth + 1);
      const right =
        left === undefined ? left : this.constantOf(fn.operand(value, fn.operandCount(value) - 1), depth + 1);
      const from = fn.type(fn.operand(value, 0));
      if (right !== undefined && fn.type(value) !== Type.Ptr)
        return fold(op, fn.type(value), from, left as bigint, right);
    }
    if (!isIntegerComparison(op) && (depth > 0 || fn.op(edge.to.last) !== Op.Branch)) return undefined;
    const { left, right } = constraintOf(fn, seen, true);
    const possible = isLocal ? this.orders(across(fn, edge, left), across(fn, edge, right)) : this.orders(left, right);
    const truth = outcome(isIntegerComparison(op) ? op : Op.Ne, possible);
    return truth === undefined ? undefined : BigInt(truth);
  }

  /** The orders in which two values can stand, by the branches that were taken on the way. */
  private orders(left: Value, right: Value): Orders {
    const { fn } = this;
    if (left === right) return EQUAL;
    if (fn.op(left) === Op.Slot && fn.smallConstant(right) === 0) return ordersOf(Op.Ne);
    let orders = ANY_ORDER;
    let edge: Edge | undefined = this.edge;
    let block: Block | undefined = edge.from;
    for (let distance = 0; block && distance < DISTANCE_LIMIT; distance++) {
      const last = edge?.from.last ?? NO_VALUE;
      if (edge && fn.op(last) === Op.Branch) {
        const known = constraintOf(fn, fn.operand(last, 0), edge.from.successors[0] === edge);
        if (known.left === left && known.right === right) orders &= known.orders;
        else if (known.left === right && known.right === left) orders &= mirrored(known.orders);
      }
      edge = block.predecessors.length === 1 ? block.predecessors[0] : undefined;
      block = this.body.dominators.parent(block);
    }
    return orders;
  }
}
