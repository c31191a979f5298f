// Pairs of IR instructions that one machine instruction computes: a quotient and its remainder, and an overflow test and
// its sum, difference or product. One of the pair becomes redundant, and the other's rule gives both their values.
import {
  type Block,
  hasTrait,
  type IrFunction,
  NO_VALUE,
  Op,
  opInfo,
  Trait,
  testsEquality,
  type Value,
} from '@callframe/ir';
import type { Selection } from './selection.ts';

const SIBLINGS: Readonly<Partial<Record<Op, Op>>> = {
  [Op.SDiv]: Op.SRem,
  [Op.SRem]: Op.SDiv,
  [Op.UDiv]: Op.URem,
  [Op.URem]: Op.UDiv,
  [Op.SAddOverflow]: Op.Add,
  [Op.UAddOverflow]: Op.Add,
  [Op.SSubOverflow]: Op.Sub,
  [Op.USubOverflow]: Op.Sub,
  [Op.SMulOverflow]: Op.Mul,
  [Op.UMulOverflow]: Op.Mul,
};

/** How many instructions are searched for a sibling, which keeps the search linear. */
const FARTHEST = 64;

/** The first sibling of `value` from `start` on, in the block of `start`. */
function findSibling(s: Selection, value: Value, start: Value): Value {
  const { fn } = s;
  const op = SIBLINGS[fn.op(value)];
  const [left, right] = fn.operands(value);
  for (let at = start, steps = 0; at && steps < FARTHEST; at = fn.next(at), steps++) {
    if (fn.op(at) !== op || s.redundant.has(at) || s.siblings.has(at)) continue;
    const [first, second] = fn.operands(at);
    if ((first === left && second === right) || (opInfo(op).commutative && first === right && second === left))
      return at;
  }
  return NO_VALUE;
}

/** The overflow test that a branch's condition is, or compares with zero. */
export function overflowTestOf(fn: IrFunction, condition: Value): Value {
  const comparesWithZero = testsEquality(fn.op(condition)) && fn.smallConstant(fn.operand(condition, 1)) === 0;
  const test = comparesWithZero ? fn.operand(condition, 0) : condition;
  return hasTrait(fn.op(test), Trait.OverflowTest) ? test : NO_VALUE;
}

function isUsedInItsBlock(fn: IrFunction, value: Value): boolean {
  for (let at = fn.next(value); at; at = fn.next(at)) if (fn.operands(at).includes(value)) return true;
  return false;
}

/**
 * The test is done just before the branch, so its sibling must not be needed earlier. The sibling may also be in a
 * block that only this branch leads to, and is then computed sooner, which arithmetic allows.
 */
function findCheckedValue(s: Selection, block: Block, test: Value): Value {
  const here = findSibling(s, test, block.first);
  if (here) return isUsedInItsBlock(s.fn, here) ? NO_VALUE : here;
  const dominated = block.successors.filter(({ to }) => to.predecessors.length === 1);
  return dominated.map(({ to }) => findSibling(s, test, to.first)).find(Boolean) ?? NO_VALUE;
}

/** Fills in the selection's `siblings`, for the operations that have one of these traits. */
export function pairSiblings(s: Selection, traits: Trait): void {
  const { fn } = s;
  const pair = (value: Value, sibling: Value): void => {
    if (!sibling) return;
    s.siblings.set(value, sibling);
    s.redundant.add(sibling);
  };
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at))
      if (hasTrait(fn.op(at), traits & Trait.Division) && !s.redundant.has(at)) pair(at, findSibling(s, at, at));
    if (!(traits & Trait.OverflowTest) || fn.op(block.last) !== Op.Branch) continue;
    const test = overflowTestOf(fn, fn.operand(block.last, 0));
    if (test && fn.blockOf(test) === block) pair(test, findCheckedValue(s, block, test));
  }
}
