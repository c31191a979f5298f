import { ListGraph, type StructuredItem, structure } from '@callframe/ir/graph';
import { type Block, Loop, type Region } from './region.ts';

/*
 * WebAssembly can branch only forward out of a block, or back to the top of a loop. So the graph is arranged as nested
 * loops, each with one header.
 *
 * Control sometimes has to enter a loop elsewhere than at its header: by a `goto`, or because the dispatcher resumes a
 * region at an inner loop. It then sets `State.Route` and enters at the top, where a router, a `br_table`
 * on that number, passes it inward.
 */

/** Arranges the blocks that `root` reaches. */
export function structureRegion(root: Block): Region {
  const blocks: Block[] = [];
  // Earlier successors are placed earlier, so listing the fall-through first keeps the order of the guest's own code.
  const graph = new ListGraph(root, ({ successors }) => successors.toReversed());
  const items = place(structure(graph, 'first'), undefined, blocks);
  for (const block of blocks) for (const successor of block.successors) successor.predecessors.push(block);
  root.isEntry = true;
  let routes = 0;
  for (const block of blocks) {
    const { parent } = block;
    if (parent?.header === block) block.isEntry = true;
    const enteredSideways = parent && block.predecessors.some((from) => !parent.contains(from));
    if (block !== root && (block.isEntry || enteredSideways)) block.route = ++routes;
  }
  return { root, items, blocks };
}

/** Gives each block its position and its loop. */
function place(items: readonly StructuredItem<Block>[], parent: Loop | undefined, placed: Block[]): (Block | Loop)[] {
  return items.map((item) => {
    if ('node' in item) {
      item.node.parent = parent;
      item.node.position = placed.push(item.node) - 1;
      return item.node;
    }
    const loop = new Loop(item.entries[0]);
    loop.parent = parent;
    loop.items = place(item.body, loop, placed);
    loop.end = placed.length;
    return loop;
  });
}
