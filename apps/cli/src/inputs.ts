import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { compileError, type NamedFile } from '@callframe/ir';
import { programInFolder } from '@callframe/targets';

export function readInputs(paths: readonly string[]): NamedFile[] {
  return paths.flatMap((path) => {
    const status = statSync(path, { throwIfNoEntry: false });
    if (!status) throw compileError('missing-input', `${path}: no such file or folder`);
    const files = status.isDirectory() ? programAt(path) : [namedFile(path)];
    if (files.length === 0) throw compileError('missing-input', `${path}: the folder has no .jack or .vm files`);
    return files;
  });
}

/** The files that a folder stands for. */
export function programAt(folder: string, endings: readonly string[] = ['.jack', '.vm']): NamedFile[] {
  const names = readdirSync(folder).filter((name) => endings.includes(extname(name)) && !name.startsWith('.'));
  return programInFolder(names.sort().map((name) => namedFile(join(folder, name))));
}

export function namedFile(name: string): NamedFile {
  return { name, bytes: readFileSync(name) };
}

export function hasJack(inputs: readonly NamedFile[]): boolean {
  return inputs.some(({ name }) => name.endsWith('.jack'));
}
