// Integer arithmetic on lanes, all of it in WebAssembly's own vector operations. A scalar form computes every lane too,
// and keeps the lowest.

import {
  blend,
  type Expression,
  vectorAnd,
  vectorAndNot,
  vectorConstant,
  vectorNot,
  vectorOr,
  vectorXor,
  zeroVector,
} from '@callframe/emulator-core/tree';
import type { Immediate, Operand, Register, Shift } from '@callframe/isa-aarch64';
import { type Builder, countOf, laneSizeOf, type Semantics, type SemanticsTable, sizeOf } from '../builder.ts';
import { IntegerLanes, reduce, unzip } from './lanes.ts';
import { shiftedConstant } from './moves.ts';

/** `lanes` are those of the narrowest source. */
type Compute = (lanes: IntegerLanes, left: Expression, right: Expression, build: Builder) => Expression;

/** How a result joins what its register held. */
type Accumulation = 'add' | 'subtract' | undefined;

function finish(build: Builder, target: Register, value: Expression, accumulation: Accumulation): void {
  const lanes = new IntegerLanes(laneSizeOf(target), false);
  build.setLanes(target, accumulation ? lanes[accumulation](build.vector(target), value) : value);
}

/** The signed and the unsigned instruction of a name, which start with `s` and `u`. */
export function bothSigns(table: Readonly<Record<string, (isSigned: boolean) => Semantics>>): SemanticsTable {
  const entries = Object.entries(table);
  return Object.fromEntries(
    entries.flatMap(([stem, make]) => [
      [`s${stem}`, make(true)],
      [`u${stem}`, make(false)],
    ]),
  );
}

function lanewise(compute: Compute, accumulation?: Accumulation): (isSigned?: boolean) => Semantics {
  return (isSigned = true) =>
    (build, target: Register, first: Register, second: Operand = first) => {
      const isNarrowest = typeof second === 'number' && laneSizeOf(second) < laneSizeOf(first);
      const lanes = new IntegerLanes(laneSizeOf(isNarrowest ? second : first), isSigned);
      const [left, right] = [first, second].map((source) => build.keep(build.lanes(source)));
      finish(build, target, compute(lanes, left, right, build), accumulation);
    };
}

/** An instruction whose sign does not matter, or is signed. */
function plain(compute: Compute, accumulation?: Accumulation): Semantics {
  return lanewise(compute, accumulation)();
}

function byConstant(
  compute: (lanes: IntegerLanes, value: Expression, count: number, old: Expression) => Expression,
  accumulation?: Accumulation,
): (isSigned?: boolean) => Semantics {
  return (isSigned = false) =>
    (build, target: Register, source: Register, count: Immediate) => {
      const lanes = new IntegerLanes(laneSizeOf(source), isSigned);
      finish(build, target, compute(lanes, build.lanes(source), countOf(count), build.vector(target)), accumulation);
    };
}

/** With two sources this combines neighbours, and with one, all the lanes. */
function pairwise(name: string): (isSigned?: boolean) => Semantics {
  return (isSigned = true) =>
    (build, target: Register, first: Register, second?: Register) => {
      const lanes = new IntegerLanes(laneSizeOf(first), isSigned);
      const combine = (left: Expression, right: Expression): Expression => build.keep(lanes.apply(name, left, right));
      if (second === undefined) {
        build.setVector(target, reduce(build.vector(first), lanes.size, sizeOf(first), combine));
        return;
      }
      const [even, odd] = unzip(build.vector(first), build.vector(second), lanes.size, sizeOf(first));
      build.setVector(target, combine(even, odd));
    };
}

/** Adds neighbours into lanes twice as wide. If the target is a scalar, it gets the sum of those. */
function addingPairs(accumulates: boolean): (isSigned: boolean) => Semantics {
  return (isSigned) => (build, target: Register, source: Register) => {
    const lanes = new IntegerLanes(laneSizeOf(source), isSigned);
    const add = (left: Expression, right: Expression): Expression => build.keep(lanes.wide.add(left, right));
    const sums = build.keep(lanes.addPairs(build.vector(source)));
    if (sizeOf(target) < sizeOf(source)) build.setVector(target, reduce(sums, lanes.wide.size, sizeOf(source), add));
    else build.setVector(target, accumulates ? add(build.vector(target), sums) : sums);
  };
}

/** `orr` and `bic` also have forms that join a constant to the target. */
function bitwise(combine: (left: Expression, right: Expression, old: Expression) => Expression): Semantics {
  return (build, target: Register, first: Register | Immediate, second: Register | Shift) => {
    const old = build.vector(target);
    const value =
      typeof first === 'number'
        ? combine(build.vector(first), build.vector(second as Register), old)
        : combine(old, shiftedConstant(target, first, second as Shift), old);
    build.setVector(target, value);
  };
}

const halfOf = (lanes: IntegerLanes): IntegerLanes => new IntegerLanes(lanes.size / 2, false);

function shiftRounding(lanes: IntegerLanes, value: Expression, count: number): Expression {
  return lanes.add(lanes.shiftRight(value, count), vectorAnd(lanes.shiftRight(value, count - 1), lanes.constant(1)));
}

function highHalves(operation: 'add' | 'subtract', rounds: boolean): Semantics {
  return plain((lanes, left, right, build) => {
    const whole = build.keep(lanes[operation](left, right));
    const count = lanes.bits / 2;
    return halfOf(lanes).narrow(rounds ? shiftRounding(lanes, whole, count) : lanes.shiftRight(whole, count));
  });
}

/** Each lane's count is its own low byte, and a negative one shifts right. This takes the count's bits one by one. */
const shiftByLanes: Compute = (lanes, value, counts, build) => {
  const signed = new IntegerLanes(lanes.size, true);
  const count = build.keep(signed.shiftRight(signed.shiftLeft(counts, lanes.bits - 8), lanes.bits - 8));
  const distance = build.keep(signed.apply('abs', count));
  let [left, right] = [value, value];
  for (let step = 1; step < lanes.bits; step *= 2) {
    const stays = build.keep(signed.apply('eq', vectorAnd(distance, lanes.constant(step)), zeroVector));
    left = build.keep(blend(stays, left, lanes.shiftLeft(left, step)));
    right = build.keep(blend(stays, right, lanes.shiftRight(right, step)));
  }
  const isNear = signed.apply('eq', vectorAnd(distance, lanes.constant(-lanes.bits)), zeroVector);
  const shiftedRight = blend(isNear, right, lanes.shiftRight(value, lanes.bits));
  return blend(signed.compare('gt', zeroVector, count), shiftedRight, vectorAnd(isNear, left));
};

/** Copies the highest one downward, and counts the zeros that are left. */
function leadingZeros({ size }: IntegerLanes, value: Expression, build: Builder): Expression {
  const lanes = new IntegerLanes(size, false);
  let spread = build.keep(value);
  for (let step = 1; step < lanes.bits; step *= 2)
    spread = build.keep(vectorOr(spread, lanes.shiftRight(spread, step)));
  let counts = new IntegerLanes(1, false).apply('popcnt', vectorNot(spread));
  for (let part = 1; part < size; part *= 2) counts = new IntegerLanes(part, false).addPairs(counts);
  return counts;
}

/** Multiplies bytes without carries, in lanes of either size. */
function polynomialProduct(lanes: IntegerLanes, left: Expression, right: Expression): Expression {
  const hasBit = (bit: number): Expression => lanes.apply('ne', vectorAnd(right, lanes.constant(1 << bit)), zeroVector);
  return vectorXor(...Array.from({ length: 8 }, (_, bit) => vectorAnd(lanes.shiftLeft(left, bit), hasBit(bit))));
}

const product: Compute = (lanes, left, right) => lanes.multiply(left, right);
const longProduct: Compute = (lanes, left, right) => lanes.multiplyLong(left, right);
const distance: Compute = (lanes, left, right) => lanes.absoluteDifference(left, right);
const longDistance: Compute = (lanes, left, right) =>
  new IntegerLanes(lanes.size, false).widen(lanes.absoluteDifference(left, right));
const halfXor = (lanes: IntegerLanes, left: Expression, right: Expression): Expression =>
  lanes.shiftRight(vectorXor(left, right), 1);
const shiftRight = (lanes: IntegerLanes, value: Expression, count: number): Expression =>
  lanes.shiftRight(value, count);
const greater: Compute = (lanes, left, right) => lanes.compare('gt', left, right);
const atLeast: Compute = (lanes, left, right) => lanes.compare('ge', left, right);

export const vectorIntegers = (): SemanticsTable => ({
  and: bitwise((left, right) => vectorAnd(left, right)),
  bic: bitwise((left, right) => vectorAndNot(left, right)),
  orr: bitwise((left, right) => (left === right ? left : vectorOr(left, right))),
  orn: bitwise((left, right) => vectorOr(left, vectorNot(right))),
  eor: bitwise((left, right) => vectorXor(left, right)),
  bsl: bitwise((left, right, old) => blend(old, left, right)),
  bit: bitwise((left, right, old) => blend(right, left, old)),
  bif: bitwise((left, right, old) => blend(right, old, left)),
  not: plain((_, value) => vectorNot(value)),

  add: plain((lanes, left, right) => lanes.add(left, right)),
  sub: plain((lanes, left, right) => lanes.subtract(left, right)),
  mul: plain(product),
  mla: plain(product, 'add'),
  mls: plain(product, 'subtract'),
  abs: plain((lanes, value) => lanes.apply('abs', value)),
  neg: plain((lanes, value) => lanes.apply('neg', value)),
  'addp addv': pairwise('add')(),
  cnt: plain((lanes, value) => lanes.apply('popcnt', value)),
  clz: plain((lanes, value, _, build) => leadingZeros(lanes, value, build)),
  cls: plain((lanes, value, _, build) =>
    lanes.subtract(
      leadingZeros(lanes, vectorXor(value, lanes.shiftRight(value, lanes.bits)), build),
      lanes.constant(1),
    ),
  ),
  rbit: lanewise((lanes, value) => {
    const reversed = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
    const lookUp = (nibbles: Expression): Expression => lanes.apply('swizzle', vectorConstant(1, ...reversed), nibbles);
    return vectorOr(
      lanes.shiftLeft(lookUp(vectorAnd(value, lanes.constant(15))), 4),
      lookUp(lanes.shiftRight(value, 4)),
    );
  })(false),
  pmul: plain(polynomialProduct),
  pmull: lanewise((lanes, left, right) => polynomialProduct(lanes.wide, lanes.widen(left), lanes.widen(right)))(false),

  cmeq: plain((lanes, left, right) => lanes.apply('eq', left, right)),
  cmtst: plain((lanes, left, right) => lanes.apply('ne', vectorAnd(left, right), zeroVector)),
  cmgt: plain(greater),
  cmge: plain(atLeast),
  cmhi: lanewise(greater)(false),
  cmhs: lanewise(atLeast)(false),
  cmlt: plain((lanes, left, right) => lanes.compare('gt', right, left)),
  cmle: plain((lanes, left, right) => lanes.compare('ge', right, left)),

  shl: byConstant((lanes, value, count) => lanes.shiftLeft(value, count))(),
  shll: byConstant((lanes, value, count) => lanes.wide.shiftLeft(lanes.widen(value), count))(),
  sli: byConstant((lanes, value, count, old) =>
    blend(lanes.constant(-1n << BigInt(count)), lanes.shiftLeft(value, count), old),
  )(),
  sri: byConstant((lanes, value, count, old) =>
    blend(lanes.constant(-1n << BigInt(lanes.bits - count)), old, lanes.shiftRight(value, count)),
  )(),
  shrn: byConstant((lanes, value, count) => halfOf(lanes).narrow(lanes.shiftRight(value, count)))(),
  rshrn: byConstant((lanes, value, count) => halfOf(lanes).narrow(shiftRounding(lanes, value, count)))(),
  xtn: plain((lanes, value) => halfOf(lanes).narrow(value)),
  addhn: highHalves('add', false),
  raddhn: highHalves('add', true),
  subhn: highHalves('subtract', false),
  rsubhn: highHalves('subtract', true),

  ...bothSigns({
    max: lanewise((lanes, left, right) => lanes.apply('max_*', left, right)),
    min: lanewise((lanes, left, right) => lanes.apply('min_*', left, right)),
    maxp: pairwise('max_*'),
    maxv: pairwise('max_*'),
    minp: pairwise('min_*'),
    minv: pairwise('min_*'),
    abd: lanewise(distance),
    aba: lanewise(distance, 'add'),
    // a + b = 2(a & b) + (a ^ b) = 2(a | b) - (a ^ b), and a - b = (a ^ b) - 2(~a & b).
    hadd: lanewise((lanes, left, right) => lanes.add(vectorAnd(left, right), halfXor(lanes, left, right))),
    rhadd: lanewise((lanes, left, right) => lanes.subtract(vectorOr(left, right), halfXor(lanes, left, right))),
    hsub: lanewise((lanes, left, right) => lanes.subtract(halfXor(lanes, left, right), vectorAndNot(right, left))),
    addl: lanewise((lanes, left, right) => lanes.wide.add(lanes.widen(left), lanes.widen(right))),
    subl: lanewise((lanes, left, right) => lanes.wide.subtract(lanes.widen(left), lanes.widen(right))),
    addw: lanewise((lanes, left, right) => lanes.wide.add(left, lanes.widen(right))),
    subw: lanewise((lanes, left, right) => lanes.wide.subtract(left, lanes.widen(right))),
    abdl: lanewise(longDistance),
    abal: lanewise(longDistance, 'add'),
    mull: lanewise(longProduct),
    mlal: lanewise(longProduct, 'add'),
    mlsl: lanewise(longProduct, 'subtract'),
    addlp: addingPairs(false),
    addlv: addingPairs(false),
    adalp: addingPairs(true),
    shl: lanewise(shiftByLanes),
    shll: byConstant((lanes, value, count) => lanes.wide.shiftLeft(lanes.widen(value), count)),
    shr: byConstant(shiftRight),
    sra: byConstant(shiftRight, 'add'),
    rshr: byConstant(shiftRounding),
    rsra: byConstant(shiftRounding, 'add'),
  }),
});
