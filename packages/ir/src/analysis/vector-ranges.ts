// What is known of the values in a vector's integer lanes. Narrow values allow cheaper multiplies and packs.
import { lanesOfBits } from '../arithmetic/vectors.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { Op, Trait } from '../model/opcodes.ts';
import { hasTrait, isComparison } from '../model/traits.ts';
import { bitsOf, isFloat, isVector, laneTypeOf } from '../model/types.ts';

/** The least and the greatest value that any lane may have, read as signed. */
type Range = readonly [least: bigint, greatest: bigint];

/** How many operations deep the search goes. */
const DEEPEST = 6;

/** How the bits of an integer are read. */
export type Signedness = 'signed' | 'unsigned';

/** The values that an integer of so many bits can have. */
export function limitsOf(signedness: Signedness, bits: number): Range {
  const count = 1n << BigInt(bits);
  return signedness === 'signed' ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}

/** Whether every lane is known to be an extension of so many bits. A mask, for one, is that of one signed bit. */
export function fitsLanes(fn: IrFunction, value: Value, signedness: Signedness, bits: number): boolean {
  return isWithin(rangeOf(fn, value, 0), limitsOf(signedness, bits));
}

function isWithin(inner: Range, outer: Range): boolean {
  return inner[0] >= outer[0] && inner[1] <= outer[1];
}

/** The range of lanes that are all ones or zero. */
const MASK_RANGE: Range = [-1n, 0n];

function spanOf(values: readonly bigint[]): Range {
  const sorted = values.toSorted((a, b) => Number(a - b));
  return [sorted[0], sorted[sorted.length - 1]];
}

/** The value of a scalar constant, or of a constant vector whose lanes are all the same. */
export function uniformConstant(fn: IrFunction, value: Value): bigint | undefined {
  if (fn.op(value) !== Op.Constant) return undefined;
  const [first, ...others] = lanesOfBits(fn.type(value), fn.bits(value));
  return others.every((lane) => lane === first) ? first : undefined;
}

function rangeOf(fn: IrFunction, value: Value, depth: number): Range {
  const lane = laneTypeOf(fn.type(value));
  const whole = limitsOf('signed', bitsOf(lane));
  const range = depth < DEEPEST && !isFloat(lane) ? exactRangeOf(fn, value, bitsOf(lane), depth + 1) : undefined;
  return range && isWithin(range, whole) ? range : whole;
}

/** The range of an operation's result if that did not wrap. */
function exactRangeOf(fn: IrFunction, value: Value, bits: number, depth: number): Range | undefined {
  const op = fn.op(value);
  const of = (index: number): Range => rangeOf(fn, fn.operand(value, index), depth);
  const asUnsigned = (width: number): Range => {
    const range = of(0);
    return range[0] >= 0n ? range : limitsOf('unsigned', width);
  };
  if (op === Op.Constant) return spanOf(lanesOfBits(fn.type(value), fn.bits(value)));
  if (isComparison(op)) return isVector(fn.type(value)) ? MASK_RANGE : [0n, 1n];
  if (hasTrait(op, Trait.Widening)) return hasTrait(op, Trait.Signed) ? of(0) : asUnsigned(bits / 2);
  switch (op) {
    case Op.Splat:
    case Op.SExt:
      return of(0);
    case Op.ZExt:
      return asUnsigned(bitsOf(fn.type(fn.operand(value, 0))));
    case Op.Not: {
      const [least, greatest] = of(0);
      return [~greatest, ~least];
    }
    case Op.LShr:
    case Op.AShr: {
      const count = uniformConstant(fn, fn.operand(value, 1));
      if (count === undefined) return undefined;
      return spanOf((op === Op.AShr ? of(0) : asUnsigned(bits)).map((end) => end >> (count & BigInt(bits - 1))));
    }
    case Op.Select:
      return isVector(fn.type(fn.operand(value, 0))) && !isWithin(of(0), MASK_RANGE)
        ? undefined
        : spanOf([...of(1), ...of(2)]);
    case Op.Narrow:
    case Op.Shuffle:
      return spanOf([...of(0), ...of(1)]);
    case Op.And:
    case Op.Or:
    case Op.Xor:
    case Op.UMin:
      return logicalRange(op, of(0), of(1));
    default: {
      const combine = MONOTONIC[op];
      const right = combine && of(1);
      return right && spanOf(of(0).flatMap((a) => right.map((b) => combine(a, b))));
    }
  }
}

/** The operations that take their extremes at the ends of their operands' ranges. */
const MONOTONIC: Readonly<Partial<Record<Op, (a: bigint, b: bigint) => bigint>>> = {
  [Op.Add]: (a, b) => a + b,
  [Op.Sub]: (a, b) => a - b,
  [Op.Mul]: (a, b) => a * b,
  [Op.SMin]: (a, b) => spanOf([a, b])[0],
  [Op.SMax]: (a, b) => spanOf([a, b])[1],
};

function logicalRange(op: Op, left: Range, right: Range): Range | undefined {
  if (isWithin(left, MASK_RANGE) && isWithin(right, MASK_RANGE)) return MASK_RANGE;
  const limits = [left, right].flatMap(([least, greatest]) => (least >= 0n ? greatest : []));
  return limits.length > 0 && (op === Op.And || op === Op.UMin) ? [0n, spanOf(limits)[0]] : undefined;
}
