// Turns SSA values back into expressions, so that they stay on the operand stack and need no local.
//
// An instruction with one use, in its own block, can be computed where it is used. That moves it down past the
// instructions between, which is right if it has no effects, if it only reads and none of those writes, or if none of
// those has any effect. Trees grow from the end of the block upwards, and from a user's last operand to its first, so
// whatever is already part of the tree runs later than the candidate and is no obstacle.
import {
  type Block,
  Effect,
  Flag,
  type IrFunction,
  isInstruction,
  isLeaf,
  Op,
  opInfo,
  type Value,
} from '@callframe/ir';

/** Bounds an expression, and so the operand stack and the recursion that writes it. */
const LARGEST_TREE = 120;

/** How a machine evaluates instructions. */
export interface TreeRules {
  /** Whether an instruction gets no code of its own, because each user works from its first operand instead. */
  isFolded(instruction: Value): boolean;
  /** The index of the operand that is pushed first (`turn` 0), second (`turn` 1), and so on. */
  operandAt(instruction: Value, turn: number): number;
  /**
   * Whether the operand at this position in the order of evaluation may be skipped, like the arms of a `select` made of
   * branches.
   */
  maySkip?(instruction: Value, turn: number): boolean;
  /** A value that must be in a local, whatever its uses. */
  readonly pinned?: Value;
}

enum Role {
  Statement,
  Operand,
  Folded,
}

/** Says which of a function's instructions are statements, and which are operands inside another's expression. */
export class ExpressionTrees {
  private readonly roles: Uint8Array;
  private readonly uses: Int32Array;
  /** By instruction, its position in its block. */
  private readonly positions: Int32Array;
  /** The block's instructions that write, and those that have any effect, as far as they are still to be placed. */
  private writers: Value[] = [];
  private effectful: Value[] = [];
  private room = 0;

  constructor(
    private readonly fn: IrFunction,
    private readonly rules: TreeRules,
  ) {
    this.roles = new Uint8Array(fn.valueLimit);
    this.uses = new Int32Array(fn.valueLimit);
    this.positions = new Int32Array(fn.valueLimit);
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) if (rules.isFolded(at)) this.roles[at] = Role.Folded;
    }
    fn.forEachUse((used, user) => {
      if (!this.isFolded(user)) this.uses[this.source(used)]++;
    });
    if (rules.pinned) this.uses[rules.pinned] += 2;
    for (const block of fn.blocks) this.grow(block);
  }

  /** The value that a user really reads: this one, or what a folded instruction works from. */
  source(value: Value): Value {
    let found = value;
    while (this.isFolded(found)) found = this.fn.operand(found, 0);
    return found;
  }

  useCount(value: Value): number {
    return this.uses[value];
  }

  isFolded(value: Value): boolean {
    return this.roles[value] === Role.Folded;
  }

  /** Whether an instruction is computed where it stands. */
  isStatement(instruction: Value): boolean {
    return this.roles[instruction] === Role.Statement;
  }

  /** Whether a value is read from a local, as block parameters and the values of statements are. */
  isInLocal(value: Value): boolean {
    return !isLeaf(this.fn.op(value)) && this.isStatement(value);
  }

  private effectsOf(instruction: Value): Effect {
    const { effects } = opInfo(this.fn.op(instruction));
    const keepsOrder = effects & (Effect.Writes | Effect.Pinned) || this.fn.flags(instruction) & Flag.Volatile;
    return keepsOrder ? Effect.Writes : effects;
  }

  private grow(block: Block): void {
    const { fn } = this;
    this.writers = [];
    this.effectful = [];
    for (let at = block.first, count = 0; at; at = fn.next(at)) {
      this.positions[at] = count++;
      const effects = this.effectsOf(at);
      if (effects === Effect.Writes) this.writers.push(at);
      if (effects !== Effect.None) this.effectful.push(at);
    }
    for (let root = block.last; root; root = fn.previous(root)) {
      this.room = LARGEST_TREE;
      if (this.isStatement(root) && !this.standsAlone(root)) this.adoptOperands(root, root, false);
    }
  }

  /** Control can come back to a `setjump`, and a `result` must follow its instruction at once. */
  private standsAlone(instruction: Value): boolean {
    const op = this.fn.op(instruction);
    return op === Op.SetJump || op === Op.Result;
  }

  private adoptOperands(user: Value, root: Value, isConditional: boolean): void {
    const { fn, rules } = this;
    for (let turn = fn.operandCount(user) - 1; turn >= 0; turn--) {
      const operand = this.source(fn.operand(user, rules.operandAt(user, turn)));
      const mayNotRun = isConditional || rules.maySkip?.(user, turn) === true;
      if (!this.canMove(operand, root) || (mayNotRun && this.effectsOf(operand) !== Effect.None)) continue;
      this.roles[operand] = Role.Operand;
      this.room -= fn.operandCount(operand);
      this.adoptOperands(operand, root, mayNotRun);
    }
  }

  /** Whether an instruction can sink into a statement's tree without passing an effect that must follow it. */
  private canMove(value: Value, root: Value): boolean {
    const { fn, positions } = this;
    if (!isInstruction(fn.op(value)) || !this.isStatement(value) || this.standsAlone(value)) return false;
    if (this.uses[value] !== 1 || this.room <= 0 || fn.blockOf(value) !== fn.blockOf(root)) return false;
    const effects = this.effectsOf(value);
    if (effects === Effect.None) return true;
    const obstacles = effects === Effect.Writes ? this.effectful : this.writers;
    for (let last = obstacles.at(-1); last && positions[last] > positions[value]; last = obstacles.at(-1)) {
      if (this.isStatement(last) && positions[last] < positions[root]) return false;
      obstacles.pop();
    }
    return true;
  }
}
