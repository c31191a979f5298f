// Decides whether a loop can be vectorised at all, and gathers what writing it takes. Nothing is changed here.

import { hasTrait, isComputation, isInteger, Op, Trait, Type, type Value } from '@callframe/ir';
import {
  type ExitTest,
  givesTripCount,
  headsForBound,
  type Induction,
  inductionsOf,
  latchTestOf,
} from '../analysis/induction.ts';
import type { Loop } from '../analysis/loops.ts';
import { isVolatile } from '../analysis/memory.ts';
import type { Pointers } from '../analysis/pointers.ts';
import { isSafeLoad, isSpeculatable, objectSizeAt } from '../analysis/speculation.ts';
import type { Body } from '../program.ts';
import { isWritten } from './accesses.ts';
import { pointerOf } from './addresses.ts';
import { uncertainPairs } from './dependence.ts';
import { constantOf, type Expression, partsOf } from './expression.ts';
import type { Graph } from './graph.ts';
import { type Cell, Iteration, type Stream } from './iteration.ts';
import { narrowestWidth } from './lane-writer.ts';
import { flagOf, type Reduction, reductionOf } from './reductions.ts';
import { fitsLane, type Translator } from './translator.ts';

const BLOCK_LIMIT = 24;
const SIZE_LIMIT = 400;
const PARAMETER_LIMIT = 24;
/** How many pairs of streams may be checked before the loop. */
const CHECK_LIMIT = 12;

/** A loop of the right form: counted, innermost, with one exit, and with only instructions that vectors have. */
export interface Candidate {
  readonly loop: Loop;
  readonly inductions: readonly Induction[];
  readonly test: ExitTest;
  /** Whether the counter would wrap round instead of passing some bounds, as an unsigned one does in `i <= n`. */
  readonly mayWrap: boolean;
  /** The instructions that give the same in every iteration, provided that no store changes what they load. */
  readonly uniform: ReadonlySet<Value>;
}

/** What one of the header's parameters is. A recurrence is just something that the iteration before computed. */
export type Carried =
  | { readonly kind: 'induction'; readonly induction: Induction }
  | { readonly kind: 'reduction'; readonly reduction: Reduction }
  | { readonly kind: 'recurrence'; readonly next: Expression };

export interface Plan extends Candidate {
  readonly graph: Graph;
  readonly iteration: Iteration;
  readonly carried: readonly Carried[];
  /** The width of the narrowest lanes, which fill one vector. */
  readonly narrowest: number;
  /** The pairs of streams whose overlap is tested before the loop. */
  readonly uncertain: readonly (readonly Stream[])[];
  /** The cells that only some iterations read, and that are loaded through a mask. */
  readonly masked: ReadonlySet<Cell>;
  /** The streams whose cells are loaded even where the loop skips them, each with the size of the object that it must stay in. */
  readonly bounded: ReadonlyMap<Stream, number>;
}

export function candidateOf(body: Body, loop: Loop): Candidate | undefined {
  const { fn, program, dominators } = body;
  const { header, blocks } = loop;
  if (loop.height > 0 || blocks.length > BLOCK_LIMIT || header.parameters.length > PARAMETER_LIMIT) return undefined;
  if (loop.exits.length !== 1 || body.finishedLoops.has(header)) return undefined;
  const uniform = new Set<Value>();
  const isUniform = (value: Value): boolean => uniform.has(value) || loop.isInvariant(value);
  let [size, hasStored] = [0, false];
  for (const [index, block] of blocks.entries()) {
    const closesCycle = index > 0 && block.predecessors.some(({ from }) => blocks.indexOf(from) >= index);
    if (closesCycle || block.successors.length > 2 || !block.parameters.every((each) => fitsLane(body, each)))
      return undefined;
    if (fn.op(block.last) !== Op.Jump && fn.op(block.last) !== Op.Branch) return undefined;
    for (let at = block.first; at !== block.last; at = fn.next(at)) {
      const [op, operands] = [fn.op(at), fn.operands(at)];
      // A vector loop goes through memory in order, which the processor foresees, so it leaves prefetches out.
      if (op === Op.Prefetch) continue;
      const isPlain =
        isComputation(op) ||
        op === Op.Select ||
        op === Op.Offset ||
        (hasTrait(op, Trait.ScalarAccess) && !isVolatile(fn, at));
      const values = op === Op.Store ? operands : [at, ...operands];
      if (++size > SIZE_LIMIT || !isPlain || !values.every((value) => fitsLane(body, value))) return undefined;
      hasStored ||= op === Op.Store;
      if (!operands.every(isUniform)) continue;
      // A load moves before the loop, so the first iteration must be sure to make it, at an address that no store changed.
      const isSure =
        dominators.dominates(block, loop.backEdges[0].from) && (!hasStored || loop.isInvariant(operands[0]));
      if (op === Op.Load ? isSure || isSafeLoad(program, fn, at) : isSpeculatable(fn, at)) uniform.add(at);
    }
  }
  const inductions = inductionsOf(fn, loop);
  const test = latchTestOf(fn, loop, inductions, isUniform);
  if (!test || program.bitsOf(fn.type(test.tested)) > program.bitsOf(Type.Ptr)) return undefined;
  const mayWrap = !givesTripCount(body, loop, test);
  if (mayWrap && !(headsForBound(test) && isInteger(fn.type(test.tested)))) return undefined;
  return { loop, inductions, test, mayWrap, uniform };
}

export function planOf(body: Body, candidate: Candidate, translator: Translator, pointers: Pointers): Plan | undefined {
  const { loop, inductions, test, uniform } = candidate;
  const iteration = new Iteration(body, loop, inductions, translator, uniform);
  if (!iteration.translate()) return undefined;
  const { graph } = translator;
  const carried = iteration.parameters.map((leaf, index): Carried => {
    const induction = inductions.find(({ parameter }) => parameter === loop.header.parameters[index]);
    if (induction) return { kind: 'induction', induction };
    const next = iteration.expressionOf(test.backEdge.argument(index));
    const reduction =
      next.carried & leaf.carried ? (reductionOf(graph, leaf, next) ?? flagOf(graph, leaf, next)) : undefined;
    return reduction ? { kind: 'reduction', reduction } : { kind: 'recurrence', next };
  });
  const { cells } = iteration;
  const written = cells.filter(isWritten);
  const roots = [
    ...written.flatMap(({ final }) => [final.content as Expression, final.isWritten]),
    ...carried.flatMap((each) =>
      each.kind === 'reduction' ? each.reduction.terms : each.kind === 'recurrence' ? [each.next] : [],
    ),
  ];
  // Lanes can have a recurrence's value only if it does not lead back to itself, and never have a reduction's.
  let available = 0;
  for (const _ of carried) {
    for (const [index, each] of carried.entries())
      if (each.kind === 'recurrence' && !(each.next.carried & ~available)) available |= 1 << index;
  }
  if (roots.length === 0 || roots.some((root) => root.carried & ~available)) return undefined;

  const masked = new Set<Cell>();
  const bounded = new Map<Stream, number>();
  const isContiguous = ({ stream, size }: Cell): boolean => Math.abs(stream.stride) === size;
  for (const cell of cells) {
    const { stream, final } = cell;
    if (isWritten(cell) && constantOf(final.isWritten) !== 1 && !isContiguous(cell)) return undefined;
    if (stream.stride === 0 || cell.lastRead === undefined || constantOf(final.isTouched) === 1) continue;
    const size = objectSizeAt(body.program, body.fn, pointerOf(body, stream));
    if (size !== undefined && Math.abs(stream.stride) <= 16) bounded.set(stream, size);
    else if (isContiguous(cell) && !final.isTouched.carried) masked.add(cell);
    else return undefined;
  }
  const maskRoots = [...masked].map(({ final }) => final.isTouched);
  // A mask cannot wait for the lanes that it guards.
  if ([...masked].some(({ old }, index) => partsOf(maskRoots.slice(0, index + 1)).has(old))) return undefined;
  const streams = [...iteration.streams.values()];
  const uncertain = uncertainPairs(pointers, streams);
  const places = [...written.map(({ old }) => old), ...iteration.parameters.filter(({ carried }) => carried)];
  const narrowest = narrowestWidth(partsOf([...roots, ...maskRoots, ...places]));
  return uncertain.length > CHECK_LIMIT
    ? undefined
    : { ...candidate, graph, iteration, carried, narrowest, uncertain, masked, bounded };
}
