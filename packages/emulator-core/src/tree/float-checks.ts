import { State } from '../memory/layout.ts';
import { apply, choose, constant, type Expression, I32, loadRaw, select } from './expression.ts';
import { type Arithmetic, FloatLanes, single } from './float-lanes.ts';
import { and, or, xor } from './integers.ts';
import { type Keep, routine } from './routine.ts';
import { blend, vectorAnd, vectorAndNot, vectorConstant, vectorNot, vectorOr, zeroVector } from './vectors.ts';

/*
 * WebAssembly rounds only to nearest and has no exception flags. Its result is still all that a guest needs, provided
 * that the operation would only set flags that are set already and that no mode would change the result. Flags are
 * sticky, so that is nearly always so. The functions here give an `i32` that is not zero when it may not be so, and the
 * guest then corrects the result in software.
 *
 * Each tests in two steps. The first is a few instructions in line: once the inexact flag is set, operands and results
 * with moderate exponents need nothing more. The second is a routine that works out the hazards in full.
 */

/** Something that an operation does, which matters only in some states. Exceptions have the bits of `Exception`. */
export enum Hazard {
  Invalid = 1,
  SubnormalOperand = 2,
  DivisionByZero = 4,
  Overflow = 8,
  Underflow = 0x10,
  Inexact = 0x20,
  /** The result depends on the direction of rounding. */
  Rounding = 0x40,
  /** The result may be subnormal, which a processor can flush to zero. */
  TinyResult = 0x80,
  /** The result is an operand that is a quiet NaN. */
  PassedNaN = 0x100,
  /** The result is any other NaN, whose bits differ by processor. This is never tolerated. */
  NewNaN = 0x200,
}

const rounded = Hazard.Inexact | Hazard.Rounding;
const tolerated = loadRaw('i32.load', State.ToleratedHazards);

/**
 * The masks have the top bits of the exponent, and an exponent is moderate if those are neither all zeros nor all ones.
 * While rounded results are not tolerated the masks are zero, so that no exponent is.
 */
export function setToleratedHazards(state: DataView, hazards: number): void {
  state.setInt32(State.ToleratedHazards, hazards & ~Hazard.NewNaN, true);
  const enabled = (hazards & rounded) === rounded ? -1 : 0;
  for (let at = 0; at < 16; at += 4) {
    state.setInt32(State.ExponentMasks + at, 0x7000_0000 & enabled, true);
    state.setInt32(State.ExponentMasks + 16 + at, at & 4 ? 0x7c00_0000 & enabled : 0, true);
  }
}

/** Those of some hazards that are not tolerated. */
export function untolerated(hazards: Expression | number): Expression {
  return and(xor(tolerated, -1), hazards);
}

/** Whether any of `small` may be zero or close to it, or `large` infinite, a NaN or close to those. */
function isExtreme(lanes: FloatLanes, keep: Keep, small: readonly Expression[], large: Expression): Expression {
  const mask = keep(loadRaw('v128.load', State.ExponentMasks + (lanes.precision === single ? 0 : 16)));
  const least = small.reduce(
    (sofar, value) => apply('i32x4.min_u', sofar, vectorAnd(value, mask)),
    vectorAndNot(mask, large),
  );
  return lanes.any(apply('i32x4.eq', least, zeroVector));
}

/** Masks, each with the hazards that it stands for. */
type Findings = readonly (readonly [mask: Expression, hazards: number])[];

/** Whether a hazard that is not tolerated is found in any lane. */
function anyUntolerated(lanes: FloatLanes, findings: Findings): Expression {
  const each = findings.map(([mask, hazards]) => select(lanes.any(mask), constant(I32, hazards), 0));
  return untolerated(each.reduce((all, hazards) => or(all, hazards)));
}

/** Makes one routine for each kind of lanes, when it is first called. */
export function laneRoutine(
  write: (lanes: FloatLanes, keep: Keep, ...parameters: Expression[]) => Expression,
): (lanes: FloatLanes, ...operands: Expression[]) => Expression {
  const made = new Map<FloatLanes, ReturnType<typeof routine>>();
  return (lanes, ...operands) => {
    const call = made.get(lanes) ?? routine((keep, ...parameters) => write(lanes, keep, ...parameters));
    made.set(lanes, call);
    return call(...operands);
  };
}

/** The value of a number's lowest set bit. */
function lowestBit(lanes: FloatLanes, keep: Keep, value: Expression): Expression {
  const { size, integers } = lanes.precision;
  const magnitude = keep(lanes.apply('abs', value));
  const rest = vectorAnd(magnitude, apply(`${integers}.add`, magnitude, vectorConstant(size, -1)));
  const isPowerOfTwo = lanes.apply('eq', vectorAnd(magnitude, lanes.infinity), magnitude);
  return lanes.apply('sub', magnitude, vectorAndNot(rest, isPowerOfTwo));
}

/** The lowest set bit of an exact product is the product of its factors' lowest. Rounding drops that bit. */
function isProduct(
  lanes: FloatLanes,
  keep: Keep,
  product: Expression,
  left: Expression,
  right: Expression,
): Expression {
  const [whole, first, second] = [product, left, right].map((value) => lowestBit(lanes, keep, value));
  return vectorAnd(
    lanes.apply('eq', whole, lanes.apply('mul', first, second)),
    lanes.apply('eq', product, lanes.apply('mul', left, right)),
  );
}

/** Subtracting the larger operand from a sum is always exact, and gives the other operand only if the sum was exact. */
function isSum(lanes: FloatLanes, sum: Expression, left: Expression, right: Expression): Expression {
  return vectorAnd(
    lanes.apply('eq', lanes.apply('sub', sum, left), right),
    lanes.apply('eq', lanes.apply('sub', sum, right), left),
  );
}

/** What any operation may meet. Its result is exact where `isSpecial`, as when an operand is infinite. */
function resultFindings(
  lanes: FloatLanes,
  result: Expression,
  isSpecial: Expression,
  isExact: Expression,
  tinyHazards: number,
): Findings {
  return [
    [vectorAndNot(lanes.isInfinite(result), isSpecial), Hazard.Overflow | rounded],
    [vectorAndNot(lanes.isTiny(result), isSpecial), tinyHazards],
    [vectorNot(vectorOr(isExact, isSpecial)), rounded],
  ];
}

function nanFindings(lanes: FloatLanes, keep: Keep, left: Expression, right: Expression, result: Expression): Findings {
  const first = blend(lanes.isNaN(left), left, right);
  const isPassed = vectorAndNot(apply(`${lanes.precision.integers}.eq`, result, first), lanes.isSignalling(right));
  const isNotANumber = keep(lanes.isNaN(result));
  return [
    [isNotANumber, Hazard.PassedNaN],
    [vectorAndNot(isNotANumber, isPassed), Hazard.NewNaN],
  ];
}

const underflowed = Hazard.TinyResult | Hazard.Underflow | rounded;

function arithmeticHazards(name: Arithmetic): ReturnType<typeof laneRoutine> {
  return laneRoutine((lanes, keep, left, right, result) => {
    const isAdditive = name === 'add' || name === 'sub';
    const exactZero = isAdditive ? lanes.isZero(result) : vectorOr(lanes.isZero(left), lanes.isZero(right));
    const isSpecial = keep(vectorOr(exactZero, lanes.isNaN(result), lanes.isInfinite(left), lanes.isInfinite(right)));
    let isExact: Expression;
    if (isAdditive) isExact = isSum(lanes, result, left, name === 'add' ? right : lanes.apply('neg', right));
    else if (name === 'mul') isExact = isProduct(lanes, keep, result, left, right);
    else isExact = isProduct(lanes, keep, left, result, right);
    const findings = [
      ...resultFindings(lanes, result, isSpecial, isExact, isAdditive ? Hazard.TinyResult : underflowed),
      ...nanFindings(lanes, keep, left, right, result),
      [vectorOr(lanes.isSubnormal(left), lanes.isSubnormal(right)), Hazard.SubnormalOperand] as const,
    ];
    // The sign of x - x depends on the rounding.
    if (isAdditive) findings.push([exactZero, Hazard.Rounding]);
    if (name === 'div')
      findings.push([vectorAnd(lanes.isZero(right), lanes.isInfinite(result)), Hazard.DivisionByZero]);
    return anyUntolerated(lanes, findings);
  });
}

const hazardsOf = {
  add: arithmeticHazards('add'),
  sub: arithmeticHazards('sub'),
  mul: arithmeticHazards('mul'),
  div: arithmeticHazards('div'),
};

/** The operands and WebAssembly's result should be variables, since each is read several times. */
export function checkArithmetic(
  name: Arithmetic,
  lanes: FloatLanes,
  keep: Keep,
  [left, right]: readonly Expression[],
  result: Expression,
): Expression {
  // The sum of moderate numbers is zero or normal.
  const small = name === 'add' || name === 'sub' ? [left, right] : [left, right, result];
  return choose(isExtreme(lanes, keep, small, result), hazardsOf[name](lanes, left, right, result), 0);
}

const rootHazards = laneRoutine((lanes, keep, square, root) => {
  const isSpecial = vectorOr(lanes.isZero(square), lanes.isInfinite(square), lanes.isNaN(root));
  return anyUntolerated(lanes, [
    [vectorNot(vectorOr(isSpecial, isProduct(lanes, keep, square, root, root))), rounded],
    [lanes.isSubnormal(square), Hazard.SubnormalOperand],
    ...nanFindings(lanes, keep, square, square, root),
  ]);
});

export function checkSquareRoot(lanes: FloatLanes, keep: Keep, square: Expression, root: Expression): Expression {
  return choose(isExtreme(lanes, keep, [square], root), rootHazards(lanes, square, root), 0);
}

function comparisonHazards(isQuiet: boolean): ReturnType<typeof laneRoutine> {
  return laneRoutine((lanes, _, ...operands) => {
    const isInvalid = operands.map((value) => (isQuiet ? lanes.isSignalling(value) : lanes.isNaN(value)));
    return anyUntolerated(lanes, [
      [vectorOr(...isInvalid), Hazard.Invalid],
      [vectorOr(...operands.map((value) => lanes.isSubnormal(value))), Hazard.SubnormalOperand],
    ]);
  });
}

const [quietHazards, signallingHazards] = [true, false].map(comparisonHazards);

/** A quiet comparison is invalid only for a signalling NaN, and any other for every NaN. */
export function checkComparison(lanes: FloatLanes, isQuiet: boolean, [left, right]: readonly Expression[]): Expression {
  const isUnusual = lanes.any(vectorNot(vectorAnd(lanes.isOrdinary(left), lanes.isOrdinary(right))));
  return choose(isUnusual, (isQuiet ? quietHazards : signallingHazards)(lanes, left, right), 0);
}

/** For a conversion from single to double precision. `lanes` are the operand's. */
export function checkWidening(lanes: FloatLanes, value: Expression): Expression {
  const findings: Findings = [
    [lanes.isNaN(value), Hazard.NewNaN],
    [lanes.isSubnormal(value), Hazard.SubnormalOperand],
  ];
  return choose(lanes.any(vectorNot(lanes.isOrdinary(value))), anyUntolerated(lanes, findings), 0);
}

const narrowingHazards = laneRoutine((lanes, keep, value, narrowed) => {
  const widened = keep(apply('f64x2.promote_low_f32x4', narrowed));
  const isTiny = lanes.apply('le', lanes.apply('abs', widened), lanes.powerOfTwo(-126));
  return anyUntolerated(lanes, [
    [vectorAndNot(lanes.isInfinite(widened), lanes.isInfinite(value)), Hazard.Overflow],
    [vectorAndNot(isTiny, lanes.isZero(value)), underflowed],
    [lanes.apply('ne', widened, value), rounded],
    [lanes.isNaN(value), Hazard.NewNaN],
    [lanes.isSubnormal(value), Hazard.SubnormalOperand],
  ]);
});

/** For a conversion from double to single precision. `lanes` are the operand's. */
export function checkNarrowing(lanes: FloatLanes, keep: Keep, value: Expression, narrowed: Expression): Expression {
  const isUnusual = isExtreme(FloatLanes.of(single, lanes.count), keep, [narrowed], narrowed);
  return choose(isUnusual, narrowingHazards(lanes, value, narrowed), 0);
}

/** For rounding to an integer, which has these hazards if it changes the value. */
export function checkFraction(lanes: FloatLanes, value: Expression, hazards: number): Expression {
  return choose(untolerated(hazards), lanes.any(lanes.apply('ne', lanes.apply('trunc', value), value)), 0);
}
