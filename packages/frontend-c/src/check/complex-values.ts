/** A complex value is a struct of two parts. These take one apart, put one together, and convert it (C11 6.3.1.6, 6.3.1.7). */

import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { type CType, complexPartOf, isBool, qualified, type RecordType, sizeOf, unqualified } from '../types/types.ts';
import { convert, logical, numeric, sequence, shared } from './nodes.ts';
import { Entity, type Expression } from './tree.ts';

/** The parts of a number. Each may be used any number of times, once the `effects` have been evaluated. */
export interface Parts {
  readonly effects: readonly Expression[];
  readonly real: Expression;
  /** Absent for a real number. That differs from zero, since zero times infinity is NaN. */
  readonly imaginary: Expression | undefined;
}

/** Field 0 or 1 of a complex object or value. */
export function partOf(base: Expression, type: RecordType, index: number): Expression {
  const field = type.record.fields[index];
  return { kind: 'member', position: base.position, type: qualified(field.type, type.qualifiers), base, field };
}

export function splitParts(value: Expression): Parts {
  const { type } = value;
  if (type.kind !== 'record') {
    const real = shared(value);
    return { effects: [real], real, imaginary: undefined };
  }
  const known = constantParts(value);
  if (known) return { effects: [], real: known[0], imaginary: known[1] };
  const whole = shared(value);
  const [real, imaginary] = [0, 1].map((index) => shared(partOf(whole, type, index)));
  return { effects: [real, imaginary], real, imaginary };
}

/** The parts of what `joinParts` made, if both are constants. */
function constantParts(value: Expression): Expression[] | undefined {
  if (value.kind === 'convert') return constantParts(value.operand);
  const parts = value.kind === 'compound-literal' ? value.initializer.parts.flatMap((part) => part.value ?? []) : [];
  return parts.length === 2 && parts.every(({ kind }) => kind === 'constant') ? parts : undefined;
}

export function joinParts(position: Position, type: RecordType, real: Expression, imaginary: Expression): Expression {
  const part = type.record.fields[0].type;
  const parts = [real, imaginary].map((value, index) => ({
    offset: index * sizeOf(part),
    type: part,
    bitField: undefined,
    value: convert(value, part),
  }));
  const entity = new Entity(undefined, type, position, false);
  const initializer = { parts, isOutOfOrder: false };
  // The conversion changes nothing, but keeps the result from being an lvalue.
  return {
    kind: 'convert',
    position,
    type,
    operand: { kind: 'compound-literal', position, type, entity, initializer },
  };
}

/** Converts between two types of numbers, of which at least one is complex. */
export function convertComplex(value: Expression, type: CType): Expression {
  if (complexPartOf(value.type) === complexPartOf(type)) return value;
  const { position } = value;
  const { effects, real, imaginary = numeric(position, real.type, 0) } = splitParts(value);
  if (type.kind === 'record') return sequence(effects, joinParts(position, unqualified(type), real, imaginary));
  return sequence(effects, isBool(type) ? logical(position, Token.Or, type, real, imaginary) : convert(real, type));
}
