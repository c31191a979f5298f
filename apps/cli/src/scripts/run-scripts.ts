import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { formatFault } from '@callframe/driver';
import { readFile } from '@callframe/driver/node';
import { compileError, formatDiagnostic } from '@callframe/ir';
import {
  type Building,
  runTestScript,
  type ScriptFiles,
  ScriptFolder,
  type ScriptResult,
} from '@callframe/targets/hack';
import { filesIn, namedFile, readIfPresent } from '../inputs.ts';
import { writeOutput } from '../outputs.ts';
import { print } from '../report.ts';

export interface TestFlags {
  readonly format: 'text' | 'json';
  readonly build?: boolean;
  readonly writeOutput?: boolean;
  readonly maxSteps?: number;
}

type Status = ScriptResult['status'];

const STATUSES: readonly Status[] = ['passed', 'failed', 'error', 'skipped'];

interface Report extends Omit<ScriptResult, 'output' | 'outputFile'> {
  readonly script: string;
  readonly sources: readonly string[];
  readonly built: readonly string[];
}

/** Runs the scripts at or under the paths. It succeeds if some passed and all the others were skipped. */
export function runScripts(paths: readonly string[], flags: TestFlags): boolean {
  const byFolder = new Map<string, Report[]>();
  for (const [path, script] of paths.flatMap((path) => scriptsAt(path).map((script) => [path, script]))) {
    const folder = submissionOf(script, path, paths.length > 1);
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), runScript(script, script === path, flags)]);
  }
  const scripts = [...byFolder.values()].flat();
  const totals = totalsOf(scripts);
  const folders = [...byFolder].map(([folder, reports]) => ({ folder, totals: totalsOf(reports) }));
  const lines = [
    ...(folders.length > 1 ? folders.map((each) => `${each.folder}: ${phrase(each.totals)}`) : []),
    phrase(totals),
  ];
  print(
    'stdout',
    `${flags.format === 'json' ? JSON.stringify({ totals, folders, scripts }, null, 2) : lines.join('\n')}\n`,
  );
  return totals.passed > 0 && totals.passed + totals.skipped === scripts.length;
}

/**
 * The student's folder that a script's result is counted under: the path on the command line or, if there is only one,
 * the folder directly inside it.
 */
function submissionOf(script: string, path: string, hasSeveralPaths: boolean): string {
  if (script === path) return dirname(script);
  const [first, ...rest] = relative(path, script).split(sep);
  return hasSeveralPaths || rest.length === 0 ? path : join(path, first);
}

function runScript(script: string, isNamed: boolean, flags: TestFlags): Report {
  const building: Building = flags.build === undefined ? 'course' : flags.build ? 'all' : 'nothing';
  const folder = new ScriptFolder(script, filesAround(script), building, flags.maxSteps);
  // The course's scripts for the VM emulator in projects 7 and 8 pass whatever the student has done.
  const { output, outputFile, ...result }: ScriptResult =
    script.endsWith('VME.tst') && !isNamed && building !== 'all'
      ? { status: 'skipped', message: "it runs the supplied VM code, not a translator's output", output: '', steps: 0 }
      : runTestScript({ name: script, content: namedFile(script).bytes }, folder);
  if (flags.writeOutput && outputFile?.endsWith('.out'))
    writeOutput(join(dirname(script), basename(outputFile)), output);
  const { sources, built } = folder;
  const origin = built.length > 0 ? ` (built from ${built.map((path) => basename(path)).join(', ')})` : '';
  if (flags.format === 'text')
    print('stdout', `${result.status.padEnd(8)}${script}${origin}${explanation(result, folder)}`);
  return { script, sources, built, ...result };
}

function totalsOf(reports: readonly Report[]): Record<string, number> {
  return Object.fromEntries(
    STATUSES.map((status) => [status, reports.filter((each) => each.status === status).length]),
  );
}

function phrase(totals: Record<string, number>): string {
  const counted = STATUSES.filter((status) => totals[status] > 0);
  return counted.map((status) => `${totals[status]} ${status === 'error' ? 'with errors' : status}`).join(', ');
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
