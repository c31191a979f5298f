import type { Block } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';

/**
 * The reachable blocks, each before its successors except along the back edges of loops. Where there is a choice,
 * a terminator's earlier successor comes earlier.
 */
export function reversePostorder(fn: IrFunction): Block[] {
  const order: Block[] = [];
  /** For each block on the path, one more than the number of successors left to visit; 0 for blocks not yet seen. */
  const remaining = new Int32Array(fn.blockLimit);
  const path = [fn.entry];
  remaining[fn.entry.id] = fn.entry.successors.length + 1;
  while (path.length > 0) {
    const block = path[path.length - 1];
    if (remaining[block.id] === 1) {
      order.push(block);
      path.pop();
      continue;
    }
    const { to } = block.successors[--remaining[block.id] - 1];
    if (remaining[to.id] !== 0) continue;
    remaining[to.id] = to.successors.length + 1;
    path.push(to);
  }
  return order.reverse();
}
