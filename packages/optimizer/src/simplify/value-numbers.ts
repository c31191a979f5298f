import { type DominatorTree, type IrFunction, NO_VALUE, Op, TYPE_COUNT, type Value } from '@callframe/ir';
import { intTable } from '@callframe/ir/graph';

/**
 * The pure instructions met so far in a walk of the dominator tree, by what they compute. Nothing is ever taken out:
 * an entry that does not dominate the walk's place never will again, so the next instruction like it overwrites it.
 */
export class ValueNumbers {
  private readonly fn: IrFunction;
  private readonly tree: DominatorTree;
  private table: Int32Array;
  private count = 0;

  constructor(fn: IrFunction, tree: DominatorTree) {
    this.fn = fn;
    this.tree = tree;
    this.table = intTable(1 << (32 - Math.clz32(fn.valueLimit)));
  }

  /** An earlier instruction that computes the same and dominates this one. If there is none, this one is recorded. */
  match(instruction: Value): Value {
    const { fn } = this;
    const index = this.indexOf(instruction);
    const earlier = this.table[index] as Value;
    if (earlier && this.tree.dominates(fn.blockOf(earlier), fn.blockOf(instruction))) return earlier;
    this.table[index] = instruction;
    if (!earlier && ++this.count * 2 > this.table.length) this.grow();
    return NO_VALUE;
  }

  private indexOf(instruction: Value): number {
    const { fn, table } = this;
    let hash = fn.op(instruction) * TYPE_COUNT + fn.type(instruction);
    for (let index = fn.operandCount(instruction) - 1; index >= 0; index--) {
      hash = Math.imul(hash, 0x9e3779b1) + fn.operand(instruction, index);
    }
    hash = Math.imul(hash, 0x85ebca6b);
    let index = (hash ^ (hash >>> 15)) & (table.length - 1);
    while (table[index] && !this.isSame(table[index] as Value, instruction)) index = (index + 1) & (table.length - 1);
    return index;
  }

  private isSame(left: Value, right: Value): boolean {
    const { fn } = this;
    const count = fn.operandCount(left);
    if (fn.op(left) !== fn.op(right) || fn.type(left) !== fn.type(right) || count !== fn.operandCount(right))
      return false;
    for (let index = 0; index < count; index++) if (fn.operand(left, index) !== fn.operand(right, index)) return false;
    // Two pure calls of one function are equal, although each may have its own copy of the signature.
    return fn.op(left) === Op.Call || fn.detail(left) === fn.detail(right);
  }

  private grow(): void {
    const entries = this.table;
    this.table = new Int32Array(entries.length * 4);
    for (const entry of entries) if (entry) this.table[this.indexOf(entry as Value)] = entry;
  }
}
