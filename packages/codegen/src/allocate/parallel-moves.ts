import { FIRST_SPILL_SLOT, isRegister, type Location, type Move } from './allocation.ts';
import type { SpillSlots } from './spill-slots.ts';

/** The most that any register holds. */
const REGISTER_SIZE = 8;

/** A move that is to happen at the same time as others. */
export function move(to: Location, from: Location): Move {
  return { to, from, exchanges: false };
}

/** Orders moves that are meant to happen at once so that none overwrites what another has yet to read. */
export function sequenceMoves(parallel: readonly Move[], slots: SpillSlots): readonly Move[] {
  if (parallel.length < 2) return parallel;
  const sources = new Map<Location, Location>();
  const readers = new Map<Location, number>();
  for (const { to, from } of parallel) {
    sources.set(to, from);
    readers.set(from, (readers.get(from) ?? 0) + 1);
  }
  const ordered: Move[] = [];
  for (const start of parallel) {
    let { to } = start;
    for (let from = sources.get(to); from !== undefined && !readers.get(to); from = sources.get(to)) {
      ordered.push(move(to, from));
      sources.delete(to);
      readers.set(from, (readers.get(from) ?? 0) - 1);
      to = from;
    }
  }
  // All that is left is cycles, in which each location is to get the value of the next.
  for (const [start] of sources) {
    const cycle = [start];
    for (let next = sources.get(start); next !== undefined && next !== start; next = sources.get(next))
      cycle.push(next);
    for (const location of cycle) sources.delete(location);
    const exchanges = cycle.every(isRegister);
    const sizeOf = (location: Location): number => slots.sizes[location - FIRST_SPILL_SLOT] ?? REGISTER_SIZE;
    const scratch = exchanges ? start : slots.scratch(sizeOf(start));
    if (!exchanges) ordered.push(move(scratch, start));
    for (let index = 1; index < cycle.length; index++)
      ordered.push({ to: cycle[index - 1], from: cycle[index], exchanges });
    if (!exchanges) ordered.push(move(cycle[cycle.length - 1], scratch));
  }
  return ordered;
}
