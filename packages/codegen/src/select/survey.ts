import { Effect, Flag, hasEffect, hasTrait, type IrFunction, Op, Trait, type Value } from '@callframe/ir';
import type { FrameContents } from '../frame/contents.ts';
import type { Unit } from '../module/unit.ts';

/** What selection must know of a whole function before it starts. */
export interface Survey {
  /** By value: a number that two instructions share only if nothing between them can change memory. */
  readonly memoryVersions: Int32Array;
  readonly hasAssembly: boolean;
  readonly overwritesArguments: boolean;
}

/** Whether an instruction must run even if nothing uses its result. */
export function mustRun(fn: IrFunction, value: Value): boolean {
  return hasEffect(fn.op(value), Effect.Writes | Effect.Pinned) || (fn.flags(value) & Flag.Volatile) !== 0;
}

/**
 * Fills in `memoryVersions`, and tells `frame` what kind it must be. Every block ends in a terminator, which must run
 * and so starts a new version: a load is never folded into another block.
 */
export function survey(unit: Unit, fn: IrFunction, frame: FrameContents, memoryVersions: Int32Array): Survey {
  let version = 0;
  let hasAssembly = false;
  let overwritesArguments = false;
  for (const block of fn.blocks) {
    for (let value = block.first; value; value = fn.next(value)) {
      const op = fn.op(value);
      memoryVersions[value] = version;
      if (mustRun(fn, value)) version++;
      if (hasTrait(op, Trait.DynamicStack)) frame.hasDynamicSize = true;
      if (op === Op.SetJump || op === Op.FrameAddress || op === Op.ReturnAddress) frame.hasPointer = true;
      if (op === Op.Assembly) hasAssembly = true;
      if (op !== Op.Call) continue;
      const plan = unit.planOfCall(fn, value);
      if (plan.alignment > unit.machine.stackAlignment) frame.hasPointer = true;
      if (plan.stackSize > 0 && fn.flags(value) & (Flag.Tail | Flag.MustTail)) overwritesArguments = true;
    }
  }
  frame.hasPointer ||= frame.hasDynamicSize || unit.keepsFramePointer;
  return { memoryVersions, hasAssembly, overwritesArguments };
}
