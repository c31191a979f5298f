// What a loop or a run of similar instructions computes for one lane, as a graph without control flow or effects. It is
// kept apart from the IR, so that code which turns out not to be worth vectorising is left as it was.
import { bitsOf, isFloat, Op, type Type, type Value } from '@callframe/ir';

/** A signed interval, as `Ranges` has it. */
export interface Range {
  readonly low: number;
  readonly high: number;
}

/**
 * A scalar operation on other expressions, or a leaf. `splat` is the same `scalar` in every lane, `load` is a vector that
 * the client supplies, and `parameter` is one that the client can supply at any width.
 */
export interface Expression extends Range {
  readonly id: number;
  readonly op: Op;
  /** An integer or a float. A pointer is the integer of its width. */
  readonly type: Type;
  readonly operands: readonly Expression[];
  readonly scalar?: Value;
  /** The narrowest lanes that hold the whole value without narrowing any input. C's promotions do not widen it. */
  readonly natural: number;
  /** The width of its narrowest input. Computing its low bits in lanes narrower than that would only add conversions. */
  readonly floor: number;
  /** One bit for each value that the loop carries from one iteration to the next, and that this depends on. */
  readonly carried: number;
  /** Whether it is a comparison, or combines comparisons, so that a mask can stand for it. */
  readonly isCondition: boolean;
}

export type Extension = 'sign' | 'zero';

export const LANE_WIDTHS: readonly number[] = [8, 16, 32, 64];

/** The operations whose low bits depend on their operands' low bits alone. */
const MODULAR = new Set([Op.Add, Op.Sub, Op.Mul, Op.And, Op.Or, Op.Xor, Op.Neg, Op.Not]);

export function isModular(op: Op): boolean {
  return MODULAR.has(op);
}

export function fullRange(type: Type): Range {
  const limit = isFloat(type) || bitsOf(type) > 32 ? Number.POSITIVE_INFINITY : 2 ** (bitsOf(type) - 1);
  return { low: -limit, high: limit - 1 };
}

/** Whether every value of a range is its own low bits, extended. */
export function fitsIn({ low, high }: Range, width: number, extension: Extension): boolean {
  return extension === 'zero' ? low >= 0 && high < 2 ** width : low >= -(2 ** (width - 1)) && high < 2 ** (width - 1);
}

/** The narrowest lanes that hold every value of a range, read one way or the other. */
export function widthOf(range: Range): number {
  return LANE_WIDTHS.find((width) => fitsIn(range, width, 'zero') || fitsIn(range, width, 'sign')) ?? 64;
}

/** The value of an integer constant. */
export function constantOf({ op, low, high }: Expression): number | undefined {
  return op === Op.Splat && low === high ? low : undefined;
}

/** An expression without the extension around it, if it has one. */
export function unextended(expression: Expression): Expression {
  return expression.op === Op.SExt || expression.op === Op.ZExt ? expression.operands[0] : expression;
}

/** Every expression that some roots are made of, themselves included. */
export function partsOf(roots: readonly Expression[]): Set<Expression> {
  const found = new Set(roots);
  for (const { operands } of found) for (const operand of operands) found.add(operand);
  return found;
}
