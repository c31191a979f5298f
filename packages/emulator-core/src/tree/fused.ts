import { apply, constant, type Expression, I32, select } from './expression.ts';
import { Hazard, laneRoutine, untolerated } from './float-checks.ts';
import { double, FloatLanes } from './float-lanes.ts';
import type { Keep } from './routine.ts';
import { blend, shuffle, vectorAnd, vectorAndNot, vectorConstant, vectorNot, vectorOr } from './vectors.ts';

/*
 * A multiplication and an addition with one rounding, from WebAssembly's separate ones. The method is Boldo and
 * Melquiond's: split the exact result into a sum of doubles, add the small parts with rounding to odd, which keeps a
 * trace of anything lost, and then add the large part.
 */

const doubles = FloatLanes.of(double);
const [add, subtract, multiply] = (['add', 'sub', 'mul'] as const).map(
  (name) => (left: Expression, right: Expression) => doubles.apply(name, left, right),
);

/** A rounded result, and exactly what it lacks. */
type Pair = readonly [rounded: Expression, error: Expression];

/** Knuth's two-sum. */
function exactSum(keep: Keep, left: Expression, right: Expression): Pair {
  const sum = keep(add(left, right));
  const part = keep(subtract(sum, left));
  return [sum, keep(add(subtract(left, subtract(sum, part)), subtract(right, part)))];
}

/** Dekker's product, of operands that are split into halves of 26 bits. */
function exactProduct(keep: Keep, left: Expression, right: Expression): Pair {
  const [[leftHigh, leftLow], [rightHigh, rightLow]] = [left, right].map((value) => {
    const scaled = keep(add(multiply(value, doubles.powerOfTwo(27)), value));
    const high = keep(subtract(scaled, subtract(scaled, value)));
    return [high, keep(subtract(value, high))];
  });
  const product = keep(multiply(left, right));
  const rest = [multiply(leftHigh, rightLow), multiply(leftLow, rightHigh), multiply(leftLow, rightLow)];
  return [product, keep(rest.reduce(add, subtract(multiply(leftHigh, rightHigh), product)))];
}

/** If the sum is inexact: steps back toward zero if it was rounded away from there, and sets its lowest bit. */
function roundToOdd([sum, error]: Pair): Expression {
  const isTooLarge = apply('i64x2.shr_s', apply('v128.xor', sum, error), constant(I32, 63));
  return blend(doubles.isZero(error), sum, vectorOr(apply('i64x2.add', sum, isTooLarge), vectorConstant(8, 1)));
}

/** The result, with masks for where it is sure to be exact and where it can be trusted. */
type Outcome = readonly [result: Expression, isExact: Expression, isSound: Expression];

function isWithin(value: Expression, lowest: number, highest: number): Expression {
  const magnitude = doubles.apply('abs', value);
  return vectorAnd(
    doubles.apply('lt', doubles.powerOfTwo(lowest), magnitude),
    doubles.apply('lt', magnitude, doubles.powerOfTwo(highest)),
  );
}

function fuseDoubles(keep: Keep, [left, right, addend]: readonly Expression[]): Outcome {
  const [product, productError] = exactProduct(keep, left, right);
  const [sum, sumError] = exactSum(keep, addend, product);
  const rest = keep(roundToOdd(exactSum(keep, sumError, productError)));
  const result = keep(blend(doubles.isZero(rest), sum, add(sum, rest)));
  // The product's error must not underflow. An overflow on the way leaves a NaN.
  const isProductSound = vectorOr(isWithin(product, -900, 1000), doubles.isZero(left), doubles.isZero(right));
  const isResultSound = vectorOr(isWithin(result, -1022, 1023), doubles.isZero(result));
  return [result, doubles.isZero(rest), vectorAnd(isProductSound, isResultSound)];
}

/** The product of two singles is exact as a double. */
function fuseSingles(keep: Keep, operands: readonly Expression[], count: number): Outcome {
  const pairs = (count > 2 ? [0, 1] : [0]).map((pair): Outcome => {
    const [left, right, addend] = operands.map((value) =>
      keep(apply('f64x2.promote_low_f32x4', pair ? shuffle(value, value, 8, [1, 1]) : value)),
    );
    const sum = keep(roundToOdd(exactSum(keep, keep(multiply(left, right)), addend)));
    const result = keep(apply('f32x4.demote_f64x2_zero', sum));
    const isExact = doubles.apply('eq', apply('f64x2.promote_low_f32x4', result), sum);
    return [result, isExact, vectorOr(isWithin(sum, -126, 127), doubles.isZero(sum))];
  });
  const [low, high = low] = pairs;
  const join = (part: number): Expression => shuffle(low[part], high[part], 4, part ? [0, 2, 4, 6] : [0, 1, 4, 5]);
  return [keep(join(0)), join(1), join(2)];
}

/** `left × right + addend`. A lane that has a hazard, or that this cannot compute, comes out as a NaN. */
export const fusedMultiplyAdd = laneRoutine((lanes, keep, ...operands) => {
  const [result, isExact, isSound] =
    lanes.precision === double ? fuseDoubles(keep, operands) : fuseSingles(keep, operands, lanes.count);
  const isOrdinary = vectorAnd(isSound, ...operands.map((value) => lanes.isOrdinary(value)));
  // The sign of a zero result depends on the rounding.
  const isStrictlyExact = select(untolerated(Hazard.Rounding), vectorAndNot(isExact, lanes.isZero(result)), isExact);
  const isRight = select(
    untolerated(Hazard.Inexact | Hazard.Rounding),
    vectorAnd(isOrdinary, isStrictlyExact),
    isOrdinary,
  );
  return vectorOr(result, vectorNot(isRight));
});
