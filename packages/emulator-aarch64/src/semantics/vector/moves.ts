// Constants, copies and permutations of lanes.

import {
  apply,
  blend,
  type Expression,
  integerShape,
  select,
  shuffle,
  typeOfSize,
  vectorConstant,
  vectorNot,
  vectorOr,
} from '@callframe/emulator-core/tree';
import type { FloatImmediate, Immediate, Lane, Register, RegisterList, Shift } from '@callframe/isa-aarch64';
import { countOf, extend, isGeneral, laneSizeOf, type Semantics, type SemanticsTable, sizeOf } from '../builder.ts';
import { holds } from '../integers.ts';
import { IntegerLanes, laneNumbers } from './lanes.ts';
import { membersOf } from './structures.ts';

/** A constant in each lane of a register. `msl` shifts ones in. */
export function shiftedConstant(target: Register, { value }: Immediate, shift: Shift | undefined): Expression {
  const filling = shift?.operator === 'msl' ? 1n : 0n;
  return vectorConstant(laneSizeOf(target), ((BigInt(value) + filling) << BigInt(shift?.amount ?? 0)) - filling);
}

/** `pick` gives each lane's source: a lane of the first operand, or if `count` or more, of the second. */
function permutation(pick: (lane: number, count: number, size: number, constant: number) => number): Semantics {
  return (build, target: Register, first: Register, second: Register = first, constant?: Immediate) => {
    const size = laneSizeOf(target);
    const count = sizeOf(target) / size;
    const picks = laneNumbers(size).map((lane) => pick(lane % count, count, size, constant ? countOf(constant) : 0));
    const places = picks.map((lane) => (lane < count ? lane : lane - count + 16 / size));
    build.setVector(target, shuffle(build.vector(first), build.vector(second), size, places));
  };
}

/** Reverses the lanes within each `bytes`. */
const reversal = (bytes: number): Semantics => permutation((lane, _, size) => lane ^ (bytes / size - 1));

/** An index past the table gives zero, or leaves the lane as it was. */
function lookUp(keepsOld: boolean): Semantics {
  return (build, target: Register, table: RegisterList, source: Register) => {
    const bytes = new IntegerLanes(1, false);
    const indices = build.vector(source);
    const parts = membersOf(table).map((member, number) =>
      bytes.apply(
        'swizzle',
        build.vector(member),
        number ? bytes.subtract(indices, bytes.constant(16 * number)) : indices,
      ),
    );
    const isInside = bytes.compare('gt', bytes.constant(16 * table.count), indices);
    build.setVector(target, keepsOld ? blend(isInside, vectorOr(...parts), build.vector(target)) : vectorOr(...parts));
  };
}

const copy: Semantics = (build, target: Register | Lane, source: Register | Lane) =>
  build.setBits(target, build.bits(source));

function floatConstant(size: number, value: number): Expression {
  const bits =
    size === 4 ? new Uint32Array(Float32Array.of(value).buffer) : new BigUint64Array(Float64Array.of(value).buffer);
  return vectorConstant(size, bits[0]);
}

export const vectorMoves = (): SemanticsTable => ({
  movi: (build, target: Register, value: Immediate, shift?: Shift) =>
    build.setVector(target, shiftedConstant(target, value, shift)),
  mvni: (build, target: Register, value: Immediate, shift?: Shift) =>
    build.setVector(target, vectorNot(shiftedConstant(target, value, shift))),
  fmov: (build, target: Register | Lane, source: Register | Lane | FloatImmediate) => {
    if (typeof source === 'object' && source.kind === 'float')
      build.setVector(target as Register, floatConstant(laneSizeOf(target), source.value));
    else build.setBits(target, build.bits(source));
  },
  fcsel: (build, target: Register, first: Register, second: Register, condition: string) =>
    build.setBits(target, select(holds(condition), build.bits(first), build.bits(second))),
  'ins umov': copy,
  smov: (build, target: Register, source: Lane) =>
    build.write(target, extend(build.bits(source), laneSizeOf(source), true, typeOfSize(sizeOf(target)))),
  dup: (build, target: Register, source: Register | Lane) =>
    build.setVector(
      target,
      isGeneral(source) ? apply(`${integerShape(laneSizeOf(target))}.splat`, build.read(source)) : build.vector(source),
    ),

  ext: permutation((lane, _count, _size, start) => lane + start),
  uzp1: permutation((lane) => 2 * lane),
  uzp2: permutation((lane) => 2 * lane + 1),
  zip1: permutation((lane, count) => (lane >> 1) + (lane & 1) * count),
  zip2: permutation((lane, count) => ((lane + count) >> 1) + (lane & 1) * count),
  trn1: permutation((lane, count) => (lane & ~1) + (lane & 1) * count),
  trn2: permutation((lane, count) => (lane | 1) + (lane & 1) * count),
  rev16: reversal(2),
  rev32: reversal(4),
  rev64: reversal(8),
  tbl: lookUp(false),
  tbx: lookUp(true),
});
