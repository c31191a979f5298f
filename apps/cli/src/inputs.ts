import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { compileError, type NamedFile } from '@callframe/ir';

/** A folder stands for its files of the first of these kinds that it has. */
const FOLDER_ENDINGS = ['.jack', '.vm'];

export function readInputs(paths: readonly string[]): NamedFile[] {
  return paths.flatMap(filesAt).map((name) => ({ name, bytes: readFileSync(name) }));
}

function filesAt(path: string): string[] {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status) throw compileError('missing-input', `${path}: no such file or folder`);
  if (!status.isDirectory()) return [path];
  const names = readdirSync(path).sort();
  const ending = FOLDER_ENDINGS.find((ending) => names.some((name) => extname(name) === ending));
  if (!ending) throw compileError('missing-input', `${path}: the folder has no ${FOLDER_ENDINGS.join(' or ')} files`);
  return names.filter((name) => extname(name) === ending && !name.startsWith('.')).map((name) => join(path, name));
}
