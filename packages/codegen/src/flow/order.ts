import type { MachineCode } from '../machine-code.ts';
import { estimateFrequencies } from './frequency.ts';
import type { Block, Edge, Loop } from './graph.ts';
import { markLoops, rankBlocks } from './loops.ts';

/** A side of a two-way branch that is taken less often than this is moved out of line. */
const UNLIKELY = 0.05;

/** The blocks that only unlikely edges lead to, by rank. */
function findColdBlocks(ranked: readonly Block[]): boolean[] {
  const cold = [false];
  const isCold = ({ from, to, probability, isBackward }: Edge): boolean =>
    isBackward ||
    cold[from.rank] ||
    (from.exits.length === 2 &&
      probability < UNLIKELY &&
      (to.exits.length === 0 || !from.loop || from.loop.contains(to)));
  for (let rank = 1; rank < ranked.length; rank++) cold.push(ranked[rank].entries.every(isCold));
  return cold;
}

/** A topological order that keeps each loop together and follows a block with its likeliest successor. */
function likeliestOrder(ranked: readonly Block[]): Block[] {
  const waitingFor = ranked.map((block) => block.entries.reduce((sum, edge) => sum + (edge.isBackward ? 0 : 1), 0));
  const open: { loop: Loop | undefined; ready: Block[] }[] = [{ loop: undefined, ready: [ranked[0]] }];
  const order: Block[] = [];
  while (open.length > 0) {
    const block = open[open.length - 1].ready.pop();
    if (!block) {
      open.pop();
      continue;
    }
    order.push(block);
    if (block.loop?.header === block) open.push({ loop: block.loop, ready: [] });
    for (const { to, isBackward } of likeliestLast(block.exits)) {
      if (isBackward || --waitingFor[to.rank] > 0) continue;
      let level = open.length - 1;
      while (level > 0 && !open[level].loop?.contains(to)) level--;
      open[level].ready.push(to);
    }
  }
  const cold = findColdBlocks(ranked);
  return [...order.filter((block) => !cold[block.rank]), ...order.filter((block) => cold[block.rank])];
}

/** Among equals, the first edge comes last. */
function likeliestLast(edges: readonly Edge[]): readonly Edge[] {
  if (edges.length > 2) return edges.toReversed().sort((a, b) => a.probability - b.probability);
  return edges.length < 2 || edges[0].probability < edges[1].probability ? edges : [edges[1], edges[0]];
}

/**
 * Drops unreachable blocks. If it `optimizes`, it finds loops and frequencies, and lays the blocks out so that the likely
 * path falls through. It needs only blocks and edges, so it can run before instructions are selected. No edge may
 * lead to the first block. Gives the blocks in reverse postorder.
 */
export function arrangeBlocks(code: MachineCode, optimizes: boolean): readonly Block[] {
  const walk = rankBlocks(code.blocks);
  const ranked = walk.order;
  if (optimizes) estimateFrequencies(ranked, markLoops(walk));
  code.blocks =
    optimizes && ranked.length > 2 ? likeliestOrder(ranked) : code.blocks.filter((block) => block.rank >= 0);
  for (let index = 0; index < code.blocks.length; index++) code.blocks[index].index = index;
  return ranked;
}
