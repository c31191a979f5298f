import type { ActiveFrame } from '@callframe/machine';
import { type FunctionTable, isMain } from '../program.ts';
import type { FrameView } from './model.ts';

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
  const outermost = (symbols: ReadonlySet<string>): number =>
    symbols.size === 0 ? 0 : frames.findLastIndex(({ function: symbol = '' }) => symbols.has(symbol)) + 1;
  const hasLooseCode = frames.at(-1)?.function === undefined && functions.machine.calls?.kind === 'operand-stack';
  return outermost(new Set([...own].filter(isMain))) || (hasLooseCode ? 0 : outermost(own)) || frames.length;
}

/** The indices of the first `depth` frames, innermost first, with long recursion folded. */
export function foldRecursion(frames: readonly ActiveFrame[], depth: number): (number | Fold)[] {
  const seen = new Map<string | undefined, number>();
  const entries: (number | Fold)[] = [];
  /** The run of calls that may be left out: their functions, and the index of the outermost. */
  let [symbols, outermost] = [new Set<string | undefined>(), depth - 1];
  for (let index = depth - 1; index >= 0; index--) {
    const symbol = frames[index].function;
    if (index >= INNER_CALLS && symbols.has(symbol)) continue;
    const times = (seen.get(symbol) ?? 0) + 1;
    seen.set(symbol, times);
    if (times > OUTER_CALLS && index >= INNER_CALLS) {
      symbols.add(symbol);
      continue;
    }
    const count = outermost - index;
    if (count >= SHORTEST_FOLD) entries.push({ symbols, count, outermost });
    else for (let each = outermost; each > index; each--) entries.push(each);
    entries.push(index);
    [symbols, outermost] = [new Set(), index - 1];
  }
  return entries.reverse();
}

/** For each frame, how many calls lie outside it, the folded ones included. */
export function depthsOf(frames: readonly FrameView[]): number[] {
  let depth = 0;
  return frames.map(({ folded = 1 }) => {
    depth += folded;
    return depth - folded;
  });
}

/** The frames that an earlier view had folded away, so that nothing shows whether they have changed since. */
export function unfoldedFrames(frames: readonly FrameView[], earlier: readonly FrameView[]): FrameView[] {
  const [depths, starts] = [depthsOf(frames), depthsOf(earlier)];
  return frames.filter((_, at) =>
    earlier.some(({ folded = 0 }, index) => depths[at] >= starts[index] && depths[at] < starts[index] + folded),
  );
}
