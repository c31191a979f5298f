// If-conversion: a branch between two short computations becomes both of them and a `select`, which a processor cannot
// mispredict.
//
// Legal when both arms are speculatable, so no load, store or call is ever made unconditional. An arm's `nowrap` may
// then be broken on the other path, but there the `select` discards the meaningless value.
import {
  type Block,
  Builder,
  type Edge,
  type IrFunction,
  isFloat,
  isLeaf,
  isVector,
  Op,
  Type,
  type Value,
} from '@callframe/ir';
import { instructionSize } from '../analysis/size.ts';
import { isDivision, isSpeculatable } from '../analysis/speculation.ts';
import { jumpInstead, moveBefore } from '../edit/edges.ts';
import type { Body, FunctionPass, Program } from '../program.ts';

/** How many instructions, the selects included, are worth one branch. */
const COST_LIMIT = 5;
/** How many values the search for a chain of loads looks at. */
const CHASE_LIMIT = 32;

export const formSelects: FunctionPass = (body) => {
  if (!body.program.capabilities.processor) return false;
  let changed = false;
  for (const block of body.dominators.order.toReversed()) changed = convert(body, block) || changed;
  if (changed) body.flowChanged();
  return changed;
};

/** The edge by which one side of a branch reaches the join: the branch's own, or the jump of the one block between. */
function arrivalOf(fn: IrFunction, edge: Edge): Edge {
  const { predecessors, parameters, last, successors } = edge.to;
  return predecessors.length === 1 && parameters.length === 0 && fn.op(last) === Op.Jump ? successors[0] : edge;
}

/** The cost of running a block unconditionally; infinite if that is not safe. */
function costOf(program: Program, fn: IrFunction, block: Block): number {
  let cost = 0;
  for (let at = block.first; at !== block.last && cost <= COST_LIMIT; at = fn.next(at)) {
    const op = fn.op(at);
    const isSlow =
      isDivision(op) ||
      isFloat(fn.type(at)) ||
      fn.worksOnVectors(at) ||
      !program.isNative(op, fn.type(at), fn.type(fn.operand(at, 0)));
    if (!isSpeculatable(fn, at) || isSlow) return Number.POSITIVE_INFINITY;
    cost += op === Op.Mul ? 2 : instructionSize(fn, at);
  }
  return cost;
}

/**
 * Whether a condition depends on a load whose address depends on the previous outcome of this branch, as in a binary
 * search. A branch lets the processor guess and start the next load, while a `select` would make each load wait for the
 * one before.
 */
function chasesLoads(fn: IrFunction, condition: Value, join: Block): boolean {
  const pending: [value: Value, isAddress: boolean][] = [[condition, false]];
  for (let index = 0; index < Math.min(pending.length, CHASE_LIMIT); index++) {
    const [value, isAddress] = pending[index];
    const op = fn.op(value);
    if (op === Op.Parameter) {
      const { parameters, predecessors } = fn.blockOf(value);
      const position = parameters.indexOf(value);
      const sources = predecessors.slice(0, 3).map((edge) => edge.argument(position));
      if (fn.blockOf(value) !== join) pending.push(...sources.map((each): [Value, boolean] => [each, isAddress]));
      else if (isAddress && sources.at(-1) !== sources.at(-2)) return true;
    } else if (op === Op.Load || isSpeculatable(fn, value)) {
      for (const operand of fn.operands(value))
        if (!isLeaf(fn.op(operand))) pending.push([operand, isAddress || op === Op.Load]);
    }
  }
  return false;
}

function convert(body: Body, block: Block): boolean {
  const { fn } = body;
  const { last, successors } = block;
  if (fn.op(last) !== Op.Branch || successors.some(({ isUnlikely }) => isUnlikely)) return false;
  const yes = arrivalOf(fn, successors[0]);
  const no = arrivalOf(fn, successors[1]);
  return yes.to === no.to && selectBetween(body, block, yes, no);
}

/** Replaces a block's branch, whose two sides reach one join by these edges, if that is cheap. */
function selectBetween({ fn, program }: Body, block: Block, yes: Edge, no: Edge): boolean {
  const { last } = block;
  const arms = [yes.from, no.from].filter((from) => from !== block);
  const costOfChoice = (value: Value, index: number): number => {
    const type = fn.type(value);
    if (value === no.argument(index)) return 0;
    if (isFloat(type) || isVector(type) || !program.isNative(Op.Select, type)) return Number.POSITIVE_INFINITY;
    return program.bitsOf(type) > program.bitsOf(Type.Ptr) ? 3 : 1;
  };
  const costs = [...arms.map((arm) => costOf(program, fn, arm)), ...yes.arguments.map(costOfChoice)];
  if (costs.reduce((sum, cost) => sum + cost, 0) > COST_LIMIT) return false;
  if (chasesLoads(fn, fn.operand(last, 0), yes.to)) return false;

  for (const arm of arms) while (arm.first !== arm.last) moveBefore(fn, arm.first, last);
  const builder = new Builder(program.module, fn);
  builder.moveBefore(last);
  const values = yes.arguments.map((value, index) => builder.select(fn.operand(last, 0), value, no.argument(index)));
  const join = yes.to;
  jumpInstead(fn, block, join, values);
  for (const arm of arms) fn.remove(arm.last);
  return true;
}
