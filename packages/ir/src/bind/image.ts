import { decodeFloat, encodeFloat } from '../arithmetic/floats.ts';
import { compileError, type SourceRange } from '../diagnostics/diagnostic.ts';
import { boundType, type DataLayout, scalarsOf, sizeOf, unitsOf } from '../model/layout.ts';
import type { Image, Scalars } from '../model/module.ts';
import { bitsOf, type DataType, isFloat, Type } from '../model/types.ts';

export type Units = Image['units'];

export function allocateUnits(layout: DataLayout, count: number): Units {
  return layout.unitBits === 8 ? new Uint8Array(count) : new Uint16Array(count);
}

/** Stores a scalar's bits, least significant unit first. */
export function writeScalar(layout: DataLayout, units: Units, offset: number, type: Type, bits: bigint): void {
  const width = BigInt(layout.unitBits);
  let rest = type === Type.I8 ? BigInt.asUintN(8, bits) : bits;
  for (let index = 0; index < unitsOf(layout, type); index++, rest >>= width) {
    units[offset + index] = Number(BigInt.asUintN(layout.unitBits, rest));
  }
}

/**
 * The bits that a constant has on a target. A constant of a portable float type is stored as an `f64` until it is
 * bound.
 */
export function boundBits(layout: DataLayout, type: Type, bits: bigint): bigint {
  const bound = boundType(layout, type);
  return isFloat(type) && bitsOf(bound) !== bitsOf(type) ? encodeFloat(bound, decodeFloat(type, bits)) : bits;
}

/** Lays a portable initialiser out in memory. */
export function imageOf(layout: DataLayout, type: DataType, { values }: Scalars): Image {
  const places: { type: Type; offset: number }[] = [];
  let end = 0;
  for (const place of scalarsOf(layout, type)) {
    if (places.length === values.length) break;
    places.push(place);
    end = Math.max(end, place.offset + unitsOf(layout, place.type));
  }
  const units = allocateUnits(layout, end);
  const relocations: Image['relocations'][number][] = [];
  for (const [index, { type, offset }] of places.entries()) {
    const value = values[index];
    if (typeof value === 'bigint')
      writeScalar(layout, units, offset, boundType(layout, type), boundBits(layout, type, value));
    else relocations.push({ ...value, offset });
  }
  return { kind: 'image', units, relocations: relocations.sort((left, right) => left.offset - right.offset) };
}

/** Refuses an object that the target cannot address, or that takes 2³¹ units or more. */
export function checkSize(layout: DataLayout, type: DataType, what: string, range: SourceRange | undefined): void {
  const size = sizeOf(layout, type);
  const limit = 2 ** Math.min(bitsOf(layout.pointer), 31) - 1;
  if (size > limit) throw compileError('object-too-large', `${what} takes ${size} units; the limit is ${limit}`, range);
}
