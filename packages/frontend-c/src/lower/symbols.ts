/** What linkers and loaders are told of a function or a static object. */

import type { Linkage, SymbolAttributes } from '@callframe/ir';
import type { Entity } from '../check/tree.ts';
import type { Options } from '../source/options.ts';

export function linkageOf({ linkage, traits }: Entity): Linkage {
  return linkage !== 'external' ? 'internal' : traits.isWeak ? 'weak' : 'external';
}

/** An attribute overrides a pragma, which overrides `-fvisibility`. That flag applies only to definitions. */
export function symbolAttributes(
  options: Options,
  entity: Entity,
  linkage: Linkage,
  isDefinition: boolean,
): SymbolAttributes {
  const { traits, type } = entity;
  const attributes: SymbolAttributes = {};
  if (isDefinition && traits.section !== undefined) attributes.section = traits.section;
  if (entity.isThreadLocal) attributes.threadLocal = true;
  if (linkage === 'internal') return attributes;
  if (type.kind === 'function' && !options.isBuiltIn(entity.assemblyName ?? entity.name ?? ''))
    attributes.noBuiltin = true;
  const visibility = traits.visibility ?? (isDefinition ? options.visibility : 'default');
  const isForLibrary = /pic/i.test(options.positionIndependence ?? '');
  // As in gcc, a function that is declared inline may be inlined even though another definition may replace it.
  const mayBeInlined = traits.isInline || traits.inline === 'always';
  if (visibility !== 'default') attributes.visibility = visibility;
  else if (isDefinition && isForLibrary && options.allowsInterposition && !mayBeInlined) attributes.interposable = true;
  return attributes;
}
