// Operations done one bit at a time, with nothing but additions, masks and comparisons.
import type { Value } from '../../model/block.ts';
import { Op } from '../../model/opcodes.ts';
import type { Formulas } from '../formulas.ts';
import { type Routine, routineName } from './routines.ts';

export function callMultiply(caller: Formulas, left: Value, right: Value): Value {
  const type = caller.typeOf(left);
  return caller.routines.call(caller, routineName(Op.Mul, type), type, [left, right], multiply);
}

/** `shl`, `lshr` or `ashr`. */
export function callShift(caller: Formulas, op: Op, value: Value, count: Value): Value {
  const type = caller.typeOf(value);
  const body = op === Op.Shl ? shiftLeft : op === Op.LShr ? shiftRight : shiftRightSigned;
  const values = [value, caller.unsigned(count, caller.support.natural)];
  return caller.routines.call(caller, routineName(op, type), type, values, body);
}

/** `clz` or `popcount`. */
export function callBitCount(caller: Formulas, op: Op, value: Value): Value {
  const type = caller.typeOf(value);
  const [purpose, body] = op === Op.Clz ? ['leading_zeros', countLeadingZeros] : ['ones', countOnes];
  return caller.routines.call(caller, routineName(purpose, type), type, [value], body);
}

/**
 * Shift-and-add multiplication. The loop ends when no bit of the multiplier is left, so a negative multiplier is
 * negated first.
 */
function multiply(routine: Routine, left: Value, right: Value): Value {
  const { builder, like, add, sub, and, neg, twice, isNegative } = routine;
  const [term, rest, mask, sum] = [left, right, like(left, 1), like(left, 0)].map((value) => builder.variable(value));
  builder.if(isNegative(right), () => {
    term.set(neg(left));
    rest.set(neg(right));
  });
  builder.while(rest.get, () => {
    builder.if(and(rest.get(), mask.get()), () => {
      sum.set(add(sum.get(), term.get()));
      rest.set(sub(rest.get(), mask.get()));
    });
    term.set(twice(term.get()));
    mask.set(twice(mask.get()));
  });
  return sum.get();
}

function shiftLeft({ builder, width, and, sub, twice }: Routine, value: Value, count: Value): Value {
  const result = builder.variable(value);
  const remaining = builder.variable(and(count, BigInt(width(value) - 1)));
  builder.while(remaining.get, () => {
    result.set(twice(result.get()));
    remaining.set(sub(remaining.get(), 1n));
  });
  return result.get();
}

/** A right shift without a shift instruction: one mask walks up the source's bits, and another up the result's. */
function shiftRight({ builder, like, and, or, sub, neg, shl, twice }: Routine, value: Value, count: Value): Value {
  const first = shl(like(value, 1), count);
  const initial = [first, like(value, 1), and(value, neg(first)), like(value, 0)];
  const [from, to, rest, result] = initial.map((each) => builder.variable(each));
  builder.while(rest.get, () => {
    builder.if(and(rest.get(), from.get()), () => {
      result.set(or(result.get(), to.get()));
      rest.set(sub(rest.get(), from.get()));
    });
    from.set(twice(from.get()));
    to.set(twice(to.get()));
  });
  return result.get();
}

function shiftRightSigned({ builder, not, lshr, isNegative }: Routine, value: Value, count: Value): Value {
  builder.if(isNegative(value), () => builder.return(not(lshr(not(value), count))));
  return lshr(value, count);
}

function countLeadingZeros({ builder, like, width, add, twice, eq, sge }: Routine, value: Value): Value {
  builder.if(eq(value, 0n), () => builder.return(like(value, width(value))));
  const [rest, count] = [builder.variable(value), builder.variable(like(value, 0))];
  builder.while(
    () => sge(rest.get(), 0n),
    () => {
      rest.set(twice(rest.get()));
      count.set(add(count.get(), 1n));
    },
  );
  return count.get();
}

function countOnes({ builder, like, add, sub, and }: Routine, value: Value): Value {
  const [rest, count] = [builder.variable(value), builder.variable(like(value, 0))];
  builder.while(rest.get, () => {
    rest.set(and(rest.get(), sub(rest.get(), 1n)));
    count.set(add(count.get(), 1n));
  });
  return count.get();
}
