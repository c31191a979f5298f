import type { Graph } from './graph.ts';

/**
 * Finds where variables are live, one variable at a time, by walking back from its reads until it meets writes. That
 * takes time in proportion to the answer, where bit sets would take the number of nodes times that of variables.
 *
 * For each variable, call `start`, then `write` and `read` for the nodes that access it, and then `solve`.
 */
export class Liveness<Node> {
  /**
   * For each node, the number of the latest variable that the node writes; the arrays below work the same way. A new
   * variable takes a new number, so no array is ever cleared.
   */
  private readonly written: number[];
  private readonly liveIn: number[];
  private readonly liveOut: number[];
  private stamp = 0;
  private found: Node[] = [];

  constructor(private readonly graph: Graph<Node>) {
    this.written = new Array(graph.indexLimit).fill(0);
    this.liveIn = new Array(graph.indexLimit).fill(0);
    this.liveOut = new Array(graph.indexLimit).fill(0);
  }

  /** Forgets the previous variable. */
  start(): void {
    this.stamp++;
    this.found = [];
  }

  /** Notes that a node writes the variable. */
  write(node: Node): void {
    this.written[this.graph.indexOf(node)] = this.stamp;
  }

  /** Notes that a node reads the variable before any write of its own. */
  read(node: Node): void {
    const index = this.graph.indexOf(node);
    if (this.liveIn[index] !== this.stamp) this.found.push(node);
    this.liveIn[index] = this.stamp;
  }

  /**
   * The nodes at whose start the variable is live, with those given to `read` first. The caller may keep the array. The
   * search gives up, and its answers are incomplete, if it finds more than `limit`.
   */
  solve(limit: number = this.graph.indexLimit): Node[] {
    const { graph, found, stamp } = this;
    for (let next = 0; next < found.length && found.length <= limit; next++) {
      const node = found[next];
      for (let position = 0, count = graph.predecessorCount(node); position < count; position++) {
        const from = graph.predecessor(node, position);
        const index = graph.indexOf(from);
        this.liveOut[index] = stamp;
        if (this.written[index] === stamp || this.liveIn[index] === stamp) continue;
        this.liveIn[index] = stamp;
        found.push(from);
      }
    }
    return found;
  }

  isWrittenIn(node: Node): boolean {
    return this.written[this.graph.indexOf(node)] === this.stamp;
  }

  /** Whether the variable is live at a node's start. It is known once `solve` has run. */
  isLiveIn(node: Node): boolean {
    return this.liveIn[this.graph.indexOf(node)] === this.stamp;
  }

  /** Whether the variable is live at a node's end. It is known once `solve` has run. */
  isLiveOut(node: Node): boolean {
    return this.liveOut[this.graph.indexOf(node)] === this.stamp;
  }
}
