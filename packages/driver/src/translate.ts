import type { CallDiagnostic } from '@callframe/ir';
import {
  CompileError,
  type Diagnostic,
  type Frontend,
  type FrontendOptions,
  type Module,
  type NamedFile,
} from '@callframe/ir';
import type { BuildOptions } from './options.ts';
import { configuredBackend } from './settings.ts';

/** The made-up folders in which the built-in headers are found. No real path looks like these. */
const FREESTANDING_DIRECTORY = '<compiler>';
const LIBRARY_DIRECTORY = '<library>';

/** What the front ends made of a program's sources. */
export interface Translation {
  readonly modules: readonly Module[];
  readonly warnings: readonly Diagnostic[];
  readonly callDiagnostics: readonly CallDiagnostic[];
  /** The real files that were read beside the inputs. */
  readonly dependencies: readonly string[];
}

export function hasEnding({ name }: Pick<NamedFile, 'name'>, endings: readonly string[]): boolean {
  return endings.some((ending) => name.endsWith(ending));
}

/**
 * What a front end is told in a build: the target's layout and macros, and the built-in headers. Its `readFile` finds
 * those headers too, so it suits `formatDiagnostic`.
 */
export function frontendOptions(options: Omit<BuildOptions, 'frontends'>): FrontendOptions {
  const { backend, library } = options.target;
  const builtIn = new Map([[FREESTANDING_DIRECTORY, library?.freestandingHeaders ?? {}]]);
  if (library && !options.freestanding) builtIn.set(LIBRARY_DIRECTORY, library.headers);
  const readFile = (path: string): Uint8Array | undefined => {
    const [directory, ...rest] = path.split('/');
    const headers = builtIn.get(directory);
    return headers ? textFile(headers, rest.join('/')) : options.readFile?.(path);
  };
  const [given, own] = [options.systemIncludeDirectories ?? [], [...builtIn.keys()]];
  const { macros, extensionsFor } = configuredBackend(options.target, options.settings);
  return {
    layout: backend.layout,
    extensionsFor,
    conventions: backend.conventions,
    readFile,
    includeDirectories: options.includeDirectories,
    // Another library's headers expect the compiler's in front of them, while a user's may replace ours.
    systemIncludeDirectories: options.freestanding ? [...own, ...given] : [...given, ...own],
    macros: { ...macros, ...options.macros },
    flags: options.flags,
    debug: options.debug || options.sourceTypes || options.isLibrary,
  };
}

export function textFile(texts: Readonly<Record<string, string>>, path: string): Uint8Array | undefined {
  return Object.hasOwn(texts, path) ? new TextEncoder().encode(texts[path]) : undefined;
}

/** Hands each source to its front end. It throws every diagnostic if any is an error. */
export function translate(
  sources: readonly NamedFile[],
  frontends: readonly Frontend[],
  options: FrontendOptions,
): Translation {
  const results = frontends.flatMap((frontend) => {
    const own = sources.filter((source) => hasEnding(source, frontend.extensions));
    return own.length > 0 ? [frontend.compile(own, options)] : [];
  });
  const diagnostics = results.flatMap((result) => result.diagnostics);
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new CompileError(diagnostics);
  const isReal = (path: string): boolean => ![FREESTANDING_DIRECTORY, LIBRARY_DIRECTORY].includes(path.split('/')[0]);
  return {
    modules: results.flatMap((result) => result.modules),
    warnings: diagnostics,
    callDiagnostics: results.flatMap((result) => result.callDiagnostics ?? []),
    dependencies: results.flatMap((result) => result.dependencies ?? []).filter(isReal),
  };
}
