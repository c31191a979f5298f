// Decides where each value lives: on the operand stack, in the displacement of the accesses that use it, or in a local.
import { type Block, type IrFunction, isLeaf, Op, type Value } from '@callframe/ir';
import type { FunctionBody, ValueType } from '@callframe/isa-wasm';
import { valueTypeOf } from '../machine-model.ts';
import { FIRST_ADDRESS } from '../program/memory-map.ts';

/** Bounds an expression, and so the recursion that writes it. */
const DEEPEST_TREE = 60;

export class Values {
  /** How many locals the values have taken. */
  localCount = 0;
  private readonly uses: Int32Array;
  private readonly isOperand: Uint8Array;
  /** Whether a value is needed as itself, and not only as the address of an access. */
  private readonly escapes: Uint8Array;
  private readonly leavesBlock: Uint8Array;
  private readonly locals: Int32Array;
  /** The locals of values that never leave their block, which the next block takes over. */
  private readonly temporaries = new Map<ValueType, { readonly locals: number[]; taken: number }>();

  constructor(
    private readonly fn: IrFunction,
    private readonly body: FunctionBody,
  ) {
    this.uses = new Int32Array(fn.valueLimit);
    this.isOperand = new Uint8Array(fn.valueLimit);
    this.escapes = new Uint8Array(fn.valueLimit);
    this.leavesBlock = new Uint8Array(fn.valueLimit);
    this.locals = new Int32Array(fn.valueLimit).fill(-1);
    for (const [index, parameter] of fn.entry.parameters.entries()) this.locals[parameter] = index;
    fn.forEachUse((used, user) => {
      const isAddress = fn.op(user) === Op.Load || (fn.op(user) === Op.Store && fn.operand(user, 1) !== used);
      if (!isAddress) this.escapes[used] = 1;
    });
    fn.forEachUse((used, user) => {
      if (this.isDisplacement(user)) return;
      const value = this.baseOf(used);
      this.uses[value]++;
      if (!isLeaf(fn.op(value)) && fn.blockOf(value) !== fn.blockOf(user)) this.leavesBlock[value] = 1;
    });
    for (const { last } of fn.blocks)
      for (let root = last; root; ) root = this.adoptOperands(root, this.before(root), 0);
  }

  /** Whether a value is an `offset` that each of its users makes part of the instruction. */
  isDisplacement(value: Value): boolean {
    if (this.fn.op(value) !== Op.Offset || this.escapes[value]) return false;
    const distance = this.fn.smallConstant(this.fn.operand(value, 1)) ?? -1;
    return distance >= 0 && distance < FIRST_ADDRESS;
  }

  baseOf(address: Value): Value {
    return this.isDisplacement(address) ? this.fn.operand(address, 0) : address;
  }

  /** Whether a value is computed where it is used. */
  isInline(value: Value): boolean {
    return this.isOperand[value] === 1 || isLeaf(this.fn.op(value));
  }

  isUsed(value: Value): boolean {
    return this.uses[value] > 0;
  }

  *statementsOf(block: Block): Generator<Value> {
    for (const pool of this.temporaries.values()) pool.taken = 0;
    for (let at = block.first; at; at = this.fn.next(at)) if (!this.isOperand[at] && !this.isDisplacement(at)) yield at;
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

  /** The operands in the order in which they are pushed. */
  operandsOf(instruction: Value): Value[] {
    const operands = this.fn.operands(instruction).map((operand) => this.baseOf(operand));
    const op = this.fn.op(instruction);
    return op === Op.Call || op === Op.Select ? [...operands.slice(1), operands[0]] : operands;
  }

  private addLocal(type: ValueType): number {
    this.localCount++;
    return this.body.addLocal(type);
  }

  private before(instruction: Value): Value {
    let at = this.fn.previous(instruction);
    while (at && this.isDisplacement(at)) at = this.fn.previous(at);
    return at;
  }

  /**
   * An operand stays on the stack if it is the instruction just before what has been gathered so far, so nothing
   * changes its order. Gives the last instruction that is not part of the tree.
   */
  private adoptOperands(user: Value, start: Value, depth: number): Value {
    let last = start;
    if (depth === DEEPEST_TREE || this.fn.op(user) === Op.SetJump) return last;
    for (const operand of this.operandsOf(user).reverse()) {
      if (operand !== last || this.uses[operand] !== 1 || this.fn.op(operand) === Op.SetJump) continue;
      this.isOperand[operand] = 1;
      last = this.adoptOperands(operand, this.before(operand), depth + 1);
    }
    return last;
  }
}
