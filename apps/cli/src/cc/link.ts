// Links with our own linker and library, or with the system's through its `cc`.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BuildOptions, Target } from '@callframe/driver';
import { compileError, type LinkFile } from '@callframe/ir';
import manifest from '../../package.json' with { type: 'json' };
import { buildAndReport } from '../compile.ts';
import { refuseInputs, writeArtifact } from '../outputs.ts';
import { print, Rejection, UsageError } from '../report.ts';
import { buildOptionsFor, foldersIn, widthOptionOf } from './build-options.ts';
import { type LinkInput, readLinkLine } from './linker-options.ts';
import type { Request } from './request.ts';
import { forDriver, type Input, readOperand } from './sources.ts';

/** Our C library is all of these. */
const BUILT_IN_LIBRARIES = ['c', 'm', 'dl', 'rt', 'pthread', 'gcc'];
/** What our linker does anyway, or honours. The other modes need shared libraries or the system's start-up files. */
const OWN_MODES = ['-static', '-static-libgcc', '-no-pie', '-rdynamic', '-nostdlib'];
/** These settings name symbols or sections, which must then survive as they are in each source's own object. */
const NEED_SEPARATE_OBJECTS = [
  'entry-symbol',
  'undefined',
  'require-defined',
  'defsym',
  'wrap',
  'allow-multiple-definition',
  'no-gc-sections',
];

/** The files that `-lNAME` may mean, in the order of the search. */
function libraryPaths(request: Request, name: string, endings: readonly string[]): string[] {
  const names = name.startsWith(':') ? [name.slice(1)] : endings.map((ending) => `lib${name}${ending}`);
  const folders = [...request.libraryDirectories, ...foldersIn('LIBRARY_PATH')];
  return folders.flatMap((folder) => names.map((each) => join(folder, each)));
}

function readLinkInput(request: Request, { operand }: LinkInput): Input | undefined {
  if (operand.kind === 'file') {
    if (/\.so(\.\d+)*$/.test(operand.path))
      throw new UsageError(`the shared library ${operand.path} needs --libc system`);
    return readOperand(operand);
  }
  const path = libraryPaths(request, operand.name, ['.a']).find(existsSync);
  if (path) return readOperand({ kind: 'file', path });
  if (BUILT_IN_LIBRARIES.includes(operand.name)) return undefined;
  const message = `cannot find -l${operand.name}; to use the system's libraries, give --libc system`;
  throw compileError('missing-library', message);
}

async function objectOf(source: Input, options: BuildOptions): Promise<Uint8Array> {
  const { artifact } = await buildAndReport([forDriver(source, options)], { ...options, emit: 'obj' });
  return artifact.files[0].bytes;
}

/** Gives the sources that it compiled. */
export async function linkOurselves(request: Request, target: Target, output: string): Promise<Input[]> {
  const foreign = request.linkModes.find((mode) => !OWN_MODES.includes(mode));
  if (foreign) throw new UsageError(`${foreign} needs --libc system`);
  const { inputs, printsVersion, stopsAfterVersion } = readLinkLine(request);
  if (printsVersion) print('stdout', `Callframe's linker ${manifest.version} (compatible with GNU linkers)\n`);
  if (printsVersion && (stopsAfterVersion || inputs.length === 0)) return [];
  if (inputs.length === 0) throw new UsageError('no input files');

  const options = await buildOptionsFor(request, target);
  const read = inputs.flatMap((each) => {
    const input = readLinkInput(request, each);
    return input ? { ...each, input } : [];
  });
  // The driver merges all sources into one object that comes first, which is right unless order or symbols matter.
  const isOutOfOrder = read.some(({ input }, index) => input.language && index > 0 && !read[index - 1].input.language);
  const isSeparate = isOutOfOrder || NEED_SEPARATE_OBJECTS.some((name) => request.settings.has(name));
  const files: LinkFile[] = [];
  for (const { input, wholeArchive, group } of read) {
    if (input.language && isSeparate)
      files.push({ name: `${input.name}.o`, bytes: await objectOf(input, options), group });
    else files.push(Object.assign(forDriver(input, options), { wholeArchive, group }));
  }
  const { artifact } = await buildAndReport(files, {
    ...options,
    freestanding: request.linkModes.includes('-nostdlib') || options.freestanding,
  });
  writeArtifact(output, artifact, target, request.responseFiles);
  return read.map(({ input }) => input).filter(({ language }) => language);
}

/** The files that the system's linker may read because of `-l` and `-Wl,`. The value of `-soname` is only a name. */
function filesNamedToLinker(request: Request): string[] {
  const words = request.operands.flatMap((operand) => (operand.kind === 'linker' ? operand.words : []));
  return words.flatMap((word, index) => {
    if (word.startsWith('-l')) return libraryPaths(request, word.slice(2), ['.so', '.a']);
    return /^--?(soname|h)$/.test(words[index - 1])
      ? []
      : word.replace(/^--?(version-script|script|dynamic-list)=/, '');
  });
}

export function runSystemCompiler(target: Target, words: readonly string[]): void {
  const { error, status } = spawnSync('cc', [widthOptionOf(target) ?? '', ...words], { stdio: 'inherit' });
  if (error) throw new UsageError(`--libc system needs the system's cc: ${error.message}`);
  if (status !== 0) throw new Rejection();
}

/** Gives the sources that it compiled. */
export async function linkThroughSystem(request: Request, target: Target, output: string): Promise<Input[]> {
  const { linkModes, libraryDirectories, operands, isVerbose, flags } = request;
  const options = await buildOptionsFor(request, target);
  const words = [...linkModes, ...libraryDirectories.map((each) => `-L${each}`)];
  if (isVerbose) words.push('-v');
  if (flags.includes('-pthread')) words.push('-pthread');
  // Unless it is position-independent, our 32-bit code has absolute addresses, which the system's default would refuse.
  const choosesLayout = linkModes.some((mode) => /^-(shared|r|(static-)?pie)$/.test(mode));
  if (widthOptionOf(target) === '-m32' && !choosesLayout) words.push('-no-pie');
  const sources: Input[] = [];
  const folder = mkdtempSync(join(tmpdir(), 'callframe-'));
  try {
    for (const operand of operands) {
      if (operand.kind === 'linker') {
        words.push(...operand.words.flatMap((word) => (word.startsWith('-l') ? word : ['-Xlinker', word])));
        continue;
      }
      const input = readOperand(operand);
      const path = input.language ? join(folder, `${sources.push(input)}.o`) : operand.path;
      if (input.language) writeFileSync(path, await objectOf(input, options));
      words.push(path);
    }
    refuseInputs([output], [...request.responseFiles, ...filesNamedToLinker(request)]);
    runSystemCompiler(target, [...words, '-o', output]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return sources;
}
