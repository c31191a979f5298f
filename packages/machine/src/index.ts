export {
  type Address,
  type AddressRange,
  type Argument,
  CallError,
  type CallOptions,
  type DataSymbol,
  type GuestValue,
  type MachineControls,
  type MemoryAccess,
  type Signature,
  type SystemCall,
  typeOfArgument,
  type Unhook,
  type ValueType,
} from './controls.ts';
export { guestFiles } from './devices.ts';
export { type Fault, type FaultKind, isLoadError, LoadError, type StackFrame } from './fault.ts';
export {
  blankStatus,
  type DirectoryEntry,
  type FileError,
  type FileLock,
  type FileStatus,
  type FileSystem,
  type FileTimes,
  type LinkOptions,
  type OpenFile,
  type OpenMode,
} from './files.ts';
export { fillRandom, type Host, readStream, type StreamFile, type StreamName, writeStream } from './host.ts';
export type {
  ActiveFrame,
  CallModel,
  Cell,
  Instruction,
  ManagedCalls,
  MemoryRegion,
  ProcessorCalls,
  StackShape,
} from './inspection.ts';
export {
  type CallObserver,
  type CodeSymbol,
  isMachine,
  type Machine,
  type MachineOptions,
  type Process,
  type Register,
  type Snapshot,
  type Stop,
  type TranslationCache,
} from './machine.ts';
export { MemoryHost } from './memory-host.ts';
export { decodePath, encodePath } from './paths.ts';
export { runInSlices, type SliceOptions } from './slices.ts';
