import { type Component, stronglyConnectedComponents } from '@callframe/ir/graph';

/** The groups of mutually recursive functions, each after all that it calls. Callees outside the graph are left out. */
export function calleesFirst(graph: ReadonlyMap<string, ReadonlySet<string>>): Component<string>[] {
  const calleesOf = (name: string): string[] => [...(graph.get(name) ?? [])].filter((callee) => graph.has(callee));
  return stronglyConnectedComponents(graph.keys(), (name) => calleesOf(name).reverse());
}
