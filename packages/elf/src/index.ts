export { type Archive, type ArchiveMember, isArchive, readArchive, writeArchive } from './archive.ts';
export type { Executable, ExecutableSection, ExecutableSymbol, Segment } from './executable.ts';
export { isElf } from './format/elf-reader.ts';
export { type LinkedSymbol, type LinkInput, type LinkOptions, type LinkResult, link } from './link/link.ts';
export { LinkError, type LinkProblem, type SymbolReference } from './link/link-error.ts';
export {
  type ObjectFile,
  type ObjectSymbol,
  type Relocation,
  type Section,
  SectionFlag,
  SectionType,
} from './object.ts';
export { readExecutable } from './read-executable.ts';
export { readObject } from './read-object.ts';
export type { Assembly, FunctionUnwind, LineRow, SourceLine, UnwindRule } from './tables/assembly.ts';
export { completeObject } from './tables/complete-object.ts';
export { writeObject } from './write-object.ts';
