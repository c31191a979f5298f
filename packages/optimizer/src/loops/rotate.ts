// Loop rotation: `while (test) body` becomes `if (test) do body while (test)`. Each iteration then takes one branch
// instead of two, and the preheader runs only if the body will.
//
// Legal whenever the header can be copied: the copy runs in place of the header's first execution, and nothing moves.
import { type Block, type IrFunction, Op } from '@callframe/ir';
import { constraintOf } from '../analysis/conditions.ts';
import { exitTestOf, inductionsOf } from '../analysis/induction.ts';
import type { Loop } from '../analysis/loops.ts';
import { blockSize } from '../analysis/size.ts';
import { Copier } from '../edit/copier.ts';
import { canBeCopied, duplicating } from '../edit/duplicate.ts';
import type { Body, FunctionPass } from '../program.ts';
import { loopsWithPreheaders } from './preheaders.ts';

/** The largest test that is written twice. */
const SIZE_LIMIT = 14;

export const rotateLoops: FunctionPass = (body) => {
  const { fn, program } = body;
  if (program.goal === 'size' || !body.loops.innerFirst.some((loop) => testsAtTop(body, loop))) return false;
  const loops = loopsWithPreheaders(body).filter((loop) => testsAtTop(body, loop));
  const entries = loops.map((loop) => loop.entries[0]);
  const headers = loops.map(({ header }) => [header]);
  duplicating(body, headers, () => {
    for (const entry of entries) entry.redirect(new Copier(fn).copyBlocks([entry.to])[0], entry.arguments);
  });
  return true;
};

function testsAtTop(body: Body, loop: Loop): boolean {
  const { fn } = body;
  const { header } = loop;
  const leaves = ({ successors }: Block): boolean => successors.some(({ to }) => !loop.contains(to));
  if (fn.op(header.last) !== Op.Branch || !leaves(header)) return false;
  // A loop that already ends in a test is not rotated, unless the test at its top is the one that gives its trip count.
  const endsInTest = loop.backEdges.every(({ from }) => leaves(from));
  if (endsInTest && (loop.blocks.length === 1 || exitTestOf(body, loop) || !testsInduction(fn, loop))) return false;
  return blockSize(fn, header, SIZE_LIMIT) <= SIZE_LIMIT && canBeCopied(fn, header);
}

function testsInduction(fn: IrFunction, loop: Loop): boolean {
  const { left, right } = constraintOf(fn, fn.operand(loop.header.last, 0), true);
  return inductionsOf(fn, loop).some(({ parameter }) => parameter === left || parameter === right);
}
