// Arithmetic on integers that fit in one register.

import { Access, type Register } from '@callframe/codegen';
import { isLeaf, Op, type Value } from '@callframe/ir';
import { type Immediate, immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { mnemonicOf } from '../code/mnemonics.ts';
import { isMemory, type Source } from '../code/operands.ts';
import { General } from '../code/registers.ts';
import { Terms } from './address.ts';
import { bareCount, selectBitIdiom, selectShiftOutOfPlace } from './bit-manipulation.ts';
import { selectBoolean } from './conditions.ts';
import type { Selector } from './selector.ts';

/** The masks that keep the low bytes of an integer, with how many each keeps. */
const LOW_BYTES: ReadonlyMap<number, number> = new Map([
  [0xff, 1],
  [0xffff, 2],
  [0xffff_ffff, 4],
]);

export function emitSum(s: Selector, to: Register, left: Register, right: Source, size: number): void {
  if (isMemory(right)) {
    s.commutative(Mnemonic.Add, to, left, right, size);
    return;
  }
  s.begin(Form.Sum, Mnemonic.Add, size).writes(to, size, Access.Foldable);
  s.reads(left, size, Access.Hinted | Access.Anywhere).reads(right, size, Access.Hinted | Access.Foldable);
}

/** Uses `lea` if it does the work of at least `least` instructions. */
function selectAsAddress(s: Selector, value: Value, least: number): boolean {
  const size = s.size(value);
  const terms = new Terms(s, size);
  if (size < 4 || size > s.word || !terms.expand(value, 1, 0)) return false;
  const hasFixedBase = terms.base && isLeaf(s.fn.op(terms.base)) && (!terms.index || s.fn.op(terms.base) === Op.Slot);
  const isSlotIndexed = terms.index && s.fn.op(terms.index) === Op.Slot;
  if (terms.operations < least && !hasFixedBase && !isSlotIndexed) return false;
  s.loadAddress(s.result(value), terms.toAddress(), size);
  return true;
}

export function selectAdd(s: Selector, value: Value): void {
  const size = s.width(value);
  const offset = s.fn.operand(value, 1);
  if (selectAsAddress(s, value, 2)) return;
  if (s.size(offset) < s.size(value)) {
    emitSum(
      s,
      s.result(value),
      s.register(s.fn.operand(value, 0)),
      s.immediate(offset) ?? s.extended(offset, true, size),
      size,
    );
    return;
  }
  const [left, right] = s.orderOperands(value);
  emitSum(s, s.result(value), s.register(left), s.source(right, size), size);
}

export function selectSubtract(s: Selector, value: Value): void {
  const { fn } = s;
  const size = s.width(value);
  const constant = fn.smallConstant(fn.operand(value, 1));
  if (constant !== undefined && constant !== -(2 ** 31) && s.unit.optimizes) {
    if (!selectAsAddress(s, value, 2))
      emitSum(s, s.result(value), s.register(fn.operand(value, 0)), immediate(-constant | 0), size);
  } else {
    s.inPlace(
      Mnemonic.Sub,
      s.result(value),
      s.register(fn.operand(value, 0)),
      s.source(fn.operand(value, 1), size),
      size,
    );
  }
}

export function selectBitwise(s: Selector, value: Value): void {
  const { fn } = s;
  const op = fn.op(value);
  if (selectBitIdiom(s, value)) return;
  const [left, right] = s.orderOperands(value);
  let size = s.width(value);
  if (op === Op.And && fn.op(right) === Op.Constant) {
    const mask = fn.smallConstant(right) ?? Number(fn.bits(right));
    // A mask of whole low bytes is a zero extension.
    const kept = LOW_BYTES.get(mask);
    if (kept !== undefined && (kept < 4 || size === 8)) {
      s.unary(kept === 4 ? Mnemonic.Mov : Mnemonic.Movzx, s.result(value), 4, s.registerOrMemory(left, kept), kept);
      return;
    }
    // A 32-bit operation clears the upper half, but only in a register.
    if (size === 8 && mask >= 0 && mask < 2 ** 32) {
      size = 4;
      s.commutative(Mnemonic.And, s.result(value), s.register(left), immediate(mask | 0), size);
      return;
    }
  }
  s.commutative(mnemonicOf(op), s.result(value), s.register(left), s.source(right, size), size);
}

export function selectMultiply(s: Selector, value: Value): void {
  const [left, right] = s.orderOperands(value);
  const size = s.width(value);
  const to = s.result(value);
  const factor = s.isPair(value) ? undefined : s.fn.smallConstant(right);
  if (factor === undefined) {
    s.commutative(Mnemonic.Imul, to, s.register(left), s.registerOrMemory(right, size), size);
  } else if (factor > 1 && (factor & (factor - 1)) === 0) {
    s.shift(Mnemonic.Shl, to, s.register(left), immediate(Math.log2(factor)), size);
  } else if (!selectAsAddress(s, value, 1)) {
    const source = s.registerOrMemory(left, size);
    s.unary(Mnemonic.Imul, to, size, source, size);
    s.reads(immediate(factor), size);
  }
}

export function selectMultiplyHigh(s: Selector, value: Value): void {
  const [left, right] = s.orderOperands(value);
  const size = s.width(value);
  const isSigned = s.fn.op(value) === Op.SMulHigh;
  if (s.fn.op(right) === Op.Constant)
    s.wideningMultiply(isSigned, s.copySource(right), s.registerOrMemory(left, size), size);
  else s.wideningMultiply(isSigned, s.copySource(left), s.registerOrMemory(right, size), size);
  s.copy(s.result(value), General.Dx);
}

export function isQuotient(op: Op): boolean {
  return op === Op.SDiv || op === Op.UDiv;
}

export function selectDivide(s: Selector, value: Value): void {
  const { fn } = s;
  const op = fn.op(value);
  const size = s.width(value);
  const isSigned = op === Op.SDiv || op === Op.SRem;
  const divisor = s.registerOrMemory(fn.operand(value, 1), size);
  s.copy(General.Ax, s.copySource(fn.operand(value, 0)));
  if (isSigned) {
    s.begin(Form.Plain, size === 8 ? Mnemonic.Cqo : Mnemonic.Cdq);
    s.implies(General.Dx, Access.Write).implies(General.Ax, Access.Read);
  } else {
    s.copy(General.Dx, s.constant(0));
  }
  s.begin(Form.Plain, isSigned ? Mnemonic.Idiv : Mnemonic.Div);
  s.implies(General.Ax, Access.Read | Access.Write).implies(General.Dx, Access.Read | Access.Write);
  s.reads(divisor, size, Access.Foldable);
  for (const each of [value, s.siblings.get(value)])
    if (each && s.isNeeded(each)) s.copy(s.result(each), isQuotient(fn.op(each)) ? General.Ax : General.Dx);
}

/** A constant, or `cl` with the count in it. The processor takes the count modulo the width, as the IR does. */
export function shiftCount(s: Selector, given: Value, bits: number): Register | Immediate {
  const { fn } = s;
  const count = bareCount(s, given, bits);
  if (fn.op(count) === Op.Constant) return immediate(Number(fn.bits(count) & BigInt(bits - 1)));
  s.copy(General.Cx, s.copySource(count));
  return General.Cx;
}

export function selectShift(s: Selector, value: Value): void {
  const { fn } = s;
  const op = fn.op(value);
  const size = s.size(value);
  const operand = fn.operand(value, 0);
  const keepsOperand = op === Op.Shl && s.unit.optimizes && !isLeaf(fn.op(operand)) && s.isNeeded(operand);
  if (op === Op.Shl && selectAsAddress(s, value, keepsOperand ? 1 : 2)) return;
  if (selectShiftOutOfPlace(s, value)) return;
  const from = s.register(operand);
  s.shift(mnemonicOf(op), s.result(value), from, shiftCount(s, fn.operand(value, 1), 8 * size), size);
}

export function selectUnary(s: Selector, value: Value): void {
  s.inPlace(mnemonicOf(s.fn.op(value)), s.result(value), s.register(s.fn.operand(value, 0)), undefined, s.width(value));
}

export function selectByteSwap(s: Selector, value: Value): void {
  const from = s.register(s.fn.operand(value, 0));
  const size = s.size(value);
  if (size === 2) s.shift(Mnemonic.Rol, s.result(value), from, immediate(8), size);
  else s.inPlace(Mnemonic.Bswap, s.result(value), from, undefined, size);
}

export function selectPopcount(s: Selector, value: Value): void {
  const size = s.size(value);
  s.unary(Mnemonic.Popcnt, s.result(value), size, s.registerOrMemory(s.fn.operand(value, 0), size), size);
}

/**
 * `bsf` and `bsr` give a bit's index, and leave their result alone if there is none. clz(x) = bsr(x) ^ (bits - 1).
 * AMD's manual and the present edition of Intel's both promise that. A processor without `tzcnt` runs it as `bsf`, and
 * on those that have it, it is the quicker.
 */
export function selectBitScan(s: Selector, value: Value): void {
  const size = s.size(value);
  const bits = 8 * size;
  const isLeading = s.fn.op(value) === Op.Clz;
  const source = s.registerOrMemory(s.fn.operand(value, 0), size);
  if (s.has(isLeading ? 'lzcnt' : 'bmi')) {
    s.unary(isLeading ? Mnemonic.Lzcnt : Mnemonic.Tzcnt, s.result(value), size, source, size);
    return;
  }
  const ifZero = s.inRegister(immediate(isLeading ? 2 * bits - 1 : bits), size);
  const index = isLeading ? s.temporary(size) : s.result(value);
  s.inPlace(isLeading ? Mnemonic.Bsr : Mnemonic.Tzcnt, index, ifZero, source, size);
  if (isLeading) s.commutative(Mnemonic.Xor, s.result(value), index, immediate(bits - 1), 4);
}

/**
 * Extensions, and conversions between pointers and narrower integers. Conversions that change no bits never come here.
 */
export function selectExtend(s: Selector, value: Value): void {
  const operand = s.fn.operand(value, 0);
  if (s.repeatsComparison(operand) && s.useCounts[operand] === 1) selectBoolean(s, operand, s.result(value), 4);
  else s.extend(s.result(value), s.width(value), operand, s.fn.op(value) === Op.SExt);
}
