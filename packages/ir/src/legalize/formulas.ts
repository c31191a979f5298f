import type { Builder } from '../build/builder.ts';
import type { Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { Op } from '../model/opcodes.ts';
import { bitsOf, integerType, type Type } from '../model/types.ts';
import type { Routines } from './routines/routines.ts';
import { halfOf, type Support } from './support.ts';

/** A value, or a number that stands for a constant of the other operand's type. */
type Operand = Value | bigint;
type Binary = (left: Value, right: Operand) => Value;

/** The integer with only this bit set. */
export const bit = (position: number): bigint => 1n << BigInt(position);

/**
 * Helpers for writing arithmetic as nested calls. They are bound, so they can be destructured: `const { add, low } =
 * formulas`.
 */
export class Formulas<Writer extends Builder = Builder> {
  readonly builder: Writer;
  readonly fn: IrFunction;
  readonly routines: Routines;
  readonly support: Support;
  /** What `join` was given, so that taking its result apart again costs nothing. */
  private readonly halves = new Map<Value, readonly [Value, Value]>();

  constructor(builder: Writer, routines: Routines) {
    this.builder = builder;
    this.fn = builder.fn;
    this.routines = routines;
    this.support = routines.support;
  }

  readonly add = this.binary(Op.Add);
  readonly sub = this.binary(Op.Sub);
  readonly mul = this.binary(Op.Mul);
  readonly mulHigh = this.binary(Op.UMulHigh);
  readonly udiv = this.binary(Op.UDiv);
  readonly urem = this.binary(Op.URem);
  readonly and = this.binary(Op.And);
  readonly or = this.binary(Op.Or);
  readonly xor = this.binary(Op.Xor);
  readonly shl = this.binary(Op.Shl);
  readonly lshr = this.binary(Op.LShr);
  readonly ashr = this.binary(Op.AShr);
  readonly eq = this.comparison(Op.Eq);
  readonly ne = this.comparison(Op.Ne);
  readonly slt = this.comparison(Op.SLt);
  readonly sge = this.comparison(Op.SGe);
  readonly sgt = this.comparison(Op.SGt);
  readonly ult = this.comparison(Op.ULt);
  readonly uge = this.comparison(Op.UGe);

  readonly neg = (value: Value): Value => this.builder.unary(Op.Neg, value);
  readonly not = (value: Value): Value => this.builder.unary(Op.Not, value);
  readonly twice = (value: Value): Value => this.add(value, value);
  readonly isNegative = (value: Value): Value => this.slt(value, 0n);
  /** All ones if the value is negative, else zero. */
  readonly signMask = (value: Value): Value => this.ashr(value, BigInt(this.width(value) - 1));
  readonly select = (condition: Value, ifTrue: Value, ifFalse: Value): Value =>
    this.builder.select(condition, ifTrue, ifFalse);

  readonly typeOf = (value: Value): Type => this.fn.type(value);
  readonly width = (value: Value): number => bitsOf(this.fn.type(value));
  readonly constant = (type: Type, value: number | bigint): Value => this.builder.constant(type, value);
  /** A constant of another value's type. */
  readonly like = (model: Value, value: number | bigint): Value => this.constant(this.fn.type(model), value);
  /** A constant of the type of conditions and counts. */
  readonly natural = (value: number): Value => this.constant(this.support.natural, value);
  /** The unsigned bits of a constant, or undefined for any other value. */
  readonly known = (value: Value): bigint | undefined =>
    this.fn.op(value) === Op.Constant ? BigInt.asUintN(this.width(value), this.fn.bits(value)) : undefined;

  readonly unsigned = (value: Value, type: Type): Value => this.builder.resize(value, type, 'zero');
  readonly signed = (value: Value, type: Type): Value => this.builder.resize(value, type, 'sign');
  readonly bitsOfFloat = (value: Value): Value =>
    this.builder.convert(Op.Bitcast, integerType(this.width(value)), value);
  readonly floatOfBits = (bits: Value, type: Type): Value => this.builder.convert(Op.Bitcast, type, bits);

  readonly low = (value: Value): Value => {
    const half = halfOf(this.typeOf(value));
    return this.halves.get(value)?.[0] ?? this.unsigned(this.narrowSource(value) ?? value, half);
  };

  readonly high = (value: Value): Value => {
    const half = halfOf(this.typeOf(value));
    if (this.narrowSource(value)) return this.constant(half, 0);
    return this.halves.get(value)?.[1] ?? this.unsigned(this.lshr(value, BigInt(bitsOf(half))), half);
  };

  /** The integer of twice the width with these halves. */
  readonly join = (low: Value, high: Value): Value => {
    const type = integerType(this.width(low) * 2);
    const whole = this.or(this.unsigned(low, type), this.shl(this.unsigned(high, type), BigInt(this.width(low))));
    this.halves.set(whole, [low, high]);
    return whole;
  };

  private narrowSource(value: Value): Value | undefined {
    return this.fn.op(value) === Op.ZExt ? this.fn.operand(value, 0) : undefined;
  }

  private binary(op: Op): Binary {
    return (left, right) => this.builder.binary(op, left, right);
  }

  private comparison(op: Op): Binary {
    return (left, right) => this.builder.compare(op, left, right, this.support.natural);
  }
}
