export { type AllocationOptions, allocateRegisters } from './allocate/allocate.ts';
export {
  type Allocation,
  FIRST_SPILL_SLOT,
  isRegister,
  type Location,
  type Move,
  NOWHERE,
  OutOfRegisters,
} from './allocate/allocation.ts';
export { checkAllocation } from './allocate/check.ts';
export { allocateQuickly } from './allocate/quick.ts';
export { CallSite, type StackArgument } from './calls/call-site.ts';
export { locate } from './calls/locate.ts';
export type { Mover, Offsettable, OutgoingRegisters } from './calls/mover.ts';
export { receiveParameters, sendResult } from './calls/parameters.ts';
export {
  ArgumentPlaces,
  type CallingRules,
  type CallPlan,
  direct,
  inRegister,
  ON_STACK,
  type Part,
  type Passing,
} from './calls/plan.ts';
export { findTailCallObstacle } from './calls/tail-calls.ts';
export { ArgumentFetcher } from './calls/variadics.ts';
export { FunctionWriter } from './emit/function-writer.ts';
export { type Block, type Edge, Ending, type Loop } from './flow/graph.ts';
export { arrangeBlocks } from './flow/order.ts';
export { Anchor, type FrameContents, type FramePlace, type Local } from './frame/contents.ts';
export type { Frame, SavedRegister } from './frame/frame.ts';
export { type FrameArea, type FrameItem, layOutFrame } from './frame/layout.ts';
export type { UnwindWriter } from './frame/unwind.ts';
export type { RegisterMachine } from './machine.ts';
export { Access, COPY, FIRST_VIRTUAL, INTEGER_CLASS, MachineCode, Mark, type Register } from './machine-code.ts';
export type { CompiledFunction } from './module/compile-function.ts';
export { type CodeGenerator, generateModule } from './module/generate.ts';
export type { Output } from './module/output.ts';
export { calleeName } from './module/private-functions.ts';
export { type CodeOptions, relocationModelOf, Unit } from './module/unit.ts';
export type { RegisterClass, RegisterFile } from './register-file.ts';
export { forEachChunk } from './select/chunks.ts';
export { type Rule, ruleTable, type SelectionRules, selectFunction } from './select/select-function.ts';
export { type FunctionInputs, Selection } from './select/selection.ts';
export { isThreadLocalLookup, lookUpThreadLocals } from './select/thread-locals.ts';
export { hasZeroUpperHalf } from './select/upper-half.ts';
