// A reduction folds one term from each iteration into a value that the loop carries. Integer operations that are
// associative and commutative can do so in each lane apart, and the lanes are combined after the loop. Floats never are,
// since that would change how they round.

import { bitsOf, hasTrait, isInteger, Op, Trait, type Type } from '@callframe/ir';
import type { Expression } from './expression.ts';
import type { Graph } from './graph.ts';

export interface Reduction {
  readonly op: Op;
  /** The type of the carried value. */
  readonly type: Type;
  readonly terms: readonly Expression[];
  /** For a flag: what it is set to. The terms then only say whether that happens. */
  readonly setting?: Expression;
}

/** How many operations may lead from a carried value to the next, and how deep the tests that set a flag may nest. */
const STEP_LIMIT = 64;
const FLAG_DEPTH_LIMIT = 4;

/** For minimum and maximum, the comparison that holds if the first operand is the one to keep. */
export const KEEPS_FIRST = new Map([
  [Op.SMin, Op.SLt],
  [Op.SMax, Op.SGt],
  [Op.UMin, Op.ULt],
  [Op.UMax, Op.UGt],
]);

export function identityOf(op: Op, type: Type): bigint {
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
    if (++steps > STEP_LIMIT || !isInteger(expression.type) || bitsOf(expression.type) < bitsOf(type)) return undefined;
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

/** A flag, as in `if (a[i] < 0) found = 1`, is only ever set to one value, so it is enough to `or` the conditions. */
export function flagOf(graph: Graph, carried: Expression, next: Expression): Reduction | undefined {
  const { type } = carried;
  const settings = new Set<Expression>();
  const isSet = (expression: Expression, depth: number): Expression | undefined => {
    const { op, operands } = expression;
    if (op === Op.Splat) settings.add(expression);
    if (op === Op.Splat || expression === carried) return graph.constant(type, op === Op.Splat ? -1 : 0);
    if (op !== Op.Select || depth === FLAG_DEPTH_LIMIT) return undefined;
    const [ifTrue, ifFalse] = operands.slice(1).map((arm) => isSet(arm, depth + 1));
    return ifTrue && ifFalse && graph.select(operands[0], ifTrue, ifFalse);
  };
  const term = isInteger(type) ? isSet(next, 0) : undefined;
  return term && settings.size === 1 ? { op: Op.Or, type, terms: [term], setting: [...settings][0] } : undefined;
}
