// Integer lanes of every size, where WebAssembly has an operation only for some.

import {
  apply,
  constant,
  type Expression,
  I32,
  integerShape,
  shuffle,
  vectorConstant,
  vectorXor,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { InstructionName } from '@callframe/isa-wasm';

/** The numbers from 0 that the lanes of a vector have. */
export function laneNumbers(size: number): number[] {
  return Array.from({ length: 16 / size }, (_, index) => index);
}

/** Operations on lanes of `size` bytes, which hold signed or unsigned numbers. A test gives all ones where it holds. */
export class IntegerLanes {
  constructor(
    readonly size: number,
    readonly isSigned: boolean,
  ) {}

  get bits(): number {
    return 8 * this.size;
  }

  get wide(): IntegerLanes {
    return new IntegerLanes(2 * this.size, this.isSigned);
  }

  /** WebAssembly's operation of this name. A `*` in it stands for `s` or `u`. */
  apply(name: string, left: Expression, right?: Expression): Expression {
    return apply(
      `${integerShape(this.size)}.${name.replace('*', this.isSigned ? 's' : 'u')}` as InstructionName,
      left,
      right,
    );
  }

  constant(value: number | bigint): Expression {
    return vectorConstant(this.size, value);
  }

  add(left: Expression, right: Expression): Expression {
    return this.apply('add', left, right);
  }

  subtract(left: Expression, right: Expression): Expression {
    return this.apply('sub', left, right);
  }

  multiply(left: Expression, right: Expression): Expression {
    if (this.size > 1) return this.apply('mul', left, right);
    return this.narrow(this.multiplyLong(left, right), this.multiplyLong(left, right, 'high'));
  }

  multiplyLong(left: Expression, right: Expression, half: 'low' | 'high' = 'low'): Expression {
    return this.wide.apply(`extmul_${half}_${integerShape(this.size)}_*`, left, right);
  }

  compare(test: 'gt' | 'ge', left: Expression, right: Expression): Expression {
    if (this.size < 8 || this.isSigned) return this.apply(`${test}_*`, left, right);
    const sign = this.constant(1n << 63n);
    return this.apply(`${test}_s`, vectorXor(left, sign), vectorXor(right, sign));
  }

  absoluteDifference(left: Expression, right: Expression): Expression {
    return this.subtract(this.apply('max_*', left, right), this.apply('min_*', left, right));
  }

  shiftLeft(value: Expression, count: number): Expression {
    return count === 0 ? value : this.apply('shl', value, constant(I32, count));
  }

  /** The count may be the whole width. */
  shiftRight(value: Expression, count: number): Expression {
    if (count === this.bits && !this.isSigned) return zeroVector;
    return count === 0 ? value : this.apply('shr_*', value, constant(I32, Math.min(count, this.bits - 1)));
  }

  /** The low half of the lanes, each twice as wide. */
  widen(value: Expression): Expression {
    return this.wide.apply(`extend_low_${integerShape(this.size)}_*`, value);
  }

  /** The low halves of lanes that are twice as wide: those of `low`, and then those of `high`. */
  narrow(low: Expression, high: Expression = zeroVector): Expression {
    return shuffle(
      low,
      high,
      this.size,
      laneNumbers(this.size).map((lane) => 2 * lane),
    );
  }

  /** The sum of each two neighbours, in a lane twice as wide. */
  addPairs(value: Expression): Expression {
    const { wide, bits } = this;
    if (this.size < 4) return wide.apply(`extadd_pairwise_${integerShape(this.size)}_*`, value);
    return wide.add(wide.shiftRight(wide.shiftLeft(value, bits), bits), wide.shiftRight(value, bits));
  }
}

/** The even and the odd lanes of the first `bytes` of two vectors, laid end to end. */
export function unzip(first: Expression, second: Expression, size: number, bytes: number): Expression[] {
  const count = bytes / size;
  const placeOf = (lane: number): number => (lane < count ? lane : lane - count + 16 / size);
  return [0, 1].map((parity) =>
    shuffle(
      first,
      second,
      size,
      laneNumbers(size).map((lane) => placeOf(2 * (lane % count) + parity)),
    ),
  );
}

/** Combines neighbours until only lane 0 is left. `combine` is told how many lanes still matter. */
export function reduce(
  value: Expression,
  size: number,
  bytes: number,
  combine: (left: Expression, right: Expression, count: number) => Expression,
): Expression {
  let rest = value;
  for (let count = bytes / size / 2; count >= 1; count /= 2) {
    const [even, odd] = unzip(rest, rest, size, 16);
    rest = combine(even, odd, count);
  }
  return rest;
}
