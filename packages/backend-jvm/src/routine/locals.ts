import { findLifetimes, joinLifetimes, type Lifetime } from './liveness.ts';
import type { Routine, Variable } from './routine.ts';
import { widthOf } from './steps.ts';

/** A cell of the local variable array, or two for a long or double. */
export interface Local {
  readonly slot: number;
  /** The first of the variables that it holds, all of one kind. */
  readonly variable: Variable;
}

export interface Locals {
  readonly list: readonly Local[];
  readonly slots: ReadonlyMap<Variable, number>;
  readonly count: number;
}

/** Parameters come first, then the source's variables as declared, and temporaries share the rest. */
export function assignLocals(routine: Routine): Locals {
  const lifetimes = findLifetimes(routine);
  const list: Local[] = [];
  const slots = new Map<Variable, number>();
  let count = 0;
  const add = (variable: Variable): void => {
    if (slots.has(variable)) return;
    list.push({ slot: count, variable });
    slots.set(variable, count);
    count += widthOf(variable.kind);
  };
  const variables = [...lifetimes.keys()].sort((left, right) => left.id - right.id);
  routine.parameters.forEach(add);
  variables.filter(({ declared }) => declared).forEach(add);

  const shared: (Local & { busy: Lifetime })[] = [];
  const temporaries = [...lifetimes].filter(([variable]) => !slots.has(variable));
  for (const [variable, lifetime] of temporaries.sort(([, left], [, right]) => left[0] - right[0])) {
    for (const local of shared) {
      if (local.variable.kind !== variable.kind) continue;
      // Lifetimes are visited in the order of their starts, so a range that has ended can be forgotten.
      while (local.busy.length > 0 && local.busy[1] <= lifetime[0]) local.busy.splice(0, 2);
      const joined = local.busy[0] <= lifetime[0] ? undefined : joinLifetimes(local.busy, lifetime);
      if (!joined) continue;
      local.busy = joined;
      slots.set(variable, local.slot);
      break;
    }
    if (slots.has(variable)) continue;
    shared.push({ slot: count, variable, busy: lifetime });
    add(variable);
  }
  return { list, slots, count };
}
