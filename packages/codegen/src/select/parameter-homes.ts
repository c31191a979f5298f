import type { Slot, Value } from '@callframe/ir';
import type { Register } from '../machine-code.ts';

/** What `placeParameters` decides before any instruction is selected, and the function's entry then carries out. */
export class ParameterHomes {
  /** The slots that parameters go to straight from their registers, as in a textbook's prologue. */
  readonly arrivalSlots = new Map<Value, Slot>();
  /** Holds the address at which the caller wants a result that does not fit in registers. */
  resultAddress: Register = 0;
  /** The same for the area of the further results. */
  resultAreaAddress: Register = 0;
}
