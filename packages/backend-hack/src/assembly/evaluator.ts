import { Address } from '@callframe/isa-hack';
import {
  add,
  type Binary,
  constant,
  type Expression,
  isBit,
  isBoolean,
  negate,
  POPPED,
  SIGN_BIT,
  splitOffset,
  usesStack,
  type Variable,
  variableAt,
} from '../trees/expressions.ts';
import { testCondition } from './conditions.ts';
import { addressInstruction, Emitter } from './emitter.ts';

/** The length of `@offset D=A @pointer A=D+M`, which reaches any element but overwrites D. */
const INDEXING_COST = 4;
/** The words that it takes to put D in a scratch cell and to reach it again. */
const SPILLING_COST = 3;
const OPERATORS = { add: '+', subtract: '-', and: '&', or: '|' } as const;

/** The address that a variable or a load reads. */
export function addressOf(place: Expression): Expression | undefined {
  if (place.kind === 'load') return place.address;
  if (place.kind !== 'variable') return undefined;
  const { pointer, offset } = place.home;
  return pointer === undefined ? constant(offset) : add(variableAt(pointer), constant(offset));
}

/**
 * Whether an address is a constant below the stack. The emulator reports a null pointer there only if the address was
 * computed, so `A=A` follows such a constant.
 */
function isNearNull(address: Expression): boolean {
  return address.kind === 'constant' && address.value >= 0 && address.value < Address.stack;
}

/** The computation that combines D with an operand. D is the left operand unless `swapped`. */
export function combination(kind: Binary['kind'], operand: string, swapped: boolean): string {
  return swapped && kind === 'subtract' ? `${operand}-D` : `D${OPERATORS[kind]}${operand}`;
}

/**
 * Selects instructions for expressions. The CPU can combine D only with A or M, so the choice of code depends on
 * which operands can be *reached*, meaning put in A or M without changing D.
 */
export class Evaluator extends Emitter {
  private readonly freeScratch: number[];

  /** When the scratch cells run out, the VM's stack takes over. */
  constructor(scratch: readonly number[]) {
    super();
    this.freeScratch = [...scratch].reverse();
  }

  /** How many instructions `reach` would emit; infinite if the expression cannot be reached. */
  reachCost(expression: Expression): number {
    const address = addressOf(expression);
    if (address) return this.pointCost(address);
    return expression.kind === 'top' ? 2 : this.pointCost(expression);
  }

  /** How many instructions `point` would emit; infinite if that cannot be done without D. */
  pointCost(expression: Expression): number {
    const [base, offset] = splitOffset(expression);
    switch (base.kind) {
      case 'constant':
        return base.value < -1 ? 2 : 1;
      case 'variable':
      case 'load':
      case 'top':
        return Math.min(this.reachCost(base) + Math.max(1, Math.abs(offset)), this.stepsFromA(base, offset));
      case 'not':
      case 'negate':
        return this.reachCost(base.operand) + 1 + Math.abs(offset);
      default:
        return Number.POSITIVE_INFINITY;
    }
  }

  private stepsFromA(base: Expression, offset: number): number {
    const known = this.inA;
    if (!known || base.kind !== 'variable') return Number.POSITIVE_INFINITY;
    const same = known.base.home.offset === base.home.offset && known.base.home.pointer === base.home.pointer;
    return same ? Math.abs(offset - known.offset) : Number.POSITIVE_INFINITY;
  }

  /** The same as `reachCost`, for code that will run after A has changed. */
  laterReachCost(expression: Expression): number {
    const { inA } = this;
    this.inA = undefined;
    const cost = this.reachCost(expression);
    this.inA = inA;
    return cost;
  }

  /** Makes the value available without touching D, and says where. */
  reach(expression: Expression): 'A' | 'M' {
    if (expression.kind === 'top') this.emit(expression.popped ? '@SP AM=M-1' : '@SP A=M-1');
    else if (expression.kind === 'variable' && expression.home.pointer === undefined) {
      this.emit(addressInstruction(expression.home.offset));
    } else this.point(addressOf(expression) ?? expression);
    if (expression.kind === 'load' && isNearNull(expression.address)) this.emit('A=A');
    return expression.kind === 'top' || addressOf(expression) ? 'M' : 'A';
  }

  /** Puts the value in A without touching D. */
  point(expression: Expression): void {
    const [base, offset] = splitOffset(expression);
    let remaining = offset;
    if (base.kind === 'constant') {
      this.emit(base.value >= 0 ? `@${base.value}` : base.value === -1 ? 'A=-1' : `@${~base.value} A=!A`);
    } else if (base.kind === 'not' || base.kind === 'negate') {
      this.emit(`A=${base.kind === 'not' ? '!' : '-'}${this.reach(base.operand)}`);
    } else if (this.inA && this.stepsFromA(base, offset) === this.pointCost(expression)) {
      remaining -= this.inA.offset;
    } else {
      this.emit(`A=${this.reach(base)}${offset > 0 ? '+1' : offset < 0 ? '-1' : ''}`);
      remaining -= Math.sign(offset);
    }
    for (let step = Math.abs(remaining); step > 0; step--) this.emit(remaining > 0 ? 'A=A+1' : 'A=A-1');
    if (base.kind === 'variable') this.inA = { base, offset };
  }

  /** Like `point`, but free to use D. */
  pointFreely(address: Expression): void {
    const [base, offset] = splitOffset(address);
    if (this.holds(base) && Math.abs(offset) <= 1) this.emit(`A=D${offset > 0 ? '+1' : offset < 0 ? '-1' : ''}`);
    else if (this.pointCost(address) <= (this.holds(base) ? 2 : INDEXING_COST)) this.point(address);
    else {
      this.evaluate(address);
      this.emit('A=D');
    }
    if (base.kind === 'variable') this.inA = { base, offset };
  }

  /** Like `reach`, but free to use D. The value may also end up there. */
  operand(expression: Expression): 'A' | 'M' | 'D' {
    if (this.holds(expression)) return 'D';
    const address = addressOf(expression);
    if (expression.kind === 'top' || this.reachCost(expression) === 1) return this.reach(expression);
    if (address) this.pointFreely(address);
    else this.evaluate(expression);
    return address ? 'M' : 'D';
  }

  /** Puts the value in D. */
  evaluate(expression: Expression): void {
    if (this.holds(expression)) return;
    if (isBoolean(expression) || isBit(expression)) {
      this.materialize(expression);
      return;
    }
    switch (expression.kind) {
      case 'constant':
        this.evaluateConstant(expression.value);
        break;
      case 'variable':
      case 'load':
      case 'top':
        this.emit(`D=${this.operand(expression)}`);
        break;
      case 'not':
      case 'negate':
        this.emit(`D=${expression.kind === 'not' ? '!' : '-'}${this.operand(expression.operand)}`);
        break;
      case 'shift-left':
        this.evaluate(expression.operand);
        this.emit(`A=D${' AD=D+A'.repeat(expression.count)}`);
        break;
      case 'add':
      case 'subtract':
      case 'and':
      case 'or':
        this.evaluateBinary(expression);
        break;
      default:
        throw new Error(`a ${expression.kind} cannot be an operand here`);
    }
    this.remember(expression);
  }

  private evaluateConstant(value: number): void {
    const difference = value - (this.constantInD ?? Number.NaN);
    if (Math.abs(value) <= 1) this.emit(`D=${value}`);
    else if (Math.abs(difference) === 1) this.emit(difference > 0 ? 'D=D+1' : 'D=D-1');
    else this.emit(value > 0 ? `@${value} D=A` : value === SIGN_BIT ? '@32767 D=!A' : `@${-value} D=-A`);
  }

  private evaluateBinary({ kind, left, right }: Binary): void {
    if (kind === 'add' && right.kind === 'constant') {
      const step = right.value > 0 ? '+1' : '-1';
      if (Math.abs(right.value) <= 2) {
        this.emit(`D=${this.operand(left)}${step}`);
        if (Math.abs(right.value) === 2) this.emit(`D=D${step}`);
        return;
      }
      if (right.value < 0 && right.value !== SIGN_BIT) {
        this.evaluateBinary({ kind: 'subtract', left, right: negate(right) });
        return;
      }
    }
    this.withOperands(left, right, (reached, swapped) => {
      this.emit(`D=${combination(kind, this.reach(reached), swapped)}`);
    });
  }

  /** Puts one operand in D, the right one if `swapped`, and hands the other to `use`, which can reach it. */
  withOperands(left: Expression, right: Expression, use: (reached: Expression, swapped: boolean) => void): void {
    const penalty = (reached: Expression): number => {
      const cost = this.laterReachCost(reached);
      if (this.holds(reached)) return cost + 1;
      // Reaching a negative constant takes an extra word, while loading it into D does not.
      return reached.kind === 'constant' ? cost - 1 : Math.max(0, cost - INDEXING_COST);
    };
    const inOrder = usesStack(right) ? Number.POSITIVE_INFINITY : penalty(right);
    if (Math.min(inOrder, penalty(left)) > SPILLING_COST) {
      this.spillingEither(left, right, use);
      return;
    }
    const swapped = penalty(left) < inOrder;
    this.evaluate(swapped ? right : left);
    use(swapped ? left : right, swapped);
  }

  /**
   * Like `withOperands`, when neither can be reached. An operand that reads the stack goes first, since a spill may
   * push.
   */
  spillingEither(left: Expression, right: Expression, use: (spilled: Expression, isLeft: boolean) => void): void {
    if (usesStack(right)) this.spilling(right, left, (spilled) => use(spilled, false));
    else this.spilling(left, right, (spilled) => use(spilled, true));
  }

  /** Sets `first` aside, puts `second` in D, and hands `use` the place of `first`, to be read exactly once. */
  spilling(first: Expression, second: Expression, use: (spilled: Expression) => void): void {
    this.evaluate(first);
    const cell = this.freeScratch.pop();
    const spilled: Variable | undefined = cell === undefined ? undefined : variableAt(cell);
    if (spilled) {
      this.emit(`${this.reach(spilled)}=D`);
      this.forget(spilled);
    } else this.emit('@SP AM=M+1 A=A-1 M=D');
    this.evaluate(second);
    use(spilled ?? POPPED);
    if (cell !== undefined) this.freeScratch.push(cell);
  }

  /** Turns a condition into -1 or 0, or into 1 or 0 under a negation. */
  private materialize(expression: Expression): void {
    const condition = expression.kind === 'negate' ? expression.operand : expression;
    const truth = condition === expression ? '-1' : '1';
    if (condition.kind === 'and' || condition.kind === 'or') {
      this.evaluateBinary(condition);
      if (truth === '1') this.emit('D=-D');
    } else if (condition.kind === 'not' && (condition.operand.kind === 'and' || condition.operand.kind === 'or')) {
      this.evaluateBinary(condition.operand);
      this.emit(truth === '1' ? 'D=D+1' : 'D=!D');
    } else {
      const jump = testCondition(this, condition);
      if (jump === 'JNE') this.emit(`@>end D;JEQ D=${truth} (>end)`);
      else if (jump === 'JEQ') this.emit(`@>end D;JEQ D=-1 (>end) ${truth === '1' ? 'D=D+1' : 'D=!D'}`);
      else this.emit(`@>true D;${jump} @>end D=0;JMP (>true) D=${truth} (>end)`);
    }
  }
}
