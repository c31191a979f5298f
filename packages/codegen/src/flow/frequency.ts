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

/** Computes the frequencies of `blocks`, which are in reverse postorder, given that the first runs once. */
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

/** Wu and Larus's method: the probability of taking a loop's back edges gives its trip count. Inner loops go first. */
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
