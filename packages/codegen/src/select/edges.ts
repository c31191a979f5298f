// The edges of the machine's flow graph: how likely each is, and the values that it carries.
import {
  type Block,
  type Edge,
  hasTrait,
  type IrFunction,
  isComparison,
  Op,
  relationOf,
  resultsOf,
  Trait,
  Type,
  testsEquality,
  type Value,
} from '@callframe/ir';
import type { Selection } from './selection.ts';
import { overflowTestOf } from './siblings.ts';

/** Weights of edges, beside the usual 1. Most are after Ball and Larus, "Branch prediction for free". */
const ABNORMAL_EXIT = 0.001;
const HINTED = 0.03;
const NOT_A_NUMBER = 0.001;
/** An overflow or an exception. */
const FAILURE = 0.001;
const NULL_POINTER = 0.5;
const EQUAL = 0.55;
const NEGATIVE = 0.4;
const CALLING = 0.6;

/** Whether a pointer is the result that `bind` adds to a call that may throw. */
function isException(fn: IrFunction, pointer: Value): boolean {
  const call = fn.sourceOfResult(pointer);
  if (fn.op(call) !== Op.Call) return false;
  return (
    resultsOf(fn.detail<Op.Call>(call))[call === pointer ? 0 : fn.detail<Op.Result>(pointer)]?.isException === true
  );
}

/** The chance that a condition holds, divided by the chance that it does not. */
function oddsOf(fn: IrFunction, condition: Value): number {
  const op = fn.op(condition);
  if (overflowTestOf(fn, condition)) return op === Op.Eq ? 1 / FAILURE : FAILURE;
  if (!isComparison(op)) return 1;
  const left = fn.operand(condition, 0);
  const right = fn.operand(condition, 1);
  const isAgainstZero = fn.smallConstant(right) === 0;
  if (op === Op.FNe && left === right) return NOT_A_NUMBER;
  if (op === Op.SLt && isAgainstZero) return NEGATIVE;
  if (op === Op.SGe && isAgainstZero) return 1 / NEGATIVE;
  if (!testsEquality(op)) return 1;
  let oddsOfEqual = isAgainstZero ? 1 : EQUAL;
  if (fn.type(left) === Type.Ptr) oddsOfEqual = isException(fn, left) ? 1 / FAILURE : NULL_POINTER;
  return relationOf(op) === 'eq' ? oddsOfEqual : 1 / oddsOfEqual;
}

/** How likely an edge is, judging by the block that it leads to. */
function weightByTarget(fn: IrFunction, { to }: Edge): number {
  if (hasTrait(fn.op(to.last), Trait.AbnormalExit)) return ABNORMAL_EXIT;
  if (to.predecessors.length > 1) return 1;
  for (let value = to.first; value; value = fn.next(value)) if (fn.op(value) === Op.Call) return CALLING;
  return 1;
}

function guessWeight(fn: IrFunction, { successors, last }: Block, exit: number): number {
  const { to, isUnlikely } = successors[exit];
  if (isUnlikely) return HINTED * weightByTarget(fn, successors[exit]);
  if (fn.op(last) === Op.Branch && successors[1 - exit].isUnlikely) return 1;
  let weight = weightByTarget(fn, successors[exit]);
  if (exit === 0 && fn.op(last) === Op.Branch) weight *= oddsOf(fn, fn.operand(last, 0));
  // The range check before a jump table leads to each of its cases.
  if (fn.op(to.last) === Op.JumpTable && to.predecessors.length === 1) weight *= to.successors.length;
  return weight;
}

export function addEdges(s: Selection): void {
  const { fn, code } = s;
  for (const block of fn.blocks) {
    const { successors } = block;
    const guesses = s.unit.optimizes && successors.length > 1;
    for (let exit = 0; exit < successors.length; exit++)
      code.addEdge(s.blockFor(block), s.blockFor(successors[exit].to), guesses ? guessWeight(fn, block, exit) : 1);
  }
}

/** Copies the arguments of the current block's edges to the parameters that something reads. */
export function passArguments(s: Selection, { successors }: Block): void {
  const { code } = s;
  for (let exit = 0; exit < successors.length; exit++) {
    const { parameters } = successors[exit].to;
    const edge = s.block.exits[exit];
    for (let index = 0; index < parameters.length; index++) {
      const parameter = parameters[index];
      const argument = successors[exit].argument(index);
      // Blocks are selected backwards, so it is not yet known whether anything reads a loop header's parameter.
      const isUndecided = edge.isBackward && s.useCounts[parameter] > 0;
      if (isUndecided || s.isLowerNeeded(parameter))
        code.addEdgeCopy(edge, s.result(parameter), s.copySource(argument));
      if (isUndecided ? s.isPair(parameter) : s.isUpperNeeded(parameter))
        code.addEdgeCopy(edge, s.upperResult(parameter), s.upperSource(argument));
    }
  }
}
