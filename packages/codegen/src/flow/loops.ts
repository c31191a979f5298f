import { DepthFirstWalk, findLoops } from '@callframe/ir/graph';
import { type Block, Loop, MachineGraph } from './graph.ts';

/** Ranks the blocks, forgets the edges from unreachable ones, and finds the loops, which it gives inner ones first. */
export function analyzeFlow(blocks: readonly Block[]): { ranked: readonly Block[]; loops: Loop[] } {
  const walk = new DepthFirstWalk(new MachineGraph(blocks));
  const ranked = walk.order;
  for (let rank = 0; rank < ranked.length; rank++) ranked[rank].rank = rank;
  if (ranked.length < blocks.length) {
    for (const block of ranked) block.entries = block.entries.filter((edge) => edge.from.rank >= 0);
  }
  const { loops, innermost } = findLoops(walk, (header) => new Loop(header));
  for (const block of ranked) {
    block.loop = innermost[block.index];
    for (let loop = block.loop; loop; loop = loop.parent) loop.blocks.push(block);
  }
  return { ranked, loops };
}
