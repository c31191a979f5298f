import { type Block, type DominatorTree, type Edge, type IrFunction, isLeaf, type Value } from '@callframe/ir';

/** Only loops with fewer levels of loops inside than this are optimised, so work on each loop's blocks stays linear. */
const HEIGHT_LIMIT = 6;

/** A natural loop: a header, and the blocks that reach it again without leaving what it dominates. */
export class Loop {
  readonly header: Block;
  parent: Loop | undefined;
  /** 1 for an outermost loop. */
  depth = 1;
  /** 0 for an innermost loop. */
  height = 0;
  /** In reverse postorder, those of inner loops included. */
  readonly blocks: Block[] = [];
  private readonly forest: LoopForest;

  constructor(forest: LoopForest, header: Block) {
    this.forest = forest;
    this.header = header;
  }

  contains(block: Block): boolean {
    let loop = this.forest.loopOf(block);
    while (loop && loop.height < this.height) loop = loop.parent;
    return loop === this;
  }

  /** Whether a value is defined outside the loop. */
  isInvariant(value: Value): boolean {
    const { fn } = this.forest;
    return isLeaf(fn.op(value)) || !this.contains(fn.blockOf(value));
  }

  get entries(): Edge[] {
    return this.header.predecessors.filter((edge) => !this.contains(edge.from));
  }

  get backEdges(): Edge[] {
    return this.header.predecessors.filter((edge) => this.contains(edge.from));
  }

  get exits(): Edge[] {
    const exits: Edge[] = [];
    for (const block of this.blocks) for (const edge of block.successors) if (!this.contains(edge.to)) exits.push(edge);
    return exits;
  }
}

/** A function's loops. A cycle with several entries (an irreducible one) is not a loop here. */
export class LoopForest {
  readonly fn: IrFunction;
  /** The loops that are worth optimising, each before the one around it. */
  readonly innerFirst: readonly Loop[];
  private readonly innermost: (Loop | undefined)[];

  constructor(fn: IrFunction, tree: DominatorTree) {
    this.fn = fn;
    this.innermost = new Array(fn.blockLimit).fill(undefined);
    const loops: Loop[] = [];
    const outermost = new Map<Loop, Loop>();
    for (let rank = tree.order.length - 1; rank > 0; rank--) {
      const header = tree.order[rank];
      if (!isLoopHeader(tree, header)) continue;
      const latches = header.predecessors.map((edge) => edge.from).filter((from) => tree.dominates(header, from));
      loops.push(this.gather(header, latches, outermost));
    }
    for (const loop of loops.toReversed()) loop.depth = (loop.parent?.depth ?? 0) + 1;
    for (const block of tree.order) {
      for (let loop = this.loopOf(block); loop && loop.height < HEIGHT_LIMIT; loop = loop.parent)
        loop.blocks.push(block);
    }
    this.innerFirst = loops.filter((loop) => loop.height < HEIGHT_LIMIT);
  }

  /** The innermost loop around a block. */
  loopOf(block: Block): Loop | undefined {
    return this.innermost[block.id];
  }

  depthOf(block: Block): number {
    return this.loopOf(block)?.depth ?? 0;
  }

  /** Records a block that was made after the analysis. */
  place(block: Block, loop: Loop | undefined): void {
    this.innermost[block.id] = loop;
    for (let outer = loop; outer && outer.height < HEIGHT_LIMIT; outer = outer.parent) outer.blocks.push(block);
  }

  /** Walks back from the latches, stepping over each inner loop at once. */
  private gather(header: Block, pending: Block[], outermost: Map<Loop, Loop>): Loop {
    const loop = new Loop(this, header);
    this.innermost[header.id] = loop;
    for (let block = pending.pop(); block; block = pending.pop()) {
      const known = this.loopOf(block);
      const inner = known && representative(outermost, known);
      if (inner === loop) continue;
      if (inner) {
        inner.parent = loop;
        outermost.set(inner, loop);
        loop.height = Math.max(loop.height, inner.height + 1);
      } else {
        this.innermost[block.id] = loop;
      }
      for (const { from } of (inner?.header ?? block).predecessors) pending.push(from);
    }
    return loop;
  }
}

export function isLoopHeader(tree: DominatorTree, block: Block): boolean {
  for (const { from } of block.predecessors) if (tree.dominates(block, from)) return true;
  return false;
}

/** The outermost loop found so far around a loop, by union-find. */
function representative(outermost: Map<Loop, Loop>, loop: Loop): Loop {
  let root = loop;
  for (let next = outermost.get(root); next; next = outermost.get(root)) root = next;
  for (let at = loop; at !== root; ) {
    const next = outermost.get(at) as Loop;
    outermost.set(at, root);
    at = next;
  }
  return root;
}
