/**
 * Takes GNU C's vectors apart and puts them together. A vector of 16 or 32 bytes is one value of the IR. Any other is
 * worked on in pieces: vectors of 32 bytes if it is larger, or else its lanes.
 */

import { isVector } from '@callframe/ir';
import { Qualifier } from '../parse/syntax.ts';
import { NOWHERE, type Position } from '../source/source-map.ts';
import { NO_NAME } from '../source/spellings.ts';
import { type CType, qualified, sizeOf, unqualified, type VectorType } from '../types/types.ts';
import { asValue, convert, numeric, shared } from './nodes.ts';
import { Entity, type Expression, type Initializer } from './tree.ts';

/** The pieces of a value. Each may be used any number of times, once the `effects` have been evaluated. */
export interface Pieces {
  readonly effects: readonly Expression[];
  readonly pieces: readonly Expression[];
}

/** A lane of a vector or, for a larger type, a run of lanes. It is an lvalue if the vector is one. */
export function pieceOf(base: Expression, type: CType, index: number, position = base.position): Expression {
  const offset = index * sizeOf(type);
  const field = {
    name: NO_NAME,
    text: undefined,
    position: NOWHERE,
    type,
    index,
    offset,
    alignment: 1,
    bitField: undefined,
  };
  return { kind: 'member', position, type: qualified(type, base.type.qualifiers), base, field };
}

export function splitVector(value: Expression, piece: CType): Pieces {
  const known = piece.kind === 'vector' ? undefined : constantLanes(value);
  if (known) return { effects: [], pieces: known };
  const whole = shared(asValue(value, unqualified(value.type)));
  const length = sizeOf(value.type) / sizeOf(piece);
  return { effects: [whole], pieces: Array.from({ length }, (_, index) => pieceOf(whole, piece, index)) };
}

/** The value of a type whose bytes are those of the pieces, one after the other. */
export function joinPieces(position: Position, type: CType, pieces: readonly Expression[]): Expression {
  const parts = pieces.map((value, index) => ({
    offset: index * sizeOf(value.type),
    type: unqualified(value.type),
    bitField: undefined,
    value,
  }));
  const entity = new Entity(undefined, type, position, false);
  const initializer = { parts, isOutOfOrder: false };
  return asValue({ kind: 'compound-literal', position, type, entity, initializer }, type);
}

export function joinLanes(position: Position, type: VectorType, lanes: readonly Expression[]): Expression {
  return joinPieces(
    position,
    type,
    lanes.map((lane) => asValue(lane, type.element)),
  );
}

/** The vector with a scalar in every lane. */
export function broadcast(scalar: Expression, type: VectorType): Expression {
  return joinLanes(scalar.position, type, new Array(type.length).fill(shared(convert(scalar, type.element))));
}

/** The lanes that an initialiser gives a vector, if it gives them one by one and in order. */
export function initialLanes(position: Position, type: VectorType, { parts }: Initializer): Expression[] | undefined {
  const { element, length } = type;
  const lanes = parts.flatMap(({ offset, type, value }, index) =>
    value && type.ir === element.ir && offset === index * element.size ? [value] : [],
  );
  if (lanes.length < parts.length) return undefined;
  return Array.from({ length }, (_, index) => lanes[index] ?? numeric(position, element, 0));
}

/** The lanes of a literal, or of a constant object, if all of them are constants. */
export function constantLanes(value: Expression): Expression[] | undefined {
  const { type, position } = value;
  if (type.kind !== 'vector') return undefined;
  let inner = value;
  while (inner.kind === 'convert' || inner.kind === 'shared') inner = inner.operand;
  const initializer = inner.kind === 'compound-literal' ? inner.initializer : fixedInitializer(inner);
  const lanes = initializer && initialLanes(position, type, initializer);
  return lanes?.every(({ kind }) => kind === 'constant') ? lanes.map((lane) => convert(lane, type.element)) : undefined;
}

/** The initialiser of a literal outside functions, or of a `const` static object that no other file can replace. */
function fixedInitializer(value: Expression): Initializer | undefined {
  if (value.kind !== 'entity') return undefined;
  const { name, type, linkage, initializer } = value.entity;
  return name === undefined || (type.qualifiers === Qualifier.Const && linkage !== 'external')
    ? initializer
    : undefined;
}

/** The same bytes as another type of the same size. One of the two types is a vector. */
export function reinterpret(position: Position, value: Expression, type: CType): Expression {
  const from = value.type;
  if (from.kind === 'vector' && type.kind === 'vector') {
    const isHeldAlike = from.ir === type.ir || (isVector(from.ir) && isVector(type.ir));
    if (isHeldAlike) return { kind: 'convert', position, type, operand: value };
  }
  if (type.kind === 'vector') return joinPieces(position, type, [value]);
  return asValue(pieceOf(asValue(value, unqualified(from)), type, 0), type, position);
}
