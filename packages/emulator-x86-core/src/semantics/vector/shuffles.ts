// Instructions that rearrange lanes within each half.
import { shuffle, zeroVector } from '@callframe/emulator-core/tree';
import type { Builder, Semantics, SemanticsTable } from '../builder.ts';
import { combining, halvesOf, immediateOf, lanesOf, mapping, vector, writeVector } from './operands.ts';

function interleave(size: number, high: boolean): Semantics {
  const count = 16 / size;
  const lanes = lanesOf(size, (lane) => (lane >> 1) + (lane & 1) * count + (high ? count / 2 : 0));
  return combining((left, right) => shuffle(left, right, size, lanes));
}

/** The four two-bit fields of the immediate. */
export function selectors(build: Builder): number[] {
  return [0, 2, 4, 6].map((shift) => (immediateOf(build) >> shift) & 3);
}

/** The immediate's two bits for a half. */
function pairSelectors(build: Builder, half: number): number[] {
  return [0, 1].map((lane) => (immediateOf(build) >> (2 * half + lane)) & 1);
}

function permute(size: number, arrange: (build: Builder, half: number) => number[]): Semantics {
  return mapping((value, build, half) => shuffle(value, value, size, arrange(build, half)));
}

function shiftBytes(direction: number): Semantics {
  return (build, ...operands) => {
    const from = lanesOf(1, (lane) => lane + direction * immediateOf(build));
    const lanes = from.map((lane) => (lane >= 0 && lane < 16 ? lane : 16));
    const source = operands[operands.length - 2];
    writeVector(
      build,
      operands[0],
      halvesOf(build).map((half) => shuffle(vector(source, half), zeroVector, 1, lanes)),
    );
  };
}

export const vectorShuffles: SemanticsTable = {
  Movhlps: combining((left, right) => shuffle(left, right, 8, [3, 1])),
  Movlhps: interleave(8, false),
  Punpcklbw: interleave(1, false),
  Punpcklwd: interleave(2, false),
  Punpckldq: interleave(4, false),
  Punpcklqdq: interleave(8, false),
  Punpckhbw: interleave(1, true),
  Punpckhwd: interleave(2, true),
  Punpckhdq: interleave(4, true),
  Punpckhqdq: interleave(8, true),
  Unpcklps: interleave(4, false),
  Unpcklpd: interleave(8, false),
  Unpckhps: interleave(4, true),
  Unpckhpd: interleave(8, true),
  Pshufd: permute(4, selectors),
  Pshuflw: permute(2, (build) => [...selectors(build), 4, 5, 6, 7]),
  Pshufhw: permute(2, (build) => [0, 1, 2, 3, ...selectors(build).map((lane) => lane + 4)]),
  Shufps: combining((left, right, build) =>
    shuffle(
      left,
      right,
      4,
      selectors(build).map((lane, index) => (index < 2 ? lane : lane + 4)),
    ),
  ),
  Shufpd: combining((left, right, build, half) =>
    shuffle(
      left,
      right,
      8,
      pairSelectors(build, half).map((lane, index) => lane + 2 * index),
    ),
  ),
  Pslldq: shiftBytes(-1),
  Psrldq: shiftBytes(1),
};
