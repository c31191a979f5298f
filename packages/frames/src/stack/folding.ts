import type { ActiveFrame } from '@callframe/machine';
import { type FunctionTable, isMain } from '../program.ts';

/** Recursive calls that are left out. */
export interface Fold {
  readonly symbols: Set<string | undefined>;
  readonly count: number;
  /** The index of the outermost of them. */
  readonly outermost: number;
}

/** How many calls of one function are shown at the outer end of a recursion, and how many innermost calls always are. */
const [OUTER_CALLS, INNER_CALLS] = [2, 3];
/** Fewer neighbouring calls than this are not worth folding. */
const SHORTEST_FOLD = 3;

/** How many of the calls, innermost first, are the program's: all as far out as `main`, or else its outermost function. */
export function programDepth(frames: readonly ActiveFrame[], functions: FunctionTable): number {
  const own = new Set(functions.own.map(({ name }) => name));
  const outermost = (isWanted: (symbol: string) => boolean): number =>
    frames.findLastIndex(({ function: symbol = '' }) => own.has(symbol) && isWanted(symbol)) + 1;
  const hasLooseCode = frames.at(-1)?.function === undefined && functions.machine.calls?.kind === 'operand-stack';
  return outermost(isMain) || (hasLooseCode ? 0 : outermost(() => true)) || frames.length;
}

/** The indices of the first `depth` frames, innermost first, with long recursion folded. */
export function foldRecursion(frames: readonly ActiveFrame[], depth: number): (number | Fold)[] {
  const seen = new Map<string | undefined, number>();
  const entries: (number | Fold)[] = [];
  let run: number[] = [];
  for (let index = depth - 1; index >= 0; index--) {
    const count = (seen.get(frames[index].function) ?? 0) + 1;
    seen.set(frames[index].function, count);
    if (count > OUTER_CALLS && index >= INNER_CALLS) {
      run.push(index);
      continue;
    }
    if (run.length < SHORTEST_FOLD) entries.push(...run);
    else
      entries.push({
        symbols: new Set(run.map((each) => frames[each].function)),
        count: run.length,
        outermost: run[0],
      });
    entries.push(index);
    run = [];
  }
  return entries.reverse();
}
