import { apply, choose, constant, type Expression, I32, select } from './expression.ts';
import { Hazard, isImmoderate, laneRoutine, untolerated } from './float-checks.ts';
import { double, FloatLanes } from './float-lanes.ts';
import { or } from './integers.ts';
import type { Keep } from './routine.ts';
import { blend, shuffle, vectorAnd, vectorAndNot, vectorConstant, vectorNot, vectorOr, zeroVector } from './vectors.ts';

/*
 * A multiplication and an addition with one rounding, from WebAssembly's separate ones. The method is Boldo and
 * Melquiond's: split the exact result into a sum of doubles, add the small parts with rounding to odd, which keeps a
 * trace of anything lost, and then add the large part.
 *
 * Rounding to odd matters only where the last addition is a tie, which is rare. So a first attempt rounds to nearest
 * throughout, and the whole method runs only where that may have met a tie, or an extreme exponent.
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

const [shiftLeft, shiftRight] = (['shl', 'shr_u'] as const).map(
  (name) => (value: Expression, count: number) => apply(`i64x2.${name}`, value, constant(I32, count)),
);

/** Dekker's product, of operands that are split into halves of 26 bits. It gives the excess, which is never -0. */
function exactProduct(
  keep: Keep,
  left: Expression,
  right: Expression,
): readonly [rounded: Expression, excess: Expression] {
  const [[leftHigh, leftLow], [rightHigh, rightLow]] = [left, right].map((value) => {
    // This rounds the bits with no constant but -1, since engines are slow to make any other.
    const high = keep(shiftLeft(shiftRight(apply('i64x2.sub', shiftRight(value, 26), vectorConstant(8, -1)), 1), 27));
    return [high, keep(subtract(value, high))];
  });
  const product = keep(multiply(left, right));
  const parts = [
    multiply(leftHigh, rightHigh),
    multiply(leftHigh, rightLow),
    multiply(leftLow, rightHigh),
    multiply(leftLow, rightLow),
  ];
  return [product, keep(parts.reduce(subtract, product))];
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
  const [product, excess] = exactProduct(keep, left, right);
  const [sum, sumError] = exactSum(keep, addend, product);
  const rest = keep(roundToOdd(exactSum(keep, sumError, keep(doubles.apply('neg', excess)))));
  const result = keep(blend(doubles.isZero(rest), sum, add(sum, rest)));
  // The product's error must not underflow. An overflow on the way leaves a NaN.
  const isProductSound = vectorOr(isWithin(product, -900, 1000), doubles.isZero(left), doubles.isZero(right));
  const isResultSound = vectorOr(isWithin(result, -1022, 1023), doubles.isZero(result));
  return [result, doubles.isZero(rest), vectorAnd(isProductSound, isResultSound)];
}

/** Works on singles as doubles, two at a time. `fuse` gives singles, and then masks for doubles. */
function asDoubles(
  keep: Keep,
  operands: readonly Expression[],
  count: number,
  fuse: (product: Expression, addend: Expression) => Expression[],
): Expression[] {
  const [low, high = low] = (count > 2 ? [0, 1] : [0]).map((pair) => {
    const [left, right, addend] = operands.map((value) =>
      keep(apply('f64x2.promote_low_f32x4', pair ? shuffle(value, value, 8, [1, 1]) : value)),
    );
    // The product of two singles is exact as a double.
    return fuse(keep(multiply(left, right)), addend);
  });
  return low.map((_, part) => keep(shuffle(low[part], high[part], 4, part ? [0, 2, 4, 6] : [0, 1, 4, 5])));
}

function fuseSingles(keep: Keep, operands: readonly Expression[], count: number): Expression[] {
  return asDoubles(keep, operands, count, (product, addend) => {
    const sum = keep(roundToOdd(exactSum(keep, product, addend)));
    const result = keep(apply('f32x4.demote_f64x2_zero', sum));
    const isExact = doubles.apply('eq', apply('f64x2.promote_low_f32x4', result), sum);
    return [result, isExact, vectorOr(isWithin(sum, -126, 127), doubles.isZero(sum))];
  });
}

const fuseWithCare = laneRoutine((lanes, keep, ...operands) => {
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

const hasZerosBelow = (value: Expression, bit: number): Expression =>
  apply('i64x2.eq', shiftLeft(value, 64 - bit), zeroVector);

/** The result, with masks for where it may be inexact and where it may be wrong. */
function attemptDoubles(keep: Keep, [left, right, addend]: readonly Expression[]): Expression[] {
  const [product, productExcess] = exactProduct(keep, left, right);
  const [sum, sumError] = exactSum(keep, addend, product);
  const excess = keep(subtract(productExcess, sumError));
  // The excess is at most a few units of the sum's last place, so to make a tie it must have very few bits.
  const mayTie = vectorAndNot(hasZerosBelow(excess, 48), doubles.isZero(productExcess), doubles.isZero(sumError));
  const result = keep(subtract(sum, excess));
  const isDoubtful = vectorOr(mayTie, isImmoderate(doubles, [left, right, product, addend], [product, result]));
  return [result, doubles.apply('ne', excess, zeroVector), isDoubtful];
}

function attemptSingles(keep: Keep, operands: readonly Expression[], lanes: FloatLanes): Expression[] {
  const [result, isRounded, mayTie] = asDoubles(keep, operands, lanes.count, (product, addend) => {
    const sum = keep(add(product, addend));
    const isLossy = keep(
      vectorOr(
        doubles.apply('ne', subtract(sum, product), addend),
        doubles.apply('ne', subtract(sum, addend), product),
      ),
    );
    // A single has 29 bits fewer.
    const isRounded = vectorOr(isLossy, vectorNot(hasZerosBelow(sum, 29)));
    return [apply('f32x4.demote_f64x2_zero', sum), isRounded, vectorAnd(isLossy, hasZerosBelow(sum, 28))];
  });
  return [result, isRounded, vectorOr(mayTie, isImmoderate(lanes, operands, [result]))];
}

/** `left × right + addend`. A lane that has a hazard, or that this cannot compute, comes out as a NaN. */
export const fusedMultiplyAdd = laneRoutine((lanes, keep, ...operands) => {
  const [result, isRounded, isDoubtful] =
    lanes.precision === double ? attemptDoubles(keep, operands) : attemptSingles(keep, operands, lanes);
  const isNewlyRounded = choose(untolerated(Hazard.Inexact), lanes.any(isRounded), 0);
  return choose(or(lanes.any(isDoubtful), isNewlyRounded), fuseWithCare(lanes, ...operands), result);
});
