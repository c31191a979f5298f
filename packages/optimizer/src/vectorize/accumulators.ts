// Writes the vector code for a reduction: the vectors that gather its terms, and what folds their lanes after the loop.
import {
  type Builder,
  bitsOf,
  hasTrait,
  laneCountOf,
  laneTypeOf,
  Op,
  Trait,
  Type,
  type Value,
  type VectorCapabilities,
} from '@callframe/ir';
import { type Expression, type Extension, fitsIn, unextended } from './expression.ts';
import type { LaneWriter } from './lane-writer.ts';

import { identityOf, KEEPS_FIRST, type Reduction } from './reductions.ts';

/** What one vector iteration folds into an accumulator. */
interface Contribution {
  readonly op: Op;
  readonly parts: readonly Value[];
  /** How the accumulator's lanes widen to the carried value. */
  readonly extension: Extension;
}

/** Narrow terms need not be widened first, if one instruction sums neighbouring lanes or if only an extreme is sought. */
function contributionOf(
  writer: LaneWriter,
  vectors: VectorCapabilities,
  { op, type }: Reduction,
  term: Expression,
): Contribution {
  const { builder } = writer;
  // `sumdiffs` or `dotpairs` of two operands. A missing second one is `neutral`, which leaves a plain sum.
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
    !inner.isCondition &&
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
