// `f32` and `f64`, in SSE2 registers. Whatever involves an `f80` is passed on to x87.ts.
import { Access, type Register } from '@callframe/codegen';
import { extremumOf, Op, Type, testsEquality, type Value } from '@callframe/ir';
import { Condition, immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { FloatTest, type Test } from '../code/conditions.ts';
import type { Source } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { joinHalves } from './halves.ts';
import type { Selector } from './selector.ts';
import { compareExtended, selectX87Arithmetic, selectX87Conversion } from './x87.ts';

/** An instruction for `f32`, and its twin for `f64`. */
type Twins = readonly [single: Mnemonic, double: Mnemonic];

function scalar([single, double]: Twins, size: number): Mnemonic {
  return size === 4 ? single : double;
}

const ARITHMETIC = {
  [Op.FAdd]: [Mnemonic.Addss, Mnemonic.Addsd],
  [Op.FSub]: [Mnemonic.Subss, Mnemonic.Subsd],
  [Op.FMul]: [Mnemonic.Mulss, Mnemonic.Mulsd],
  [Op.FDiv]: [Mnemonic.Divss, Mnemonic.Divsd],
  [Op.FSqrt]: [Mnemonic.Sqrtss, Mnemonic.Sqrtsd],
} as const;
const TO_INTEGER: Twins = [Mnemonic.Cvttss2si, Mnemonic.Cvttsd2si];
const FROM_INTEGER: Twins = [Mnemonic.Cvtsi2ss, Mnemonic.Cvtsi2sd];
const TO_OTHER_FLOAT: Twins = [Mnemonic.Cvtss2sd, Mnemonic.Cvtsd2ss];
const COMPARE: Twins = [Mnemonic.Ucomiss, Mnemonic.Ucomisd];
const MINIMUM: Twins = [Mnemonic.Minss, Mnemonic.Minsd];
const MAXIMUM: Twins = [Mnemonic.Maxss, Mnemonic.Maxsd];

export function selectFloatArithmetic(s: Selector, value: Value): void {
  const { fn } = s;
  const op = fn.op(value);
  const size = s.size(value);
  const to = s.result(value);
  if (fn.type(value) === Type.F80) {
    selectX87Arithmetic(s, value);
  } else if (op === Op.FAdd || op === Op.FMul) {
    const [left, right] = s.orderOperands(value);
    s.vectorOperation(scalar(ARITHMETIC[op], size), to, s.register(left), s.registerOrMemory(right, size), size);
  } else if (op === Op.FSub || op === Op.FDiv) {
    const left = s.register(fn.operand(value, 0));
    s.vectorOperation(scalar(ARITHMETIC[op], size), to, left, s.registerOrMemory(fn.operand(value, 1), size), size);
  } else if (op === Op.FSqrt) {
    overwrite(s, scalar(ARITHMETIC[op], size), to, s.registerOrMemory(fn.operand(value, 0), size), size);
  } else {
    const sign = 1n << BigInt(8 * size - 1);
    const mask = s.pooled(op === Op.FNeg ? sign : sign - 1n, 16);
    const from = s.register(fn.operand(value, 0));
    s.vectorOperation(op === Op.FNeg ? Mnemonic.Xorps : Mnemonic.Andps, to, from, mask, 16);
  }
}

/** These instructions keep the rest of their destination, so it is cleared first to break the false dependency. */
function overwrite(s: Selector, mnemonic: Mnemonic, to: Register, from: Source, fromSize: number): void {
  s.expand((writer) => {
    const [target, source] = [writer.shown(0), writer.shown(1)];
    if (target !== source && s.unit.optimizes) writer.updateVector(Mnemonic.Xorps, target, target);
    writer.updateVector(mnemonic, target, source);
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
  if (op === Op.FToS) s.unary(scalar(TO_INTEGER, fromSize), s.result(value), size, source, fromSize);
  else if (op === Op.SToF) overwrite(s, scalar(FROM_INTEGER, size), s.result(value), source, fromSize);
  else overwrite(s, scalar(TO_OTHER_FLOAT, fromSize), s.result(value), source, fromSize);
}

export function selectBitcast(s: Selector, value: Value): void {
  const operand = s.fn.operand(value, 0);
  if (s.isPair(operand) && !s.isPair(value)) {
    joinHalves(s, s.result(value), operand);
  } else if (s.classOf(operand) === s.classOf(value)) {
    s.copy(s.result(value), s.copySource(operand));
    if (s.isUpperNeeded(value)) s.copy(s.upperResult(value), s.upperRegister(operand));
  } else {
    const from = s.register(operand);
    if (s.isLowerNeeded(value)) s.transfer(s.result(value), from, Math.min(s.size(value), s.word));
    if (!s.isUpperNeeded(value)) return;
    const shifted = s.temporary(8, Bank.Vector);
    s.begin(Form.Plain, Mnemonic.Pshufd).writes(shifted, 8).reads(from, 8).reads(immediate(1), 1);
    s.transfer(s.upperResult(value), shifted, 4);
  }
}

/** Only "above" and "above or equal" are false for unordered operands, so `a < b` is tested as `b > a`. */
export function compareFloats(s: Selector, op: Op, left: Value, right: Value): Test {
  const swaps = op === Op.FLt || op === Op.FLe;
  const [first, second] = swaps ? [right, left] : [left, right];
  const size = s.size(left);
  if (s.fn.type(left) === Type.F80) {
    compareExtended(s, first, second);
  } else {
    const subject = s.register(first);
    const other = s.registerOrMemory(second, size);
    s.begin(Form.Plain, scalar(COMPARE, size)).reads(subject, size);
    s.reads(other, size, Access.Foldable);
  }
  s.keepsFlags = true;
  if (testsEquality(op)) return op === Op.FEq ? FloatTest.Equal : FloatTest.NotEqual;
  return op === Op.FLt || op === Op.FGt ? Condition.Above : Condition.AboveOrEqual;
}

/** `minsd a, b` is exactly `a < b ? a : b`, NaNs and zeros included, and `maxsd` likewise. */
export function selectExtremum(s: Selector, select: Value): boolean {
  const [condition, first, second] = s.fn.operands(select);
  const extremum = extremumOf(s.fn, select);
  if (!extremum || !s.repeatsComparison(condition)) return false;
  const size = s.size(select);
  const mnemonic = scalar(extremum === 'minimum' ? MINIMUM : MAXIMUM, size);
  s.vectorOperation(mnemonic, s.result(select), s.register(first), s.register(second), size);
  return true;
}
