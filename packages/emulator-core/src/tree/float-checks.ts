import { State } from '../memory/layout.ts';
import { apply, choose, constant, type Expression, I32, isGuarded, loadRaw, select, specialise } from './expression.ts';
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
const allOnes = vectorConstant(1, -1);
const tolerated = loadRaw('i32.load', State.ToleratedHazards);

/**
 * Masks for the top two bits of an exponent, which is moderate if those are neither both zero nor both one: from 2⁻⁶³ to
 * 2⁶⁵ for a single, and from 2⁻⁵¹¹ to 2⁵¹³ for a double. A mask is zero, so that no exponent passes, unless its hazards
 * are tolerated.
 */
const maskHazards = [Hazard.Rounding, rounded];
const [nearestMask, inexactMask] = [0, 16].map((offset) => loadRaw('v128.load', State.ExponentMasks + offset));

export function setToleratedHazards(state: DataView, hazards: number): void {
  state.setInt32(State.ToleratedHazards, hazards & ~Hazard.NewNaN, true);
  for (let at = 0; at < 32; at += 4)
    state.setInt32(State.ExponentMasks + at, ~hazards & maskHazards[at >> 4] ? 0 : 0x6000_0000, true);
}

/** Those of some hazards that are not tolerated. */
export function untolerated(hazards: Expression | number): Expression {
  return and(xor(tolerated, -1), hazards);
}

/** A mask of the lanes in which one of `small` is below the moderate range but not zero, or one of `large` above it. */
function isExtreme(lanes: FloatLanes, mask: Expression, small: readonly Expression[], large: readonly Expression[]) {
  // Subtracting one from the bits of a zero sets all of its exponent.
  const lowered = small.map((value) => apply(`${lanes.precision.integers}.add`, value, allOnes));
  const parts = [...lowered.map((value) => vectorAnd(value, mask)), ...large.map((value) => vectorAndNot(mask, value))];
  return apply(
    'i32x4.eq',
    parts.reduce((least, part) => apply('i32x4.min_u', least, part)),
    zeroVector,
  );
}

/** A mask of the lanes that are not moderate, as in `isExtreme`. Unless rounding is to nearest, it has every lane. */
export function isImmoderate(
  lanes: FloatLanes,
  small: readonly Expression[],
  large: readonly Expression[],
): Expression {
  return isExtreme(lanes, nearestMask, small, large);
}

/** Whether any of some checks fails, with one test for all of their first steps. */
export function eitherCheck(checks: readonly Expression[]): Expression {
  const any = (values: readonly Expression[]): Expression => values.reduce((left, right) => or(left, right));
  if (!checks.every(isGuarded)) return any(checks);
  return choose(any(checks.map(({ third }) => third)), any(checks.map(({ first }) => first)), 0);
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

/** A mask of the lanes that are not plainly exact. A product is if each factor fits in half of a significand. */
function mayBeRounded(name: Arithmetic, lanes: FloatLanes, [left, right]: readonly Expression[], result: Expression) {
  if (name === 'add') return vectorNot(isSum(lanes, result, left, right));
  if (name === 'sub') return vectorNot(isSum(lanes, result, left, lanes.apply('neg', right)));
  if (name === 'div') return allOnes;
  const { size, integers, format } = lanes.precision;
  const lowHalves = vectorAnd(vectorOr(left, right), vectorConstant(size, 2 ** Math.ceil(format.precision / 2) - 1));
  return apply(`${integers}.ne`, lowHalves, zeroVector);
}

/** The operands and WebAssembly's result should be variables, since each is read several times. */
export function checkArithmetic(
  name: Arithmetic,
  lanes: FloatLanes,
  operands: readonly Expression[],
  result: Expression,
): Expression {
  const [left, right] = operands;
  // Of moderate numbers, only a quotient can be subnormal.
  const [small, large] =
    name === 'div'
      ? [
          [left, right, result],
          [right, result],
        ]
      : [operands, [result]];
  // A program whose arithmetic is all exact, as on small integers, never sets the inexact flag.
  const isNewlyRounded = vectorAndNot(
    mayBeRounded(name, lanes, operands, result),
    apply('i32x4.add', inexactMask, inexactMask),
  );
  const isUnusual = specialise(
    untolerated(Hazard.Inexact),
    vectorOr(isExtreme(lanes, nearestMask, small, large), isNewlyRounded),
    isExtreme(lanes, inexactMask, small, large),
  );
  return choose(lanes.any(isUnusual), hazardsOf[name](lanes, left, right, result), 0);
}

const rootHazards = laneRoutine((lanes, keep, square, root) => {
  const isSpecial = vectorOr(lanes.isZero(square), lanes.isInfinite(square), lanes.isNaN(root));
  return anyUntolerated(lanes, [
    [vectorNot(vectorOr(isSpecial, isProduct(lanes, keep, square, root, root))), rounded],
    [lanes.isSubnormal(square), Hazard.SubnormalOperand],
    ...nanFindings(lanes, keep, square, square, root),
  ]);
});

export function checkSquareRoot(lanes: FloatLanes, square: Expression, root: Expression): Expression {
  return choose(lanes.any(isExtreme(lanes, inexactMask, [square], [root])), rootHazards(lanes, square, root), 0);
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
export function checkNarrowing(lanes: FloatLanes, value: Expression, narrowed: Expression): Expression {
  const singles = FloatLanes.of(single, lanes.count);
  // A zero may be a tiny number that was rounded.
  const isUnusual = singles.any(
    vectorOr(isExtreme(singles, inexactMask, [narrowed], [narrowed]), singles.isZero(narrowed)),
  );
  return choose(isUnusual, narrowingHazards(lanes, value, narrowed), 0);
}

/** For rounding to an integer, which has these hazards if it changes the value. */
export function checkFraction(lanes: FloatLanes, value: Expression, hazards: number): Expression {
  return choose(untolerated(hazards), lanes.any(lanes.apply('ne', lanes.apply('trunc', value), value)), 0);
}
