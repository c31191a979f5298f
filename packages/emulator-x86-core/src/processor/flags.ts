import {
  add,
  allFlags,
  and,
  apply,
  below,
  belowOrEqual,
  bit,
  constant,
  convert,
  type Expression,
  equal,
  flagLeft,
  flagModel,
  flagRight,
  I32,
  isZero,
  less,
  lessOrEqual,
  or,
  shiftLeft,
  signBit,
  signExtend,
  subtract,
  truncate,
  typeOfSize,
  xor,
} from '@callframe/emulator-core/tree';
import { Condition } from '@callframe/isa-x86';

// The six arithmetic flags, which the core keeps lazily. Each kind of record is a `FlagSource` and an operand size.

export enum FlagSource {
  /** The right value is the flags themselves. */
  Explicit,
  /** The values are the operands. */
  Addition,
  Subtraction,
  /** The left value is the result; carry and overflow are clear. */
  Logic,
  /** The left value is the result, and the right one holds the carry, adjust and overflow flags. */
  Result,
  /** The values are the bits of two floats. */
  FloatComparison,
}

/** The place of each flag in `eflags`. */
export enum Flag {
  Carry = 0,
  Parity = 2,
  Adjust = 4,
  Zero = 6,
  Sign = 7,
  Direction = 10,
  Overflow = 11,
  AlignmentCheck = 18,
}

export const arithmeticFlags = 0x8d5;
/** The other flags that a program may change: direction, nested task, alignment check, and the one that shows `cpuid`. */
export const changeableFlags = 0x24_4400;

export function flagKindOf(source: FlagSource, size: number): number {
  return source * 4 + 31 - Math.clz32(size);
}

/** The core's conditions 0 to 15 are x86's, as `Condition` numbers them. */
export const x86Flags = flagModel((FlagSource.FloatComparison + 1) * 4, (kind, query) =>
  deriveAnswer(kind >> 2, 1 << (kind & 3), query),
);

type Flags = Record<'carry' | 'parity' | 'adjust' | 'zero' | 'sign' | 'overflow', Expression>;

function deriveAnswer(source: FlagSource, size: number, query: number): Expression {
  if (query !== allFlags && query & 1) return isZero(deriveAnswer(source, size, query ^ 1));
  const left = convert(flagLeft, typeOfSize(size));
  const right = convert(flagRight, typeOfSize(size));
  if (source === FlagSource.Subtraction) {
    if (query === Condition.BelowOrEqual) return belowOrEqual(left, right);
    if (query === Condition.Less) return less(signExtend(left, size), signExtend(right, size));
    if (query === Condition.LessOrEqual) return lessOrEqual(signExtend(left, size), signExtend(right, size));
  } else if (source === FlagSource.Logic) {
    if (query === Condition.Less) return signBit(left, size);
    if (query === Condition.LessOrEqual) return lessOrEqual(signExtend(left, size), 0);
  } else if (source === FlagSource.FloatComparison && query === Condition.BelowOrEqual) {
    return isZero(compareFloats('gt', size, left, right));
  } else if (source === FlagSource.Explicit && query === allFlags) {
    return convert(flagRight, I32);
  }
  return answerFrom(deriveFlags(source, size, left, right), query);
}

function answerFrom({ carry, parity, adjust, zero, sign, overflow }: Flags, query: number): Expression {
  if (query !== allFlags) {
    const isLess = xor(sign, overflow);
    return [overflow, carry, zero, or(carry, zero), sign, parity, isLess, or(zero, isLess)][query >> 1];
  }
  return [
    shiftLeft(parity, Flag.Parity),
    shiftLeft(adjust, Flag.Adjust),
    shiftLeft(zero, Flag.Zero),
    shiftLeft(sign, Flag.Sign),
    shiftLeft(overflow, Flag.Overflow),
  ].reduce((all, flag) => or(all, flag), carry);
}

function deriveFlags(source: FlagSource, size: number, left: Expression, right: Expression): Flags {
  const clear = constant(I32, 0);
  const stored = (flag: Flag): Expression => bit(convert(flagRight, I32), flag);
  const storedCarries = { carry: stored(Flag.Carry), adjust: stored(Flag.Adjust), overflow: stored(Flag.Overflow) };
  switch (source) {
    case FlagSource.Explicit:
      return { ...storedCarries, parity: stored(Flag.Parity), zero: stored(Flag.Zero), sign: stored(Flag.Sign) };
    case FlagSource.Addition: {
      const sum = truncate(add(left, right), size);
      return { ...describe(sum, size), ...additionCarries(left, right, sum, size), carry: below(sum, left) };
    }
    case FlagSource.Subtraction: {
      const difference = truncate(subtract(left, right), size);
      const carries = additionCarries(difference, right, left, size);
      return { ...describe(difference, size), ...carries, carry: below(left, right), zero: equal(left, right) };
    }
    case FlagSource.Logic:
      return { ...describe(left, size), carry: clear, adjust: clear, overflow: clear };
    case FlagSource.Result:
      return { ...describe(left, size), ...storedCarries };
    case FlagSource.FloatComparison:
      return {
        carry: isZero(compareFloats('ge', size, left, right)),
        parity: or(compareFloats('ne', size, left, left), compareFloats('ne', size, right, right)),
        zero: isZero(or(compareFloats('lt', size, left, right), compareFloats('gt', size, left, right))),
        adjust: clear,
        sign: clear,
        overflow: clear,
      };
  }
}

function describe(result: Expression, size: number): Pick<Flags, 'zero' | 'sign' | 'parity'> {
  const ones = apply('i32.popcnt', truncate(result, 1));
  return { zero: isZero(result), sign: signBit(result, size), parity: isZero(and(ones, 1)) };
}

/**
 * The flags of `left + right = sum`, with or without a carry in. They are also those of `sum - right = left`, as a
 * borrow out of a bit of the one is a carry out of that bit of the other.
 */
export function additionCarries(
  left: Expression,
  right: Expression,
  sum: Expression,
  size: number,
): Pick<Flags, 'carry' | 'adjust' | 'overflow'> {
  const carriesIn = xor(xor(left, right), sum);
  const carriesOut = or(and(left, right), and(or(left, right), xor(sum, -1)));
  return {
    carry: signBit(carriesOut, size),
    adjust: bit(carriesIn, 4),
    overflow: signBit(xor(carriesIn, carriesOut), size),
  };
}

/** The right value for `FlagSource.Result`. */
export function packCarries(carry: Expression, overflow: Expression, adjust?: Expression): Expression {
  const both = or(carry, shiftLeft(overflow, Flag.Overflow));
  return adjust ? or(both, shiftLeft(adjust, Flag.Adjust)) : both;
}

function compareFloats(test: 'ne' | 'lt' | 'gt' | 'ge', size: number, left: Expression, right: Expression): Expression {
  const reinterpret = size === 8 ? 'f64.reinterpret_i64' : 'f32.reinterpret_i32';
  return apply(`${size === 8 ? 'f64' : 'f32'}.${test}`, apply(reinterpret, left), apply(reinterpret, right));
}
