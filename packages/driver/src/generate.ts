import { type Artifact, type CompileOptions, legalize, type Module, verifyModule } from '@callframe/ir';
import { cleanUp, type OptimizeOptions, optimize } from '@callframe/optimizer';
import type { BuildOptions } from './options.ts';
import { configuredBackend, pickSettings } from './settings.ts';
import { noteSourceTypes } from './source-types.ts';

export type GenerateOptions = Omit<BuildOptions, 'frontends'>;

function optimizeOptions({ target, settings, verify, afterPass }: GenerateOptions): OptimizeOptions {
  return { capabilities: configuredBackend(target, settings).capabilities, goal: target.goal, verify, afterPass };
}

/** The part of a build's options that is the backend's. A field added to `CompileOptions` must be added here too. */
export function backendOptions(options: GenerateOptions): CompileOptions {
  const { emit, level, debug, skipsFrames, entry, isLibrary, initializer, verify, directory, forExecutable } = options;
  const settings = pickSettings(options.target.backend.settings, options.settings);
  const own = {
    emit,
    level,
    debug,
    skipsFrames,
    entry,
    isLibrary,
    initializer,
    verify,
    directory,
    forExecutable,
    settings,
  };
  return own satisfies Record<keyof CompileOptions, unknown>;
}

/** Gives the milliseconds from now, for `afterPass`. Without that it leaves the clock alone, which Node loads on demand. */
export function stopwatch({ afterPass }: GenerateOptions): () => number {
  const started = afterPass ? performance.now() : 0;
  return () => (afterPass ? performance.now() - started : 0);
}

/** Optimises a bound module, unless the level is 0. */
export function improve(module: Module, options: GenerateOptions): void {
  if (options.verify) verifyModule(module);
  if (options.level === 0) return;
  options.onProgress?.('optimising');
  optimize(module, optimizeOptions(options));
}

/** Takes a bound module through legalisation and the backend. */
export function generate(module: Module, options: GenerateOptions): Artifact {
  const { backend } = options.target;
  options.onProgress?.('generating code');
  const addSourceTypes = options.sourceTypes ? noteSourceTypes(module, backend) : undefined;
  let lap = stopwatch(options);
  legalize(module, configuredBackend(options.target, options.settings));
  options.afterPass?.('legalize', module, lap());
  if (options.verify) verifyModule(module);
  if (options.level !== 0) cleanUp(module, optimizeOptions(options));
  lap = stopwatch(options);
  const artifact = backend.compile(module, backendOptions(options));
  options.afterPass?.('generate', module, lap());
  return addSourceTypes?.(artifact) ?? artifact;
}
