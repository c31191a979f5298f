import { doubleFormat, type Format, singleFormat } from '../float/real.ts';
import { apply, constant, type Expression, I32 } from './expression.ts';
import { and } from './integers.ts';
import { vectorAnd, vectorAndNot, vectorConstant, vectorOr, zeroVector } from './vectors.ts';

/** A type of float, with its names in WebAssembly. */
export interface Precision {
  /** In bytes. */
  readonly size: number;
  readonly scalar: 'f32' | 'f64';
  readonly shape: 'f32x4' | 'f64x2';
  readonly integers: 'i32x4' | 'i64x2';
  readonly format: Format;
}

export const single: Precision = { size: 4, scalar: 'f32', shape: 'f32x4', integers: 'i32x4', format: singleFormat };
export const double: Precision = { size: 8, scalar: 'f64', shape: 'f64x2', integers: 'i64x2', format: doubleFormat };

export type Arithmetic = 'add' | 'sub' | 'mul' | 'div';

/** The lowest `count` floats of a vector, with operations on them. A test gives a mask: all ones where it holds. */
export class FloatLanes {
  private static readonly known: FloatLanes[] = [];
  readonly smallestNormal: Expression;
  readonly infinity: Expression;

  private constructor(
    readonly precision: Precision,
    readonly count: number,
  ) {
    this.smallestNormal = this.powerOfTwo(1 - this.bias);
    this.infinity = this.powerOfTwo(1 + this.bias);
  }

  /** There is one object for each choice, so that it can be a key. */
  static of(precision: Precision, count: number = 16 / precision.size): FloatLanes {
    const index = precision.size + count;
    FloatLanes.known[index] ??= new FloatLanes(precision, count);
    return FloatLanes.known[index];
  }

  get bias(): number {
    return 2 ** (this.precision.format.exponentBits - 1) - 1;
  }

  powerOfTwo(exponent: number): Expression {
    const { size, format } = this.precision;
    return vectorConstant(size, BigInt(exponent + this.bias) << BigInt(format.fractionBits));
  }

  apply(
    name: Arithmetic | 'sqrt' | 'abs' | 'neg' | 'trunc' | 'eq' | 'ne' | 'lt' | 'le' | 'pmin' | 'pmax',
    left: Expression,
    right?: Expression,
  ): Expression {
    return apply(`${this.precision.shape}.${name}`, left, right);
  }

  /** An `i32` that is not zero if a mask is set in any of these lanes. */
  any(mask: Expression): Expression {
    const bits = apply(`${this.precision.integers}.bitmask`, mask);
    return this.count * this.precision.size === 16 ? bits : and(bits, 2 ** this.count - 1);
  }

  isZero(value: Expression): Expression {
    return this.apply('eq', value, zeroVector);
  }

  isNaN(value: Expression): Expression {
    return this.apply('ne', value, value);
  }

  isSignalling(value: Expression): Expression {
    const { integers, format } = this.precision;
    const quietBit = apply(`${integers}.shl`, value, constant(I32, format.exponentBits + 1));
    return vectorAnd(this.isNaN(value), apply(`${integers}.ge_s`, quietBit, zeroVector));
  }

  isInfinite(value: Expression): Expression {
    return this.apply('eq', this.apply('abs', value), this.infinity);
  }

  isSubnormal(value: Expression): Expression {
    return vectorAndNot(this.apply('lt', this.apply('abs', value), this.smallestNormal), this.isZero(value));
  }

  /** Neither subnormal nor a NaN. */
  isOrdinary(value: Expression): Expression {
    return vectorOr(this.apply('le', this.smallestNormal, this.apply('abs', value)), this.isZero(value));
  }

  /** Zero, subnormal or the smallest normal number, which may be a smaller result that was rounded up. */
  isTiny(value: Expression): Expression {
    return this.apply('le', this.apply('abs', value), this.smallestNormal);
  }
}
