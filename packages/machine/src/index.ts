export { type Fault, type FaultKind, isLoadError, LoadError, type StackFrame } from './fault.ts';
export type { DirectoryEntry, FileError, FileStatus, FileSystem, Host, OpenFile, OpenMode } from './host.ts';
export type { CallObserver, CodeSymbol, Machine, MachineOptions, Register, Snapshot, Stop } from './machine.ts';
export { MemoryHost } from './memory-host.ts';
export { runInSlices, type SliceOptions } from './slices.ts';
