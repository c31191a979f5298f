/** A stretch of one line of a source file. Lines and columns count from 1; a column counts bytes, after any BOM. */
export interface SourceRange {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** In bytes; 1 if absent. */
  readonly length?: number;
}

/** A remark that explains a diagnostic: an earlier declaration, a macro expansion, a way to mend it. */
export interface DiagnosticNote {
  readonly message: string;
  readonly range?: SourceRange;
}

/** Something to tell the author of a program. */
export interface Diagnostic extends DiagnosticNote {
  readonly severity: 'error' | 'warning';
  /** A stable name for the kind of problem, such as `undeclared-identifier`. */
  readonly code: string;
  readonly notes?: readonly DiagnosticNote[];
}

/** Thrown when input is rejected. Any other exception out of Callframe is a bug in Callframe. */
export class CompileError extends Error {
  override readonly name = 'CompileError';
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(({ range, message }) => formatPlace(range) + message).join('\n'));
    this.diagnostics = diagnostics;
  }
}

/** A `CompileError` that holds one error. */
export function compileError(
  code: string,
  message: string,
  range?: SourceRange,
  notes?: readonly DiagnosticNote[],
): CompileError {
  return new CompileError([{ severity: 'error', code, message, range, notes }]);
}

/** Unlike `instanceof`, this also knows errors from a plug-in that brings its own copy of this package. */
export function isCompileError(thrown: unknown): thrown is CompileError {
  return thrown instanceof Error && thrown.name === 'CompileError';
}

export function formatPlace(range: SourceRange | undefined): string {
  return range ? `${range.file}:${range.line}:${range.column}: ` : '';
}
