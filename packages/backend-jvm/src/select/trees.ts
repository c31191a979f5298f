// Decides which instructions are computed where they are used, so that their values stay on the operand stack.
import { type Block, Effect, type IrFunction, isLeaf, Op, opInfo, Type, type Value } from '@callframe/ir';

/** Bounds an expression, and so the operand stack, this file's recursion and the smallest piece of a split function. */
const LARGEST_TREE = 120;

enum Role {
  /** Computed where it stands; any value goes to a variable. */
  Statement,
  /** Computed as an operand of its only user. */
  Operand,
  /** Needs no code, or so little that each user repeats it. */
  Repeated,
}

export class Trees {
  private readonly roles: Uint8Array;
  private readonly uses: Int32Array;
  private readonly order: Int32Array;
  /** The block's instructions that write, and those that have any effect, as far as they are still to be placed. */
  private writers: Value[] = [];
  private effectful: Value[] = [];
  private room = 0;

  constructor(private readonly fn: IrFunction) {
    this.roles = new Uint8Array(fn.valueLimit);
    this.uses = new Int32Array(fn.valueLimit);
    this.order = new Int32Array(fn.valueLimit);
    fn.forEachUse((used, user) => {
      if (!this.changesNothing(user)) this.uses[this.source(used)]++;
    });
    for (const block of fn.blocks) this.grow(block);
  }

  /** The value that has the same representation as this one, and is not a mere conversion. */
  source(value: Value): Value {
    let found = value;
    while (this.changesNothing(found)) found = this.fn.operand(found, 0);
    return found;
  }

  useCount(value: Value): number {
    return this.uses[value];
  }

  isStatement(instruction: Value): boolean {
    return this.roles[instruction] === Role.Statement;
  }

  /** Whether a value is read from a variable. */
  isHeld(value: Value): boolean {
    return !isLeaf(this.fn.op(value)) && this.isStatement(value);
  }

  /** The symbol or slot and the displacement, if a value is an address that needs nothing else. */
  fixedAddress(value: Value): { base: Value; offset: number } | undefined {
    const { fn } = this;
    const isMoved = fn.op(value) === Op.Offset;
    const base = isMoved ? fn.operand(value, 0) : value;
    const offset = isMoved ? fn.smallConstant(fn.operand(value, 1)) : 0;
    const isFixed = fn.op(base) === Op.Symbol || fn.op(base) === Op.Slot;
    return isFixed && offset !== undefined ? { base, offset } : undefined;
  }

  private changesNothing(value: Value): boolean {
    const op = this.fn.op(value);
    if (op !== Op.SExt && op !== Op.PtrToInt && op !== Op.IntToPtr) return false;
    return this.fn.type(value) !== Type.I64 && this.fn.type(this.fn.operand(value, 0)) !== Type.I64;
  }

  private effectsOf(instruction: Value): Effect {
    const { effects } = opInfo(this.fn.op(instruction));
    return effects & (Effect.Writes | Effect.Pinned) ? Effect.Writes : effects;
  }

  private grow(block: Block): void {
    const { fn } = this;
    this.writers = [];
    this.effectful = [];
    for (let at = block.first, count = 0; at; at = fn.next(at)) {
      this.order[at] = count++;
      if (this.changesNothing(at) || this.fixedAddress(at)) this.roles[at] = Role.Repeated;
      if (this.effectsOf(at) === Effect.Writes) this.writers.push(at);
      if (this.effectsOf(at) !== Effect.None) this.effectful.push(at);
    }
    for (let root = block.last; root; root = fn.previous(root)) {
      this.room = LARGEST_TREE;
      if (this.isStatement(root)) this.adoptOperands(root, root, false);
    }
  }

  /** Goes from the last operand to the first: against the order in which they will run. */
  private adoptOperands(user: Value, root: Value, isConditional: boolean): void {
    const { fn } = this;
    for (let index = fn.operandCount(user) - 1; index >= 0; index--) {
      const operand = this.source(fn.operand(user, operandOrder(fn, user, index)));
      const mayNotRun = isConditional || (fn.op(user) === Op.Select && index > 0);
      if (!this.canMove(operand, root) || (mayNotRun && this.effectsOf(operand) !== Effect.None)) continue;
      this.roles[operand] = Role.Operand;
      this.room -= fn.operandCount(operand);
      this.adoptOperands(operand, root, mayNotRun);
    }
  }

  /** Whether an instruction can sink to its user's tree without passing an effect that must follow it. */
  private canMove(value: Value, root: Value): boolean {
    const { fn } = this;
    const op = fn.op(value);
    if (!this.isHeld(value) || op === Op.Parameter || op === Op.SetJump) return false;
    if (this.uses[value] !== 1 || this.room <= 0 || fn.blockOf(value) !== fn.blockOf(root)) return false;
    const effects = this.effectsOf(value);
    if (effects === Effect.None) return true;
    const obstacles = effects === Effect.Writes ? this.effectful : this.writers;
    for (let last = obstacles.at(-1); last && this.order[last] > this.order[value]; last = obstacles.at(-1)) {
      if (this.isStatement(last) && this.order[last] < this.order[root]) return false;
      obstacles.pop();
    }
    return true;
  }
}

/** Which operand is pushed at this turn. A call's target comes after its arguments. */
function operandOrder(fn: IrFunction, user: Value, turn: number): number {
  return fn.op(user) === Op.Call ? (turn + 1) % fn.operandCount(user) : turn;
}
