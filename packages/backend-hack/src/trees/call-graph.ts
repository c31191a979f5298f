/** Functions that can all reach one another by calls. */
export interface Component {
  readonly members: readonly string[];
  readonly recursive: boolean;
}

/** The strongly connected components of a call graph, each after all that it calls (Tarjan's algorithm). */
export function calleesFirst(graph: ReadonlyMap<string, ReadonlySet<string>>): Component[] {
  const components: Component[] = [];
  /** For a function in `open`, the earliest place in `open` that it is known to reach; afterwards infinite. */
  const lowest = new Map<string, number>();
  const open: string[] = [];
  const path: { name: string; place: number; callees: string[] }[] = [];
  const enter = (name: string): void => {
    lowest.set(name, open.length);
    path.push({
      name,
      place: open.push(name) - 1,
      callees: [...(graph.get(name) ?? [])].filter((each) => graph.has(each)),
    });
  };
  for (const root of graph.keys()) {
    if (!lowest.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const callee = top.callees.at(-1);
      const own = lowest.get(top.name) ?? top.place;
      if (callee === undefined) {
        path.pop();
        if (own < top.place) continue;
        const members = open.splice(top.place);
        for (const member of members) lowest.set(member, Number.POSITIVE_INFINITY);
        components.push({ members, recursive: members.length > 1 || graph.get(top.name)?.has(top.name) === true });
      } else if (lowest.has(callee)) {
        lowest.set(top.name, Math.min(own, lowest.get(callee) ?? own));
        top.callees.pop();
      } else enter(callee);
    }
  }
  return components;
}
