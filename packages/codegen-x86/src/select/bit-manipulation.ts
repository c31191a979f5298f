// The instructions of BMI1 and BMI2. They leave their sources alone, and take a shift's count in any register.
import { Access, type Register } from '@callframe/codegen';
import { Op, type Value } from '@callframe/ir';
import { immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import type { Selector } from './selector.ts';

const SHIFTS: Readonly<Partial<Record<Op, Mnemonic>>> = {
  [Op.Shl]: Mnemonic.Shlx,
  [Op.LShr]: Mnemonic.Shrx,
  [Op.AShr]: Mnemonic.Sarx,
};

/** The count of a shift, without the operations that change only bits which the processor ignores. */
export function bareCount(s: Selector, count: Value, bits: number): Value {
  const { fn } = s;
  const op = fn.op(count);
  const isMasked = op === Op.And && ((fn.smallConstant(fn.operand(count, 1)) ?? 0) & (bits - 1)) === bits - 1;
  const isIgnored = (isMasked || op === Op.ZExt || op === Op.SExt) && s.absorbs(count, op);
  return isIgnored ? bareCount(s, fn.operand(count, 0), bits) : count;
}

function withCount(s: Selector, mnemonic: Mnemonic, value: Value, subject: Value, count: Register): void {
  const size = s.width(value);
  s.unary(mnemonic, s.result(value), size, s.registerOrMemory(subject, size), size);
  s.reads(count, size);
}

/** `shlx`, `shrx` or `sarx` for a variable count, or `rorx` for a constant one. Says whether one applies. */
export function selectShiftOutOfPlace(s: Selector, value: Value): boolean {
  const { fn } = s;
  const size = s.size(value);
  if (!s.has('bmi2') || size < 4) return false;
  const [op, bits] = [fn.op(value), 8 * size];
  const [subject, count] = [fn.operand(value, 0), bareCount(s, fn.operand(value, 1), bits)];
  const mnemonic = SHIFTS[op];
  if ((mnemonic === undefined) !== (fn.op(count) === Op.Constant)) return false;
  if (mnemonic !== undefined) {
    withCount(s, mnemonic, value, subject, s.register(count));
  } else {
    const amount = op === Op.Rotr ? fn.bits(count) : -fn.bits(count);
    s.unary(Mnemonic.Rorx, s.result(value), size, s.registerOrMemory(subject, size), size);
    s.reads(immediate(Number(amount & BigInt(bits - 1))), 1);
  }
  return true;
}

/** The `x` of an `x - 1` that nothing else uses. */
function decremented(s: Selector, value: Value): Value | undefined {
  const step = s.absorbs(value, Op.Add) ? -1 : s.absorbs(value, Op.Sub) ? 1 : undefined;
  return step && s.fn.smallConstant(s.fn.operand(value, 1)) === step ? s.fn.operand(value, 0) : undefined;
}

/** The operand of a unary operation that nothing else uses. */
function operandOf(s: Selector, value: Value, op: Op): Value | undefined {
  return s.absorbs(value, op) ? s.fn.operand(value, 0) : undefined;
}

/** The `n` of a mask of `n` low bits: (1 << n) - 1 or ~(-1 << n). */
function lowMaskWidth(s: Selector, mask: Value): Value | undefined {
  const power = decremented(s, mask);
  const shift = power ?? operandOf(s, mask, Op.Not);
  const isMask = shift && s.absorbs(shift, Op.Shl) && s.fn.smallConstant(s.fn.operand(shift, 0)) === (power ? 1 : -1);
  return isMask ? s.fn.operand(shift, 1) : undefined;
}

function selectIdiom(s: Selector, value: Value, x: Value, other: Value): boolean {
  const size = s.width(value);
  const isAnd = s.fn.op(value) === Op.And;
  const width = isAnd && s.has('bmi2') && s.size(value) >= 4 ? lowMaskWidth(s, other) : undefined;
  if (width) {
    // `bzhi` does not take its count modulo the width, as the shift does.
    const count = s.temporary(size);
    s.commutative(Mnemonic.And, count, s.register(bareCount(s, width, 8 * size)), immediate(8 * size - 1), 4);
    withCount(s, Mnemonic.Bzhi, value, x, count);
    return true;
  }
  if (!s.has('bmi')) return false;
  const isLowestBit = isAnd && operandOf(s, other, Op.Neg) === x;
  if (isLowestBit || decremented(s, other) === x) {
    // x & -x, x & (x - 1) and x ^ (x - 1).
    const mnemonic = isLowestBit ? Mnemonic.Blsi : isAnd ? Mnemonic.Blsr : Mnemonic.Blsmsk;
    s.unary(mnemonic, s.result(value), size, s.register(x), size);
    return true;
  }
  const inverted = isAnd && s.fn.op(x) !== Op.Constant ? operandOf(s, other, Op.Not) : undefined;
  if (!inverted) return false;
  const [left, right] = [s.register(inverted), s.registerOrMemory(x, size)];
  s.begin(Form.Plain, Mnemonic.Andn)
    .writes(s.result(value), size)
    .reads(left, size)
    .reads(right, size, Access.Foldable);
  return true;
}

/** An `and` or `xor` as one of `andn`, `blsi`, `blsr`, `blsmsk` and `bzhi`. Says whether one applies. */
export function selectBitIdiom(s: Selector, value: Value): boolean {
  if (s.fn.op(value) === Op.Or || !(s.has('bmi') || s.has('bmi2'))) return false;
  const [left, right] = s.fn.operands(value);
  return selectIdiom(s, value, left, right) || selectIdiom(s, value, right, left);
}
