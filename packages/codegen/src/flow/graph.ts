import { type Graph, shortList } from '@callframe/ir/graph';

/** How control leaves a block. */
export enum Ending {
  /** By its one exit. */
  Jump,
  /** By its first exit if a condition holds, else by its second. */
  Branch,
  /** By a jump through a table. */
  Table,
  /** By removing the frame, and then returning or making a tail call. */
  Return,
  /** By no edge at all, as at a trap or a long jump. */
  DeadEnd,
}

/** A basic block of machine code. */
export class Block {
  /** Its place in `MachineCode.blocks`. */
  index: number;
  instructions: number[] = [];
  entries: Edge[] = shortList();
  readonly exits: Edge[] = shortList();
  /** How often it is expected to run for each call of the function. */
  frequency = 1;
  ending = Ending.Jump;
  /** The innermost loop around it. */
  loop: Loop | undefined = undefined;
  /** Its place in reverse postorder, in which a block comes after all that dominate it; -1 if it cannot be reached. */
  rank = -1;

  constructor(index: number) {
    this.index = index;
  }
}

/** A way from one block to another. */
export class Edge {
  readonly from: Block;
  readonly to: Block;
  /** A relative weight until the flow is analysed, and then the share of `from`'s runs that leave this way. */
  probability: number;
  /** The edge's copies, each as the operand that it writes. The operand that it reads is the next one. */
  readonly copies: number[] = [];

  constructor(from: Block, to: Block, weight: number) {
    this.from = from;
    this.to = to;
    this.probability = weight;
  }

  get frequency(): number {
    return this.from.frequency * this.probability;
  }

  get isBackward(): boolean {
    return this.to.rank <= this.from.rank;
  }
}

/** A cycle in the flow graph, with the blocks that can reach its header again. */
export class Loop {
  readonly header: Block;
  parent: Loop | undefined = undefined;
  /** 1 for an outermost loop. */
  depth = 1;
  /** The loop's blocks in reverse postorder, with those of inner loops. */
  readonly blocks: Block[] = [];
  /** Whether the header is the only way in. */
  isNatural = true;
  /** 0 for an innermost loop. */
  height = 0;
  /** The expected trip count: how often the header runs each time that the loop is entered. */
  trips = 1;

  constructor(header: Block) {
    this.header = header;
  }

  contains(block: Block): boolean {
    let loop = block.loop;
    while (loop && loop.depth > this.depth) loop = loop.parent;
    return loop === this;
  }
}

/** Blocks as the shared graph analyses read them. */
export class MachineGraph implements Graph<Block> {
  readonly entry: Block;
  readonly indexLimit: number;

  constructor(blocks: readonly Block[]) {
    this.entry = blocks[0];
    this.indexLimit = blocks.length;
  }

  indexOf(block: Block): number {
    return block.index;
  }

  successorCount(block: Block): number {
    return block.exits.length;
  }

  successor(block: Block, position: number): Block {
    return block.exits[position].to;
  }

  predecessorCount(block: Block): number {
    return block.entries.length;
  }

  predecessor(block: Block, position: number): Block {
    return block.entries[position].from;
  }
}
