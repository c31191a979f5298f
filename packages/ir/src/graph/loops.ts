import type { DepthFirstWalk } from './depth-first.ts';
import type { Dominators } from './dominators.ts';

/** What `findLoops` fills in on each of the caller's loop objects. */
export interface LoopRecord<Node, Loop> {
  readonly header: Node;
  parent: Loop | undefined;
  /** 1 for an outermost loop. */
  depth: number;
  /** 0 for an innermost loop, else one more than that of the highest loop inside. */
  height: number;
  /** False if the loop, or one inside it, can be entered elsewhere than at its header. */
  isNatural: boolean;
}

/** A graph's loops. */
export interface LoopNest<Loop> {
  /** Each comes before the loop around it. */
  readonly loops: Loop[];
  /** By a node's index, the innermost loop around it. */
  readonly innermost: (Loop | undefined)[];
}

/**
 * Finds a graph's loops. Given dominators, it finds the natural loops alone. Given a depth-first walk, it finds every
 * cycle, and the header of a cycle with several entries is the one that the walk reached first.
 *
 * A node is a header if an edge returns to it from its own subtree, in the dominator tree or the walk. The loop is the
 * part of that subtree that reaches such an edge. Inner headers come later in reverse postorder, so going backwards
 * finds inner loops first, and the search for an outer loop steps over each of them at once.
 */
export function findLoops<Node, Loop extends LoopRecord<Node, Loop>>(
  tree: Dominators<Node> | DepthFirstWalk<Node>,
  create: (header: Node) => Loop,
): LoopNest<Loop> {
  const { graph, order } = tree;
  const isBelow = 'dominates' in tree ? tree.dominates.bind(tree) : tree.isAncestor.bind(tree);
  const innermost: (Loop | undefined)[] = new Array(graph.indexLimit).fill(undefined);
  const loops: Loop[] = [];
  const outermost = new Map<Loop, Loop>();
  const pending: Node[] = [];

  /** Queues a node's predecessors in the header's subtree, and says whether those were all the reachable ones. */
  const queuePredecessors = (node: Node, header: Node): boolean => {
    let isEnclosed = true;
    for (let position = graph.predecessorCount(node) - 1; position >= 0; position--) {
      const from = graph.predecessor(node, position);
      if (isBelow(header, from)) pending.push(from);
      else if (node !== header && isBelow(graph.entry, from)) isEnclosed = false;
    }
    return isEnclosed;
  };

  for (let rank = order.length - 1; rank >= 0; rank--) {
    const header = order[rank];
    queuePredecessors(header, header);
    if (pending.length === 0) continue;
    const loop = create(header);
    loops.push(loop);
    innermost[graph.indexOf(header)] = loop;
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      const known = innermost[graph.indexOf(node)];
      const inner = known && representative(outermost, known);
      if (inner === loop) continue;
      if (inner) {
        inner.parent = loop;
        outermost.set(inner, loop);
        loop.height = Math.max(loop.height, inner.height + 1);
        loop.isNatural &&= inner.isNatural;
      } else {
        innermost[graph.indexOf(node)] = loop;
      }
      if (!queuePredecessors(inner ? inner.header : node, header)) loop.isNatural = false;
    }
  }
  for (const loop of loops.toReversed()) loop.depth = (loop.parent?.depth ?? 0) + 1;
  return { loops, innermost };
}

/** The outermost loop found so far around a loop, by union-find with path compression. */
function representative<Loop>(outermost: Map<Loop, Loop>, loop: Loop): Loop {
  let root = loop;
  for (let next = outermost.get(root); next; next = outermost.get(root)) root = next;
  for (let at = loop; at !== root; ) {
    const next = outermost.get(at) as Loop;
    outermost.set(at, root);
    at = next;
  }
  return root;
}
