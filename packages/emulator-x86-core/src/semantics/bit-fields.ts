// BMI1, BMI2 and `crc32`.
import {
  add,
  and,
  type Binary,
  below,
  bit,
  constant,
  convert,
  type Expression,
  I32,
  I64,
  isZero,
  type Keep,
  notEqual,
  or,
  rotateRight,
  routine,
  select,
  shiftLeft,
  shiftRight,
  shiftRightSigned,
  subtract,
  xor,
} from '@callframe/emulator-core/tree';
import { FlagSource } from '../processor/flags.ts';
import { General } from '../processor/registers.ts';
import { product } from './arithmetic.ts';
import type { Builder, Semantics, SemanticsTable } from './builder.ts';

/** An instruction that computes its first operand from the others. It sets the flags only if it has a rule for the carry. */
function computing(
  compute: (inputs: Expression[], build: Builder) => Expression,
  carryOf?: (inputs: Expression[], build: Builder) => Expression,
): Semantics {
  return (build, target, ...sources) => {
    const inputs = sources.map((source) => build.keep(build.read(source)));
    const result = build.keep(compute(inputs, build));
    build.write(target, result);
    if (carryOf) build.setFlags(FlagSource.Result, build.size, result, carryOf(inputs, build));
  };
}

const noCarry = (): Expression => constant(I32, 0);
const carryIfZero = ([value]: Expression[]): Expression => isZero(value);

function shifting(shift: Binary): Semantics {
  return computing(([value, count]) => shift(value, count));
}

/** A count of bits, from the low byte of a value. */
function countIn(value: Expression): Expression {
  return and(convert(value, I32), 0xff);
}

function keepLowBits(value: Expression, count: Expression, { size }: Builder): Expression {
  return select(below(count, size * 8), and(value, add(shiftLeft(constant(value.type, 1), count), -1)), value);
}

const distances = [1, 2, 4, 8, 16, 32];

/**
 * To gather a mask's bits at the low end, each must move by the count of the zeros below it. That is done one binary
 * digit of the counts at a time: these are the bits that move by 1, then those that move by 2, and so on.
 */
function movesOf(keep: Keep, mask: Expression): Expression[] {
  let zeros = keep(shiftLeft(xor(mask, -1), 1));
  let moved = mask;
  return distances.map((distance) => {
    const isOdd = distances.reduce((parity, span) => keep(xor(parity, shiftLeft(parity, span))), zeros);
    const moving = keep(and(isOdd, moved));
    moved = keep(or(xor(moved, moving), shiftRight(moving, distance)));
    zeros = keep(and(zeros, xor(isOdd, -1)));
    return moving;
  });
}

const extractBits = routine((keep, value, mask) =>
  movesOf(keep, mask).reduce(
    (bits, moving, step) => keep(or(and(bits, xor(moving, -1)), shiftRight(and(bits, moving), distances[step]))),
    keep(and(value, mask)),
  ),
);

const depositBits = routine((keep, value, mask) => {
  const spread = movesOf(keep, mask).reduceRight(
    (bits, moving, step) => keep(or(and(bits, xor(moving, -1)), and(shiftLeft(bits, distances[step]), moving))),
    value,
  );
  return and(spread, mask);
});

/** Castagnoli's polynomial, with its lowest power first. */
const polynomial = 0x82f6_3b78;

/** Shifts 8, 16 or 32 bits out of a remainder. That is linear, so each bit adds a constant of its own. */
const [afterByte, afterShort, afterWord] = [8, 16, 32].map((width) =>
  routine((_, remainder) => {
    let result = width === 32 ? constant(I32, 0) : shiftRight(remainder, width);
    for (let index = width - 1, term = polynomial; index >= 0; index--) {
      result = xor(result, and(subtract(constant(I32, 0), bit(remainder, index)), term));
      term = (term >>> 1) ^ (term & 1 ? polynomial : 0);
    }
    return result;
  }),
);

export const bitFields: SemanticsTable = {
  Andn: computing(([left, right]) => and(xor(left, -1), right), noCarry),
  Blsi: computing(
    ([value]) => and(value, subtract(constant(value.type, 0), value)),
    ([value]) => notEqual(value, 0),
  ),
  Blsmsk: computing(([value]) => xor(value, add(value, -1)), carryIfZero),
  Blsr: computing(([value]) => and(value, add(value, -1)), carryIfZero),
  Bextr: computing(([value, field], build) => {
    const shifted = select(below(countIn(field), build.size * 8), shiftRight(value, countIn(field)), 0);
    return keepLowBits(build.keep(shifted), countIn(shiftRight(field, 8)), build);
  }, noCarry),
  Bzhi: computing(
    ([value, count], build) => keepLowBits(value, countIn(count), build),
    ([, count], { size }) => isZero(below(countIn(count), size * 8)),
  ),
  Pext: computing((inputs) => extractBits(...inputs.map((input) => convert(input, I64)))),
  Pdep: computing((inputs) => depositBits(...inputs.map((input) => convert(input, I64)))),
  Rorx: shifting(rotateRight),
  Shlx: shifting(shiftLeft),
  Shrx: shifting(shiftRight),
  Sarx: shifting(shiftRightSigned),
  Mulx: (build, upper, lower, source) => {
    const { high, low } = product(
      build,
      build.keep(build.get(General.Dx, build.size)),
      build.keep(build.read(source)),
      false,
    );
    build.write(lower, low);
    build.write(upper, high);
  },
  Crc32: (build, target, source) => {
    const size = build.sizeOf(source);
    const data = build.keep(build.read(source));
    const advance = size === 1 ? afterByte : size === 2 ? afterShort : afterWord;
    const first = advance(xor(build.read(target, 4), convert(data, I32)));
    build.write(target, size === 8 ? afterWord(xor(first, convert(shiftRight(data, 32), I32))) : first, 4);
  },
};
