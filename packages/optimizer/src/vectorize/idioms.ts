// Recognises the computations that vectors do in one instruction, and scalar code spells out.
import { bitsOf, hasTrait, isInteger, Op, relationOf, Trait, testsEquality } from '@callframe/ir';
import { constantOf, type Expression, type Extension, fitsIn, unextended } from './expression.ts';
import type { Graph } from './graph.ts';

/** Minimum, maximum, saturation and magnitude. */
export function choiceIdiom(
  graph: Graph,
  test: Expression,
  ifTrue: Expression,
  ifFalse: Expression,
): Expression | undefined {
  if (!hasTrait(test.op, Trait.IntegerComparison) || testsEquality(test.op) || !isInteger(ifTrue.type))
    return undefined;
  const extension: Extension = hasTrait(test.op, Trait.Signed) ? 'sign' : 'zero';
  const cast = (value: Expression): Expression => graph.resize(value, ifTrue.type, extension);
  const [ifLess, ifGreater] = relationOf(test.op).startsWith('l') ? [ifTrue, ifFalse] : [ifFalse, ifTrue];
  // Where the two sides are equal either choice is right, so it does not matter whether the test is strict.
  for (const right of boundsOf(graph, test)) {
    for (const left of [test.operands[0], ...clampsOf(test, right, [ifTrue, ifFalse])]) {
      if (cast(left) === ifLess && cast(right) === ifGreater)
        return cast(extreme(graph, 'min', extension, left, right));
      if (cast(left) === ifGreater && cast(right) === ifLess)
        return cast(extreme(graph, 'max', extension, left, right));
    }
    const [left] = test.operands;
    if (extension === 'sign' && constantOf(right) === 0 && cast(left) === ifGreater && isNegation(ifLess, ifGreater))
      return bitsOf(left.type) > bitsOf(ifTrue.type)
        ? undefined
        : graph.resize(magnitude(graph, left), ifTrue.type, 'zero');
  }
  return undefined;
}

/** The right side of a test, and for a constant its neighbour: `x < 256` is `x <= 255`. */
function boundsOf(graph: Graph, { op, operands: [, right] }: Expression): Expression[] {
  const constant = constantOf(right);
  if (constant === undefined) return [right];
  const neighbour = constant + (['lt', 'ge'].includes(relationOf(op)) ? -1 : 1);
  const wraps = hasTrait(op, Trait.Signed)
    ? !fitsIn({ low: neighbour, high: neighbour }, bitsOf(right.type), 'sign')
    : Math.min(constant, neighbour) === -1;
  return wraps ? [right] : [right, graph.constant(right.type, neighbour)];
}

/** In `x < 0 ? 0 : min(x, 255)` the test may as well be of the minimum. This gives such arms. */
function clampsOf({ op, operands: [tested] }: Expression, bound: Expression, arms: Expression[]): Expression[] {
  return arms.map(unextended).filter(({ op: clamp, operands: [value, limit] }) => {
    if (!hasTrait(op, Trait.Signed) || value !== tested) return false;
    return clamp === Op.SMin ? limit.low > bound.high : clamp === Op.SMax && limit.high < bound.low;
  });
}

function isNegation({ op, operands: [first, second] }: Expression, value: Expression): boolean {
  if (op === Op.Neg) return first === value;
  return op === Op.Sub && value.op === Op.Sub && first === value.operands[1] && second === value.operands[0];
}

const EXTREMES = { min: { sign: Op.SMin, zero: Op.UMin }, max: { sign: Op.SMax, zero: Op.UMax } };

function extreme(
  graph: Graph,
  kind: 'min' | 'max',
  extension: Extension,
  left: Expression,
  right: Expression,
): Expression {
  const isOrderSigned = extension === 'sign' || Math.min(left.low, right.low) >= 0;
  const range = { low: Math[kind](left.low, right.low), high: Math[kind](left.high, right.high) };
  const result = graph.make(EXTREMES[kind][extension], left.type, [left, right], isOrderSigned ? range : undefined);
  return saturation(graph, result) ?? result;
}

/** A sum or difference of narrow values, clamped to just what their type holds. */
function saturation(graph: Graph, clamped: Expression): Expression | undefined {
  let value = clamped;
  while ((value.op === Op.SMin || value.op === Op.SMax) && constantOf(value.operands[1]) !== undefined)
    [value] = value.operands;
  const sum =
    value.op === Op.Trunc && fitsIn(value.operands[0], bitsOf(value.type), 'sign') ? value.operands[0] : value;
  if (value === clamped || (sum.op !== Op.Add && sum.op !== Op.Sub)) return undefined;
  for (const extension of ['zero', 'sign'] as const) {
    const narrow = graph.narrowest(sum.operands, [extension]);
    if (!narrow) continue;
    const { type } = narrow.operands[0];
    const low = extension === 'zero' ? 0 : -(2 ** (bitsOf(type) - 1));
    const high = low + 2 ** bitsOf(type) - 1;
    const isLimited = clamped.low === Math.max(low, sum.low) && clamped.high === Math.min(high, sum.high);
    if (!isLimited || clamped.low === clamped.high || bitsOf(type) >= bitsOf(clamped.type)) continue;
    const ops = sum.op === Op.Add ? { sign: Op.SAddSat, zero: Op.UAddSat } : { sign: Op.SSubSat, zero: Op.USubSat };
    return graph.resize(graph.make(ops[extension], type, narrow.operands), clamped.type, extension);
  }
  return undefined;
}

/** The magnitude, to be read as unsigned. That of a difference of narrow values is their maximum less their minimum. */
function magnitude(graph: Graph, value: Expression): Expression {
  const whole =
    value.op === Op.Trunc && fitsIn(value.operands[0], bitsOf(value.type), 'sign') ? value.operands[0] : value;
  const narrow = whole.op === Op.Sub ? graph.narrowest(whole.operands, ['zero', 'sign']) : undefined;
  if (!narrow) return graph.make(Op.Abs, value.type, [value]);
  const { operands, extension } = narrow;
  const ends = [EXTREMES.max, EXTREMES.min].map((ops) => graph.make(ops[extension], operands[0].type, operands));
  return graph.make(Op.Sub, operands[0].type, ends);
}

/** `(a + b + 1) >> 1` is an average, and `(a * b) >> 16` the upper half of a product, if `a` and `b` are narrow. */
export function shiftIdiom(graph: Graph, op: Op, value: Expression, count: Expression): Expression | undefined {
  const distance = constantOf(count) ?? 0;
  if (distance === 1) {
    const terms = termsOf(value, 2);
    const others = terms.filter((term) => constantOf(term) !== 1);
    const narrow = terms.length === 3 && others.length === 2 ? graph.narrowest(others, ['zero']) : undefined;
    return (
      narrow && graph.resize(graph.make(Op.UAverage, narrow.operands[0].type, narrow.operands), value.type, 'zero')
    );
  }
  // The product must fill the type's top bit only as the shift reads it.
  const extension = op === Op.AShr ? 'sign' : 'zero';
  const narrow = value.op === Op.Mul ? graph.narrowest(value.operands, [extension], 16) : undefined;
  if (!narrow) return undefined;
  const { type } = narrow.operands[0];
  const rest = distance - bitsOf(type);
  if (rest < 0 || rest >= bitsOf(type) || value.natural <= bitsOf(type)) return undefined;
  const high = graph.make(op === Op.AShr ? Op.SMulHigh : Op.UMulHigh, type, narrow.operands);
  return graph.resize(rest ? graph.make(op, type, [high, graph.constant(type, rest)]) : high, value.type, extension);
}

function termsOf(sum: Expression, depth: number): Expression[] {
  return sum.op === Op.Add && depth > 0 ? sum.operands.flatMap((term) => termsOf(term, depth - 1)) : [sum];
}
