// Dead code elimination: removes the instructions, parameters and slots that no effect depends on, even in cycles.
//
// Legal when an instruction writes nothing and is neither pinned nor volatile; a call must also be sure to return. The
// IR lets an unused load or division go although it might fault. Terminators always stay, so no loop is removed.

import { Effect, Flag, hasEffect, type IrFunction, Op, type Value } from '@callframe/ir';
import { byteTable, intTable } from '@callframe/ir/graph';
import { isRemovableCall } from '../analysis/calls.ts';
import type { FunctionPass, Program } from '../program.ts';

/** Whether an instruction must run even if nothing uses its result. */
function isNeeded(program: Program, fn: IrFunction, instruction: Value): boolean {
  const op = fn.op(instruction);
  if (op === Op.Call) return !isRemovableCall(program, fn, instruction);
  if (op === Op.Result || op === Op.StackSave) return false;
  if (op === Op.Prefetch) return program.capabilities.features?.includes('prefetch') === true;
  return hasEffect(op, Effect.Writes | Effect.Pinned) || (fn.flags(instruction) & Flag.Volatile) !== 0;
}

export const removeDeadCode: FunctionPass = ({ program, fn }) => {
  const isLive = byteTable(fn.valueLimit);
  const positions = intTable(fn.valueLimit);
  const pending: Value[] = [];
  const mark = (value: Value): void => {
    if (!isLive[value]) pending.push(value);
    isLive[value] = 1;
  };

  for (const block of fn.blocks) {
    for (let index = 0; index < block.parameters.length; index++) positions[block.parameters[index]] = index;
    for (let at = block.first; at; at = fn.next(at)) if (isNeeded(program, fn, at)) mark(at);
  }
  for (const parameter of fn.entry.parameters) mark(parameter);
  for (let value = pending.pop(); value; value = pending.pop()) {
    if (fn.op(value) === Op.Parameter) {
      for (const edge of fn.blockOf(value).predecessors) mark(edge.argument(positions[value]));
    }
    for (let index = fn.operandCount(value) - 1; index >= 0; index--) mark(fn.operand(value, index));
  }

  let changed = false;
  const keep = (parameter: Value): boolean => isLive[parameter] === 1;
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      // The further results of a call stay as long as it does.
      if (isLive[at] || (fn.op(at) === Op.Result && isLive[fn.operand(at, 0)])) continue;
      fn.remove(at);
      changed = true;
    }
    if (block.parameters.every(keep)) continue;
    fn.filterParameters(block, keep);
    changed = true;
  }
  fn.slots = fn.slots.filter((slot) => isLive[fn.slotAddress(slot)]);
  return changed;
};
