import { contains, type Expression, type Variable } from './expressions.ts';

export interface Move {
  readonly target: Variable;
  readonly value: Expression;
}

/**
 * Performs assignments as if all at once. Where they depend on each other in a circle, `setAside` computes one value
 * early, and gives the way to assign it after all the others.
 */
export function moveTogether(
  moves: readonly Move[],
  isSame: (node: Expression, target: Variable) => boolean,
  assign: (move: Move) => void,
  setAside: (move: Move) => () => void,
): void {
  const waiting = moves.filter(({ target, value }) => !isSame(value, target));
  const finishers: (() => void)[] = [];
  while (waiting.length > 0) {
    const free = waiting.findIndex((move) =>
      waiting.every((other) => other === move || !contains(other.value, (node) => isSame(node, move.target))),
    );
    const [move] = waiting.splice(Math.max(0, free), 1);
    if (free >= 0) assign(move);
    else finishers.unshift(setAside(move));
  }
  for (const finish of finishers) finish();
}
