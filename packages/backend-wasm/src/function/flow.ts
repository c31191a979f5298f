// Writes the `block`s and `loop`s of a structured graph, and the branches among them.

import type { StructuredItem as Item, StructuredLoop as Loop } from '@callframe/ir/graph';
import { type Label, ValueType } from '@callframe/isa-wasm';
import type { Code } from './code.ts';

function entriesOf<Node>(item: Item<Node>): readonly Node[] {
  return 'node' in item ? [item.node] : item.entries;
}

export class Flow<Node> {
  /** For each node, where a branch from the code now being written has to go to reach it. */
  private readonly labels = new Map<Node, Label>();
  /** The entries of loops that have several, each with the number by which the loop's start chooses it. */
  private readonly choices = new Map<Node, number>();
  /** The local that holds that number. */
  private choice = -1;
  /** The label that the current node falls through to if it does not branch. */
  private following: Label | undefined;

  constructor(
    private readonly code: Code,
    private readonly writeNode: (node: Node) => void,
  ) {}

  /** Each item but the first starts at the end of a block, which holds all the items before it. */
  write(items: readonly Item<Node>[], loop?: Loop<Node>): void {
    const { code } = this;
    const entries = new Set(loop?.entries);
    const isChosen = entries.size > 1;
    const labels = items.map((_, index) => (isChosen || index < items.length - 1 ? code.block() : undefined)).reverse();
    const starts = new Map(items.flatMap((item, index) => entriesOf(item).map((entry) => [entry, labels[index]])));
    for (const [node, label] of starts) if (label && !entries.has(node)) this.labels.set(node, label);
    for (const item of items) if ('entries' in item && item.entries.length > 1) this.number(item);
    if (isChosen) {
      const table = [...entries].flatMap((entry) => starts.get(entry) ?? []);
      code.get(this.choice).branchTable(table, table[0]);
    }
    for (const [index, item] of items.entries()) {
      if (labels[index]) code.end();
      this.following = labels[index + 1];
      if ('node' in item) {
        this.writeNode(item.node);
      } else {
        const start = code.loop();
        for (const entry of item.entries) this.labels.set(entry, start);
        this.write(item.body, item);
        code.end();
      }
    }
  }

  /** The label, if a plain branch to it is all that it takes to reach the node. */
  labelOf(node: Node): Label | undefined {
    return this.choices.has(node) ? undefined : this.labels.get(node);
  }

  /** Whether the present node can reach this one by doing nothing. */
  isNext(node: Node): boolean {
    return this.labels.get(node) === this.following;
  }

  /** Goes to a node. If `isLast`, no code of the current node follows, so control may fall through to the next item. */
  goTo(node: Node, isLast: boolean): void {
    const [choice, label] = [this.choices.get(node), this.labels.get(node)];
    if (choice !== undefined) this.code.integer(choice).set(this.choice);
    if (label && !(isLast && this.isNext(node))) this.code.branch(label);
  }

  private number({ entries }: Loop<Node>): void {
    if (this.choice < 0) this.choice = this.code.addLocal(ValueType.I32);
    for (const [index, entry] of entries.entries()) this.choices.set(entry, index);
  }
}
