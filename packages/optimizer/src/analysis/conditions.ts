// Two integers stand in one of five orders: equal, or unequal with a signed and an unsigned order that may differ.
// A comparison is the set of orders in which it holds, so that implication is inclusion of sets.
import { type Block, type Edge, type IrFunction, Op, Type, type Value } from '@callframe/ir';

/** A set of orders, one bit each: equal; less and below; less and above; greater and below; greater and above. */
export type Orders = number;

export const EQUAL: Orders = 0b00001;
export const ANY_ORDER: Orders = 0b11111;

/** From `eq` to `ule`. */
const ORDERS: readonly Orders[] = [
  0b00001, 0b11110, 0b00110, 0b11001, 0b11000, 0b00111, 0b01010, 0b10101, 0b10100, 0b01011,
];

export function isIntegerComparison(op: Op): boolean {
  return op >= Op.Eq && op <= Op.ULe;
}

export function isUnsignedComparison(op: Op): boolean {
  return op >= Op.ULt && op <= Op.ULe;
}

export function asUnsigned(op: Op): Op {
  return op >= Op.SLt && op <= Op.SLe ? op + (Op.ULt - Op.SLt) : op;
}

export function isEquality(op: Op): boolean {
  return op === Op.Eq || op === Op.Ne;
}

export function ordersOf(comparison: Op): Orders {
  return ORDERS[comparison - Op.Eq];
}

/** The comparison that holds in just these orders, if there is one. */
export function comparisonOf(orders: Orders): Op | undefined {
  const index = ORDERS.indexOf(orders);
  return index < 0 ? undefined : Op.Eq + index;
}

/** The same orders, as seen from the other operand. */
export function mirrored(orders: Orders): Orders {
  return (orders & 1) | ((orders & 2) << 3) | ((orders & 4) << 1) | ((orders & 8) >> 1) | ((orders & 16) >> 3);
}

/** What a comparison gives when only some orders are possible, if they settle it. */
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

/** That two values stand in one of some orders. */
export interface Relation {
  readonly left: Value;
  readonly right: Value;
  readonly orders: Orders;
}

/** What it says that a condition is true or false. Any integer is a condition: that it is not 0. */
export function relationOf(fn: IrFunction, condition: Value, truth: boolean): Relation {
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
