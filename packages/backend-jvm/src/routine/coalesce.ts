import { arrange } from './flow.ts';
import { findLifetimes, joinLifetimes } from './liveness.ts';
import type { Routine, Variable } from './routine.ts';

/**
 * Coalescing: merges the two variables of a move wherever their lifetimes do not overlap, and turns the other moves
 * into loads and stores.
 */
export function coalesceMoves(routine: Routine): void {
  // Later blocks go first, which favours the back edges of loops over their entries.
  const moves = routine.blocks.flatMap((block) => block.moves).reverse();
  if (moves.length === 0) return;
  const lifetimes = findLifetimes(routine);
  const successors = new Map<Variable, Variable>();
  const survivor = (variable: Variable): Variable => {
    let found = variable;
    for (let next = successors.get(found); next; next = successors.get(found)) found = next;
    if (found !== variable) successors.set(variable, found);
    return found;
  };
  for (const move of moves) {
    const [to, from] = [survivor(move.to), survivor(move.from)];
    if (to === from || (to.declared && from.declared)) continue;
    const joined = joinLifetimes(lifetimes.get(to) ?? [], lifetimes.get(from) ?? []);
    if (!joined) continue;
    const [kept, dropped] = from.declared ? [from, to] : [to, from];
    successors.set(dropped, kept);
    lifetimes.set(kept, joined);
  }
  lowerMoves(routine, survivor);
}

/** Turns moves into steps, and replaces each variable with its `survivor`. */
export function lowerMoves(routine: Routine, survivor = (variable: Variable): Variable => variable): void {
  for (const block of routine.blocks) {
    // The operand stack makes the moves simultaneous.
    const remaining = block.moves.filter(({ to, from }) => survivor(to) !== survivor(from));
    const steps = [
      ...remaining.map(({ from }) => from.load),
      ...remaining.map(({ to }) => to.store).reverse(),
      ...block.steps,
    ];
    block.moves = [];
    block.steps = steps.map((step) =>
      step.form === 'load' || step.form === 'store' ? survivor(step.variable)[step.form] : step,
    );
  }
  arrange(routine);
}
