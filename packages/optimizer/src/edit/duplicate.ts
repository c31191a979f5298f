// Copying a block gives each of its values a second definition, and uses further on must then choose between the two.
// Every pass that copies blocks solves this the same way: values that leave the copied regions go through
// temporary slots, and SSA construction then puts block parameters where they are needed.

import { type Block, type IrFunction, isLeaf, Op, promoteSlots, type Slot, Type, type Value } from '@callframe/ir';
import { intTable } from '@callframe/ir/graph';
import type { Body } from '../program.ts';
import { emitBefore } from './edges.ts';

/** Runs `edit`, which may copy each of some disjoint sets of blocks freely and lead edges to the copies. */
export function duplicating(body: Body, regions: readonly (readonly Block[])[], edit: () => void): void {
  const slots = confine(body, regions);
  edit();
  body.flowChanged();
  promoteSlots(body.fn, slots);
}

/** Copying inline assembly could define a label twice, and `longjump` resumes at one particular `setjump`. */
export function canBeCopied(fn: IrFunction, block: Block): boolean {
  for (let at = block.first; at; at = fn.next(at)) if (fn.op(at) === Op.Assembly) return false;
  return !fn.attributes.reentered;
}

/** Stores each value that is defined in a region and used outside it in a slot, and loads it at those uses. */
function confine({ fn }: Body, regions: readonly (readonly Block[])[]): Slot[] {
  const regionOfBlock = intTable(fn.blockLimit);
  for (const [index, region] of regions.entries()) for (const block of region) regionOfBlock[block.id] = index + 1;
  const regionOf = (value: Value): number => (isLeaf(fn.op(value)) ? 0 : regionOfBlock[fn.blockOf(value).id]);
  const slots = new Map<Value, Slot>();

  const fetch = (value: Value, user: Value): Value => {
    // A constant offset is rematerialised instead. As a block parameter it would hide its base from alias analysis.
    if (fn.op(value) === Op.Offset && !regionOf(fn.operand(value, 0)) && isLeaf(fn.op(fn.operand(value, 1)))) {
      return emitBefore(fn, user, Op.Offset, Type.Ptr, ...fn.operands(value));
    }
    let slot = slots.get(value);
    if (!slot) {
      slot = { type: fn.type(value) };
      slots.set(value, slot);
      emitBefore(fn, fn.blockOf(value).last, Op.Store, Type.Void, fn.addSlot(slot), value);
    }
    return emitBefore(fn, user, Op.Load, fn.type(value), fn.slotAddress(slot));
  };

  for (const block of fn.blocks) {
    const here = regionOfBlock[block.id];
    for (let user = block.first; user; user = fn.next(user)) {
      for (let index = fn.operandCount(user) - 1; index >= 0; index--) {
        const region = regionOf(fn.operand(user, index));
        if (region && region !== here) fn.setOperand(user, index, fetch(fn.operand(user, index), user));
      }
    }
    for (const edge of block.successors) {
      for (let index = edge.to.parameters.length - 1; index >= 0; index--) {
        const region = regionOf(edge.argument(index));
        if (region && region !== here) edge.setArgument(index, fetch(edge.argument(index), block.last));
      }
    }
  }
  return [...slots.values()];
}
