// A reduction folds one term from each iteration into a value that the loop carries. Integer operations that are
// associative and commutative can do so in each lane apart, and the lanes are combined after the loop. Floats never are,
// since that would change how they round.

import {
  type Builder,
  bitsOf,
  hasTrait,
  isInteger,
  laneCountOf,
  laneTypeOf,
  Op,
  Trait,
  Type,
  type Value,
  type VectorCapabilities,
} from '@callframe/ir';
import { type Expression, type Extension, fitsIn, unextended } from './expression.ts';
import type { Graph } from './graph.ts';
import { isCondition } from './graph.ts';
import type { LaneWriter } from './lane-writer.ts';

export interface Reduction {
  readonly op: Op;
  /** The type of the carried value. */
  readonly type: Type;
  readonly terms: readonly Expression[];
}

/** For minimum and maximum, the comparison that holds if the first operand is the one to keep. */
const KEEPS_FIRST = new Map([
  [Op.SMin, Op.SLt],
  [Op.SMax, Op.SGt],
  [Op.UMin, Op.ULt],
  [Op.UMax, Op.UGt],
]);

function identityOf(op: Op, type: Type): bigint {
  const sign = 1n << BigInt(bitsOf(type) - 1);
  if (op === Op.SMin || op === Op.SMax) return op === Op.SMin ? sign - 1n : -sign;
  return op === Op.And || op === Op.UMin ? -1n : BigInt(op === Op.Mul);
}

/** The reduction by which `next` follows from `carried`, if there is one. */
export function reductionOf(graph: Graph, carried: Expression, next: Expression): Reduction | undefined {
  const { type } = carried;
  const depends = (expression: Expression): boolean => (expression.carried & carried.carried) !== 0;
  const ops = new Set<Op>();
  const combined = (terms: readonly Expression[]): Expression => {
    const [op = Op.Add] = ops;
    if (terms.length === 0) return graph.constant(type, identityOf(op, type));
    return terms.reduce((left, right) => graph.make(op, type, [left, right]));
  };
  let steps = 0;
  const termsOf = (expression: Expression): Expression[] | undefined => {
    const { op, operands } = expression;
    if (expression === carried) return [];
    if (++steps > 64 || !isInteger(expression.type) || bitsOf(expression.type) < bitsOf(type)) return undefined;
    // A narrow sum is computed as an `int`, of which only the low bits count.
    if (hasTrait(op, Trait.Resize)) return termsOf(operands[0]);
    if (op === Op.Select) {
      const [ifTrue, ifFalse] = depends(operands[0]) ? [] : operands.slice(1).map(termsOf);
      return ifTrue && ifFalse && [graph.select(operands[0], combined(ifTrue), combined(ifFalse))];
    }
    const isExtreme = KEEPS_FIRST.has(op) && expression.type === type;
    if (!isExtreme && op !== Op.Add && op !== Op.Sub && op !== Op.Mul && !hasTrait(op, Trait.Logic)) return undefined;
    const [chain, other] = depends(operands[0]) || op === Op.Sub ? operands : operands.toReversed();
    ops.add(op === Op.Sub ? Op.Add : op);
    const [terms, term] = [termsOf(chain), graph.resize(other, type, 'zero')];
    return terms && [...terms, op === Op.Sub ? graph.make(Op.Neg, type, [term]) : term];
  };
  // The first walk finds the operation, whose identity the second needs for the paths that add no term.
  const terms = termsOf(next) && termsOf(next);
  const isClosed = terms?.every((term) => !depends(term));
  return terms && isClosed && ops.size === 1 ? { op: [...ops][0], type, terms } : undefined;
}

/** What one vector iteration folds into an accumulator. */
interface Contribution {
  readonly op: Op;
  readonly parts: readonly Value[];
  /** How the accumulator's lanes widen to the carried value. */
  readonly extension: Extension;
}

function contributionOf(
  writer: LaneWriter,
  vectors: VectorCapabilities,
  { op, type }: Reduction,
  term: Expression,
): Contribution {
  const { builder } = writer;
  const pairwise = (
    vectorOp: Op,
    lane: Type,
    from: Type,
    [left, right]: readonly Expression[],
    neutral: number,
  ): Contribution | undefined => {
    const [to, source] = [writer.typeOf(lane), writer.typeOf(from)];
    if (writer.shape.narrowest > bitsOf(from) || vectors.cost(vectorOp, to, source) === undefined) return undefined;
    const seconds = right && writer.parts(right, bitsOf(from));
    const parts = writer
      .parts(left, bitsOf(from))
      .map((part, index) =>
        builder.vectorOperation(vectorOp, to, [part, seconds?.[index] ?? builder.constant(source, neutral)]),
      );
    return { op, parts, extension: 'sign' };
  };
  const isNarrow = (value: Expression, width: number, extension: Extension): boolean =>
    value.natural <= width && fitsIn(value, width, extension);
  const isShort = (value: Expression): boolean => isNarrow(value, 16, 'sign');
  const inner = unextended(term);
  let shortcut: Contribution | undefined;
  if (op === Op.Add && isNarrow(term, 8, 'zero') && bitsOf(type) > 8) {
    const [high, low] = inner.operands;
    const isDistance =
      inner.op === Op.Sub &&
      inner.type === Type.I8 &&
      high.op === Op.UMax &&
      low.op === Op.UMin &&
      high.operands.every((each, index) => each === low.operands[index]);
    shortcut = pairwise(Op.SumDiffs, Type.I64, Type.I8, isDistance ? high.operands : [term], 0);
  } else if (op === Op.Add && type === Type.I32) {
    const factors =
      term.op === Op.Mul && term.operands.every(isShort) ? term.operands : isShort(term) ? [term] : undefined;
    shortcut = factors && pairwise(Op.DotPairs, Type.I32, Type.I16, factors, 1);
  } else if (
    KEEPS_FIRST.has(op) &&
    inner !== term &&
    !isCondition(inner) &&
    (term.op === Op.SExt || hasTrait(op, Trait.Unsigned) || term.low >= 0)
  ) {
    // Extension keeps the order, so the narrow values can be compared. Those that were zero-extended are unsigned.
    const narrow = term.op === Op.SExt ? op : op === Op.SMin || op === Op.UMin ? Op.UMin : Op.UMax;
    shortcut = { op: narrow, parts: writer.parts(inner), extension: term.op === Op.SExt ? 'sign' : 'zero' };
  }
  return shortcut ?? { op, parts: writer.parts(term), extension: 'sign' };
}

/** A vector that the loop carries, in which each lane is reduced apart. */
export interface Accumulator {
  readonly initial: Value;
  /** Writes one iteration's update. */
  update(accumulator: Value): Value;
  /** Writes code that folds the final vector into the carried scalar. */
  finish(builder: Builder, accumulator: Value, carried: Value): Value;
}

/** Writes the terms of a reduction, and gives an accumulator for each kind of vector that they make. */
export function accumulatorsOf(writer: LaneWriter, vectors: VectorCapabilities, reduction: Reduction): Accumulator[] {
  const { builder } = writer;
  const kinds = new Map<string, Contribution>();
  for (const term of reduction.terms) {
    const own = contributionOf(writer, vectors, reduction, term);
    const key = `${own.op} ${own.extension} ${builder.fn.type(own.parts[0])}`;
    kinds.set(key, { ...own, parts: [...(kinds.get(key)?.parts ?? []), ...own.parts] });
  }
  return [...kinds.values()].map(({ op, parts, extension }) => {
    const type = builder.fn.type(parts[0]);
    return {
      initial: builder.constant(type, identityOf(op, laneTypeOf(type))),
      // The parts are combined first, so that each iteration waits for the one before by only one operation.
      update: (accumulator) =>
        builder.binary(
          op,
          accumulator,
          parts.reduce((left, right) => builder.binary(op, left, right)),
        ),
      finish: (after, accumulator, carried) =>
        combine(
          after,
          reduction.op,
          carried,
          after.resize(acrossLanes(after, op, accumulator), reduction.type, extension),
        ),
    };
  });
}

/** Combines the two halves of a vector, then the two quarters of the result, and so on. */
function acrossLanes(builder: Builder, op: Op, vector: Value): Value {
  const count = laneCountOf(builder.fn.type(vector));
  let result = vector;
  for (let distance = count / 2; distance >= 1; distance /= 2) {
    const lanes = Array.from({ length: count }, (_, lane) => lane ^ distance);
    result = builder.binary(op, result, builder.shuffle(result, result, lanes));
  }
  return builder.extractLane(result, 0);
}

function combine(builder: Builder, op: Op, left: Value, right: Value): Value {
  const comparison = KEEPS_FIRST.get(op);
  return comparison
    ? builder.select(builder.compare(comparison, left, right), left, right)
    : builder.binary(op, left, right);
}
