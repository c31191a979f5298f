import { hasTrait, type IrFunction, isComparison, Op, Trait, Type, testsEquality, type Value } from '@callframe/ir';
import {
  add,
  bitwise,
  compare,
  constant,
  type Expression,
  isBit,
  negate,
  not,
  SIGN_BIT,
  shiftLeft,
  subtract,
} from '../trees/expressions.ts';
import type { Forest } from './forest.ts';
import { callOf, RESULT_WORDS, type RoutineName } from './runtime.ts';
import { SignAnalysis } from './sign-analysis.ts';

const routine = (name: RoutineName, x: Expression, y: Expression): Expression => callOf(name, x, y);
/** Multiplying by a constant becomes shifts and additions if its non-adjacent form has at most this many digits. */
const MOST_DIGITS = 5;

/** The operations on words that `Arithmetic` lowers. */
export const WORD_OPERATIONS: ReadonlySet<Op> = new Set([
  ...[Op.Add, Op.Sub, Op.Mul, Op.UMulHigh, Op.SDiv, Op.UDiv, Op.SRem, Op.URem, Op.Neg],
  ...[Op.And, Op.Or, Op.Xor, Op.Not, Op.Shl, Op.LShr, Op.AShr],
  ...[Op.Eq, Op.Ne, Op.SLt, Op.SGe, Op.SGt, Op.SLe, Op.ULt, Op.UGe, Op.UGt, Op.ULe],
]);

/** Lowers the instructions that only compute. */
export class Arithmetic {
  private readonly signs: SignAnalysis;

  /**
   * `longestShift` is the longest left shift to write as repeated doubling. A doubling takes one word in assembly, but
   * four commands in VM code.
   */
  constructor(
    private readonly fn: IrFunction,
    private readonly forest: Forest,
    private readonly longestShift: number,
  ) {
    this.signs = new SignAnalysis(fn);
  }

  /** Undefined for an instruction of another kind. */
  lower(value: Value): Expression | undefined {
    const { fn, forest } = this;
    const op = fn.op(value);
    const operands = fn.operands(value);
    const binary = (build: (x: Expression, y: Expression) => Expression): Expression => {
      const [x, y] = forest.take(...operands);
      return build(x, y);
    };
    switch (op) {
      case Op.Add:
      case Op.Offset:
        return binary(add);
      case Op.Sub:
        return binary(subtract);
      case Op.And:
      case Op.Or:
        return binary((x, y) => bitwise(op === Op.And ? 'and' : 'or', x, y));
      case Op.Xor:
        return this.exclusiveOr(operands[0], operands[1]);
      case Op.Neg:
        return binary(negate);
      case Op.Not:
        return binary(not);
      case Op.Trunc:
      case Op.PtrToInt:
      case Op.IntToPtr:
        return binary((x) => x);
      case Op.ZExt:
        return binary((x) => (isBit(x) ? x : bitwise('and', x, constant(0xff))));
      case Op.SExt:
        return binary((x) => add(bitwise('and', add(x, constant(0x80)), constant(0xff)), constant(-0x80)));
      case Op.Mul:
        return this.multiply(operands[0], operands[1]);
      case Op.UMulHigh:
        return binary((x, y) => routine('__multiply_high', x, y));
      case Op.SDiv:
      case Op.UDiv:
      case Op.SRem:
      case Op.URem:
        return this.divide(value, operands[0], operands[1]);
      case Op.Shl:
      case Op.LShr:
      case Op.AShr:
        return this.shift(value, operands[0], operands[1]);
      default:
        return isComparison(op) ? negate(this.comparison(value, operands[0], operands[1])) : undefined;
    }
  }

  private isNonNegative(operand: Value, user: Value): boolean {
    return this.fn.type(operand) !== Type.I8 && this.signs.isNonNegative(operand, this.fn.blockOf(user));
  }

  private comparison(value: Value, left: Value, right: Value): Expression {
    const op = this.fn.op(value);
    const ordered = [Op.SGt, Op.SLe, Op.UGt, Op.ULe].includes(op) ? [right, left] : [left, right];
    const [x, y] = this.forest.take(...ordered);
    const kind = testsEquality(op) ? 'equal' : hasTrait(op, Trait.Signed) ? 'less' : 'below';
    const test = compare(kind, x, y, [this.isNonNegative(ordered[0], value), this.isNonNegative(ordered[1], value)]);
    return [Op.Ne, Op.SGe, Op.SLe, Op.UGe, Op.ULe].includes(op) ? not(test) : test;
  }

  private exclusiveOr(left: Value, right: Value): Expression {
    const mask = this.fn.smallConstant(right);
    if (mask === -1 || mask === SIGN_BIT) {
      const [x] = this.forest.take(left);
      return mask === -1 ? not(x) : add(x, constant(mask));
    }
    if (mask === 1 && isComparison(this.fn.op(left))) {
      const [x] = this.forest.take(left);
      return isBit(x) ? negate(not(negate(x))) : subtract(constant(1), x);
    }
    const [x, y] = this.forest.takeSimple(left, right);
    return add(subtract(y, shiftLeft(bitwise('and', x, y), 1)), x);
  }

  private multiply(left: Value, right: Value): Expression {
    const [other, known] = this.fn.op(left) === Op.Constant ? [right, left] : [left, right];
    const digits = signedDigits(this.fn.smallConstant(known) ?? 0);
    const [highest] = digits;
    if (!highest || digits.length > MOST_DIGITS || highest.place > this.longestShift) {
      const [x, y] = this.forest.take(other, known);
      return routine('__multiply', x, y);
    }
    const [x] = digits.length > 1 ? this.forest.takeSimple(other) : this.forest.take(other);
    return digits.reduce((sum: Expression, { place, sign }, index) => {
      const term = (sign > 0 ? add : subtract)(sum, x);
      return shiftLeft(term, place - (digits[index + 1]?.place ?? 0));
    }, constant(0));
  }

  private divide(value: Value, left: Value, right: Value): Expression {
    const op = this.fn.op(value);
    const signed =
      (op === Op.SDiv || op === Op.SRem) && !(this.isNonNegative(left, value) && this.isNonNegative(right, value));
    const wantsQuotient = op === Op.SDiv || op === Op.UDiv;
    const divisor = (this.fn.smallConstant(right) ?? 0) & 0xffff;
    const [x, y] = this.forest.take(left, right);
    if (!signed && divisor > 0 && (divisor & (divisor - 1)) === 0) {
      return wantsQuotient ? routine('__shift_right', x, y) : bitwise('and', x, constant(divisor - 1));
    }
    const quotient = routine(signed ? '__divide' : '__divide_unsigned', x, y);
    if (wantsQuotient) return quotient;
    this.forest.compute(quotient);
    return RESULT_WORDS[0];
  }

  private shift(value: Value, left: Value, right: Value): Expression {
    const op = this.fn.op(value);
    const signed = op === Op.AShr && !this.isNonNegative(left, value);
    const name = op === Op.Shl ? '__shift_left' : signed ? '__shift_right_signed' : '__shift_right';
    if (this.fn.op(right) !== Op.Constant) {
      const [x, y] = op === Op.Shl ? this.forest.take(left, right) : this.forest.takeSimple(left, right);
      if (op === Op.Shl) return routine(name, x, y);
      const kept = this.forest.compute(x);
      return routine(name, kept, this.forest.compute(routine('__shift_left', constant(1), y)));
    }
    const count = Number(this.fn.bits(right)) & 15;
    const [x] = this.forest.take(left);
    if (count === 0) return x;
    if (op === Op.Shl) return count > this.longestShift ? routine(name, x, constant(count)) : shiftLeft(x, count);
    if (count < 15) return routine(name, x, constant(1 << count));
    const sign = compare('less', x, constant(0));
    return op === Op.AShr ? sign : negate(sign);
  }
}

/**
 * A word in non-adjacent form: the fewest powers of two and their negatives that sum to it, highest first. 7 is 8 - 1.
 */
function signedDigits(word: number): { place: number; sign: number }[] {
  const digits: { place: number; sign: number }[] = [];
  for (let rest = word, place = 0; rest !== 0 && place < 16; rest >>= 1, place++) {
    if (!(rest & 1)) continue;
    const sign = rest === 3 || (rest & 3) === 1 ? 1 : -1;
    digits.unshift({ place, sign });
    rest -= sign;
  }
  return digits;
}
