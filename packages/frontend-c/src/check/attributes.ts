/** Carries out GNU and C23 attributes. `source/attribute-names.ts` lists those that are honoured, harmless or refused. */

import type { Attribute } from '../parse/syntax.ts';
import { changesMeaning, isAccepted, isOnlyForFunctions, isRefused } from '../source/attribute-names.ts';
import { visibilityNamed } from '../source/options.ts';
import { literalText } from '../source/quoted.ts';
import { describe } from '../types/describe.ts';
import {
  type ArithmeticType,
  type CType,
  derived,
  isArithmetic,
  isBool,
  isComplete,
  qualified,
  unqualified,
} from '../types/types.ts';
import type { Checker } from './checker.ts';
import { integerConstant } from './constants.ts';
import type { Entity, Traits } from './tree.ts';

const MODE_BITS: Readonly<Record<string, number>> = { QI: 8, byte: 8, HI: 16, SI: 32, DI: 64 };
const GREATEST_ALIGNMENT = 2 ** 28;
const GREATEST_VECTOR_SIZE = 2 ** 14;
const DEFAULT_PRIORITY = 65535;

export function hasAttribute(attributes: readonly Attribute[], name: string): boolean {
  return attributes.some((attribute) => attribute.name === name);
}

export function isConvention({ conventions }: Checker, { name, isKeyword }: Attribute): boolean {
  return isKeyword === true || name === 'convention' || conventions?.includes(name) === true;
}

/** Reports the attributes that are unknown or refused. */
export function vetAttributes(checker: Checker, attributes: readonly Attribute[]): void {
  for (const attribute of attributes) {
    const { name, position } = attribute;
    if (cannotHonour(checker, attribute)) {
      if (!checker.unit.sources.isSystem(position))
        checker.error(position, 'unsupported', `the attribute '${name}' is not supported`);
    } else if (!isAccepted(name) && !isConvention(checker, attribute))
      checker.warning(position, 'attributes', `the attribute '${name}' is ignored`);
  }
}

function cannotHonour({ unit }: Checker, { name, args }: Attribute): boolean {
  if (name !== 'optimize' && name !== 'target') return isRefused(name);
  return args.some((each) => each.kind === 'string' && changesMeaning(literalText(unit, each.parts, each.position)));
}

/** Reports the attributes that cannot apply to this kind of entity. */
export function vetPlacement(checker: Checker, entity: Entity, attributes: readonly Attribute[]): void {
  const isFunction = entity.type.kind === 'function';
  for (const { name, position } of attributes) {
    const needsStatic = name === 'section' || name === 'alias' || name === 'weak' || name === 'weakref';
    const isMisplaced =
      (isOnlyForFunctions(name) && !isFunction) ||
      (name === 'cleanup' && entity.isStatic) ||
      (name === 'visibility' && entity.linkage !== 'external') ||
      name === 'packed';
    if (needsStatic && !entity.isStatic)
      checker.error(position, 'invalid-attribute', `the attribute '${name}' cannot apply to an automatic variable`);
    else if (isMisplaced)
      checker.warning(position, 'attributes', `the attribute '${name}' is ignored on '${entity.name}'`);
  }
}

/**
 * The alignment that an attribute asks for. It is 0 after an error, and if the attribute itself says 0, which asks for
 * nothing.
 */
export function validAlignment(checker: Checker, written: Attribute['args'][number]): number {
  const value = Number(integerConstant(checker, written, 'an alignment')?.value ?? 0);
  if (value >= 0 && value <= GREATEST_ALIGNMENT && (value & (value - 1)) === 0) return value;
  checker.error(
    written.position,
    'invalid-alignment',
    `an alignment must be a power of two, and at most ${GREATEST_ALIGNMENT}`,
  );
  return 0;
}

/** The greatest alignment that any `aligned` attribute asks for, or 0. */
export function requestedAlignment(checker: Checker, attributes: readonly Attribute[]): number {
  let greatest = 0;
  for (const { name, args } of attributes) {
    if (name !== 'aligned' && name !== 'align') continue;
    greatest = Math.max(greatest, args.length > 0 ? validAlignment(checker, args[0]) : checker.types.biggestAlignment);
  }
  return greatest;
}

/** The first argument, if it is a word or a string. */
function wordOf(checker: Checker, { name, args: [first], position }: Attribute): string {
  if (first?.kind === 'string') return literalText(checker.unit, first.parts, first.position);
  if (first?.kind === 'name') return checker.text(first.name).replace(/^__(.*)__$/, '$1');
  checker.error(position, 'invalid-attribute', `the attribute '${name}' needs a name as its argument`);
  return '';
}

/** Applies `mode` and the calling conventions to a declaration's type. */
export function applyTypeAttributes(checker: Checker, declared: CType, attributes: readonly Attribute[]): CType {
  let type = declared;
  for (const attribute of attributes) {
    if (attribute.name === 'mode' && !hasAttribute(attributes, 'vector_size'))
      type = withMode(checker, type, wordOf(checker, attribute));
    else if (isConvention(checker, attribute)) {
      const changed = withConvention(checker, type, attribute);
      if (!changed) checker.warning(attribute.position, 'attributes', `'${attribute.name}' applies only to functions`);
      type = changed ?? type;
    }
  }
  return type;
}

/** `vector_size` applies to the type that the specifiers name, wherever it stands in a declaration. */
export function applyVectorSize(checker: Checker, specified: CType, attributes: readonly Attribute[]): CType {
  const attribute = attributes.find(({ name }) => name === 'vector_size');
  if (!attribute || specified.kind === 'invalid') return specified;
  const { position, args } = attribute;
  const refuse = (message: string): CType => checker.rejectType(position, 'invalid-attribute', message);
  const mode = attributes.find(({ name }) => name === 'mode');
  const element = mode ? withMode(checker, specified, wordOf(checker, mode)) : specified;
  if (!isArithmetic(element) || isBool(element) || !isComplete(element) || element.size & (element.size - 1))
    return refuse(`a vector cannot have lanes of type ${describe(element)}`);
  if (args.length !== 1) return refuse("the attribute 'vector_size' needs one argument");
  const size = integerConstant(checker, args[0], "a vector's size");
  if (!size) return checker.types.invalid;
  const length = Number(size.value) / element.size;
  if (length < 1 || !Number.isInteger(Math.log2(length)))
    return refuse(`a vector's size must be that of ${describe(element)} times a power of two`);
  if (size.value > GREATEST_VECTOR_SIZE) return refuse(`a vector's size can be at most ${GREATEST_VECTOR_SIZE}`);
  return vectorOf(checker, element, length);
}

/** The qualifiers of the element become the vector's. */
function vectorOf({ types }: Checker, element: ArithmeticType, length: number): CType {
  const lane = element.forcedAlignment ? derived(element, { forcedAlignment: 0 }) : element;
  return qualified(types.vectorOf(unqualified(lane), length), element.qualifiers);
}

function withMode(checker: Checker, type: CType, mode: string): CType {
  const { types } = checker;
  const [, length, laneMode] = /^V(1|2|4|8|16|32|64)(\w\w)$/.exec(mode) ?? [];
  const element = laneMode ? withMode(checker, type, laneMode) : undefined;
  if (element && isArithmetic(element)) return vectorOf(checker, element, Number(length));
  const bits = /^(word|pointer|unwind_word)$/.test(mode) ? types.size.bits : MODE_BITS[mode];
  if (type.kind === 'integer' && bits > 0) return qualified(types.integerOfBits(bits, type.isSigned), type.qualifiers);
  if (type.kind === 'integer' && mode === 'TI') return qualified(types.int128(type.isSigned), type.qualifiers);
  const float = { SF: types.float, DF: types.double, [types.longDouble.bits === 128 ? 'TF' : 'XF']: types.longDouble }[
    mode
  ];
  if (type.kind === 'float' && float?.kind === 'float') return qualified(float, type.qualifiers);
  return types.opaque(`mode(${mode})`, 16, 16, `the mode '${mode}' of ${describe(type)} is not supported`);
}

/**
 * Gives a convention to a function type, or to the function that a pointer points to. Any other type gives `undefined`.
 */
export function withConvention(checker: Checker, type: CType, attribute: Attribute): CType | undefined {
  if (type.kind === 'pointer' && type.target.kind === 'function') {
    return derived(type, { target: withConvention(checker, type.target, attribute), alias: undefined });
  }
  if (type.kind !== 'function') return undefined;
  const { position } = attribute;
  const { conventions } = checker;
  const name = attribute.name === 'convention' ? wordOf(checker, attribute) : attribute.name;
  if (conventions && !conventions.includes(name)) {
    const message = `this target has no calling convention '${name}'`;
    if (attribute.name === 'convention') checker.error(position, 'unknown-convention', message);
    else if (!isAccepted(name)) checker.warning(position, 'ignored-attributes', `${message}, so it is ignored`);
    return type;
  }
  if (type.convention && type.convention !== name) {
    checker.error(position, 'conflicting-types', `a function cannot be both '${type.convention}' and '${name}'`);
  }
  const isDefault = conventions ? name === conventions[0] : isAccepted(name);
  return isDefault ? type : derived(type, { convention: name, alias: undefined });
}

/** What attributes say of an object or a function. */
export function traitsOf(checker: Checker, attributes: readonly Attribute[]): Traits {
  return Object.assign({}, ...attributes.map((attribute) => traitOf(checker, attribute)));
}

function traitOf(checker: Checker, attribute: Attribute): Traits | undefined {
  const { name, args } = attribute;
  const number = (index: number, otherwise: number): number =>
    Number((args[index] && integerConstant(checker, args[index], `the argument of '${name}'`)?.value) ?? otherwise);
  switch (name) {
    case 'weak':
      return { isWeak: true };
    case 'weakref':
      return args.length > 0
        ? { isWeak: true, isWeakReference: true, alias: wordOf(checker, attribute) }
        : { isWeak: true, isWeakReference: true };
    case 'alias':
      return { alias: wordOf(checker, attribute) };
    case 'import_module':
      return { importModule: wordOf(checker, attribute) };
    case 'import_name':
      return { importName: wordOf(checker, attribute) };
    case 'export_name':
      return { exportName: wordOf(checker, attribute), used: true, mayBeUnused: true };
    case 'target':
      if (cannotHonour(checker, attribute)) return { refusedAttribute: name };
      return { targetText: args.map((each) => wordOf(checker, { ...attribute, args: [each] })).join() };
    case 'section':
      return { section: wordOf(checker, attribute) };
    case 'visibility': {
      const visibility = visibilityNamed(wordOf(checker, attribute));
      if (visibility) return { visibility };
      const message = "a visibility must be 'default', 'hidden', 'protected' or 'internal'";
      checker.error(attribute.position, 'invalid-attribute', message);
      return undefined;
    }
    case 'dllexport':
      return { visibility: 'default' };
    case 'common':
    case 'nocommon':
      return { isCommon: name === 'common' };
    case 'stack_protect':
    case 'no_stack_protector':
      return { stackProtector: name === 'stack_protect' };
    case 'uninitialized':
      return { staysUninitialized: true };
    case 'noreturn':
    case '_Noreturn':
      return { isNoreturn: true };
    case 'returns_twice':
      return { returnsTwice: true };
    case 'always_inline':
      return { inline: 'always' };
    case 'noinline':
    case 'noipa':
      return { inline: 'never' };
    case 'gnu_inline':
      return { hasGnuInline: true };
    case 'naked':
      return { naked: true };
    case 'used':
    case 'externally_visible':
      return { used: true, mayBeUnused: true };
    case 'unused':
    case 'maybe_unused':
    case 'cleanup':
      return { mayBeUnused: true };
    case 'deprecated':
      return { isDeprecated: true };
    case 'error':
    case 'warning':
      return { complaint: { isError: name === 'error', text: wordOf(checker, attribute) } };
    case 'nodiscard':
    case 'warn_unused_result':
      return { mustBeUsed: true };
    case 'constructor':
      return { constructorPriority: number(0, DEFAULT_PRIORITY), mayBeUnused: true };
    case 'destructor':
      return { destructorPriority: number(0, DEFAULT_PRIORITY), mayBeUnused: true };
    case 'format': {
      const style = wordOf(checker, attribute).replace('gnu_', '');
      return style === 'printf' || style === 'scanf'
        ? { format: { style, index: number(1, 0) - 1, first: number(2, 0) - 1 } }
        : undefined;
    }
    default:
      return cannotHonour(checker, attribute) ? { refusedAttribute: name } : undefined;
  }
}
