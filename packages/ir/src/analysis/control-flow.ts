// The analyses of `../graph`, on a function's blocks.
import { DepthFirstWalk } from '../graph/depth-first.ts';
import { Dominators } from '../graph/dominators.ts';
import type { Graph } from '../graph/graph.ts';
import type { Block } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';

/** A function's blocks as a graph for `@callframe/ir/graph`. A block's index is its `id`. */
export class BlockGraph implements Graph<Block> {
  readonly entry: Block;
  readonly indexLimit: number;

  constructor(fn: IrFunction) {
    this.entry = fn.entry;
    this.indexLimit = fn.blockLimit;
  }

  indexOf(block: Block): number {
    return block.id;
  }

  successorCount(block: Block): number {
    return block.successors.length;
  }

  successor(block: Block, position: number): Block {
    return block.successors[position].to;
  }

  predecessorCount(block: Block): number {
    return block.predecessors.length;
  }

  predecessor(block: Block, position: number): Block {
    return block.predecessors[position].from;
  }
}

/** Which blocks lie on every path from the entry to which. It describes the function as it was when it was made. */
export class DominatorTree extends Dominators<Block> {
  constructor(fn: IrFunction) {
    super(new BlockGraph(fn));
  }
}

/**
 * The reachable blocks, each before its successors except along the back edges of loops. Where there is a choice,
 * a terminator's earlier successor comes earlier.
 */
export function reversePostorder(fn: IrFunction): Block[] {
  return new DepthFirstWalk(new BlockGraph(fn)).order as Block[];
}
