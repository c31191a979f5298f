/** Enumerations (C11 6.7.2.2), with gcc's choice of type and C23's way to fix it. */

import type * as syntax from '../parse/syntax.ts';
import { NO_NAME } from '../source/spellings.ts';
import { describe } from '../types/describe.ts';
import { type CType, derived, type Enumeration, type IntegerType, Rank, unqualified, wrap } from '../types/types.ts';
import { applyTypeAttributes, hasAttribute, vetAttributes } from './attributes.ts';
import type { Checker, Meaning } from './checker.ts';
import { integerConstant } from './constants.ts';
import { typeOfName } from './declarators.ts';
import { declareLocally } from './entities.ts';
import { declareTag, wrongTag } from './records.ts';

export function enumType(checker: Checker, written: syntax.EnumSpecifier): CType {
  const { tag, enumerators, position } = written;
  const known = tag === NO_NAME ? undefined : enumerators ? checker.tags.getLocal(tag) : checker.tags.get(tag);
  if (known?.kind === 'record') return wrongTag(checker, position, 'enum', known);
  if (known && !enumerators) return known;
  const earlier = known?.enumeration;
  if (known && earlier?.values.length) {
    checker.error(position, 'redefinition', `${describe(known)} is defined twice`, {
      message: 'the previous definition is here',
      position: earlier.position,
    });
  }
  const enumeration: Enumeration =
    earlier?.values.length === 0
      ? earlier
      : {
          tag: tag === NO_NAME ? undefined : checker.text(tag),
          position,
          isComplete: false,
          earlyTypes: [],
          values: [],
        };
  const type = known && enumeration === earlier ? known : derived(checker.types.unsigned[Rank.Int], { enumeration });
  if (type !== known) declareTag(checker, position, tag, type);
  const fixed = written.underlying && underlyingType(checker, written.underlying);
  if (fixed) complete(enumeration, fixed);
  if (enumerators) define(checker, written, enumerators, enumeration, type, fixed);
  else if (!fixed) checker.extension(position, 'ISO C cannot name an enum before it is defined');
  return type;
}

function underlyingType(checker: Checker, written: syntax.TypeName): IntegerType | undefined {
  const type = unqualified(typeOfName(checker, written));
  if (type.kind === 'integer' && !type.enumeration) return type;
  if (type.kind !== 'invalid')
    checker.error(written.position, 'invalid-type', `an enum cannot be based on ${describe(type)}`);
  return undefined;
}

function complete(enumeration: Enumeration, { ir, bits, size, alignment, name, rank, isSigned }: IntegerType): void {
  enumeration.isComplete = true;
  for (const early of enumeration.earlyTypes.splice(0))
    Object.assign(early, { ir, bits, size, alignment, name, rank, isSigned });
}

function define(
  checker: Checker,
  { attributes, position }: syntax.EnumSpecifier,
  enumerators: readonly syntax.Enumerator[],
  enumeration: Enumeration,
  type: IntegerType,
  fixed: IntegerType | undefined,
): void {
  const { types } = checker;
  vetAttributes(checker, attributes);
  const wide: (Meaning & { kind: 'enumerator' })[] = [];
  let [value, least, greatest] = [-1n, 0n, 0n];
  for (const { name, position: at, value: written } of enumerators) {
    value = (written && integerConstant(checker, written, 'the value of an enumerator')?.value) ?? value + 1n;
    const holder =
      fixed ??
      [types.int, types.unsigned[Rank.Int], types.longLong].find((each) => wrap(each, value) === value) ??
      types.unsigned[Rank.LongLong];
    if (wrap(holder, value) !== value)
      checker.error(at, 'invalid-enumerator', `${value} does not fit in ${describe(holder)}`);
    const meaning: Meaning = {
      kind: 'enumerator',
      type: fixed ? type : holder,
      value: wrap(holder, value),
      position: at,
    };
    if (holder !== types.int) wide.push(meaning);
    if (holder !== types.int && !fixed) checker.extension(at, "ISO C restricts enumerators to the range of 'int'");
    declareLocally(checker, name, meaning);
    enumeration.values.push({ name: checker.text(name), value });
    least = value < least ? value : least;
    greatest = value > greatest ? value : greatest;
  }
  if (fixed) return;
  const family = (least < 0n ? types.signed : types.unsigned).slice(
    hasAttribute(attributes, 'packed') ? Rank.Char : Rank.Int,
    Rank.Int128,
  );
  const chosen = family.find((each) => wrap(each, least) === least && wrap(each, greatest) === greatest);
  if (!chosen) checker.error(position, 'invalid-enumerator', 'no integer type holds all the values of this enum');
  const sized = applyTypeAttributes(checker, chosen ?? types.longLong, attributes);
  complete(enumeration, sized.kind === 'integer' ? sized : types.longLong);
  for (const meaning of wide) meaning.type = type;
}
