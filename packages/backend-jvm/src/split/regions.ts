// Chooses what to move out of a large routine. A region has one entry; each that is chosen here is a block with all
// that it dominates.
import { Dominators } from '@callframe/ir/graph';
import { needsCutting, RoutineGraph } from '../routine/flow.ts';
import { findLiveness, forEachAccess, type Liveness } from '../routine/liveness.ts';
import { type Block, handlerOf, type Routine, type Variable } from '../routine/routine.ts';
import { sizeOfBlock } from '../routine/steps.ts';
import { estimateFrequencies } from './frequency.ts';

/** A region's variables arrive as arguments, of which a method has a limited number. */
const MOST_INPUTS = 100;
const SMALLEST_REGION = 40;
/** The time that a call takes, where passing one variable takes 1. */
const CALL_COST = 10;

export interface Region {
  /** The entry comes first. */
  readonly blocks: readonly Block[];
  /** The blocks that the region can exit to, each with the variables that the region writes and that are live there. */
  readonly exits: ReadonlyMap<Block, readonly Variable[]>;
  /** The cost of calling the region, in bytes of code and in time. */
  readonly callSize: number;
  readonly callCost: number;
}

/** By block index, the blocks that it immediately dominates. */
function dominatedBlocks(blocks: readonly Block[], graph: RoutineGraph): Block[][] {
  const dominators = new Dominators(graph);
  const children = blocks.map((): Block[] => []);
  for (const block of blocks.slice(1)) children[(dominators.parent(block) as Block).index].push(block);
  return children;
}

function regionAt(entry: Block, children: readonly Block[][], liveness: Liveness): Region | undefined {
  const blocks = [entry];
  for (const block of blocks) for (const child of children[block.index]) blocks.push(child);
  return regionOf(blocks, liveness);
}

/** The region of some blocks, of which only the first is entered from outside, if a method can take their place. */
export function regionOf(blocks: readonly Block[], liveness: Liveness): Region | undefined {
  const members = new Set(blocks);
  const written = new Set<Variable>();
  const accessed = new Set<Variable>();
  for (const block of members) {
    forEachAccess(block, (variable, writes) => {
      accessed.add(variable);
      if (writes) written.add(variable);
    });
  }
  const exits = new Map<Block, Variable[]>();
  let outputs = 0;
  for (const { exit, successors } of members) {
    if (exit.kind === 'return') return undefined;
    for (const successor of successors) {
      if (members.has(successor) || exits.has(successor)) continue;
      const changed = liveness[successor.index].filter((variable) => written.has(variable));
      exits.set(successor, changed);
      outputs += changed.length;
    }
  }
  const inputs = liveness[blocks[0].index].filter((variable) => accessed.has(variable)).length;
  if (inputs > MOST_INPUTS || needsCutting(exits.size)) return undefined;
  return {
    blocks,
    exits,
    callSize: 6 + 2 * inputs + 5 * outputs + (exits.size > 2 ? 20 : 0) + 7 * exits.size,
    callCost: CALL_COST + inputs + (2 * outputs) / (exits.size || 1),
  };
}

/**
 * Disjoint regions whose removal brings the routine within `limit`, or as near as can be, at the least cost in time.
 * It puts a price on a byte, finds the best choice at that price in one walk up the dominator tree, and searches for
 * the lowest price that is enough.
 */
export function chooseRegions(routine: Routine, limit: number): Region[] {
  const { blocks } = routine;
  const graph = new RoutineGraph(routine);
  const children = dominatedBlocks(blocks, graph);
  const frequencies = estimateFrequencies(blocks, graph);
  const liveness = findLiveness(routine);
  const upwards = blocks.toReversed();
  const sizes = blocks.map(sizeOfBlock);
  const totals = [...sizes];
  for (const { index } of upwards) for (const child of children[index]) totals[index] += totals[child.index];
  const candidates = blocks.map((block) => {
    const total = totals[block.index];
    if (block.index === 0 || block === handlerOf(routine) || total < SMALLEST_REGION || total > limit) return undefined;
    const region = regionAt(block, children, liveness);
    return region && total + 2 * region.callSize <= limit && 2 * region.callSize < total ? region : undefined;
  });

  const chosen = new Uint8Array(blocks.length);
  const sizeAtPrice = (price: number): number => {
    const remaining = new Float64Array(sizes);
    const times = new Float64Array(blocks.length);
    for (const { index } of upwards) {
      for (const child of children[index]) {
        remaining[index] += remaining[child.index];
        times[index] += times[child.index];
      }
      const region = candidates[index];
      const time = region ? frequencies[index] * region.callCost : 0;
      chosen[index] = Number(
        region !== undefined && time - times[index] < price * (remaining[index] - region.callSize),
      );
      if (region && chosen[index]) [remaining[index], times[index]] = [region.callSize, time];
    }
    return remaining[0];
  };
  let [low, high] = [-60, 40];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (sizeAtPrice(2 ** middle) <= limit) high = middle;
    else low = middle;
  }
  sizeAtPrice(2 ** high);

  const regions: Region[] = [];
  const pending = [blocks[0]];
  for (const { index } of pending) {
    const region = candidates[index];
    if (region && chosen[index]) regions.push(region);
    else for (const child of children[index]) pending.push(child);
  }
  return regions;
}
