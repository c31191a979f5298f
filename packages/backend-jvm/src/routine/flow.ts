import { DepthFirstWalk, type Graph, ListGraph } from '@callframe/ir/graph';
import { Block, type Routine, type Step } from './routine.ts';
import { integer } from './steps.ts';

/** A switch with more cases is cut into several, so that no block is too large for a method. */
const MOST_CASES = 256;
const CASES_AFTER_CUTTING = 64;

function isEmpty({ moves, steps, exit }: Block): boolean {
  return exit.kind === 'goto' && moves.length === 0 && steps.every(({ form }) => form === 'position');
}

/**
 * Follows jumps through empty blocks to the first block that does something. In a cycle of empty blocks it stops at one
 * of them.
 */
function skipEmpty(start: Block): Block {
  if (!isEmpty(start)) return start;
  const passed = new Set<Block>();
  let block = start;
  for (; isEmpty(block) && !passed.has(block); block = block.successors[0]) passed.add(block);
  for (const each of passed) each.successors[0] = block;
  return block;
}

/** Lists the blocks that the first one reaches in reverse postorder, leaving out the empty ones, and numbers them. */
export function arrange(routine: Routine): void {
  const graph = new ListGraph(routine.blocks[0], (block) => {
    block.successors = block.successors.map(skipEmpty);
    return block.successors;
  });
  routine.blocks = [...new DepthFirstWalk(graph).order];
  for (const [index, block] of routine.blocks.entries()) block.index = index;
}

/** An arranged routine as a graph. */
export class RoutineGraph implements Graph<Block> {
  readonly entry: Block;
  readonly indexLimit: number;
  /** By block index. */
  readonly predecessors: Block[][];

  constructor({ blocks }: Routine) {
    this.entry = blocks[0];
    this.indexLimit = blocks.length;
    this.predecessors = blocks.map(() => []);
    for (const block of blocks) {
      for (const { index } of block.successors)
        if (this.predecessors[index].at(-1) !== block) this.predecessors[index].push(block);
    }
  }

  indexOf(block: Block): number {
    return block.index;
  }

  successorCount(block: Block): number {
    return block.successors.length;
  }

  successor(block: Block, position: number): Block {
    return block.successors[position];
  }

  predecessorCount(block: Block): number {
    return this.predecessors[block.index].length;
  }

  predecessor(block: Block, position: number): Block {
    return this.predecessors[block.index][position];
  }
}

export type Case = readonly [key: number, target: Block];

/** Whether `switchOn` will repeat the steps that give the key. */
export function needsCutting(caseCount: number): boolean {
  return caseCount > MOST_CASES;
}

/** Ends a block with a switch on the int that `key` pushes. The cases ascend. */
export function switchOn(block: Block, key: readonly Step[], cases: readonly Case[], otherwise: Block): Block {
  const most = needsCutting(cases.length) ? CASES_AFTER_CUTTING : MOST_CASES;
  const cut = (start: Block, part: readonly Case[]): Block => {
    start.steps.push(...key);
    if (part.length <= most) {
      const keys = part.map(([each]) => each);
      return start.end({ kind: 'switch', keys }, otherwise, ...part.map(([, target]) => target));
    }
    const middle = part.length >> 1;
    start.steps.push(integer(part[middle][0]));
    const halves = [part.slice(0, middle), part.slice(middle)].map((half) => cut(new Block(), half));
    return start.end({ kind: 'if', mnemonic: 'if_icmplt' }, ...halves);
  };
  return cut(block, cases);
}

/** Ends a block with a switch on a key that is surely the index of a target. */
export function chooseAmong(block: Block, key: readonly Step[], targets: readonly Block[]): Block {
  if (targets.length === 2) {
    block.steps.push(...key);
    return block.end({ kind: 'if', mnemonic: 'ifeq' }, ...targets);
  }
  const cases = targets.slice(0, -1).map((target, index): Case => [index, target]);
  return switchOn(block, key, cases, targets[targets.length - 1]);
}
