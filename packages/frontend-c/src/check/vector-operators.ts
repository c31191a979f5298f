/** The operators on GNU C's vectors, which work lane by lane. */

import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { describe } from '../types/describe.ts';
import {
  type CType,
  derived,
  hasVectorLanes,
  isArithmetic,
  qualified,
  unqualified,
  type VectorType,
} from '../types/types.ts';
import type { Checker } from './checker.ts';
import { convertImplicitly, promote } from './conversions.ts';
import {
  addressOf,
  asValue,
  binary,
  convert,
  dereference,
  isComparison,
  isLvalue,
  offset,
  sequence,
  shared,
  unary,
} from './nodes.ts';
import { applyBinary } from './operators.ts';
import type { Expression } from './tree.ts';
import { broadcast, constantLanes, joinLanes, joinPieces, pieceOf, reinterpret, splitVector } from './vector-values.ts';

/** The size of the IR's widest vector. */
const PIECE_SIZE = 32;

/** What comparing two vectors gives: signed lanes of the same width, each -1 or 0. */
function maskOf({ types }: Checker, { element, length }: VectorType): VectorType {
  const lane = types.integerOfBits(element.size * types.layout.unitBits, true);
  return derived(types.vectorOf(lane, length), { isMask: true });
}

/**
 * Applies an operation to whole vectors if the IR has their type, or else to each of their pieces. Constants are taken
 * lane by lane, which folds them.
 */
function piecewise(
  checker: Checker,
  position: Position,
  type: VectorType,
  operands: readonly Expression[],
  apply: (type: CType, operands: readonly Expression[]) => Expression,
): Expression {
  const isConstant = operands.every((each) => each.kind === 'constant' || constantLanes(each));
  if (hasVectorLanes(type) && !isConstant) return apply(type, operands);
  const wide = (of: VectorType): VectorType => checker.types.vectorOf(of.element, PIECE_SIZE / of.element.size);
  const isWide =
    type.size > PIECE_SIZE &&
    !isConstant &&
    operands.every((each) => each.type.kind !== 'vector' || hasVectorLanes(wide(each.type)));
  const piece = isWide ? wide(type) : type.element;
  const length = type.size / piece.size;
  const splits = operands.map((operand) => {
    if (operand.type.kind === 'vector') return splitVector(operand, isWide ? wide(operand.type) : operand.type.element);
    const scalar = shared(operand);
    return { effects: [scalar], pieces: new Array<Expression>(length).fill(scalar) };
  });
  // The code for the lanes is not the program's own, so it draws no warnings.
  const results = checker.unevaluated(() =>
    Array.from({ length }, (_, index) =>
      apply(
        piece,
        splits.map(({ pieces }) => pieces[index]),
      ),
    ),
  );
  const effects = splits.flatMap((split) => split.effects);
  return sequence(effects, (isWide ? joinPieces : joinLanes)(position, type, results));
}

/** Gives `undefined` for an operator that does not take this vector. */
export function vectorUnary(
  checker: Checker,
  position: Position,
  operator: Token,
  type: VectorType,
  operand: Expression,
): Expression | undefined {
  if (operator === Token.Plus) return asValue(operand, type);
  if (operator === Token.Bang || (operator === Token.Tilde && type.element.kind === 'float')) return undefined;
  return piecewise(checker, position, type, [operand], (_, [piece]) => {
    const promoted = promote(checker, piece);
    return unary(position, operator, unqualified(promoted.type), promoted);
  });
}

/** An operand as a vector of a type: a scalar goes in every lane, and lanes may differ in their sign alone. */
function asVector(checker: Checker, operand: Expression, type: VectorType): Expression | undefined {
  const from = operand.type;
  if (from.kind === 'vector')
    return from.length === type.length && from.element.ir === type.element.ir ? convert(operand, type) : undefined;
  if (!isArithmetic(from) || (from.kind === 'float' && type.element.kind !== 'float')) return undefined;
  return broadcast(convertImplicitly(checker, operand, type.element, 'initialization'), type);
}

/** One operand is a vector. Gives `undefined` if the operator does not take the two. */
export function vectorBinary(
  checker: Checker,
  position: Position,
  operator: Token,
  left: Expression,
  right: Expression,
): Expression | undefined {
  const vectors = [left.type, right.type].filter((each) => each.kind === 'vector');
  const compares = isComparison(operator);
  const unsigned = vectors.find(({ element }) => element.kind === 'integer' && !element.isSigned);
  const type = unqualified((compares && unsigned) || vectors[0]);
  const takesFloats = compares || (operator <= Token.Minus && operator !== Token.Percent);
  if (type.element.kind === 'float' && !takesFloats) return undefined;
  const hasOneCount = (operator === Token.ShiftLeft || operator === Token.ShiftRight) && right.type.kind === 'integer';
  const first = asVector(checker, left, type);
  const second = hasOneCount ? convert(right, checker.types.int) : asVector(checker, right, type);
  if (!first || !second) return undefined;
  return piecewise(checker, position, compares ? maskOf(checker, type) : type, [first, second], (piece, [x, y]) => {
    if (piece.kind === 'vector') return binary(position, operator, piece, x, y);
    const lane = applyBinary(checker, position, operator, x, y);
    return compares ? unary(position, Token.Minus, lane.type, lane) : lane;
  });
}

/** `vector[index]`, which is an lvalue if the vector is one. */
export function selectLane(
  checker: Checker,
  position: Position,
  vector: Expression,
  type: VectorType,
  index: Expression,
): Expression {
  if (vector.kind === 'entity') vector.entity.mayBeWritten = true;
  if (index.kind === 'constant' && index.value >= 0 && index.value < type.length) {
    const known = checker.isInStaticInitializer && !isLvalue(vector) ? constantLanes(vector) : undefined;
    return known?.[Number(index.value)] ?? pieceOf(vector, type.element, Number(index.value), position);
  }
  const pointer = checker.types.pointerTo(qualified(type.element, type.qualifiers));
  const address = offset(checker.types, position, pointer, addressOf(position, pointer, vector), index);
  const lane = dereference(position, pointer.target, address);
  return isLvalue(vector) ? lane : asValue(lane, type.element);
}

/** A cast keeps the bytes. It takes vectors and integers of one size. */
export function vectorCast(checker: Checker, position: Position, value: Expression, type: CType): Expression {
  const from = value.type;
  const sizes = [from, type].map((each) =>
    each.kind === 'vector' || each.kind === 'integer' ? each.size : Number.NaN,
  );
  if (sizes[0] === sizes[1]) return reinterpret(position, value, type);
  const remark = { message: 'a vector can be cast to or from a vector or an integer of the same size' };
  return checker.reject(position, 'invalid-cast', `cannot cast ${describe(from)} to ${describe(type)}`, remark);
}

/** Whether one vector becomes the other without a cast: its lanes are as wide and of the same kind, or one is a mask. */
export function convertsImplicitly(from: VectorType, to: VectorType): boolean {
  return from.size === to.size && (from.element.ir === to.element.ir || from.isMask || to.isMask);
}
