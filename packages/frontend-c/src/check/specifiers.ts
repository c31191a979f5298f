/** The type that declaration specifiers name (C11 6.7.2 to 6.7.5). */

import { keywordWeight } from '../parse/specifiers.ts';
import type * as syntax from '../parse/syntax.ts';
import { Qualifier } from '../parse/syntax.ts';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { describe } from '../types/describe.ts';
import type { TargetTypes } from '../types/target-types.ts';
import {
  alignmentOf,
  type CType,
  complexPartOf,
  isArithmetic,
  isBool,
  isComplete,
  isVariablyModified,
  qualified,
  Rank,
  sizeOf,
  unqualified,
} from '../types/types.ts';
import { requestedAlignment, validAlignment, vetAttributes } from './attributes.ts';
import type { Checker } from './checker.ts';
import { typeOfName } from './declarators.ts';
import { enumType } from './enums.ts';
import { expression, suggestName } from './expressions.ts';
import { addressOf, isLvalue } from './nodes.ts';
import { recordType } from './records.ts';
import { suggestHeader } from './suggestions.ts';

const [VOID, BOOL, CHAR, SHORT, INT, LONG, FLOAT, DOUBLE, SIGNED, UNSIGNED, COMPLEX, INT128] = Array.from(
  { length: 12 },
  (_, index) => keywordWeight(Token.Void + index),
);
const INTEGER_RANKS: ReadonlyMap<number, Rank> = new Map([
  [0, Rank.Int],
  [INT, Rank.Int],
  [CHAR, Rank.Char],
  [SHORT, Rank.Short],
  [SHORT + INT, Rank.Short],
  [LONG, Rank.Long],
  [LONG + INT, Rank.Long],
  [2 * LONG, Rank.LongLong],
  [2 * LONG + INT, Rank.LongLong],
]);

export function specifiedType(checker: Checker, specifiers: syntax.Specifiers): CType {
  const { type: named, keywords, position, qualifiers, attributes } = specifiers;
  if (attributes.length > 0) vetAttributes(checker, attributes);
  if (!named && keywords === 0) checker.warning(position, 'implicit-int', "no type is given, so it is 'int'");
  const part = named ? namedType(checker, named) : keywordType(checker.types, keywords);
  const type = part && named && keywords === COMPLEX ? complexOf(checker.types, part) : part;
  if (!type) return checker.rejectType(position, 'invalid-type', 'these keywords do not name a type together');
  return qualifiers === 0 ? type : qualify(checker, position, type, qualifiers);
}

export function qualify(checker: Checker, position: Position, type: CType, qualifiers: number): CType {
  if (type.kind === 'invalid') return type;
  let element: CType = type;
  while (element.kind === 'array') element = element.element;
  if (qualifiers & Qualifier.Restrict && (element.kind !== 'pointer' || element.target.kind === 'function')) {
    checker.error(position, 'invalid-qualifier', `'restrict' needs a pointer to an object, not ${describe(type)}`);
  }
  if (qualifiers & Qualifier.Atomic) {
    if (type.kind === 'array' || type.kind === 'function')
      checker.error(position, 'invalid-qualifier', `${describe(type)} cannot be atomic`);
    else if (complexPartOf(type) || type.kind === 'vector')
      return checker.rejectType(position, 'unsupported', `an atomic ${describe(type)} is not supported`);
  }
  return type.kind === 'function' ? type : qualified(type, qualifiers);
}

function keywordType(types: TargetTypes, keywords: number): CType | undefined {
  switch (keywords) {
    case VOID:
      return types.void;
    case BOOL:
      return types.bool;
    case CHAR:
      return types.char;
    case FLOAT:
      return types.float;
    case DOUBLE:
      return types.double;
    case LONG + DOUBLE:
      return types.longDouble;
    case INT128:
    case INT128 + SIGNED:
    case INT128 + UNSIGNED:
      return types.int128(keywords !== INT128 + UNSIGNED);
  }
  if (keywords & COMPLEX) {
    const part = keywordType(types, keywords - COMPLEX || DOUBLE);
    return part && complexOf(types, part);
  }
  const sign = keywords & UNSIGNED || keywords & SIGNED;
  const rank = INTEGER_RANKS.get(keywords - sign);
  return rank === undefined ? undefined : (sign === UNSIGNED ? types.unsigned : types.signed)[rank];
}

function complexOf(types: TargetTypes, part: CType): CType {
  if (isArithmetic(part) && !isBool(part)) return types.complexOf(unqualified(part));
  return types.opaque('_Complex', 2 * sizeOf(part), alignmentOf(part), `a complex ${describe(part)} is not supported`);
}

function namedType(checker: Checker, written: syntax.TypeSpecifier): CType {
  const { position } = written;
  switch (written.kind) {
    case 'typedef-name': {
      const meaning = checker.names.get(written.name);
      if (meaning?.kind === 'typedef' || meaning?.type.kind === 'invalid') return meaning.type;
      const text = checker.text(written.name);
      const tagged = checker.tags.get(written.name);
      const remark = tagged
        ? { message: `write ${describe(tagged)}` }
        : (suggestHeader(text) ?? suggestName(checker, text));
      return checker.rejectType(position, 'unknown-type', `unknown type name '${text}'`, remark);
    }
    case 'struct':
    case 'union':
      return recordType(checker, written);
    case 'enum':
      return enumType(checker, written);
    case 'typeof': {
      const type = typeOfOperand(checker, written.operand);
      return written.isUnqualified ? unqualified(type) : type;
    }
    case 'atomic': {
      const type = typeOfName(checker, written.type);
      if (type.qualifiers)
        checker.error(
          position,
          'invalid-qualifier',
          `'_Atomic' cannot be applied to the qualified type ${describe(type)}`,
        );
      return qualify(checker, position, type, Qualifier.Atomic);
    }
    case 'inferred':
      return checker.rejectType(
        position,
        'invalid-type',
        'a type can be inferred only for one plain variable with an initializer',
      );
    case 'invalid':
      return checker.types.invalid;
  }
}

function typeOfOperand(checker: Checker, written: syntax.Expression | syntax.TypeName): CType {
  if (written.kind === 'type-name') return typeOfName(checker, written);
  const operand = checker.unevaluated(() => expression(checker, written));
  const { type, position } = operand;
  if (operand.kind === 'member' && operand.field.bitField)
    return checker.rejectType(position, 'invalid-operand', "cannot apply 'typeof' to a bit-field");
  if (checker.function && isVariablyModified(type)) {
    checker.pendingLengths.push(isLvalue(operand) ? addressOf(position, checker.types.voidPointer, operand) : operand);
  }
  return type;
}

/** What `_Alignas` and the attribute `aligned` ask of an object or a field of this type; 0 for nothing. */
export function declaredAlignment(
  checker: Checker,
  specifiers: syntax.Specifiers,
  attributes: readonly syntax.Attribute[],
  type: CType,
): number {
  let alignment = 0;
  for (const written of specifiers.alignments) {
    if (written.kind !== 'type-name') alignment = Math.max(alignment, validAlignment(checker, written));
    else {
      const model = typeOfName(checker, written);
      if (!isComplete(model))
        checker.error(written.position, 'incomplete-type', `${describe(model)} is incomplete, so it has no alignment`);
      alignment = Math.max(alignment, alignmentOf(model));
    }
  }
  if (alignment > 0 && alignment < alignmentOf(type)) {
    checker.error(
      specifiers.position,
      'invalid-alignment',
      `'_Alignas' cannot ask for less than the alignment of ${describe(type)}`,
    );
  }
  return attributes.length > 0 ? Math.max(alignment, requestedAlignment(checker, attributes)) : alignment;
}

/** Reports the specifiers that only objects and functions may have. */
export function refuseStorage(
  checker: Checker,
  specifiers: syntax.Specifiers,
  what: string,
  allowed = Token.End,
): void {
  const { storage, isThreadLocal, isConstexpr, isInline, isNoreturn, position } = specifiers;
  if ((storage !== Token.End && storage !== allowed) || isThreadLocal || isConstexpr) {
    checker.error(position, 'invalid-storage', `${what} cannot have this storage class`);
  } else if (isInline || isNoreturn)
    checker.error(position, 'invalid-storage', `${what} cannot be '${isInline ? 'inline' : '_Noreturn'}'`);
}

export function refuseAlignment(checker: Checker, { alignments: [first] }: syntax.Specifiers, what: string): void {
  if (first) checker.error(first.position, 'invalid-alignment', `'_Alignas' cannot be applied to ${what}`);
}
