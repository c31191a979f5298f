// The floating-point instructions that came after SSE2, but for the fused ones.
import * as real from '@callframe/emulator-core/float';
import { Exception, encodeReal, halfFormat, Rounding, singleFormat } from '@callframe/emulator-core/float';
import {
  apply,
  arithmeticRule,
  blend,
  checkArithmetic,
  checkFraction,
  choose,
  constant,
  double,
  type Expression,
  FloatLanes,
  Hazard,
  I32,
  or,
  type Precision,
  sameSize,
  shuffle,
  single,
  untolerated,
  vectorAnd,
  vectorAndNot,
  vectorConstant,
  vectorNot,
  vectorOr,
  vectorXor,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { SseUnit } from '../../processor/sse-unit.ts';
import { type Builder, isMemory, type Semantics, type SemanticsTable } from '../builder.ts';
import { computeLanes, forms, packed, packedUnary } from './float-forms.ts';
import type { FloatRule } from './float-rules.ts';
import { halvesOf, immediateOf, lanesOf, neighbours, readVector, sourcesOf, writeVector } from './operands.ts';

function horizontal(precision: Precision, name: 'add' | 'sub'): Semantics {
  return packed(
    () => arithmeticRule(precision, name),
    (left, right) => neighbours(left, right, precision.size),
  );
}

/** Subtracts in the even lanes, and adds in the odd ones. */
function alternating(precision: Precision): Semantics {
  const { size } = precision;
  const lanes = FloatLanes.of(precision);
  const rule = (): FloatRule =>
    sameSize(precision, {
      quick: ([left, right]) =>
        blend(vectorConstant(size, -1, 0), lanes.apply('sub', left, right), lanes.apply('add', left, right)),
      check: ([left, right], result) =>
        checkArithmetic(
          'add',
          lanes,
          [left, vectorXor(right, vectorConstant(size, 1n << BigInt(size * 8 - 1), 0))],
          result,
        ),
      exact: (inputs, sse, lane) => arithmeticRule(precision, lane & 1 ? 'add' : 'sub').exact(inputs, sse, lane),
    });
  return packed(rule);
}

/** The immediate's upper four bits pick the products to add, and its lower four the lanes that get the sum. */
function dotProduct(precision: Precision): Semantics {
  const { size } = precision;
  const maskOf = (bits: number): Expression => vectorConstant(size, ...lanesOf(size, (lane) => -((bits >> lane) & 1)));
  return (build, target) => {
    const factors = halvesOf(build).map((half) =>
      sourcesOf(build).map((source) => vectorAnd(readVector(build, source, half), maskOf(immediateOf(build) >> 4))),
    );
    let sums = computeLanes(build, arithmeticRule(precision, 'mul'), factors);
    for (let distance = 1; distance < 16 / size; distance *= 2) {
      const pairs = sums.map((sum) => [
        sum,
        shuffle(
          sum,
          sum,
          size,
          lanesOf(size, (lane) => lane ^ distance),
        ),
      ]);
      sums = computeLanes(build, arithmeticRule(precision, 'add'), pairs);
    }
    writeVector(
      build,
      target,
      sums.map((sum) => vectorAnd(sum, maskOf(immediateOf(build)))),
    );
  };
}

/** Bits of an immediate whose lowest two are a `Rounding`. */
const usesMxcsr = 4;
const hidesInexact = 8;

function roundAsTold(sse: SseUnit, control: number): void {
  if (!(control & usesMxcsr)) sse.rounding = control & 3;
}

function roundingRule(precision: Precision, build: Builder): FloatRule {
  const { shape, format } = precision;
  const control = immediateOf(build);
  const name = (['nearest', 'floor', 'ceil', 'trunc'] as const)[control & usesMxcsr ? Rounding.Nearest : control & 3];
  const hazards = (control & usesMxcsr ? Hazard.Rounding : 0) | (control & hidesInexact ? 0 : Hazard.Inexact);
  return sameSize(precision, {
    quick: ([input]) => apply(`${shape}.${name}`, input),
    check: ([input], _, count) => {
      const lanes = FloatLanes.of(precision, count);
      return or(lanes.any(vectorNot(lanes.isOrdinary(input))), checkFraction(lanes, input, hazards));
    },
    exact: ([bits], sse) => {
      roundAsTold(sse, control);
      if (control & hidesInexact) sse.hidden = Exception.Inexact;
      return encodeReal(real.roundToIntegral(sse.operand(bits, format, false), sse), format, sse);
    },
  });
}

const singles = FloatLanes.of(single);
const shift = (name: 'shl' | 'shr_u', value: Expression, count: number): Expression =>
  apply(`i32x4.${name}`, value, constant(I32, count));
/** The biases of the two formats differ by this much, and their fractions by so many bits. */
const [biasDifference, droppedBits] = [112, 13];

const halvesToSingles: FloatRule = {
  inputSize: 2,
  outputSize: 4,
  quick: ([input], _, keep) => {
    const bits = keep(apply('i32x4.extend_low_i16x8_u', input));
    const magnitude = shift('shl', vectorAnd(bits, vectorConstant(4, 0x7fff)), droppedBits);
    const sign = shift('shl', shift('shr_u', bits, 15), 31);
    return vectorOr(sign, singles.apply('mul', magnitude, singles.powerOfTwo(biasDifference)));
  },
  // An infinity or a NaN comes out as a number too large for a half.
  check: (_, result) => singles.any(singles.apply('le', singles.powerOfTwo(16), singles.apply('abs', result))),
  exact: ([bits], sse) => encodeReal(real.quieten(real.decodeReal(bits, halfFormat), sse), singleFormat, sse),
};

function singlesToHalves(build: Builder): FloatRule {
  const control = immediateOf(build);
  return {
    inputSize: 4,
    outputSize: 2,
    quick: ([input]) => {
      const magnitude = singles.apply('abs', input);
      const isOdd = vectorAnd(shift('shr_u', magnitude, droppedBits), vectorConstant(4, 1));
      const rounded = apply(
        'i32x4.add',
        apply('i32x4.add', magnitude, isOdd),
        vectorConstant(4, 0xfff - (biasDifference << 23)),
      );
      const bits = vectorAndNot(shift('shr_u', rounded, droppedBits), singles.isZero(input));
      return apply('i16x8.narrow_i32x4_u', vectorOr(bits, shift('shl', shift('shr_u', input, 31), 15)), zeroVector);
    },
    check: ([input]) => {
      const magnitude = singles.apply('abs', input);
      const isNormal = vectorAnd(
        singles.apply('le', singles.powerOfTwo(-14), magnitude),
        singles.apply('lt', magnitude, singles.powerOfTwo(15)),
      );
      const isRounded = apply('v128.any_true', vectorAnd(input, vectorConstant(4, 2 ** droppedBits - 1)));
      const matters =
        control & usesMxcsr
          ? untolerated(Hazard.Inexact | Hazard.Rounding)
          : or(untolerated(Hazard.Inexact), control & 3);
      return or(singles.any(vectorNot(vectorOr(isNormal, singles.isZero(input)))), choose(matters, isRounded, 0));
    },
    exact: ([bits], sse) => {
      roundAsTold(sse, control);
      return sse.result(real.quieten(sse.operand(bits, singleFormat), sse), halfFormat);
    },
  };
}

export const laterFloats: SemanticsTable = {
  Haddps: horizontal(single, 'add'),
  Haddpd: horizontal(double, 'add'),
  Hsubps: horizontal(single, 'sub'),
  Hsubpd: horizontal(double, 'sub'),
  Addsubps: alternating(single),
  Addsubpd: alternating(double),
  Dpps: dotProduct(single),
  Dppd: dotProduct(double),
  ...forms('Round', roundingRule, true),
  Vcvtph2ps: packedUnary(() => halvesToSingles),
  Vcvtps2ph: (build, target, source) => {
    if (isMemory(target)) build.place(target, target.size, true);
    packedUnary(singlesToHalves)(build, target, source);
  },
};
