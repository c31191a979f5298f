// One routine for each type divides unsigned integers, and gives the quotient or the remainder as its caller asks.
import type { Value } from '../../model/block.ts';
import { Op } from '../../model/opcodes.ts';
import { Type } from '../../model/types.ts';
import type { Formulas } from '../formulas.ts';
import { halfOf } from '../support.ts';
import { type Routine, routineName } from './routines.ts';

interface Division {
  readonly quotient: Value;
  readonly remainder: Value;
}

/** `sdiv`, `udiv`, `srem` or `urem`. */
export function callDivision(caller: Formulas, op: Op, dividend: Value, divisor: Value): Value {
  const { routines, support, typeOf, natural, sub, mul } = caller;
  const type = typeOf(dividend);
  const wantsRemainder = op === Op.SRem || op === Op.URem;
  const quotientOp = op === Op.SRem ? Op.SDiv : Op.UDiv;
  if (wantsRemainder && support.accepts(quotientOp, type)) {
    return sub(dividend, mul(caller.builder.binary(quotientOp, dividend, divisor), divisor));
  }
  const values = [dividend, divisor, natural(Number(wantsRemainder))];
  if (op === Op.SDiv || op === Op.SRem)
    return routines.call(caller, routineName('divide_signed', type), type, values, divideSigned);
  return callUnsigned(caller, values);
}

function callUnsigned(caller: Formulas, values: Value[]): Value {
  const type = caller.typeOf(values[0]);
  return caller.routines.call(caller, routineName('divide', type), type, values, divideUnsigned);
}

function divideSigned(routine: Routine, dividend: Value, divisor: Value, wantsRemainder: Value): Value {
  const { builder, natural, neg, sub, eq, isNegative } = routine;
  const [top, bottom, negative] = [dividend, divisor, natural(0)].map((value) => builder.variable(value));
  builder.if(isNegative(divisor), () => {
    bottom.set(neg(divisor));
    negative.set(eq(wantsRemainder, 0n));
  });
  builder.if(isNegative(dividend), () => {
    top.set(neg(dividend));
    negative.set(sub(natural(1), negative.get()));
  });
  const result = callUnsigned(routine, [top.get(), bottom.get(), wantsRemainder]);
  builder.if(negative.get(), () => builder.return(neg(result)));
  return result;
}

function divideUnsigned(routine: Routine, dividend: Value, divisor: Value, wantsRemainder: Value): Value {
  const { builder, support, typeOf, like, eq, select } = routine;
  const type = typeOf(dividend);
  builder.if(eq(divisor, 0n), () => builder.trap('division-by-zero'));
  const hasQuickHalves = type === Type.I64 && [Op.UDiv, Op.Mul].every((op) => support.accepts(op, Type.I32));
  const { quotient, remainder } = hasQuickHalves
    ? divideWithHardware(routine, dividend, divisor)
    : support.holds(type)
      ? divideSerially(routine, like(dividend, 0), dividend, divisor)
      : divideHalves(routine, dividend, divisor);
  return select(wantsRemainder, remainder, quotient);
}

/**
 * Brings the bits of `rest` down into a running remainder, from the top, and takes the divisor out where it fits.
 * The quotient's bits fill `rest` from below as it empties. If `isSmall`, the divisor's top bit is clear, so the sign
 * of a difference says whether it fitted.
 */
function divideSerially(routine: Routine, start: Value, rest: Value, divisor: Value, isSmall = false): Division {
  const { builder, natural, width, sub, or, twice, isNegative, sge, uge } = routine;
  const [remainder, bits, steps] = [start, rest, natural(width(rest))].map((value) => builder.variable(value));
  builder.while(steps.get, () => {
    remainder.set(twice(remainder.get()));
    builder.if(isNegative(bits.get()), () => remainder.set(or(remainder.get(), 1n)));
    bits.set(twice(bits.get()));
    const difference = isSmall ? sub(remainder.get(), divisor) : undefined;
    builder.if(difference ? sge(difference, 0n) : uge(remainder.get(), divisor), () => {
      remainder.set(difference ?? sub(remainder.get(), divisor));
      bits.set(or(bits.get(), 1n));
    });
    steps.set(sub(steps.get(), 1n));
  });
  return { quotient: bits.get(), remainder: remainder.get() };
}

/** Only a divisor that fits in a half leaves a high half in the quotient, so the serial part is half as long. */
function divideHalves(routine: Routine, dividend: Value, divisor: Value): Division {
  const { builder, typeOf, like, low, high, join, udiv, urem, or, eq, uge, isNegative, unsigned } = routine;
  const type = typeOf(dividend);
  const [lower, upper, small] = [low(dividend), high(dividend), low(divisor)];
  const [carried, quotientHigh, quotientLow] = [upper, like(upper, 0), lower].map((value) => builder.variable(value));
  const remainder = builder.variable(dividend);
  const finish = (division: Division): void => {
    quotientLow.set(division.quotient);
    remainder.set(unsigned(division.remainder, type));
  };
  builder.if(eq(high(divisor), 0n), () => {
    builder.if(eq(upper, 0n), () => {
      const wantsRemainder = builder.parameters[2];
      builder.if(wantsRemainder, () => builder.return(unsigned(urem(lower, small), type)));
      builder.return(unsigned(udiv(lower, small), type));
    });
    builder.if(uge(upper, small), () => {
      quotientHigh.set(udiv(upper, small));
      carried.set(urem(upper, small));
    });
  });
  builder.if(
    or(high(divisor), unsigned(isNegative(small), halfOf(type))),
    () => finish(divideSerially(routine, unsigned(carried.get(), type), lower, divisor)),
    () => finish(divideSerially(routine, carried.get(), lower, small, true)),
  );
  return { quotient: join(quotientLow.get(), quotientHigh.get()), remainder: remainder.get() };
}

/** 64 bits by way of 32-bit divisions, after Knuth's Algorithm D. */
function divideWithHardware(routine: Routine, dividend: Value, divisor: Value): Division {
  const { builder, like, low, high, join, add, sub, mul, udiv, shl, lshr, eq, uge, unsigned } = routine;
  const quotient = builder.variable(dividend);
  const bySmall = (): void => {
    const small = low(divisor);
    const upper = builder.variable(like(small, 0));
    builder.if(uge(high(dividend), small), () => upper.set(udiv(high(dividend), small)));
    const carried = sub(high(dividend), mul(upper.get(), small));
    builder.if(
      eq(carried, 0n),
      () => quotient.set(join(udiv(low(dividend), small), upper.get())),
      () => {
        const shift = builder.unary(Op.Clz, small);
        quotient.set(
          join(divideNormalized(routine, shl(join(low(dividend), carried), shift), shl(small, shift)), upper.get()),
        );
      },
    );
  };
  // Dividing by the divisor's top 32 bits gives the quotient, or one more.
  const byLarge = (): void => {
    const shift = builder.unary(Op.Clz, high(divisor));
    const scaled = divideNormalized(routine, lshr(dividend, 1n), high(shl(divisor, shift)));
    const estimate = lshr(scaled, sub(like(shift, 31), shift));
    const under = unsigned(sub(estimate, builder.compare(Op.Ne, estimate, 0n, Type.I32)), Type.I64);
    quotient.set(add(under, unsigned(uge(sub(dividend, mul(under, divisor)), divisor), Type.I64)));
  };
  builder.if(high(divisor), byLarge, bySmall);
  return { quotient: quotient.get(), remainder: sub(dividend, mul(quotient.get(), divisor)) };
}

/** The 32-bit quotient by a divisor whose top bit is set, in two 16-bit digits. Each is guessed, a little too high. */
function divideNormalized(routine: Routine, dividend: Value, divisor: Value): Value {
  const { builder, low, high, add, sub, mul, udiv, and, or, shl, lshr, isNegative, unsigned } = routine;
  const wide = (value: Value): Value => unsigned(value, Type.I64);
  let remainder = high(dividend);
  const [first, second] = [lshr(low(dividend), 16n), and(low(dividend), 0xffffn)].map((next) => {
    const digit = builder.variable(udiv(remainder, lshr(divisor, 16n)));
    const rest = builder.variable(
      sub(or(shl(wide(remainder), 16n), wide(next)), mul(wide(digit.get()), wide(divisor))),
    );
    builder.while(
      () => isNegative(rest.get()),
      () => {
        digit.set(sub(digit.get(), 1n));
        rest.set(add(rest.get(), wide(divisor)));
      },
    );
    remainder = low(rest.get());
    return digit.get();
  });
  return or(shl(first, 16n), second);
}
