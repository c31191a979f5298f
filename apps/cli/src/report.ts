import { writeSync } from 'node:fs';
import { readFile } from '@callframe/driver/node';
import { type Diagnostic, formatDiagnostic, isCompileError } from '@callframe/ir';
import { isLoadError } from '@callframe/machine';
import { nodeHost } from '@callframe/machine/node';
import { CommanderError } from 'commander';

/** The command line makes no sense. */
export class UsageError extends Error {}

/** The input was rejected, and the reasons have been printed. */
export class Rejection extends Error {}

const BROKEN_PIPE_STATUS = 141;

/** Writes at once, so that the order of the two streams is kept. */
export function print(stream: 'stdout' | 'stderr', content: string | Uint8Array): void {
  nodeHost().write(stream, typeof content === 'string' ? new TextEncoder().encode(content) : content);
}

export function printDiagnostics(diagnostics: readonly Diagnostic[], readSource = readFile): void {
  for (const diagnostic of diagnostics) print('stderr', formatDiagnostic(diagnostic, readSource));
}

/** Shows a stage on the terminal's last line, once the process has run long enough for anyone to wonder. */
export function showProgress(stage: string | undefined): void {
  if (performance.now() > 700 && process.stderr.isTTY) writeSync(2, `\r\x1b[K${stage ? `${stage}…\r` : ''}`);
}

/** Says what went wrong. What is neither the user's doing nor the system's is a bug, and is thrown on. */
export function exitStatusFor(thrown: unknown): number {
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : 2;
  if (thrown instanceof Rejection) return 1;
  if (isCompileError(thrown)) {
    printDiagnostics(thrown.diagnostics);
    return 1;
  }
  if (!(thrown instanceof Error)) throw thrown;
  if ('code' in thrown && thrown.code === 'EPIPE') return BROKEN_PIPE_STATUS;
  if (!(thrown instanceof UsageError || isLoadError(thrown) || 'syscall' in thrown)) throw thrown;
  print('stderr', `error: ${thrown.message}\n`);
  return thrown instanceof UsageError ? 2 : 1;
}
