// The last operand of most integer instructions can be a constant, or a register that is first shifted or extended. The
// functions here find the IR operations that such an operand can stand for.
import { hasTrait, Op, Trait, type Value } from '@callframe/ir';
import { immediate, isLogicalImmediate, type Shift, shift, View } from '@callframe/isa-aarch64';
import { type Argument, fitsSum } from '../code.ts';
import type { Selector } from './selector.ts';

/** `source`, extended to the width of the operation if `extension` says how, and then shifted left. */
export interface Scaled {
  readonly source: Value;
  readonly extension: Shift['operator'] | undefined;
  readonly amount: number;
}

const SHIFTS: Readonly<Partial<Record<Op, Shift['operator']>>> = {
  [Op.Shl]: 'lsl',
  [Op.LShr]: 'lsr',
  [Op.AShr]: 'asr',
};
const SIZE_LETTERS: Readonly<Record<number, string>> = { 1: 'b', 2: 'h', 4: 'w' };

/** An extended register can be shifted by no more than this. */
const MOST_AFTER_EXTENDING = 4;

/** The name of an extension from `size` bytes, which is both an instruction and a modifier of operands. */
export function extensionOf(isSigned: boolean, size: number): Shift['operator'] {
  return `${isSigned ? 's' : 'u'}xt${SIZE_LETTERS[size]}` as Shift['operator'];
}

/** The count of a shift or rotation, if it is a constant. */
export function constantCount({ fn, unit }: Selector, shifted: Value): number | undefined {
  const count = fn.smallConstant(fn.operand(shifted, 1));
  return count === undefined ? undefined : count & (8 * unit.types[fn.type(shifted)].size - 1);
}

/** Sees a value as an extension, if it is one that would otherwise take an instruction. */
export function asExtended(s: Selector, value: Value): Scaled {
  const isSigned = s.repeats(value, Op.SExt);
  const source = isSigned || s.repeats(value, Op.ZExt) ? s.fn.operand(value, 0) : undefined;
  if (source === undefined || (isSigned ? s.foldsLoad(source) : s.isZeroExtended(source)))
    return { source: value, extension: undefined, amount: 0 };
  return { source, extension: extensionOf(isSigned, s.size(source)), amount: 0 };
}

/** Sees a summand of `size` bytes as a scaled register. One that is narrower than that has its sign extended. */
export function asScaled(s: Selector, value: Value, size: number): Scaled {
  if (s.size(value) < size) return { source: value, extension: extensionOf(true, s.size(value)), amount: 0 };
  const amount = s.repeats(value, Op.Shl) ? constantCount(s, value) : undefined;
  if (amount === undefined) return asExtended(s, value);
  const source = s.fn.operand(value, 0);
  return amount > MOST_AFTER_EXTENDING
    ? { source, extension: undefined, amount }
    : { ...asExtended(s, source), amount };
}

/** Whether a value can be more than a plain register as the last operand, and so is better there than first. */
export function isFlexible(s: Selector, value: Value): boolean {
  return s.fn.op(value) === Op.Constant || isShifted(s, value) || asExtended(s, value).extension !== undefined;
}

export function isShifted(s: Selector, value: Value): boolean {
  const op = s.fn.op(value);
  return op in SHIFTS && s.repeats(value, op) && constantCount(s, value) !== undefined;
}

export function shiftedOperand(s: Selector, value: Value): Argument[] {
  if (!isShifted(s, value)) return [s.read(value)];
  return [s.read(s.fn.operand(value, 0)), shift(SHIFTS[s.fn.op(value)] ?? 'lsl', constantCount(s, value))];
}

/** The last operand of `add`, `sub` or `cmp` on `size` bytes. */
export function arithmeticOperand(s: Selector, value: Value, size: number): Argument[] {
  const constant = s.fn.smallConstant(value);
  if (constant !== undefined)
    return [fitsSum(constant) ? immediate(constant) : s.readConstant(constant, Math.max(size, 4))];
  const { source, extension, amount } = asScaled(s, value, size);
  return extension ? [s.read(source, View.W), shift(extension, amount || undefined)] : shiftedOperand(s, value);
}

/** The last operand of `and`, `orr`, `eor` or `tst`. */
export function logicalOperand(s: Selector, value: Value): Argument[] {
  if (s.fn.op(value) !== Op.Constant) return shiftedOperand(s, value);
  // The bits above a narrow integer mean nothing, so they may be whichever fits.
  const forms = [s.fn.bits(value), unsignedBits(s, value)];
  const mask = forms.find((bits) => isLogicalImmediate(bits, s.width(value) === 8 ? 64 : 32));
  return [mask === undefined ? s.read(value) : immediate(mask)];
}

export function unsignedBits(s: Selector, constant: Value): bigint {
  return BigInt.asUintN(8 * s.size(constant), s.fn.bits(constant));
}

/** The exponent of a power of two, or else undefined. */
export function logarithm(bits: bigint): number | undefined {
  return bits > 0n && (bits & (bits - 1n)) === 0n ? bits.toString(2).length - 1 : undefined;
}

/** The operands of a commutative operation, with the one that `suitsLast` second. */
export function ordered(
  s: Selector,
  value: Value,
  suitsLast: (s: Selector, operand: Value) => boolean,
): [Value, Value] {
  const [left, right] = [s.fn.operand(value, 0), s.fn.operand(value, 1)];
  return suitsLast(s, left) && !suitsLast(s, right) ? [right, left] : [left, right];
}

/** The letter by which a mnemonic says how the operation reads its operands. */
export function signOf(s: Selector, value: Value): 's' | 'u' {
  return hasTrait(s.fn.op(value), Trait.Signed) ? 's' : 'u';
}
