import { type Block, type Edge, Flag, isInteger, isLeaf, Op, Type, type Value } from '@callframe/ir';
import {
  ANY_ORDER,
  type Constraint,
  constraintOf,
  EQUAL,
  mirrored,
  type Orders,
  ordersOf,
  ordersOfRanges,
} from '../analysis/conditions.ts';
import { Ranges } from './ranges.ts';

/** How many of the latest constraints of a value are looked at. */
const CONSTRAINT_LIMIT = 12;
/** How far into a condition made of `and` and `or` its parts are assumed. */
const DEPTH_LIMIT = 3;

/** A constraint that holds in part of the dominator tree, with what was known of its left value before. */
interface Assumption extends Constraint {
  readonly earlier: Assumption | undefined;
  low: number;
  high: number;
  bits: number;
}

/** What is known at one place in a walk of the dominator tree: ranges, sharpened by the branches that lead there. */
export class Facts extends Ranges {
  private readonly assumptions: Assumption[] = [];
  /** By value: the latest assumption that has it on the left. */
  private readonly latest: (Assumption | undefined)[] = new Array(this.fn.valueLimit).fill(undefined);

  /** A mark for `forgetSince`. */
  get mark(): number {
    return this.assumptions.length;
  }

  forgetSince(mark: number): void {
    while (this.assumptions.length > mark) {
      const { left, earlier, low, high, bits } = this.assumptions.pop() as Assumption;
      this.latest[left] = earlier;
      this.set(left, low, high, bits);
    }
  }

  /** Widens a value's range to include another value's, both here and in the ranges that `forgetSince` will restore. */
  loosen(value: Value, other: Value): void {
    const [low, high, bits] = [this.low(other), this.high(other), this.possibleBits(other)];
    this.include(value, low, high, bits);
    for (let assumption = this.latest[value]; assumption; assumption = assumption.earlier) {
      assumption.low = Math.min(assumption.low, low);
      assumption.high = Math.max(assumption.high, high);
      assumption.bits |= bits;
    }
  }

  /** The orders in which two values can stand here. */
  orders(left: Value, right: Value): Orders {
    if (left === right) return EQUAL;
    let orders = ordersOfRanges(this.low(left), this.high(left), this.low(right), this.high(right));
    const { fn } = this;
    if (fn.op(left) === Op.SExt && fn.op(right) === Op.SExt) {
      const [first, second] = [fn.operand(left, 0), fn.operand(right, 0)];
      if (fn.type(first) === fn.type(second)) orders &= this.orders(first, second);
    }
    let assumption = this.latest[left];
    for (let count = 0; assumption && count < CONSTRAINT_LIMIT; count++, assumption = assumption.earlier) {
      if (assumption.right === right) orders &= assumption.orders;
    }
    return orders;
  }

  /** Whether a value is known to stand in one of some orders to some other value, whichever that is. */
  standsToSomeValue(value: Value, orders: Orders): boolean {
    let assumption = this.latest[value];
    for (let count = 0; assumption && count < CONSTRAINT_LIMIT; count++, assumption = assumption.earlier) {
      if ((assumption.orders & ~orders) === 0) return true;
    }
    return false;
  }

  /** Whether a condition is true here, if that is known. */
  truthOf(condition: Value): boolean | undefined {
    const orders = this.orders(condition, this.fn.constant(this.fn.type(condition), 0));
    return orders === EQUAL ? false : orders & EQUAL ? undefined : true;
  }

  /** Assumes the condition under which an edge is taken. `index` is the edge's place among its block's successors. */
  assumeEdge({ from }: Edge, index: number): void {
    const { fn } = this;
    const op = fn.op(from.last);
    if (op === Op.Branch) this.assumeCondition(fn.operand(from.last, 0), index === 0, 0);
    if (op !== Op.Switch || index === 0) return;
    const left = fn.operand(from.last, 0);
    const { low, high } = fn.detail<Op.Switch>(from.last)[index - 1];
    this.assume(left, fn.constant(fn.type(left), low), ordersOf(Op.SGe));
    this.assume(left, fn.constant(fn.type(left), high), ordersOf(Op.SLe));
  }

  /** Widens the ranges of the parameters of an edge's target to include the edge's arguments. */
  passAlong(edge: Edge, isFirst: boolean): void {
    const { parameters } = edge.to;
    for (let index = 0; index < parameters.length; index++) {
      const parameter = parameters[index];
      if (!isInteger(this.fn.type(parameter))) continue;
      const argument = edge.argument(index);
      if (isFirst) this.set(parameter, this.low(argument), this.high(argument), this.possibleBits(argument));
      else this.include(parameter, this.low(argument), this.high(argument), this.possibleBits(argument));
    }
  }

  /** The same for an edge that the walk has yet to reach, such as a back edge, whose arguments have no ranges yet. */
  anticipate({ parameters }: Block, edge: Edge): void {
    for (let index = 0; index < parameters.length; index++) {
      if (isInteger(this.fn.type(parameters[index]))) this.coverUpdate(parameters[index], edge.argument(index));
    }
  }

  /**
   * A variable that only grows, and cannot wrap, keeps its lower bound; one that only shrinks keeps its upper bound.
   */
  private coverUpdate(parameter: Value, update: Value): void {
    const { fn } = this;
    const op = fn.op(update);
    if (update === parameter) return;
    const step = op === Op.Add && fn.flags(update) & Flag.NoSignedWrap && fn.smallConstant(fn.operand(update, 1));
    if (op === Op.Constant) {
      this.include(parameter, this.low(update), this.high(update), this.possibleBits(update));
    } else if (step && fn.operand(update, 0) === parameter) {
      const bound = step * Number.POSITIVE_INFINITY;
      const [low, high] = [Math.min(this.low(parameter), bound), Math.max(this.high(parameter), bound)];
      const bits = this.possibleBits(parameter) | step;
      this.set(parameter, low, high, bits | -bits);
    } else {
      this.setBits(parameter, -1);
    }
  }

  private assumeCondition(condition: Value, truth: boolean, depth: number): void {
    const { fn } = this;
    const op = fn.op(condition);
    const { left, right, orders } = constraintOf(fn, condition, truth);
    this.assume(left, right, orders);
    this.assume(right, left, mirrored(orders));
    if (left !== condition) {
      this.assume(condition, fn.constant(fn.type(condition), 0), truth ? ANY_ORDER ^ EQUAL : EQUAL);
    } else if (op === (truth ? Op.And : Op.Or) && depth < DEPTH_LIMIT) {
      this.assumeCondition(fn.operand(condition, 0), truth, depth + 1);
      this.assumeCondition(fn.operand(condition, 1), truth, depth + 1);
    }
  }

  private assume(left: Value, right: Value, assumed: Orders): void {
    const { fn } = this;
    if (isLeaf(fn.op(left))) return;
    const orders = assumed & this.orders(left, right);
    let low = this.low(left);
    let high = this.high(left);
    const bits = this.possibleBits(left);
    const assumption = { left, right, orders, earlier: this.latest[left], low, high, bits };
    this.assumptions.push(assumption);
    while (this.latest.length < left) this.latest.push(undefined);
    this.latest[left] = assumption;
    if (fn.type(left) === Type.Ptr) return;

    const rightLow = this.low(right);
    const rightHigh = this.high(right);
    const gap = orders & EQUAL ? 0 : 1;
    if (!(orders & ordersOf(Op.SGt))) high = Math.min(high, rightHigh - gap);
    if (!(orders & ordersOf(Op.SLt))) low = Math.max(low, rightLow + gap);
    if (!(orders & ordersOf(Op.UGt)) && rightLow >= 0) {
      low = Math.max(low, 0);
      high = Math.min(high, rightHigh - gap);
    }
    this.set(left, low, high, bits);
  }
}
