// The types that a generated program uses. It names them by width and casts every result, so it means the same to gcc
// as on a target whose `int` has 16 bits.
import { bitsOf, type DataLayout } from '@callframe/ir';
import { type Interval, intervalOf } from '../counting.ts';

export interface CType extends Interval {
  readonly name: string;
  readonly bits: number;
  readonly kind: 'signed' | 'unsigned' | 'float';
}

export interface Dialect {
  /** The width of the target's `int`. */
  readonly intBits: number;
  /** `int` comes first. */
  readonly integers: readonly CType[];
  readonly floats: readonly CType[];
  /** The signed type that carries a case's inputs. */
  readonly input: CType;
  readonly mostTrips: number;
  /** How many elements each array has. */
  readonly arrayLength: number;
  readonly casesInProgram: number;
}

export function integer(bits: number, isSigned: boolean): CType {
  const kind = isSigned ? 'signed' : 'unsigned';
  return { name: `${isSigned ? 'i' : 'u'}${bits}`, bits, kind, ...intervalOf(bits, isSigned) };
}

function integersOf(...widths: number[]): CType[] {
  return widths.flatMap((bits) => [integer(bits, true), integer(bits, false)]);
}

const USUAL: Dialect = {
  intBits: 32,
  integers: integersOf(32, 8, 16, 64),
  floats: [32, 64].map((bits) => ({ name: `f${bits}`, bits, kind: 'float', min: 0n, max: 0n })),
  input: integer(64, true),
  // Enough for three vectors of 32 bytes, and a tail.
  mostTrips: 104,
  arrayLength: 256,
  casesInProgram: 400,
};

/** A 16-bit machine has no bytes, and little room for code. */
const SMALL: Dialect = {
  intBits: 16,
  integers: [...integersOf(16), ...integersOf(16, 32)],
  floats: [],
  input: integer(32, true),
  mostTrips: 20,
  arrayLength: 72,
  casesInProgram: 24,
};

export function dialectFor(layout: DataLayout): Dialect {
  return bitsOf(layout.c.int) === 16 ? SMALL : USUAL;
}
