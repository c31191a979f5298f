import { arrangeBlocks } from '@callframe/codegen';
import {
  type Block,
  Effect,
  Flag,
  type IrFunction,
  instructionOps,
  Op,
  opInfo,
  sizeOf,
  type Value,
} from '@callframe/ir';
import { MOST_UNROLLED_PAGES, PAGE_SIZE } from '../emit/stack-probes.ts';
import type { Unit } from '../program/unit.ts';
import { selectAssembly } from './assembly.ts';
import { selectCall, selectTailCall, tailCallBefore } from './calls.ts';
import { selectComparison, selectSelect } from './conditions.ts';
import { placeParameters, receiveParameters, selectReturn } from './entry.ts';
import { selectBitcast, selectFloatArithmetic, selectFloatConversion } from './floats.ts';
import { addEdges, selectBranch, selectJump, selectJumpTable, selectTrap, selectUnreachable } from './flow.ts';
import * as integers from './integers.ts';
import { selectLongJump, selectSetJump } from './long-jumps.ts';
import * as memory from './memory.ts';
import { PAIR_RULES } from './pairs.ts';
import { Selector, STACK_ALIGNMENT } from './selector.ts';
import { selectVaStart } from './variadics.ts';

type Rule = (s: Selector, value: Value) => void;

function from(first: Op, last: Op): Op[] {
  return instructionOps().filter((op) => op >= first && op <= last);
}

const ROWS: readonly (readonly [readonly Op[], Rule])[] = [
  [[Op.Add, Op.Offset], integers.selectAdd],
  [[Op.Sub], integers.selectSubtract],
  [[Op.Mul], integers.selectMultiply],
  [[Op.SMulHigh, Op.UMulHigh], integers.selectMultiplyHigh],
  [from(Op.SDiv, Op.URem), integers.selectDivide],
  [from(Op.And, Op.Xor), integers.selectBitwise],
  [from(Op.Shl, Op.Rotr), integers.selectShift],
  [[Op.Neg, Op.Not], integers.selectUnary],
  [[Op.Clz, Op.Ctz], integers.selectBitScan],
  [[Op.ByteSwap], integers.selectByteSwap],
  [[Op.SExt, Op.ZExt, Op.PtrToInt, Op.IntToPtr], integers.selectExtend],
  [from(Op.FAdd, Op.FSqrt), selectFloatArithmetic],
  [[Op.FExt, Op.FTrunc, Op.SToF, Op.FToS], selectFloatConversion],
  [[Op.Bitcast], selectBitcast],
  [from(Op.Eq, Op.FGe), selectComparison],
  [[Op.Select], selectSelect],
  [[Op.Load], memory.selectLoad],
  [[Op.Store], memory.selectStore],
  [[Op.Copy], memory.selectCopy],
  [[Op.Fill], memory.selectFill],
  [[Op.Alloca], memory.selectAlloca],
  [[Op.StackSave], memory.selectStackSave],
  [[Op.StackRestore], memory.selectStackRestore],
  [[Op.Call], selectCall],
  [[Op.VaStart], selectVaStart],
  [[Op.SetJump], selectSetJump],
  [[Op.LongJump], selectLongJump],
  [[Op.Assembly], selectAssembly],
  // The assembly before it fills in its register.
  [[Op.Result], () => {}],
  [[Op.Jump], selectJump],
  [[Op.Branch], selectBranch],
  [[Op.JumpTable], selectJumpTable],
  [[Op.Return], selectReturn],
  [[Op.Trap], selectTrap],
  [[Op.Unreachable], selectUnreachable],
];

const RULES = new Array<Rule | undefined>(Op.Unreachable + 1).fill(undefined);
for (const [ops, rule] of ROWS) for (const op of ops) RULES[op] = rule;

/** By operation: whether it must run even if nothing uses its result. */
const ACTS = new Uint8Array(Op.Unreachable + 1);
for (const op of instructionOps()) ACTS[op] = opInfo(op).effects & (Effect.Writes | Effect.Pinned);

/** Numbers the epochs, and finds out what kind of frame the function needs. */
function survey(s: Selector): void {
  const { fn, epochs, unit } = s;
  let epoch = 0;
  for (const block of fn.blocks) {
    for (let value = block.first; value; value = fn.next(value)) {
      const op = fn.op(value);
      epochs[value] = epoch;
      if (ACTS[op] || fn.flags(value) & Flag.Volatile) epoch++;
      if (op < Op.Alloca || op > Op.SetJump) continue;
      if (op <= Op.StackRestore) s.hasDynamicStack = true;
      if (op === Op.SetJump) s.hasFramePointer = true;
      if (op !== Op.Call) continue;
      const plan = unit.callees.planOfCall(fn, value);
      if (plan.alignment > STACK_ALIGNMENT) s.hasFramePointer = true;
      if (plan.stackSize > 0 && fn.flags(value) & (Flag.Tail | Flag.MustTail)) s.overwritesArguments = true;
    }
  }
  // A loop of probes moves the stack pointer in a way that only rules based on the frame pointer can describe.
  const sizeOfSlots = (): number => fn.slots.reduce((sum, { type }) => sum + sizeOf(unit.architecture.layout, type), 0);
  s.hasFramePointer ||= s.hasDynamicStack || unit.keepsFramePointer;
  s.hasFramePointer ||= unit.probesStack && sizeOfSlots() > MOST_UNROLLED_PAGES * PAGE_SIZE;
}

/** A naked function has no frame, so its parameters stay where they arrive and only its assembly is kept. */
function isKeptWhenNaked(s: Selector, value: Value): boolean {
  const { fn } = s;
  const op = fn.op(value);
  const storesParameter = (op === Op.Store || op === Op.Copy) && fn.op(fn.operand(value, 1)) === Op.Parameter;
  if (op === Op.Assembly && fn.operands(value).every((input) => fn.op(input) <= Op.Symbol)) return true;
  if (op === Op.Jump || op === Op.Return || op >= Op.Trap) return true;
  if (storesParameter) return false;
  throw s.error('naked-function', `'${fn.name}' is naked, so its body may hold only assembly with constant operands`);
}

function selectBlock(s: Selector, block: Block): void {
  const { fn, code } = s;
  const isNaked = fn.attributes.naked === true;
  /** Where each IR instruction's code starts, from the last to the first. */
  const starts = [code.instructionCount];
  const tailCall = tailCallBefore(s, block.last);
  s.block = s.blockFor(block);
  for (let value = tailCall || block.last; value; value = fn.previous(value)) {
    const op = fn.op(value);
    if (!ACTS[op] && !s.isNeeded(value) && !(fn.flags(value) & Flag.Volatile)) continue;
    s.origin = value;
    s.keepsFlags = false;
    if (isNaked && !isKeptWhenNaked(s, value)) continue;
    const rule = value === tailCall ? selectTailCall : (s.isPair(value) && PAIR_RULES[op]) || RULES[op];
    if (!rule) throw s.error('unsupported-operation', `${s.unit.architecture.name} has no '${opInfo(op).name}'`);
    rule(s, value);
    starts.push(code.instructionCount);
  }
  if (block === fn.entry && !isNaked) {
    s.origin = 0;
    s.keepsFlags = false;
    receiveParameters(s);
    starts.push(code.instructionCount);
  }
  const { instructions } = s.block;
  for (let index = starts.length - 1; index > 0; index--) {
    for (let instruction = starts[index - 1]; instruction < starts[index]; instruction++)
      instructions.push(instruction);
  }
}

/** Translates a legalised function to x86 instructions over virtual registers, in the unit's `code`. */
export function selectFunction(unit: Unit, fn: IrFunction): Selector {
  const s = new Selector(unit, fn);
  const sources = new Map(fn.blocks.map((block) => [s.blockFor(block), block]));
  survey(s);
  addEdges(s);
  const ranked = arrangeBlocks(s.code, unit.optimizes);
  if (!fn.attributes.naked) placeParameters(s);
  // Users come after what they use in reverse postorder, so going against it meets them first.
  for (let rank = ranked.length - 1; rank >= 0; rank--) selectBlock(s, sources.get(ranked[rank]) as Block);
  return s;
}
