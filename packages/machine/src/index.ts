export { type Fault, type FaultKind, isLoadError, LoadError, type StackFrame } from './fault.ts';
export type { DirectoryEntry, FileError, FileStatus, FileSystem, Host, OpenFile, OpenMode } from './host.ts';
export type { ActiveFrame, Cell, Instruction, MemoryRegion, StackShape } from './inspection.ts';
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
} from './machine.ts';
export { MemoryHost } from './memory-host.ts';
export { runInSlices, type SliceOptions } from './slices.ts';
