// A stand-in for `cc` in Makefiles and configure scripts.
import { parse } from 'node:path';
import type { BuildOptions } from '@callframe/driver';
import { writeWhole } from '@callframe/driver/node';
import type { NamedFile } from '@callframe/ir';
import manifest from '../../package.json' with { type: 'json' };
import { buildAndReport } from '../compile.ts';
import { tuneEngineForBuilding } from '../engine.ts';
import { writeArtifact } from '../outputs.ts';
import { print, UsageError } from '../report.ts';
import { makeRule } from './dependencies.ts';
import { linkOurselves, linkThroughSystem } from './link.ts';
import { buildOptionsFor, machineOf, usesSystemLibrary } from './options.ts';
import { type Request, readRequest } from './request.ts';
import { forDriver, isSource, preprocessed, readOperand } from './sources.ts';

const USAGE = `Usage: callframe cc [options] file...

Takes gcc's options: -c -S -E -o -I -D -U -L -l -O -g -m32 -std= -MD and their kin.
  --libc system    use the system's headers, and link through the system's cc
  --target TARGET  build for another of \`callframe targets\`
  --debug-frames   fill new frames with 0xCC and check the stack pointer around calls`;

/** The answer to a question about the compiler, if that is what is asked. */
function answer(request: Request): string | undefined {
  if (request.has('--help')) return USAGE;
  if (request.has('--version') || (request.has('-v') && request.operands.length === 0))
    return `Callframe ${manifest.version}`;
  if (request.has('-dumpversion', '-dumpfullversion')) return manifest.version;
  if (request.has('-dumpmachine', '-print-multiarch')) return machineOf(request);
  return request.last(/^-print-/)?.replace(/^[^=]*=?/, '');
}

function withEnding(path: string, ending: string): string {
  return path.slice(0, path.length - parse(path).ext.length) + ending;
}

function deliver(path: string, bytes: Uint8Array): void {
  if (path === '-') print('stdout', bytes);
  else writeWhole(path, bytes);
}

/** Does `-MD` and `-MMD` for one source. */
function noteDependencies(
  request: Request,
  options: BuildOptions,
  source: NamedFile,
  product: string,
  known?: readonly string[],
): void {
  if (!request.has('-MD', '-MMD')) return;
  const rule = makeRule(request, options, source.name, known ?? preprocessed(source, options).dependencies, product);
  deliver(request.values.get('-MF') ?? withEnding(product, '.d'), rule);
}

function preprocessOnly(request: Request, options: BuildOptions, source: NamedFile): void {
  const output = request.values.get('-o');
  const { bytes, dependencies } = preprocessed(source, options);
  if (request.has('-M', '-MM')) {
    deliver(request.values.get('-MF') ?? output ?? '-', makeRule(request, options, source.name, dependencies));
    return;
  }
  deliver(output ?? '-', bytes);
  noteDependencies(request, options, source, withEnding(output ?? parse(source.name).base, '.o'), dependencies);
}

async function compileOnly(request: Request, options: BuildOptions, source: NamedFile): Promise<void> {
  const onlyChecks = request.has('-fsyntax-only');
  const [emit, ending] = request.stages.has('-S') ? ['asm', '.s'] : ['obj', '.o'];
  const output = request.values.get('-o') ?? parse(source.name).name + ending;
  const input = forDriver(source, options);
  const { artifact, dependencies } = await buildAndReport([input], {
    ...options,
    ...(onlyChecks ? { emit: 'ir', level: 0 } : { emit }),
  });
  if (onlyChecks) return;
  writeArtifact(output, artifact, options.target, [source.name]);
  noteDependencies(request, options, source, output, input === source ? dependencies : undefined);
}

export async function cc(words: readonly string[]): Promise<void> {
  const request = readRequest(words);
  const reply = answer(request);
  if (reply !== undefined) return print('stdout', `${reply}\n`);
  const files = request.operands.filter((operand) => operand.kind === 'file');
  if (files.length === 0 && !request.operands.some(({ kind }) => kind === 'library'))
    throw new UsageError('no input files');
  const options = await buildOptionsFor(request);
  tuneEngineForBuilding();
  const preprocesses = request.stages.has('-E') || request.has('-M', '-MM');
  if (!preprocesses && request.stages.size === 0 && !request.has('-fsyntax-only')) {
    const output = request.values.get('-o') ?? 'a.out';
    await (usesSystemLibrary(request) ? linkThroughSystem : linkOurselves)(request, options, output);
    for (const file of files.filter(({ path }) => path.endsWith('.c')))
      noteDependencies(request, options, readOperand(file), output);
    return;
  }
  const sources = files.map(readOperand).filter((file) => preprocesses || isSource(file));
  if (sources.length > 1 && request.values.has('-o'))
    throw new UsageError('-o with -c, -S or -E needs a single source');
  for (const source of sources) await (preprocesses ? preprocessOnly : compileOnly)(request, options, source);
}
