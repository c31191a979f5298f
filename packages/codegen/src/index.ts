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
export type { Block, Edge, Loop } from './flow/graph.ts';
export { arrangeBlocks } from './flow/order.ts';
export { type FrameArea, type FrameItem, layOutFrame } from './frame.ts';
export {
  Access,
  COPY,
  FIRST_VIRTUAL,
  MachineCode,
  type Register,
  type RegisterClass,
  type RegisterFile,
} from './machine-code.ts';
