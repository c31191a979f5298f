// Floating-point arithmetic and comparisons, on scalars and on lanes alike.

import * as real from '@callframe/emulator-core/float';
import { Category, infinity, type Real } from '@callframe/emulator-core/float';
import {
  type Arithmetic,
  apply,
  arithmeticRule,
  checkComparison,
  choose,
  compareLanes,
  type Expression,
  extractLane,
  FloatLanes,
  fusedMultiplyAdd,
  laneBits,
  or,
  type Precision,
  sameSize,
  select,
  squareRootRule,
  vectorAndNot,
  vectorConstant,
  vectorXor,
} from '@callframe/emulator-core/tree';
import type { Immediate, Operand, Register } from '@callframe/isa-aarch64';
import { FlagSource, flagKindOf, flagsOf, packFlags } from '../../processor/flags.ts';
import type { FloatUnit } from '../../processor/float-unit.ts';
import { countOf, laneSizeOf, type Semantics, type SemanticsTable, sizeOf } from '../builder.ts';
import { holds } from '../integers.ts';
import { reduce, unzip } from '../vector/lanes.ts';
import { correctInSoftware } from '../vector/software.ts';
import { compute, precisionOf, type Rule } from './rules.ts';

type RuleFor = (precision: Precision) => Rule;

/** These change only the sign bit, even of a NaN, and raise nothing. */
type SignChange = (value: Expression, size: number) => Expression;
const signBits = (size: number): Expression => vectorConstant(size, 1n << BigInt(8 * size - 1));
const unchanged: SignChange = (value) => value;
const absolute: SignChange = (value, size) => vectorAndNot(value, signBits(size));
export const negated: SignChange = (value, size) => vectorXor(value, signBits(size));

export function lanewise(ruleFor: RuleFor, after: SignChange = unchanged, before: SignChange = unchanged): Semantics {
  return (build, target: Register, ...sources: Operand[]) => {
    const size = laneSizeOf(target);
    const inputs = sources.map((source) => before(build.lanes(source), size));
    build.setVector(target, after(compute(build, ruleFor(precisionOf(target)), inputs, build.laneCount), size));
  };
}

/** With two sources this combines neighbours, and with one, all the lanes. */
function pairwise(ruleFor: RuleFor): Semantics {
  return (build, target: Register, first: Register, second?: Register) => {
    const rule = ruleFor(precisionOf(target));
    const [size, bytes] = [laneSizeOf(first), sizeOf(first)];
    const result =
      second === undefined
        ? reduce(build.vector(first), size, bytes, (left, right, count) => compute(build, rule, [left, right], count))
        : compute(build, rule, unzip(build.vector(first), build.vector(second), size, bytes), build.laneCount);
    build.setVector(target, result);
  };
}

const arithmetic =
  (name: Arithmetic): RuleFor =>
  (precision) =>
    arithmeticRule(precision, name);

export function isZeroTimesInfinity(left: Real, right: Real): boolean {
  const categories = [left.category, right.category];
  return categories.includes(Category.Zero) && categories.includes(Category.Infinite);
}

function multiplyAdd(left: Real, right: Real, addend: Real, unit: FloatUnit): Real {
  if (isZeroTimesInfinity(left, right) && !real.isSignalling(addend)) return real.invalid(unit);
  if ([left, right, addend].some(real.isNotANumber)) return real.quieten(unit.chooseNaN(addend, left, right), unit);
  return real.add(real.multiply(left, right, unit), addend, unit);
}

/** The vector forms add to their target, and the scalar ones to a fourth operand. */
function fused(ofProduct: SignChange, ofAddend: SignChange = unchanged): Semantics {
  return (build, target: Register, first: Register, second: Operand, third: Register = target) => {
    const precision = precisionOf(target);
    const { size, format } = precision;
    const rule: Rule = sameSize(precision, {
      quick: (inputs, count) => fusedMultiplyAdd(FloatLanes.of(precision, count), ...inputs),
      check: (_, result, count) => FloatLanes.of(precision, count).any(FloatLanes.of(precision).isNaN(result)),
      exact: (inputs, unit) => {
        const [left, right, addend] = inputs.map((bits) => unit.operand(bits, format));
        return unit.result(multiplyAdd(left, right, addend, unit), format);
      },
    });
    const inputs = [ofProduct(build.lanes(first), size), build.lanes(second), ofAddend(build.lanes(third), size)];
    build.setVector(target, compute(build, rule, inputs, build.laneCount));
  };
}

/** If it `prefersNumbers`, a quiet NaN loses to any number. Of two zeros, the negative one is less. */
function extreme(name: 'min' | 'max', prefersNumbers: boolean): RuleFor {
  const isMost = name === 'max';
  const choice = real.passingNaNs((left, right) => {
    const order = real.compare(left, right) || Number(right.negative) - Number(left.negative);
    return order > 0 === isMost ? left : right;
  });
  return (precision) =>
    sameSize(precision, {
      quick: ([left, right]) => apply(`${precision.shape}.${name}`, left, right),
      check: (inputs, result, count) => {
        const lanes = FloatLanes.of(precision, count);
        return or(lanes.any(lanes.isNaN(result)), checkComparison(lanes, true, inputs));
      },
      exact: (inputs, unit) => {
        const operands = inputs.map((bits) => unit.operand(bits, precision.format));
        const isQuiet = (value: Real): boolean => real.isNotANumber(value) && !real.isSignalling(value);
        const loses = prefersNumbers && !operands.every(isQuiet);
        const [left, right] = operands.map((value) => (loses && isQuiet(value) ? infinity(isMost) : value));
        return unit.result(choice(left, right, unit), precision.format);
      },
    });
}

/** Gives all ones where the test holds. Only a test for equality is quiet. */
function comparison(test: 'eq' | 'lt' | 'le' | 'gt' | 'ge'): RuleFor {
  const isQuiet = test === 'eq';
  return (precision) =>
    sameSize(precision, {
      quick: ([left, right]) => apply(`${precision.shape}.${test}`, left, right),
      check: (inputs, _, count) => checkComparison(FloatLanes.of(precision, count), isQuiet, inputs),
      exact: (inputs, unit) => {
        const { order } = compareLanes(precision, isQuiet, inputs, unit);
        return -BigInt({ eq: order === 0, lt: order < 0, le: order <= 0, gt: order > 0, ge: order >= 0 }[test]);
      },
    });
}

/** The flags are lazy, so this records the operands. Software may have to replace subnormal ones with zeros. */
function compareIntoFlags(isQuiet: boolean): Semantics {
  return (build, first: Register, second: Operand, otherwise?: Immediate, condition?: string) => {
    const precision = precisionOf(first);
    const { size } = precision;
    const inputs = [first, second].map((operand) => build.keep(build.lanes(operand)));
    const check = checkComparison(FloatLanes.of(precision, 1), isQuiet, inputs);
    const compares = condition && build.keep(holds(condition));
    correctInSoftware(build, compares ? choose(compares, check, 0) : check, inputs, inputs, (vectors, unit) => {
      const lanes = vectors.map((bits) => laneBits(bits, size, 0));
      return compareLanes(precision, isQuiet, lanes, unit).bits;
    });
    const [left, right] = inputs.map((input) => extractLane(input, size, 0));
    if (!compares || !otherwise) build.recordFlags(flagKindOf(FlagSource.FloatComparison, size), left, right);
    else
      build.setExplicitFlags(
        select(compares, packFlags(flagsOf(FlagSource.FloatComparison, left, right)), countOf(otherwise)),
      );
  };
}

function changingSign(change: SignChange): Semantics {
  return (build, target: Register, source: Register) =>
    build.setVector(target, change(build.vector(source), laneSizeOf(target)));
}

export const floatArithmetic = (): SemanticsTable => ({
  fabs: changingSign(absolute),
  fneg: changingSign(negated),
  fadd: lanewise(arithmetic('add')),
  faddp: pairwise(arithmetic('add')),
  fsub: lanewise(arithmetic('sub')),
  fabd: lanewise(arithmetic('sub'), absolute),
  fmul: lanewise(arithmetic('mul')),
  fnmul: lanewise(arithmetic('mul'), negated),
  fdiv: lanewise(arithmetic('div')),
  fsqrt: lanewise(squareRootRule),
  'fmadd fmla': fused(unchanged),
  'fmsub fmls': fused(negated),
  fnmadd: fused(negated, negated),
  fnmsub: fused(unchanged, negated),

  fmax: lanewise(extreme('max', false)),
  fmin: lanewise(extreme('min', false)),
  fmaxnm: lanewise(extreme('max', true)),
  fminnm: lanewise(extreme('min', true)),
  'fmaxp fmaxv': pairwise(extreme('max', false)),
  'fminp fminv': pairwise(extreme('min', false)),
  'fmaxnmp fmaxnmv': pairwise(extreme('max', true)),
  'fminnmp fminnmv': pairwise(extreme('min', true)),

  fcmeq: lanewise(comparison('eq')),
  fcmgt: lanewise(comparison('gt')),
  fcmge: lanewise(comparison('ge')),
  fcmlt: lanewise(comparison('lt')),
  fcmle: lanewise(comparison('le')),
  facgt: lanewise(comparison('gt'), unchanged, absolute),
  facge: lanewise(comparison('ge'), unchanged, absolute),
  'fcmp fccmp': compareIntoFlags(true),
  'fcmpe fccmpe': compareIntoFlags(false),
});
