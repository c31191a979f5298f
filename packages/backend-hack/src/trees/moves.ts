import { contains, type Expression, type Variable } from './expressions.ts';

export interface Move {
  readonly target: Variable;
  readonly value: Expression;
}

/**
 * A parallel move: performs assignments as if all at once. A move can be made as soon as no other still reads its
 * target. If none can, the moves form a cycle: `setAside` then computes one value early, and gives a function that
 * assigns it after all the others.
 */
export function parallelMove(
  moves: readonly Move[],
  isSame: (node: Expression, target: Variable) => boolean,
  assign: (move: Move) => void,
  setAside: (move: Move) => () => void,
): void {
  const pending = moves.filter(({ target, value }) => !isSame(value, target));
  const finishers: (() => void)[] = [];
  while (pending.length > 0) {
    const free = pending.findIndex((move) =>
      pending.every((other) => other === move || !contains(other.value, (node) => isSame(node, move.target))),
    );
    const [move] = pending.splice(Math.max(0, free), 1);
    if (free >= 0) assign(move);
    else finishers.unshift(setAside(move));
  }
  for (const finish of finishers) finish();
}
