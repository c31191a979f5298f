import { type Block, Loop, type Region } from './region.ts';

/*
 * WebAssembly can branch only forward out of a block, or back to the top of a loop. So the graph is arranged as nested
 * loops: each strongly connected component is one, and is arranged in turn without the edges to its header.
 *
 * Control sometimes has to enter a loop elsewhere than at its header: by a `goto`, or because the dispatcher resumes a
 * region at an inner loop. It then sets the `route` local and enters at the top, where a router passes it inward.
 */

/** Arranges the blocks that `root` reaches. */
export function structure(root: Block): Region {
  const ordered = reversePostorder(root);
  for (const block of ordered) for (const successor of block.successors) successor.predecessors.push(block);
  const blocks: Block[] = [];
  const items = arrange(ordered, undefined, blocks);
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

function reversePostorder(root: Block): Block[] {
  const order: Block[] = [];
  const seen = new Set([root]);
  const path = [{ block: root, successors: root.successors, next: 0 }];
  while (path.length > 0) {
    const top = path[path.length - 1];
    if (top.next === top.successors.length) {
      order.push(top.block);
      path.pop();
      continue;
    }
    const block = top.successors[top.next++];
    if (!seen.has(block)) path.push({ block, successors: block.successors, next: 0 });
    seen.add(block);
  }
  return order.reverse();
}

/** Kosaraju's algorithm: taken in reverse postorder, each block's component is all unplaced blocks that reach it. */
function arrange(members: readonly Block[], parent: Loop | undefined, placed: Block[]): (Block | Loop)[] {
  const unplaced = new Set(members);
  const items: (Block | Loop)[] = [];
  for (const first of members) {
    if (!unplaced.delete(first)) continue;
    const component = new Set([first]);
    const isHeader = first === parent?.header;
    if (!isHeader) {
      for (const block of component)
        for (const from of block.predecessors) if (unplaced.delete(from)) component.add(from);
    }
    if (isHeader || (component.size === 1 && !first.predecessors.includes(first))) {
      first.parent = parent;
      first.position = placed.push(first) - 1;
      items.push(first);
    } else {
      const loop = new Loop(first);
      loop.parent = parent;
      loop.items = arrange(
        members.filter((block) => component.has(block)),
        loop,
        placed,
      );
      loop.end = placed.length;
      items.push(loop);
    }
  }
  return items;
}
