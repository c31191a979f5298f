/** The attribute `target` and `#pragma GCC target`, which let one function use more of the instruction set. */

import type { Position } from '../source/source-map.ts';
import { extensionsUnder } from '../source/unit.ts';
import type { Checker } from './checker.ts';
import type { Entity } from './tree.ts';

/** Settles the extensions of a function that is being defined under a pragma's target, which may be empty. */
export function chooseTarget({ unit }: Checker, entity: Entity, ofPragma: string): void {
  const { targetText } = entity.traits;
  if (!targetText && !ofPragma) return;
  // An intrinsic needs no more than it says, wherever its header is included.
  const isOwn = targetText && unit.sources.isSystem(entity.position);
  const names = extensionsUnder(
    unit,
    isOwn ? targetText : `${ofPragma},${targetText ?? ''}`,
    entity.position,
  )?.names.join();
  if (names !== unit.extensionsFor?.('').names.join()) entity.traits = { ...entity.traits, target: names };
}

/** As in gcc, a function that must be inlined cannot be called from one that lacks some of its extensions. */
export function requireTarget(checker: Checker, position: Position, callee: Entity): void {
  const { target, inline } = callee.traits;
  const caller = checker.function?.entity;
  if (!target || inline !== 'always' || !caller) return;
  const allowed = caller.traits.target?.split(',') ?? checker.unit.extensionsFor?.('').names;
  const missing = target.split(',').filter((name) => !allowed?.includes(name));
  if (missing.length === 0) return;
  const needed = callee.traits.targetText ?? missing.join();
  const what = callee.name?.startsWith('__needs_') ? 'this intrinsic' : `'${callee.name}'`;
  const flag = needed.includes('=') ? '' : `compile with -m${needed.replaceAll(',', ' -m')}, or `;
  checker.error(position, 'missing-extension', `${what} needs ${needed}, which '${caller.name}' may not use`, {
    message: `${flag}give '${caller.name}' __attribute__((target("${needed}")))`,
  });
}
