// A loop with a small constant trip count is written out iteration by iteration. Its induction variable then folds to
// constants, and small arrays that it indexes can become values.
//
// Legal when the exit test first fails after exactly that many iterations (`exitTestOf`). Every copy keeps the other
// exits.
import { Builder, type Edge, Op } from '@callframe/ir';
import { backEdgeCountOf, type ExitTest, exitTestOf } from '../analysis/induction.ts';
import { LoopEffects } from '../analysis/loop-effects.ts';
import type { Loop } from '../analysis/loops.ts';
import { Copier } from '../edit/copier.ts';
import { canBeCopied, duplicating } from '../edit/duplicate.ts';
import { keepOnly } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';

const TRIP_LIMIT = 16;
/** How large all the iterations together may be: in a loop of one block, and in one with branches or calls. */
const SIZE_LIMIT = 160;
const MIXED_SIZE_LIMIT = 48;
/** What each iteration saves: the step, the comparison and the branch. */
const OVERHEAD = 3;
/** How many levels of a nest are unrolled. */
const LEVEL_LIMIT = 2;

interface Plan {
  readonly loop: Loop;
  readonly entry: Edge;
  readonly test: ExitTest;
  readonly backEdgeCount: number;
}

export const unrollFully: FunctionPass = (body) => {
  let levels = 0;
  while (levels < LEVEL_LIMIT && unrollInnermost(body)) levels++;
  return levels > 0;
};

function unrollInnermost(body: Body): boolean {
  const { fn } = body;
  const plans = body.loops.innerFirst.flatMap((loop) => (loop.height === 0 && planFor(body, loop)) || []);
  if (plans.length === 0) return false;
  // With a block of its own before each loop, the copies of one never lead straight into another.
  const entries = plans.map(({ entry }) => fn.splitEdge(entry).successors[0]);
  const regions = plans.map(({ loop }) => loop.blocks);
  duplicating(body, regions, () => {
    for (const [index, { loop, test, backEdgeCount }] of plans.entries()) {
      let entry = entries[index];
      for (let copy = 0; copy < backEdgeCount; copy++) {
        const copier = new Copier(fn);
        entry.redirect(copier.copyBlocks(loop.blocks)[0], entry.arguments);
        entry = copier.blockFor(test.backEdge.from).successors[test.backEdge.from.successors.indexOf(test.backEdge)];
        entry.redirect(loop.header, entry.arguments);
        keepOnly(fn, entry);
      }
      keepOnly(fn, test.exit);
    }
  });
  return true;
}

function planFor(body: Body, loop: Loop): Plan | undefined {
  const { fn, program } = body;
  const test = exitTestOf(body, loop);
  if (!test || fn.op(test.bound) !== Op.Constant || fn.op(test.induction.initial) !== Op.Constant) return undefined;
  const builder = new Builder(program.module, fn);
  builder.moveBefore(test.backEdge.from.last);
  const backEdgeCount = fn.smallConstant(backEdgeCountOf(program, builder, test)) ?? -1;
  if (backEdgeCount < 0 || backEdgeCount >= TRIP_LIMIT || !loop.blocks.every((block) => canBeCopied(fn, block)))
    return undefined;
  const { size, hasCalls } = new LoopEffects(body, loop);
  const limit = program.goal === 'size' ? size : hasCalls || loop.blocks.length > 1 ? MIXED_SIZE_LIMIT : SIZE_LIMIT;
  const fits = backEdgeCount === 0 || (size - OVERHEAD) * (backEdgeCount + 1) <= limit;
  return fits ? { loop, entry: loop.entries[0], test, backEdgeCount } : undefined;
}
