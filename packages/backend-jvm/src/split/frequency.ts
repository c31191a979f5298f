import type { Block } from '../routine/routine.ts';

const LOOP_TRIPS = 8;
/** How likely a way is, against one of which nothing is known, if it leads at once to a call or to a fault. */
const CALL_WEIGHT = 0.3;
const FAULT_WEIGHT = 0.001;

/** By block index, how many loops hold the block. */
function loopDepths(blocks: readonly Block[], predecessors: readonly Block[][]): Int32Array {
  const depths = new Int32Array(blocks.length);
  for (const header of blocks) {
    const body = new Set(predecessors[header.index].filter(({ index }) => index >= header.index));
    for (const block of body) {
      depths[block.index]++;
      if (block === header) continue;
      for (const before of predecessors[block.index]) if (before.index >= header.index) body.add(before);
    }
  }
  return depths;
}

function weightOf({ steps, exit }: Block): number {
  if (exit.kind === 'throw') return FAULT_WEIGHT;
  const calls = steps.some(
    (step) => step.form === 'member' && step.member.name[0] !== '$' && !step.member.owner.startsWith('java/'),
  );
  return calls ? CALL_WEIGHT : 1;
}

/** By block index, a guess at how often the block runs for each call. */
export function estimateFrequencies(blocks: readonly Block[], predecessors: readonly Block[][]): Float64Array {
  const depths = loopDepths(blocks, predecessors);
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
