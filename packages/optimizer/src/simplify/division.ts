// Division by a constant, as multiplication by its reciprocal in fixed point. See Granlund and Montgomery, "Division
// by invariant integers using multiplication". It comes last, since the other passes can tell more from a division.
import { bitsOf, hasTrait, laneTypeOf, NO_VALUE, Op, Trait, Type, type Value } from '@callframe/ir';
import { isDivision } from '../analysis/speculation.ts';
import { exponentOf, unsignedBits } from './constants.ts';
import type { Rewriter, Rule, Rules } from './rewriter.ts';

/**
 * The least `shift`, from `least` up, at which `x * factor >> shift` is `x / divisor` for every `x` below 2^`bits`.
 *
 * With `error = factor * divisor - 2^shift`, the product `x * factor / 2^shift` exceeds `x / divisor` by
 * `x * error / (divisor * 2^shift)`. If `error * 2^bits <= 2^shift`, that is less than `1 / divisor`, which is too
 * little to reach the next integer.
 */
function reciprocal(divisor: bigint, bits: number, least: number): { factor: bigint; shift: bigint } {
  for (let shift = BigInt(least); ; shift++) {
    const factor = (1n << shift) / divisor + 1n;
    if ((factor * divisor - (1n << shift)) << BigInt(bits) <= 1n << shift) return { factor, shift };
  }
}

/** The wider type in which the whole product of two values takes one instruction, if there is one. */
function productType({ program }: Rewriter, type: Type): Type | undefined {
  const wider = bitsOf(type) < 32 ? Type.I32 : Type.I64;
  return bitsOf(type) < bitsOf(wider) && bitsOf(wider) <= program.bitsOf(Type.Ptr) ? wider : undefined;
}

function unsignedQuotient(rewriter: Rewriter, dividend: Value, divisor: bigint, bits: number): Value {
  const type = rewriter.fn.type(dividend);
  const width = bitsOf(laneTypeOf(type));
  const { factor, shift } = reciprocal(divisor, bits, width);
  const wide = productType(rewriter, type);
  const scaled = (by: bigint, down: bigint): Value => {
    if (!wide) return rewriter.binary(Op.LShr, rewriter.binary(Op.UMulHigh, dividend, by), down - BigInt(width));
    const product = rewriter.binary(Op.Mul, rewriter.resize(dividend, wide, Op.ZExt), by);
    return rewriter.resize(rewriter.binary(Op.LShr, product, down), type, Op.ZExt);
  };
  if (factor >> BigInt(width) === 0n) return scaled(factor, shift);
  // x / 2c → (x >>> 1) / c, whose dividend has one bit fewer, so that its factor fits
  if (divisor % 2n === 0n)
    return unsignedQuotient(rewriter, rewriter.binary(Op.LShr, dividend, 1n), divisor / 2n, bits - 1);
  // The factor has one bit too many. That bit adds the dividend, which is done by halves so as not to overflow.
  const partial = scaled(BigInt.asUintN(width, factor), BigInt(width));
  const half = rewriter.binary(Op.LShr, rewriter.binary(Op.Sub, dividend, partial), 1n);
  return rewriter.binary(Op.LShr, rewriter.binary(Op.Add, half, partial), shift - BigInt(width + 1));
}

function signedQuotient(rewriter: Rewriter, dividend: Value, divisor: bigint): Value {
  const { fn } = rewriter;
  const type = fn.type(dividend);
  const width = BigInt(bitsOf(laneTypeOf(type)));
  if (divisor < 0n) return rewriter.unary(Op.Neg, signedQuotient(rewriter, dividend, -divisor));
  const sign = rewriter.binary(Op.AShr, dividend, width - 1n);
  const exponent = exponentOf(fn, fn.constant(laneTypeOf(type), divisor));
  if (exponent !== undefined) {
    // A shift rounds down. Adding 2ⁿ - 1 to a negative dividend first makes it round towards zero.
    const bias = rewriter.binary(Op.LShr, sign, width - BigInt(exponent));
    return rewriter.binary(Op.AShr, rewriter.binary(Op.Add, dividend, bias), BigInt(exponent));
  }
  // The product rounds down too. Subtracting the sign, which is -1 for a negative dividend, rounds towards zero.
  const { factor, shift } = reciprocal(divisor, Number(width) - 1, Number(width));
  const wide = productType(rewriter, type);
  if (wide) {
    const product = rewriter.binary(Op.Mul, rewriter.resize(dividend, wide, Op.SExt), factor);
    return rewriter.binary(Op.Sub, rewriter.resize(rewriter.binary(Op.AShr, product, shift), type, Op.SExt), sign);
  }
  // A factor with its top bit set reads as `factor - 2^width`. Adding the dividend to the high half corrects that.
  const high = rewriter.binary(Op.SMulHigh, dividend, factor);
  const whole = factor >> (width - 1n) ? rewriter.binary(Op.Add, high, dividend) : high;
  return rewriter.binary(Op.Sub, rewriter.binary(Op.AShr, whole, shift - width), sign);
}

function quotientOf(rewriter: Rewriter, isSigned: boolean, left: Value, right: Value): Value {
  const { fn, facts } = rewriter;
  const type = fn.type(left);
  if (isSigned) return signedQuotient(rewriter, left, fn.bits(right));
  // A divisor with its top bit set goes into any dividend at most once.
  if (fn.bits(right) < 0n) return rewriter.compare(Op.UGe, type, left, right);
  return unsignedQuotient(rewriter, left, unsignedBits(fn, right), bitsOf(type) - Number(facts.isNonNegative(left)));
}

const divide: Rule = (rewriter, value, left, right) => {
  const { fn } = rewriter;
  const op = fn.op(value);
  if (!rewriter.isConstant(right) || Math.abs(fn.smallConstant(right) ?? 2) < 2) return NO_VALUE;
  if (!rewriter.program.holds(fn.type(value))) return NO_VALUE;
  return resultFrom(rewriter, value, quotientOf(rewriter, hasTrait(op, Trait.Signed), left, right));
};

/** The same for a vector whose lanes all have one positive divisor. */
export function divideLanes(rewriter: Rewriter, division: Value, divisor: bigint): Value {
  const { fn } = rewriter;
  const [dividend, width] = [fn.operand(division, 0), bitsOf(laneTypeOf(fn.type(division)))];
  const isSigned = hasTrait(fn.op(division), Trait.Signed);
  const isPowerOfTwo = (divisor & (divisor - 1n)) === 0n;
  const quotient = isSigned
    ? signedQuotient(rewriter, dividend, divisor)
    : isPowerOfTwo
      ? rewriter.binary(Op.LShr, dividend, BigInt(divisor.toString(2).length - 1))
      : unsignedQuotient(rewriter, dividend, divisor, width);
  return resultFrom(rewriter, division, quotient);
}

/** The quotient itself, or for a remainder `x % c → x - (x / c) * c`. */
function resultFrom(rewriter: Rewriter, division: Value, quotient: Value): Value {
  const { fn } = rewriter;
  if (fn.op(division) === Op.SDiv || fn.op(division) === Op.UDiv) return quotient;
  return rewriter.binary(Op.Sub, fn.operand(division, 0), rewriter.binary(Op.Mul, quotient, fn.operand(division, 1)));
}

/** The rules, with division by multiplication as the last resort for each kind of division. */
export function withDivision(rules: Rules): Rules {
  const extended = Object.entries(rules).map(([op, rule]): [string, Rule] => [
    op,
    isDivision(Number(op)) ? (...parts) => rule(...parts) || divide(...parts) : rule,
  ]);
  return Object.fromEntries(extended);
}
