// Handles are small integers, so one function's handle would usually be a valid one of the next function too, and
// mixing them up would go unnoticed. While a `FunctionBuilder` writes a function, its handles therefore come from a
// sequence that all builders share. `finish` then renumbers them from 1.

/** The sequence starts again once it has passed this and no function is being written. */
const SOFT_LIMIT = 1 << 12;
/** The sequence starts again here even if builders seem to be open, since one that met an error is never finished. */
const HARD_LIMIT = 1 << 17;

let next = 1;
let latestStart = 1;
let openCount = 0;

/** Starts a function, and gives its first handle. */
export function openRange(): number {
  // Restart only if the previous function's handles are far from 1. Otherwise the new ones would repeat them.
  if (latestStart > (openCount === 0 ? SOFT_LIMIT : HARD_LIMIT) || next > HARD_LIMIT) [next, openCount] = [1, 0];
  openCount++;
  latestStart = next;
  return next;
}

/** A handle that is not below `least`. */
export function takeHandle(least: number): number {
  if (least > next) return least;
  return next++;
}

export function closeRange(): void {
  openCount = Math.max(openCount - 1, 0);
}
