// The table from operations to the rules that translate them.

import {
  type FunctionInputs,
  lookUpThreadLocals,
  ruleTable,
  type SelectionRules,
  selectFunction,
} from '@callframe/codegen';
import { hasTrait, instructionOps, isLanewise, Op, sizeOf, Trait } from '@callframe/ir';
import { MOST_UNROLLED_PAGES, PAGE_SIZE } from '../code/stack-probes.ts';
import type { X86Unit } from '../program/unit.ts';
import { selectAssembly } from './assembly.ts';
import * as atomics from './atomics.ts';
import { findTailCallObstacle, selectCall, selectTailCall } from './calls.ts';
import { selectComparison, selectSelect } from './conditions.ts';
import { selectEntry, selectReturn } from './entry.ts';
import { selectBitcast, selectFloatArithmetic, selectFloatConversion } from './floats.ts';
import { selectBranch, selectJump, selectJumpTable, selectTrap, selectUnreachable } from './flow.ts';
import * as integers from './integers.ts';
import { selectLongJump, selectSetJump } from './long-jumps.ts';
import * as memory from './memory.ts';
import { PAIR_RULES } from './pairs.ts';
import { Selector } from './selector.ts';
import { selectVaStart, X86ArgumentFetcher } from './variadics.ts';
import { selectVectorOperation } from './vectors.ts';

const FLAG_SETTERS = Trait.IntegerComparison | Trait.FloatComparison | Trait.OverflowTest;
const COMPARISONS = instructionOps().filter((op) => hasTrait(op, FLAG_SETTERS));

/** Operations are listed one by one and not by trait, so that a new one gets a located error and not another's rule. */
const BY_OPERATION = ruleTable<Selector>([
  [[Op.Add, Op.Offset], integers.selectAdd],
  [[Op.Sub], integers.selectSubtract],
  [[Op.Mul], integers.selectMultiply],
  [[Op.SMulHigh, Op.UMulHigh], integers.selectMultiplyHigh],
  [[Op.SDiv, Op.UDiv, Op.SRem, Op.URem], integers.selectDivide],
  [[Op.And, Op.Or, Op.Xor], integers.selectBitwise],
  [[Op.Shl, Op.LShr, Op.AShr, Op.Rotl, Op.Rotr], integers.selectShift],
  [[Op.Neg, Op.Not], integers.selectUnary],
  [[Op.Clz, Op.Ctz], integers.selectBitScan],
  [[Op.Popcount], integers.selectPopcount],
  [[Op.ByteSwap], integers.selectByteSwap],
  [[Op.SExt, Op.ZExt, Op.PtrToInt, Op.IntToPtr], integers.selectExtend],
  [[Op.FAdd, Op.FSub, Op.FMul, Op.FDiv, Op.FNeg, Op.FAbs, Op.FSqrt], selectFloatArithmetic],
  [[Op.FExt, Op.FTrunc, Op.SToF, Op.FToS], selectFloatConversion],
  [[Op.Bitcast], selectBitcast],
  [COMPARISONS, selectComparison],
  [[Op.Select], selectSelect],
  [[Op.Load], memory.selectLoad],
  [[Op.Store], memory.selectStore],
  [[Op.Prefetch], memory.selectPrefetch],
  [[Op.Copy], memory.selectCopy],
  [[Op.Fill], memory.selectFill],
  [[Op.Alloca], memory.selectAlloca],
  [[Op.StackSave], memory.selectStackSave],
  [[Op.StackRestore], memory.selectStackRestore],
  [[Op.FrameAddress], memory.selectFrameAddress],
  [[Op.ReturnAddress], memory.selectReturnAddress],
  [[Op.AtomicLoad], atomics.selectAtomicLoad],
  [[Op.AtomicStore], atomics.selectAtomicStore],
  [[Op.AtomicUpdate], atomics.selectAtomicUpdate],
  [[Op.CompareExchange], atomics.selectCompareExchange],
  [[Op.Fence], atomics.selectFence],
  [[Op.Call], selectCall],
  [[Op.VaStart], selectVaStart],
  [[Op.SetJump], selectSetJump],
  [[Op.LongJump], selectLongJump],
  [[Op.Assembly], selectAssembly],
  // The instruction that has several results fills in the register of each.
  [[Op.Result], () => {}],
  [[Op.Jump], selectJump],
  [[Op.Branch], selectBranch],
  [[Op.JumpTable], selectJumpTable],
  [[Op.Return], selectReturn],
  [[Op.Trap], selectTrap],
  [[Op.Unreachable], selectUnreachable],
]);

const RULES: SelectionRules<Selector> = {
  ruleFor(s, value) {
    const op = s.fn.op(value);
    if (hasTrait(op, Trait.Vector) || (s.hasVectors && isLanewise(op) && s.fn.worksOnVectors(value)))
      return selectVectorOperation;
    const forPair = s.isPair(value) ? PAIR_RULES[op] : undefined;
    return forPair ?? BY_OPERATION[op];
  },
  selectEntry,
  selectTailCall,
  findTailCallObstacle,
  withSiblings: Trait.Division | Trait.OverflowTest,
};

/** Translates a legalised function to x86 instructions over virtual registers. */
export function selectX86(unit: X86Unit, inputs: FunctionInputs): Selector {
  const { machine } = unit;
  new X86ArgumentFetcher(unit, inputs.fn).expandAll();
  lookUpThreadLocals(unit, inputs.fn);
  const s = new Selector(unit, inputs);
  if (unit.probesStack) {
    // A loop of probes moves the stack pointer in a way that only rules based on the frame pointer can describe.
    const slotsSize = s.fn.slots.reduce((sum, { type }) => sum + sizeOf(machine.layout, type), 0);
    s.frame.hasPointer ||= slotsSize > MOST_UNROLLED_PAGES * PAGE_SIZE;
  }
  return selectFunction(s, RULES);
}
