// A description counts its slots from base registers, and a machine says where each frame starts. These join the two.
import type { FrameDescription } from '@callframe/ir';
import type { ActiveFrame } from '@callframe/machine';

/** The stack pointer at the function's entry, or on a machine that does not tell that, its return address's slot. */
export function startOf(frame: ActiveFrame | undefined): number | undefined {
  return frame?.entryPointer ?? frame?.returnSlot;
}

/** Where a base register points while the function's body runs, counted from the start of its frame. */
export function offsetFromEntry({ bases, slots }: FrameDescription, base: string): number | undefined {
  if (bases) return bases[base];
  const pushed = slots.find(({ role }) => role === 'return-address')?.place;
  return pushed?.kind === 'memory' && pushed.base === base ? -pushed.offset : undefined;
}

/**
 * A processor finds its frames by their return addresses, so it loses those whose addresses have been overwritten. This
 * joins the frames that it finds now to those that were known at the entry of one of the calls.
 */
export function joinFrames(found: readonly ActiveFrame[], [own, ...outer]: readonly ActiveFrame[]): ActiveFrame[] {
  const start = startOf(own) ?? Number.POSITIVE_INFINITY;
  const inner = found.filter((frame) => (startOf(frame) ?? start) < start);
  return [...inner, { ...found[inner.length], entryPointer: own.entryPointer, returnSlot: own.returnSlot }, ...outer];
}
