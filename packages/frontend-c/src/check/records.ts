/** Structs and unions (C11 6.7.2.1, 6.7.2.3). */

import type * as syntax from '../parse/syntax.ts';
import { LIMITS } from '../source/limits.ts';
import type { Position } from '../source/source-map.ts';
import { NO_NAME, type Spelling } from '../source/spellings.ts';
import { describe } from '../types/describe.ts';
import { type DeclaredField, layOutRecord } from '../types/record-layout.ts';
import { recordOf } from '../types/target-types.ts';
import {
  type CType,
  depthOf,
  type IntegerType,
  isAtomic,
  isComplete,
  isConst,
  isFlexibleArray,
  isVariablyModified,
  RecordDefinition,
  type RecordType,
} from '../types/types.ts';
import { hasAttribute, requestedAlignment, vetAttributes } from './attributes.ts';
import type { Checker } from './checker.ts';
import { integerConstant } from './constants.ts';
import { staticAssertion } from './declarations.ts';
import { attributesOf, declaredType } from './declarators.ts';
import { declaredAlignment, refuseAlignment, refuseStorage, specifiedType } from './specifiers.ts';

export function recordType(checker: Checker, written: syntax.RecordSpecifier): CType {
  const { tag, members, position, kind } = written;
  const isUnion = kind === 'union';
  const known =
    tag === NO_NAME ? undefined : members || written.standsAlone ? checker.tags.getLocal(tag) : checker.tags.get(tag);
  if (known && (known.kind !== 'record' || known.record.isUnion !== isUnion))
    return wrongTag(checker, position, kind, known);
  if (known && !members) return known;
  if (known && known.record.state !== 'declared') {
    const remark = { message: 'the previous definition is here', position: known.record.position };
    checker.error(position, 'redefinition', `${describe(known)} is defined twice`, remark);
  }
  const isFresh = known?.record.state !== 'declared';
  const type = isFresh
    ? recordOf(new RecordDefinition(isUnion, tag === NO_NAME ? undefined : checker.text(tag), position))
    : known;
  if (isFresh) declareTag(checker, position, tag, type);
  if (members) defineRecord(checker, type.record, written, members);
  return type;
}

export function declareTag(checker: Checker, position: Position, tag: Spelling, type: RecordType | IntegerType): void {
  if (tag === NO_NAME) return;
  checker.tags.set(tag, type);
  if (checker.prototypeDepth === 0) return;
  checker.warning(
    position,
    'visibility',
    `${describe(type)} is declared in a parameter list, so it is not visible outside it`,
  );
}

export function wrongTag(checker: Checker, position: Position, kind: string, known: RecordType | IntegerType): CType {
  const remark = {
    message: 'it is declared here',
    position: known.kind === 'record' ? known.record.position : known.enumeration?.position,
  };
  return checker.rejectType(
    position,
    'wrong-tag',
    `this tag belongs to ${describe(known)}, not to ${kind === 'enum' ? 'an' : 'a'} ${kind}`,
    remark,
  );
}

export const NESTED_FLEXIBLE_ARRAY = 'ISO C keeps a struct with a flexible array member out of structs and arrays';

export function endsInFlexibleArray(type: CType): boolean {
  const last = type.kind === 'record' ? type.record.fields.at(-1) : undefined;
  return last !== undefined && isFlexibleArray(last.type);
}

/** An anonymous struct or union counts, for the names within it. */
function isNamed({ name, width }: DeclaredField): boolean {
  return name !== NO_NAME || width === undefined;
}

function defineRecord(
  checker: Checker,
  record: RecordDefinition,
  { attributes, packing, position }: syntax.RecordSpecifier,
  members: readonly (syntax.Declaration | syntax.StaticAssertion)[],
): void {
  const { types } = checker;
  record.state = 'being-defined';
  record.position = position;
  vetAttributes(checker, attributes);
  const isPacked = hasAttribute(attributes, 'packed');
  const declared: DeclaredField[] = [];
  for (const member of members) {
    if (member.kind === 'static-assertion') staticAssertion(checker, member);
    else declareFields(checker, member, isPacked, declared);
  }
  if (declared.length === 0) checker.extension(position, 'ISO C needs at least one member');
  for (const [index, { type, position: at }] of declared.entries()) {
    if (endsInFlexibleArray(type) && !record.isUnion) checker.extension(at, NESTED_FLEXIBLE_ARRAY);
    if (isComplete(type) || (index === declared.length - 1 && !record.isUnion && declared.slice(0, -1).some(isNamed)))
      continue;
    checker.error(
      at,
      'invalid-member',
      'an array without a length can only be the last member of a struct that has others',
    );
  }
  const rules = {
    unitBits: types.layout.unitBits,
    wordBits: types.size.bits,
    packing,
    requestedAlignment: requestedAlignment(checker, attributes),
    alignsForPadding: types.layout.c.rules?.includes('aligning-padding') === true,
  };
  layOutRecord(record, declared, rules);
  record.state = 'complete';
  record.isTransparent = record.isUnion && hasAttribute(attributes, 'transparent_union');
  if (record.size > types.largestSize) {
    checker.error(
      position,
      'too-large',
      `this type is too large: an object's size can be at most ${types.largestSize} on this target`,
    );
  }
  indexFields(checker, record);
}

function indexFields(checker: Checker, record: RecordDefinition): void {
  for (const field of record.fields) {
    let inner = field.type;
    while (inner.kind === 'array') inner = inner.element;
    record.hasConstField ||= isConst(inner) || (inner.kind === 'record' && inner.record.hasConstField);
    record.depth = Math.max(record.depth, depthOf(field.type) + 1);
    const names = field.name !== NO_NAME ? [field.name] : inner.kind === 'record' ? inner.record.named.keys() : [];
    for (const name of names) {
      const earlier = record.named.get(name);
      if (earlier) {
        const remark = { message: 'the first is here', position: earlier.position };
        checker.error(field.position, 'redefinition', `there are two members named '${checker.text(name)}'`, remark);
      } else record.named.set(name, field);
    }
  }
  if (record.depth <= LIMITS.nesting) return;
  checker.unit.reporter.fatal(record.position, 'limit', `this type is nested more than ${LIMITS.nesting} levels deep`);
}

function declareFields(
  checker: Checker,
  { specifiers, declarators, position }: syntax.Declaration,
  isPacked: boolean,
  fields: DeclaredField[],
): void {
  refuseStorage(checker, specifiers, 'a member');
  const specified = specifiedType(checker, specifiers);
  const add = (
    name: Spelling,
    at: Position,
    type: CType,
    width: number | undefined,
    attributes: readonly syntax.Attribute[],
  ): void => {
    const text = name === NO_NAME ? undefined : checker.text(name);
    const alignment = declaredAlignment(checker, specifiers, attributes, type);
    fields.push({
      name,
      text,
      position: at,
      type,
      width,
      requestedAlignment: alignment,
      isPacked: isPacked || hasAttribute(attributes, 'packed'),
    });
  };
  if (declarators.length === 0) {
    const isAnonymous =
      specified.kind === 'record' && specified.record.tag === undefined && specifiers.type?.kind !== 'typedef-name';
    if (isAnonymous) add(NO_NAME, position, specified, undefined, specifiers.attributes);
    else checker.warning(position, 'missing-declarations', 'this declares no member');
  }
  for (const declarator of declarators) {
    const type = fieldType(checker, declarator.position, declaredType(checker, specified, specifiers, declarator));
    const width = declarator.bitWidth && bitWidth(checker, declarator, declarator.bitWidth, type);
    if (declarator.bitWidth) refuseAlignment(checker, specifiers, 'a bit-field');
    add(declarator.name, declarator.position, type, width, attributesOf(specifiers, declarator));
  }
}

function fieldType(checker: Checker, position: Position, type: CType): CType {
  if (type.kind === 'function')
    return checker.rejectType(position, 'invalid-member', 'a member cannot be a function; it can be a pointer to one');
  if (isVariablyModified(type))
    return checker.rejectType(position, 'unsupported', 'a member of variable size is not supported');
  if (isComplete(type) || type.kind === 'array') return type;
  const remark =
    type.kind === 'record' && type.record.state === 'being-defined'
      ? { message: 'it cannot hold itself, only a pointer to itself' }
      : undefined;
  return checker.rejectType(
    position,
    'incomplete-type',
    `a member cannot have the incomplete type ${describe(type)}`,
    remark,
  );
}

function bitWidth(
  checker: Checker,
  { name }: syntax.Declarator,
  written: syntax.Expression,
  type: CType,
): number | undefined {
  const width = integerConstant(checker, written, 'the width of a bit-field')?.value;
  if (width === undefined || type.kind === 'invalid') return undefined;
  const least = name === NO_NAME ? 0 : 1;
  if (isAtomic(type)) checker.error(written.position, 'invalid-bit-field', 'a bit-field cannot be atomic');
  if (type.kind === 'integer' && width >= least && width <= type.bits) return Number(width);
  const rule =
    type.kind === 'integer'
      ? `of ${describe(type)} must have from ${least} to ${type.bits} bits`
      : `cannot have the type ${describe(type)}`;
  checker.error(written.position, 'invalid-bit-field', `a bit-field ${rule}`);
  return undefined;
}
