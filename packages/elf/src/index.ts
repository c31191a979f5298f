export type { Executable, ExecutableSection, ExecutableSymbol, Segment } from './executable.ts';
export {
  type ObjectFile,
  type ObjectSymbol,
  type Relocation,
  type Section,
  SectionFlag,
  SectionType,
} from './object.ts';
export type { Assembly, FunctionUnwind, LineRow, SourceLine, UnwindRule } from './tables/assembly.ts';
