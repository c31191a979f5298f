import { shortList } from '../graph/storage.ts';
import type { IrFunction } from './function.ts';

/** A handle to a leaf, a block parameter or an instruction of one function: a small integer, fit to index an array. */
export type Value = number & { readonly brand: 'Value' };

/** The handle of nothing. It is 0, so `for (let at = block.first; at; at = fn.next(at))` walks a block. */
export const NO_VALUE = 0 as Value;

/** A basic block: instructions that run in order and end in one terminator. Only `IrFunction` changes its fields. */
export class Block {
  /** Unique in the function and below its `blockLimit`. */
  readonly id: number;
  readonly parameters: Value[] = [];
  /** In no particular order. Two edges may join the same two blocks. */
  readonly predecessors: Edge[] = shortList();
  /** In the terminator's order: a `branch` lists its true edge first. */
  readonly successors: Edge[] = shortList();
  first: Value = NO_VALUE;
  /** The terminator, once the block is complete. */
  last: Value = NO_VALUE;

  constructor(id: number) {
    this.id = id;
  }
}

/** One way from a block to another, with the values that it passes to that block's parameters. */
export class Edge {
  from: Block;
  /** A hint that the edge is seldom taken. It changes only how quick the code is. */
  isUnlikely = false;
  private target: Block;
  private values: Value[];
  private indexInPredecessors: number;
  private readonly owner: IrFunction;

  constructor(owner: IrFunction, from: Block, to: Block, values: Value[]) {
    this.owner = owner;
    this.from = from;
    this.target = to;
    this.values = values;
    this.indexInPredecessors = to.predecessors.push(this) - 1;
  }

  get to(): Block {
    return this.target;
  }

  /** The edge's own array, which may be changed. Reading it takes time for each argument; `argument` does not. */
  get arguments(): Value[] {
    for (let index = 0; index < this.values.length; index++) this.values[index] = this.argument(index);
    return this.values;
  }

  get argumentCount(): number {
    return this.values.length;
  }

  argument(index: number): Value {
    return this.owner.resolve(this.values[index]);
  }

  setArgument(index: number, value: Value): void {
    this.values[index] = value;
  }

  /** Points the edge at another block. It takes ownership of `values`. */
  redirect(to: Block, values: Value[] = []): void {
    this.detach();
    this.target = to;
    this.values = values;
    this.indexInPredecessors = to.predecessors.push(this) - 1;
  }

  /** Takes the edge out of its target's predecessors, whose last one moves into the gap. */
  detach(): void {
    const moved = this.target.predecessors.pop();
    if (!moved || moved === this) return;
    this.target.predecessors[this.indexInPredecessors] = moved;
    moved.indexInPredecessors = this.indexInPredecessors;
  }
}
