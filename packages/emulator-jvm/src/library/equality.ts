/* Comparing and hashing values. */
import { bitsOfDouble, bitsOfFloat } from '../arithmetic/bits.ts';
import { splitLong, wide } from '../arithmetic/longs.ts';
import type { JavaObject, Reference } from '../heap/objects.ts';
import type { Runtime } from '../runtime.ts';
import { invoke } from './definition.ts';

export type Scalar = number | bigint;

export function hashOf(runtime: Runtime, object: Reference): number {
  return object ? (invoke(runtime, object, 'hashCode()I') as number) : 0;
}

export function areEqual(runtime: Runtime, first: Reference, second: Reference): boolean {
  return first === second || (first !== null && invoke(runtime, first, 'equals(Ljava/lang/Object;)Z', second) === 1);
}

/** Xorshift, as HotSpot has it, but with a fixed seed, so that runs repeat. */
export function identityHash({ library }: Runtime, object: JavaObject): number {
  while (object.hash === 0) {
    let bits = library.lastHash;
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    library.lastHash = bits ^ (bits << 5);
    object.hash = library.lastHash & 0x7fffffff;
  }
  return object.hash;
}

export function hashOfScalar(descriptor: string, value: Scalar): number {
  if (descriptor === 'Z') return value ? 1231 : 1237;
  if (descriptor === 'F') return Number.isNaN(value) ? 0x7fc00000 : bitsOfFloat(Number(value));
  if (descriptor === 'D') return Number.isNaN(value) ? 0x7ff80000 : bitsOfDouble(Number(value)) ^ wide.high;
  return typeof value === 'bigint' ? splitLong(value) ^ wide.high : value;
}

/** The total order of `Double.compare` and its kin, in which -0 is below 0 and NaN above all. */
export function compareScalars(first: Scalar, second: Scalar): number {
  if (first < second || first > second) return first < second ? -1 : 1;
  const rank = (value: Scalar): number => (Number.isNaN(value) ? 1 : Object.is(value, -0) ? -1 : 0);
  return Math.sign(rank(first) - rank(second));
}
