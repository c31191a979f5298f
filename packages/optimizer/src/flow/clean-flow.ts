// Simplifies the flow graph: drops needless parameters and branches, leads edges past empty blocks, and joins blocks
// that always run together.
//
// Legal because every path runs the same instructions in the same order. The only paths removed are those that a
// constant rules out or that lead straight to `unreachable`. A cycle always keeps a block, so an empty loop still
// spins.

import {
  type Block,
  countUses,
  type Edge,
  hasTrait,
  type IrFunction,
  NO_VALUE,
  Op,
  reversePostorder,
  Trait,
  type Value,
} from '@callframe/ir';
import { intTable } from '@callframe/ir/graph';
import { edgeTaken } from '../analysis/conditions.ts';
import { across, keepOnly, sameDestination } from '../edit/edges.ts';
import type { FunctionPass } from '../program.ts';

/** Each round can open the way for another, but few functions need more than two. */
const ROUND_LIMIT = 4;

export const cleanFlow: FunctionPass = (body) => {
  const { fn } = body;
  let rounds = 0;
  for (let changed = fn.blocks.length > 1; changed && rounds < ROUND_LIMIT; ) {
    const order = reversePostorder(fn);
    changed = false;
    for (const block of order)
      if (block.parameters.length > 0 && block !== fn.entry) changed = dropParameters(fn, block) || changed;
    changed = bypassEmptyBlocks(fn, order) || changed;
    for (const block of order) changed = absorbSuccessors(fn, block) || changed;
    if (changed) rounds++;
  }
  if (rounds > 0) body.flowChanged();
  return rounds > 0;
};

/** Drops the parameters that always get one value, or the same as an earlier parameter. */
function dropParameters(fn: IrFunction, block: Block): boolean {
  const { parameters, predecessors } = block;
  const byArguments = parameters.length > 1 ? new Map<number, number>() : undefined;
  let changed = false;
  for (let index = 0; index < parameters.length; index++) {
    const parameter = parameters[index];
    let only = NO_VALUE;
    let isUniform = true;
    let hash = 0;
    for (let way = 0; way < predecessors.length; way++) {
      const argument = predecessors[way].argument(index);
      hash = (Math.imul(hash, 0x9e3779b1) + argument) & 0x3fffffff;
      if (argument === parameter || argument === only) continue;
      isUniform &&= !only;
      only = argument;
    }
    const twin = byArguments?.get(hash);
    const isTwin = twin !== undefined && getsSameArguments(block, index, twin);
    if (isUniform || isTwin) fn.replace(parameter, isTwin ? parameters[twin] : only);
    else byArguments?.set(hash, index);
    changed ||= isUniform || isTwin;
  }
  if (changed) fn.filterParameters(block, (parameter) => fn.op(parameter) === Op.Parameter);
  return changed;
}

function getsSameArguments({ predecessors }: Block, first: number, second: number): boolean {
  return predecessors.every((edge) => edge.argument(first) === edge.argument(second));
}

/** Works from the end of the function, so that each edge moves once however long a chain of empty blocks is. */
function bypassEmptyBlocks(fn: IrFunction, order: readonly Block[]): boolean {
  const ranks = intTable(fn.blockLimit);
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank].id] = rank;
  let uses: Int32Array | undefined;
  let [changed, hasCutEdges] = [false, false];
  for (let rank = order.length - 1; rank >= 0; rank--) {
    const block = order[rank];
    const only = hasTrait(fn.op(block.last), Trait.Conditional) ? onlySuccessor(fn, block) : undefined;
    if (only) keepOnly(fn, only);
    hasCutEdges ||= only !== undefined;
    if (rank === 0 || fn.op(block.first) !== Op.Jump) continue;
    // An empty loop header stays. Bypassing it would merge its loop with an inner one, or delete an endless loop.
    if (hasBackEdge(block, ranks)) continue;
    const exit = block.successors[0];
    if (block.parameters.length > 0) {
      uses ??= countUses(fn);
      if (!passesOnAllUses(exit, uses)) continue;
    }
    bypass(fn, exit, uses);
    changed = true;
  }
  if (hasCutEdges) fn.removeUnreachableBlocks();
  return changed || hasCutEdges;
}

function hasBackEdge({ id, predecessors }: Block, ranks: Int32Array): boolean {
  return predecessors.some(({ from }) => ranks[from.id] >= ranks[id]);
}

/** Leads the edges into an empty block straight to where its `exit` leads, and keeps `uses` right. */
function bypass(fn: IrFunction, exit: Edge, uses: Int32Array | undefined): void {
  for (const edge of exit.from.predecessors.slice()) {
    const values = exit.arguments.map((argument) => across(fn, edge, argument));
    if (uses) for (const value of values) uses[value]++;
    edge.redirect(exit.to, values);
  }
  if (uses) for (const value of exit.arguments) uses[value]--;
  fn.remove(exit.from.last);
}

/** Whether the parameters of an edge's block are used only as that edge's arguments. */
function passesOnAllUses(exit: Edge, uses: Int32Array): boolean {
  const counts = new Map<Value, number>();
  for (const argument of exit.arguments) counts.set(argument, (counts.get(argument) ?? 0) + 1);
  return exit.from.parameters.every((parameter) => uses[parameter] === (counts.get(parameter) ?? 0));
}

/** The one edge that a conditional terminator can take, if the others are impossible or equal to it. */
function onlySuccessor(fn: IrFunction, block: Block): Edge | undefined {
  const operand = fn.operand(block.last, 0);
  if (fn.op(operand) === Op.Constant) return edgeTaken(fn, block, fn.bits(operand));
  let only: Edge | undefined;
  for (const edge of block.successors) {
    if (fn.op(edge.to.first) === Op.Unreachable) continue;
    if (only && !sameDestination(only, edge)) return undefined;
    only = edge;
  }
  return only;
}

/** Appends to a block each successor that only this block leads to. */
function absorbSuccessors(fn: IrFunction, block: Block): boolean {
  let changed = false;
  while (fn.op(block.last) === Op.Jump) {
    const edge = block.successors[0];
    const next = edge.to;
    if (next.predecessors.length > 1 || next === block) break;
    for (const [index, parameter] of next.parameters.entries()) fn.replace(parameter, edge.argument(index));
    fn.remove(block.last);
    fn.moveTail(next.first, block);
    changed = true;
  }
  return changed;
}
