import { allocateUnits, writeScalar } from '../bind/image.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { type DataLayout, unitsOf } from '../model/layout.ts';
import type { Image, Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import { Type } from '../model/types.ts';

/** For some names, the name that takes their place, or null for a null pointer. */
type StandIns = ReadonlyMap<string, string | null>;

/** Changes what the module's code and data refer to. No stand-in may have a stand-in itself. */
export function redirect(module: Module, standIns: StandIns): void {
  if (standIns.size === 0) return;
  for (const fn of module.functions) redirectCode(fn, standIns);
  for (const global of module.globals) {
    const { initializer } = global;
    if (initializer?.kind === 'image' && module.layout)
      global.initializer = redirectImage(module.layout, initializer, standIns);
    if (initializer?.kind !== 'scalars') continue;
    const values = initializer.values.map((value) => {
      if (typeof value === 'bigint' || !standIns.has(value.symbol)) return value;
      const symbol = standIns.get(value.symbol);
      return symbol ? { ...value, symbol } : BigInt(value.addend);
    });
    global.initializer = { kind: 'scalars', values };
  }
}

function redirectCode(fn: IrFunction, standIns: StandIns): void {
  for (let value = 1 as Value; value < fn.valueLimit; value++) {
    const standIn = fn.op(value) === Op.Symbol ? standIns.get(fn.detail<Op.Symbol>(value)) : undefined;
    if (standIn !== undefined) fn.replace(value, standIn === null ? fn.constant(Type.Ptr, 0) : fn.symbol(standIn));
  }
}

function redirectImage(layout: DataLayout, image: Image, standIns: StandIns): Image {
  const isNull = ({ symbol }: { symbol: string }): boolean => standIns.get(symbol) === null;
  const nulls = image.relocations.filter(isNull);
  let { units } = image;
  if (nulls.length > 0) {
    units = allocateUnits(layout, Math.max(units.length, nulls[nulls.length - 1].offset + unitsOf(layout, Type.Ptr)));
    units.set(image.units);
    for (const { offset, addend } of nulls) writeScalar(layout, units, offset, Type.Ptr, BigInt(addend));
  }
  const relocations = image.relocations
    .filter((relocation) => !isNull(relocation))
    .map((relocation) => ({ ...relocation, symbol: standIns.get(relocation.symbol) ?? relocation.symbol }));
  return { kind: 'image', units, relocations };
}
