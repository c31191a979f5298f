import type { Value } from '@callframe/ir';
import { allocateRegisters } from '../allocate/allocate.ts';
import { type Allocation, OutOfRegisters } from '../allocate/allocation.ts';
import { checkAllocation } from '../allocate/check.ts';
import { allocateQuickly } from '../allocate/quick.ts';
import { BlockOrder, type PlacedBlock } from '../emit/block-order.ts';
import { Frame } from '../frame/frame.ts';
import { predictFrame, shrinkWrap } from '../frame/shrink-wrap.ts';
import type { Register } from '../machine-code.ts';
import type { Selection } from '../select/selection.ts';

/** A function that is ready to be written. It belongs to no stream, and may be written to several. */
export interface CompiledFunction<S extends Selection = Selection> {
  readonly selection: S;
  readonly allocation: Allocation;
  readonly frame: Frame;
  readonly order: readonly PlacedBlock[];
  /** Whether the frame is built on edges instead of at the entry. */
  readonly isShrinkWrapped: boolean;
  /** The registers that a call of the function may change, if its callers may rely on that. */
  readonly clobbers: readonly Register[] | undefined;
}

function allocate(s: Selection): Allocation {
  const { code, unit, fn, frame } = s;
  const { rules } = s.plan;
  const file = frame.hasPointer ? rules.registerFileWithFramePointer : rules.registerFile;
  const isReentered = fn.attributes.reentered;
  try {
    const allocation = unit.optimizes
      ? allocateRegisters(code, file, { isReentered, needsFrame: predictFrame(code, frame) })
      : allocateQuickly(code, file, { isReentered });
    if (unit.options.verify) checkAllocation(code, file, allocation);
    return allocation;
  } catch (error) {
    if (!(error instanceof OutOfRegisters)) throw error;
    const origin = code.origins[error.instruction] as Value;
    throw s.error('out-of-registers', `this needs more registers than ${unit.machine.name} has`, origin);
  }
}

/** Allocates the registers of a function whose instructions are selected, and lays out its frame and its blocks. */
export function compileFunction<S extends Selection>(selection: S): CompiledFunction<S> {
  const { code, unit, fn, plan } = selection;
  const allocation = allocate(selection);
  const hidden = selection.hiddenClobbers(allocation).filter((each) => !allocation.changedRegisters.includes(each));
  const changed =
    hidden.length > 0 ? allocation.changedRegisters.concat(hidden).sort((a, b) => a - b) : allocation.changedRegisters;
  const frame = new Frame(selection, allocation.spillSlots, changed);
  const wrapping = shrinkWrap(code, selection.frame, allocation, frame);
  const { order } = new BlockOrder(code, allocation, wrapping, unit.optimizes, frame.savedWords.length);
  // Assembly often changes registers without saying so, where the convention allows that.
  const isKnown = unit.optimizesCalls && fn.linkage === 'internal' && !selection.hasAssembly;
  // The call instruction itself changes the link register.
  const isChanged = (register: Register): boolean =>
    register === unit.machine.linkRegister || changed.includes(register) || selection.tailClobbers.has(register);
  const clobbers = isKnown ? plan.rules.clobbered.filter(isChanged) : undefined;
  return { selection, allocation, frame, order, isShrinkWrapped: wrapping !== undefined, clobbers };
}
