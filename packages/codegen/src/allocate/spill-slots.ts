import type { RegisterClass } from '../register-file.ts';
import { FIRST_SPILL_SLOT, type Location, NOWHERE } from './allocation.ts';
import { overlap, type Ranges, unite } from './ranges.ts';

/** How many slots are tried for sharing before a new one is made. It keeps the search linear. */
const MOST_TRIES = 24;
/** The scratch slot has at least this size, so that one slot serves values of all the usual sizes. */
const SMALLEST_SCRATCH = 8;

/** Hands out spill slots. Values that are never live at once may share one. */
export class SpillSlots {
  readonly items: { readonly size: number; alignment: number }[] = [];
  private readonly busy: Ranges[] = [];
  private nextToTry = 0;
  private scratchSlot: Location | undefined;

  constructor(
    private readonly classes: readonly RegisterClass[],
    private readonly mayShare: boolean,
  ) {}

  sizeOf(slot: Location): number {
    return this.items[slot - FIRST_SPILL_SLOT].size;
  }

  /** A slot of exactly this size that is free throughout `ranges`. */
  take(registerClass: number, size: number, ranges: Ranges): Location {
    const { items, busy } = this;
    for (let tries = this.mayShare ? Math.min(items.length, MOST_TRIES) : 0; tries > 0; tries--) {
      const index = this.nextToTry++ % items.length;
      if (items[index].size !== size || overlap(busy[index], ranges)) continue;
      busy[index] = unite(busy[index], ranges);
      return this.alignFor(FIRST_SPILL_SLOT + index, registerClass);
    }
    busy.push(ranges.slice());
    return this.alignFor(FIRST_SPILL_SLOT + items.push({ size, alignment: 1 }) - 1, registerClass);
  }

  /** A slot that holds nothing between moves, with room for `size`. */
  scratch(registerClass: number, size: number): Location {
    if (this.scratchSlot === undefined || this.sizeOf(this.scratchSlot) < size)
      this.scratchSlot = this.take(registerClass, Math.max(size, SMALLEST_SCRATCH), [0, NOWHERE]);
    return this.alignFor(this.scratchSlot, registerClass);
  }

  /** Raises a slot's alignment to what the values of a class need, and gives the slot. */
  alignFor(slot: Location, registerClass: number): Location {
    const item = this.items[slot - FIRST_SPILL_SLOT];
    const natural = item.size & -item.size;
    const { spillAlignment = natural } = this.classes[registerClass];
    item.alignment = Math.max(item.alignment, Math.min(natural, spillAlignment));
    return slot;
  }
}
