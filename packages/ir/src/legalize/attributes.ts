import { firstUseOf } from '../analysis/uses.ts';
import type { Capabilities, Feature } from '../contracts/backend.ts';
import { compileError } from '../diagnostics/diagnostic.ts';
import type { Module } from '../model/module.ts';

/** Refuses the attributes that the backend would otherwise ignore. */
export function checkAttributes(module: Module, { features = [], forTarget }: Capabilities): void {
  for (const symbol of module.symbols.values()) {
    const refuse = (what: string): never => {
      const message = `'${symbol.name}' needs ${what}, which this target does not have`;
      throw compileError(
        'unsupported-attribute',
        message,
        'origin' in symbol ? symbol.origin : firstUseOf(module, symbol.name),
      );
    };
    const refuseWithout = (feature: Feature, what: string): unknown => features.includes(feature) || refuse(what);
    if (symbol.kind === 'function' && symbol.attributes.target !== undefined && !forTarget)
      refuse('extensions of its own');
    if (symbol.kind !== 'import' && symbol.section !== undefined) refuseWithout('sections', 'a named section');
    if (symbol.kind === 'function' && symbol.attributes.stackProtector)
      refuseWithout('stack-protector', 'a stack canary');
    if (symbol.kind === 'import' && symbol.from) refuseWithout('host-imports', 'a host to import from');
  }
}
