// The programs that are measured, and the ways to build and start them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CALLFRAME, inRepository, succeed } from '../corpora/processes.ts';
import { realPrograms, type Workload } from '../corpora/real-programs.ts';
import { scratch, type Trial } from './measure.ts';

export interface Subject {
  readonly name: string;
  readonly sources: readonly string[];
  readonly workload: Workload;
  /** A workload that takes gcc's build about five seconds. */
  readonly longWorkload?: Workload;
  /** Without it, the output must be that of gcc's build. */
  readonly expected?: Buffer;
}

export interface Compiler {
  readonly name: string;
  readonly command: readonly string[];
  readonly libraries: readonly string[];
}

export function peer(...command: string[]): Compiler {
  return { name: command.slice(0, 2).join(' '), command: [...command, '-w'], libraries: ['-lm'] };
}

export function callframe(target: string, level = '-O2'): Compiler {
  return { name: `ours ${level}`, command: [...CALLFRAME, 'build', '-w', '-t', target, level], libraries: [] };
}

export const GCC: Compiler = peer('gcc', '-O2');
export const GCC_32: Compiler = peer('gcc', '-O2', '-m32', '-msse2', '-mfpmath=sse');

export function kernelsIn(folder: string): Subject[] {
  const paths = readdirSync(inRepository(folder)).map((name) => inRepository(join(folder, name)));
  return paths
    .filter((path) => path.endsWith('.c'))
    .map((path) => ({
      name: basename(path, '.c'),
      sources: [path],
      workload: { arguments: [] },
      expected: readFileSync(path.replace(/c$/, 'out')),
    }));
}

export function programsIn(corpora: string | undefined): Subject[] {
  return (corpora ? realPrograms(corpora) : []).flatMap(({ name, sources, workloads, longWorkload }) =>
    longWorkload ? [{ name, sources, workload: workloads[0], longWorkload }] : [],
  );
}

/** Builds a subject once for each compiler, and gives the path. */
export function built({ name, sources }: Subject, { command, libraries }: Compiler): string {
  const path = join(scratch, `${name}-${command.map((word) => basename(word)).join('')}`);
  if (!existsSync(path)) succeed([...command, ...sources, ...libraries, '-o', path]);
  return path;
}

/** A trial for each way to start the subject. The first, which must be gcc's, says what the others have to print. */
export function trialsOf(
  subject: Subject,
  starts: readonly (readonly string[])[],
  workload: Workload = subject.workload,
): Trial[] {
  const essenceOf = (output: Buffer): Buffer => Buffer.from(workload.essence?.exec(output.toString())?.[0] ?? output);
  let { expected } = subject;
  const check = (output: Buffer): boolean => {
    expected ??= essenceOf(output);
    return expected.equals(essenceOf(output));
  };
  return starts.map((start) => ({ command: [...start, ...workload.arguments], input: workload.input, check }));
}
