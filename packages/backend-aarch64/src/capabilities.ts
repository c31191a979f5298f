import { findTailCallObstacle } from '@callframe/codegen';
import { bitsOf, type Capabilities, hasTrait, isComparison, Op, type Signature, Trait, Type } from '@callframe/ir';
import { MACHINE } from './machine.ts';
import { LONGEST_UNROLLED } from './select/memory.ts';
import { costOfVectorOperation } from './select/vectors.ts';

/** These read all 32 or 64 bits of a register, so legalisation must first widen a narrower integer. */
const READS_WHOLE =
  Trait.Division | Trait.Shift | Trait.Rotation | Trait.BitCount | Trait.OverflowTest | Trait.Conditional;

function supports(op: Op, type: Type, from: Type): boolean {
  // An `f128` is only ever moved.
  if (type === Type.F128 || from === Type.F128) return op === Op.Assembly || (op === Op.Select && bitsOf(from) >= 32);
  switch (op) {
    case Op.Switch:
      return false;
    case Op.ByteSwap:
      return type !== Type.I8;
    case Op.FToS:
    case Op.FToU:
      return bitsOf(type) >= 32;
    case Op.SToF:
    case Op.UToF:
    case Op.SMulHigh:
    case Op.UMulHigh:
    case Op.Select:
      return bitsOf(from) >= 32;
    default:
      return bitsOf(from) >= 32 || !(isComparison(op) || hasTrait(op, READS_WHOLE));
  }
}

const planned = (signature: Signature) => ({ signature, plan: MACHINE.plan(signature) });

/** What the backend does itself. */
export const CAPABILITIES: Capabilities = {
  widestInteger: Type.I64,
  floats: [Type.F32, Type.F64, Type.F128],
  vectors: { bits: 128, registers: 23, cost: costOfVectorOperation },
  aggregates: true,
  variadics: true,
  longestOwnCopy: LONGEST_UNROLLED,
  processor: { registers: 28, scales: [2, 4, 8] },
  tailCalls: (caller, call) => !findTailCallObstacle(MACHINE.stackAlignment, planned(caller), planned(call)),
  features: [
    'sections',
    'stack-protector',
    'threads',
    'several-results',
    'overflow-tests',
    'frame-addresses',
    'prefetch',
    'i128-signatures',
  ],
  supports,
};
