/** How declarations of one name add up: scopes, linkage and redeclaration (C11 6.2.2, 6.7p3, 6.7p4). */

import type { Remark } from '../source/reporter.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { areCompatible, areCompatibleUnqualified, composite } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import type { CType } from '../types/types.ts';
import { libraryTraits } from './builtins/library.ts';
import type { Checker, Meaning } from './checker.ts';
import { Entity } from './tree.ts';

export function previously({ position }: Meaning, what = 'declaration'): Remark | undefined {
  return position ? { message: `the previous ${what} is here`, position } : undefined;
}

/** Declares a name without linkage, which its scope can have only once. */
export function declareLocally(checker: Checker, name: Spelling, meaning: Meaning): void {
  refuseClash(checker, name, meaning.position, meaning.kind);
  checker.names.set(name, meaning);
}

function refuseClash(checker: Checker, name: Spelling, position: Position, kind: Meaning['kind']): void {
  const earlier = checker.names.getLocal(name);
  if (!earlier || earlier.type.kind === 'invalid') return;
  const how = earlier.kind === kind ? 'twice in one scope' : 'again as a different kind of thing';
  checker.error(position, 'redefinition', `'${checker.text(name)}' is declared ${how}`, previously(earlier));
}

/**
 * Declares an object or a function with linkage, and gives the entity that all its declarations share.
 * `inherited` linkage is that of `extern`: the linkage of an earlier declaration, if there is one.
 */
export function declareLinked(
  checker: Checker,
  name: Spelling,
  position: Position,
  type: CType,
  linkage: 'internal' | 'external' | 'inherited',
): Entity {
  const known = checker.linked.get(name);
  if (checker.names.getLocal(name) !== known) refuseClash(checker, name, position, 'entity');
  const entity =
    known && redeclare(checker, known, position, type)
      ? known
      : create(checker, name, position, type, linkage === 'internal');
  if (linkage !== 'inherited' && linkage !== entity.linkage) {
    const wasInlineOnly = entity.isOnlyForInlining;
    const message = `'${entity.name}' is declared ${linkage === 'internal' ? "'static' after being declared without it" : "without 'static' after being declared with it"}`;
    if (!wasInlineOnly) checker.error(position, 'conflicting-linkage', message, previously(entity));
    entity.linkage = 'internal';
  }
  if (checker.names.getLocal(name) !== entity) checker.names.set(name, entity);
  return entity;
}

function create(checker: Checker, name: Spelling, position: Position, type: CType, isInternal: boolean): Entity {
  const text = checker.text(name);
  const entity = new Entity(text, type, position, true);
  entity.linkage = isInternal ? 'internal' : 'external';
  if (type.kind === 'function' && !isInternal) entity.traits = libraryTraits(checker, text, type);
  checker.linked.set(name, entity);
  checker.statics.push(entity);
  return entity;
}

function redeclare(checker: Checker, known: Entity, position: Position, type: CType): boolean {
  const earlier = known.type;
  const defined = known.traits.oldStyleParameters?.length;
  const disagrees =
    defined !== undefined && type.kind === 'function' && (type.parameters?.length ?? defined) !== defined;
  if (areCompatible(earlier, type) && !disagrees) known.type = composite(earlier, type);
  else if (
    known.traits.isImplicit &&
    type.kind === 'function' &&
    earlier.kind === 'function' &&
    toleratesCalls(known, earlier.result, type.result)
  ) {
    known.type = type;
    known.traits = { ...known.traits, isLibrary: false, isNoreturn: false, format: undefined };
  } else {
    const remark = known.traits.isImplicit
      ? {
          message: `it was called here before being declared, and so taken for ${describe(earlier)}`,
          position: known.position,
        }
      : previously(known);
    checker.error(
      position,
      'conflicting-types',
      `conflicting types for '${known.name}': ${describe(type)}, but earlier ${describe(earlier)}`,
      remark,
    );
    return false;
  }
  if (known.traits.isImplicit) known.traits = { ...known.traits, isImplicit: false };
  return true;
}

/**
 * Whether a function that was called without a declaration may now get another type. Like gcc, this allows a `void`
 * result, or a function that only shares a library function's name.
 */
function toleratesCalls({ traits }: Entity, assumed: CType, real: CType): boolean {
  return traits.isLibrary === true || real.kind === 'void' || areCompatibleUnqualified(assumed, real);
}

/** Declares a function that is used without a declaration in scope. */
export function declareImplicitly(checker: Checker, name: Spelling, type: CType, position: Position): Entity {
  const known = checker.linked.get(name);
  if (known) return known;
  const entity = create(checker, name, position, type, false);
  entity.traits = { ...entity.traits, isImplicit: true };
  return entity;
}
