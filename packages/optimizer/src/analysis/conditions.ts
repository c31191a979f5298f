// Two integers stand in one of five orders: equal, or unequal with a signed and an unsigned order that may differ.
// A comparison is the set of orders in which it holds, so that implication is inclusion of sets.
import {
  type Block,
  comparisonOf,
  type Edge,
  hasTrait,
  type IrFunction,
  OP_COUNT,
  Op,
  relationOf,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';

/**
 * A set of orders. From the lowest bit up they are: equal; less and below; less and above; greater and below; greater
 * and above. "Less" and "greater" are signed, and "below" and "above" unsigned, so -1 is less than and above 1.
 */
export type Orders = number;

export const EQUAL: Orders = 0b00001;
export const ANY_ORDER: Orders = 0b11111;

const ORDERS = new Map<Op, Orders>([
  [Op.Eq, 0b00001],
  [Op.Ne, 0b11110],
  [Op.SLt, 0b00110],
  [Op.SGe, 0b11001],
  [Op.SGt, 0b11000],
  [Op.SLe, 0b00111],
  [Op.ULt, 0b01010],
  [Op.UGe, 0b10101],
  [Op.UGt, 0b10100],
  [Op.ULe, 0b01011],
]);
const ORDERS_BY_OP = Uint8Array.from({ length: OP_COUNT }, (_, op) => ORDERS.get(op) ?? 0);
const COMPARISONS = new Map([...ORDERS].map(([op, orders]) => [orders, op]));

export function isIntegerComparison(op: Op): boolean {
  return ORDERS_BY_OP[op] !== 0;
}

export function isUnsignedComparison(op: Op): boolean {
  return isIntegerComparison(op) && hasTrait(op, Trait.Unsigned);
}

/** `ult` for `slt`, and so on. */
export function asUnsigned(comparison: Op): Op {
  return comparisonOf('unsigned', relationOf(comparison));
}

/** `slt` for `ult`, and so on. */
export function asSigned(comparison: Op): Op {
  return comparisonOf('signed', relationOf(comparison));
}

/** The orders in which an integer comparison holds. */
export function ordersOf(comparison: Op): Orders {
  return ORDERS_BY_OP[comparison];
}

/** The comparison that holds in just these orders, if there is one. */
export function comparisonFor(orders: Orders): Op | undefined {
  return COMPARISONS.get(orders);
}

/** The same orders, as seen from the other operand. */
export function mirrored(orders: Orders): Orders {
  return (orders & 1) | ((orders & 2) << 3) | ((orders & 4) << 1) | ((orders & 8) >> 1) | ((orders & 16) >> 3);
}

/** The answer of a comparison when only some orders are possible, or undefined if they do not decide it. */
export function outcome(comparison: Op, possible: Orders): boolean | undefined {
  const holding = possible & ordersOf(comparison);
  return holding === possible ? true : holding === 0 ? false : undefined;
}

/** The possible orders of a number from one signed interval and a number from another. */
export function ordersOfRanges(leftLow: number, leftHigh: number, rightLow: number, rightHigh: number): Orders {
  let orders = leftLow <= rightHigh && rightLow <= leftHigh ? EQUAL : 0;
  // Unsigned order agrees with signed order when the signs are the same, and is the reverse when they differ.
  for (let negative = 0; negative < 2; negative++) {
    const lowLeft = negative ? leftLow : Math.max(leftLow, 0);
    const lowRight = negative ? rightLow : Math.max(rightLow, 0);
    const highLeft = negative ? Math.min(leftHigh, -1) : leftHigh;
    const highRight = negative ? Math.min(rightHigh, -1) : rightHigh;
    if (lowLeft > highLeft || lowRight > highRight) continue;
    if (lowLeft < highRight) orders |= 0b00010;
    if (highLeft > lowRight) orders |= 0b10000;
  }
  if (leftLow < 0 && rightHigh >= 0) orders |= 0b00100;
  if (leftHigh >= 0 && rightLow < 0) orders |= 0b01000;
  return orders;
}

/** The fact that two values stand in one of some orders. */
export interface Constraint {
  readonly left: Value;
  readonly right: Value;
  readonly orders: Orders;
}

/** The constraint that holds when a condition is true or false. An integer `x` as a condition means `x != 0`. */
export function constraintOf(fn: IrFunction, condition: Value, truth: boolean): Constraint {
  const op = fn.op(condition);
  const flip = truth ? 0 : ANY_ORDER;
  if (isIntegerComparison(op)) {
    return { left: fn.operand(condition, 0), right: fn.operand(condition, 1), orders: ordersOf(op) ^ flip };
  }
  return { left: condition, right: fn.constant(fn.type(condition), 0), orders: ordersOf(Op.Ne) ^ flip };
}

/** The successor that a `branch`, `switch` or `jumptable` takes when its operand is a constant. */
export function edgeTaken(fn: IrFunction, block: Block, bits: bigint): Edge | undefined {
  const { last, successors } = block;
  if (fn.op(last) === Op.Branch) return successors[bits === 0n ? 1 : 0];
  if (fn.op(last) === Op.JumpTable) {
    const index = fn.type(fn.operand(last, 0)) === Type.I8 ? BigInt.asUintN(8, bits) : bits;
    return successors[fn.detail<Op.JumpTable>(last)[Number(index)]];
  }
  if (fn.op(last) !== Op.Switch) return undefined;
  const cases = fn.detail<Op.Switch>(last);
  let [from, to] = [0, cases.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (bits < cases[middle].low) to = middle;
    else if (bits > cases[middle].high) from = middle + 1;
    else return successors[middle + 1];
  }
  return successors[0];
}
