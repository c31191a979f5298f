// Links with our own linker and library.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, hasMachineObjects, hasOptimizedIr, type Runnable, type Target } from '@callframe/driver';
import { compileError, type LinkFile } from '@callframe/ir';
import manifest from '../../package.json' with { type: 'json' };
import { buildAndReport } from '../compile.ts';
import { writeArtifact } from '../outputs.ts';
import { print, UsageError } from '../report.ts';
import { buildOptionsFor, foldersIn, widthOptionOf } from './build-options.ts';
import { type LinkInput, readLinkLine } from './linker-options.ts';
import type { Request } from './request.ts';
import { forDriver, type Input, readOperand } from './sources.ts';

/** The libraries whose functions our C library has, so that `-l` with one of these names needs no file. */
const BUILT_IN_LIBRARIES = ['c', 'm', 'dl', 'rt', 'pthread', 'util', 'xnet', 'gcc', 'atomic'];
/**
 * The link modes that our linker honours or that describe what it does anyway. The others need shared libraries or the
 * system's start-up files.
 */
const OWN_MODES = ['-static', '-static-libgcc', '-no-pie', '-rdynamic', '-nostdlib'];
/** Where objects hold IR, they can also be joined into one object, or into a library for the host's language. */
const IR_MODES = ['-r', '-shared'];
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
export function libraryPaths(request: Request, name: string, endings: readonly string[]): string[] {
  const names = name.startsWith(':') ? [name.slice(1)] : endings.map((ending) => `lib${name}${ending}`);
  const folders = [...request.libraryDirectories, ...foldersIn('LIBRARY_PATH')];
  return folders.flatMap((folder) => names.map((each) => join(folder, each)));
}

function needsSystem(what: string, target: Target): UsageError {
  const problem = widthOptionOf(target) ? 'needs --libc system' : `does not apply to the target ${target.backend.name}`;
  return new UsageError(`${what} ${problem}`);
}

function readLinkInput(request: Request, target: Target, { operand }: LinkInput): Input | undefined {
  if (operand.kind === 'file') {
    if (/\.so(\.\d+)*$/.test(operand.path)) throw needsSystem(`the shared library ${operand.path}`, target);
    return readOperand(operand);
  }
  const path = libraryPaths(request, operand.name, ['.a']).find(existsSync);
  if (path) return readOperand({ kind: 'file', path });
  if (BUILT_IN_LIBRARIES.includes(operand.name)) return undefined;
  const advice = widthOptionOf(target) ? "; to use the system's libraries, give --libc system" : '';
  throw compileError('missing-library', `cannot find -l${operand.name}${advice}`);
}

async function launching({ kind, files }: Runnable, request: Request, target: Target): Promise<Runnable> {
  const { runnerWords, withLauncher } = await import('../running/launcher.ts');
  const runner = runnerWords(target, request.target ?? target.backend.name, request.launcher === 'emulate');
  return { kind, files: files.map((file) => withLauncher(file, runner)) };
}

export async function objectOf(source: Input, options: BuildOptions): Promise<Uint8Array> {
  const { artifact } = await buildAndReport([forDriver(source, options)], { ...options, emit: 'obj' });
  return artifact.files[0].bytes;
}

/** Links with our own linker, and gives the sources that it compiled. */
export async function linkOurselves(request: Request, target: Target, output: string): Promise<Input[]> {
  const { linkModes } = request;
  const linksIr = !hasMachineObjects(target.backend);
  const foreign = linkModes.find((mode) => !OWN_MODES.includes(mode) && !(linksIr && IR_MODES.includes(mode)));
  if (foreign) throw needsSystem(foreign, target);
  const { inputs, printsVersion, stopsAfterVersion } = readLinkLine(request);
  if (printsVersion) print('stdout', `Callframe's linker ${manifest.version} (compatible with GNU linkers)\n`);
  if (printsVersion && (stopsAfterVersion || inputs.length === 0)) return [];
  if (inputs.length === 0) throw new UsageError('no input files');

  const options = await buildOptionsFor(request, target);
  const read = inputs.flatMap((each) => {
    const input = readLinkInput(request, target, each);
    return input ? { ...each, input } : [];
  });
  // The driver merges all sources into one object that comes first, which is right unless order or symbols matter.
  const isOutOfOrder = read.some(({ input }, index) => input.language && index > 0 && !read[index - 1].input.language);
  const isSeparate = !linksIr && (isOutOfOrder || NEED_SEPARATE_OBJECTS.some((name) => request.settings.has(name)));
  const files: LinkFile[] = [];
  for (const { input, wholeArchive, group } of read) {
    if (input.language && isSeparate)
      files.push({ name: `${input.name}.o`, bytes: await objectOf(input, options), group });
    else files.push(Object.assign(forDriver(input, options), { wholeArchive, group }));
  }
  const { artifact } = await buildAndReport(files, {
    ...options,
    // A link line often has no -O, and the objects' code is still to be made.
    ...(linksIr && !request.hasLevel && read.some(({ input }) => hasOptimizedIr(input)) && { level: 2 }),
    emit: linkModes.includes('-r') ? 'obj' : 'exe',
    isLibrary: linkModes.includes('-shared'),
    freestanding: linkModes.includes('-nostdlib') || options.freestanding,
  });
  const isProgram = !linkModes.some((mode) => IR_MODES.includes(mode));
  const product = request.launcher && isProgram ? await launching(artifact, request, target) : artifact;
  writeArtifact(output, product, target, request.responseFiles);
  return read.map(({ input }) => input).filter(({ language }) => language);
}
