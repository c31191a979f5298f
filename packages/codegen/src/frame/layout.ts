/** Something that needs room in a frame. */
export interface FrameItem {
  readonly size: number;
  /** A power of two. */
  readonly alignment: number;
  /** Items of a higher tier lie above those of a lower one, whatever their sizes. The default is 0. */
  readonly tier?: number;
}

/** Where the items of a frame went. */
export interface FrameArea {
  /** For each item, how far its lowest address is below the top of the frame. */
  readonly depths: readonly number[];
  /** The depth of the lowest. */
  readonly depth: number;
}

/**
 * Stacks items downward from `start` below a top that is aligned for all of them. Packing puts the small ones lowest,
 * where short offsets from the stack pointer reach them; without it they keep their order.
 */
export function layOutFrame(items: readonly FrameItem[], start: number, pack: boolean): FrameArea {
  const order = items.map((_, index) => index);
  order.sort((a, b) => (items[b].tier ?? 0) - (items[a].tier ?? 0) || (pack ? items[b].size - items[a].size : 0));
  const depths: number[] = new Array(items.length).fill(0);
  let depth = start;
  for (const index of order) {
    const { size, alignment } = items[index];
    depth = Math.ceil((depth + size) / alignment) * alignment;
    depths[index] = depth;
  }
  return { depths, depth };
}
