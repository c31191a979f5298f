import { bitsOf, floatToNumber, isFloat, Type } from '@callframe/ir';
import type { Machine } from '@callframe/machine';

/** How many units of an aggregate are read. */
const LONGEST_READ = 256;
/** A value with no type is shown whole if it could be a vector, and otherwise by its first units. */
const LONGEST_VECTOR = 32;
const FIRST_UNITS = 8;

/** The first units at an address as one number, least significant first. */
export function readBits(machine: Machine, address: number, size: number): bigint | undefined {
  const units = machine.readMemory(address, Math.min(size, LONGEST_READ));
  if (!units) return undefined;
  const width = BigInt(units.BYTES_PER_ELEMENT * 8);
  return [...units].reduceRight((bits, unit) => (bits << width) | BigInt(unit), 0n);
}

/** Addresses of bytes are shown in hexadecimal, and those of wider words in decimal, as their manuals give them. */
export function formatAddress(address: number | bigint, unitBits: number): string {
  return unitBits === 8 ? `0x${address.toString(16)}` : `${address}`;
}

/** The word for an addressable unit. */
export function unitNoun(unitBits: number): string {
  return unitBits === 8 ? 'byte' : 'word';
}

/** A value of a type, or of `size` units that have none. */
export function formatValue(bits: bigint, type: Type | undefined, size: number, unitBits: number): string {
  const width = size * unitBits;
  if (type === Type.Ptr) return formatAddress(BigInt.asUintN(width, bits), unitBits);
  if (type !== undefined && isFloat(type)) {
    const number = floatToNumber(type, BigInt.asUintN(bitsOf(type), bits));
    return Object.is(number, -0) ? '-0' : `${type === Type.F32 ? shortestSingle(number) : number}`;
  }
  if (type !== undefined) return `${BigInt.asIntN(Math.min(width, bitsOf(type)), bits)}`;
  if (width > 64) {
    const units = Array.from({ length: size <= LONGEST_VECTOR ? size : FIRST_UNITS }, (_, index) =>
      BigInt.asUintN(unitBits, bits >> BigInt(index * unitBits))
        .toString(16)
        .padStart(unitBits / 4, '0'),
    );
    return units.join(' ') + (size > units.length ? ' …' : '');
  }
  const signed = BigInt.asIntN(width, bits);
  return signed > (width === 32 ? -4096n : -100_000n) && signed < 1_000_000n
    ? `${signed}`
    : `0x${BigInt.asUintN(width, bits).toString(16)}`;
}

/** The number with the fewest digits that rounds to the same `f32`. */
function shortestSingle(number: number): number {
  const candidates = [6, 7, 8, 9].map((digits) => Number(number.toPrecision(digits)));
  return candidates.find((each) => Math.fround(each) === number) ?? number;
}
