import { linkModules, Module, parseModule } from '@callframe/ir';
import type { Library } from '../target.ts';
import type { CompiledLibrary } from './compile.ts';

/** Joins a program with what it uses of a library that is kept as IR text. Only the given names stay public. */
export function linkWholeProgram(
  modules: readonly Module[],
  exported: readonly string[],
  compiled?: CompiledLibrary,
  optionalParts: Library['optionalParts'] = [],
): Module {
  const library = (name: string): Module | undefined => {
    const [start, end] = compiled?.names.get(name) ?? [];
    return end ? parseModule(new TextDecoder().decode(compiled?.content.subarray(start, end))) : undefined;
  };
  const link = (members: readonly Module[], names: readonly string[]): Module => {
    const roots = new Module();
    for (const name of names) roots.import(name);
    return linkModules([...members, roots], { library, isExported: (name) => names.includes(name) });
  };
  if (optionalParts.length === 0) return link(modules, exported);

  // Which strings the program has is known only once it is linked, so the parts are dropped in a second round.
  const program = link(modules, [...exported, ...optionalParts.map(({ substitute }) => substitute)]);
  const strings = program.globals.flatMap(({ initializer }) =>
    initializer?.kind === 'image'
      ? Array.from(initializer.units, (unit) => String.fromCharCode(unit))
          .join('')
          .split('\0')
      : [],
  );
  for (const { symbol, neededBy, substitute } of optionalParts) {
    if (!program.symbols.has(symbol) || strings.some((text) => neededBy.test(text))) continue;
    program.symbols.set(symbol, { kind: 'alias', name: symbol, linkage: 'internal', target: substitute });
  }
  return link([program], exported);
}
