import type { Block, Loop } from './graph.ts';

/** How much less likely leaving a loop is than staying in it. */
const LOOP_EXIT_WEIGHT = 1 / 15;
const MOST_TRIPS = 64;
const LEAST_FREQUENCY = 1e-6;
const GREATEST_FREQUENCY = 1e12;

function weighExits(block: Block): void {
  let total = 0;
  for (const edge of block.exits) {
    if (block.loop && !block.loop.contains(edge.to)) edge.probability *= LOOP_EXIT_WEIGHT;
    total += edge.probability;
  }
  for (const edge of block.exits) edge.probability /= total;
}

/** Spreads one entry into `blocks[0]` over the rest, which are in reverse postorder. */
function propagate(blocks: readonly Block[], within: Loop | undefined): void {
  blocks[0].frequency = 1;
  for (let index = 1; index < blocks.length; index++) {
    const block = blocks[index];
    let frequency = 0;
    for (const edge of block.entries) {
      if (!edge.isBackward && (!within || within.isNatural || within.contains(edge.from))) frequency += edge.frequency;
    }
    if (block.loop?.header === block) frequency *= block.loop.trips;
    block.frequency = Math.min(Math.max(frequency, LEAST_FREQUENCY), GREATEST_FREQUENCY);
  }
}

/** Wu and Larus's method: the chance of coming round again, found for inner loops first, gives each loop's trips. */
export function estimateFrequencies(ranked: readonly Block[], loops: readonly Loop[]): void {
  for (const block of ranked) weighExits(block);
  for (const loop of loops) {
    propagate(loop.blocks, loop);
    let again = 0;
    for (const edge of loop.header.entries) if (edge.isBackward) again += edge.frequency;
    loop.trips = 1 / Math.max(1 - again, 1 / MOST_TRIPS);
  }
  propagate(ranked, undefined);
}
