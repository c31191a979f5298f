// Multiplication and addition with one rounding.
import * as real from '@callframe/emulator-core/float';
import {
  double,
  type Expression,
  FloatLanes,
  fusedMultiplyAdd,
  type Precision,
  sameSize,
  single,
  vectorConstant,
  vectorXor,
} from '@callframe/emulator-core/tree';
import type { Semantics, SemanticsTable } from '../builder.ts';
import { computeLanes } from './float-forms.ts';
import type { FloatRule } from './float-rules.ts';
import { halvesOf, readVector, vector, writeVector } from './operands.ts';

/** Whether the product is negated, and whether the addend is, in the even and in the odd lanes. */
interface Signs {
  readonly product: boolean;
  readonly addend: readonly boolean[];
}

const operations: Readonly<Record<string, Signs>> = {
  madd: { product: false, addend: [false, false] },
  msub: { product: false, addend: [true, true] },
  nmadd: { product: true, addend: [false, false] },
  nmsub: { product: true, addend: [true, true] },
  maddsub: { product: false, addend: [true, false] },
  msubadd: { product: false, addend: [false, true] },
};

function fusedRule(precision: Precision, signs: Signs): FloatRule {
  const { size, format } = precision;
  const flip = (value: Expression, lanes: readonly boolean[]): Expression =>
    lanes.includes(true)
      ? vectorXor(value, vectorConstant(size, ...lanes.map((flips) => BigInt(flips) << BigInt(size * 8 - 1))))
      : value;
  const flipped = (value: real.Real, flips: boolean): real.Real => real.withSign(value, value.negative !== flips);
  return sameSize(precision, {
    quick: ([left, right, addend], count) =>
      fusedMultiplyAdd(FloatLanes.of(precision, count), flip(left, [signs.product]), right, flip(addend, signs.addend)),
    check: (_, result, count) => FloatLanes.of(precision, count).any(FloatLanes.of(precision).isNaN(result)),
    exact: (inputs, sse, lane) => {
      const operands = inputs.map((bits) => sse.operand(bits, format));
      const [passed] = operands.filter(real.isNotANumber).map((value) => real.quieten(value, sse));
      if (passed) return sse.result(passed, format);
      const [left, right, addend] = operands;
      const product = real.multiply(flipped(left, signs.product), right, sse);
      return sse.result(real.add(product, flipped(addend, signs.addend[lane & 1]), sse), format);
    },
  });
}

/** The digits of `order` number the operands that are the two factors and the addend. */
function fused(precision: Precision, signs: Signs, order: string, isScalar: boolean): Semantics {
  return (build, ...operands) => {
    const [target] = operands;
    const inputs = halvesOf(build).map((half) =>
      [...order].map((digit) => readVector(build, operands[Number(digit) - 1], half)),
    );
    writeVector(
      build,
      target,
      computeLanes(build, fusedRule(precision, signs), inputs, isScalar ? vector(target) : undefined),
    );
  };
}

export const vectorFused: SemanticsTable = Object.fromEntries(
  Object.entries(operations).flatMap(([stem, signs]) =>
    ['132', '213', '231'].flatMap((order) =>
      ['ps', 'pd', 'ss', 'sd'].map((form) => [
        `Vf${stem}${order}${form}`,
        fused(form[1] === 's' ? single : double, signs, order, form[0] === 's'),
      ]),
    ),
  ),
);
