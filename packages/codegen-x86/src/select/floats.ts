// `f32` and `f64`, in SSE2 registers. Whatever involves an `f80` is passed on to x87.ts.
import { Access, type Register } from '@callframe/codegen';
import { Op, Type, type Value } from '@callframe/ir';
import { Condition, immediate, Mnemonic } from '@callframe/isa-x86';
import { FloatTest, Form, type Test } from '../code/code.ts';
import type { Source } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { isFoldableComparison } from './conditions.ts';
import { orderOperands } from './integers.ts';
import { upperRegister } from './pairs.ts';
import type { Selector } from './selector.ts';
import { compareExtended, selectX87Arithmetic, selectX87Conversion } from './x87.ts';

/** Each double-precision mnemonic follows its single-precision twin. */
function scalar(single: Mnemonic, size: number): Mnemonic {
  return size === 4 ? single : single + 1;
}

/** The instruction that moves so many bytes between a vector register and memory. */
export function vectorMove(size: number): Mnemonic {
  return size === 16 ? Mnemonic.Movups : scalar(Mnemonic.Movss, size);
}

/** From `Op.FAdd` on. */
const ARITHMETIC = [Mnemonic.Addss, Mnemonic.Subss, Mnemonic.Mulss, Mnemonic.Divss];

export function selectFloatArithmetic(s: Selector, value: Value): void {
  const { fn } = s;
  const op = fn.op(value);
  const size = s.size(value);
  const to = s.result(value);
  if (fn.type(value) === Type.F80) {
    selectX87Arithmetic(s, value);
  } else if (op === Op.FAdd || op === Op.FMul) {
    const [left, right] = orderOperands(s, value);
    s.commutative(scalar(ARITHMETIC[op - Op.FAdd], size), to, s.register(left), s.registerOrMemory(right, size), size);
  } else if (op === Op.FSub || op === Op.FDiv) {
    const left = s.register(fn.operand(value, 0));
    s.inPlace(scalar(ARITHMETIC[op - Op.FAdd], size), to, left, s.registerOrMemory(fn.operand(value, 1), size), size);
  } else if (op === Op.FSqrt) {
    overwrite(s, scalar(Mnemonic.Sqrtss, size), to, s.registerOrMemory(fn.operand(value, 0), size), size);
  } else {
    const sign = 1n << BigInt(8 * size - 1);
    const mask = s.pooled(op === Op.FNeg ? sign : sign - 1n, 16);
    const from = s.register(fn.operand(value, 0));
    s.begin(Form.InPlace, op === Op.FNeg ? Mnemonic.Xorps : Mnemonic.Andps).writes(to, size);
    s.reads(from, size, Access.Tied | Access.Anywhere).reads(mask, 16);
  }
}

/** These instructions keep the rest of their destination, and would wait for whatever wrote it last. */
function overwrite(s: Selector, mnemonic: Mnemonic, to: Register, from: Source, fromSize: number): void {
  s.expand((writer) => {
    const [target, source] = [writer.shown(0), writer.shown(1)];
    if (target !== source && s.unit.optimizes) writer.stream.emit(Mnemonic.Xorps, target, target);
    writer.stream.emit(mnemonic, target, source);
  });
  s.writes(to, 8).reads(from, fromSize, Access.Foldable | Access.Hinted);
}

export function selectFloatConversion(s: Selector, value: Value): void {
  const { fn } = s;
  const op = fn.op(value);
  const operand = fn.operand(value, 0);
  if (fn.type(value) === Type.F80 || fn.type(operand) === Type.F80 || s.isPair(value) || s.isPair(operand)) {
    selectX87Conversion(s, value);
    return;
  }
  const size = s.size(value);
  const fromSize = s.size(operand);
  const source = s.registerOrMemory(operand, fromSize);
  if (op === Op.FToS) s.unary(scalar(Mnemonic.Cvttss2si, fromSize), s.result(value), size, source, fromSize);
  else if (op === Op.SToF) overwrite(s, scalar(Mnemonic.Cvtsi2ss, size), s.result(value), source, fromSize);
  else overwrite(s, scalar(Mnemonic.Cvtss2sd, fromSize), s.result(value), source, fromSize);
}

/** Moves bits between a general register and a vector one, in either direction. */
export function transfer(s: Selector, to: Register, from: Register, size: number): void {
  s.begin(Form.Plain, size === 8 ? Mnemonic.Movq : Mnemonic.Movd)
    .writes(to, size)
    .reads(from, size);
}

/** Puts two 32-bit halves side by side in a vector register. */
export function joinHalves(s: Selector, to: Register, pair: Value): void {
  const [lower, upper] = [s.temporary(8, Bank.Vector), s.temporary(8, Bank.Vector)];
  transfer(s, lower, s.register(pair), 4);
  transfer(s, upper, upperRegister(s, pair), 4);
  s.begin(Form.InPlace, Mnemonic.Punpckldq).writes(to, 8);
  s.reads(lower, 8, Access.Tied | Access.Anywhere).reads(upper, 8, Access.Throughout);
}

export function selectBitcast(s: Selector, value: Value): void {
  const operand = s.fn.operand(value, 0);
  if (s.isPair(operand) && !s.isPair(value)) {
    joinHalves(s, s.result(value), operand);
  } else if (s.bank(operand) === s.bank(value)) {
    s.copy(s.result(value), s.copySource(operand));
    if (s.isUpperNeeded(value)) s.copy(s.upperResult(value), upperRegister(s, operand));
  } else {
    const from = s.register(operand);
    if (s.isLowerNeeded(value)) transfer(s, s.result(value), from, Math.min(s.size(value), s.word));
    if (!s.isUpperNeeded(value)) return;
    const shifted = s.temporary(8, Bank.Vector);
    s.begin(Form.Plain, Mnemonic.Pshufd).writes(shifted, 8).reads(from, 8).reads(immediate(1), 1);
    transfer(s, s.upperResult(value), shifted, 4);
  }
}

/** Only "above" and "above or equal" are false for unordered operands, so "less" changes its operands round. */
export function compareFloats(s: Selector, op: Op, left: Value, right: Value): Test {
  const swaps = op === Op.FLt || op === Op.FLe;
  const [first, second] = swaps ? [right, left] : [left, right];
  const size = s.size(left);
  if (s.fn.type(left) === Type.F80) {
    compareExtended(s, first, second);
  } else {
    const subject = s.register(first);
    const other = s.registerOrMemory(second, size);
    s.begin(Form.Plain, scalar(Mnemonic.Ucomiss, size)).reads(subject, size);
    s.reads(other, size, Access.Foldable);
  }
  s.keepsFlags = true;
  if (op <= Op.FNe) return op === Op.FEq ? FloatTest.Equal : FloatTest.NotEqual;
  return op === Op.FLt || op === Op.FGt ? Condition.Above : Condition.AboveOrEqual;
}

/** `minsd a, b` is exactly `a < b ? a : b`, NaNs and zeros included, and `maxsd` likewise. */
export function selectExtremum(s: Selector, select: Value): boolean {
  const { fn } = s;
  const [condition, first, second] = fn.operands(select);
  const op = fn.op(condition);
  if ((op !== Op.FLt && op !== Op.FGt) || !isFoldableComparison(s, condition)) return false;
  const [left, right] = fn.operands(condition);
  const isStraight = left === first && right === second;
  if (!isStraight && (left !== second || right !== first)) return false;
  const size = s.size(select);
  const mnemonic = isStraight === (op === Op.FLt) ? Mnemonic.Minss : Mnemonic.Maxss;
  s.inPlace(scalar(mnemonic, size), s.result(select), s.register(first), s.register(second), size);
  return true;
}
