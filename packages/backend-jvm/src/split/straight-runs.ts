// Long code without branches, like the unrolled rounds of a hash, has no cold part to move out. It is cut into runs.
import { RoutineGraph } from '../routine/flow.ts';
import { findLiveness } from '../routine/liveness.ts';
import { type Block, handlerOf, type Routine } from '../routine/routine.ts';
import { sizeOfBlock } from '../routine/steps.ts';
import { type Region, regionOf } from './regions.ts';

/** HotSpot's limit on inlining, which `accessors.ts` explains, leaves room for this many and for other small methods. */
export const MOST_ACCESSES = 120;
const LONGEST_RUN = 3000;
/** A run must be this many times as long as the code that calls it. */
const LEAST_RATIO = 4;
const SHORTEST_RUN = 400;

/** How many scalars wider than a byte a block reads and writes in memory. */
export function accessesIn({ steps }: Block): number {
  return steps.filter((step) => step.form === 'member' && /^\$(get|put)(?!Byte)/.test(step.member.name)).length;
}

/** Disjoint regions, each of blocks that always run one after another. */
export function chooseStraightRuns(routine: Routine): Region[] {
  const { predecessors } = new RoutineGraph(routine);
  const runs: { blocks: Block[]; size: number; accesses: number }[] = [];
  for (const block of routine.blocks.slice(1)) {
    if (block.exit.kind !== 'goto' || block === handlerOf(routine)) continue;
    const [size, accesses] = [sizeOfBlock(block), accessesIn(block)];
    const [previous, other] = predecessors[block.index];
    const run = runs.at(-1);
    const follows = run && !other && run.blocks.at(-1) === previous;
    if (follows && run.size + size <= LONGEST_RUN && run.accesses + accesses <= MOST_ACCESSES) {
      run.blocks.push(block);
      run.size += size;
      run.accesses += accesses;
    } else {
      runs.push({ blocks: [block], size, accesses });
    }
  }
  const liveness = findLiveness(routine);
  return runs.flatMap(({ blocks, size }) => {
    const region = size >= SHORTEST_RUN ? regionOf(blocks, liveness) : undefined;
    return region && LEAST_RATIO * region.callSize <= size ? [region] : [];
  });
}
