import * as real from '@callframe/emulator-core/float';
import {
  doubleFormat,
  Exception,
  encodeReal,
  type Format,
  fromInteger,
  Rounding,
  singleFormat,
} from '@callframe/emulator-core/float';
import {
  aboveOrEqual,
  add,
  and,
  apply,
  below,
  choose,
  constant,
  type Expression,
  equal,
  F32,
  F64,
  I32,
  I64,
  isZero,
  loadRaw,
  or,
  shiftLeft,
  shiftRight,
  signExtend,
} from '@callframe/emulator-core/tree';
import { integerOrIndefinite } from '../../processor/float-exceptions.ts';
import { X86State } from '../../processor/registers.ts';
import type { SseUnit } from '../../processor/sse-unit.ts';

/*
 * What each floating-point instruction does to one lane, for programs that look at SSE's exceptions or change its modes.
 * WebAssembly has neither, so each rule has two halves: a quick test that the lane raises no flag that is not set
 * already, and the whole operation in software for when the test fails. Lanes are passed as their bits.
 */

export interface Precision {
  readonly size: number;
  readonly scalar: 'f32' | 'f64';
  readonly shape: 'f32x4' | 'f64x2';
  readonly format: Format;
}

export const single: Precision = { size: 4, scalar: 'f32', shape: 'f32x4', format: singleFormat };
export const double: Precision = { size: 8, scalar: 'f64', shape: 'f64x2', format: doubleFormat };

export interface LaneRule {
  /** In bytes. */
  readonly inputSize: number;
  readonly outputSize: number;
  /** Nonzero only if, in the default mode, WebAssembly gives the right result and `mxcsr` stays as it is. */
  isQuiet(left: Expression, right: Expression): Expression;
  compute(left: bigint, right: bigint, sse: SseUnit): bigint;
}

/** Tests on the bits of floats of one precision. */
function testsFor({ size, scalar, format }: Precision) {
  const integer = size === 8 ? 'i64' : 'i32';
  const { fractionBits, exponentBits } = format;
  // Shifting the sign out leaves bits that are ordered like the magnitude.
  const magnitude = (bits: Expression): Expression => shiftLeft(bits, 1);
  const smallestNormal = 2n << BigInt(fractionBits);
  const infinity = ((1n << BigInt(exponentBits)) - 1n) * smallestNormal;
  const float = (bits: Expression): Expression =>
    apply(size === 8 ? 'f64.reinterpret_i64' : 'f32.reinterpret_i32', bits);
  const bitsOf = (value: Expression): Expression =>
    apply(size === 8 ? 'i64.reinterpret_f64' : 'i32.reinterpret_f32', value);
  const isNotSubnormal = (bits: Expression): Expression => aboveOrEqual(add(magnitude(bits), -1), smallestNormal - 1n);
  /** The power of two of a normal number's lowest set bit, plus a constant. */
  const lowestBit = (bits: Expression): Expression =>
    add(shiftRight(magnitude(bits), fractionBits + 1), apply(`${integer}.ctz`, or(bits, smallestNormal / 2n)));
  return {
    float,
    bitsOf,
    isNotSubnormal,
    isNought: (bits: Expression) => isZero(magnitude(bits)),
    /** Finite, and above the smallest normal number, which may be a tiny result that was rounded up. */
    isInRange: (bits: Expression) => below(add(magnitude(bits), -smallestNormal - 1n), infinity - smallestNormal - 1n),
    isComparable: (bits: Expression) => and(isNotSubnormal(bits), below(magnitude(bits), infinity + 1n)),
    operate: (name: 'add' | 'sub' | 'mul' | 'div', left: Expression, right: Expression) =>
      bitsOf(apply(`${scalar}.${name}`, float(left), float(right))),
    same: (left: Expression, right: Expression) => apply(`${scalar}.eq`, float(left), float(right)),
    /** An exact product's lowest set bit is the product of its factors' lowest. Rounding drops that bit. */
    keepsLowestBit: (left: Expression, right: Expression, product: Expression) =>
      equal(
        add(lowestBit(left), lowestBit(right)),
        add(lowestBit(product), 2 ** (exponentBits - 1) - 1 + fractionBits),
      ),
  };
}

/** The inexact flag is sticky and most programs soon set it, after which exactness need not be worked out. */
function unlessInexact(isExact: Expression): Expression {
  return choose(and(loadRaw('i32.load', X86State.Mxcsr), Exception.Inexact), constant(I32, 1), isExact);
}

function sameSize({ size }: Precision, rule: Pick<LaneRule, 'isQuiet' | 'compute'>): LaneRule {
  return { inputSize: size, outputSize: size, ...rule };
}

export function arithmeticRule(precision: Precision, name: 'add' | 'sub' | 'mul' | 'div'): LaneRule {
  const { isNotSubnormal, isNought, isInRange, operate, same, keepsLowestBit } = testsFor(precision);
  const { format } = precision;
  const soft = { add: real.add, sub: real.subtract, mul: real.multiply, div: real.divide }[name];
  // Whether a sum is exact: subtracting the larger operand from it is always exact, and must give the other operand.
  const isSum = (sum: Expression, first: Expression, second: Expression): Expression =>
    and(same(operate('sub', sum, first), second), same(operate('sub', sum, second), first));
  const isExact = (left: Expression, right: Expression, result: Expression): Expression => {
    if (name === 'add') return isSum(result, left, right);
    if (name === 'sub')
      return and(same(operate('add', result, right), left), same(operate('sub', left, result), right));
    if (name === 'mul') return keepsLowestBit(left, right, result);
    return and(keepsLowestBit(result, right, left), same(operate('mul', result, right), left));
  };
  return sameSize(precision, {
    isQuiet: (left, right) => {
      const result = operate(name, left, right);
      // A sum is zero only if it is exactly so. A product or quotient may have underflowed.
      const hasZeroFactor = name === 'mul' ? or(isNought(left), isNought(right)) : isNought(left);
      const isTrueZero = name === 'add' || name === 'sub' ? isNought(result) : and(isNought(result), hasZeroFactor);
      const isOrdinary = choose(isInRange(result), unlessInexact(isExact(left, right, result)), isTrueZero);
      return and(and(isNotSubnormal(left), isNotSubnormal(right)), isOrdinary);
    },
    compute: (left, right, sse) => sse.result(soft(sse.operand(left, format), sse.operand(right, format), sse), format),
  });
}

export function squareRootRule(precision: Precision): LaneRule {
  const { isNotSubnormal, isNought, isInRange, operate, same, keepsLowestBit, float, bitsOf } = testsFor(precision);
  const { format, scalar } = precision;
  return sameSize(precision, {
    isQuiet: (_, square) => {
      const root = bitsOf(apply(`${scalar}.sqrt`, float(square)));
      const isExact = and(keepsLowestBit(root, root, square), same(operate('mul', root, root), square));
      return choose(and(isInRange(root), isNotSubnormal(square)), unlessInexact(isExact), isNought(square));
    },
    compute: (_, square, sse) => sse.result(real.squareRoot(sse.operand(square, format), sse), format),
  });
}

/**
 * `outcome` gets a number that is negative, zero, positive or NaN, and the operands' bits as the processor sees them.
 * A quiet comparison is invalid only for a signalling NaN, and any other for every NaN.
 */
export function comparisonRule(
  precision: Precision,
  isQuietComparison: boolean,
  outcome: (order: number, left: bigint, right: bigint) => bigint,
): LaneRule {
  const { isComparable } = testsFor(precision);
  const { format } = precision;
  return sameSize(precision, {
    isQuiet: (left, right) => and(isComparable(left), isComparable(right)),
    compute: (leftBits, rightBits, sse) => {
      const operands = [sse.operand(leftBits, format), sse.operand(rightBits, format)];
      if (operands.some(isQuietComparison ? real.isSignalling : real.isNotANumber)) sse.raise(Exception.Invalid);
      const [left, right] = operands.map((value) => encodeReal(value, format, sse));
      return outcome(real.compare(operands[0], operands[1]), left, right);
    },
  });
}

export function toIntegerRule(precision: Precision, size: number, rounded: boolean): LaneRule {
  const { float } = testsFor(precision);
  const { scalar, format } = precision;
  return {
    inputSize: precision.size,
    outputSize: size,
    isQuiet: (_, bits) => {
      const limit = constant(
        scalar === 'f32' ? F32 : F64,
        scalar === 'f32' ? 2 ** (size * 8 - 1) : 2 ** (size * 8 - 1) - 1,
      );
      const fits = apply(`${scalar}.lt`, apply(`${scalar}.abs`, float(bits)), limit);
      return and(fits, unlessInexact(apply(`${scalar}.eq`, apply(`${scalar}.trunc`, float(bits)), float(bits))));
    },
    compute: (_, bits, sse) => {
      const rounding = rounded ? sse.rounding : Rounding.TowardZero;
      return integerOrIndefinite(real.toInteger(sse.operand(bits, format, false), size * 8, rounding, sse), size * 8);
    },
  };
}

export function fromIntegerRule({ size: outputSize, format }: Precision, size: number): LaneRule {
  const limit = 2n ** BigInt(format.precision);
  return {
    inputSize: size,
    outputSize,
    isQuiet: (_, integer) => unlessInexact(below(add(signExtend(integer, size, I64), limit), 2n * limit)),
    compute: (_, integer, sse) => sse.result(fromInteger(BigInt.asIntN(size * 8, integer)), format),
  };
}

export function conversionRule(from: Precision, to: Precision): LaneRule {
  const [source, target] = [testsFor(from), testsFor(to)];
  return {
    inputSize: from.size,
    outputSize: to.size,
    isQuiet: (_, bits) => {
      if (to === double) return source.isComparable(bits);
      const narrowed = apply('f32.demote_f64', source.float(bits));
      const isExact = apply('f64.eq', apply('f64.promote_f32', narrowed), source.float(bits));
      return choose(target.isInRange(target.bitsOf(narrowed)), unlessInexact(isExact), source.isNought(bits));
    },
    compute: (_, bits, sse) => sse.result(real.quieten(sse.operand(bits, from.format), sse), to.format),
  };
}
