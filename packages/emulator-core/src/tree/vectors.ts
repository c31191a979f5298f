import { type InstructionName, instructions } from '@callframe/isa-wasm';
import { apply, Expression, Kind, V128 } from './expression.ts';

/** A vector with these lanes of `size` bytes, which repeat to fill it. */
export function vectorConstant(size: number, ...lanes: (number | bigint)[]): Expression {
  const bytes = Array.from({ length: 16 }, (_, index) => {
    const lane = BigInt(lanes[Math.floor(index / size) % lanes.length]);
    return Number(BigInt.asUintN(8, lane >> BigInt((index % size) * 8)));
  });
  return new Expression(Kind.Apply, V128, instructions['v128.const'], bytes);
}

export const zeroVector = vectorConstant(1, 0);

/** Picks lanes of `size` bytes: those of `first` are numbered from 0, and those of `second` follow. */
export function shuffle(first: Expression, second: Expression, size: number, lanes: readonly number[]): Expression {
  const bytes = Array.from({ length: 16 }, (_, index) => lanes[Math.floor(index / size)] * size + (index % size));
  return apply('i8x16.shuffle', first, second, bytes);
}

/** The bits of `ones` where the mask has a one, and those of `zeros` elsewhere. */
export function blend(mask: Expression, ones: Expression, zeros: Expression): Expression {
  return new Expression(Kind.Apply, V128, instructions['v128.bitselect'], 0, ones, zeros, mask);
}

function folding(name: InstructionName): (...values: Expression[]) => Expression {
  return (...values) => values.reduce((left, right) => apply(name, left, right));
}

export const vectorAnd = folding('v128.and');
export const vectorOr = folding('v128.or');
export const vectorXor = folding('v128.xor');
/** The first value without the bits of the others. */
export const vectorAndNot = folding('v128.andnot');

export function vectorNot(value: Expression): Expression {
  return apply('v128.not', value);
}

/** The name of the shape whose integer lanes have `size` bytes. */
export function integerShape(size: number): 'i8x16' | 'i16x8' | 'i32x4' | 'i64x2' {
  return size === 1 ? 'i8x16' : size === 2 ? 'i16x8' : size === 4 ? 'i32x4' : 'i64x2';
}

/** An integer lane of `size` bytes, with zeros above it. */
export function extractLane(vector: Expression, size: number, lane: number): Expression {
  const name = `${integerShape(size)}.extract_lane${size < 4 ? '_u' : ''}` as InstructionName;
  return apply(name, vector, undefined, lane);
}

export function replaceLane(vector: Expression, size: number, lane: number, value: Expression): Expression {
  return apply(`${integerShape(size)}.replace_lane`, vector, value, lane);
}
