// One walk of the dominator tree folds constants, applies the algebraic rules, numbers values and decides branches.
// Done together, each feeds the others at once, and most functions need no second walk.
//
// Legal because each rule is an identity, stated beside it, and each fact is used only in the blocks that its branch
// dominates. A replacement is computed where the original was, or by an equal instruction that dominates it. It gets
// `nowrap` only if that follows from the original's flags or from the operands' ranges.

import { type Block, type Edge, Flag, hasTrait, isInteger, NO_VALUE, Op, Trait, type Value } from '@callframe/ir';
import { byteTable, intTable } from '@callframe/ir/graph';
import { edgeTaken } from '../analysis/conditions.ts';
import { keepOnly } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';
import { ADDRESS_RULES } from './addresses.ts';
import { ARITHMETIC_RULES } from './arithmetic.ts';
import { BITWISE_RULES } from './bitwise.ts';
import { bareCondition, COMPARISON_RULES } from './comparisons.ts';
import { CONVERSION_RULES } from './conversions.ts';
import { withDivision } from './division.ts';
import { FLOAT_RULES } from './floats.ts';
import { OVERFLOW_RULES } from './overflow.ts';
import { Rewriter, type Rules } from './rewriter.ts';

const RULES: Rules = {
  ...ARITHMETIC_RULES,
  ...BITWISE_RULES,
  ...COMPARISON_RULES,
  ...CONVERSION_RULES,
  ...FLOAT_RULES,
  ...ADDRESS_RULES,
  ...OVERFLOW_RULES,
};

export const simplify: FunctionPass = (body) => new Simplifier(body, RULES, body.program.isLegalized).run();

const DIVIDING_RULES = withDivision(RULES);

/** The last `simplify` before legalisation. On a real processor it also turns division by constants into multiplication. */
export const simplifyFinally: FunctionPass = (body) => {
  const { capabilities, goal } = body.program;
  if (!capabilities.processor) return body.run(simplify);
  return new Simplifier(body, goal === 'speed' ? DIVIDING_RULES : RULES, true).run();
};

class Simplifier {
  private readonly body: Body;
  private readonly rewriter: Rewriter;
  /** By block id: whether the walk has passed it, the first edge to it that the walk met, and the facts' mark there. */
  private readonly isVisited: Uint8Array;
  private readonly firstEdges: (Edge | undefined)[];
  private readonly firstEdgeIndexes: Int32Array;
  private readonly marks: Int32Array;
  private hasCutEdges = false;

  constructor(body: Body, rules: Rules, isLate: boolean) {
    const { blockLimit } = body.fn;
    this.body = body;
    this.rewriter = new Rewriter(body, rules, isLate);
    this.isVisited = byteTable(blockLimit);
    this.firstEdges = new Array(blockLimit).fill(undefined);
    this.firstEdgeIndexes = intTable(blockLimit);
    this.marks = intTable(blockLimit);
  }

  run(): boolean {
    const { fn, dominators } = this.body;
    const { rewriter } = this;
    for (const block of dominators.preorder) {
      const parent = dominators.parent(block);
      rewriter.facts.forgetSince(parent ? this.marks[parent.id] : 0);
      const isLive = !parent || this.enter(block);
      this.marks[block.id] = rewriter.facts.mark;
      if (!isLive) {
        fn.remove(block.last);
        continue;
      }
      for (let at = block.first; at !== block.last; at = fn.next(at)) {
        if (this.doesNothing(at)) this.remove(at);
        else rewriter.visit(at);
      }
      this.leave(block);
    }
    if (this.hasCutEdges) this.body.flowChanged();
    return rewriter.changed || this.hasCutEdges;
  }

  /** Assumes what the edges into a block imply, and says whether any of them can still be taken. */
  private enter(block: Block): boolean {
    const first = this.firstEdges[block.id];
    if (!first) return this.hasForwardEdge(block);
    if (block.parameters.length > 0) this.enterParameters(block, first);
    if (block.predecessors.length === 1) this.rewriter.facts.assumeEdge(first, this.firstEdgeIndexes[block.id]);
    return true;
  }

  private hasForwardEdge(block: Block): boolean {
    return block.predecessors.some(({ from }) => !this.body.dominators.dominates(block, from));
  }

  /** Completes the ranges of a block's parameters, and drops those that always get one value. */
  private enterParameters(block: Block, first: Edge): void {
    const { rewriter } = this;
    for (const edge of block.predecessors) if (!this.isVisited[edge.from.id]) rewriter.facts.anticipate(block, edge);
    rewriter.fn.filterParameters(block, (parameter, index) => {
      const only = onlyArgument(block, parameter, index, first.argument(index));
      if (only) rewriter.replace(parameter, only);
      return !only;
    });
  }

  private leave(block: Block): void {
    const { fn } = this.body;
    const op = fn.op(block.last);
    const taken = hasTrait(op, Trait.Conditional) ? this.decide(block) : undefined;
    if (taken) {
      keepOnly(fn, taken);
      this.hasCutEdges = true;
    }
    this.isVisited[block.id] = 1;
    for (let index = 0; index < block.successors.length; index++) {
      const edge = block.successors[index];
      if (this.isVisited[edge.to.id]) continue;
      const isFirst = !this.firstEdges[edge.to.id];
      this.rewriter.facts.passAlong(edge, isFirst);
      if (!isFirst) continue;
      this.firstEdges[edge.to.id] = edge;
      this.firstEdgeIndexes[edge.to.id] = index;
    }
  }

  /** The edge that a conditional terminator is sure to take, if there is one. */
  private decide(block: Block): Edge | undefined {
    const { fn, facts } = this.rewriter;
    const operand = fn.operand(block.last, 0);
    if (fn.op(operand) === Op.Constant) return edgeTaken(fn, block, fn.bits(operand));
    if (fn.op(block.last) !== Op.Branch) {
      const isKnown = isInteger(fn.type(operand)) && facts.low(operand) === facts.high(operand);
      return isKnown ? edgeTaken(fn, block, BigInt(facts.low(operand))) : undefined;
    }
    const truth = facts.truthOf(operand);
    if (truth !== undefined) return block.successors[truth ? 0 : 1];
    fn.setOperand(block.last, 0, bareCondition(this.rewriter, operand));
    return undefined;
  }

  private doesNothing(instruction: Value): boolean {
    const { fn } = this.body;
    const op = fn.op(instruction);
    if ((op !== Op.Copy && op !== Op.Fill) || fn.flags(instruction) & Flag.Volatile) return false;
    const isOntoItself = op === Op.Copy && fn.operand(instruction, 0) === fn.operand(instruction, 1);
    return isOntoItself || fn.smallConstant(fn.operand(instruction, 2)) === 0;
  }

  private remove(instruction: Value): void {
    this.body.fn.remove(instruction);
    this.rewriter.changed = true;
  }
}

/** `candidate`, if every edge passes the parameter either that or the parameter itself. */
function onlyArgument(block: Block, parameter: Value, index: number, candidate: Value): Value {
  if (candidate === parameter) return NO_VALUE;
  for (const edge of block.predecessors) {
    const argument = edge.argument(index);
    if (argument !== candidate && argument !== parameter) return NO_VALUE;
  }
  return candidate;
}
