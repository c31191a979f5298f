import { forEachReference } from '../analysis/uses.ts';
import { bind } from '../bind/bind.ts';
import { CompileError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import { Module, type ModuleSymbol } from '../model/module.ts';
import type { Signature } from '../model/types.ts';
import { checkImports } from './check-imports.ts';
import { defineHooks } from './hooks.ts';
import { mendCalls } from './mend-calls.ts';
import { redirect } from './redirect.ts';
import { joinSections } from './sections.ts';

/** What `linkModules` knows of the rest of the program. */
export interface LinkOptions {
  /** Whether something outside the modules may use a name; all may by default. The others become internal. */
  readonly isExported?: (name: string) => boolean;
  /**
   * Makes the result a whole program. This function gives the module that defines a missing name. A name that it lacks
   * stays an import, for the backend to supply or refuse. Missing weak imports become null, and `__run_constructors`
   * and `__run_destructors` are defined.
   */
  readonly library?: (name: string) => Module | undefined;
}

/**
 * Joins modules into one, and drops what nothing reaches. The given modules are changed, and must not be used again.
 */
export function linkModules(modules: readonly Module[], { isExported, library }: LinkOptions = {}): Module {
  const members = library ? withLibrary(modules, library) : modules;
  const layout = members.find((member) => member.layout)?.layout;
  if (layout) for (const member of members) bind(member, layout);
  const program = merge(members);
  program.layout = layout;
  if (library) defineHooks(program);
  if (library && layout) joinSections(program, layout);
  for (const symbol of program.symbols.values()) {
    if (symbol.kind === 'import' || symbol.exportName !== undefined) continue;
    if (isExported && !isExported(symbol.name)) symbol.linkage = 'internal';
  }
  const standIns = new Map<string, string | null>();
  for (const symbol of program.symbols.values()) {
    if (symbol.kind === 'alias' && symbol.linkage === 'internal') standIns.set(symbol.name, symbol.target);
    if (symbol.kind === 'import' && symbol.linkage === 'weak' && library) standIns.set(symbol.name, null);
  }
  redirect(program, standIns);
  dropUnreached(program);
  for (const fn of program.functions) mendCalls(program, fn);
  return program;
}

/** Adds the library's modules that are needed. As in an archive, a weak import alone does not bring one in. */
function withLibrary(modules: readonly Module[], library: (name: string) => Module | undefined): Module[] {
  const members: Module[] = [];
  const settled = new Set<string>();
  const add = (member: Module): void => {
    members.push(member);
    for (const { kind, name, linkage } of member.symbols.values()) {
      if (kind !== 'import' && linkage !== 'internal') settled.add(name);
    }
  };
  modules.forEach(add);
  for (const member of members) {
    for (const [name, symbol] of member.symbols) {
      if (symbol.kind !== 'import' || symbol.linkage === 'weak' || symbol.from || settled.has(name)) continue;
      settled.add(name);
      const provider = library(name);
      for (const fn of provider?.functions ?? []) fn.attributes.fromLibrary = true;
      if (provider) add(provider);
    }
  }
  return members;
}

function strength(symbol: ModuleSymbol): number {
  const rank = symbol.kind !== 'import' ? 4 : symbol.from ? 2 : 0;
  return rank + (symbol.linkage === 'weak' ? 0 : 1);
}

/** Whether a symbol is an import from the host that lost its name to something else. It then gets another name. */
function isDisplacedHostImport(symbol: ModuleSymbol, winner: ModuleSymbol | undefined): boolean {
  if (symbol.kind !== 'import' || !symbol.from) return false;
  return (
    winner?.kind !== 'import' || winner.from?.module !== symbol.from.module || winner.from.name !== symbol.from.name
  );
}

/** As in ELF, the strictest visibility among a name's declarations applies to its definition. */
function inheritAttributes(winner: ModuleSymbol, { visibility, noBuiltin }: ModuleSymbol): void {
  if (visibility && winner.visibility !== 'hidden') Object.assign(winner, { visibility, interposable: undefined });
  if (noBuiltin) winner.noBuiltin = true;
}

/** For each public name, the symbol that wins: the one with the strongest linkage, and among equals the first. */
function resolve(members: readonly Module[]): Map<string, ModuleSymbol> {
  const chosen = new Map<string, ModuleSymbol>();
  const diagnostics: Diagnostic[] = [];
  const originOf = (symbol: ModuleSymbol): Diagnostic['range'] => ('origin' in symbol ? symbol.origin : undefined);
  for (const member of members) {
    for (const symbol of member.symbols.values()) {
      if (symbol.linkage === 'internal') continue;
      const earlier = chosen.get(symbol.name);
      if (!earlier || strength(symbol) > strength(earlier)) chosen.set(symbol.name, symbol);
      else if (symbol.kind !== 'import' && symbol.linkage === 'external') {
        const owner = members.find((other) => other.symbols.get(symbol.name) === earlier);
        diagnostics.push({
          severity: 'error',
          code: 'duplicate-symbol',
          message: `'${symbol.name}' is defined in both ${owner?.name} and ${member.name}`,
          range: originOf(symbol),
          notes: [{ message: 'the first definition is here', range: originOf(earlier) }].filter(({ range }) => range),
        });
      }
    }
  }
  if (diagnostics.length > 0) throw new CompileError(diagnostics);
  return chosen;
}

function merge(members: readonly Module[]): Module {
  const chosen = resolve(members);
  const definitionOf = (name: string): Signature | undefined => {
    const symbol = chosen.get(name);
    if (symbol?.kind !== 'alias') return symbol?.kind === 'function' ? symbol.signature : undefined;
    return members.find((member) => member.symbols.get(name) === symbol)?.signatureOf(name);
  };
  for (const member of members) checkImports(member, definitionOf);
  const program = new Module(members[0]?.name);
  /** Every name in use anywhere, so that a fresh one clashes with none. */
  const names = new Module();
  for (const member of members) for (const name of member.symbols.keys()) names.import(name);
  const freshName = (stem: string): string => {
    const name = names.freshName(stem);
    names.import(name);
    return name;
  };
  for (const member of members) {
    const renamed = new Map<string, string>();
    const kept: ModuleSymbol[] = [];
    for (const [name, symbol] of member.symbols) {
      const isInternal = symbol.linkage === 'internal';
      const winner = isInternal ? undefined : chosen.get(name);
      if (winner && winner !== symbol) inheritAttributes(winner, symbol);
      if (winner === symbol) kept.push(symbol);
      else if (isDisplacedHostImport(symbol, winner)) {
        symbol.name = freshName(name);
        renamed.set(name, symbol.name);
        kept.push(symbol);
      } else if (symbol.kind !== 'import') {
        // A weak definition that lost stays under another name, since an alias may still need it.
        if (chosen.has(name) || program.symbols.has(name)) symbol.name = freshName(name);
        if (isInternal && symbol.name !== name) renamed.set(name, symbol.name);
        if (!isInternal) symbol.exportName = undefined;
        symbol.linkage = 'internal';
        kept.push(symbol);
      }
    }
    for (const symbol of kept) {
      if (symbol.kind === 'alias') symbol.target = member.symbols.get(symbol.target)?.name ?? symbol.target;
      program.symbols.set(symbol.name, symbol);
    }
    redirect(member, renamed);
  }
  return program;
}

/** Whether something other than its module's own code and data may use a definition. */
export function isUsedOutside(symbol: ModuleSymbol): boolean {
  if (symbol.kind === 'import') return false;
  if (symbol.linkage !== 'internal' || symbol.exportName !== undefined) return true;
  if (symbol.kind !== 'function') return symbol.kind === 'global' && symbol.used === true;
  const { used, constructorPriority, destructorPriority } = symbol.attributes;
  return used === true || (constructorPriority ?? destructorPriority) !== undefined;
}

/** Removes the internal definitions and the imports that nothing reaches. */
export function dropUnreached({ symbols }: Module): void {
  const reached = new Set([...symbols.values()].filter(isUsedOutside));
  for (const symbol of reached) {
    forEachReference(symbol, (name) => {
      const target = symbols.get(name);
      if (target) reached.add(target);
    });
  }
  for (const [name, symbol] of symbols) if (!reached.has(symbol)) symbols.delete(name);
}
