import { CompileError, type Diagnostic, type DiagnosticNote } from '@callframe/ir/diagnostics';
import { LIMITS } from './limits.ts';
import { NOWHERE, type Position, type SourceMap } from './source-map.ts';
import type { WarningName } from './warning-names.ts';
import type { Warnings } from './warnings.ts';

/** A remark on a diagnostic, which may point somewhere else. */
export interface Remark {
  readonly message: string;
  readonly position?: Position;
}

/** Collects the diagnostics of one translation unit. */
export class Reporter {
  readonly diagnostics: Diagnostic[] = [];
  readonly warnings: Warnings;
  errorCount = 0;
  /** Set by `__extension__`, until the end of the current top-level declaration. */
  allowsExtensions = false;
  private readonly sources: SourceMap;
  private lastErrorPosition: Position = NOWHERE;

  constructor(sources: SourceMap, warnings: Warnings) {
    this.warnings = warnings;
    this.sources = sources;
  }

  /** A second error at the same place is taken for a consequence of the first, and dropped. */
  error(position: Position, code: string, message: string, remark?: Remark): void {
    if (position === this.lastErrorPosition && position !== NOWHERE) return;
    this.lastErrorPosition = position;
    if (this.errorCount === LIMITS.errors) this.fatal(position, 'too-many-errors', 'too many errors; stopping here');
    this.add('error', position, code, message, remark);
  }

  /** Warnings in system headers are dropped, since the user cannot act on them. */
  warning(position: Position, code: WarningName, message: string, remark?: Remark): void {
    const severity = this.sources.isSystem(position) ? undefined : this.warnings.severity(code, position);
    if (severity === 'error') this.error(position, code, message, remark);
    else if (severity) this.add(severity, position, code, message, remark);
  }

  /** For what ISO C forbids and GNU C allows. It is silent without `-pedantic`. */
  extension(position: Position, message: string): void {
    if (!this.allowsExtensions) this.warning(position, 'pedantic', message);
  }

  /** Reports an error and stops the translation. */
  fatal(position: Position, code: string, message: string, remark?: Remark): never {
    this.add('error', position, code, message, remark);
    throw new CompileError(this.diagnostics);
  }

  throwIfFailed(): void {
    if (this.errorCount > 0) throw new CompileError(this.diagnostics);
  }

  add(severity: Diagnostic['severity'], position: Position, code: string, message: string, remark?: Remark): void {
    this.diagnostics.push(this.describe(severity, position, code, message, remark));
    if (severity === 'error') this.errorCount++;
  }

  /** Makes a diagnostic without reporting it. */
  describe(
    severity: Diagnostic['severity'],
    position: Position,
    code: string,
    message: string,
    remark?: Remark,
  ): Diagnostic {
    const { sources } = this;
    const notes: DiagnosticNote[] = position === NOWHERE ? [] : sources.backtrace(position);
    if (remark)
      notes.push({ message: remark.message, range: remark.position ? sources.range(remark.position) : undefined });
    const range = position === NOWHERE ? undefined : sources.range(position);
    return { severity, code, message, range, notes };
  }
}
