// Building and running small programs inside this process, which spares each the start of Node.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build, formatFault, type Runnable } from '@callframe/driver';
import { diskCache, readFile } from '@callframe/driver/node';
import { c } from '@callframe/frontend-c';
import { isCompileError } from '@callframe/ir';
import { MemoryHost } from '@callframe/machine';
import { nodeHost } from '@callframe/machine/node';
import { execute, GLIBC_SCRATCH, type Outcome, scratchFolder } from './processes.ts';
import type { Configuration } from './selection.ts';

/** `refused` is a diagnostic, and `crashed` any other exception of the compiler. */
export type Verdict =
  | { readonly kind: 'passed' }
  | { readonly kind: 'refused' | 'crashed' | 'wrong'; readonly why: string; readonly stdout?: Buffer };

/** How long a program may run: natively, and in an emulator. */
interface Limits {
  readonly milliseconds: number;
  readonly steps: number;
}

const LIMITS: Limits = { milliseconds: 60_000, steps: 40_000_000_000 };

export const scratch: string = scratchFolder();

/** Builds a C file and runs it. It passes if it exits with 0, having printed what is expected. */
export async function trial(
  path: string,
  configuration: Configuration,
  options: Partial<BuildOptions>,
  expected?: Buffer,
  limits = LIMITS,
): Promise<Verdict> {
  const { target, level, march } = configuration;
  let program: Runnable;
  try {
    const settings = {
      target,
      level,
      frontends: [c],
      readFile,
      cache: diskCache(),
      settings: march ? { march } : undefined,
      ...options,
    };
    program = (await build([{ name: path, bytes: readFileSync(path) }], settings)).artifact;
  } catch (thrown) {
    if (!isCompileError(thrown))
      return { kind: 'crashed', why: String((thrown as Error).stack?.split('\n', 3).join('')) };
    return { kind: 'refused', why: thrown.diagnostics.find(({ severity }) => severity === 'error')?.message ?? '' };
  }
  return judge(program, configuration, expected, limits);
}

export async function judge(
  program: Runnable,
  configuration: Configuration,
  expected?: Buffer,
  limits = LIMITS,
): Promise<Verdict> {
  const { flaw, stdout } = await (configuration.emulate ? emulate : runNatively)(program, configuration, limits);
  if (flaw) return { kind: 'wrong', why: flaw.replace(/\s+/g, ' ').slice(0, 200), stdout };
  return expected && !stdout.equals(expected)
    ? { kind: 'wrong', why: "the output is not gcc's", stdout }
    : { kind: 'passed' };
}

function runNatively({ files }: Runnable, { target }: Configuration, limits: Limits): Outcome {
  const path = join(scratch, `program${target.backend.outputs.exe}`);
  writeFileSync(path, files[0].bytes, { mode: 0o777 });
  return execute(target.nativeCommand?.(path) ?? [], { cwd: scratch, input: '', timeout: limits.milliseconds });
}

async function emulate(program: Runnable, { target }: Configuration, limits: Limits): Promise<Outcome> {
  const host = Object.assign(new MemoryHost(), { files: nodeHost({ directories: [scratch, GLIBC_SCRATCH] }).files });
  const stop = (await target.load(program, { host, arguments: ['program'], environment: { TMPDIR: scratch } })).run(
    limits.steps,
  );
  const stdout = Buffer.from(host.bytes());
  if (stop.kind === 'exit') return { flaw: stop.status === 0 ? undefined : `exit status ${stop.status}`, stdout };
  return { flaw: stop.kind === 'fault' ? formatFault(stop.fault) : 'it does not end', stdout };
}

/** Counts the verdicts of one configuration, and prints each but a pass. */
export class Tally {
  private readonly counts = { passed: 0, refused: 0, crashed: 0, wrong: 0 };

  constructor(readonly configuration: Configuration) {}

  add(name: string, verdict: Verdict): void {
    this.counts[verdict.kind]++;
    if (verdict.kind !== 'passed')
      console.log(`${verdict.kind.padEnd(8)}${name} ${this.configuration.title}: ${verdict.why}`);
    if (verdict.kind === 'crashed' || verdict.kind === 'wrong') process.exitCode = 1;
  }

  print(): void {
    const counts = Object.entries(this.counts).map(([kind, count]) => `${count} ${kind}`);
    console.log(`${this.configuration.title}: ${counts.join(', ')}`);
  }
}
