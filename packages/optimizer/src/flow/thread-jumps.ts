// If the way into a small block settles which way it will leave, that way in gets a copy of the block without the
// choice. This undoes the flags that `&&`, `||` and inlined functions compute only to have them tested at once.
import { type Block, type Edge, fold, type IrFunction, NO_VALUE, Op, Type, type Value } from '@callframe/ir';
import {
  ANY_ORDER,
  EQUAL,
  edgeTaken,
  isIntegerComparison,
  mirrored,
  type Orders,
  ordersOf,
  outcome,
  relationOf,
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
/** How many blocks back a deciding branch is looked for, and how deep in a condition a deciding argument. */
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
    if (block.predecessors.length < 2 || block.successors.length < 2 || !mayCopy(body, block)) continue;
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

/** A copy of a loop's header would be a second way into the loop. */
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

  /** At depth 0 the value is a terminator's operand, so for a branch any number but 0 stands for truth. */
  constantOf(value: Value, depth: number): bigint | undefined {
    const { fn, edge } = this;
    const seen = across(fn, edge, value);
    const op = fn.op(seen);
    if (op === Op.Constant) return fn.bits(seen);
    const isLocal = seen === value && isDefinedIn(fn, value, edge.to);
    if (isLocal && op < Op.Select && depth < DEPTH_LIMIT) {
      const left = this.constantOf(fn.operand(value, 0), depth + 1);
      const right =
        left === undefined ? left : this.constantOf(fn.operand(value, fn.operandCount(value) - 1), depth + 1);
      const from = fn.type(fn.operand(value, 0));
      if (right !== undefined && fn.type(value) !== Type.Ptr)
        return fold(op, fn.type(value), from, left as bigint, right);
    }
    if (!isIntegerComparison(op) && (depth > 0 || fn.op(edge.to.last) !== Op.Branch)) return undefined;
    const { left, right } = relationOf(fn, seen, true);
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
        const known = relationOf(fn, fn.operand(last, 0), edge.from.successors[0] === edge);
        if (known.left === left && known.right === right) orders &= known.orders;
        else if (known.left === right && known.right === left) orders &= mirrored(known.orders);
      }
      edge = block.predecessors.length === 1 ? block.predecessors[0] : undefined;
      block = this.body.dominators.parent(block);
    }
    return orders;
  }
}
