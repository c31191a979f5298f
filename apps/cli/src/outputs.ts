// Every file that a command writes goes through here. It appears whole or not at all, and never replaces an input.
import { mkdirSync, statSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { outputsOf, type Runnable, type Target } from '@callframe/driver';
import { writeWhole } from '@callframe/driver/node';
import { inputPaths } from './inputs.ts';
import { print, UsageError } from './report.ts';

/** The first input's name, then `suffix` and the output's ending. */
export function defaultOutput(firstInput: string, target: Target, kind: string, suffix = ''): string {
  const ending = outputsOf(target.backend)[kind];
  return parse(resolve(firstInput)).name + suffix + (ending === '/' ? `-${kind}` : ending);
}

/** Refuses paths that name a file that the command has read, or one of the `others`, by any name or link. */
export function refuseInputs(paths: readonly string[], others: readonly string[] = []): void {
  const existing = paths.filter((path) => path !== '-' && identityOf(path) !== undefined);
  const inputs = new Set(existing.length > 0 ? [...inputPaths(), ...others].map(identityOf) : []);
  const clash = existing.find((path) => inputs.has(identityOf(path)));
  if (clash) throw new UsageError(`the output ${clash} is also an input; name another`);
}

/** Writes a file, or standard output if the path is `-`. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  refuseInputs([path]);
  if (path === '-') print('stdout', content);
  else writeWhole(path, typeof content === 'string' ? new TextEncoder().encode(content) : content);
}

/** Writes an artifact to a file or folder, or to standard output if the path is `-`. */
export function writeArtifact(
  path: string,
  { kind, files }: Runnable,
  target: Target,
  otherInputs: readonly string[] = [],
): void {
  if (path === '-') {
    for (const { bytes } of files) print('stdout', bytes);
    return;
  }
  const isFolder = outputsOf(target.backend)[kind] === '/' || files.length > 1;
  const paths = files.map(({ name }) => (isFolder ? join(path, name) : path));
  refuseInputs(paths, otherInputs);
  if (isFolder) mkdirSync(path, { recursive: true });
  for (const [index, { bytes }] of files.entries()) writeWhole(paths[index], bytes, kind === 'exe' ? 0o777 : 0o666);
}

function identityOf(path: string): string | undefined {
  const status = statSync(path, { bigint: true, throwIfNoEntry: false });
  return status?.isFile() ? `${status.dev}:${status.ino}` : undefined;
}
