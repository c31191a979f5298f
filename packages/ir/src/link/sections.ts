// A program may walk the globals of a section from `__start_NAME` to `__stop_NAME`. A whole program has no object file
// to hold sections, so each one with a C name becomes a single global, and its members become places in that.
import { allocateUnits } from '../bind/image.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { alignmentOf, alignUp, type DataLayout, sizeOf } from '../model/layout.ts';
import type { Address, Global, Image, Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import { Type } from '../model/types.ts';

/** Where each name that has gone now is. */
type Places = Map<string, Address>;

/** Joins the sections of a bound, whole program. */
export function joinSections(program: Module, layout: DataLayout): void {
  const sections = new Map<string, Global[]>();
  for (const global of program.globals) {
    const { section = '', threadLocal } = global;
    if (!/^[A-Za-z_]\w*$/.test(section) || threadLocal) continue;
    if (!sections.get(section)?.push(global)) sections.set(section, [global]);
  }
  if (sections.size === 0) return;

  const places: Places = new Map();
  for (const [name, members] of sections) join(program, layout, name, members, places);
  for (const symbol of program.symbols.values()) {
    const place = symbol.kind === 'alias' && places.get(symbol.target);
    if (place) places.set(symbol.name, place);
  }
  for (const name of places.keys()) program.symbols.delete(name);
  for (const fn of program.functions) moveInCode(fn, layout, places);
  for (const global of program.globals) {
    const image = imageIn(global);
    if (!image) continue;
    const relocations = image.relocations.map((each) => {
      const place = places.get(each.symbol);
      return place ? { ...each, symbol: place.symbol, addend: place.addend + each.addend } : each;
    });
    global.initializer = { ...image, relocations };
  }
}

function imageIn({ initializer }: Global): Image | undefined {
  return initializer?.kind === 'image' ? initializer : undefined;
}

function join(program: Module, layout: DataLayout, section: string, members: readonly Global[], places: Places): void {
  const symbol = program.freshName(section);
  let [size, alignment] = [0, 1];
  const offsets = members.map((member) => {
    const own = member.alignment ?? alignmentOf(layout, member.type);
    const offset = alignUp(size, own);
    // The initialiser of a flexible array member reaches beyond the type.
    size = offset + Math.max(sizeOf(layout, member.type), imageIn(member)?.units.length ?? 0);
    alignment = Math.max(alignment, own);
    places.set(member.name, { symbol, addend: offset });
    return offset;
  });
  for (const [bound, addend] of Object.entries({ [`__start_${section}`]: 0, [`__stop_${section}`]: size }))
    if (program.symbols.get(bound)?.kind === 'import') places.set(bound, { symbol, addend });

  const units = allocateUnits(layout, size);
  const relocations = members.flatMap((member, index) => {
    const image = imageIn(member);
    if (image) units.set(image.units, offsets[index]);
    return image?.relocations.map((each) => ({ ...each, offset: each.offset + offsets[index] })) ?? [];
  });
  program.define({
    kind: 'global',
    name: symbol,
    linkage: 'internal',
    type: { kind: 'array', element: layout.c.char, length: size },
    alignment,
    readOnly: members.every(({ readOnly }) => readOnly),
    used: members.some(({ used }) => used),
    initializer: { kind: 'image', units, relocations },
  });
}

function moveInCode(fn: IrFunction, { pointer }: DataLayout, places: Places): void {
  for (let value = 1 as Value; value < fn.valueLimit; value++) {
    const place = fn.op(value) === Op.Symbol && places.get(fn.detail<Op.Symbol>(value));
    if (!place) continue;
    const address = fn.create(Op.Offset, Type.Ptr, [fn.symbol(place.symbol), fn.constant(pointer, place.addend)]);
    fn.insert(address, fn.entry, fn.entry.first);
    fn.replace(value, address);
  }
}
