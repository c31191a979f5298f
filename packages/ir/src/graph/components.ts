/** Nodes that all reach one another, or one node that is on no cycle. */
export interface Component<Node> {
  /** In the order in which the search found them. */
  readonly members: Node[];
  /** False for a single node without an edge to itself. */
  readonly isCyclic: boolean;
}

/**
 * The strongly connected components of all that the `roots` reach, each after the components that it has edges to.
 *
 * This is Tarjan's algorithm. A depth-first search keeps the nodes whose component is not yet known on a stack, and
 * notes for each the lowest place in that stack that its subtree has an edge to. A node that finishes without reaching
 * below its own place is the first of its component, which is then that node and all above it.
 */
export function stronglyConnectedComponents<Node>(
  roots: Iterable<Node>,
  successorsOf: (node: Node) => readonly Node[],
): Component<Node>[] {
  const components: Component<Node>[] = [];
  /**
   * The low link of Tarjan's algorithm. It becomes infinite once the node's component is known, so that later edges to
   * the node have no effect.
   */
  const lowest = new Map<Node, number>();
  const stack: Node[] = [];
  const path: { node: Node; place: number; successors: readonly Node[]; next: number }[] = [];
  const enter = (node: Node): void => {
    lowest.set(node, stack.length);
    path.push({ node, place: stack.push(node) - 1, successors: successorsOf(node), next: 0 });
  };
  for (const root of roots) {
    if (!lowest.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { node, place, successors } = top;
      const own = lowest.get(node) as number;
      if (top.next < successors.length) {
        const reached = lowest.get(successors[top.next]);
        if (reached === undefined) enter(successors[top.next]);
        else {
          lowest.set(node, Math.min(own, reached));
          top.next++;
        }
        continue;
      }
      path.pop();
      if (own < place) continue;
      const members = stack.splice(place);
      for (const member of members) lowest.set(member, Number.POSITIVE_INFINITY);
      components.push({ members, isCyclic: members.length > 1 || successors.includes(node) });
    }
  }
  return components;
}
