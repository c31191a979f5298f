import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** How a program ended. */
export interface Outcome {
  /** Why it counts as a failure, unless it exited with 0. */
  readonly flaw?: string;
  readonly stdout: Buffer;
}

/** A path in the repository. The commands run from tools/dist. */
export function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** Where glibc's `tmpnam` puts its names, whatever the environment says. An emulator has to grant it. */
export const GLIBC_SCRATCH = '/tmp';

/** The words that start the built command line. */
export const CALLFRAME: readonly string[] = [process.execPath, inRepository('apps/cli/dist/cli.js')];

/** A new folder, which is removed when this process ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'callframe-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a command to its end, by default for at most ten minutes. */
export function execute([program, ...words]: readonly string[], options: SpawnSyncOptions = {}): Outcome {
  const limits = { maxBuffer: 1 << 28, timeout: 600_000, killSignal: 'SIGKILL' } as const;
  const { error, status, signal, stdout, stderr } = spawnSync(program, words, {
    ...limits,
    ...options,
    encoding: 'buffer',
  });
  if (status === 0) return { stdout };
  const ending = error?.message ?? (signal ? `killed by ${signal}` : `exit status ${status}`);
  return { flaw: `${ending} ${stderr?.toString().slice(0, 600) ?? ''}`.trim(), stdout: stdout ?? Buffer.alloc(0) };
}

/** Runs a command that has no reason to fail, and gives its output. */
export function succeed(command: readonly string[], options?: SpawnSyncOptions): Buffer {
  const { flaw, stdout } = execute(command, options);
  if (flaw) throw new Error(`${command.join(' ')}: ${flaw}`);
  return stdout;
}

/** The WebAssembly backend is loaded by its path, as a third party's is. */
export const WASM_TARGET: string = inRepository('packages/backend-wasm/dist/index.js');
