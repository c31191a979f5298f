import { DepthFirstWalk, findLoops, type Graph, type LoopRecord } from '@callframe/ir/graph';
import type { Block } from '../routine/routine.ts';

const LOOP_TRIPS = 8;
/** The weight of an edge that leads at once to a call or to a fault, where an ordinary edge weighs 1. */
const CALL_WEIGHT = 0.3;
const FAULT_WEIGHT = 0.001;
const HINTED_WEIGHT = 0.03;

interface Loop extends LoopRecord<Block, Loop> {}

/** By block index, how many loops hold the block. */
function loopDepths(graph: Graph<Block>): number[] {
  const create = (header: Block): Loop => ({ header, parent: undefined, depth: 1, height: 0, isNatural: true });
  return findLoops(new DepthFirstWalk(graph), create).innermost.map((loop) => loop?.depth ?? 0);
}

function weightOf({ steps, exit, isUnlikely }: Block): number {
  if (exit.kind === 'throw') return FAULT_WEIGHT;
  if (isUnlikely) return HINTED_WEIGHT;
  const calls = steps.some(
    (step) => step.form === 'member' && step.member.name[0] !== '$' && !step.member.owner.startsWith('java/'),
  );
  return calls ? CALL_WEIGHT : 1;
}

/** By block index, a guess at how often the block runs for each call. */
export function estimateFrequencies(blocks: readonly Block[], graph: Graph<Block>): Float64Array {
  const depths = loopDepths(graph);
  const weights = blocks.map(weightOf);
  const chances = new Float64Array(blocks.length);
  chances[0] = 1;
  for (const block of blocks) {
    const ahead = block.successors.filter(({ index }) => index > block.index);
    const weight = ({ index }: Block): number =>
      weights[index] / (depths[index] < depths[block.index] ? LOOP_TRIPS : 1);
    const total = ahead.reduce((sum, each) => sum + weight(each), 0);
    for (const each of ahead) chances[each.index] += (chances[block.index] * weight(each)) / total;
  }
  return chances.map((chance, index) => chance * LOOP_TRIPS ** Math.min(depths[index], 4));
}
