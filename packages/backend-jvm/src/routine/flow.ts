import { Block, type Routine, type Step } from './routine.ts';
import { integer } from './steps.ts';

const SEEN = -2;
/** A switch with more cases is cut into several, so that no block is too large for a method. */
const MOST_CASES = 256;
const CASES_AFTER_CUTTING = 64;

function isEmpty({ moves, steps, exit }: Block): boolean {
  return exit.kind === 'goto' && moves.length === 0 && steps.every(({ form }) => form === 'position');
}

/** The first block on the way that does anything, or one of a circle of empty blocks. */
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
  const [entry] = routine.blocks;
  const order: Block[] = [];
  const path = [{ block: entry, remaining: entry.successors.length }];
  while (path.length > 0) {
    const top = path[path.length - 1];
    if (top.remaining === 0) {
      order.push(top.block);
      path.pop();
      continue;
    }
    const block = skipEmpty(top.block.successors[--top.remaining]);
    top.block.successors[top.remaining] = block;
    if (block.index === SEEN) continue;
    block.index = SEEN;
    path.push({ block, remaining: block.successors.length });
  }
  routine.blocks = order.reverse();
  for (let index = 0; index < order.length; index++) order[index].index = index;
}

/** By block index. */
export function predecessorsOf({ blocks }: Routine): Block[][] {
  const predecessors = blocks.map((): Block[] => []);
  for (const block of blocks) {
    for (const { index } of block.successors) if (predecessors[index].at(-1) !== block) predecessors[index].push(block);
  }
  return predecessors;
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
