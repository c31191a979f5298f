import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { type BuildOptions, frontendOptions } from '@callframe/driver';
import { type Preprocessed, preprocess } from '@callframe/frontend-c';
import type { NamedFile } from '@callframe/ir';
import { report } from '../compile.ts';
import { readInputs } from '../inputs.ts';
import { UsageError } from '../report.ts';
import type { Operand } from './request.ts';

const ENDINGS = new Map([
  ['c', '.c'],
  ['c-header', '.c'],
  ['cpp-output', '.i'],
  ['assembler', '.s'],
  ['assembler-with-cpp', '.S'],
]);

/** The driver tells inputs apart by their endings, so `-x` adds one where it has to. */
export function readOperand({ path, language }: Operand & { kind: 'file' }): NamedFile {
  const ending = language === undefined ? undefined : ENDINGS.get(language);
  if (language !== undefined && !ending) throw new UsageError(`the language '${language}' is not supported`);
  if (path === '-') return { name: `stdin${ending ?? '.c'}`, bytes: readFileSync(0) };
  const [file] = readInputs([path]);
  return ending && extname(path) !== ending ? { ...file, name: path + ending } : file;
}

export function isSource({ name }: NamedFile): boolean {
  return /\.(c|i|ir|s|S)$/.test(name);
}

export function preprocessed(source: NamedFile, options: BuildOptions): Preprocessed {
  const macros = source.name.endsWith('.S') ? { __ASSEMBLER__: '1', ...options.macros } : options.macros;
  const result = preprocess(source, frontendOptions({ ...options, macros }));
  report(result.diagnostics, options);
  return result;
}

/** The input as the driver takes it: a `.S` file is preprocessed first. */
export function forDriver(file: NamedFile, options: BuildOptions): NamedFile {
  if (!file.name.endsWith('.S')) return file;
  const { bytes } = preprocessed(file, { ...options, flags: [...(options.flags ?? []), '-P'] });
  return { name: file.name.replace(/S$/, 's'), bytes };
}
