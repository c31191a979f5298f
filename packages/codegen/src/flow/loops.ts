import { type Block, Loop } from './graph.ts';

/** A depth-first walk: block `b` is below `a` exactly if `enter[a] <= enter[b] < leave[a]`. */
interface Walk {
  readonly preorder: Block[];
  readonly reversePostorder: Block[];
  readonly enter: number[];
  readonly leave: number[];
}

function walkDepthFirst(blocks: readonly Block[]): Walk {
  const enter: number[] = new Array(blocks.length).fill(-1);
  const leave: number[] = new Array(blocks.length).fill(-1);
  const preorder = [blocks[0]];
  const postorder: Block[] = [];
  const path = [blocks[0]];
  const remaining = [blocks[0].exits.length];
  enter[0] = 0;
  while (path.length > 0) {
    const top = path.length - 1;
    const block = path[top];
    if (remaining[top] === 0) {
      leave[block.index] = preorder.length;
      postorder.push(block);
      path.pop();
      remaining.pop();
      continue;
    }
    const next = block.exits[--remaining[top]].to;
    if (enter[next.index] >= 0) continue;
    enter[next.index] = preorder.length;
    preorder.push(next);
    path.push(next);
    remaining.push(next.exits.length);
  }
  return { preorder, reversePostorder: postorder.reverse(), enter, leave };
}

function outermost(loop: Loop): Loop {
  let outer = loop;
  while (outer.parent) outer = outer.parent;
  return outer;
}

/** Walks back from the edges that return to `header`, taking in the inner loops that were found before. */
function growLoop(header: Block, { enter, leave }: Walk): Loop | undefined {
  const first = enter[header.index];
  const end = leave[header.index];
  let pending: Block[] | undefined;
  for (const { from } of header.entries) {
    if (enter[from.index] < first || enter[from.index] >= end) continue;
    pending ??= [];
    pending.push(from);
  }
  if (!pending) return undefined;
  const loop = new Loop(header);
  header.loop = loop;
  for (let block = pending.pop(); block; block = pending.pop()) {
    if (block.loop) {
      const inner = outermost(block.loop);
      if (inner === loop) continue;
      inner.parent = loop;
      loop.isInnermost = false;
      loop.isNatural &&= inner.isNatural;
      block = inner.header;
    } else {
      block.loop = loop;
    }
    for (const { from } of block.entries) {
      if (enter[from.index] >= first && enter[from.index] < end) pending.push(from);
      else loop.isNatural = false;
    }
  }
  return loop;
}

/** Ranks the blocks, forgets the edges from unreachable ones, and finds the loops, which it gives inner ones first. */
export function findLoops(blocks: readonly Block[]): { ranked: Block[]; loops: Loop[] } {
  const walk = walkDepthFirst(blocks);
  const ranked = walk.reversePostorder;
  for (let rank = 0; rank < ranked.length; rank++) ranked[rank].rank = rank;
  if (ranked.length < blocks.length) {
    for (const block of ranked) block.entries = block.entries.filter((edge) => edge.from.rank >= 0);
  }
  const loops: Loop[] = [];
  for (let index = walk.preorder.length - 1; index >= 0; index--) {
    const loop = growLoop(walk.preorder[index], walk);
    if (loop) loops.push(loop);
  }
  for (const loop of loops.toReversed()) loop.depth = (loop.parent?.depth ?? 0) + 1;
  for (const block of ranked) {
    for (let loop = block.loop; loop; loop = loop.parent) loop.blocks.push(block);
  }
  return { ranked, loops };
}
