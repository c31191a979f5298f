// Induction variables, which change by the same step in each iteration of a loop, and the trip counts that follow
// from them.
import {
  type Builder,
  bitsOf,
  type Edge,
  Flag,
  type IrFunction,
  isInteger,
  isVector,
  Op,
  Type,
  type Value,
} from '@callframe/ir';
import type { Body, Program } from '../program.ts';
import { comparisonFor, constraintOf, isUnsignedComparison, mirrored, ordersOf } from './conditions.ts';
import { LoopEffects } from './loop-effects.ts';
import type { Loop } from './loops.ts';

/** A parameter of a loop's header to which every iteration adds an invariant step. It may be an address. */
export interface Induction {
  readonly parameter: Value;
  readonly initial: Value;
  readonly step: Value;
  /** The `add` or `offset` that gives the parameter for the next iteration. */
  readonly next: Value;
}

/** The induction variables of a loop. A loop with several entry edges has none. */
export function inductionsOf(fn: IrFunction, loop: Loop): Induction[] {
  const { entries, backEdges } = loop;
  const inductions: Induction[] = [];
  for (const [index, parameter] of entries.length === 1 ? loop.header.parameters.entries() : []) {
    const next = backEdges[0].argument(index);
    const op = fn.op(next);
    if ((op !== Op.Add && op !== Op.Offset) || backEdges.some((edge) => edge.argument(index) !== next)) continue;
    if (isVector(fn.type(next))) continue;
    const side = fn.operands(next).indexOf(parameter);
    if (side < 0 || (side === 1 && op === Op.Offset)) continue;
    const step = fn.operand(next, 1 - side);
    if (loop.isInvariant(step)) inductions.push({ parameter, initial: entries[0].argument(index), step, next });
  }
  return inductions;
}

export function cannotWrap(fn: IrFunction, value: Value): boolean {
  return (fn.flags(value) & Flag.NoSignedWrap) !== 0;
}

/** The test at the bottom of a loop, which takes the back edge as long as `tested op bound` holds. */
export interface ExitTest {
  readonly induction: Induction;
  readonly step: number;
  /** The induction variable's `parameter` or its `next`. */
  readonly tested: Value;
  readonly op: Op;
  readonly bound: Value;
  readonly backEdge: Edge;
  readonly exit: Edge;
}

/**
 * The test at the bottom of a loop, if `backEdgeCountOf` can compute before the loop starts when that test first fails.
 * Another exit may end the loop sooner, but the loop never runs longer.
 */
export function exitTestOf(body: Body, loop: Loop, inductions = inductionsOf(body.fn, loop)): ExitTest | undefined {
  const test = latchTestOf(body.fn, loop, inductions, (value) => loop.isInvariant(value));
  return test && givesTripCount(body, loop, test) ? test : undefined;
}

/** The test at the bottom of a loop, if it compares an induction variable of constant step with a fixed bound. */
export function latchTestOf(
  fn: IrFunction,
  loop: Loop,
  inductions: readonly Induction[],
  isInvariant: (value: Value) => boolean,
): ExitTest | undefined {
  const [backEdge, other] = loop.backEdges;
  const { last, successors } = backEdge.from;
  const exit = successors.find((edge) => !loop.contains(edge.to));
  if (other || !exit || fn.op(last) !== Op.Branch) return undefined;
  const { left, right, orders } = constraintOf(fn, fn.operand(last, 0), successors[0] === backEdge);
  const [tested, bound] = isInvariant(right) ? [left, right] : [right, left];
  const op = comparisonFor(tested === left ? orders : mirrored(orders));
  const induction = inductions.find(({ parameter, next }) => tested === parameter || tested === next);
  const step = induction && fn.smallConstant(induction.step);
  if (!step || op === undefined || !isInvariant(bound)) return undefined;
  return { induction, step, tested, op, bound, backEdge, exit };
}

/** Whether a test is `<` or `<=` for a variable that rises, or `>` or `>=` for one that falls. */
export function headsForBound({ op, step }: ExitTest): boolean {
  return (step > 0 ? [Op.SLt, Op.SLe, Op.ULt, Op.ULe] : [Op.SGt, Op.SGe, Op.UGt, Op.UGe]).includes(op);
}

/**
 * Whether the trip count follows from the test alone.
 *
 * `nowrap` speaks only of the iterations that run. It shows that the variable meets its bound only if nothing else can
 * end the loop first: `i != 5` with `i += 2` never fails, and is legal if a `break` or a call to `exit` ends the loop.
 */
export function givesTripCount(body: Body, loop: Loop, test: ExitTest): boolean {
  const { fn } = body;
  const { op, step, tested, induction } = test;
  const endsOnlyByTest = (): boolean => new LoopEffects(body, loop).endsOnlyAtLatch;
  const isUnitStep = Math.abs(step) === 1;
  // A step of 1 visits every value, so it meets any bound.
  if (op === Op.Ne) return isUnitStep || (landsOnBound(fn, test) ?? (staysInRange(fn, test) && endsOnlyByTest()));
  if (!headsForBound(test)) return false;
  if ((isUnitStep && isStrict(op)) || hasRoomBeyondBound(fn, test)) return true;
  // `i++ <= n` from the least integer to the greatest takes its back edge 2³² times, which the count cannot hold.
  return staysInRange(fn, test) && (!isUnitStep || tested === induction.next || endsOnlyByTest());
}

function isStrict(op: Op): boolean {
  return (ordersOf(op) & ordersOf(Op.Eq)) === 0;
}

/** Whether the variable cannot wrap round in the order that the test uses. An address stays within its object. */
function staysInRange(fn: IrFunction, { induction, op }: ExitTest): boolean {
  if (fn.type(induction.next) === Type.Ptr) return op === Op.Ne || isUnsignedComparison(op);
  return cannotWrap(fn, induction.next) && !isUnsignedComparison(op);
}

/**
 * Whether a whole number of steps leads from the first value tested to the bound. Undefined unless both are constant.
 */
function landsOnBound(fn: IrFunction, { induction, step, tested, bound }: ExitTest): boolean | undefined {
  const type = fn.type(bound);
  if (!isInteger(type) || fn.op(bound) !== Op.Constant || fn.op(induction.initial) !== Op.Constant) return undefined;
  const start = fn.bits(induction.initial) + BigInt(tested === induction.next ? step : 0);
  const distance = BigInt.asUintN(bitsOf(type), (fn.bits(bound) - start) * BigInt(Math.sign(step)));
  return distance % BigInt(step) === 0n;
}

/** Whether the bound is a constant that one more step can pass without wrapping, whether signed or unsigned. */
function hasRoomBeyondBound(fn: IrFunction, { bound, step }: ExitTest): boolean {
  const limit = fn.smallConstant(bound);
  if (limit === undefined || !isInteger(fn.type(bound))) return false;
  return Math.min(limit, limit + step) >= 0 && limit + step < 2 ** (bitsOf(fn.type(bound)) - 1);
}

/**
 * Writes code that computes how often the back edge is taken, which is one less than the trip count. The result is
 * unsigned, and as wide as the induction variable. With `distance` from the first value tested to the bound, it is
 *
 *     distance / step              for `!=`
 *     (distance - 1) / step + 1    for `<`, or 0 if the first test fails
 *     distance / step + 1          for `<=`, or 0 if the first test fails
 */
export function backEdgeCountOf(program: Program, builder: Builder, test: ExitTest): Value {
  const { fn } = builder;
  const { induction, step, tested, op, bound } = test;
  const { initial } = induction;
  const isAddress = fn.type(bound) === Type.Ptr;
  // Measuring from the initial value, one step early, gives the condition that usually guards the loop, so it folds.
  const countsFromInitial = tested === induction.next && staysInRange(fn, test) && op !== Op.Ne;
  const start = tested === induction.next && !countsFromInitial ? advanced(builder, initial, induction.step) : initial;
  const [from, to] = (step > 0 ? [start, bound] : [bound, start]).map((value) =>
    isAddress ? builder.convert(Op.PtrToInt, program.layout.pointer, value) : value,
  );
  const distance = builder.binary(Op.Sub, to, from);
  const stride = BigInt(Math.abs(step));
  if (op === Op.Ne) return builder.binary(Op.UDiv, distance, stride);
  const steps = builder.binary(Op.UDiv, builder.binary(Op.Sub, distance, isStrict(op) ? 1n : 0n), stride);
  const count = builder.binary(Op.Add, steps, countsFromInitial ? 0n : 1n);
  return builder.select(builder.compare(op, start, bound), count, fn.constant(fn.type(count), 0));
}

/** The sum of an integer or address and an amount. */
export function advanced(builder: Builder, value: Value, amount: Value): Value {
  return builder.fn.type(value) === Type.Ptr ? builder.offset(value, amount) : builder.binary(Op.Add, value, amount);
}

/** Writes code that computes an induction variable after an unsigned number of iterations. */
export function valueAfter(builder: Builder, { initial, step }: Induction, iterations: Value): Value {
  const count = builder.resize(iterations, builder.fn.type(step), 'zero');
  return advanced(builder, initial, builder.binary(Op.Mul, count, step));
}
