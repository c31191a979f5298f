/**
 * A control-flow graph of any kind of node, as the analyses in this folder read it. Edges are reached by position, so
 * that a graph need not copy its own lists.
 */
export interface Graph<Node> {
  readonly entry: Node;
  /** Every node's index is below this. */
  readonly indexLimit: number;
  indexOf(node: Node): number;
  successorCount(node: Node): number;
  successor(node: Node, position: number): Node;
  predecessorCount(node: Node): number;
  predecessor(node: Node, position: number): Node;
}

/** The graph of the nodes that `entry` reaches, for nodes that know only their successors. It numbers them itself. */
export class ListGraph<Node> implements Graph<Node> {
  private readonly indices = new Map<Node, number>();
  private readonly successors: (readonly Node[])[] = [];
  private readonly predecessors: Node[][] = [[]];

  constructor(
    readonly entry: Node,
    successorsOf: (node: Node) => readonly Node[],
  ) {
    this.indices.set(entry, 0);
    for (const node of this.indices.keys()) {
      const targets = successorsOf(node);
      this.successors.push(targets);
      for (const target of targets) {
        if (!this.indices.has(target)) this.indices.set(target, this.predecessors.push([]) - 1);
        this.predecessors[this.indexOf(target)].push(node);
      }
    }
  }

  get indexLimit(): number {
    return this.indices.size;
  }

  /** -1 for a node that the entry does not reach. */
  indexOf(node: Node): number {
    return this.indices.get(node) ?? -1;
  }

  successorCount(node: Node): number {
    return this.successors[this.indexOf(node)].length;
  }

  successor(node: Node, position: number): Node {
    return this.successors[this.indexOf(node)][position];
  }

  predecessorCount(node: Node): number {
    return this.predecessors[this.indexOf(node)].length;
  }

  predecessor(node: Node, position: number): Node {
    return this.predecessors[this.indexOf(node)][position];
  }
}
