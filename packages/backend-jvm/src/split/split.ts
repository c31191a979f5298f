// HotSpot never compiles a method of more than 8,000 bytes, and nothing in a JAR can change that. Well below that size
// it already stops inlining the memory accessors, and compiles the whole method again for each path that is newly taken.
// So a large routine is split. Its rarely run regions become methods of their own, which leaves its hot loops whole.
// Long runs without branches go next. If it is still too large to be compiled, it is cut anywhere, and its variables move
// to memory.
import { arrange } from '../routine/flow.ts';
import { hasTooManyLiveVariables } from '../routine/liveness.ts';
import { Block, type Routine } from '../routine/routine.ts';
import { sizeOfRoutine } from '../routine/steps.ts';
import type { SplitContext } from './context.ts';
import { outline } from './outline.ts';
import { partition } from './partition.ts';
import { chooseRegions, type Region } from './regions.ts';
import { accessesIn, chooseStraightRuns, MOST_ACCESSES } from './straight-runs.ts';

const IDEAL_BYTES = 1200;
/** Sizes are estimates, so this leaves a margin. */
const MOST_BYTES = 7000;
/** Each round can nest the parts one call deeper. */
const MOST_ROUNDS = 6;

/**
 * Whether a routine should go straight to `partition.ts`, which needs no liveness analysis. A routine that is too large
 * and has hundreds of live variables would end up there in any case.
 */
export function isCrowded(routine: Routine): boolean {
  return sizeOfRoutine(routine) > MOST_BYTES && hasTooManyLiveVariables(routine);
}

/** Shrinks a large routine, and gives the routines that took over the rest. */
export function splitRoutine(routine: Routine, context: SplitContext): Routine[] {
  const parts: Routine[] = [];
  if (sizeOfRoutine(routine) <= IDEAL_BYTES) return parts;
  uniteReturns(routine);
  if (routine.isCrowded) return partition(routine, MOST_BYTES, context);
  const moveOut = (regions: readonly Region[]): boolean => {
    for (const region of regions) parts.push(outline(routine, region, context));
    arrange(routine);
    return regions.length > 0;
  };
  const shrinkTo = (limit: number): void => {
    for (let round = 0; round < MOST_ROUNDS && sizeOfRoutine(routine) > limit; round++)
      if (!moveOut(chooseRegions(routine, limit))) break;
  };
  shrinkTo(IDEAL_BYTES);
  const accesses = routine.blocks.reduce((count, block) => count + accessesIn(block), 0);
  if (accesses > MOST_ACCESSES || sizeOfRoutine(routine) > MOST_BYTES) moveOut(chooseStraightRuns(routine));
  shrinkTo(MOST_BYTES);
  return sizeOfRoutine(routine) <= MOST_BYTES ? parts : [...parts, ...partition(routine, MOST_BYTES, context)];
}

/**
 * Makes all returns jump to one block, so that a return from inside a region becomes an ordinary exit from that region.
 */
function uniteReturns(routine: Routine): void {
  const result = routine.result && routine.numbering.variable(routine.result);
  const last = new Block(result ? [result.load] : []).end({ kind: 'return' });
  for (const block of routine.blocks) {
    if (block.exit.kind !== 'return') continue;
    if (result) block.steps.push(result.store);
    block.goTo(last);
  }
  arrange(routine);
}
