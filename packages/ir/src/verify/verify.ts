import { compileError, type SourceRange } from '../diagnostics/diagnostic.ts';
import type { Value } from '../model/block.ts';
import { sizeOf, unitsOf } from '../model/layout.ts';
import type { Global, Module, ModuleSymbol } from '../model/module.ts';
import { isPointer, scalarTypesOf, Type } from '../model/types.ts';
import { functionFlaw } from './function.ts';

/** Finds where a symbol, or an instruction in it, was written. */
export type Locator = (symbol: ModuleSymbol, instruction?: Value) => SourceRange | undefined;

const bySourcePosition: Locator = (symbol, instruction) => {
  if (symbol.kind === 'function') return (instruction && symbol.position(instruction)) || symbol.origin;
  return symbol.kind === 'global' ? symbol.origin : undefined;
};

/** Throws a `CompileError` for the first rule of the IR that the module breaks: anywhere, or in the symbols given. */
export function verifyModule(module: Module, only?: readonly ModuleSymbol[]): void {
  verifyWith(module, bySourcePosition, only);
}

export function verifyWith(module: Module, locate: Locator, only?: readonly ModuleSymbol[]): void {
  for (const [name, symbol] of only?.map((each) => [each.name, each] as const) ?? module.symbols) {
    const refuse = (message: string | undefined, at?: Value): void => {
      if (message) throw compileError('invalid-ir', `in '${name}': ${message}`, locate(symbol, at));
    };
    if (symbol.name !== name) refuse(`the symbol calls itself '${symbol.name}'`);
    if (symbol.kind === 'function') {
      const flaw = functionFlaw(module, symbol);
      refuse(flaw?.message, flaw?.at);
    } else if (symbol.kind === 'global') {
      refuse(globalFlaw(module, symbol));
    } else if (symbol.kind === 'alias') {
      const kind = module.symbols.get(symbol.target)?.kind;
      if (kind !== 'function' && kind !== 'global') refuse(`the module does not define '${symbol.target}'`);
    }
  }
}

function globalFlaw({ layout, symbols }: Module, { type, initializer }: Global): string | undefined {
  if (!initializer) return undefined;
  if (initializer.kind === 'scalars') {
    if (layout) return 'in a bound module an initialiser must be an image';
    const types = scalarTypesOf(type);
    for (const value of initializer.values) {
      const next = types.next();
      if (next.done) return 'the initialiser has more values than the type has scalars';
      if (typeof value === 'bigint') continue;
      if (!isPointer(next.value)) return `the address of '${value.symbol}' initialises what is not a ptr`;
      if (!symbols.has(value.symbol)) return `'${value.symbol}' is neither defined nor imported`;
    }
    return undefined;
  }
  if (!layout) return 'an image needs a module with a layout';
  const size = sizeOf(layout, type);
  if (initializer.units.BYTES_PER_ELEMENT * 8 !== layout.unitBits) return "the image's units have the wrong width";
  if (initializer.units.length > size) return 'the image is larger than the type';
  let end = 0;
  for (const { symbol, offset } of initializer.relocations) {
    if (offset < end) return 'addresses in the image overlap or are out of order';
    end = offset + unitsOf(layout, Type.Ptr);
    if (end > size) return `the address of '${symbol}' lies outside the global`;
    if (!symbols.has(symbol)) return `'${symbol}' is neither defined nor imported`;
  }
  return undefined;
}
