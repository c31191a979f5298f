/** Lays a constant initialiser out in memory. */

import { bitsOf, type Image } from '@callframe/ir';
import { linkConstant } from '../check/constants.ts';
import type { Entity, Initializer, InitializerPart, StringData } from '../check/tree.ts';
import { type BitField, sizeOf } from '../types/types.ts';

type Relocation = Image['relocations'][number];

/** How many units an initialiser reaches. */
export function extentOf({ parts }: Initializer, unitBits: number): number {
  let extent = 0;
  for (const { offset, type, bitField, value } of parts) {
    const size = bitField ? Math.ceil((bitField.start + bitField.width) / unitBits) : sizeOf(type);
    if (value)
      extent = Math.max(extent, offset + (value.kind === 'string' ? Math.min(size, sizeOf(value.type)) : size));
  }
  return extent;
}

export class ImageWriter {
  private readonly units: Uint8Array | Uint16Array;
  private readonly unitBits: number;
  private readonly pointerSize: number;
  private readonly relocations = new Map<number, Relocation>();

  constructor(extent: number, unitBits: number, pointerSize: number) {
    this.units = unitBits === 8 ? new Uint8Array(extent) : new Uint16Array(extent);
    this.unitBits = unitBits;
    this.pointerSize = pointerSize;
  }

  /** Gives `undefined` if all is zero. */
  finish(): Image | undefined {
    const { units } = this;
    const relocations = [...this.relocations.values()].sort((left, right) => left.offset - right.offset);
    return relocations.length > 0 || units.some(Boolean) ? { kind: 'image', units, relocations } : undefined;
  }

  initializer({ parts, isOutOfOrder }: Initializer, symbolOf: (base: Entity | StringData) => string): void {
    for (const part of parts) {
      const { offset, type, bitField, value } = part;
      if (isOutOfOrder && !bitField) this.clear(part);
      if (!value) continue;
      if (value.kind === 'string') {
        this.string(offset, value.text, sizeOf(type));
        continue;
      }
      const { base, offset: bits = 0n } = linkConstant(value) ?? {};
      if (base) {
        const addend = Number(BigInt.asIntN(this.pointerSize * this.unitBits, bits));
        this.relocations.set(offset, { offset, symbol: symbolOf(base), addend });
      } else if (bitField) this.bitField(offset, bitField, bits);
      else this.scalar(offset, bitsOf(type.ir), bits, sizeOf(type));
    }
  }

  /** Writes as much of a string as fits in `size` units. */
  string(offset: number, { type, units: characters }: StringData, size: number): void {
    const stride = sizeOf(type.element);
    const count = Math.min(characters.length, size / stride);
    for (let index = 0; index < count; index++) {
      for (let unit = 0; unit < stride; unit++) {
        this.units[offset + index * stride + unit] = characters[index] >>> (unit * this.unitBits);
      }
    }
  }

  private clear({ offset, type }: InitializerPart): void {
    const end = Math.min(offset + sizeOf(type), this.units.length);
    this.units.fill(0, offset, end);
    if (this.relocations.size === 0) return;
    for (let at = offset - this.pointerSize + 1; at < end; at++) this.relocations.delete(at);
  }

  private scalar(offset: number, width: number, bits: bigint, size: number): void {
    const { units, unitBits } = this;
    const count = Math.min(size, width / unitBits);
    let word = 0;
    for (let index = 0; index < count; index++, word >>= unitBits) {
      if ((index * unitBits) % 32 === 0) word = Number(BigInt.asIntN(32, bits >> BigInt(index * unitBits)));
      units[offset + index] = word;
    }
  }

  private bitField(offset: number, { start, width }: BitField, bits: bigint): void {
    const { units, unitBits } = this;
    for (let bit = 0; bit < width; bit++) {
      const index = offset + Math.floor((start + bit) / unitBits);
      const mask = 1 << ((start + bit) % unitBits);
      units[index] = (bits >> BigInt(bit)) & 1n ? units[index] | mask : units[index] & ~mask;
    }
  }
}
