import { Type } from '@callframe/ir';

/** An IEEE 754 format, as C11 5.2.4.2.2 describes it. */
export interface FloatFormat {
  readonly precision: number;
  readonly maxExponent: number;
  /** The bits of the least positive normal number. */
  readonly leastNormal: bigint;
  /** The bit that makes a NaN quiet. */
  readonly quietBit: bigint;
}

export function formatOf(type: Type): FloatFormat {
  if (type === Type.F32) return { precision: 24, maxExponent: 128, leastNormal: 1n << 23n, quietBit: 1n << 22n };
  if (type === Type.F64) return { precision: 53, maxExponent: 1024, leastNormal: 1n << 52n, quietBit: 1n << 51n };
  if (type === Type.F128) return { precision: 113, maxExponent: 16384, leastNormal: 1n << 112n, quietBit: 1n << 111n };
  return { precision: 64, maxExponent: 16384, leastNormal: 3n << 63n, quietBit: 1n << 62n };
}
