// The instructions that clamp an exact result to its lane, and note that in `fpsr`. They are worked out in software,
// lane by lane. The commonest have a WebAssembly operation, which serves unless it would be the first to saturate.

import { and, apply, choose, type Expression, integerShape, isZero, vectorXor } from '@callframe/emulator-core/tree';
import type { Immediate, Lane, Register } from '@callframe/isa-aarch64';
import { Status } from '../../processor/float-unit.ts';
import { OwnState } from '../../processor/processor.ts';
import { type Builder, laneSizeOf, type Semantics, type SemanticsTable } from '../builder.ts';
import { bothSigns } from './integers.ts';
import { IntegerLanes } from './lanes.ts';
import { correctLanes } from './software.ts';

/** One lane's exact result, from the sources and the target's old value. `clamp` is for a step on the way. */
type Compute = (lane: {
  left: bigint;
  right: bigint;
  old: bigint;
  bits: bigint;
  clamp(value: bigint): bigint;
}) => bigint;

interface Options {
  /** Of the result, if it differs from the sources. */
  readonly isSigned?: boolean;
  /** Set if the result is cut to its lane instead. */
  readonly wraps?: boolean;
  /** The result in WebAssembly, and a vector that is zero unless it saturated. */
  readonly quick?: (
    lanes: IntegerLanes,
    build: Builder,
    left: Expression,
    right: Expression,
  ) => readonly [Expression, Expression] | undefined;
}

function exactly(compute: Compute, options: Options = {}): (isSigned: boolean) => Semantics {
  return (isSigned) =>
    (build, target: Register, first: Register, second: Register | Lane | Immediate = first) => {
      const [size, sourceSize] = [laneSizeOf(target), laneSizeOf(first)];
      const isResultSigned = options.isSigned ?? isSigned;
      const least = isResultSigned ? -(1n << BigInt(8 * size - 1)) : 0n;
      const most = least + (1n << BigInt(8 * size)) - 1n;
      const count = typeof second === 'object' && second.kind === 'immediate' ? BigInt(second.value) : undefined;
      const inputs = [first, second, target].map((operand) => build.keep(build.lanes(operand)));
      const [quick, saturated] =
        options.quick?.(new IntegerLanes(sourceSize, isSigned), build, inputs[0], inputs[1]) ?? [];
      const isUnnoted = isZero(and(build.loadAt(OwnState.Fpsr, 4), Status.Saturated));
      const result = correctLanes(build, {
        inputs,
        inputSizes: [sourceSize, sourceSize, size],
        outputSize: size,
        count: build.laneCount,
        quick,
        isWrong: saturated && choose(isUnnoted, apply('v128.any_true', saturated), 0),
        exact: (bits, unit) => {
          const clamp = (value: bigint): bigint => {
            if (value < least || value > most) unit.status |= Status.Saturated;
            return value < least ? least : value > most ? most : value;
          };
          const [left, right] = bits.map((each) => (isSigned ? BigInt.asIntN(8 * sourceSize, each) : each));
          const old = isResultSigned ? BigInt.asIntN(8 * size, bits[2]) : bits[2];
          const value = compute({ left, right: count ?? right, old, bits: BigInt(8 * size), clamp });
          return options.wraps ? value : clamp(value);
        },
      });
      build.setLanes(target, result);
    };
}

function quickSum(name: 'add' | 'sub'): Options {
  return {
    quick(lanes, build, left, right) {
      if (lanes.size > 2) return undefined;
      const result = build.keep(lanes.apply(`${name}_sat_*`, left, right));
      return [result, vectorXor(result, lanes.apply(name, left, right))];
    },
  };
}

const quickNarrowing: Options['quick'] = (lanes, build, value) => {
  if (lanes.size > 4) return undefined;
  const isSigned = build.operation.instruction.mnemonic.startsWith('sqxtn');
  const narrow = new IntegerLanes(lanes.size / 2, isSigned);
  // WebAssembly takes its operand as signed, so a large unsigned one is first brought within range.
  const bounded = lanes.isSigned ? value : lanes.apply('min_u', value, lanes.constant(2 ** narrow.bits - 1));
  const result = build.keep(narrow.apply(`narrow_${integerShape(lanes.size)}_*`, bounded, bounded));
  return [result, vectorXor(narrow.widen(result), value)];
};

/** A negative count shifts right. */
function shifted(value: bigint, count: bigint, rounds: boolean): bigint {
  return (rounds && count < 0n ? value + (1n << (-count - 1n)) : value) << count;
}

const byLowByte =
  (rounds: boolean): Compute =>
  ({ left, right }) =>
    shifted(left, BigInt.asIntN(8, right), rounds);
const rightBy =
  (rounds: boolean): Compute =>
  ({ left, right }) =>
    shifted(left, -right, rounds);
const same: Compute = ({ left }) => left;
const toUnsigned = { isSigned: false };

export const saturating = (): SemanticsTable => ({
  ...bothSigns({
    qadd: exactly(({ left, right }) => left + right, quickSum('add')),
    qsub: exactly(({ left, right }) => left - right, quickSum('sub')),
    qshl: exactly(byLowByte(false)),
    qrshl: exactly(byLowByte(true)),
    rshl: exactly(byLowByte(true), { wraps: true }),
    qshrn: exactly(rightBy(false)),
    qrshrn: exactly(rightBy(true)),
    qxtn: exactly(same, { quick: quickNarrowing }),
  }),
  sqxtun: exactly(same, { ...toUnsigned, quick: quickNarrowing })(true),
  sqshlu: exactly(byLowByte(false), toUnsigned)(true),
  sqshrun: exactly(rightBy(false), toUnsigned)(true),
  sqrshrun: exactly(rightBy(true), toUnsigned)(true),
  suqadd: exactly(({ left, old }) => old + left, { isSigned: true })(false),
  usqadd: exactly(({ left, old }) => old + left, toUnsigned)(true),
  sqabs: exactly(({ left }) => (left < 0n ? -left : left))(true),
  sqneg: exactly(({ left }) => -left)(true),
  sqdmulh: exactly(({ left, right, bits }) => shifted(2n * left * right, -bits, false))(true),
  sqrdmulh: exactly(({ left, right, bits }) => shifted(2n * left * right, -bits, true))(true),
  sqdmull: exactly(({ left, right }) => 2n * left * right)(true),
  sqdmlal: exactly(({ left, right, old, clamp }) => old + clamp(2n * left * right))(true),
  sqdmlsl: exactly(({ left, right, old, clamp }) => old - clamp(2n * left * right))(true),
});
