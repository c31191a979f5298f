import { mkdirSync, statSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { outputsOf, type Runnable, type Target } from '@callframe/driver';
import { writeWhole } from '@callframe/driver/node';
import { print, UsageError } from './report.ts';

function endingOf({ backend }: Target, kind: string): string {
  return outputsOf(backend)[kind];
}

/** The first input's name with the output's ending, in the working directory. */
export function defaultOutput(firstInput: string, target: Target, kind: string): string {
  const ending = endingOf(target, kind);
  return parse(resolve(firstInput)).name + (ending === '/' ? `-${kind}` : ending);
}

/** Writes an artifact to a file or folder, or to standard output if the path is `-`. It never overwrites an input. */
export function writeArtifact(
  path: string,
  { kind, files }: Runnable,
  target: Target,
  inputs: readonly string[] = [],
): void {
  if (path === '-') {
    for (const { bytes } of files) print('stdout', bytes);
    return;
  }
  const isFolder = endingOf(target, kind) === '/' || files.length > 1;
  const outputs = files.map(({ name, bytes }) => ({ path: isFolder ? join(path, name) : path, bytes }));
  const identities = new Set(inputs.map(identityOf));
  const clash = outputs.find((output) => identities.has(identityOf(output.path)));
  if (clash) throw new UsageError(`the output ${clash.path} is also an input; name another with -o`);
  if (isFolder) mkdirSync(path, { recursive: true });
  for (const output of outputs) writeWhole(output.path, output.bytes, kind === 'exe' ? 0o777 : 0o666);
}

function identityOf(path: string): string {
  const status = statSync(path, { bigint: true, throwIfNoEntry: false });
  return status?.isFile() ? `${status.dev}:${status.ino}` : path;
}
