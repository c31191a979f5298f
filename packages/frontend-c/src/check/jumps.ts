/** Labels, and what a jump to one may pass (C11 6.8.1, 6.8.6.1). */

import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import type { Checker, OpenFunction } from './checker.ts';
import { numeric } from './nodes.ts';
import { type Expression, type Guard, Label, type Region } from './tree.ts';

export function labelNamed(open: OpenFunction, name: Spelling, position: Position): Label {
  const label = open.labels.get(name) ?? new Label(position, undefined);
  open.labels.set(name, label);
  return label;
}

export function placeLabel(checker: Checker, open: OpenFunction, name: Spelling, position: Position): Label {
  const label = labelNamed(open, name, position);
  if (label.isPlaced) {
    checker.error(position, 'redefinition', `the label '${checker.text(name)}' is defined twice`, {
      message: 'the first is here',
      position: label.position,
    });
  }
  return Object.assign(label, { isPlaced: true, position, guard: open.guard, region: open.region });
}

/** GNU C's `&&label`. Its value is a small number, on which `goto *` switches, so every target can have it. */
export function labelAddress(checker: Checker, position: Position, name: Spelling): Expression {
  const open = checker.function;
  if (!open) return checker.reject(position, 'undeclared-label', 'there are no labels outside a function');
  const label = labelNamed(open, name, position);
  label.number ||= open.addressedLabels.push(label);
  open.jumps.push({ position, name, label, from: undefined });
  return numeric(position, checker.types.voidPointer, label.number);
}

/** The guarded scopes and statement expressions around a jump or a label. */
export interface Surroundings {
  readonly guard: Guard | undefined;
  readonly region: Region | undefined;
}

function encloses<Link extends { readonly outer: Link | undefined }>(
  outer: Link | undefined,
  inner: Link | undefined,
): boolean {
  let link = inner;
  while (link && link !== outer) link = link.outer;
  return link === outer;
}

export function checkJump(checker: Checker, position: Position, from: Surroundings, to: Surroundings): void {
  if (!encloses(to.region, from.region))
    checker.error(position, 'invalid-jump', 'cannot jump into a statement expression');
  else if (to.guard && !encloses(to.guard, from.guard)) {
    const what = to.guard.cleanup ? 'a variable with a cleanup' : 'a type of variable size';
    checker.error(position, 'invalid-jump', `cannot jump into the scope of ${what}`, {
      message: 'it is declared here',
      position: to.guard.position,
    });
  }
}

export function checkJumps(checker: Checker, open: OpenFunction): void {
  for (const { position, name, label, from } of open.jumps) {
    if (!label.isPlaced)
      checker.error(position, 'undeclared-label', `there is no label '${checker.text(name)}' in this function`);
    else if (from) checkJump(checker, position, from, label);
  }
}
