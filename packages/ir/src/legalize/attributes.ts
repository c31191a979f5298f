import { forEachReference } from '../analysis/uses.ts';
import type { Capabilities, Feature } from '../contracts/backend.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { SourcePosition } from '../model/details.ts';
import type { Module, ModuleSymbol } from '../model/module.ts';

/** Refuses the attributes that the backend would otherwise ignore. */
export function checkAttributes(module: Module, { features = [] }: Capabilities): void {
  for (const symbol of module.symbols.values()) {
    const refuseWithout = (feature: Feature, what: string): void => {
      if (features.includes(feature)) return;
      const message = `'${symbol.name}' needs ${what}, which this target does not have`;
      throw compileError('unsupported-attribute', message, originOf(module, symbol));
    };
    if (symbol.kind !== 'import' && symbol.section !== undefined) refuseWithout('sections', 'a named section');
    if (symbol.kind === 'function' && symbol.attributes.stackProtector)
      refuseWithout('stack-protector', 'a stack canary');
    if (symbol.kind === 'import' && symbol.from) refuseWithout('host-imports', 'a host to import from');
  }
}

/** Where a symbol is defined or, for an import, first used. */
function originOf(module: Module, symbol: ModuleSymbol): SourcePosition | undefined {
  if ('origin' in symbol) return symbol.origin;
  let position: SourcePosition | undefined;
  for (const fn of module.functions) {
    forEachReference(fn, (name, user) => {
      if (name === symbol.name && user) position ??= fn.position(user);
    });
  }
  return position;
}
