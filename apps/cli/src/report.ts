import { fstatSync, writeSync } from 'node:fs';
import { inspect } from 'node:util';
import { readFile } from '@callframe/driver/node';
import { type Diagnostic, formatDiagnostic, isCompileError } from '@callframe/ir';
import { isLoadError } from '@callframe/machine';
import { writeStream } from '@callframe/machine/node';

/** The command line makes no sense. */
export class UsageError extends Error {}

/** The input was rejected, and the reasons have been printed. */
export class Rejection extends Error {}

/** The work is larger than the command can hold. */
export class LimitError extends Error {}

const BROKEN_PIPE_STATUS = 141;
/** `EX_SOFTWARE` in sysexits.h. */
const INTERNAL_ERROR_STATUS = 70;

/** Writes at once, so that the order of the two streams is kept. */
export function print(stream: 'stdout' | 'stderr', content: string | Uint8Array): void {
  writeStream(stream, typeof content === 'string' ? new TextEncoder().encode(content) : content);
}

export function printDiagnostics(diagnostics: readonly Diagnostic[], readSource = readFile): void {
  for (const diagnostic of diagnostics) print('stderr', formatDiagnostic(diagnostic, readSource));
}

/** Shows a stage on the terminal's last line, but only once the command has run for a noticeable time. */
export function showProgress(stage: string | undefined): void {
  if (process.uptime() > 0.7 && fstatSync(2).isCharacterDevice() && process.stderr.isTTY)
    writeSync(2, `\r\x1b[K${stage ? `${stage}…\r` : ''}`);
}

/** What the engine says when it runs out of something, and what that means to the user. */
const EXHAUSTIONS: readonly (readonly [RegExp, string])[] = [
  [
    /WebAssembly.*(allocate|out of memory)/i,
    'there is not enough address space for the emulator; raise `ulimit -v`, or set NODE_OPTIONS=--disable-wasm-trap-handler',
  ],
  [/allocat(e|ion)|Invalid (typed )?(array|string)( buffer)? length|string longer than/i, 'out of memory'],
  [/Maximum call stack/, 'the input is nested too deeply, or too large in one place'],
];

/**
 * Says what went wrong, in a line and never as a stack trace, and gives the exit status. With `CALLFRAME_TRACE` set,
 * the trace follows.
 */
export function exitStatusFor(thrown: unknown): number {
  const [status, text] = explain(thrown);
  try {
    print('stderr', text + (process.env.CALLFRAME_TRACE ? `${inspect(thrown)}\n` : ''));
  } catch {
    // Standard error is itself full or closed, which leaves only the status.
  }
  return status;
}

function explain(thrown: unknown): [status: number, text: string] {
  if (thrown instanceof Rejection) return [1, ''];
  if (isCompileError(thrown)) return [1, thrown.diagnostics.map((each) => formatDiagnostic(each, readFile)).join('')];
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  if ('code' in error && error.code === 'EPIPE') return [BROKEN_PIPE_STATUS, ''];
  if (error instanceof UsageError) return [2, `error: ${error.message}\n`];
  if (error instanceof LimitError || isLoadError(error) || 'syscall' in error)
    return [1, `error: ${(error as Error).message}\n`];
  const meaning = EXHAUSTIONS.find(([pattern]) => pattern.test(`${error}`))?.[1];
  if (meaning) return [1, `error: ${meaning}\n`];
  const advice = 'This is a bug in Callframe or in the target. Set CALLFRAME_TRACE=1 to see where it arose.';
  return [INTERNAL_ERROR_STATUS, `internal error: ${error}\n${advice}\n`];
}
