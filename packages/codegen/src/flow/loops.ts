import { DepthFirstWalk, findLoops } from '@callframe/ir/graph';
import { type Block, Loop, MachineGraph } from './graph.ts';

/** Ranks the blocks in reverse postorder, and forgets the edges from unreachable ones. */
export function rankBlocks(blocks: readonly Block[]): DepthFirstWalk<Block> {
  const walk = new DepthFirstWalk(new MachineGraph(blocks));
  const ranked = walk.order;
  for (let rank = 0; rank < ranked.length; rank++) ranked[rank].rank = rank;
  if (ranked.length < blocks.length) {
    for (const block of ranked) block.entries = block.entries.filter((edge) => edge.from.rank >= 0);
  }
  return walk;
}

/** Tells each block its loop, and gives the loops, inner ones first. */
export function markLoops(walk: DepthFirstWalk<Block>): Loop[] {
  const { loops, innermost } = findLoops(walk, (header) => new Loop(header));
  for (const block of walk.order) {
    block.loop = innermost[block.index];
    for (let loop = block.loop; loop; loop = loop.parent) loop.blocks.push(block);
  }
  return loops;
}
