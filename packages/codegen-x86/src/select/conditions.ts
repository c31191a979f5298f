// Comparisons. Each branch or `select` repeats the comparison that it uses, so the flags are never live for long.
import { Access, type Register } from '@callframe/codegen';
import { hasTrait, Op, type Relation, relationOf, swapComparison, Trait, type Value } from '@callframe/ir';
import { Condition, immediate, Mnemonic, setIf } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { FloatTest, negated, type Test } from '../code/conditions.ts';
import { isMemory } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { compareFloats, selectExtremum } from './floats.ts';
import { comparePairs, testPair } from './halves.ts';
import { testOverflow } from './overflow.ts';
import type { Selector } from './selector.ts';

const SIGNED: Readonly<Record<Relation, Condition>> = {
  eq: Condition.Equal,
  ne: Condition.NotEqual,
  lt: Condition.Less,
  ge: Condition.GreaterOrEqual,
  gt: Condition.Greater,
  le: Condition.LessOrEqual,
};

const UNSIGNED: Readonly<Record<Relation, Condition>> = {
  ...SIGNED,
  lt: Condition.Below,
  ge: Condition.AboveOrEqual,
  gt: Condition.Above,
  le: Condition.BelowOrEqual,
};

/** Sets the flags, and gives the test that holds if the value is not zero. */
export function testNonZero(s: Selector, value: Value): Test {
  const { fn } = s;
  const op = fn.op(value);
  if (s.repeatsComparison(value)) return compare(s, value);
  if (hasTrait(op, Trait.OverflowTest) && s.absorbs(value, op)) return testOverflow(s, value);
  if ((op === Op.ZExt || op === Op.SExt) && s.absorbs(value, op)) return testNonZero(s, fn.operand(value, 0));
  if (s.isPair(value)) return testPair(s, value);
  if (s.absorbs(value, Op.And)) return testBits(s, value);
  return testSign(s, value, Condition.NotEqual);
}

function testSign(s: Selector, value: Value, condition: Condition): Test {
  const size = s.size(value);
  const source = s.registerOrMemory(value, size);
  if (isMemory(source)) s.compare(Mnemonic.Cmp, source, immediate(0), size);
  else s.begin(Form.TestZero, condition).reads(source, size, Access.Foldable);
  s.keepsFlags = true;
  return condition;
}

/** Tests `a & b` without computing it: with `bt` for a single bit, and otherwise with the narrowest `test`. */
function testBits(s: Selector, and: Value): Test {
  const { fn } = s;
  let left = fn.operand(and, 0);
  let right = fn.operand(and, 1);
  if (fn.op(left) === Op.Constant || s.foldsLoad(right)) [left, right] = [right, left];
  let size = s.size(and);
  const mask = fn.smallConstant(right);
  const isOneShifted = (value: Value): boolean =>
    s.absorbs(value, Op.Shl) && fn.smallConstant(fn.operand(value, 0)) === 1;
  if (size >= 4 && (isOneShifted(left) || isOneShifted(right))) {
    const [bits, one] = isOneShifted(left) ? [right, left] : [left, right];
    return testOneBit(s, bits, fn.operand(one, 1), size);
  }
  if (mask === 1 && size >= 4 && (s.absorbs(left, Op.LShr) || s.absorbs(left, Op.AShr))) {
    return testOneBit(s, fn.operand(left, 0), fn.operand(left, 1), size);
  }
  if (mask === undefined) {
    s.compare(Mnemonic.Test, s.registerOrMemory(left, size), s.register(right), size);
    return Condition.NotEqual;
  }
  const isExtension = s.absorbs(left, Op.ZExt) || s.absorbs(left, Op.SExt);
  if (isExtension && mask >= 0 && mask < 2 ** (8 * s.size(fn.operand(left, 0)))) left = fn.operand(left, 0);
  size = Math.min(s.size(left), mask >= 0 ? 4 : 8);
  const source = s.registerOrMemory(left, size);
  const byte = [0, 1, 2, 3].find((index) => index < size && mask >= 0 && (mask & ~(0xff << (8 * index))) === 0);
  if (isMemory(source) && byte !== undefined)
    s.compare(Mnemonic.Test, source.plus(byte), immediate(mask >> (8 * byte)), 1);
  else if (byte === 0 && s.word === 8) s.compare(Mnemonic.Test, source, immediate(mask), 1);
  else s.compare(Mnemonic.Test, source, immediate(mask), isMemory(source) || mask < 0 ? size : 4);
  return Condition.NotEqual;
}

function testOneBit(s: Selector, bits: Value, index: Value, size: number): Test {
  const constant = s.fn.smallConstant(index);
  const subject = s.register(bits);
  const position = constant === undefined ? s.register(index) : immediate(constant & (8 * size - 1));
  s.begin(Form.Plain, Mnemonic.Bt).reads(subject, size).reads(position, size);
  s.keepsFlags = true;
  return Condition.Below;
}

/** Sets the flags, and gives the test that holds if the comparison does. */
function compare(s: Selector, comparison: Value): Test {
  const { fn } = s;
  let op = fn.op(comparison);
  if (hasTrait(op, Trait.OverflowTest)) return testOverflow(s, comparison);
  let left = fn.operand(comparison, 0);
  let right = fn.operand(comparison, 1);
  if (hasTrait(op, Trait.FloatComparison)) return compareFloats(s, op, left, right);
  if (fn.op(left) === Op.Constant) [left, right, op] = [right, left, swapComparison(op)];
  const relation = relationOf(op);
  const condition = (hasTrait(op, Trait.Unsigned) ? UNSIGNED : SIGNED)[relation];
  const constant = fn.smallConstant(right);
  if (constant === 0 && op === Op.Ne) return testNonZero(s, left);
  if (constant === 0 && op === Op.Eq) return negated(testNonZero(s, left));
  if (s.isPair(left)) return comparePairs(s, condition, left, right);
  if (constant === 0 && condition === Condition.Less) return testSign(s, left, Condition.Sign);
  if (constant === 0 && condition === Condition.GreaterOrEqual) return testSign(s, left, Condition.NoSign);
  if (constant === 0) return testSign(s, left, condition);
  // A widened load is compared at its own width, if the constant is among the values that it can have.
  const isZeroExtended = s.absorbs(left, Op.ZExt);
  if (constant !== undefined && (isZeroExtended || s.absorbs(left, Op.SExt)) && s.foldsLoad(fn.operand(left, 0))) {
    const narrow = fn.operand(left, 0);
    const size = s.size(narrow);
    const lowest = isZeroExtended ? 0 : -(2 ** (8 * size - 1));
    if (constant >= lowest && constant < lowest + 2 ** (8 * size)) {
      s.compare(Mnemonic.Cmp, s.registerOrMemory(narrow, size), immediate(constant), size);
      return isZeroExtended ? UNSIGNED[relation] : condition;
    }
  }
  const size = s.size(left);
  const second = s.source(right, size);
  const first = isMemory(second) ? s.register(left) : s.registerOrMemory(left, size);
  s.compare(Mnemonic.Cmp, first, second, size);
  return condition;
}

/** Puts a comparison's answer in the low `size` bytes of a register. */
export function selectBoolean(s: Selector, comparison: Value, to: Register, size: number): void {
  const isFloatEquality = s.fn.op(comparison) === Op.FEq || s.fn.op(comparison) === Op.FNe;
  const flag = s.temporary(4);
  // Clearing the register first is quicker than widening afterwards, but takes one more register for a while.
  const clearsFirst = s.word === 8 && s.unit.optimizes && !isFloatEquality;
  if (clearsFirst) s.copy(flag, s.constant(0));
  const test = compare(s, comparison);
  if (test === FloatTest.Equal || test === FloatTest.NotEqual) {
    const [zero, parity] = [s.temporary(4), s.temporary(4)];
    const isEqual = test === FloatTest.Equal;
    s.begin(Form.Plain, isEqual ? Mnemonic.Sete : Mnemonic.Setne).writes(zero, 1);
    s.begin(Form.Plain, isEqual ? Mnemonic.Setnp : Mnemonic.Setp).writes(parity, 1);
    s.commutative(isEqual ? Mnemonic.And : Mnemonic.Or, flag, zero, parity, 4);
  } else {
    s.begin(Form.Plain, setIf(test)).writes(flag, 1, clearsFirst ? Access.Read : 0);
  }
  if (clearsFirst || size === 1) s.copy(to, flag);
  else s.unary(Mnemonic.Movzx, to, 4, flag, 1);
}

export function selectComparison(s: Selector, value: Value): void {
  selectBoolean(s, value, s.result(value), s.size(value));
  if (s.isUpperNeeded(value)) s.copy(s.upperResult(value), s.constant(0));
}

export function selectSelect(s: Selector, value: Value): void {
  const [condition, first, second] = s.fn.operands(value);
  const bank = s.classOf(value);
  if (bank === Bank.Vector && selectExtremum(s, value)) return;
  const [whenTrue, whenFalse] = [s.register(first), s.register(second)];
  const uppers = s.isUpperNeeded(value) ? [s.upperRegister(first), s.upperRegister(second)] : undefined;
  const test = testNonZero(s, condition);
  const to = s.result(value);
  if (bank !== Bank.General) {
    const size = s.size(value);
    s.copy(to, whenFalse);
    s.expand((writer) => {
      const skip = writer.stream.newLabel();
      writer.jumpIf(negated(test), skip);
      writer.copyShown(0, 1);
      writer.stream.label(skip);
    });
    s.writes(to, size, Access.Read | Access.Anywhere).reads(whenTrue, size, Access.Anywhere);
    return;
  }
  if (uppers) s.choose(test, s.upperResult(value), uppers[0], uppers[1], 4);
  const overwritesFirst = s.fn.op(first) === Op.Parameter && s.fn.op(second) !== Op.Parameter;
  if (overwritesFirst) s.choose(negated(test), to, whenFalse, whenTrue, s.width(value));
  else s.choose(test, to, whenTrue, whenFalse, s.width(value));
}
