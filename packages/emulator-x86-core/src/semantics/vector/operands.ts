import {
  type Expression,
  loadRaw,
  replaceLane,
  shuffle,
  vectorRegister,
  zeroVector,
} from '@callframe/emulator-core/tree';
import { type Operand, registerNumber, registerSize } from '@callframe/isa-x86';
import { firstUpperHalf } from '../../processor/registers.ts';
import { type Builder, immediateValue, isMemory, type Semantics } from '../builder.ts';

/*
 * One meaning serves an instruction's SSE form and its AVX forms. A `ymm` register is two vectors, and most
 * instructions do the same to each half. An AVX form has a first source of its own, needs no alignment, and clears the
 * upper half of an `xmm` result.
 */

export function isVector(operand: Operand): boolean {
  return typeof operand === 'number' && registerSize(operand) >= 16;
}

export function vector(operand: Operand, half: number = 0): Expression {
  return vectorRegister(registerNumber(operand as number) + half * firstUpperHalf);
}

/** The halves of the widest of some operands, by default the instruction's. */
export function halvesOf(build: Builder, operands: readonly Operand[] = build.instruction.operands): number[] {
  return operands.some((operand) => build.sizeOf(operand) === 32) ? [0, 1] : [0];
}

/** The two sources. Where only one is named, the first is the destination. */
export function sourcesOf({ instruction }: Builder): Operand[] {
  const named = instruction.operands.filter((operand) => typeof operand === 'number' || isMemory(operand));
  return named.length > 2 ? named.slice(1, 3) : named;
}

/** The instruction's last operand, as an unsigned byte. */
export function immediateOf({ instruction }: Builder): number {
  return immediateValue(instruction.operands[instruction.operands.length - 1]) & 0xff;
}

/** Half of a register or of memory. A smaller operand in memory has zeros above it. */
export function readVector(build: Builder, operand: Operand, half = 0, aligned = !build.isAvx): Expression {
  if (!isMemory(operand)) return vector(operand, half);
  const { size } = operand;
  if (size < 4) return replaceLane(zeroVector, 4, 0, build.read(operand));
  const place = build.place(operand, size, false, aligned && size >= 16 ? size : 1);
  return loadRaw(size >= 16 ? 'v128.load' : size === 8 ? 'v128.load64_zero' : 'v128.load32_zero', half * 16, place);
}

/** Writes the halves of a register, or as much of their low end as an operand in memory holds. */
export function writeVector(build: Builder, operand: Operand, halves: readonly Expression[], aligned = false): void {
  const [low, high] = halves;
  if (isMemory(operand)) {
    const { size } = operand;
    const place = build.place(operand, size, true, aligned && size >= 16 ? size : 1);
    const store = size >= 16 ? 'v128.store' : size === 8 ? 'v128.store64_lane' : 'v128.store32_lane';
    for (const [half, value] of halves.entries()) build.storeRaw(store, half * 16, value, place);
    return;
  }
  const isLowNeeded = high !== undefined && (high.vectors & vector(operand).vectors) !== 0;
  const upper = isLowNeeded ? build.keep(high) : high;
  build.assign(vector(operand), low);
  if (build.isAvx) build.assign(vector(operand, 1), upper ?? zeroVector);
}

/** `whole` with its lowest `size` bytes taken from `low`. */
export function mergeLow(whole: Expression, low: Expression, size: number): Expression {
  return shuffle(whole, low, size, size === 8 ? [2, 1] : [4, 1, 2, 3]);
}

/** The even and the odd lanes of two vectors, which are what a horizontal operation combines. */
export function neighbours(left: Expression, right: Expression, size: number): Expression[] {
  return [0, 1].map((first) =>
    shuffle(
      left,
      right,
      size,
      lanesOf(size, (lane) => 2 * lane + first),
    ),
  );
}

/** Something for each lane of `size` bytes. */
export function lanesOf<Item>(size: number, item: (lane: number) => Item): Item[] {
  return Array.from({ length: 16 / size }, (_, lane) => item(lane));
}

/** An instruction that gives each half of its destination a function of that half of both sources. */
export function combining(
  combine: (left: Expression, right: Expression, build: Builder, half: number) => Expression,
): Semantics {
  return (build, target) => {
    const sources = sourcesOf(build);
    const halves = halvesOf(build).map((half) => {
      const [left, right] = sources.map((source) => readVector(build, source, half));
      return combine(left, right, build, half);
    });
    writeVector(build, target, halves);
  };
}

/** Like `combining`, for an instruction with one source. */
export function mapping(map: (value: Expression, build: Builder, half: number) => Expression): Semantics {
  return combining((_, value, build, half) => map(build.keep(value), build, half));
}
