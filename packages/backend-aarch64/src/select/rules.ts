// The table from operations to the rules that translate them.
import {
  type FunctionInputs,
  lookUpThreadLocals,
  ruleTable,
  type SelectionRules,
  selectFunction,
  type Unit,
} from '@callframe/codegen';
import { alignUp, hasTrait, instructionOps, Op, Trait } from '@callframe/ir';
import { selectAssembly } from './assembly.ts';
import * as atomics from './atomics.ts';
import { selectCall, selectEntry, selectReturn, selectTailCall } from './calls.ts';
import { selectBranch, selectComparison, selectSelect } from './conditions.ts';
import { FLOAT_MNEMONICS, selectFloatOperation } from './floats.ts';
import * as flow from './flow.ts';
import * as integers from './integers.ts';
import * as memory from './memory.ts';
import { Selector } from './selector.ts';
import { selectVaStart, VariadicFetcher } from './variadics.ts';
import { hasVectorRule, selectVectorOperation } from './vectors.ts';

const FLAG_SETTERS = Trait.IntegerComparison | Trait.FloatComparison | Trait.OverflowTest;

const BY_OPERATION = ruleTable<Selector>([
  [[Op.Add, Op.Offset], integers.selectAdd],
  [[Op.Sub], integers.selectSubtract],
  [[Op.Mul], integers.selectMultiply],
  [[Op.SMulHigh, Op.UMulHigh], integers.selectMultiplyHigh],
  [[Op.SDiv, Op.UDiv, Op.SRem, Op.URem], integers.selectDivide],
  [[Op.And, Op.Or, Op.Xor], integers.selectBitwise],
  [[Op.Shl, Op.LShr, Op.AShr, Op.Rotl, Op.Rotr], integers.selectShift],
  [[Op.Neg, Op.Not], integers.selectNegation],
  [[Op.Clz, Op.Ctz, Op.Popcount], integers.selectBitCount],
  [[Op.ByteSwap], integers.selectByteSwap],
  [[Op.SExt, Op.ZExt, Op.IntToPtr], integers.selectExtension],
  [[...FLOAT_MNEMONICS.keys()], selectFloatOperation],
  [instructionOps().filter((op) => hasTrait(op, FLAG_SETTERS)), selectComparison],
  [[Op.Select], selectSelect],
  [[Op.Load], memory.selectLoad],
  [[Op.Store], memory.selectStore],
  [[Op.Prefetch], memory.selectPrefetch],
  [[Op.Copy], memory.selectCopy],
  [[Op.Fill], memory.selectFill],
  [[Op.AtomicLoad], atomics.selectAtomicLoad],
  [[Op.AtomicStore], atomics.selectAtomicStore],
  [[Op.AtomicUpdate, Op.CompareExchange], atomics.selectExclusiveLoop],
  [[Op.Fence], atomics.selectFence],
  [[Op.Call], selectCall],
  [[Op.VaStart], selectVaStart],
  [[Op.Assembly], selectAssembly],
  // The instruction that has several results fills in the register of each.
  [[Op.Result], () => {}],
  [[Op.Alloca], flow.selectAlloca],
  [[Op.StackSave], flow.selectStackSave],
  [[Op.StackRestore], flow.selectStackRestore],
  [[Op.FrameAddress], flow.selectFrameAddress],
  [[Op.ReturnAddress], flow.selectReturnAddress],
  [[Op.SetJump], flow.selectSetJump],
  [[Op.LongJump], flow.selectLongJump],
  [[Op.Jump], flow.selectJump],
  [[Op.Branch], selectBranch],
  [[Op.JumpTable], flow.selectJumpTable],
  [[Op.Return], selectReturn],
  [[Op.Trap, Op.Unreachable], flow.selectDeadEnd],
]);

const RULES: SelectionRules<Selector> = {
  ruleFor: (s, value) => (hasVectorRule(s, value) ? selectVectorOperation : BY_OPERATION[s.fn.op(value)]),
  selectEntry,
  selectTailCall,
  withSiblings: Trait.Division | Trait.OverflowTest,
};

/** Translates a legalised function to instructions over virtual registers. */
export function selectInstructions(unit: Unit, inputs: FunctionInputs): Selector {
  new VariadicFetcher(unit, inputs.fn).expandAll();
  lookUpThreadLocals(unit, inputs.fn);
  const s = selectFunction(new Selector(unit, inputs), RULES);
  // What `alloca` gives starts where the outgoing arguments end, so that must be aligned too.
  if (s.frame.hasDynamicSize) s.frame.outgoingSize = alignUp(s.frame.outgoingSize, unit.machine.stackAlignment);
  return s;
}
