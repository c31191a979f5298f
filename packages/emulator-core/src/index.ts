export type { ProcessorMachine } from './embedding/embedded-emulator.ts';
export type { EmulatorOptions } from './emulator.ts';
export type { LinuxAbi } from './linux/abi.ts';
export type { CallConvention, StatusLayout } from './linux/call.ts';
export { loadLinux, startEmpty } from './linux/load.ts';
export { readProgram } from './linux/load-program.ts';
export type { Handlers } from './linux/process.ts';
export type { SignalFrames } from './linux/signals.ts';
export { Access, type AddressSpace } from './memory/address-space.ts';
export { GuestFault, hexadecimal, Signal } from './memory/guest-fault.ts';
export { offsetOf, pageSize, State } from './memory/layout.ts';
export { Builder } from './processor/builder.ts';
export {
  type Architecture,
  type Extent,
  type FunctionConvention,
  type InstructionFacts,
  type JumpTable,
  Processor,
  type RegisterAccess,
} from './processor/processor.ts';
