// `i64` on x86-32: a register for each half. Each half is asked for by itself, so one that nothing needs costs nothing.
import { Access, type Register } from '@callframe/codegen';
import { Op, type Value } from '@callframe/ir';
import { addressOf, Condition, type Immediate, immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { mnemonicOf } from '../code/mnemonics.ts';
import { isImmediate } from '../code/operands.ts';
import { General } from '../code/registers.ts';
import { emitBitwise, isConstant } from './halves.ts';
import { emitSum, isQuotient, selectExtend, selectMultiply, shiftCount } from './integers.ts';
import type { Selector } from './selector.ts';

const ZERO = immediate(0);

function selectAddOrSubtract(s: Selector, value: Value): void {
  const adds = s.fn.op(value) === Op.Add;
  const [left, right] = adds ? s.orderOperands(value) : s.fn.operands(value);
  const [to, lower] = [s.result(value), s.register(left)];
  if (!s.isUpperNeeded(value)) {
    if (adds) emitSum(s, to, lower, s.source(right, 4), 4);
    else s.inPlace(Mnemonic.Sub, to, lower, s.source(right, 4), 4);
    return;
  }
  const upper = s.upperRegister(left);
  const others = s.halves(right);
  if (adds) s.commutative(Mnemonic.Add, to, lower, others[0], 4);
  else s.inPlace(Mnemonic.Sub, to, lower, others[0], 4);
  s.keepsFlags = true;
  if (adds) s.commutative(Mnemonic.Adc, s.upperResult(value), upper, others[1], 4);
  else s.inPlace(Mnemonic.Sbb, s.upperResult(value), upper, others[1], 4);
}

function selectBitwise(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const [left, right] = s.orderOperands(value);
  if (s.isLowerNeeded(value))
    emitBitwise(s, op, s.result(value), () => s.registerOrImmediate(left), s.source(right, 4));
  if (!s.isUpperNeeded(value)) return;
  const [first, second] = s.upperConstant(left) === undefined ? [left, right] : [right, left];
  const isLoaded = second === right && s.foldsLoad(second);
  const other = isLoaded ? s.halves(second)[1] : s.upperOrImmediate(second);
  emitBitwise(s, op, s.upperResult(value), () => s.upperOrImmediate(first), other);
}

function selectUnary(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const operand = s.fn.operand(value, 0);
  const lower = s.register(operand);
  const upper = s.isUpperNeeded(value) ? s.upperRegister(operand) : undefined;
  s.inPlace(mnemonicOf(op), s.result(value), lower, undefined, 4);
  if (upper === undefined) return;
  const borrowed = op === Op.Neg ? s.temporary(4) : upper;
  s.keepsFlags = true;
  if (op === Op.Neg) s.commutative(Mnemonic.Adc, borrowed, upper, ZERO, 4);
  s.inPlace(mnemonicOf(op), s.upperResult(value), borrowed, undefined, 4);
}

/** (a + 2³²b)(c + 2³²d) = ac + 2³²(ad + bc), modulo 2⁶⁴. Two sign-extended operands need only one signed multiply. */
function selectPairMultiply(s: Selector, value: Value): void {
  if (!s.isUpperNeeded(value)) {
    selectMultiply(s, value);
    return;
  }
  const { fn } = s;
  const [left, right] = s.orderOperands(value);
  const isSigned = [left, right].every((each) => fn.op(each) === Op.SExt || fn.smallConstant(each) !== undefined);
  let crossSum: Register | undefined;
  for (const one of isSigned ? [] : [0, 1]) {
    const [high, low] = one === 0 ? [left, right] : [right, left];
    const upper = s.upperOrImmediate(high);
    if (isConstant(upper, 0)) continue;
    const lower = s.registerOrImmediate(low);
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
  s.wideningMultiply(isSigned, s.copySource(right), s.register(left), 4);
  const upper = crossSum === undefined ? s.upperResult(value) : s.temporary(4);
  if (s.isLowerNeeded(value)) s.copy(s.result(value), General.Ax);
  s.copy(upper, General.Dx);
  if (crossSum !== undefined) emitSum(s, s.upperResult(value), upper, crossSum, 4);
}

/** The routines are in program/routines.ts. */
function selectDivide(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const [left, right] = s.fn.operands(value);
  const routine = op === Op.SDiv || op === Op.SRem ? '__divide_signed_64' : '__divide_unsigned_64';
  const registers = [General.Ax, General.Dx, General.Bx, General.Cx];
  const sources = [s.copySource(left), s.upperSource(left), s.copySource(right), s.upperSource(right)];
  for (const [index, register] of registers.entries()) s.copy(register, sources[index]);
  s.begin(Form.Plain, Mnemonic.Call).reads(addressOf(routine), 4);
  for (const register of registers) s.implies(register, Access.Read | Access.Write);
  for (const each of [value, s.siblings.get(value)]) {
    if (!each) continue;
    const [lower, upper] = isQuotient(s.fn.op(each)) ? registers : registers.slice(2);
    if (s.isLowerNeeded(each)) s.copy(s.result(each), lower);
    if (s.isUpperNeeded(each)) s.copy(s.upperResult(each), upper);
  }
  s.routines.add(routine);
  s.frame.callingBlocks.add(s.block);
}

/** Bits leave one half, `source`, and enter the other, `target`. The processor takes a count modulo 32, so a variable
 * shift is done that way, and then the halves are moved along if bit 5 of the count is set. */
function selectShift(s: Selector, value: Value): void {
  const op = s.fn.op(value);
  const [operand, count] = s.fn.operands(value);
  const isLeft = op === Op.Shl;
  const half = (isUpper: boolean): Register => (isUpper ? s.upperRegister(operand) : s.register(operand));
  const result = (isUpper: boolean): Register => (isUpper ? s.upperResult(value) : s.result(value));
  const isNeeded = (isUpper: boolean): boolean => (isUpper ? s.isUpperNeeded(value) : s.isLowerNeeded(value));
  const source = half(!isLeft);
  const fill = (to: Register): void => {
    if (op === Op.AShr) s.shift(Mnemonic.Sar, to, source, immediate(31), 4);
    else s.copy(to, s.constant(0));
  };
  const shiftIn = (to: Register, target: Register, amount: Register | Immediate): void => {
    s.begin(Form.InPlace, isLeft ? Mnemonic.Shld : Mnemonic.Shrd)
      .writes(to, 4)
      .reads(target, 4, Access.Tied | Access.Anywhere);
    s.reads(source, 4, Access.Throughout).reads(amount, 1, Access.Throughout);
  };
  if (s.fn.op(count) === Op.Constant) {
    const amount = Number(s.fn.bits(count) & 63n);
    if (isNeeded(isLeft) && amount === 32) s.copy(result(isLeft), source);
    else if (isNeeded(isLeft) && amount > 32)
      s.shift(mnemonicOf(op), result(isLeft), source, immediate(amount - 32), 4);
    else if (isNeeded(isLeft)) shiftIn(result(isLeft), half(isLeft), immediate(amount));
    if (isNeeded(!isLeft) && amount >= 32) fill(result(!isLeft));
    else if (isNeeded(!isLeft)) s.shift(mnemonicOf(op), result(!isLeft), source, immediate(amount), 4);
    return;
  }
  const target = half(isLeft);
  const [shiftedTarget, shiftedSource, filling] = [s.temporary(4), s.temporary(4), s.temporary(4)];
  const amount = shiftCount(s, count, 64);
  shiftIn(shiftedTarget, target, amount);
  if (op === Op.AShr) fill(filling);
  s.shift(mnemonicOf(op), shiftedSource, source, amount, 4);
  if (op !== Op.AShr) fill(filling);
  s.compare(Mnemonic.Test, s.inRegister(amount, 1), immediate(32), 1);
  s.choose(Condition.NotEqual, result(isLeft), shiftedSource, shiftedTarget, 4);
  s.choose(Condition.NotEqual, result(!isLeft), filling, shiftedSource, 4);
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
  if (s.isLowerNeeded(value)) s.inPlace(Mnemonic.Bswap, s.result(value), s.upperRegister(operand), undefined, 4);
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
