// Takes floats apart and puts them together, for the routines of `soft-float.ts`.
//
// A float travels as the integer of its bits. A finite one that is not zero has an exponent, which is biased, and a
// significand, which is an integer of the float's width with the leading one in its second bit from the top:
//
//     value = significand × 2^(exponent − bias − (width − 2))
//
// That leaves one bit above for a carry, and several below for rounding. Where bits are lost at the bottom, the
// lowest that stays is set ("sticky"), so that rounding can still tell a tie from a value just beyond one.
import { formatOf } from '../../arithmetic/floats.ts';
import type { Value } from '../../model/block.ts';
import { Op } from '../../model/opcodes.ts';
import { bitsOf, integerType, type Type } from '../../model/types.ts';
import { bit, type Formulas } from '../formulas.ts';
import { type Routine, routineName } from './routines.ts';

/**
 * Writes the code that takes floats of one type apart into sign, exponent and significand, and puts them together
 * again.
 */
export class FloatParts {
  readonly type: Type;
  readonly integer: Type;
  readonly width: number;
  readonly precision: number;
  readonly bias: number;
  readonly signBit: bigint;
  readonly infinity: bigint;
  readonly notANumber: bigint;
  private readonly caller: Formulas;

  constructor(caller: Formulas, type: Type) {
    const { precision, bias } = formatOf(type);
    this.caller = caller;
    this.type = type;
    this.width = bitsOf(type);
    this.integer = integerType(this.width);
    this.precision = precision;
    this.bias = bias;
    this.signBit = bit(this.width - 1);
    this.infinity = this.signBit - bit(precision - 1);
    this.notANumber = this.infinity | bit(precision - 2);
  }

  /** The bits without the sign, which order as the absolute values do, with NaNs above infinity. */
  magnitude(bits: Value): Value {
    return this.caller.and(bits, this.signBit - 1n);
  }

  /** Just the sign bit, in its place. */
  sign(bits: Value): Value {
    return this.caller.and(bits, this.signBit);
  }

  /** Whether a magnitude is that of an infinity or a NaN. */
  isSpecial(magnitude: Value): Value {
    return this.caller.sge(magnitude, this.infinity);
  }

  /** Whether a magnitude is that of a NaN. */
  isNotANumber(magnitude: Value): Value {
    return this.caller.sgt(magnitude, this.infinity);
  }

  /** The biased exponent, which is below 1 for a subnormal number. */
  exponent(magnitude: Value): Value {
    const { natural } = this.caller.support;
    return this.call('exponent', natural, [magnitude], (routine, bits) => {
      const { builder, lshr, unsigned } = routine;
      const field = unsigned(lshr(bits, BigInt(this.precision - 1)), natural);
      builder.if(field, () => builder.return(field));
      return normalize(routine, bits, routine.natural(this.width - this.precision + 1)).exponent;
    });
  }

  significand(magnitude: Value): Value {
    return this.call('significand', this.integer, [magnitude], (routine, bits) => {
      const { builder, and, or, shl, slt, twice } = routine;
      const leading = bit(this.precision - 1);
      const fraction = builder.variable(bits);
      builder.while(
        () => slt(fraction.get(), leading),
        () => fraction.set(twice(fraction.get())),
      );
      return shl(or(and(fraction.get(), leading - 1n), leading), BigInt(this.width - 1 - this.precision));
    });
  }

  /** Shifts right by any count that is not negative, with a sticky bit. */
  shiftRight(significand: Value, count: Value): Value {
    return this.call('shift_sticky', this.integer, [significand, count], (routine, value, distance) => {
      const { builder, like, or, shl, lshr, ne, sge, unsigned } = routine;
      builder.if(sge(distance, BigInt(this.width)), () => builder.return(like(value, 1)));
      const kept = lshr(value, distance);
      return or(kept, unsigned(ne(shl(kept, distance), value), this.integer));
    });
  }

  /**
   * The bits of the nearest float, ties to even. The significand's leading one may be anywhere, or missing.
   * `negative` is a condition.
   */
  round(negative: Value, exponent: Value, significand: Value): Value {
    return this.call('round', this.integer, [negative, exponent, significand], (routine, ...[sign, power, digits]) => {
      const { builder, like, or } = routine;
      const magnitude = builder.variable(like(digits, 0));
      builder.if(digits, () =>
        magnitude.set(new FloatParts(routine, this.type).roundMagnitude(routine, power, digits)),
      );
      builder.if(sign, () => magnitude.set(or(magnitude.get(), this.signBit)));
      return magnitude.get();
    });
  }

  private roundMagnitude(routine: Routine, power: Value, digits: Value): Value {
    const { builder, support, natural, like, add, sub, and, shl, lshr, slt, sgt, unsigned } = routine;
    const spare = this.width - this.precision;
    // `normalize` moves the leading one to the top bit. Its exponent is one too small, which adding the leading one
    // into the exponent field later corrects.
    const normal = normalize(routine, digits, power);
    const [field, significand] = [builder.variable(normal.exponent), builder.variable(normal.significand)];
    builder.if(slt(field.get(), 0n), () => {
      significand.set(this.shiftRight(significand.get(), sub(natural(0), field.get())));
      field.set(natural(0));
    });
    const result = builder.variable(like(digits, this.infinity));
    builder.if(slt(field.get(), BigInt(2 * this.bias)), () => {
      const kept = lshr(significand.get(), BigInt(spare));
      const dropped = and(unsigned(significand.get(), support.natural), bit(spare) - 1n);
      result.set(add(kept, shl(unsigned(field.get(), this.integer), BigInt(this.precision - 1))));
      const roundsUp = sgt(add(dropped, and(unsigned(kept, support.natural), 1n)), bit(spare - 1));
      builder.if(roundsUp, () => result.set(add(result.get(), 1n)));
    });
    return result.get();
  }

  private call(
    purpose: string,
    result: Type,
    values: Value[],
    body: (routine: Routine, ...parameters: Value[]) => Value,
  ): Value {
    return this.caller.routines.call(this.caller, routineName(purpose, this.type), result, values, body);
  }
}

/** Shifts an integer that is not zero until its top bit is set, and takes the distance off an exponent. */
export function normalize(routine: Routine, value: Value, power: Value): { significand: Value; exponent: Value } {
  const { builder, support, typeOf, sub, shl, twice, sge, unsigned } = routine;
  if (support.accepts(Op.Clz, support.word) && support.accepts(Op.Shl, support.word)) {
    const distance = unsigned(builder.unary(Op.Clz, value), typeOf(power));
    return { significand: shl(value, distance), exponent: sub(power, distance) };
  }
  const [significand, exponent] = [builder.variable(value), builder.variable(power)];
  builder.while(
    () => sge(significand.get(), 0n),
    () => {
      significand.set(twice(significand.get()));
      exponent.set(sub(exponent.get(), 1n));
    },
  );
  return { significand: significand.get(), exponent: exponent.get() };
}
