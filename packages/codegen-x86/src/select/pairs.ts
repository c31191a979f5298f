// `i64` on x86-32: a register for each half. Each half is asked for by itself, so one that nothing needs costs nothing.
import { Access, type Register } from '@callframe/codegen';
import { isComparison, Op, type Value } from '@callframe/ir';
import { addressOf, Condition, type Immediate, immediate, Mnemonic } from '@callframe/isa-x86';
import { Form, mirrored, type Test } from '../code/code.ts';
import { isImmediate, isMemory, type Source } from '../code/operands.ts';
import { General } from '../code/registers.ts';
import { choose } from './conditions.ts';
import {
  emitSum,
  emitWideningMultiply,
  mnemonicOf,
  orderOperands,
  selectExtend,
  selectMultiply,
  shiftCount,
} from './integers.ts';
import type { Selector } from './selector.ts';

const ZERO = immediate(0);

/** The upper half of a pair, if it is known. */
function upperConstant({ fn }: Selector, value: Value): number | undefined {
  const op = fn.op(value);
  if (op === Op.Constant) return Number(BigInt.asIntN(32, fn.bits(value) >> 32n));
  if (op === Op.ZExt || op === Op.PtrToInt || isComparison(op)) return 0;
  if (op !== Op.LShr && op !== Op.And) return undefined;
  const constant = fn.op(fn.operand(value, 1)) === Op.Constant ? fn.bits(fn.operand(value, 1)) : undefined;
  if (constant === undefined) return undefined;
  return (op === Op.LShr ? (constant & 32n) !== 0n : constant >> 32n === 0n) ? 0 : undefined;
}

export function upperOrImmediate(s: Selector, value: Value): Register | Immediate {
  const constant = upperConstant(s, value);
  return constant === undefined ? s.upperResult(value) : immediate(constant);
}

export function upperRegister(s: Selector, value: Value): Register {
  return s.inRegister(upperOrImmediate(s, value), 4);
}

/** A register or a recipe. */
export function upperCopySource(s: Selector, value: Value): Register {
  const upper = upperOrImmediate(s, value);
  return isImmediate(upper) ? s.constant(upper) : upper;
}

/** The lower half, then the upper. */
export function halves(s: Selector, value: Value): [Source, Source] {
  const lower = s.source(value, 4);
  return [lower, isMemory(lower) ? lower.plus(4) : upperOrImmediate(s, value)];
}

function isConstant(source: Source, value: number): boolean {
  return isImmediate(source) && source.value === value && !source.fixup;
}

function selectAddOrSubtract(s: Selector, value: Value): void {
  const adds = s.fn.op(value) === Op.Add;
  const [left, right] = adds ? orderOperands(s, value) : s.fn.operands(value);
  const [to, lower] = [s.result(value), s.register(left)];
  if (!s.isUpperNeeded(value)) {
    if (adds) emitSum(s, to, lower, s.source(right, 4), 4);
    else s.inPlace(Mnemonic.Sub, to, lower, s.source(right, 4), 4);
    return;
  }
  const upper = upperRegister(s, left);
  const others = halves(s, right);
  if (adds) s.commutative(Mnemonic.Add, to, lower, others[0], 4);
  else s.inPlace(Mnemonic.Sub, to, lower, others[0], 4);
  s.keepsFlags = true;
  if (adds) s.commutative(Mnemonic.Adc, s.upperResult(value), upper, others[1], 4);
  else s.inPlace(Mnemonic.Sbb, s.upperResult(value), upper, others[1], 4);
}

function emitBitwise(s: Selector, op: Op, to: Register, left: () => Source, right: Source): void {
  if (isConstant(right, op === Op.And ? -1 : 0)) s.move(to, left(), 4);
  else if (op !== Op.Xor && isConstant(right, op === Op.And ? 0 : -1)) s.move(to, right, 4);
  else s.commutative(mnemonicOf(op), to, s.inRegister(left(), 4), right, 4);
}

function selectBitwise(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const [left, right] = orderOperands(s, value);
  if (s.isLowerNeeded(value))
    emitBitwise(s, op, s.result(value), () => s.registerOrImmediate(left), s.source(right, 4));
  if (!s.isUpperNeeded(value)) return;
  const [first, second] = upperConstant(s, left) === undefined ? [left, right] : [right, left];
  const isLoaded = second === right && s.foldsLoad(second);
  const other = isLoaded ? halves(s, second)[1] : upperOrImmediate(s, second);
  emitBitwise(s, op, s.upperResult(value), () => upperOrImmediate(s, first), other);
}

function selectUnary(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const operand = s.fn.operand(value, 0);
  const lower = s.register(operand);
  const upper = s.isUpperNeeded(value) ? upperRegister(s, operand) : undefined;
  s.inPlace(mnemonicOf(op), s.result(value), lower, undefined, 4);
  if (upper === undefined) return;
  const borrowed = op === Op.Neg ? s.temporary(4) : upper;
  s.keepsFlags = true;
  if (op === Op.Neg) s.commutative(Mnemonic.Adc, borrowed, upper, ZERO, 4);
  s.inPlace(mnemonicOf(op), s.upperResult(value), borrowed, undefined, 4);
}

/** The product of the lower halves, with the two cross products added to its upper half. */
function selectPairMultiply(s: Selector, value: Value): void {
  if (!s.isUpperNeeded(value)) {
    selectMultiply(s, value);
    return;
  }
  const { fn } = s;
  const [left, right] = orderOperands(s, value);
  const isSigned = [left, right].every((each) => fn.op(each) === Op.SExt || fn.smallConstant(each) !== undefined);
  let crossSum: Register | undefined;
  for (const [one, other] of isSigned
    ? []
    : [
        [left, right],
        [right, left],
      ]) {
    const upper = upperOrImmediate(s, one);
    if (isConstant(upper, 0)) continue;
    const lower = s.registerOrImmediate(other);
    const [factor, otherFactor] = isImmediate(upper) ? [s.inRegister(lower, 4), upper] : [upper, lower];
    const product = s.temporary(4);
    if (isImmediate(otherFactor)) {
      s.unary(Mnemonic.Imul, product, 4, factor, 4);
      s.reads(otherFactor, 4);
    } else {
      s.commutative(Mnemonic.Imul, product, factor, otherFactor, 4);
    }
    const sum = crossSum === undefined ? product : s.temporary(4);
    if (crossSum !== undefined) emitSum(s, sum, product, crossSum, 4);
    crossSum = sum;
  }
  emitWideningMultiply(s, isSigned, s.copySource(right), s.register(left), 4);
  const upper = crossSum === undefined ? s.upperResult(value) : s.temporary(4);
  if (s.isLowerNeeded(value)) s.copy(s.result(value), General.Ax);
  s.copy(upper, General.Dx);
  if (crossSum !== undefined) emitSum(s, s.upperResult(value), upper, crossSum, 4);
}

/** The routines are in program/division.ts. */
function selectDivide(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const [left, right] = s.fn.operands(value);
  const routine = op === Op.SDiv || op === Op.SRem ? '__divide_signed_64' : '__divide_unsigned_64';
  const registers = [General.Ax, General.Dx, General.Bx, General.Cx];
  const sources = [s.copySource(left), upperCopySource(s, left), s.copySource(right), upperCopySource(s, right)];
  for (const [index, register] of registers.entries()) s.copy(register, sources[index]);
  s.begin(Form.Plain, Mnemonic.Call).reads(addressOf(routine), 4);
  for (const register of registers) s.implies(register, Access.Read | Access.Write);
  const [lower, upper] = op === Op.SDiv || op === Op.UDiv ? registers : registers.slice(2);
  if (s.isLowerNeeded(value)) s.copy(s.result(value), lower);
  if (s.isUpperNeeded(value)) s.copy(s.upperResult(value), upper);
  s.unit.routines.add(routine);
  s.framedBlocks.add(s.block);
}

/** Bits leave one half, the giver, and enter the other, the taker. */
function selectShift(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const [operand, count] = s.fn.operands(value);
  const isLeft = op === Op.Shl;
  const half = (isUpper: boolean): Register => (isUpper ? upperRegister(s, operand) : s.register(operand));
  const result = (isUpper: boolean): Register => (isUpper ? s.upperResult(value) : s.result(value));
  const isNeeded = (isUpper: boolean): boolean => (isUpper ? s.isUpperNeeded(value) : s.isLowerNeeded(value));
  const giver = half(!isLeft);
  const fill = (to: Register): void => {
    if (op === Op.AShr) s.shift(Mnemonic.Sar, to, giver, immediate(31), 4);
    else s.copy(to, s.constant(0));
  };
  const shiftIn = (to: Register, taker: Register, amount: Register | Immediate): void => {
    s.begin(Form.InPlace, isLeft ? Mnemonic.Shld : Mnemonic.Shrd)
      .writes(to, 4)
      .reads(taker, 4, Access.Tied | Access.Anywhere);
    s.reads(giver, 4, Access.Throughout).reads(amount, 1, Access.Throughout);
  };
  if (s.fn.op(count) === Op.Constant) {
    const amount = Number(s.fn.bits(count) & 63n);
    if (isNeeded(isLeft) && amount === 32) s.copy(result(isLeft), giver);
    else if (isNeeded(isLeft) && amount > 32) s.shift(mnemonicOf(op), result(isLeft), giver, immediate(amount - 32), 4);
    else if (isNeeded(isLeft)) shiftIn(result(isLeft), half(isLeft), immediate(amount));
    if (isNeeded(!isLeft) && amount >= 32) fill(result(!isLeft));
    else if (isNeeded(!isLeft)) s.shift(mnemonicOf(op), result(!isLeft), giver, immediate(amount), 4);
    return;
  }
  const taker = half(isLeft);
  const [taken, given, filling] = [s.temporary(4), s.temporary(4), s.temporary(4)];
  const amount = shiftCount(s, count, 64);
  shiftIn(taken, taker, amount);
  if (op === Op.AShr) fill(filling);
  s.shift(mnemonicOf(op), given, giver, amount, 4);
  if (op !== Op.AShr) fill(filling);
  s.compare(Mnemonic.Test, s.inRegister(amount, 1), immediate(32), 1);
  choose(s, Condition.NotEqual, result(isLeft), given, taken, 4);
  choose(s, Condition.NotEqual, result(!isLeft), filling, given, 4);
}

function selectWiden(s: Selector, value: Value): void {
  const operand = s.fn.operand(value, 0);
  const isNarrow = s.size(operand) < 4;
  if (isNarrow) selectExtend(s, value);
  if (!s.isUpperNeeded(value)) return;
  s.shift(Mnemonic.Sar, s.upperResult(value), isNarrow ? s.result(value) : s.register(operand), immediate(31), 4);
}

function selectByteSwap(s: Selector, value: Value): void {
  const operand = s.fn.operand(value, 0);
  if (s.isLowerNeeded(value)) s.inPlace(Mnemonic.Bswap, s.result(value), upperRegister(s, operand), undefined, 4);
  if (s.isUpperNeeded(value)) s.inPlace(Mnemonic.Bswap, s.upperResult(value), s.register(operand), undefined, 4);
}

/** The rules for results that are pairs, where they differ from the usual ones. */
export const PAIR_RULES: Readonly<Partial<Record<Op, (s: Selector, value: Value) => void>>> = {
  [Op.Add]: selectAddOrSubtract,
  [Op.Sub]: selectAddOrSubtract,
  [Op.Mul]: selectPairMultiply,
  [Op.SDiv]: selectDivide,
  [Op.UDiv]: selectDivide,
  [Op.SRem]: selectDivide,
  [Op.URem]: selectDivide,
  [Op.And]: selectBitwise,
  [Op.Or]: selectBitwise,
  [Op.Xor]: selectBitwise,
  [Op.Shl]: selectShift,
  [Op.LShr]: selectShift,
  [Op.AShr]: selectShift,
  [Op.Neg]: selectUnary,
  [Op.Not]: selectUnary,
  [Op.ByteSwap]: selectByteSwap,
  [Op.SExt]: selectWiden,
  [Op.ZExt]: selectWiden,
};

function testEither(s: Selector, lower: Source, upper: Source): Test {
  s.commutative(Mnemonic.Or, s.temporary(4), s.inRegister(lower, 4), upper, 4);
  s.keepsFlags = true;
  return Condition.NotEqual;
}

export function testPair(s: Selector, value: Value): Test {
  return testEither(s, ...halves(s, value));
}

export function comparePairs(s: Selector, condition: Condition, left: Value, right: Value): Test {
  if (condition === Condition.Equal || condition === Condition.NotEqual) {
    const others = halves(s, right);
    const [lower, upper] = [s.temporary(4), s.temporary(4)];
    emitBitwise(s, Op.Xor, lower, () => s.register(left), others[0]);
    emitBitwise(s, Op.Xor, upper, () => upperOrImmediate(s, left), others[1]);
    testEither(s, lower, upper);
    return condition;
  }
  // A subtraction with borrow leaves the zero flag wrong, so it answers only "less" and its opposite.
  const needsZeroFlag = [Condition.Above, Condition.BelowOrEqual, Condition.Greater, Condition.LessOrEqual];
  if (needsZeroFlag.includes(condition)) return comparePairs(s, mirrored(condition), right, left);
  const upper = upperRegister(s, left);
  const others = halves(s, right);
  if (isConstant(others[0], 0)) {
    s.compare(Mnemonic.Cmp, upper, others[1], 4);
  } else {
    s.compare(Mnemonic.Cmp, s.register(left), others[0], 4);
    s.inPlace(Mnemonic.Sbb, s.temporary(4), upper, others[1], 4);
  }
  return condition;
}
