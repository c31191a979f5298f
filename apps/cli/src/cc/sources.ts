// Reads the inputs, and tells which language each is in.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { type BuildOptions, frontendOptions } from '@callframe/driver';
import { type Preprocessed, preprocess } from '@callframe/frontend-c';
import type { Frontend, LinkFile, NamedFile } from '@callframe/ir';
import { isArchive } from '@callframe/object/archive';
import { report } from '../compile.ts';
import { readInputs } from '../inputs.ts';
import { UsageError } from '../report.ts';
import type { FileOperand } from './request.ts';

export interface Input extends NamedFile {
  /** The ending that names its language: `.c`, `.i`, `.ir`, `.s` or `.S`. Absent for an object or an archive. */
  readonly language: string | undefined;
}

const LANGUAGES_BY_NAME = new Map([
  ['c', '.c'],
  ['c-header', '.c'],
  ['cpp-output', '.i'],
  ['assembler', '.s'],
  ['assembler-with-cpp', '.S'],
]);
const FOREIGN_ENDINGS = /^\.(cc|cp|cpp|cxx|c\+\+|ii|hh|hpp|m|mm|f|f90|for|d|go|ad[bs])$/;

function languageOf({ path, language }: FileOperand): string | undefined {
  if (language !== undefined) {
    if (!LANGUAGES_BY_NAME.has(language)) throw new UsageError(`the language '${language}' is not supported`);
    return LANGUAGES_BY_NAME.get(language);
  }
  const ending = extname(path).toLowerCase();
  if (FOREIGN_ENDINGS.test(ending)) throw new UsageError(`${path}: only C and assembly language are supported`);
  if (path.endsWith('.S') || ending === '.sx') return '.S';
  return path === '-' ? '.c' : ['.c', '.i', '.ir', '.s'].find((each) => each === ending);
}

export function readOperand(operand: FileOperand): Input {
  const language = languageOf(operand);
  const file = operand.path === '-' ? { name: '<stdin>', bytes: readFileSync(0) } : readInputs([operand.path])[0];
  return { ...file, language };
}

export function preprocessed(source: Input, options: BuildOptions): Preprocessed {
  const macros = source.language === '.S' ? { __ASSEMBLER__: '1', ...options.macros } : options.macros;
  const result = preprocess(source, frontendOptions({ ...options, macros }));
  report(result.diagnostics, options);
  return result;
}

/** The driver tells languages apart by endings, so `-x c a.inc` reaches it as `a.inc.c`. This maps that file back. */
const originals = new WeakMap<NamedFile, NamedFile>();

/** A front end that sees each source under the name that the user gave, for `__FILE__` and for messages. */
export function underTrueNames(frontend: Frontend): Frontend {
  const compile: Frontend['compile'] = (sources, options) =>
    frontend.compile(
      sources.map((source) => originals.get(source) ?? source),
      options,
    );
  return { ...frontend, compile };
}

/** The input as the driver takes it. Assembly language that needs the preprocessor goes through it first. */
export function forDriver(input: Input, options: BuildOptions): LinkFile {
  const { name, language = '' } = input;
  const flags = [...(options.flags ?? []), '-P'];
  const bytes = language === '.S' ? preprocessed(input, { ...options, flags }).bytes : input.bytes;
  // An object or archive may have any name, such as `a.obj` or `a.lo`.
  const ending = language.toLowerCase() || (isArchive(bytes) ? '.a' : '.o');
  const file: LinkFile = {
    name: name.endsWith(language || ending) ? name.slice(0, name.length - ending.length) + ending : name + ending,
    bytes,
    readMember: options.readFile,
  };
  if (language === '.c') originals.set(file, input);
  return file;
}
