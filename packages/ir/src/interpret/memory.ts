import { allocateUnits, type Units, writeScalar } from '../bind/image.ts';
import { alignUp, type DataLayout, unitsOf } from '../model/layout.ts';
import { normalize } from '../model/opcode-table.ts';
import { bitsOf, Type } from '../model/types.ts';

/** Ends the interpreted program. */
export class ProgramFault extends Error {}

/** The memory of an interpreted program, as its external functions see it. Addresses and counts are in units. */
export interface InterpreterMemory {
  load(type: Type, address: bigint): bigint;
  store(type: Type, address: bigint, bits: bigint): void;
  /** The units themselves, valid until the next allocation. */
  view(address: bigint, count: number): Uint8Array | Uint16Array;
  /** Zeroed units that last for the rest of the run. */
  allocate(count: number, alignment?: number): bigint;
}

/** Addresses below this are unmapped, so that a null pointer faults. */
const FIRST_ADDRESS = 64;
const MOST_UNITS = 2 ** 28;

export class Memory implements InterpreterMemory {
  private units: Units;
  private end = FIRST_ADDRESS;
  private readonly pointerBits: number;

  constructor(private readonly layout: DataLayout) {
    this.units = allocateUnits(layout, 1024);
    this.pointerBits = bitsOf(layout.pointer);
  }

  /** The form in which a value of the type is kept; a pointer is sign-extended from its real width. */
  wrap(type: Type, bits: bigint): bigint {
    return type === Type.Ptr ? BigInt.asIntN(this.pointerBits, bits) : normalize(type, bits);
  }

  unsigned(pointerWide: bigint): number {
    return Number(BigInt.asUintN(this.pointerBits, pointerWide));
  }

  allocate(count: number, alignment = 1): bigint {
    const start = alignUp(this.end, alignment);
    if (start + count > Math.min(2 ** this.pointerBits, MOST_UNITS)) throw new ProgramFault('out of memory');
    this.end = start + count;
    if (this.end > this.units.length) {
      const larger = allocateUnits(this.layout, Math.max(this.end, 2 * this.units.length));
      larger.set(this.units);
      this.units = larger;
    }
    return this.wrap(Type.Ptr, BigInt(start));
  }

  view(address: bigint, count: number): Units {
    const start = this.unsigned(address);
    if (count > 0 && (start < FIRST_ADDRESS || start + count > this.end)) throw new ProgramFault('bad address');
    return this.units.subarray(start, start + count);
  }

  load(type: Type, address: bigint): bigint {
    const units = this.view(address, unitsOf(this.layout, type));
    let bits = 0n;
    for (let index = units.length - 1; index >= 0; index--)
      bits = (bits << BigInt(this.layout.unitBits)) | BigInt(units[index]);
    return this.wrap(type, bits);
  }

  store(type: Type, address: bigint, bits: bigint): void {
    writeScalar(this.layout, this.view(address, unitsOf(this.layout, type)), 0, type, bits);
  }

  copy(to: bigint, from: bigint, count: number): void {
    this.view(to, count).set(this.view(from, count));
  }
}
