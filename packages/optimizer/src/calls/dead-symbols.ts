import { forEachReference, type ModuleSymbol } from '@callframe/ir';
import type { Program } from '../program.ts';

/** Whether something other than the module's own code and data may use a definition. */
export function isUsedOutside(symbol: ModuleSymbol): boolean {
  if (symbol.kind === 'import') return false;
  if (symbol.linkage !== 'internal') return true;
  if (symbol.kind !== 'function') return false;
  const { used, constructorPriority, destructorPriority } = symbol.attributes;
  return used === true || (constructorPriority ?? destructorPriority) !== undefined;
}

/** Removes the internal definitions and the imports that nothing reaches. */
export function removeDeadSymbols({ module: { symbols } }: Program): void {
  const reached = new Set([...symbols.values()].filter(isUsedOutside));
  for (const symbol of reached) {
    forEachReference(symbol, (name) => {
      const target = symbols.get(name);
      if (target) reached.add(target);
    });
  }
  for (const [name, symbol] of symbols) if (!reached.has(symbol)) symbols.delete(name);
}
