export {
  CompileError,
  compileError,
  type Diagnostic,
  type DiagnosticNote,
  isCompileError,
  type SourceRange,
} from './diagnostic.ts';
export { formatDiagnostic } from './format.ts';
