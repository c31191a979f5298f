// A short loop of one block spends much of its time on its own test. A second loop goes before it, which does several
// iterations for each test. It leaves at least one iteration to the original, so the code after the loop is untouched.
//
// Legal when the trip count is known on entry (`exitTestOf`) and the test is the only exit. The copies then run exactly
// the iterations that the original would have, in order.
import { type Block, Builder, hasTrait, isPure, Op, Trait, type Value } from '@callframe/ir';
import { backEdgeCountOf, type ExitTest, exitTestOf, valueAfter } from '../analysis/induction.ts';
import { LoopEffects } from '../analysis/loop-effects.ts';
import type { Loop } from '../analysis/loops.ts';
import { Copier } from '../edit/copier.ts';
import { jumpInstead } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';
import { loopsWithPreheaders } from './preheaders.ts';

/** How many iterations are done at once, and the largest loop that gains from it. */
const FACTOR = 4;
const SIZE_LIMIT = 12;

export const unrollLoops: FunctionPass = (body) => {
  const { fn, program } = body;
  if (!program.capabilities.processor || program.goal === 'size' || fn.attributes.reentered) return false;
  if (!body.loops.innerFirst.some((loop) => isShort(body, loop))) return false;
  const tests = loopsWithPreheaders(body)
    .filter((loop) => isShort(body, loop))
    .flatMap((loop) => {
      const test = exitTestOf(body, loop);
      // Dividing by the step must be a shift, or finding the trip count would cost more than is saved.
      const isCheap = test && (Number.isInteger(Math.log2(Math.abs(test.step))) || fn.op(test.bound) !== Op.Parameter);
      return isCheap ? [{ loop, test }] : [];
    });
  for (const { loop, test } of tests) unroll(body, loop, test);
  if (tests.length > 0) body.flowChanged();
  return tests.length > 0;
};

function isShort(body: Body, loop: Loop): boolean {
  const { fn } = body;
  if (loop.blocks.length > 1 || body.finishedLoops.has(loop.header)) return false;
  for (let at = loop.header.first; at !== loop.header.last; at = fn.next(at)) {
    if (!isPure(fn.op(at)) && !hasTrait(fn.op(at), Trait.ScalarAccess)) return false;
  }
  return new LoopEffects(body, loop).size <= SIZE_LIMIT;
}

function unroll({ fn, program }: Body, loop: Loop, test: ExitTest): void {
  const { header } = loop;
  const [entry] = loop.entries;
  const builder = new Builder(program.module, fn);
  const types = header.parameters.map((parameter) => fn.type(parameter));
  const [rest, initial] = [builder.addBlock(...types), [...entry.arguments]];
  builder.moveBefore(entry.from.last);
  const iterations = builder.binary(Op.And, backEdgeCountOf(program, builder, test), BigInt(-FACTOR));
  const end = valueAfter(builder, test.induction, iterations);

  const backIndex = header.successors.indexOf(test.backEdge);
  const copies = Array.from({ length: FACTOR }, () => new Copier(fn).copyBlocks([header])[0]);
  const passedOn = (copy: Block): Value[] => [...copy.successors[backIndex].arguments];
  for (const [index, copy] of copies.slice(0, -1).entries()) jumpInstead(fn, copy, copies[index + 1], passedOn(copy));
  const last = copies[FACTOR - 1];
  const values = passedOn(last);
  fn.remove(last.last);
  builder.moveTo(last);
  const reached = values[header.parameters.indexOf(test.induction.parameter)];
  builder.branch(builder.compare(Op.Ne, reached, end), [copies[0], ...values], [rest, ...values]);

  fn.remove(entry.from.last);
  builder.moveTo(entry.from);
  builder.branch(builder.compare(Op.Ne, iterations, 0n), [copies[0], ...initial], [rest, ...initial]);
  builder.moveTo(rest);
  builder.jump(header, ...rest.parameters);
}
