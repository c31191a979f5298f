// What a backend that compiles whole programs has to do in place of a linker.
import { forEachReference } from '../analysis/uses.ts';
import { CompileError, type Diagnostic } from '../diagnostics/diagnostic.ts';
import type { Slot } from '../model/details.ts';
import { alignmentOf, alignUp, type DataLayout, sizeOf, unitsOf } from '../model/layout.ts';
import type { Global, Module } from '../model/module.ts';

/** Refuses a module that refers to imports, unless they are weak or the backend supplies them. */
export function requireDefinitions(module: Module, isSupplied: (name: string) => boolean): void {
  const missing = new Map<string, Diagnostic>();
  for (const from of module.symbols.values()) {
    forEachReference(from, (name, user) => {
      const symbol = module.symbols.get(name);
      if (symbol?.kind !== 'import' || symbol.linkage === 'weak' || missing.has(name) || isSupplied(name)) return;
      const position = from.kind === 'function' && user ? from.position(user) : undefined;
      const range = position ?? ('origin' in from ? from.origin : undefined);
      const message = `undefined reference to '${name}'`;
      missing.set(name, { severity: 'error', code: 'undefined-symbol', message, range });
    });
  }
  if (missing.size > 0) throw new CompileError([...missing.values()]);
}

/** Where some objects lie, one after another. */
export interface Placed<Item> {
  readonly offsets: ReadonlyMap<Item, number>;
  /** The first offset beyond them. */
  readonly end: number;
  /** The strictest alignment among them. */
  readonly alignment: number;
}

/** Gives each global or slot an aligned offset of its own, in the order given. */
export function placeObjects<Item extends Global | Slot>(
  layout: DataLayout,
  items: readonly Item[],
  start = 0,
): Placed<Item> {
  const offsets = new Map<Item, number>();
  let [end, alignment] = [start, 1];
  for (const item of items) {
    const own = item.alignment ?? alignmentOf(layout, item.type);
    // The initialiser of a flexible array member reaches beyond the type.
    const content = 'initializer' in item && item.initializer?.kind === 'image' ? item.initializer.units.length : 0;
    offsets.set(item, alignUp(end, own));
    end = alignUp(end, own) + Math.max(sizeOf(layout, item.type), content, 1);
    alignment = Math.max(alignment, own);
  }
  return { offsets, end, alignment };
}

/** The first content of a bound module's global, with its addresses filled in. What it does not reach is zero. */
export function contentOf(
  layout: DataLayout,
  { initializer }: Global,
  addressOf: (name: string) => number,
): Uint8Array | Uint16Array {
  const Units = layout.unitBits === 8 ? Uint8Array : Uint16Array;
  if (initializer?.kind !== 'image') return new Units();
  const { units, relocations } = initializer;
  const width = unitsOf(layout, layout.pointer);
  const content = new Units(Math.max(units.length, (relocations.at(-1)?.offset ?? -width) + width));
  content.set(units);
  for (const { offset, symbol, addend } of relocations) {
    const address = addressOf(symbol) + addend;
    for (let unit = 0; unit < width; unit++)
      content[offset + unit] = Math.floor(address / 2 ** (unit * layout.unitBits));
  }
  return content;
}
