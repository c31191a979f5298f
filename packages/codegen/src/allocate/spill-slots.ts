import { FIRST_SPILL_SLOT, type Location, NOWHERE } from './allocation.ts';
import { overlap, type Ranges, unite } from './ranges.ts';

/** How many slots are tried for sharing before a new one is made. It keeps the search linear. */
const MOST_TRIES = 24;

/** Hands out spill slots, one to several values if they are never live at once. */
export class SpillSlots {
  readonly sizes: number[] = [];
  private readonly busy: Ranges[] = [];
  private readonly mayShare: boolean;
  private nextToTry = 0;
  private scratchSlot: Location | undefined;

  constructor(mayShare: boolean) {
    this.mayShare = mayShare;
  }

  take(size: number, ranges: Ranges): Location {
    const { sizes, busy } = this;
    for (let tries = this.mayShare ? Math.min(sizes.length, MOST_TRIES) : 0; tries > 0; tries--) {
      const slot = this.nextToTry++ % sizes.length;
      if (sizes[slot] !== size || overlap(busy[slot], ranges)) continue;
      busy[slot] = unite(busy[slot], ranges);
      return FIRST_SPILL_SLOT + slot;
    }
    busy.push(ranges.slice());
    return FIRST_SPILL_SLOT + sizes.push(size) - 1;
  }

  /** A slot that holds nothing between moves, with room for `size`. */
  scratch(size: number): Location {
    if (this.scratchSlot === undefined || this.sizes[this.scratchSlot - FIRST_SPILL_SLOT] < size) {
      this.scratchSlot = this.take(size, [0, NOWHERE]);
    }
    return this.scratchSlot;
  }
}
