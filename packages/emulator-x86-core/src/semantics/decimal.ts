// Arithmetic on decimal digits, which only 32-bit code has. The rules are those of Intel's manual, volume 2.
import { GuestFault } from '@callframe/emulator-core';
import {
  above,
  add,
  allFlags,
  and,
  type Binary,
  below,
  bit,
  constant,
  divideUnsigned,
  type Expression,
  I32,
  multiply,
  or,
  queryFlags,
  select,
  shiftLeft,
  shiftRight,
  subtract,
  truncate,
  unusedValue,
} from '@callframe/emulator-core/tree';
import { Flag, FlagSource, packCarries } from '../processor/flags.ts';
import { General } from '../processor/registers.ts';
import { type Builder, immediateValue, type Semantics, type SemanticsTable } from './builder.ts';

const clear = constant(I32, 0);

/** Whether the low digit of `al` went past 9, or carried into the next. */
function lowDigitOverflowed(build: Builder): Expression {
  return build.keep(or(above(and(build.get(General.Ax, 1), 0xf), 9), bit(queryFlags(allFlags), Flag.Adjust)));
}

/** `daa` and `das`: corrects both digits of `al` after a binary addition or subtraction. */
function adjustPacked(combine: Binary): Semantics {
  return (build) => {
    const before = build.keep(build.get(General.Ax, 1));
    const low = lowDigitOverflowed(build);
    const high = build.keep(or(above(before, 0x99), bit(queryFlags(allFlags), Flag.Carry)));
    const result = build.keep(truncate(combine(before, or(multiply(low, 6), multiply(high, 0x60))), 1));
    const carry = combine === subtract ? or(high, and(low, below(before, 6))) : high;
    build.set(General.Ax, 1, result);
    build.setFlags(FlagSource.Result, 1, result, packCarries(carry, clear, low));
  };
}

/** `aaa` and `aas`: corrects the one digit in `al`, carrying into `ah`. */
function adjustUnpacked(combine: Binary): Semantics {
  return (build) => {
    const carry = lowDigitOverflowed(build);
    const pair = build.get(General.Ax, 2);
    const result = build.keep(and(select(carry, combine(pair, 0x106), pair), 0xff0f));
    build.set(General.Ax, 2, result);
    build.setFlags(FlagSource.Result, 1, truncate(result, 1), packCarries(carry, clear, carry));
  };
}

function setDigits(build: Builder, high: Expression, low: Expression): void {
  const kept = build.keep(truncate(low, 1));
  build.set(General.Ax, 2, or(shiftLeft(high, 8), kept));
  build.setFlags(FlagSource.Logic, 1, kept, unusedValue);
}

export const decimal: SemanticsTable = {
  Daa: adjustPacked(add),
  Das: adjustPacked(subtract),
  Aaa: adjustUnpacked(add),
  Aas: adjustUnpacked(subtract),
  Aam: (build, operand) => {
    const base = immediateValue(operand);
    if (base === 0) return build.raise(new GuestFault('division-by-zero', 'integer division by zero'));
    const quotient = divideUnsigned(build.get(General.Ax, 1), base);
    return setDigits(build, quotient, subtract(build.get(General.Ax, 1), multiply(quotient, base)));
  },
  Aad: (build, base) => {
    const pair = build.get(General.Ax, 2);
    setDigits(build, clear, add(pair, multiply(shiftRight(pair, 8), immediateValue(base))));
  },
};
