// The variables that change by the same amount in each turn of a loop, and how many turns they allow.
import { type Builder, bitsOf, type Edge, Flag, type IrFunction, Op, Type, type Value } from '@callframe/ir';
import type { Program } from '../program.ts';
import { comparisonOf, isUnsignedComparison, mirrored, ordersOf, relationOf } from './conditions.ts';
import type { Loop } from './loops.ts';

/** A parameter of a loop's header to which every turn adds an invariant step. It may be an address. */
export interface Counter {
  readonly parameter: Value;
  readonly initial: Value;
  readonly step: Value;
  /** The `add` or `offset` that gives the parameter for the next turn. */
  readonly next: Value;
}

/** The counters of a loop that has one way in. */
export function countersOf(fn: IrFunction, loop: Loop): Counter[] {
  const { entries, backEdges } = loop;
  const counters: Counter[] = [];
  for (const [index, parameter] of entries.length === 1 ? loop.header.parameters.entries() : []) {
    const next = backEdges[0].argument(index);
    const op = fn.op(next);
    if ((op !== Op.Add && op !== Op.Offset) || backEdges.some((edge) => edge.argument(index) !== next)) continue;
    const side = fn.operands(next).indexOf(parameter);
    if (side < 0 || (side === 1 && op === Op.Offset)) continue;
    const step = fn.operand(next, 1 - side);
    if (loop.isInvariant(step)) counters.push({ parameter, initial: entries[0].argument(index), step, next });
  }
  return counters;
}

export function cannotWrap(fn: IrFunction, value: Value): boolean {
  return (fn.flags(value) & Flag.NoSignedWrap) !== 0;
}

/** The test at the bottom of a loop, which goes round again as long as `tested op bound` holds. */
export interface LoopTest {
  readonly counter: Counter;
  readonly step: number;
  /** The counter's `parameter` or its `next`. */
  readonly tested: Value;
  readonly op: Op;
  readonly bound: Value;
  readonly backEdge: Edge;
  readonly exit: Edge;
}

/** The test of a loop, if it shows before the loop starts how often the loop repeats. Other exits may end it sooner. */
export function testOf(fn: IrFunction, loop: Loop, counters: readonly Counter[]): LoopTest | undefined {
  const [backEdge, other] = loop.backEdges;
  const { last, successors } = backEdge.from;
  const exit = successors.find((edge) => !loop.contains(edge.to));
  if (other || !exit || fn.op(last) !== Op.Branch) return undefined;
  const { left, right, orders } = relationOf(fn, fn.operand(last, 0), successors[0] === backEdge);
  const [tested, bound] = loop.isInvariant(right) ? [left, right] : [right, left];
  const op = comparisonOf(tested === left ? orders : mirrored(orders));
  const counter = counters.find(({ parameter, next }) => tested === parameter || tested === next);
  const step = counter && fn.smallConstant(counter.step);
  if (!step || op === undefined || !loop.isInvariant(bound)) return undefined;
  const test = { counter, step, tested, op, bound, backEdge, exit };
  return meetsBound(fn, test) ? test : undefined;
}

function isStrict(op: Op): boolean {
  return (ordersOf(op) & ordersOf(Op.Eq)) === 0;
}

/** Whether the counter is promised not to wrap round, as the test reads it. */
function staysInRange(fn: IrFunction, { counter, op }: LoopTest): boolean {
  if (fn.type(counter.next) === Type.Ptr) return op === Op.Ne || isUnsignedComparison(op);
  return cannotWrap(fn, counter.next) && !isUnsignedComparison(op);
}

/** Whether the counter goes towards the bound and cannot leap over it. */
function meetsBound(fn: IrFunction, test: LoopTest): boolean {
  const { op, step, bound } = test;
  const towards = step > 0 ? [Op.SLt, Op.SLe, Op.ULt, Op.ULe] : [Op.SGt, Op.SGe, Op.UGt, Op.UGe];
  if (op !== Op.Ne && !towards.includes(op)) return false;
  if (staysInRange(fn, test) || (Math.abs(step) === 1 && isStrict(op))) return true;
  const beyond = (fn.smallConstant(bound) ?? Number.NaN) + step;
  const isNatural = Math.min(beyond, beyond - step) >= 0 && fn.type(bound) !== Type.Ptr;
  return op !== Op.Ne && isNatural && beyond < 2 ** (bitsOf(fn.type(bound)) - 1);
}

/** Computes how often the back edge is taken, as an unsigned number as wide as the counter. */
export function repeatsOf(program: Program, builder: Builder, test: LoopTest): Value {
  const { fn } = builder;
  const { counter, step, tested, op, bound } = test;
  const isAddress = fn.type(bound) === Type.Ptr;
  // Counting from the initial value gives the very condition that usually guards the loop, which then folds away.
  const countsFromInitial = tested === counter.next && staysInRange(fn, test) && op !== Op.Ne;
  const start =
    tested === counter.next && !countsFromInitial ? advanced(builder, counter.initial, counter.step) : counter.initial;
  const [from, to] = (step > 0 ? [start, bound] : [bound, start]).map((value) =>
    isAddress ? builder.convert(Op.PtrToInt, program.layout.pointer, value) : value,
  );
  const distance = builder.binary(Op.Sub, to, from);
  const stride = BigInt(Math.abs(step));
  if (op === Op.Ne) return builder.binary(Op.UDiv, distance, stride);
  const steps = builder.binary(Op.UDiv, builder.binary(Op.Sub, distance, isStrict(op) ? 1n : 0n), stride);
  const repeats = builder.binary(Op.Add, steps, countsFromInitial ? 0n : 1n);
  return builder.select(builder.compare(op, start, bound), repeats, fn.constant(fn.type(repeats), 0));
}

/** The sum of an integer or address and an amount. */
export function advanced(builder: Builder, value: Value, amount: Value): Value {
  return builder.fn.type(value) === Type.Ptr ? builder.offset(value, amount) : builder.binary(Op.Add, value, amount);
}

/** What a counter is after an unsigned number of turns. */
export function valueAfter(builder: Builder, { initial, step }: Counter, turns: Value): Value {
  const count = builder.resize(turns, builder.fn.type(step), 'zero');
  return advanced(builder, initial, builder.binary(Op.Mul, count, step));
}
