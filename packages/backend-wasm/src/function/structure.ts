// Structured control flow from any graph.
//
// The strongly connected parts of a graph can be put in a row so that every edge between them goes forwards, and a
// forward edge is a branch out of a `block`. A part with a cycle becomes a `loop`: the edges to its entries are set
// aside, as branches to the loop's start, and what remains of it is arranged in the same way. A loop with several
// entries, as `goto` can make, starts with a test of a variable that says which of them is meant.

export interface Loop<Node> {
  readonly entries: readonly Node[];
  readonly body: readonly Item<Node>[];
}

export type Item<Node> = { readonly node: Node } | Loop<Node>;

/** The nodes that the first reaches, as a row of single nodes and loops. No edge may lead to the first. */
export function structure<Node>(first: Node, successorsOf: (node: Node) => readonly Node[]): Item<Node>[] {
  const successors = new Map<Node, readonly Node[]>([[first, successorsOf(first)]]);
  const predecessors = new Map<Node, Node[]>([[first, []]]);
  for (const [from, targets] of successors) {
    for (const to of targets) {
      if (!successors.has(to)) successors.set(to, successorsOf(to));
      predecessors.get(to)?.push(from) ?? predecessors.set(to, [from]);
    }
  }
  const after = (node: Node): readonly Node[] => successors.get(node) ?? [];
  const before = (node: Node): readonly Node[] => predecessors.get(node) ?? [];

  // Kosaraju's algorithm: in reverse postorder, all that reaches a node and is not yet placed is one part with it.
  const arrange = (region: ReadonlySet<Node>, entries: ReadonlySet<Node>): Item<Node>[] => {
    const unplaced = new Set(reversePostorder(entries, (node) => after(node).filter((to) => region.has(to))));
    const items: Item<Node>[] = [];
    for (const node of unplaced) {
      const part = new Set([node]);
      for (const member of entries.has(node) ? [] : part) {
        for (const from of before(member)) if (unplaced.has(from) && !entries.has(from)) part.add(from);
      }
      for (const member of part) unplaced.delete(member);
      if (entries.has(node) || (part.size === 1 && !after(node).includes(node))) {
        items.push({ node });
      } else {
        const inner = [...part].filter((member) => before(member).some((from) => !part.has(from)));
        items.push({ entries: inner, body: arrange(part, new Set(inner)) });
      }
    }
    return items;
  };
  return arrange(new Set(successors.keys()), new Set([first]));
}

/** Edges that lead to a root are ignored. */
function reversePostorder<Node>(roots: ReadonlySet<Node>, successorsOf: (node: Node) => Node[]): Node[] {
  const order: Node[] = [];
  const seen = new Set(roots);
  const path = [...roots].map((node) => ({ node, left: successorsOf(node) }));
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.left.pop();
    if (next === undefined) {
      order.push(top.node);
      path.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      path.push({ node: next, left: successorsOf(next) });
    }
  }
  return order.reverse();
}
