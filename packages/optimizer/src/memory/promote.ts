// Turns scalar slots into SSA values.
//
// Legal when a slot's address is used only to load and store it whole, and never as volatile. In a function that
// `longjump` may re-enter, slots stay in memory, since values do not survive the jump.
import { findScalarSlots, type IrFunction, promoteSlots } from '@callframe/ir';
import type { FunctionPass } from '../program.ts';

export const promoteScalarSlots: FunctionPass = ({ program, fn }) => {
  if (fn.slots.length === 0 || fn.attributes.reentered) return false;
  const slots = findScalarSlots(fn).filter(({ type }) => !program.isLegalized || program.holds(type as number));
  promoteSlots(fn, slots);
  return slots.length > 0;
};

/** Drops each slot's `parameter` mark, since passes may move or remove the store that the mark stands for. */
export function unmarkParameterSlots(fn: IrFunction): void {
  if (fn.attributes.reentered || fn.attributes.naked) return;
  for (const [index, slot] of fn.slots.entries()) {
    if (slot.parameter === undefined) continue;
    fn.slots[index] = { ...slot, parameter: undefined };
    fn.replace(fn.slotAddress(slot), fn.slotAddress(fn.slots[index]));
  }
}
