import {
  type Allocation,
  allocateQuickly,
  allocateRegisters,
  checkAllocation,
  OutOfRegisters,
} from '@callframe/codegen';
import type { FrameDescription, FrameSlot, IrFunction } from '@callframe/ir';
import { Field } from '../code/code.ts';
import { scratchVector } from '../code/registers.ts';
import { DebugInfo } from '../debug/debug-info.ts';
import { describeFrame, describeResult } from '../emit/describe-frame.ts';
import { Frame } from '../emit/frame.ts';
import { FunctionWriter, type Landmarks } from '../emit/function-writer.ts';
import { foreseeFrame } from '../emit/shrink-wrap.ts';
import { selectFunction } from '../select/select-function.ts';
import type { Selector } from '../select/selector.ts';
import { expandVaArgs } from '../select/variadics.ts';
import { writeData } from './data.ts';
import { writePropertyNote } from './property-note.ts';
import { writeRoutines } from './routines.ts';
import type { Unit } from './unit.ts';

/** A frame description whose offsets are still labels. */
export interface FrameDraft extends Landmarks {
  readonly name: string;
  readonly slots: readonly FrameSlot[];
  readonly result: FrameDescription['result'];
}

function allocate(s: Selector): Allocation {
  const { code, unit, fn } = s;
  const { rules } = s.plan;
  const file = s.hasFramePointer ? rules.registerFileWithFramePointer : rules.registerFile;
  const isReentered = fn.attributes.reentered;
  try {
    const allocation = unit.optimizes
      ? allocateRegisters(code, file, { isReentered, needsFrame: foreseeFrame(s) })
      : allocateQuickly(code, file, { isReentered });
    if (unit.options.verify) checkAllocation(code, file, allocation);
    return allocation;
  } catch (error) {
    if (!(error instanceof OutOfRegisters)) throw error;
    s.origin = code.field(error.instruction, Field.Origin) >> 1;
    throw s.error('out-of-registers', `this needs more registers than ${unit.architecture.name} has`);
  }
}

function compileFunction(unit: Unit, fn: IrFunction, drafts: FrameDraft[], debugInfo: DebugInfo | undefined): void {
  expandVaArgs(unit.architecture, unit.module, fn);
  const selector = selectFunction(unit, fn);
  const allocation = allocate(selector);
  // Assembly often changes registers without saying so, where the convention allows that.
  if (unit.optimizes && !unit.checksFrames && fn.linkage === 'internal' && !selector.hasAssembly) {
    const scratch = 1 << scratchVector(selector.word);
    unit.callees.changedRegisters.set(fn.name, allocation.changedRegisters | selector.changedAfterLeaving | scratch);
  }
  const frame = new Frame(selector, allocation);
  const writer = new FunctionWriter(selector, allocation, frame);
  writer.write();
  writer.writeJumpTables();
  debugInfo?.addFunction(selector, frame, writer.landmarks);
  if (unit.describesFrames)
    drafts.push({
      name: fn.name,
      slots: describeFrame(selector, frame),
      result: describeResult(selector),
      ...writer.landmarks,
    });
}

/** Writes a legalised module to the unit's stream. Gives its frames if the unit describes them. */
export function compileModule(unit: Unit): FrameDraft[] {
  const drafts: FrameDraft[] = [];
  const debugInfo = unit.options.debug ? new DebugInfo(unit) : undefined;
  for (const fn of unit.module.functions) compileFunction(unit, fn, drafts, debugInfo);
  writeRoutines(unit);
  unit.writeConstants();
  writeData(unit);
  writePropertyNote(unit);
  debugInfo?.write();
  return drafts;
}
