// Instructions that rearrange lanes.
import {
  apply,
  blend,
  constant,
  type Expression,
  I32,
  integerShape,
  shuffle,
  vectorAnd,
  vectorConstant,
  vectorOr,
  vectorXor,
  zeroVector,
} from '@callframe/emulator-core/tree';
import { type Operand, Register } from '@callframe/isa-x86';
import { type Builder, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import {
  combining,
  halvesOf,
  immediateOf,
  isVector,
  lanesOf,
  mapping,
  readVector,
  vector,
  writeVector,
} from './operands.ts';

function interleave(size: number, high: boolean): Semantics {
  const count = 16 / size;
  const lanes = lanesOf(size, (lane) => (lane >> 1) + (lane & 1) * count + (high ? count / 2 : 0));
  return combining((left, right) => shuffle(left, right, size, lanes));
}

/** The four two-bit fields of the immediate. */
function selectors(build: Builder): number[] {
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

/** Takes 16 bytes from the second source followed by the first, and then zeros. */
const align = combining((left, right, build) => {
  const offset = immediateOf(build);
  if (offset <= 16)
    return shuffle(
      right,
      left,
      1,
      lanesOf(1, (lane) => lane + offset),
    );
  return shuffle(
    left,
    zeroVector,
    1,
    lanesOf(1, (lane) => Math.min(lane + offset - 16, 16)),
  );
});

function blendByImmediate(size: number): Semantics {
  const count = 16 / size;
  return combining((left, right, build, half) => {
    const isChosen = (lane: number): number => (immediateOf(build) >> ((half * count + lane) % 8)) & 1;
    return shuffle(
      left,
      right,
      size,
      lanesOf(size, (lane) => lane + isChosen(lane) * count),
    );
  });
}

/** The SSE forms take their mask from `xmm0`. */
function blendBySign(size: number): Semantics {
  return combining((left, right, build, half) => {
    const mask = vector(build.instruction.operands[3] ?? Register.Xmm0, half);
    return blend(apply(`${integerShape(size)}.lt_s`, mask, zeroVector), right, left);
  });
}

/** The numbers of the four bytes of each 32-bit lane that `choices` names among `count`. */
function bytesOfLanes(choices: Expression, count: number): Expression {
  const firstBytes = apply(
    'i32x4.mul',
    vectorAnd(choices, vectorConstant(4, count - 1)),
    vectorConstant(4, 0x0404_0404),
  );
  return vectorOr(firstBytes, vectorConstant(4, 0x0302_0100));
}

/** An instruction whose choices are in its immediate or in a vector. */
function withEitherChoice(byImmediate: Semantics, byVector: Semantics): Semantics {
  return (build, ...operands) =>
    (isVector(operands[2]) || isMemory(operands[2]) ? byVector : byImmediate)(build, ...operands);
}

const permuteDoubles = combining((value, choices) => {
  const isUpper = apply('i64x2.lt_s', apply('i64x2.shl', choices, constant(I32, 62)), zeroVector);
  return blend(isUpper, shuffle(value, value, 8, [1, 1]), shuffle(value, value, 8, [0, 0]));
});

function bothHalves(build: Builder, operand: Operand): Expression[] {
  return [0, 1].map((half) => build.keep(readVector(build, operand, half)));
}

const permuteWords: Semantics = (build, target, choices, source) => {
  const [low, high] = bothHalves(build, source);
  const halves = [0, 1].map((half) => {
    const bytes = build.keep(bytesOfLanes(vector(choices, half), 8));
    return vectorOr(
      apply('i8x16.swizzle', low, bytes),
      apply('i8x16.swizzle', high, vectorXor(bytes, vectorConstant(1, 16))),
    );
  });
  writeVector(build, target, halves);
};

const permuteQuadwords: Semantics = (build, target, source) => {
  const [low, high] = bothHalves(build, source);
  writeVector(
    build,
    target,
    [0, 2].map((first) => shuffle(low, high, 8, selectors(build).slice(first))),
  );
};

const permuteHalves: Semantics = (build, target, left, right) => {
  const halves = [...bothHalves(build, left), ...bothHalves(build, right)];
  const choices = [immediateOf(build), immediateOf(build) >> 4];
  writeVector(
    build,
    target,
    choices.map((choice) => (choice & 8 ? zeroVector : halves[choice & 3])),
  );
};

const insertHalf: Semantics = (build, target, rest, source) =>
  writeVector(
    build,
    target,
    [0, 1].map((half) => (half === (immediateOf(build) & 1) ? readVector(build, source) : vector(rest, half))),
  );

const extractHalf: Semantics = (build, target, source) =>
  writeVector(build, target, [vector(source, immediateOf(build) & 1)]);

function broadcast(size: number): Semantics {
  return (build, target, source) => {
    const value = build.keep(readVector(build, source));
    const filled =
      size === 16
        ? value
        : build.keep(
            shuffle(
              value,
              value,
              size,
              lanesOf(size, () => 0),
            ),
          );
    writeVector(
      build,
      target,
      halvesOf(build).map(() => filled),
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
  Palignr: align,
  Movsldup: permute(4, () => [0, 0, 2, 2]),
  Movshdup: permute(4, () => [1, 1, 3, 3]),
  Movddup: permute(8, () => [0, 0]),
  Pshufb: combining((value, choices) => apply('i8x16.swizzle', value, vectorAnd(choices, vectorConstant(1, 0x8f)))),
  Vpermilps: withEitherChoice(
    permute(4, selectors),
    combining((value, choices) => apply('i8x16.swizzle', value, bytesOfLanes(choices, 4))),
  ),
  Vpermilpd: withEitherChoice(permute(8, pairSelectors), permuteDoubles),

  Pblendw: blendByImmediate(2),
  Vpblendd: blendByImmediate(4),
  Blendps: blendByImmediate(4),
  Blendpd: blendByImmediate(8),
  Pblendvb: blendBySign(1),
  Blendvps: blendBySign(4),
  Blendvpd: blendBySign(8),

  Vpermd: permuteWords,
  Vpermps: permuteWords,
  Vpermq: permuteQuadwords,
  Vpermpd: permuteQuadwords,
  Vperm2i128: permuteHalves,
  Vperm2f128: permuteHalves,
  Vinserti128: insertHalf,
  Vinsertf128: insertHalf,
  Vextracti128: extractHalf,
  Vextractf128: extractHalf,
  Vpbroadcastb: broadcast(1),
  Vpbroadcastw: broadcast(2),
  Vpbroadcastd: broadcast(4),
  Vpbroadcastq: broadcast(8),
  Vbroadcastss: broadcast(4),
  Vbroadcastsd: broadcast(8),
  Vbroadcasti128: broadcast(16),
  Vbroadcastf128: broadcast(16),
};
