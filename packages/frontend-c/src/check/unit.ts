/** The translation unit (C11 6.9). */

import type { WeakPragma } from '../parse/pragmas.ts';
import type * as syntax from '../parse/syntax.ts';
import { NOWHERE } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import type { Unit } from '../source/unit.ts';
import { arrayOf, functionOf, type TargetTypes } from '../types/target-types.ts';
import { type CType, derived, isComplete } from '../types/types.ts';
import { assembly } from './assembly.ts';
import { listPrefixOf } from './builtins/variadics.ts';
import type { Checker } from './checker.ts';
import { declaration, requireComplete, staticAssertion } from './declarations.ts';
import { declareImplicitly } from './entities.ts';
import { functionDefinition } from './functions.ts';
import { type Block, Entity, type FunctionDefinition } from './tree.ts';

/** The typedef names that no header declares. */
export function builtInTypes(
  { dialect, spellings }: Unit,
  types: TargetTypes,
  conventions: readonly string[] = [],
): Map<Spelling, CType> {
  const quadruple = types.opaque('_Float128', 16, 16, '128-bit floats are not supported');
  const named: Record<string, CType> = {
    __builtin_va_list: types.vaList,
    __int128_t: types.int128(true),
    __uint128_t: types.int128(false),
    __float128: quadruple,
    _Float128: quadruple,
    __float80: types.longDouble,
  };
  const floats = {
    _Float32: types.float,
    _Float64: types.double,
    _Float32x: types.double,
    _Float64x: types.longDouble,
    _Float128: types.longDouble,
  };
  for (const [name, type] of Object.entries(floats))
    if (type.bits >= Number.parseInt(name.slice('_Float'.length), 10) + Number(name.endsWith('x')))
      named[name] = derived(type, { name });
  for (const [index, convention] of conventions.entries()) {
    const prefix = listPrefixOf(convention);
    if (prefix) named[`__builtin_${prefix}va_list`] = index === 0 ? types.vaList : types.pointerTo(types.char);
  }
  if ((dialect.year ?? 2023) === 2023) named.bool = derived(types.bool, { alias: 'bool' });
  return new Map(Object.entries(named).map(([name, type]) => [spellings.of(name), type]));
}

/** Declares the compiler's built-in names, and opens the file's scope inside theirs. */
export function beginUnit(checker: Checker, typedefs: ReadonlyMap<Spelling, CType>): void {
  const { unit, types, names } = checker;
  for (const [name, type] of typedefs) names.set(name, { kind: 'typedef', type, position: NOWHERE });
  if ((unit.dialect.year ?? 2023) === 2023) {
    names.set(unit.spellings.of('false'), { kind: 'enumerator', type: types.bool, value: 0n, position: NOWHERE });
    names.set(unit.spellings.of('true'), { kind: 'enumerator', type: types.bool, value: 1n, position: NOWHERE });
    names.set(unit.spellings.of('nullptr'), {
      kind: 'enumerator',
      type: types.voidPointer,
      value: 0n,
      position: NOWHERE,
    });
  }
  checker.enterScope();
}

/** Gives the function that the declaration defines, if it defines one. */
export function externalDeclaration(
  checker: Checker,
  written: syntax.ExternalDeclaration,
): FunctionDefinition | undefined {
  switch (written.kind) {
    case 'function-definition':
      return functionDefinition(checker, written);
    case 'assembly':
      return fileAssembly(checker, written);
    case 'declaration':
      declaration(checker, written, []);
      return undefined;
    case 'static-assertion':
      staticAssertion(checker, written);
      return undefined;
  }
}

/** Assembly outside a function becomes a naked function that nothing calls. */
function fileAssembly(checker: Checker, written: syntax.Assembly): FunctionDefinition | undefined {
  const { position } = written;
  if (written.isExtended) {
    checker.error(position, 'invalid-assembly', "outside a function, 'asm' cannot have operands");
    return undefined;
  }
  const type = functionOf(checker.types.void, []);
  const entity = new Entity(undefined, type, position, true);
  entity.state = 'defined';
  entity.traits = { naked: true, used: true };
  checker.statics.push(entity);
  const body: Block = {
    kind: 'block',
    position,
    items: [assembly(checker, written)],
    inner: undefined,
    outer: undefined,
    end: position,
  };
  return { entity, type, parameters: [], body, addressedLabels: [] };
}

/** Completes tentative definitions, and reports `static` names that are never defined or never used. */
export function endUnit(checker: Checker): void {
  for (const entity of checker.statics) {
    const { type, name, position, traits, state, useCount } = entity;
    if (state === 'tentative') {
      if (type.kind === 'array' && !isComplete(type)) {
        checker.warning(position, 'tentative-array', `'${name}' is never given a length, so it has one element`);
        entity.type = arrayOf(type.element, 1);
      }
      requireComplete(checker, entity);
      entity.state = 'defined';
    }
    if (entity.linkage !== 'internal' || traits.alias !== undefined) continue;
    if (state === 'declared' && useCount > 0)
      checker.warning(position, 'undefined-internal', `'${name}' is 'static', but is never defined`);
    if (state !== 'declared' && useCount === 0 && !traits.mayBeUnused && !traits.isInline && !type.qualifiers) {
      checker.warning(
        position,
        type.kind === 'function' ? 'unused-function' : 'unused-variable',
        `'${name}' is never used`,
      );
    }
  }
}

/** `#pragma weak name`, and `#pragma weak name = target`, which declares the name if nothing else does. */
export function applyWeakPragmas(checker: Checker, pragmas: readonly WeakPragma[]): void {
  const { spellings } = checker.unit;
  for (const { name, target, position } of pragmas) {
    const model = target === undefined ? undefined : checker.linked.get(spellings.of(target));
    const entity = model
      ? declareImplicitly(checker, spellings.of(name), model.type, position)
      : checker.linked.get(spellings.of(name));
    if (entity) entity.traits = { ...entity.traits, isWeak: true, alias: target ?? entity.traits.alias };
  }
}
