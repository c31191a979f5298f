import { DepthFirstWalk } from './depth-first.ts';
import type { Graph } from './graph.ts';
import { intTable } from './storage.ts';

/**
 * The dominator tree: a node dominates another if it lies on every path from the entry to that one. The tree describes
 * the graph as it was when the tree was made.
 */
export class Dominators<Node> {
  readonly graph: Graph<Node>;
  /** The reachable nodes in reverse postorder. */
  readonly order: readonly Node[];
  /** The same nodes, each followed at once by those that it dominates, and otherwise in that order. */
  readonly preorder: readonly Node[];
  private readonly parents: (Node | undefined)[];
  /** By index: the node's position in `preorder` (-1 if unreachable), and how many nodes it dominates. */
  private readonly starts: Int32Array;
  private readonly sizes: Int32Array;

  constructor(graph: Graph<Node>) {
    const walk = new DepthFirstWalk(graph);
    const { order } = walk;
    const parentRanks = immediateDominators(walk);
    this.graph = graph;
    this.order = order;
    this.parents = new Array(graph.indexLimit).fill(undefined);
    this.starts = intTable(graph.indexLimit).fill(-1);
    this.sizes = intTable(graph.indexLimit);
    for (let rank = order.length - 1; rank >= 0; rank--) {
      const index = graph.indexOf(order[rank]);
      this.sizes[index]++;
      if (rank === 0) break;
      const parent = order[parentRanks[rank]];
      this.parents[index] = parent;
      this.sizes[graph.indexOf(parent)] += this.sizes[index];
    }

    const preorder = order.slice();
    const nextChildStart = intTable(order.length).fill(1);
    this.starts[graph.indexOf(graph.entry)] = 0;
    for (let rank = 1; rank < order.length; rank++) {
      const index = graph.indexOf(order[rank]);
      const start = nextChildStart[parentRanks[rank]];
      nextChildStart[parentRanks[rank]] += this.sizes[index];
      nextChildStart[rank] = start + 1;
      this.starts[index] = start;
      preorder[start] = order[rank];
    }
    this.preorder = preorder;
  }

  /** The immediate dominator. The entry and unreachable nodes have none. */
  parent(node: Node): Node | undefined {
    return this.parents[this.graph.indexOf(node)];
  }

  isReachable(node: Node): boolean {
    return this.starts[this.graph.indexOf(node)] >= 0;
  }

  /** In constant time. A reachable node dominates itself. */
  dominates(above: Node, below: Node): boolean {
    const index = this.graph.indexOf(above);
    const distance = this.starts[this.graph.indexOf(below)] - this.starts[index];
    return distance >= 0 && distance < this.sizes[index];
  }
}

/**
 * The iterative algorithm of Cooper, Harvey and Kennedy, on ranks in reverse postorder. A node's immediate dominator is
 * the nearest common ancestor of its predecessors in the tree so far. An ancestor has a lower rank, so the common one
 * is found by always climbing from the higher of two ranks.
 */
function immediateDominators<Node>(walk: DepthFirstWalk<Node>): Int32Array {
  const { graph, order } = walk;
  const parents = intTable(order.length).fill(-1);
  parents[0] = 0;
  // A climb marks its way, and a later climb for the same node stops at a mark. Without this, the join after a long
  // `else if` chain would take quadratic time.
  const marks = intTable(order.length);
  let mark = 0;
  for (let changed = true; changed; ) {
    changed = false;
    for (let rank = 1; rank < order.length; rank++) {
      const node = order[rank];
      let common = -1;
      mark++;
      for (let position = 0, count = graph.predecessorCount(node); position < count; position++) {
        let other = walk.rankOf(graph.predecessor(node, position));
        if (other < 0 || parents[other] < 0) continue;
        if (common < 0) common = other;
        while (other !== common && marks[other] !== mark) {
          if (other > common) {
            marks[other] = mark;
            other = parents[other];
          } else {
            marks[common] = mark;
            common = parents[common];
          }
        }
      }
      changed ||= parents[rank] !== common;
      parents[rank] = common;
    }
  }
  return parents;
}
