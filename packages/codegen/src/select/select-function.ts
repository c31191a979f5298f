import { type Block, hasTrait, isLeaf, NO_VALUE, OP_COUNT, Op, opInfo, Trait, type Value } from '@callframe/ir';
import { placeParameters } from '../calls/parameters.ts';
import { tailCallBefore } from '../calls/tail-calls.ts';
import { Ending } from '../flow/graph.ts';
import { arrangeBlocks } from '../flow/order.ts';
import { addEdges, passArguments } from './edges.ts';
import type { Selection } from './selection.ts';
import { pairSiblings } from './siblings.ts';
import { mustRun } from './survey.ts';

/** Translates one IR instruction. A rule for a terminator ends with exactly one instruction that leaves the block. */
export type Rule<S extends Selection> = (s: S, value: Value) => void;

/** A target's rules of instruction selection. */
export interface SelectionRules<S extends Selection> {
  /** The rule for an instruction. Without one, the instruction gets a located error. */
  ruleFor(s: S, value: Value): Rule<S> | undefined;
  /** Writes the start of the function, usually with `receiveParameters`. It runs after all other rules. */
  selectEntry(s: S): void;
  /** Translates a call and the `return` after it as a jump. */
  selectTailCall: Rule<S>;
  /** The operations whose rules also compute their entry in `siblings`: `Trait.Division`, `Trait.OverflowTest` or both. */
  readonly withSiblings?: Trait;
  /** A reason of the target's own why a call cannot be a jump, as a clause that can follow "as". */
  findTailCallObstacle?(s: S, call: Value): string | undefined;
}

/** The rules by operation, from rows that each give one rule to some operations. */
export function ruleTable<S extends Selection>(
  rows: readonly (readonly [readonly Op[], Rule<S>])[],
): readonly (Rule<S> | undefined)[] {
  const table = new Array<Rule<S> | undefined>(OP_COUNT).fill(undefined);
  for (const [ops, rule] of rows) for (const op of ops) table[op] = rule;
  return table;
}

const ENDINGS: Readonly<Partial<Record<Op, Ending>>> = {
  [Op.Jump]: Ending.Jump,
  [Op.Branch]: Ending.Branch,
  [Op.JumpTable]: Ending.Table,
  [Op.Return]: Ending.Return,
};

/** A naked function has no frame, so its parameters stay where they arrive and only its assembly is kept. */
function isKeptWhenNaked(s: Selection, value: Value): boolean {
  const { fn } = s;
  const op = fn.op(value);
  const isConstant = (input: Value): boolean => isLeaf(fn.op(input)) && fn.op(input) !== Op.Slot;
  if (op === Op.Assembly && fn.operands(value).every(isConstant)) return true;
  if (op === Op.Jump || op === Op.Return || op === Op.Trap || op === Op.Unreachable) return true;
  if ((op === Op.Store || op === Op.Copy) && fn.op(fn.operand(value, 1)) === Op.Parameter) return false;
  throw s.error('naked-function', `'${fn.name}' is naked, so its body may hold only assembly with constant operands`);
}

function isTranslated(s: Selection, value: Value): boolean {
  const { redundant, siblings, fn } = s;
  if (s.isNeeded(value) || mustRun(fn, value)) return redundant.size === 0 || !redundant.has(value);
  // An overflow test that is not needed has been absorbed by its branch, which has computed the sibling too.
  const sibling = hasTrait(fn.op(value), Trait.Division) ? siblings.get(value) : undefined;
  return sibling !== undefined && s.isNeeded(sibling);
}

function selectBlock<S extends Selection>(s: S, rules: SelectionRules<S>, source: Block): void {
  const { fn, code } = s;
  const block = s.blockFor(source);
  const isNaked = fn.attributes.naked === true;
  /** Where each IR instruction's code starts, from the last IR instruction to the first. */
  const starts = [code.instructionCount];
  const tailCall = tailCallBefore(s, source.last, rules.findTailCallObstacle);
  block.ending = ENDINGS[fn.op(source.last)] ?? Ending.DeadEnd;
  for (let value = tailCall || source.last; value; value = fn.previous(value)) {
    if (!isTranslated(s, value)) continue;
    s.moveTo(block, value);
    if (isNaked && !isKeptWhenNaked(s, value)) continue;
    const op = fn.op(value);
    const rule = value === tailCall ? rules.selectTailCall : rules.ruleFor(s, value);
    if (!rule) throw s.error('unsupported-operation', `${s.unit.machine.name} has no '${opInfo(op).name}'`);
    if (hasTrait(op, Trait.Terminator)) passArguments(s, source);
    rule(s, value);
    starts.push(code.instructionCount);
  }
  if (source === fn.entry && !isNaked) {
    s.moveTo(block, NO_VALUE);
    rules.selectEntry(s);
    starts.push(code.instructionCount);
  }
  for (let index = starts.length - 1; index > 0; index--) {
    for (let instruction = starts[index - 1]; instruction < starts[index]; instruction++)
      block.instructions.push(instruction);
  }
}

/** Translates a legalised function to machine instructions over virtual registers, and gives the selection back. */
export function selectFunction<S extends Selection>(s: S, rules: SelectionRules<S>): S {
  const { fn } = s;
  const sources = new Map(fn.blocks.map((block) => [s.blockFor(block), block]));
  addEdges(s);
  const ranked = arrangeBlocks(s.code, s.unit.optimizes);
  if (s.unit.optimizes && rules.withSiblings) pairSiblings(s, rules.withSiblings);
  if (!fn.attributes.naked) placeParameters(s);
  // A definition comes before its users in reverse postorder, so walking backwards meets the users first.
  for (let rank = ranked.length - 1; rank >= 0; rank--) selectBlock(s, rules, sources.get(ranked[rank]) as Block);
  return s;
}
