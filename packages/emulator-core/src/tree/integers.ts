import { type InstructionName, instructions, type ValueType } from '@callframe/isa-wasm';
import { apply, constant, Expression, I32, I64, Kind, select, type Term, typed } from './expression.ts';
import { routine } from './routine.ts';

// An integer of one, two or four bytes is an `i32`, and one of eight an `i64`. Comparisons give an `i32` of 0 or 1.

export type Binary = (left: Expression, right: Term) => Expression;
type Stem<Name> = Name extends `i32.${infer Rest}` ? (`i64.${Rest}` extends InstructionName ? Rest : never) : never;

function binary(name: Stem<InstructionName>): Binary {
  const narrow = instructions[`i32.${name}`];
  const wide = instructions[`i64.${name}`];
  return (left, right) => {
    const instruction = left.type === I32 ? narrow : wide;
    return new Expression(Kind.Apply, instruction.result ?? I32, instruction, 0, left, typed(left.type, right));
  };
}

function shift(name: Stem<InstructionName>): Binary {
  const build = binary(name);
  return (value, count) =>
    count === 0 ? value : build(value, typeof count === 'object' ? convert(count, value.type) : count);
}

const plainAdd = binary('add');
export const subtract = binary('sub');
export const multiply = binary('mul');
export const divideSigned = binary('div_s');
export const divideUnsigned = binary('div_u');
export const and = binary('and');
export const or = binary('or');
export const xor = binary('xor');
export const shiftLeft = shift('shl');
export const shiftRight = shift('shr_u');
export const shiftRightSigned = shift('shr_s');
export const rotateLeft = shift('rotl');
export const rotateRight = shift('rotr');
export const equal = binary('eq');
export const notEqual = binary('ne');
export const below = binary('lt_u');
export const belowOrEqual = binary('le_u');
export const above = binary('gt_u');
export const aboveOrEqual = binary('ge_u');
export const less = binary('lt_s');
export const lessOrEqual = binary('le_s');

/** Whether this is something plus a constant. `add` keeps such sums in that one shape. */
export function hasOffset(sum: Expression): boolean {
  const { instruction } = sum;
  return (
    (instruction === instructions['i32.add'] || instruction === instructions['i64.add']) &&
    sum.second.kind === Kind.Constant
  );
}

export function add(left: Expression, right: Term): Expression {
  const addend = typed(left.type, right);
  if (addend.kind !== Kind.Constant) return plainAdd(left, addend);
  if (!addend.value) return left;
  // Both values have the same type, be it `number` or `bigint`.
  if (left.kind === Kind.Constant) return constant(left.type, (left.value as number) + (addend.value as number));
  return hasOffset(left) ? add(left.first, add(left.second, addend)) : plainAdd(left, addend);
}

export function isZero(value: Expression): Expression {
  return apply(value.type === I32 ? 'i32.eqz' : 'i64.eqz', value);
}

export function countLeadingZeros(value: Expression): Expression {
  return apply(value.type === I32 ? 'i32.clz' : 'i64.clz', value);
}

/** Cuts an integer down or extends it with zeros. */
export function convert(value: Expression, type: ValueType): Expression {
  if (value.type === type) return value;
  if (type === I64) {
    if (value.kind === Kind.Constant) return constant(I64, (value.value as number) >>> 0);
    return apply('i64.extend_i32_u', value);
  }
  if (value.kind === Kind.Constant) return constant(I32, value.value as bigint);
  if (value.instruction === instructions['i64.extend_i32_u']) return value.first;
  return hasOffset(value) ? add(convert(value.first, I32), convert(value.second, I32)) : apply('i32.wrap_i64', value);
}

export function typeOfSize(size: number): ValueType {
  return size === 8 ? I64 : I32;
}

/** The low `size` bytes, with zeros above. */
export function truncate(value: Expression, size: number): Expression {
  const converted = convert(value, typeOfSize(size));
  if (size >= 4) return converted;
  const mask = size === 1 ? 0xff : 0xffff;
  return converted.kind === Kind.Constant ? constant(I32, (converted.value as number) & mask) : and(converted, mask);
}

/** Extends the sign of a `size`-byte integer through a whole `i32` or `i64`. */
export function signExtend(value: Expression, size: number, type: ValueType = value.type): Expression {
  const narrow = size < 4 ? apply(size === 1 ? 'i32.extend8_s' : 'i32.extend16_s', value) : value;
  return narrow.type === type ? narrow : apply('i64.extend_i32_s', narrow);
}

/** One bit, as an `i32`. */
export function bit(value: Expression, index: Term): Expression {
  return and(convert(shiftRight(value, index), I32), 1);
}

export function signBit(value: Expression, size: number): Expression {
  return size >= 4 ? less(value, 0) : bit(value, size * 8 - 1);
}

/** The high half of the unsigned product of two `i64`s. `keep` saves a part that is used twice. */
export function multiplyHigh(left: Expression, right: Expression, keep: (part: Expression) => Expression): Expression {
  const low = (value: Expression): Expression => and(value, 0xffff_ffff);
  const high = (value: Expression): Expression => shiftRight(value, 32);
  const first = keep(add(multiply(high(left), low(right)), high(multiply(low(left), low(right)))));
  const second = add(multiply(low(left), high(right)), low(first));
  return add(add(multiply(high(left), high(right)), high(first)), high(second));
}

/**
 * The quotient of an unsigned number of 128 bits by one of 64, which must be greater than its high half. This is long
 * division in two digits of 32 bits. Each guess from the normalised divisor's upper half is at most two too large.
 */
export const divideDouble = routine((keep, high, low, divisor) => {
  const zeros = keep(countLeadingZeros(divisor));
  const normal = keep(shiftLeft(divisor, zeros));
  const brought = keep(shiftLeft(low, zeros));
  let rest = keep(or(shiftLeft(high, zeros), shiftRight(shiftRight(low, 1), xor(zeros, 63))));
  const [upper, lower] = [shiftRight(brought, 32), and(brought, 0xffff_ffff)].map((digit) => {
    const guess = keep(divideUnsigned(rest, shiftRight(normal, 32)));
    const owed = keep(multiply(guess, and(normal, 0xffff_ffff)));
    const left = keep(or(shiftLeft(subtract(rest, multiply(guess, shiftRight(normal, 32))), 32), digit));
    const excess = keep(select(below(left, owed), add(convert(above(subtract(owed, left), normal), I64), 1), 0));
    rest = keep(add(subtract(left, owed), multiply(excess, normal)));
    return subtract(guess, excess);
  });
  return or(shiftLeft(upper, 32), lower);
});
