import type { Graph } from './graph.ts';
import { intTable } from './storage.ts';

/** One depth-first walk from a graph's entry. */
export class DepthFirstWalk<Node> {
  /**
   * The reachable nodes in reverse postorder: each comes before its successors, except along an edge that closes a
   * cycle. Where there is a choice, a node's earlier successor comes earlier.
   */
  readonly order: readonly Node[];
  /** By index: how many nodes had been finished when the node was entered, and when it was finished itself. */
  private readonly finishedBefore: Int32Array;
  private readonly finishedAfter: Int32Array;

  constructor(readonly graph: Graph<Node>) {
    const before = intTable(graph.indexLimit).fill(-1);
    const after = intTable(graph.indexLimit);
    const postorder: Node[] = [];
    const path = [graph.entry];
    const unvisited = intTable(graph.indexLimit);
    unvisited[0] = graph.successorCount(graph.entry);
    before[graph.indexOf(graph.entry)] = 0;
    for (let top = 0; top >= 0; ) {
      const node = path[top];
      if (unvisited[top] === 0) {
        after[graph.indexOf(node)] = postorder.push(node);
        top--;
        continue;
      }
      const next = graph.successor(node, --unvisited[top]);
      const index = graph.indexOf(next);
      if (before[index] >= 0) continue;
      before[index] = postorder.length;
      path[++top] = next;
      unvisited[top] = graph.successorCount(next);
    }
    this.order = postorder.reverse();
    this.finishedBefore = before;
    this.finishedAfter = after;
  }

  /** The node's position in `order`, or -1 if it cannot be reached. */
  rankOf(node: Node): number {
    const finished = this.finishedAfter[this.graph.indexOf(node)];
    return finished > 0 ? this.order.length - finished : -1;
  }

  /** Whether the walk reached `below` by way of `above`. A node is its own ancestor. */
  isAncestor(above: Node, below: Node): boolean {
    const index = this.graph.indexOf(above);
    const finished = this.finishedAfter[this.graph.indexOf(below)];
    return finished > this.finishedBefore[index] && finished <= this.finishedAfter[index];
  }
}
