// The rounds of AES, as FIPS 197 defines them, and multiplication without carries.
import {
  and,
  apply,
  type Expression,
  extractLane,
  multiply,
  or,
  replaceLane,
  routine,
  shiftLeft,
  shiftRight,
  shuffle,
  vectorAnd,
  vectorConstant,
  vectorOr,
  vectorXor,
  xor,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { SemanticsTable } from '../builder.ts';
import { combining, immediateOf, lanesOf, mapping } from './operands.ts';

/** Each byte's inverse in the field of 256 elements, put through an affine map. */
function substitutionBox(): number[] {
  const powersOfThree = [1];
  for (let power = 1; powersOfThree.length < 255; powersOfThree.push(power))
    power ^= (power << 1) ^ (power & 0x80 ? 0x11b : 0);
  return Array.from({ length: 256 }, (_, byte) => {
    const inverse = byte && powersOfThree[(255 - powersOfThree.indexOf(byte)) % 255];
    const spread = inverse ^ (inverse << 1) ^ (inverse << 2) ^ (inverse << 3) ^ (inverse << 4);
    return (spread ^ (spread >> 8) ^ 0x63) & 0xff;
  });
}

/** A swizzle looks up sixteen entries, and gives zero for any other index. */
function lookUp(table: readonly number[], bytes: Expression): Expression {
  const rows = lanesOf(1, (row) => vectorConstant(1, ...table.slice(16 * row, 16 * row + 16)));
  return vectorOr(
    ...rows.map((entries, row) => apply('i8x16.swizzle', entries, vectorXor(bytes, vectorConstant(1, 16 * row)))),
  );
}

const substitute = routine((_, bytes) => lookUp(substitutionBox(), bytes));
const unsubstitute = routine((_, bytes) =>
  lookUp(
    substitutionBox().map((_entry, byte, box) => box.indexOf(byte)),
    bytes,
  ),
);

function shiftRows(state: Expression, direction: number): Expression {
  return shuffle(
    state,
    state,
    1,
    lanesOf(1, (lane) => (lane + 4 * direction * (lane & 3)) & 15),
  );
}

function rotateColumns(state: Expression, by: number): Expression {
  return shuffle(
    state,
    state,
    1,
    lanesOf(1, (lane) => (lane & 12) | ((lane + by) & 3)),
  );
}

function timesTwo(bytes: Expression): Expression {
  return vectorXor(
    apply('i8x16.add', bytes, bytes),
    vectorAnd(apply('i8x16.lt_s', bytes, zeroVector), vectorConstant(1, 0x1b)),
  );
}

const mixColumns = routine((keep, state) => {
  const pairs = keep(vectorXor(state, rotateColumns(state, 1)));
  return vectorXor(timesTwo(pairs), rotateColumns(state, 1), rotateColumns(pairs, 2));
});

const unmixColumns = routine((keep, state) => {
  const doubled = keep(timesTwo(keep(vectorXor(state, rotateColumns(state, 2)))));
  return mixColumns(vectorXor(state, timesTwo(doubled)));
});

/**
 * The product of two numbers of 32 bits. Where only every fourth bit of each factor is set, the carries of an ordinary
 * product never reach the next bit that matters.
 */
const multiplyWords = routine((keep, left, right) => {
  const phases = [0, 1, 2, 3];
  const [lefts, rights] = [left, right].map((value) =>
    phases.map((phase) => keep(and(value, 0x1111_1111 * 2 ** phase))),
  );
  const parts = phases.map((phase) => {
    const products = phases.map((first) => multiply(lefts[first], rights[(phase - first) & 3]));
    return and(
      products.reduce((sum, product) => xor(sum, product)),
      0x1111_1111_1111_1111n << BigInt(phase),
    );
  });
  return parts.reduce((all, part) => or(all, part));
});

/** Karatsuba's method. */
const multiplyQuadwords = routine((keep, left, right) => {
  const [leftHigh, rightHigh] = [shiftRight(left, 32), shiftRight(right, 32)];
  const [low, high] = [keep(multiplyWords(left, right)), keep(multiplyWords(leftHigh, rightHigh))];
  const middle = keep(xor(multiplyWords(xor(left, leftHigh), xor(right, rightHigh)), xor(low, high)));
  return replaceLane(apply('i64x2.splat', xor(low, shiftLeft(middle, 32))), 8, 1, xor(high, shiftRight(middle, 32)));
});

export const vectorCryptography: SemanticsTable = {
  Aesenc: combining((state, key) => vectorXor(mixColumns(substitute(shiftRows(state, 1))), key)),
  Aesenclast: combining((state, key) => vectorXor(substitute(shiftRows(state, 1)), key)),
  Aesdec: combining((state, key) => vectorXor(unmixColumns(unsubstitute(shiftRows(state, -1))), key)),
  Aesdeclast: combining((state, key) => vectorXor(unsubstitute(shiftRows(state, -1)), key)),
  Aesimc: mapping((key) => unmixColumns(key)),
  Aeskeygenassist: mapping((key, build) => {
    const words = shuffle(substitute(key), zeroVector, 1, [4, 5, 6, 7, 5, 6, 7, 4, 12, 13, 14, 15, 13, 14, 15, 12]);
    return vectorXor(words, vectorConstant(4, 0, immediateOf(build)));
  }),
  Pclmulqdq: combining((left, right, build) =>
    multiplyQuadwords(
      extractLane(left, 8, immediateOf(build) & 1),
      extractLane(right, 8, (immediateOf(build) >> 4) & 1),
    ),
  ),
};
