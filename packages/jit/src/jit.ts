import target, {
  type HostFunctions,
  type Instance,
  type InstantiateOptions,
  instantiate,
} from '@callframe/backend-wasm';
import { type BuildOptions, build, frontendOptions } from '@callframe/driver';
import type { ModuleSymbol } from '@callframe/ir';
import { CompileError, type Frontend, type Module } from '@callframe/ir';

/** How to compile, and what the code may call. */
export interface JitOptions
  extends InstantiateOptions,
    Pick<BuildOptions, 'level' | 'macros' | 'flags' | 'readFile' | 'includeDirectories' | 'cache'> {}

/**
 * Compiles C source or a module, which stays as it is, and gives its public functions. A function that it only declares
 * comes from `imports` if that has the name, and else from the C library. Rejected input gives a `CompileError`.
 */
export async function jit<Exports = Instance['exports']>(
  source: string | Module,
  options: JitOptions = {},
): Promise<Instance<Exports>> {
  const { imports = {}, host, ...compiling } = options;
  const building = { ...compiling, target, isLibrary: true };
  const module = typeof source === 'string' ? translate(source, await loadC(), building) : source.clone();
  importFromHost(module, imports);
  const needsLibrary = [...module.symbols.values()].some(isLibraryUser);
  const frontends = needsLibrary ? [await loadC()] : [];
  const { artifact } = await build([module], { ...building, frontends, freestanding: !needsLibrary });
  return instantiate<Exports>(artifact.files[0].bytes, { imports, host });
}

/** The C front end is loaded only when it is needed, so a bundler can leave it in a chunk of its own. */
async function loadC(): Promise<Frontend> {
  return (await import('@callframe/frontend-c')).c;
}

function translate(text: string, c: Frontend, options: Omit<BuildOptions, 'frontends'>): Module {
  const source = { name: 'source.c', bytes: new TextEncoder().encode(text) };
  const { modules, diagnostics } = c.compile([source], frontendOptions(options));
  if (diagnostics.some(({ severity }) => severity === 'error')) throw new CompileError(diagnostics);
  return modules[0];
}

function importFromHost(module: Module, imports: HostFunctions): void {
  for (const [name, symbol] of module.symbols) {
    const isGiven = Object.hasOwn(imports, name) && typeof imports[name] === 'function';
    if (isGiven && symbol.kind === 'import' && symbol.signature) symbol.from ??= { module: 'env', name };
  }
}

/**
 * Whether a symbol needs the C library: an import that is still missing, or a constructor that the library must run.
 */
function isLibraryUser(symbol: ModuleSymbol): boolean {
  if (symbol.kind === 'function') return symbol.attributes.constructorPriority !== undefined;
  return symbol.kind === 'import' && !symbol.from;
}
