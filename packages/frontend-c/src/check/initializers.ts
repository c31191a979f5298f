/** The initialisation of named objects (C11 6.7.9) and of compound literals (6.5.2.5). */

import type * as syntax from '../parse/syntax.ts';
import { hasVariableSize, isComplete } from '../types/types.ts';
import type { Checker } from './checker.ts';
import { requireComplete } from './declarations.ts';
import { sizedArray, takeLengths, typeOfName } from './declarators.ts';
import { reference } from './expressions.ts';
import { InitializerReader } from './initializer-reader.ts';
import { addressOf, dereference, sequence } from './nodes.ts';
import { declaredAlignment } from './specifiers.ts';
import { Entity, type Expression, type Initializer } from './tree.ts';

/** Checks an object's initialiser, which gives an array its length if it had none. */
export function initialize(checker: Checker, entity: Entity, written: syntax.Initializer): Initializer {
  const { type } = entity;
  if (type.kind !== 'array') requireComplete(checker, entity);
  else if (hasVariableSize(type) && (written.kind !== 'list' || written.items.length > 0)) {
    entity.type = checker.rejectType(
      written.position,
      'invalid-initializer',
      'an array of variable length cannot have an initializer',
    );
  }
  const wasStatic = checker.isInStaticInitializer;
  checker.isInStaticInitializer = entity.isStatic;
  const reader = new InitializerReader(checker, entity);
  reader.read(written);
  checker.isInStaticInitializer = wasStatic;
  if (type.kind === 'array' && !isComplete(type))
    entity.type = sizedArray(checker, entity.position, type.element, reader.length);
  const initializer = { parts: reader.parts, isOutOfOrder: reader.isOutOfOrder };
  if (entity.isStatic) entity.initializer = initializer;
  return initializer;
}

/** C11 6.5.2.5 */
export function compoundLiteral(
  checker: Checker,
  { position, type: name, initializer: list }: syntax.CompoundLiteral,
): Expression {
  const mark = checker.pendingLengths.length;
  const entity = new Entity(
    undefined,
    typeOfName(checker, name, true),
    position,
    !checker.function && checker.prototypeDepth === 0,
  );
  const lengths = takeLengths(checker, mark);
  if (hasVariableSize(entity.type))
    return checker.reject(position, 'invalid-initializer', 'a compound literal cannot be an array of variable length');
  entity.state = 'defined';
  entity.alignment = declaredAlignment(checker, name.specifiers, [], entity.type);
  const wasStatic = checker.isInStaticInitializer;
  const initializer = initialize(checker, entity, list);
  const { type } = entity;
  if (type.kind === 'invalid') return checker.invalid(position);
  if (entity.isStatic) {
    checker.statics.push(entity);
    return reference(position, entity);
  }
  const literal: Expression = { kind: 'compound-literal', position, type, entity, initializer };
  if (lengths.length === 0 || wasStatic) return literal;
  return dereference(position, type, sequence(lengths, addressOf(position, checker.types.pointerTo(type), literal)));
}
