// The two links of a build: of IR modules before the optimiser, and of machine objects after the backend.
import { type Artifact, checkImports, dropUnreached, type LinkFile, linkModules, Module, Op } from '@callframe/ir';
import { backendOptions, type GenerateOptions } from './generate.ts';
import type { CompiledLibrary } from './library/compiled-library.ts';
import { readIrObject } from './objects.ts';

/** Joins a program with the members that it uses of a library of IR objects. Only the `exported` names stay public. */
export function linkWholeProgram(
  modules: readonly Module[],
  exported: readonly string[],
  compiled: CompiledLibrary | undefined,
): Module {
  const library = (name: string): Module | undefined => {
    const member = compiled?.memberDefining(name);
    return member && readIrObject(member);
  };
  const link = (members: readonly Module[], names: readonly string[]): Module => {
    const roots = new Module();
    for (const name of names) roots.import(name);
    return linkModules([...members, roots], { library, isExported: (name) => names.includes(name) });
  };
  const optionalParts = compiled?.description.optionalParts ?? [];
  if (optionalParts.length === 0) return link(modules, exported);

  // Which strings the program has is known only once it is linked, so the parts are dropped in a second round.
  const program = link(modules, [...exported, ...optionalParts.map(({ substitute }) => substitute)]);
  const strings = stringsIn(program);
  for (const { symbol, neededBy, substitute } of optionalParts) {
    if (!program.symbols.has(symbol) || strings.some((text) => neededBy.test(text))) continue;
    program.symbols.set(symbol, { kind: 'alias', name: symbol, linkage: 'internal', target: substitute });
  }
  return link([program], exported);
}

function stringsIn({ globals }: Module): string[] {
  return globals.flatMap(({ initializer }) => {
    if (initializer?.kind !== 'image') return [];
    const text = Array.from(initializer.units, (unit) => String.fromCharCode(unit)).join('');
    return text.split('\0');
  });
}

/** A linker of machine code knows no types, so this checks the imports that the library will satisfy. */
export function checkLibraryImports(modules: readonly Module[], library: CompiledLibrary): void {
  const isOwn = (name: string): boolean =>
    modules.some(({ symbols }) => (symbols.get(name)?.kind ?? 'import') !== 'import');
  for (const module of modules) checkImports(module, (name) => (isOwn(name) ? undefined : library.signatureOf(name)));
}

/** Has the backend link the program's object, if it has one, with the backend's own files and the library. */
export function linkObjects(
  object: Artifact | undefined,
  native: readonly LinkFile[],
  library: CompiledLibrary | undefined,
  options: GenerateOptions,
): Artifact {
  const { backend } = options.target;
  options.onProgress?.('linking');
  const archive: LinkFile | undefined = library && {
    name: 'libc.a',
    get bytes(): Uint8Array {
      return backend.archive?.(library.allMembers()) ?? new Uint8Array();
    },
    memberDefining: (name) => library.memberDefining(name),
  };
  const inputs = [...(object?.files ?? []), ...native, ...(archive ? [archive] : [])];
  const linked = backend.link(inputs, backendOptions(options));
  return {
    kind: linked.kind,
    files: linked.files,
    symbols: linked.symbols,
    globals: object?.globals,
    get frames(): Artifact['frames'] {
      return [...(object?.frames ?? []), ...linked.frames];
    },
  };
}

/** Inline assembly can name any symbol, out of the IR's sight. */
export function hasAssembly(module: Module): boolean {
  return module.functions.some((fn) => fn.contains(Op.Assembly));
}

/** Drops a library's weak functions from a whole program, unless its other exports reach one of them. */
export function dropUnlessUsed(program: Module, names: readonly string[]): void {
  const offered = names.flatMap((name) => program.symbols.get(name) ?? []).filter(({ linkage }) => linkage === 'weak');
  const without = new Module();
  for (const [name, symbol] of program.symbols) without.symbols.set(name, symbol);
  for (const symbol of offered) symbol.linkage = 'internal';
  dropUnreached(without);
  if (offered.some(({ name }) => without.symbols.has(name))) for (const symbol of offered) symbol.linkage = 'weak';
  else dropUnreached(program);
}
