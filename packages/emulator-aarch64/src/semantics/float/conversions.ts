// Rounding to integers, and conversions between integers and the three precisions.

import * as real from '@callframe/emulator-core/float';
import { Category, Exception, fromInteger, type Real, Rounding } from '@callframe/emulator-core/float';
import {
  and,
  apply,
  checkFraction,
  choose,
  constant,
  doublesToSingles,
  type Expression,
  equal,
  extractLane,
  FloatLanes,
  Hazard,
  I32,
  notEqual,
  or,
  type Precision,
  replaceLane,
  sameSize,
  select,
  singlesToDoubles,
  untolerated,
  vectorAnd,
  vectorConstant,
  vectorOr,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { Immediate, Register } from '@callframe/isa-aarch64';
import { FloatUnit, halfFormat, Status } from '../../processor/float-unit.ts';
import { type Builder, countOf, isGeneral, laneSizeOf, type Semantics, type SemanticsTable } from '../builder.ts';
import { lanewise } from './arithmetic.ts';
import { compute, precisionOf, type Rule, softwareRule } from './rules.ts';

/** By the letter in a mnemonic: to nearest, plus or minus infinity, zero, nearest with ties away, or as `fpcr` says. */
type Direction = 'n' | 'p' | 'm' | 'z' | 'a' | 'i';

const DIRECTIONS = {
  n: ['nearest', Rounding.Nearest],
  p: ['ceil', Rounding.Up],
  m: ['floor', Rounding.Down],
  z: ['trunc', Rounding.TowardZero],
  a: ['trunc', Rounding.TowardZero],
  i: ['nearest', undefined],
} as const;

const FORMATS = { 2: halfFormat, 4: real.singleFormat, 8: real.doubleFormat } as Record<number, real.Format>;
const rounded = Hazard.Inexact | Hazard.Rounding;

/** To break ties away from zero, adds the float just below a half, with the value's sign, and cuts. */
function roundQuickly(precision: Precision, direction: Direction, value: Expression): Expression {
  const { size, shape } = precision;
  const sign = vectorAnd(value, vectorConstant(size, 1n << BigInt(8 * size - 1)));
  const nearlyHalf = vectorConstant(size, size === 4 ? 0x3eff_ffffn : 0x3fdf_ffff_ffff_ffffn);
  const start = direction === 'a' ? apply(`${shape}.add`, value, vectorOr(sign, nearlyHalf)) : value;
  return apply(`${shape}.${DIRECTIONS[direction][0]}`, start);
}

/** It raises nothing. */
function roundExactly(value: Real, direction: Direction, unit: FloatUnit): Real {
  if (value.category !== Category.Finite) return value;
  const silent = new FloatUnit(unit.fpcr);
  silent.rounding = DIRECTIONS[direction][1] ?? unit.rounding;
  const start = direction === 'a' ? real.add(value, real.finite(value.negative, 1n, -1), silent) : value;
  return real.roundToIntegral(start, silent);
}

function toIntegral(direction: Direction, reportsInexact = false): Semantics {
  const hazards = (direction === 'i' ? Hazard.Rounding : 0) | (reportsInexact ? Hazard.Inexact : 0);
  return lanewise((precision) =>
    sameSize(precision, {
      quick: ([input]) => roundQuickly(precision, direction, input),
      check: ([input], _, count) => {
        const lanes = FloatLanes.of(precision, count);
        return or(lanes.any(lanes.isNaN(input)), checkFraction(lanes, input, hazards | Hazard.SubnormalOperand));
      },
      exact: ([bits], unit) => {
        const value = real.quieten(unit.operand(bits, precision.format), unit);
        const result = roundExactly(value, direction, unit);
        if (reportsInexact && real.compare(result, value)) unit.raise(Exception.Inexact);
        return unit.result(result, precision.format);
      },
    }),
  );
}

const lanesUpTo = (count: number): number[] => Array.from({ length: count }, (_, lane) => lane);

/** Applies a rule whose source or target may be a general register. */
function convertBy(build: Builder, rule: Rule, target: Register, source: Register): void {
  const input = isGeneral(source)
    ? replaceLane(zeroVector, rule.inputSize, 0, build.read(source))
    : build.lanes(source);
  const result = compute(build, rule, [input], build.laneCount);
  if (isGeneral(target)) build.write(target, extractLane(result, rule.outputSize, 0));
  else build.setLanes(target, result);
}

/** A value that does not fit saturates, and a NaN gives zero, just as in WebAssembly. */
function toInteger(direction: Direction, isSigned: boolean): Semantics {
  return (build, target: Register, source: Register, fraction?: Immediate) => {
    const precision = precisionOf(source);
    const { shape, scalar, format } = precision;
    const [size, power] = [laneSizeOf(target), fraction ? countOf(fraction) : 0];
    const least = isSigned ? -(1n << BigInt(8 * size - 1)) : 0n;
    const limit = least + (1n << BigInt(8 * size));
    const lanes = FloatLanes.of(precision, build.laneCount);
    const scaled = power
      ? build.keep(lanes.apply('mul', build.vector(source), lanes.powerOfTwo(power)))
      : build.vector(source);
    const whole = build.keep(roundQuickly(precision, direction, scaled));
    const at = (vector: Expression, lane: number): Expression =>
      apply(`${shape}.extract_lane`, vector, undefined, lane);
    const hazardsAt = (lane: number): Expression => {
      const value = at(whole, lane);
      const bound = (integer: bigint): Expression => constant(value.type, Number(integer));
      const fits = and(apply(`${scalar}.ge`, value, bound(least)), apply(`${scalar}.lt`, value, bound(limit)));
      const changes = select(apply(`${scalar}.ne`, value, at(scaled, lane)), constant(I32, Hazard.Inexact), 0);
      return select(fits, changes, Hazard.Invalid);
    };
    const name = `${size === 8 ? 'i64' : 'i32'}.trunc_sat_${scalar}_${isSigned ? 's' : 'u'}` as const;
    const rule: Rule = {
      inputSize: precision.size,
      outputSize: size,
      quick: (_, count) =>
        lanesUpTo(count).reduce(
          (rest, lane) => replaceLane(rest, size, lane, apply(name, at(whole, lane))),
          zeroVector,
        ),
      check: (_inputs, _result, count) =>
        untolerated(
          lanesUpTo(count).reduce((all, lane) => or(all, hazardsAt(lane)), constant(I32, Hazard.SubnormalOperand)),
        ),
      exact: ([bits], unit) => {
        const operand = unit.operand(bits, format);
        const value = { ...operand, exponent: operand.exponent + power };
        const result = roundExactly(value, direction, unit);
        const fits = real.compare(result, fromInteger(least)) >= 0 && real.compare(result, fromInteger(limit)) < 0;
        if (!fits) unit.raise(Exception.Invalid);
        else if (real.compare(result, value)) unit.raise(Exception.Inexact);
        if (fits) return (result.negative ? -result.significand : result.significand) << BigInt(result.exponent);
        return real.isNotANumber(value) ? 0n : value.negative ? least : limit - 1n;
      },
    };
    convertBy(build, rule, target, source);
  };
}

function toFloat(isSigned: boolean): Semantics {
  return (build, target: Register, source: Register, fraction?: Immediate) => {
    const precision = precisionOf(target);
    const { shape, scalar, format } = precision;
    const [size, power] = [laneSizeOf(source), fraction ? countOf(fraction) : 0];
    const [integer, sign] = [size === 8 ? 'i64' : 'i32', isSigned ? 's' : 'u'] as const;
    const integerAt = (input: Expression, lane: number): Expression =>
      isGeneral(source) ? build.read(source) : extractLane(input, size, lane);
    const floatAt = (input: Expression, lane: number): Expression =>
      apply(`${scalar}.convert_${integer}_${sign}`, integerAt(input, lane));
    // Converting back finds an integer that was rounded, but for the largest, which saturates.
    const isRounded = (input: Expression, lane: number): Expression =>
      or(
        notEqual(apply(`${integer}.trunc_sat_${scalar}_${sign}`, floatAt(input, lane)), integerAt(input, lane)),
        equal(integerAt(input, lane), (1n << BigInt(8 * size - Number(isSigned))) - 1n),
      );
    const rule: Rule = {
      inputSize: size,
      outputSize: precision.size,
      quick: ([input], count) => {
        const floats =
          count > 1 && size === 4
            ? apply(`f32x4.convert_i32x4_${sign}`, input)
            : lanesUpTo(count).reduce(
                (rest, lane) => apply(`${shape}.replace_lane`, rest, floatAt(input, lane), lane),
                zeroVector,
              );
        return power ? apply(`${shape}.mul`, floats, FloatLanes.of(precision).powerOfTwo(-power)) : floats;
      },
      check: ([input], _, count) =>
        size < precision.size
          ? constant(I32, 0)
          : choose(
              untolerated(rounded),
              lanesUpTo(count)
                .map((lane) => isRounded(input, lane))
                .reduce((all, each) => or(all, each)),
              0,
            ),
      exact: ([bits], unit) =>
        unit.result(fromInteger(isSigned ? BigInt.asIntN(8 * size, bits) : bits, -power), format),
    };
    convertBy(build, rule, target, source);
  };
}

function changePrecision(bits: bigint, from: number, to: number, unit: FloatUnit): bigint {
  return unit.result(real.quieten(unit.operand(bits, FORMATS[from]), unit), FORMATS[to]);
}

const betweenPrecisions: Semantics = (build, target: Register, source: Register) => {
  const [from, to] = [laneSizeOf(source), laneSizeOf(target)];
  const withHalves = softwareRule(from, to, ([bits], unit) => changePrecision(bits, from, to, unit));
  convertBy(
    build,
    from === 2 || to === 2 ? withHalves : from === 4 ? singlesToDoubles : doublesToSingles,
    target,
    source,
  );
};

/** Rounding to odd cuts toward zero, and sets the lowest bit if anything was lost. */
const narrowToOdd: Semantics = (build, target: Register, source: Register) => {
  const rule = softwareRule(8, 4, ([bits], unit) => {
    const lane = new FloatUnit(unit.fpcr);
    lane.rounding = Rounding.TowardZero;
    const result = changePrecision(bits, 8, 4, lane);
    unit.status |= lane.status;
    return lane.status & Status.Inexact ? result | 1n : result;
  });
  convertBy(build, rule, target, source);
};

export const floatConversions = (): SemanticsTable => ({
  ...Object.fromEntries(
    (['n', 'p', 'm', 'z', 'a'] as const).flatMap((direction) => [
      [`frint${direction}`, toIntegral(direction)],
      [`fcvt${direction}s`, toInteger(direction, true)],
      [`fcvt${direction}u`, toInteger(direction, false)],
    ]),
  ),
  frinti: toIntegral('i'),
  frintx: toIntegral('i', true),
  scvtf: toFloat(true),
  ucvtf: toFloat(false),
  'fcvt fcvtl fcvtn': betweenPrecisions,
  fcvtxn: narrowToOdd,
});
