// Settles which slot has each unit of memory, and gives a row to every word of the stack that none has.
import { alignUp } from '@callframe/ir';
import type { FrameLayout, Gap, PlacedSlot } from './layout.ts';

/** Longer runs of words that nothing is known of make one row. */
const LONGEST_FILLING = 12;

type InMemory = PlacedSlot & { readonly address: number };

export class Claims {
  private readonly claimed: InMemory[] = [];

  /** The slot that has some of these units. */
  at(address: number, size = 1): InMemory | undefined {
    return this.claimed.find((slot) => address < slot.address + slot.size && slot.address < address + size);
  }

  /** Keeps the slots that overlap no earlier one, and gives them. */
  take(slots: readonly PlacedSlot[]): PlacedSlot[] {
    return slots.filter((slot) => {
      if (slot.address === undefined) return true;
      return slot.size > 0 && !this.at(slot.address, slot.size) && this.claimed.push(slot as InMemory);
    });
  }

  /** Takes all that is still free from `start` up to `end`, a word at a time. */
  fill(start: number, end: number, wordSize: number, gapAt: FrameLayout['gapAt']): PlacedSlot[] {
    const taken = this.claimed
      .filter(({ address, size }) => address < end && address + size > start)
      .sort((a, b) => a.address - b.address);
    const runs: (Gap & { starts: number[]; end: number })[] = [];
    let address = start;
    for (const next of [...taken, { address: end, size: 0 }]) {
      while (address < next.address) {
        const last = runs.at(-1);
        const wordEnd = Math.min(alignUp(address + 1, wordSize), next.address);
        const gap = gapAt(address, wordEnd - address);
        if (last?.end === address && last.role === gap.role) Object.assign(last, { end: wordEnd }).starts.push(address);
        else runs.push({ ...gap, starts: [address], end: wordEnd });
        address = wordEnd;
      }
      address = Math.max(address, next.address + next.size);
    }
    const rows = runs.flatMap(({ starts, end: runEnd, ...gap }) => {
      const isOneRow = gap.role === 'padding' || gap.role === 'unused' || starts.length > LONGEST_FILLING;
      const shown = isOneRow ? starts.slice(0, 1) : starts;
      return shown.map((at, index) => ({ ...gap, address: at, size: (shown[index + 1] ?? runEnd) - at }));
    });
    return this.take(rows);
  }
}
