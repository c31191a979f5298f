// `while (test) body` becomes `if (test) do body while (test)`. Each turn then takes one branch instead of two, and
// what comes before the loop knows that the body will run.
import { type Block, type IrFunction, Op } from '@callframe/ir';
import { relationOf } from '../analysis/conditions.ts';
import { countersOf, testOf } from '../analysis/counters.ts';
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

function testsAtTop({ fn }: Body, loop: Loop): boolean {
  const { header } = loop;
  const leaves = ({ successors }: Block): boolean => successors.some(({ to }) => !loop.contains(to));
  if (fn.op(header.last) !== Op.Branch || !leaves(header)) return false;
  // A loop that already ends in a test is left, unless the one at the top is the one that counts its turns.
  const endsInTest = loop.backEdges.every(({ from }) => leaves(from));
  if (endsInTest && (loop.blocks.length === 1 || testOf(fn, loop, countersOf(fn, loop)) || !testsCounter(fn, loop)))
    return false;
  return blockSize(fn, header, SIZE_LIMIT) <= SIZE_LIMIT && canBeCopied(fn, header);
}

function testsCounter(fn: IrFunction, loop: Loop): boolean {
  const { left, right } = relationOf(fn, fn.operand(loop.header.last, 0), true);
  return countersOf(fn, loop).some(({ parameter }) => parameter === left || parameter === right);
}
