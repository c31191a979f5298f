import {
  type Artifact,
  bind,
  CompileError,
  compileError,
  type Diagnostic,
  isCompileError,
  linkModules,
  type Module,
  type NamedFile,
  Op,
  printModule,
  readSettings,
  type Value,
  verifyModule,
} from '@callframe/ir';
import { backendOptions, generate, improve } from './generate.ts';
import { compiledLibrary } from './library/compile.ts';
import { linkWholeProgram } from './library/whole-program.ts';
import type { BuildOptions } from './options.ts';
import { declaredSettings } from './settings.ts';
import type { Library } from './target.ts';
import { frontendOptions, hasEnding, translate } from './translate.ts';

/** What a build made. */
export interface Build {
  readonly artifact: Artifact;
  readonly warnings: readonly Diagnostic[];
  /** The files that the front ends read beside the inputs. */
  readonly dependencies: readonly string[];
}

/**
 * Makes one artifact from source files, modules and the target's own files. Modules are used up. Rejected input gives
 * a `CompileError`, which holds the warnings too.
 */
export async function build(inputs: readonly (NamedFile | Module)[], options: BuildOptions): Promise<Build> {
  const { target, frontends, emit = 'exe' } = options;
  const { backend } = target;
  if (emit !== 'ir' && !Object.hasOwn(backend.outputs, emit)) {
    const known = ['ir', ...Object.keys(backend.outputs)].join(', ');
    throw compileError('unknown-output', `${backend.name} cannot emit '${emit}'; it has ${known}`);
  }
  readSettings(backend.name, declaredSettings(target), options.settings);
  if (target.build) return target.build(inputs, options);
  const files = inputs.filter((input) => 'bytes' in input);
  const sourceEndings = frontends.flatMap(({ extensions }) => extensions);
  const native = files.filter((file) => !hasEnding(file, sourceEndings));
  const stranger = native.find((file) => !hasEnding(file, backend.inputs));
  if (stranger) {
    const known = [...sourceEndings, ...backend.inputs].join(' ');
    throw compileError('unknown-input', `${stranger.name}: for ${backend.name}, an input must end in one of ${known}`);
  }

  options.onProgress?.('translating');
  const started = performance.now();
  const { modules: translated, warnings, dependencies } = translate(files, frontends, frontendOptions(options));
  try {
    const given = inputs.filter((input) => 'symbols' in input);
    for (const module of given) verifyModule(module);
    const modules = [...translated, ...given];
    for (const module of modules) bind(module, backend.layout);
    for (const module of modules)
      options.afterPass?.('translate', module, (performance.now() - started) / modules.length);
    return { artifact: await make(modules, native, emit, options), warnings, dependencies };
  } catch (thrown) {
    throw isCompileError(thrown) ? new CompileError([...warnings, ...thrown.diagnostics]) : thrown;
  }
}

async function make(modules: Module[], native: NamedFile[], emit: string, options: BuildOptions): Promise<Artifact> {
  const { backend } = options.target;
  if (backend.archive && emit === 'exe') return linkSeparately(modules, native, options);
  if (modules.length === 0 && emit !== 'ir') return backend.link(native, backendOptions(options));
  if (native.length > 0) {
    throw compileError(
      'mixed-inputs',
      `${native[0].name} cannot be combined with source files into ${backend.name}'s '${emit}'`,
    );
  }
  if (!backend.archive && emit !== 'ir') return compileWholeProgram(modules, options);
  const module = linkModules(modules);
  improve(module, options);
  if (emit !== 'ir') return generate(module, options);
  const bytes = new TextEncoder().encode(printModule(module, { positions: options.debug === true }));
  return { kind: 'ir', files: [{ name: 'module.ir', bytes }], frames: [] };
}

async function compileWholeProgram(modules: Module[], options: BuildOptions): Promise<Artifact> {
  const library = options.freestanding ? undefined : options.target.library;
  const entry = options.entry ?? library?.entry ?? 'main';
  const compiled = library && (await compiledLibrary(library, options));
  const exposes =
    options.exposeFunctions ||
    Object.entries(declaredSettings(options.target)).some(
      ([name, each]) => each.makesLibrary && options.settings?.[name],
    );
  const exported = exposes ? exposedNames(modules, library, entry) : [entry];
  const program = linkWholeProgram(modules, exported, compiled, library?.optionalParts);
  improve(program, options);
  const initializer = options.initializer ?? (exposes ? library?.exposed?.initializer : undefined);
  return generate(program, { ...options, entry, initializer });
}

function exposedNames(modules: readonly Module[], library: Library | undefined, entry: string): string[] {
  const own = modules.flatMap(({ functions }) => functions.filter(({ linkage }) => linkage !== 'internal'));
  const names = own.map(({ name }) => name);
  const added = library?.exposed ? [library.exposed.initializer, ...library.exposed.functions] : [];
  return [...names, ...added, ...(names.includes('main') ? [entry] : [])];
}

/** All modules become one object, which the backend links with its own files and the library's archive. */
async function linkSeparately(modules: Module[], native: NamedFile[], options: BuildOptions): Promise<Artifact> {
  const library = options.freestanding ? undefined : options.target.library;
  const entry = options.entry ?? library?.entry ?? 'main';
  const compiled = library && (await compiledLibrary(library, options));
  let object: Artifact | undefined;
  if (modules.length > 0) {
    const seesAllUses = native.length === 0 && options.level !== 0 && !modules.some(hasAssembly);
    const isExported = (name: string): boolean => !seesAllUses || name === entry || compiled?.names.has(name) === true;
    const module = linkModules(modules, { isExported });
    improve(module, options);
    object = generate(module, { ...options, emit: 'obj', forExecutable: true });
  }
  options.onProgress?.('linking');
  const archive = compiled ? [{ name: 'libc.a', bytes: compiled.content }] : [];
  const linked = options.target.backend.link(
    [...(object?.files ?? []), ...native, ...archive],
    backendOptions({ ...options, entry }),
  );
  return {
    kind: linked.kind,
    files: linked.files,
    symbols: linked.symbols,
    get frames(): Artifact['frames'] {
      return [...(object?.frames ?? []), ...linked.frames];
    },
  };
}

/** Inline assembly can name any symbol, out of the IR's sight. */
function hasAssembly(module: Module): boolean {
  return module.functions.some((fn) => {
    for (let value = 1 as Value; value < fn.valueLimit; value++) if (fn.op(value) === Op.Assembly) return true;
    return false;
  });
}
