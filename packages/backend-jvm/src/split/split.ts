// HotSpot never compiles a method of more than 8,000 bytes, and nothing in a JAR can change that. So a larger routine
// is split. Its rarely run regions become methods of their own, which leaves its hot loops whole. If its control flow
// has too few such regions, it is cut anywhere, and its variables move to memory.
import { arrange } from '../routine/flow.ts';
import { Block, type MethodReference, type Routine } from '../routine/routine.ts';
import { sizeOfRoutine } from '../routine/steps.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { outline } from './outline.ts';
import { partition } from './partition.ts';
import { chooseRegions } from './regions.ts';

/** Each round can nest the parts one call deeper. */
const MOST_ROUNDS = 6;

export interface SplitContext {
  readonly runtime: Runtime;
  /** Names a new part of the routine. */
  newMethod(descriptor: string): MethodReference;
}

/** Shrinks a routine to about `limit` bytes, and gives the routines that took over the rest. */
export function splitRoutine(routine: Routine, limit: number, context: SplitContext): Routine[] {
  const parts: Routine[] = [];
  if (sizeOfRoutine(routine) <= limit) return parts;
  uniteReturns(routine);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const regions = chooseRegions(routine, limit);
    if (regions.length === 0) break;
    for (const region of regions) parts.push(outline(routine, region, context));
    arrange(routine);
    if (sizeOfRoutine(routine) <= limit) return parts;
  }
  return [...parts, ...partition(routine, limit, context)];
}

/** With one block that returns, any other that did so just leaves its region. */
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
