import { type Artifact, legalize, type Module, verifyModule } from '@callframe/ir';
import { cleanUp, type OptimizeOptions, optimize } from '@callframe/optimizer';
import type { BuildOptions } from './options.ts';
import { noteSourceTypes } from './source-types.ts';

type Options = Omit<BuildOptions, 'frontends'>;

function optimizeOptions({ target, verify, afterPass }: Options): OptimizeOptions {
  return { capabilities: target.backend.capabilities, goal: target.goal, verify, afterPass };
}

/** Optimises a bound module, unless the level is 0. */
export function improve(module: Module, options: Options): void {
  if (options.verify) verifyModule(module);
  if (options.level === 0) return;
  options.onProgress?.('optimising');
  optimize(module, optimizeOptions(options));
}

/** Takes a bound module through legalisation and the backend. */
export function generate(module: Module, options: Options): Artifact {
  const { backend } = options.target;
  options.onProgress?.('generating code');
  const addSourceTypes = options.sourceTypes ? noteSourceTypes(module) : undefined;
  let started = performance.now();
  legalize(module, backend);
  options.afterPass?.('legalize', module, performance.now() - started);
  if (options.verify) verifyModule(module);
  if (options.level !== 0) cleanUp(module, optimizeOptions(options));
  started = performance.now();
  const artifact = backend.compile(module, options);
  options.afterPass?.('generate', module, performance.now() - started);
  return addSourceTypes?.(artifact) ?? artifact;
}
