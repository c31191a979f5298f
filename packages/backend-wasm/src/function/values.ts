// Decides where each value lives: on the operand stack, in the displacement of the accesses that use it, or in a local.
import { type Block, type IrFunction, isLeaf, NO_VALUE, Op, type Value } from '@callframe/ir';
import type { FunctionBody, ValueType } from '@callframe/isa-wasm';
import { ExpressionTrees } from '@callframe/stack-machine';
import { valueTypeOf } from '../machine-model.ts';
import { FIRST_ADDRESS } from '../program/memory-map.ts';

export class Values {
  /** How many locals the values have taken. */
  localCount = 0;
  readonly trees: ExpressionTrees;
  private readonly leavesBlock: Uint8Array;
  private readonly locals: Int32Array;
  /** The locals of values that stay within their block. The next block reuses them. */
  private readonly temporaries = new Map<ValueType, { readonly locals: number[]; taken: number }>();

  constructor(
    private readonly fn: IrFunction,
    private readonly body: FunctionBody,
    private readonly frameBase: Value = NO_VALUE,
  ) {
    this.leavesBlock = new Uint8Array(fn.valueLimit);
    this.locals = new Int32Array(fn.valueLimit).fill(-1);
    for (const [index, parameter] of fn.entry.parameters.entries()) this.locals[parameter] = index;
    const isNeededWhole = new Uint8Array(fn.valueLimit);
    fn.forEachUse((used, user) => {
      const isAddress = fn.op(user) === Op.Load || (fn.op(user) === Op.Store && fn.operand(user, 1) !== used);
      if (!isAddress) isNeededWhole[used] = 1;
    });
    this.trees = new ExpressionTrees(fn, {
      isFolded: (at) =>
        this.displacementOf(at) !== undefined && (!isNeededWhole[at] || fn.operand(at, 0) === frameBase),
      // A call's target and a select's condition come last.
      operandAt: (at, turn) =>
        fn.op(at) === Op.Call || fn.op(at) === Op.Select ? (turn + 1) % fn.operandCount(at) : turn,
      pinned: frameBase,
    });
    fn.forEachUse((used, user) => {
      const value = this.trees.source(used);
      if (!isLeaf(fn.op(value)) && fn.blockOf(value) !== fn.blockOf(user)) this.leavesBlock[value] = 1;
    });
    this.leavesBlock[frameBase] = 1;
  }

  /** The distance, if a value is an `offset` that an access can make part of its instruction. */
  displacementOf(value: Value): number | undefined {
    const { fn } = this;
    const distance = fn.op(value) === Op.Offset ? (fn.smallConstant(fn.operand(value, 1)) ?? -1) : -1;
    return distance >= 0 && (distance < FIRST_ADDRESS || fn.operand(value, 0) === this.frameBase)
      ? distance
      : undefined;
  }

  isUsed(value: Value): boolean {
    return this.trees.useCount(value) > 0;
  }

  *statementsOf(block: Block): Generator<Value> {
    for (const pool of this.temporaries.values()) pool.taken = 0;
    for (let at = block.first; at; at = this.fn.next(at)) if (this.trees.isStatement(at)) yield at;
  }

  localOf(value: Value): number {
    if (this.locals[value] >= 0) return this.locals[value];
    const type = valueTypeOf(this.fn.type(value));
    const isTemporary = !this.leavesBlock[value] && this.fn.op(value) !== Op.Parameter;
    const pool = this.temporaries.get(type) ?? { locals: [], taken: 0 };
    this.temporaries.set(type, pool);
    if (isTemporary && pool.taken === pool.locals.length) pool.locals.push(this.addLocal(type));
    this.locals[value] = isTemporary ? pool.locals[pool.taken++] : this.addLocal(type);
    return this.locals[value];
  }

  private addLocal(type: ValueType): number {
    this.localCount++;
    return this.body.addLocal(type);
  }
}
