import { type Block, type DominatorTree, type Edge, type IrFunction, isLeaf, type Value } from '@callframe/ir';
import { findLoops, type LoopRecord } from '@callframe/ir/graph';

/** Only loops with fewer levels of loops inside than this are optimised, so work on each loop's blocks stays linear. */
const HEIGHT_LIMIT = 6;

/** A natural loop: a header, and the blocks that reach it again without leaving what it dominates. */
export class Loop implements LoopRecord<Block, Loop> {
  readonly header: Block;
  parent: Loop | undefined;
  depth = 1;
  height = 0;
  isNatural = true;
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
    const { loops, innermost } = findLoops<Block, Loop>(tree, (header) => new Loop(this, header));
    this.innermost = innermost;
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
}

export function isLoopHeader(tree: DominatorTree, block: Block): boolean {
  for (const { from } of block.predecessors) if (tree.dominates(block, from)) return true;
  return false;
}
