import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { formatFault } from '@callframe/driver';
import { readFile } from '@callframe/driver/node';
import { compileError, formatDiagnostic } from '@callframe/ir';
import { runTestScript, type ScriptFiles, ScriptFolder, type ScriptResult } from '@callframe/targets/hack';
import { filesIn, namedFile, readIfPresent } from '../inputs.ts';
import { writeOutput } from '../outputs.ts';
import { print } from '../report.ts';

export interface TestFlags {
  readonly format: 'text' | 'json';
  readonly build: boolean;
  readonly writeOutput?: boolean;
  readonly maxSteps?: number;
}

type Status = ScriptResult['status'];

const STATUSES: readonly Status[] = ['passed', 'failed', 'error', 'skipped'];

/** Runs the scripts at or under the paths. It succeeds if some passed and all the others were skipped. */
export function runScripts(paths: readonly string[], flags: TestFlags): boolean {
  const scripts = paths.flatMap(scriptsAt).map((script) => {
    const folder = new ScriptFolder(filesAround(script), flags.build, flags.maxSteps);
    const { output, outputFile, ...result } = runTestScript({ name: script, content: namedFile(script).bytes }, folder);
    if (flags.writeOutput && outputFile?.endsWith('.out')) {
      writeOutput(join(dirname(script), basename(outputFile)), output);
    }
    if (flags.format === 'text') print('stdout', `${result.status.padEnd(8)}${script}${explanation(result, folder)}`);
    return { script, sources: folder.sources, ...result };
  });
  const count = (status: Status): number => scripts.filter((each) => each.status === status).length;
  const totals = Object.fromEntries(STATUSES.map((status) => [status, count(status)]));
  const phrases = STATUSES.filter(count).map(
    (status) => `${count(status)} ${status === 'error' ? 'with errors' : status}`,
  );
  print('stdout', `${flags.format === 'json' ? JSON.stringify({ totals, scripts }, null, 2) : phrases.join(', ')}\n`);
  return totals.passed > 0 && totals.passed + totals.skipped === scripts.length;
}

function filesAround(script: string): ScriptFiles {
  const resolve = (path: string): string => join(dirname(script), path);
  return {
    read(path) {
      const bytes = readIfPresent(resolve(path));
      return bytes && { name: resolve(path), bytes };
    },
    list: (path, endings) =>
      existsSync(resolve(path)) && statSync(resolve(path)).isDirectory() ? filesIn(resolve(path), endings) : undefined,
  };
}

function scriptsAt(path: string): string[] {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status) throw compileError('missing-input', `${path}: no such file or folder`);
  if (!status.isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
  const scripts = names.filter((name) => /^[^.].*\.tst$/s.test(basename(name)));
  if (scripts.length === 0) throw compileError('missing-input', `${path}: the folder has no .tst files`);
  return scripts.sort().map((name) => join(path, name));
}

function explanation(
  { status, message, fault, diagnostics }: Omit<ScriptResult, 'output'>,
  folder: ScriptFolder,
): string {
  if (status === 'passed') return '\n';
  if (status === 'skipped') return `: ${message}\n`;
  const located = fault
    ? formatFault(fault, folder.frames)
    : diagnostics?.map((each) => formatDiagnostic(each, readFile)).join('');
  return `\n${(located ?? `${message}\n`).replace(/^(?=.)/gm, ' '.repeat(8))}`;
}
