// A stand-in for `cc` in Makefiles and configure scripts.
import { parse } from 'node:path';
import type { BuildOptions } from '@callframe/driver';
import { buildAndReport } from '../compile.ts';
import { refuseInputs, writeArtifact, writeOutput } from '../outputs.ts';
import { print, UsageError } from '../report.ts';
import { buildOptionsFor, targetFor } from './build-options.ts';
import { makeRule } from './dependencies.ts';
import { linkOurselves } from './link.ts';
import { readAssemblerWords } from './linker-options.ts';
import { readRequest } from './options.ts';
import { answerQueries, describeSearch } from './queries.ts';
import type { Request } from './request.ts';
import { forDriver, type Input, preprocessed, readOperand } from './sources.ts';

function withEnding(path: string, ending: string): string {
  return path.slice(0, path.length - parse(path).ext.length) + ending;
}

function deliver({ responseFiles }: Request, path: string, content: string | Uint8Array): void {
  refuseInputs([path], responseFiles);
  writeOutput(path, content);
}

/** Does `-MD` and `-MMD` for one source. Its dependencies are found again unless they are `known`. */
function writeRule(
  request: Request,
  options: BuildOptions,
  source: Input,
  product: string,
  known?: readonly string[],
): void {
  if (!request.ruleKind || source.language === '.s' || source.language === '.ir') return;
  const flags = [...(options.flags ?? []), '-w'];
  const dependencies = known ?? preprocessed(source, { ...options, flags }).dependencies;
  const rule = makeRule(request, options, source.name, dependencies, product);
  deliver(request, request.ruleFile ?? withEnding(product, '.d'), rule);
}

/** `-M` and `-MM` ask for a rule instead of any other output. */
function wantsOnlyRule({ ruleKind }: Request): boolean {
  return ruleKind === '-M' || ruleKind === '-MM';
}

function preprocessOnly(request: Request, options: BuildOptions, source: Input): void {
  const { output, ruleFile } = request;
  const { bytes, dependencies } = preprocessed(source, options);
  if (wantsOnlyRule(request)) {
    deliver(request, ruleFile ?? output ?? '-', makeRule(request, options, source.name, dependencies));
    return;
  }
  deliver(request, output ?? '-', bytes);
  writeRule(request, options, source, withEnding(output ?? parse(source.name).base, '.o'), dependencies);
}

async function compileOnly(request: Request, options: BuildOptions, source: Input): Promise<void> {
  const onlyChecks = request.stops.has('-fsyntax-only');
  const [emit, ending] = request.stops.has('-S') ? ['asm', '.s'] : ['obj', '.o'];
  const output = request.output ?? (source.name === '<stdin>' ? '-' : parse(source.name).name) + ending;
  const { artifact, dependencies } = await buildAndReport([forDriver(source, options)], {
    ...options,
    ...(onlyChecks ? { emit: 'ir', level: 0 } : { emit }),
  });
  if (!onlyChecks) writeArtifact(output, artifact, options.target, request.responseFiles);
  writeRule(request, options, source, output, source.language === '.S' ? undefined : dependencies);
}

/** The inputs of a command that does not link. A file of no known language counts as C where nothing is compiled. */
function sourcesOf(request: Request, takesAnything: boolean): Input[] {
  return request.files.map(readOperand).flatMap((input) => {
    if (input.language || takesAnything) return { ...input, language: input.language ?? '.c' };
    if (/\.h$/i.test(input.name)) throw new UsageError(`${input.name}: precompiled headers are not supported`);
    print('stderr', `warning: ${input.name} is not used, since nothing is linked\n`);
    return [];
  });
}

export async function cc(words: readonly string[]): Promise<void> {
  const request = readRequest(words);
  readAssemblerWords(request);
  const target = await targetFor(request);
  const options = await buildOptionsFor(request, target);
  if (request.isVerbose) describeSearch(request, options);
  if (request.queries.length > 0) return answerQueries(request, options);
  if (request.operands.length === 0 && request.isVerbose) return;
  const preprocesses = request.stops.has('-E') || wantsOnlyRule(request);
  const links = !preprocesses && request.stops.size === 0;
  if ((links ? request.operands : request.files).length === 0) throw new UsageError('no input files');
  if (links) {
    const output = request.output ?? 'a.out';
    const link = request.usesSystemLibrary ? (await import('./system-link.ts')).linkThroughSystem : linkOurselves;
    const sources = await link(request, target, output);
    for (const source of sources) writeRule(request, options, source, output);
    return;
  }
  const sources = sourcesOf(request, preprocesses || request.stops.has('-fsyntax-only'));
  if (sources.length > 1 && request.output !== undefined)
    throw new UsageError('-o with -c, -S or -E needs a single source');
  for (const source of sources) await (preprocesses ? preprocessOnly : compileOnly)(request, options, source);
}
