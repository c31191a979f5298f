/*
 * The pipeline. Inputs join it at the stage that suits them, and `emit` says where it stops.
 *
 *   sources ─ translate ─┐                                      ┌─ ir, obj of IR
 *   modules, IR objects ─┴─ link modules ─ optimise ─┬──────────┘
 *   library of IR objects ───────┘                   └─ legalise ─ generate ─┬─ asm, obj, or a whole program's exe
 *   the backend's own files, library of machine objects ─── link objects ────┘─ exe
 */

import {
  type Artifact,
  bind,
  CompileError,
  compileError,
  type Diagnostic,
  isCompileError,
  type LinkFile,
  linkModules,
  type Module,
  readSettings,
  verifyModule,
} from '@callframe/ir';
import { neededMembers } from './archives.ts';
import { diagnoseCalls } from './call-diagnostics.ts';
import { applyConvention } from './convention.ts';
import { backendOptions, generate, improve, stopwatch } from './generate.ts';
import { sortInputs } from './inputs.ts';
import { CompiledLibrary } from './library/compiled-library.ts';
import { checkLibraryImports, dropUnlessUsed, hasAssembly, linkObjects, linkWholeProgram } from './link.ts';
import { hasMachineObjects, irArtifact, makeObject, outputsOf } from './objects.ts';
import type { BuildOptions } from './options.ts';
import { declaredSettings } from './settings.ts';
import type { Library } from './target.ts';
import { frontendOptions, type Translation, translate } from './translate.ts';

/** What a build made. */
export interface Build {
  readonly artifact: Artifact;
  readonly warnings: readonly Diagnostic[];
  /** The files that the front ends read beside the inputs. */
  readonly dependencies: readonly string[];
}

/**
 * Makes one artifact from source files, modules, objects and the target's own files. The given modules are changed, so
 * clone one to use it again. Rejected input gives a `CompileError`, which holds the warnings too.
 */
export async function build(inputs: readonly (LinkFile | Module)[], given: BuildOptions): Promise<Build> {
  const makesObject = given.isLibrary && hasMachineObjects(given.target.backend) && (given.emit ?? 'exe') === 'exe';
  const options = makesObject ? { ...given, emit: 'obj' } : given;
  checkOptions(options);
  const translated = translateInputs(inputs, options);
  const warnings = [...translated.warnings];
  try {
    return { artifact: await make(translated, options, warnings), warnings, dependencies: translated.dependencies };
  } catch (thrown) {
    throw isCompileError(thrown) ? new CompileError([...warnings, ...thrown.diagnostics]) : thrown;
  }
}

function checkOptions({ target, emit = 'exe', settings, convention }: BuildOptions): void {
  const { name, conventions } = target.backend;
  const outputs = Object.keys(outputsOf(target.backend));
  if (!outputs.includes(emit))
    throw compileError('unknown-output', `${name} cannot emit '${emit}'; it has ${outputs.join(', ')}`);
  if (convention !== undefined && !conventions.includes(convention))
    throw compileError(
      'unknown-convention',
      `${name} has no convention '${convention}'; it has ${conventions.join(', ')}`,
    );
  readSettings(name, declaredSettings(target), settings);
}

interface Translated extends Translation {
  readonly native: readonly LinkFile[];
}

function translateInputs(inputs: readonly (LinkFile | Module)[], options: BuildOptions): Translated {
  const { directCompiler, backend } = options.target;
  options.onProgress?.('translating');
  if (inputs.every((input) => 'bytes' in input) && directCompiler?.takes(inputs, options)) {
    const { files, warnings } = directCompiler.compile(inputs, options);
    return { modules: [], native: files, warnings, callDiagnostics: [], dependencies: [] };
  }
  const lap = stopwatch(options);
  const { sources, modules: given, archives, native } = sortInputs(inputs, options);
  for (const module of given) verifyModule(module);
  const translation = translate(sources, options.frontends, frontendOptions(options));
  const modules = [...translation.modules, ...given];
  if (archives.length > 0) modules.push(...neededMembers(modules, archives, options));
  for (const module of modules) bind(module, backend.layout);
  const time = lap() / modules.length;
  for (const module of modules) options.afterPass?.('translate', module, time);
  return { ...translation, modules, native };
}

/** Adds what it has to say to `warnings`. */
async function make(translated: Translated, given: BuildOptions, warnings: Diagnostic[]): Promise<Artifact> {
  const { modules, native } = translated;
  const { target, emit = 'exe' } = given;
  const { backend } = target;
  const linksObjects = hasMachineObjects(backend) && emit === 'exe';
  const endsInIr = emit === 'ir' || (emit === 'obj' && !hasMachineObjects(backend));
  const isWholeProgram = !hasMachineObjects(backend) && !endsInIr;
  if (native.length > 0 && !linksObjects) {
    const files = native.map((file) => ({ readMember: given.readFile, ...file }));
    if (modules.length === 0 && !endsInIr) return backend.link(files, backendOptions(given));
    const reason = modules.length > 0 ? 'be combined with source files into' : 'become';
    throw compileError('mixed-inputs', `${native[0].name} cannot ${reason} ${backend.name}'s '${emit}'`);
  }

  const { options, description } = onPlatform(modules, given);
  const library =
    description && (linksObjects || isWholeProgram) ? await CompiledLibrary.open(description, options) : undefined;
  if (modules.length === 0 && linksObjects) return linkObjects(undefined, native, library, options);

  if (library && linksObjects && native.length === 0) checkLibraryImports(modules, library);
  const { entry, convention } = options;
  const exposed = options.isLibrary ? exposedNames(modules, description, entry) : undefined;
  const hasHiddenUses = native.length > 0 || modules.some(hasAssembly);
  const isUsedOutside = (name: string): boolean =>
    hasHiddenUses || name === entry || name === 'main' || library?.mentions(name) === true;
  if (convention !== undefined) applyConvention(modules, convention, isUsedOutside);
  const module = isWholeProgram
    ? linkWholeProgram(modules, exposed ?? [entry], library)
    : linkModules(modules, { isExported: linksObjects && options.level !== 0 ? isUsedOutside : undefined });
  if (exposed && description?.exposed?.onlyIfUsed) dropUnlessUsed(module, description.exposed.functions);
  improve(module, options);
  const complaints = diagnoseCalls(module, translated.callDiagnostics);
  if (complaints.some(({ severity }) => severity === 'error')) throw new CompileError(complaints);
  warnings.push(...complaints);

  if (linksObjects)
    return linkObjects(makeObject(module, { ...options, forExecutable: true }, true), native, library, options);
  if (emit === 'ir') return irArtifact(emit, module, options.debug === true);
  return emit === 'obj' ? makeObject(module, options, true) : generate(module, options);
}

/** Chooses the program's library, and completes the options with what follows from that choice. */
function onPlatform(
  modules: readonly Module[],
  given: BuildOptions,
): { options: BuildOptions & { readonly entry: string }; description?: Library } {
  const { target, settings = {} } = given;
  const platform = target.platformFor?.(modules, settings, target.library) ?? { library: target.library };
  const description = given.freestanding ? undefined : platform.library;
  const isLibrary =
    given.isLibrary ||
    Object.entries(declaredSettings(target)).some(([name, { makesLibrary }]) => makesLibrary && settings[name]);
  // An object or a listing of machine code is linked later, perhaps with another library.
  const isLinked = (given.emit ?? 'exe') === 'exe' || !hasMachineObjects(target.backend);
  const options = {
    ...given,
    isLibrary,
    entry: given.entry ?? platform.entry ?? (isLinked ? description?.entry : undefined) ?? 'main',
    initializer: given.initializer ?? (isLibrary ? description?.exposed?.initializer : undefined),
    settings: { ...settings, ...platform.settings },
  };
  return { options, description };
}

/** What another language can call: the program's public functions, and those that the library adds. */
function exposedNames(modules: readonly Module[], library: Library | undefined, entry: string): string[] {
  const own = modules.flatMap(({ functions }) => functions.filter(({ linkage }) => linkage !== 'internal'));
  const names = own.map(({ name }) => name);
  const added = library?.exposed ? [library.exposed.initializer, ...library.exposed.functions] : [];
  return [...names, ...added, ...(names.includes('main') ? [entry] : [])];
}
