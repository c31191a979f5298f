// The loop vectoriser. A vector loop goes before the original, and does as many iterations as fill whole vectors:
//
//     enough iterations, and the assumptions hold? ── no ──┐
//     a loop over several vectors, if the body is short    │
//     a loop over one vector                               │
//     one vector of half the size, if there is room        │
//     any iterations left? ── yes ─────────────────────────┴─► the original loop
//     the code after the loop ◄────────────────────────────────────────┘
//
// Legal when the trip count is known on entry (plan.ts), iterations do not depend on each other through memory
// (dependence.ts), and what they pass on is an induction variable, an integer reduction, or a value that does not depend
// on itself. A store is made in just the lanes in which the original makes it. A load that the original would skip is
// made only within a known object. Everything else that both sides of a branch compute cannot fault.
import { type Block, bitsOf, type IrFunction, isLeaf, Op, type Value, type VectorCapabilities } from '@callframe/ir';
import { valueAfter } from '../analysis/induction.ts';
import type { Loop } from '../analysis/loops.ts';
import { Pointers } from '../analysis/pointers.ts';
import { removeDeadCode } from '../flow/dead-code.ts';
import { loopsWithPreheaders } from '../loops/preheaders.ts';
import type { Body, FunctionPass } from '../program.ts';
import { simplify } from '../simplify/simplify.ts';
import { readsAhead } from './accesses.ts';
import { REQUIRED_GAIN, scalarCostOf, vectorCostOf } from './cost.ts';
import { allowsLanes } from './dependence.ts';
import { FirstIteration } from './first-iteration.ts';
import { candidateOf, type Plan, planOf } from './plan.ts';
import { Translator } from './translator.ts';
import { VectorLoop } from './vector-loop.ts';

/** A further, narrower vector is worth its code if it can save so many iterations. */
const LEAST_TAIL_LANES = 4;
/** A cheap body does two or four vectors at once, while they together cost no more than this. */
const INTERLEAVED_COST = 24;

export const vectorizeLoops: FunctionPass = (body) => {
  const { fn, program } = body;
  if (!program.vectorizes || fn.attributes.reentered || body.loops.innerFirst.length === 0) return false;
  const candidates = loopsWithPreheaders(body).flatMap((loop) => candidateOf(body, loop) ?? []);
  if (candidates.length === 0) return false;
  const [translator, pointers] = [new Translator(body), new Pointers(body)];
  const plans = candidates.flatMap((candidate) => planOf(body, candidate, translator, pointers) ?? []);
  if (plans.length === 0) return false;

  const results = new Map(plans.map(({ loop }) => [loop, new Set<Value>()]));
  const loopOf = (value: Value): Loop | undefined =>
    isLeaf(fn.op(value)) ? undefined : body.loops.loopOf(fn.blockOf(value));
  fn.forEachUse((used, user) => {
    if (loopOf(used) !== loopOf(user)) results.get(loopOf(used) as Loop)?.add(used);
  });
  const merged = new Map<Value, Value>();
  const vectorized = plans.filter((plan) => vectorize(body, plan, results.get(plan.loop) as Set<Value>, merged));
  if (merged.size > 0) useMergedResults(body, merged, loopOf);
  body.flowChanged();
  if (vectorized.length === 0) return false;
  body.settled.clear();
  for (const pass of [simplify, removeDeadCode]) body.run(pass);
  return true;
};

/** `results` are the loop's values that later code uses. Each that it must now take from elsewhere is put in `merged`. */
function vectorize(body: Body, plan: Plan, results: Set<Value>, merged: Map<Value, Value>): boolean {
  const { fn, program } = body;
  const { loop, test, carried } = plan;
  const first = new FirstIteration(body, plan);
  const { builder, backEdgeCount } = first;
  const passed = [...test.backEdge.arguments];
  const needed = [...new Set([...results, ...test.exit.arguments.filter((value) => !loop.isInvariant(value))])];
  // Vectors give only what one iteration passes to the next. If more is needed, the original does the last iteration.
  const leavesOne = needed.some((value) => !passed.includes(value)) || plan.iteration.cells.some(readsAhead);
  const known = fn.smallConstant(backEdgeCount);
  const stages = stagesOf(body, plan, first, known === undefined ? undefined : known + Number(!leavesOne));
  if (stages.length === 0) return false;
  const assumptions = first.assumptions(stages[0].shape.lanes);

  const [entry] = loop.entries;
  const initial = [...entry.arguments];
  const types = initial.map((value) => fn.type(value));
  const original = builder.addBlock(...types);
  entry.redirect(first.counting);
  builder.moveTo(original);
  builder.jump(loop.header, ...original.parameters);

  builder.moveTo(first.counting);
  const available = builder.binary(Op.Add, backEdgeCount, BigInt(!leavesOne));
  const least = BigInt((stages.at(-1) as VectorLoop).shape.lanes);
  // An upper limit keeps the products of the count and the strides from wrapping round. No loop ever gets to 2⁵⁹.
  const width = bitsOf(program.layout.pointer);
  const isEnough =
    width < 64
      ? builder.compare(Op.ULt, builder.binary(Op.Sub, available, least), 1n << BigInt(width - 5))
      : builder.compare(Op.UGe, available, least);
  builder.branch(isEnough, first.checking, [original, ...initial]);
  builder.moveTo(first.checking);
  for (const assumption of assumptions) {
    const holds = builder.addBlock();
    builder.branch(assumption, holds, [original, ...initial]);
    for (const edge of builder.block.successors) edge.isUnlikely = edge.to === original;
    builder.moveTo(holds);
  }

  let state = [builder.constant(program.layout.pointer, 0), ...initial];
  for (const [index, stage] of stages.entries()) {
    const end = builder.binary(Op.And, available, BigInt(-stage.shape.lanes));
    const next = builder.addBlock(program.layout.pointer, ...types);
    if (stages.length === 1) builder.jump(stage.start, ...state);
    else builder.branch(builder.compare(Op.Ne, state[0], end), [stage.start, ...state], [next, ...state]);
    const { lanes } = stage.shape;
    stage.close(end, stages[index - 1]?.shape.lanes === 2 * lanes || fn.smallConstant(end) === lanes, next);
    body.finishedLoops.add(stage.body);
    builder.moveTo(next);
    state = next.parameters;
  }
  const [done, ...values] = state;
  const reached = carried.map((each, index) =>
    each.kind === 'induction' ? valueAfter(builder, each.induction, done) : values[index],
  );
  body.finishedLoops.add(loop.header);
  if (leavesOne) {
    builder.jump(original, ...reached);
    return true;
  }
  const join = builder.addBlock(...needed.map((value) => fn.type(value)));
  builder.branch(
    builder.compare(Op.Ne, done, available),
    [original, ...reached],
    [join, ...needed.map((value) => reached[passed.indexOf(value)])],
  );
  builder.moveTo(join);
  builder.jump(test.exit.to, ...test.exit.arguments);
  test.exit.redirect(join, [...needed]);
  for (const [index, value] of needed.entries()) merged.set(value, join.parameters[index]);
  return true;
}

/** The vector loops that are legal and pay, the widest first. `trips` is how many iterations they may do, if that is known. */
function stagesOf(body: Body, plan: Plan, first: FirstIteration, trips: number | undefined): VectorLoop[] {
  const { bits: widest } = body.program.capabilities.vectors as VectorCapabilities;
  const streams = [...plan.iteration.streams.values()];

  const scalarCost = scalarCostOfLoop(body, plan);
  const { narrowest } = plan;
  const stages: VectorLoop[] = [];
  let left = trips ?? Number.NaN;
  const stageOf = (bits: number, lanes: number): VectorLoop | undefined =>
    left < lanes || !allowsLanes(streams, lanes)
      ? undefined
      : new VectorLoop(body, plan, first, { bits, lanes, narrowest });
  const add = (stage: VectorLoop | undefined): void => {
    if (!stage || left < stage.shape.lanes) return;
    stages.push(stage);
    left %= stage.shape.lanes;
  };
  for (let bits: number = widest; bits >= 128; bits /= 2) {
    const lanes = bits / narrowest;
    const stage = stages.length > 0 && lanes < LEAST_TAIL_LANES ? undefined : stageOf(bits, lanes);
    const cost = stage ? vectorCostOf(body, instructionsOf(body.fn, stage.body)) : Number.POSITIVE_INFINITY;
    if ((cost + 1) * REQUIRED_GAIN > (scalarCost + 1) * lanes) continue;
    const times = [4, 2].find((each) => each * cost <= INTERLEAVED_COST && !(left < each * lanes));
    if (times && stages.length === 0) add(stageOf(bits, times * lanes));
    add(stage);
  }
  return stages;
}

function instructionsOf(fn: IrFunction, block: Block): Value[] {
  const instructions: Value[] = [];
  for (let at = block.first; at; at = fn.next(at)) instructions.push(at);
  return instructions;
}

/** What an iteration costs, without its addresses and its counter. Half of what only some iterations do counts. */
function scalarCostOfLoop(body: Body, { loop, iteration, test }: Plan): number {
  const { fn, dominators } = body;
  const latch = test.backEdge.from;
  let total = 0;
  for (const block of loop.blocks) {
    const share = dominators.dominates(block, latch) ? 1 : 0.5;
    for (const at of instructionsOf(fn, block)) {
      const isOverhead = at === latch.last || at === fn.operand(latch.last, 0) || iteration.addresses.isAffine(at);
      if (!isOverhead) total += share * scalarCostOf(body, at);
    }
  }
  return total;
}

/** Makes the code after each loop use the parameters in which the results of its two versions meet. */
function useMergedResults(
  { fn, loops }: Body,
  merged: ReadonlyMap<Value, Value>,
  loopOf: (value: Value) => Loop | undefined,
): void {
  for (const block of fn.blocks) {
    const own = (value: Value): Value =>
      merged.has(value) && loopOf(value) !== loops.loopOf(block) ? (merged.get(value) as Value) : value;
    for (let at = block.first; at; at = fn.next(at)) {
      for (let index = 0; index < fn.operandCount(at); index++) fn.setOperand(at, index, own(fn.operand(at, index)));
    }
    for (const edge of block.successors)
      for (const [index, value] of edge.arguments.entries()) edge.setArgument(index, own(value));
  }
}
