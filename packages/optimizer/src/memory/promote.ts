import { findScalarSlots, promoteSlots } from '@callframe/ir';
import type { FunctionPass } from '../program.ts';

/** Turns the scalar slots whose address is not needed into SSA values. */
export const promoteScalarSlots: FunctionPass = ({ program, fn }) => {
  if (fn.slots.length === 0 || fn.attributes.reentered) return false;
  const slots = findScalarSlots(fn).filter(({ type }) => !program.isLegalized || program.holds(type as number));
  promoteSlots(fn, slots);
  // Later passes may move or drop the store that makes a slot a parameter's own.
  for (const [index, slot] of fn.slots.entries()) {
    if (slot.parameter === undefined) continue;
    fn.slots[index] = { ...slot, parameter: undefined };
    fn.replace(fn.slotAddress(slot), fn.slotAddress(fn.slots[index]));
  }
  return slots.length > 0;
};
