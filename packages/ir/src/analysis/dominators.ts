import type { Block } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { reversePostorder } from './order.ts';

/** Which blocks lie on every path from the entry to which. It describes the function as it was when it was made. */
export class DominatorTree {
  /** The reachable blocks in reverse postorder. */
  readonly order: readonly Block[];
  /** The same blocks, each followed at once by those that it dominates, and otherwise in that order. */
  readonly preorder: readonly Block[];
  private readonly parents: (Block | undefined)[];
  /** By block id: its index in `preorder` (-1 if unreachable), and how many blocks it dominates. */
  private readonly starts: Int32Array;
  private readonly sizes: Int32Array;

  constructor(fn: IrFunction) {
    this.order = reversePostorder(fn);
    const parentRanks = immediateDominators(fn, this.order);
    this.parents = new Array(fn.blockLimit).fill(undefined);
    this.starts = new Int32Array(fn.blockLimit).fill(-1);
    this.sizes = new Int32Array(fn.blockLimit);
    for (let rank = this.order.length - 1; rank >= 0; rank--) {
      const { id } = this.order[rank];
      this.sizes[id]++;
      if (rank === 0) break;
      const parent = this.order[parentRanks[rank]];
      this.parents[id] = parent;
      this.sizes[parent.id] += this.sizes[id];
    }

    const preorder = this.order.slice();
    const nextChildStart = new Int32Array(fn.blockLimit);
    for (const block of this.order) {
      const parent = this.parents[block.id];
      const start = parent ? nextChildStart[parent.id] : 0;
      if (parent) nextChildStart[parent.id] += this.sizes[block.id];
      this.starts[block.id] = start;
      nextChildStart[block.id] = start + 1;
      preorder[start] = block;
    }
    this.preorder = preorder;
  }

  /** The immediate dominator. The entry block and unreachable blocks have none. */
  parent(block: Block): Block | undefined {
    return this.parents[block.id];
  }

  isReachable(block: Block): boolean {
    return this.starts[block.id] >= 0;
  }

  /** In constant time. A reachable block dominates itself. */
  dominates(above: Block, below: Block): boolean {
    const distance = this.starts[below.id] - this.starts[above.id];
    return distance >= 0 && distance < this.sizes[above.id];
  }
}

/** The iterative algorithm of Cooper, Harvey and Kennedy, on ranks in reverse postorder. */
function immediateDominators(fn: IrFunction, order: readonly Block[]): Int32Array {
  const ranks = new Int32Array(fn.blockLimit).fill(-1);
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank].id] = rank;
  const parents = new Int32Array(order.length).fill(-1);
  parents[0] = 0;
  // A climb marks its way, and a later climb for the same block stops at a mark. Without this, the join after a long
  // `else if` chain would take quadratic time.
  const marks = new Int32Array(order.length);
  let mark = 0;
  for (let changed = true; changed; ) {
    changed = false;
    for (let rank = 1; rank < order.length; rank++) {
      let common = -1;
      mark++;
      for (const { from } of order[rank].predecessors) {
        let other = ranks[from.id];
        if (other < 0 || parents[other] < 0) continue;
        if (common < 0) common = other;
        while (other !== common && marks[other] !== mark) {
          if (other > common) {
            marks[other] = mark;
            other = parents[other];
          } else {
            marks[common] = mark;
            common = parents[common];
          }
        }
      }
      changed ||= parents[rank] !== common;
      parents[rank] = common;
    }
  }
  return parents;
}
