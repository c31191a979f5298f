/** Declarations of objects, functions and typedef names (C11 6.7, 6.9.2). */

import type * as syntax from '../parse/syntax.ts';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { areCompatible } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import {
  type CType,
  derived,
  hasVariableSize,
  isComplete,
  isConst,
  isScalar,
  isVariablyModified,
  qualified,
  unqualified,
} from '../types/types.ts';
import { hasAttribute, traitsOf, vetPlacement } from './attributes.ts';
import { applyCall } from './calls.ts';
import type { Checker, OpenFunction } from './checker.ts';
import { integerConstant } from './constants.ts';
import { attributesOf, declaredAlignmentOfType, declaredType, takeLengths } from './declarators.ts';
import { declareLinked, declareLocally, previously } from './entities.ts';
import { reference, rvalue } from './expressions.ts';
import { initialize } from './initializers.ts';
import { sizeExpression } from './nodes.ts';
import { takeAddress } from './operators.ts';
import { declaredAlignment, refuseAlignment, refuseStorage, specifiedType } from './specifiers.ts';
import { Entity, type Expression, type Guard, type Initializer, type Statement } from './tree.ts';

const ONLY_FUNCTIONS = "only a function can be 'inline' or '_Noreturn'";

export function staticAssertion(checker: Checker, { condition, message, position }: syntax.StaticAssertion): void {
  if (integerConstant(checker, condition, 'a static assertion')?.value !== 0n) return;
  checker.error(position, 'static-assertion', `static assertion failed${message === undefined ? '' : `: ${message}`}`);
}

/** Declares each name, and appends to `code` what must run where the declaration stands. */
export function declaration(checker: Checker, written: syntax.Declaration, code: Statement[]): void {
  const { specifiers, declarators, position } = written;
  const mark = checker.pendingLengths.length;
  const specified = inferredType(checker, written) ?? specifiedType(checker, specifiers);
  if (declarators.length === 0) {
    const { type } = specifiers;
    const declaresTag = type && (type.kind === 'enum' || ('tag' in type && type.tag));
    if (!declaresTag && specifiers.attributes.length === 0)
      checker.warning(position, 'missing-declarations', 'this declares nothing');
    if (specifiers.isInline || specifiers.isNoreturn) checker.error(position, 'invalid-storage', ONLY_FUNCTIONS);
  }
  for (const declarator of declarators) {
    const type = declaredType(checker, specified, specifiers, declarator);
    for (const expression of takeLengths(checker, mark)) code.push({ kind: 'expression', position, expression });
    if (specifiers.storage === Token.Typedef) declareTypedef(checker, specifiers, declarator, type);
    else if (type.kind === 'function') declareFunction(checker, specifiers, declarator, type);
    else declareObject(checker, specifiers, declarator, type, code);
  }
  takeLengths(checker, mark);
}

/** `__auto_type`, and C23's `auto` without a type. */
function inferredType(checker: Checker, { specifiers, declarators }: syntax.Declaration): CType | undefined {
  const { type, keywords, storage, qualifiers } = specifiers;
  const isAuto = !type && keywords === 0 && storage === Token.Auto && (checker.unit.dialect.year ?? 2023) === 2023;
  if ((type?.kind !== 'inferred' && !isAuto) || declarators.length !== 1) return undefined;
  const [{ initializer, derivations }] = declarators;
  if (!initializer || initializer.kind === 'list' || derivations.length > 0) return undefined;
  const value = rvalue(checker, initializer);
  checker.checkedAhead.set(initializer, value);
  return qualified(unqualified(value.type), qualifiers);
}

function declareTypedef(
  checker: Checker,
  specifiers: syntax.Specifiers,
  declarator: syntax.Declarator,
  declared: CType,
): void {
  const { name, position, initializer } = declarator;
  refuseStorage(checker, specifiers, 'a typedef', Token.Typedef);
  refuseAlignment(checker, specifiers, 'a typedef');
  if (initializer) checker.error(initializer.position, 'invalid-initializer', 'a typedef cannot have an initializer');
  const forcedAlignment = declaredAlignmentOfType(checker, specifiers, declarator) || declared.forcedAlignment;
  const type = derived(declared, { alias: checker.text(name), forcedAlignment });
  if (type.kind === 'record' && type.record.isUnion)
    type.record.isTransparent ||= hasAttribute(attributesOf(specifiers, declarator), 'transparent_union');
  const earlier = checker.names.getLocal(name);
  if (earlier?.kind !== 'typedef') declareLocally(checker, name, { kind: 'typedef', type, position });
  else if (
    !areCompatible(earlier.type, type) ||
    isComplete(earlier.type) !== isComplete(type) ||
    isVariablyModified(type)
  ) {
    const message = `conflicting types for '${checker.text(name)}': ${describe(declared)}, but earlier ${describe(earlier.type)}`;
    checker.error(position, 'conflicting-types', message, previously(earlier));
  }
  if (checker.function && isVariablyModified(type)) addGuard(checker.function, position, undefined, undefined, false);
}

export function declareFunction(
  checker: Checker,
  specifiers: syntax.Specifiers,
  declarator: syntax.Declarator,
  type: CType,
): Entity {
  const { storage, isInline, isNoreturn } = specifiers;
  const { name, position, initializer } = declarator;
  const isStatic = storage === Token.Static;
  if (
    storage === Token.Register ||
    storage === Token.Auto ||
    specifiers.isThreadLocal ||
    specifiers.isConstexpr ||
    (checker.isAtFileScope ? storage === Token.Typedef : isStatic)
  ) {
    checker.error(position, 'invalid-storage', 'a function cannot have this storage class here');
  }
  if (initializer) checker.error(initializer.position, 'invalid-initializer', 'a function cannot have an initializer');
  refuseAlignment(checker, specifiers, 'a function');
  const entity = declareLinked(checker, name, position, type, isStatic ? 'internal' : 'inherited');
  const hadGnuInline = entity.traits.hasGnuInline;
  describeEntity(checker, entity, specifiers, declarator);
  // Under GNU's rules, the plain declarations before this one did not ask for an external definition after all.
  if (entity.traits.hasGnuInline && !hadGnuInline && entity.state !== 'defined') entity.isExported = false;
  if ((isInline || isNoreturn) && entity.name === 'main')
    checker.extension(position, "ISO C does not let 'main' be 'inline' or '_Noreturn'");
  if (type.kind === 'function' && isVariablyModified(type.result))
    checker.error(position, 'not-constant', 'the result of a function cannot have a type of variable size');
  const isExtern = storage === Token.Extern;
  const isExported =
    checker.isAtFileScope &&
    (checker.options.hasGnuInline || entity.traits.hasGnuInline ? isInline && !isExtern : !isInline || isExtern);
  if (isInline) entity.traits = { ...entity.traits, isInline };
  if (isNoreturn) entity.traits = { ...entity.traits, isNoreturn };
  entity.isExported ||= isExported;
  return entity;
}

function describeEntity(
  checker: Checker,
  entity: Entity,
  specifiers: syntax.Specifiers,
  declarator: syntax.Declarator,
): void {
  const attributes = attributesOf(specifiers, declarator);
  entity.assemblyName = declarator.assemblyName ?? entity.assemblyName;
  const { visibility } = specifiers;
  if (visibility && entity.linkage === 'external') entity.traits = { visibility, ...entity.traits };
  if (attributes.length + specifiers.alignments.length === 0) return;
  vetPlacement(checker, entity, attributes);
  entity.traits = { ...entity.traits, ...traitsOf(checker, attributes) };
  entity.alignment = Math.max(entity.alignment, declaredAlignment(checker, specifiers, attributes, entity.type));
}

function declareObject(
  checker: Checker,
  specifiers: syntax.Specifiers,
  declarator: syntax.Declarator,
  type: CType,
  code: Statement[],
): void {
  const { storage, isThreadLocal, isConstexpr } = specifiers;
  const { name, position, initializer } = declarator;
  const open = checker.isAtFileScope ? undefined : checker.function;
  const isStatic = !open || storage === Token.Static || storage === Token.Extern;
  if (specifiers.isInline || specifiers.isNoreturn) checker.error(position, 'invalid-storage', ONLY_FUNCTIONS);
  if (isThreadLocal && !isStatic)
    checker.error(position, 'invalid-storage', "in a function, '_Thread_local' needs 'static' or 'extern'");
  if (!open && storage === Token.Register && declarator.assemblyName)
    checker.error(position, 'unsupported', 'global register variables are not supported');
  if (!open && (storage === Token.Register || (storage === Token.Auto && (specifiers.keywords || specifiers.type)))) {
    checker.error(position, 'invalid-storage', "an object outside a function cannot be 'auto' or 'register'");
  }
  if (storage === Token.Register) refuseAlignment(checker, specifiers, 'a register variable');
  if (isStatic && (storage === Token.Static && open ? hasVariableSize(type) : isVariablyModified(type))) {
    checker.error(
      position,
      'not-constant',
      `'${checker.text(name)}' lasts as long as the program, so its size cannot be variable`,
    );
  }

  let entity: Entity;
  if (!open || storage === Token.Extern) {
    entity = declareLinked(
      checker,
      name,
      position,
      type,
      storage === Token.Extern ? 'inherited' : storage === Token.Static || isConstexpr ? 'internal' : 'external',
    );
  } else {
    entity = new Entity(checker.text(name), type, position, isStatic);
    entity.isRegister = storage === Token.Register;
    entity.owner = open.entity;
    declareLocally(checker, name, entity);
    open.locals.push(entity);
    if (isStatic) checker.statics.push(entity);
    if (isStatic && open.entity.isOnlyForInlining && !isConst(type))
      checker.extension(position, 'ISO C does not let an inline definition have a static variable that can change');
  }
  describeEntity(checker, entity, specifiers, declarator);
  if ((entity.isThreadLocal ?? isThreadLocal) !== isThreadLocal)
    checker.error(position, 'conflicting-linkage', `only some declarations of '${entity.name}' have '_Thread_local'`);
  entity.isThreadLocal = isThreadLocal;

  let checked: Initializer | undefined;
  if (initializer) checked = defineObject(checker, entity, position, initializer);
  else if (storage !== Token.Extern && entity.state === 'declared') entity.state = open ? 'defined' : 'tentative';
  if (isConstexpr) {
    entity.isConstexpr = true;
    if (!initializer || (isScalar(type) && !entity.constant))
      checker.error(position, 'not-constant', "a 'constexpr' object needs a constant initializer");
  }
  if (!open || entity.linkage !== 'none') return;
  requireComplete(checker, entity);
  if (!isStatic) code.push(defineAutomatic(checker, open, entity, checked, attributesOf(specifiers, declarator)));
  else if (isVariablyModified(type)) addGuard(open, position, entity, undefined, false);
}

export function requireComplete(checker: Checker, entity: Entity): void {
  const { type, name, position } = entity;
  if (type.kind === 'record' && type.record.unsupported)
    entity.type = checker.rejectType(position, 'unsupported', type.record.unsupported);
  if (isComplete(type)) return;
  const problem =
    type.kind === 'array' ? 'needs a length or an initializer' : `has the incomplete type ${describe(type)}`;
  entity.type = checker.rejectType(position, 'incomplete-type', `${name ? `'${name}'` : 'this object'} ${problem}`);
}

function defineObject(checker: Checker, entity: Entity, position: Position, written: syntax.Initializer): Initializer {
  if (entity.state === 'defined')
    checker.error(position, 'redefinition', `'${entity.name}' is defined twice`, previously(entity, 'definition'));
  if (entity.linkage !== 'none' && !checker.isAtFileScope) {
    checker.error(position, 'invalid-initializer', "an 'extern' declaration in a function cannot have an initializer");
  }
  entity.state = 'defined';
  entity.position = position;
  const initializer = initialize(checker, entity, written);
  entity.mayBeWritten = true;
  const value = initializer.parts[0]?.value;
  if (isConst(entity.type) && isScalar(entity.type) && value?.kind === 'constant' && !entity.traits.isWeak)
    entity.constant = value;
  return initializer;
}

function defineAutomatic(
  checker: Checker,
  open: OpenFunction,
  entity: Entity,
  initializer: Initializer | undefined,
  attributes: readonly syntax.Attribute[],
): Statement {
  const { type, position } = entity;
  const isSelfReferent = entity.useCount > 0;
  const size = hasVariableSize(type) ? sizeExpression(checker.types.size, position, type) : undefined;
  const cleanup = attributes.length > 0 ? cleanupCall(checker, entity, attributes) : undefined;
  const guard =
    cleanup || isVariablyModified(type) ? addGuard(open, position, entity, cleanup, size !== undefined) : undefined;
  return { kind: 'definition', position, entity, initializer, size, guard, isSelfReferent };
}

function cleanupCall(
  checker: Checker,
  entity: Entity,
  attributes: readonly syntax.Attribute[],
): Expression | undefined {
  const written = attributes.find(({ name }) => name === 'cleanup');
  if (!written) return undefined;
  const { position, args } = written;
  if (checker.options.hasExceptions)
    return checker.reject(position, 'unsupported', "the attribute 'cleanup' is not supported with -fexceptions");
  if (args[0]?.kind !== 'name')
    return checker.reject(position, 'invalid-attribute', "the attribute 'cleanup' needs the name of a function");
  return applyCall(checker, position, rvalue(checker, args[0]), [
    takeAddress(checker, position, reference(position, entity)),
  ]);
}

function addGuard(
  open: OpenFunction,
  position: Position,
  entity: Entity | undefined,
  cleanup: Expression | undefined,
  freesStack: boolean,
): Guard {
  open.guard = { outer: open.guard, entity, position, cleanup, freesStack };
  return open.guard;
}
