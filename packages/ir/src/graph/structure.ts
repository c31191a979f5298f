// Structured control flow from any graph, for languages such as WebAssembly that can only branch forwards out of a
// block or back to the start of a loop.
//
// The strongly connected components of a graph can be put in a row so that every edge between them goes forwards. A
// component with a cycle becomes a loop: the edges to its entries are set aside, as branches to the loop's start, and
// what remains of the component is arranged in the same way.
import { DepthFirstWalk } from './depth-first.ts';
import type { Graph } from './graph.ts';

/** A cycle of the graph. Within `body`, every edge that does not lead to one of `entries` goes forwards. */
export interface StructuredLoop<Node> {
  readonly entries: readonly Node[];
  readonly body: readonly StructuredItem<Node>[];
}

/** A node that stands alone, or a loop. */
export type StructuredItem<Node> = { readonly node: Node } | StructuredLoop<Node>;

/**
 * The reachable nodes, as a row of single nodes and loops.
 *
 * A cycle that can be entered at several nodes, as `goto` can make, lists `all` of them as its entries by default. With
 * `first`, it lists one, and the caller must lead control from the loop's start to the others.
 */
export function structure<Node>(graph: Graph<Node>, entries: 'all' | 'first' = 'all'): StructuredItem<Node>[] {
  const predecessorsOf = (node: Node): Node[] =>
    Array.from({ length: graph.predecessorCount(node) }, (_, position) => graph.predecessor(node, position));

  // Kosaraju's algorithm: in reverse postorder, a node's component is every unplaced node that reaches it.
  const arrange = (members: readonly Node[], headers: ReadonlySet<Node>): StructuredItem<Node>[] => {
    const unplaced = new Set(members.filter((node) => !headers.has(node)));
    const items: StructuredItem<Node>[] = [];
    for (const node of members) {
      if (headers.has(node)) items.push({ node });
      if (!unplaced.delete(node)) continue;
      const component = new Set([node]);
      let isCycle = false;
      for (const member of component) {
        for (let position = graph.predecessorCount(member) - 1; position >= 0; position--) {
          const from = graph.predecessor(member, position);
          if (unplaced.delete(from)) component.add(from);
          isCycle ||= component.has(from);
        }
      }
      items.push(isCycle ? loopOf(node, component) : { node });
    }
    return items;
  };

  const loopOf = (first: Node, component: ReadonlySet<Node>): StructuredLoop<Node> => {
    const isEntry = (node: Node): boolean =>
      node === first || predecessorsOf(node).some((from) => !component.has(from));
    const headers = new Set(entries === 'all' ? [...component].filter(isEntry) : [first]);
    return { entries: [...headers], body: arrange(orderWithin(graph, component, headers), headers) };
  };

  return arrange(new DepthFirstWalk(graph).order, new Set());
}

/** The reverse postorder of a component, without the edges that lead to its headers. */
function orderWithin<Node>(graph: Graph<Node>, component: ReadonlySet<Node>, headers: ReadonlySet<Node>): Node[] {
  const postorder: Node[] = [];
  const seen = new Set(headers);
  const path = [...headers].map((node) => ({ node, unvisited: graph.successorCount(node) }));
  for (let top = path.at(-1); top; top = path.at(-1)) {
    if (top.unvisited === 0) {
      postorder.push(top.node);
      path.pop();
      continue;
    }
    const node = graph.successor(top.node, --top.unvisited);
    if (component.has(node) && !seen.has(node)) path.push({ node, unvisited: graph.successorCount(node) });
    seen.add(node);
  }
  return postorder.reverse();
}
