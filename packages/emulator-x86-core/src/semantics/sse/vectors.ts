import { apply, constant, type Expression, I32, loadRaw, vectorRegister } from '@callframe/emulator-core/tree';
import { type Memory, type Operand, RegisterClass, registerClass, registerNumber } from '@callframe/isa-x86';
import { type Builder, isMemory, type Semantics } from '../builder.ts';

export const zeroVector = apply('i32x4.splat', constant(I32, 0));

export function isVector(operand: Operand): boolean {
  return typeof operand === 'number' && registerClass(operand) === RegisterClass.Xmm;
}

export function vector(operand: Operand): Expression {
  return vectorRegister(registerNumber(operand as number));
}

/** A register, or 4, 8 or 16 bytes of memory with zeros above. Most instructions need 16 bytes to be aligned. */
export function readVector(build: Builder, operand: Operand, aligned: boolean = true): Expression {
  if (!isMemory(operand)) return vector(operand);
  const { size } = operand;
  const place = build.place(operand, size, false, aligned && size === 16 ? 16 : 1);
  return loadRaw(size === 16 ? 'v128.load' : size === 8 ? 'v128.load64_zero' : 'v128.load32_zero', 0, place);
}

/** Stores as much of the low end of a vector as the operand holds. */
export function storeVector(build: Builder, operand: Memory, value: Expression, aligned: boolean = true): void {
  const { size } = operand;
  const place = build.place(operand, size, true, aligned && size === 16 ? 16 : 1);
  build.storeRaw(size === 16 ? 'v128.store' : size === 8 ? 'v128.store64_lane' : 'v128.store32_lane', 0, value, place);
}

/** Picks lanes of `size` bytes: those of `first` are numbered from 0, and those of `second` follow. */
export function shuffle(first: Expression, second: Expression, size: number, lanes: readonly number[]): Expression {
  const bytes = Array.from({ length: 16 }, (_, index) => lanes[Math.floor(index / size)] * size + (index % size));
  return apply('i8x16.shuffle', first, second, bytes);
}

/** `whole` with its lowest `size` bytes taken from `low`. */
export function mergeLow(whole: Expression, low: Expression, size: number): Expression {
  return shuffle(whole, low, size, size === 8 ? [2, 1] : [4, 1, 2, 3]);
}

/** An instruction that replaces its first operand with a function of both. */
export function combining(combine: (left: Expression, right: Expression, build: Builder) => Expression): Semantics {
  return (build, target, source) =>
    build.assign(vector(target), combine(vector(target), readVector(build, source), build));
}
