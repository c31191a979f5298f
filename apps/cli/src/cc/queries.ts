// What `cc` says about itself, in the forms that autoconf, libtool, CMake and Meson read.
import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, frontendOptions } from '@callframe/driver';
import manifest from '../../package.json' with { type: 'json' };
import { print, UsageError } from '../report.ts';
import { foldersIn, tripleOf } from './build-options.ts';
import type { Request } from './request.ts';
import { preprocessed } from './sources.ts';

const USAGE = `Usage: callframe cc [options] file...

Takes gcc's options: -c -S -E -o -I -D -U -L -l -O -g -m32 -std= -MD and their kin.
An option that it can neither honour nor safely pass over is an error.
  --libc system    use the system's headers, and link through the system's cc
  --target TARGET  build for another of \`callframe targets\`
  --library        link a library JAR or module, as -shared does
  --launcher       put a script before the program, so that it runs itself
  --debug-frames   fill new frames with 0xCC and check the stack pointer around calls`;

/** Meson picks the style of a compiler's options by looking for the name of GCC's publisher. */
const VERSION = `Callframe ${manifest.version}
It takes the options of GCC, but is no work of the Free Software Foundation.`;

/** The version of gcc that the predefined macros claim. */
function gccVersion(options: BuildOptions): string {
  const bytes = new TextEncoder().encode('__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__');
  const result = preprocessed({ name: 'version.c', bytes, language: '.c' }, { ...options, flags: ['-P'] });
  return new TextDecoder().decode(result.bytes).trim().replaceAll(' ', '.');
}

function answer(query: string, options: BuildOptions): string {
  const [name, operand = ''] = query.split(/=(.*)/s);
  switch (name) {
    case '--help':
      return USAGE;
    case '--version':
      return VERSION;
    case '-dumpversion':
    case '-dumpfullversion':
      return gccVersion(options);
    case '-dumpmachine':
    case '-print-multiarch':
      return tripleOf(options.target);
    case '-print-search-dirs':
      return `install: \nprograms: =\nlibraries: =${foldersIn('LIBRARY_PATH').join(delimiter)}`;
    case '-print-multi-directory':
    case '-print-multi-os-directory':
      return '.';
    case '-print-multi-lib':
      return '.;';
    case '-print-sysroot':
      return '';
    // As gcc does for a file that it does not have, these give the name back.
    case '-print-file-name':
      return operand;
    case '-print-prog-name':
      return operand === 'ld' ? fileURLToPath(new URL('ld.js', import.meta.url)) : operand;
    default:
      throw new UsageError(`the command-line option '${query}' is unrecognized or not supported`);
  }
}

export async function answerQueries(request: Request, options: BuildOptions): Promise<void> {
  for (const query of request.queries) {
    // The system's `include` folder is for its own compiler, whose built-in headers we cannot read.
    const isAboutSystem = request.usesSystemLibrary && query.startsWith('-print-') && !query.endsWith('=include');
    if (isAboutSystem) (await import('./system-link.ts')).runSystemCompiler(options.target, [query]);
    else print('stdout', `${answer(query, options)}\n`);
  }
}

/** What `-v` prints. */
export function describeSearch({ flags, files }: Request, options: BuildOptions): void {
  const { includeDirectories = [], systemIncludeDirectories = [] } = frontendOptions(options);
  const quoted = flags.filter((flag) => flag.startsWith('-iquote')).map((flag) => flag.slice('-iquote'.length));
  const indented = (folders: readonly string[]): string[] => folders.map((folder) => ` ${folder}`);
  const search = [
    '#include "..." search starts here:',
    ...indented(quoted),
    '#include <...> search starts here:',
    ...indented([...includeDirectories, ...new Set(systemIncludeDirectories)]),
    'End of search list.',
  ];
  const lines = [
    `Callframe ${manifest.version}`,
    `Target: ${tripleOf(options.target)}`,
    ...(files.length > 0 ? search : []),
  ];
  print('stderr', `${lines.join('\n')}\n`);
}
