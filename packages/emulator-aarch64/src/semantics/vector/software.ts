import { constant, type Expression, I32, laneBits, zeroVector } from '@callframe/emulator-core/tree';
import { FloatUnit } from '../../processor/float-unit.ts';
import type { Builder } from '../builder.ts';

/** Where a condition holds, has `compute` replace the outputs, and then adds the flags that it raised to `fpsr`. */
export function correctInSoftware(
  build: Builder,
  condition: Expression,
  inputs: readonly Expression[],
  outputs: readonly Expression[],
  compute: (inputs: bigint[], unit: FloatUnit) => readonly bigint[],
): void {
  build.correctIf(condition, inputs, outputs, (bits, cpu) => {
    const unit = new FloatUnit(cpu.fpcr);
    const results = compute(bits, unit);
    if (unit.status & ~cpu.fpsr) cpu.fpsr |= unit.status;
    return results;
  });
}

/** An operation on the lowest `count` lanes of some vectors. Sizes are those of a lane, in bytes. */
export interface LaneWork {
  readonly inputs: readonly Expression[];
  readonly inputSizes: readonly number[];
  readonly outputSize: number;
  readonly count: number;
  /** A result from WebAssembly, in a temporary of its own, and when it will not do. Without them, software always runs. */
  readonly quick: Expression | undefined;
  readonly isWrong: Expression | undefined;
  exact(inputs: bigint[], unit: FloatUnit, lane: number): bigint;
}

/** The result of some work. Where software has made it, the lanes above `count` are zero. */
export function correctLanes(
  build: Builder,
  { inputs, inputSizes, outputSize, count, quick, isWrong, exact }: LaneWork,
): Expression {
  const result = quick ?? build.keep(zeroVector);
  correctInSoftware(build, isWrong ?? constant(I32, 1), inputs, [result], (vectors, unit) => {
    let whole = 0n;
    for (let lane = 0; lane < count; lane++) {
      const operands = vectors.map((bits, index) => laneBits(bits, inputSizes[index], lane));
      whole |= laneBits(exact(operands, unit, lane), outputSize, 0) << BigInt(8 * outputSize * lane);
    }
    return [whole];
  });
  return result;
}
