// C expressions without undefined behaviour. Each knows an interval that holds its value. An operation that is sure to
// fit its type is written as it is, so that the compiler may assume no overflow; any other is done unsigned.
import { type Interval, includes, spanning, wrapped } from '../counting.ts';
import { type CType, type Dialect, integer } from './dialect.ts';

/** `text` has no side effects, and binds as tightly as a cast. The interval of a float means nothing. */
export interface Expression extends Interval {
  readonly text: string;
  readonly type: CType;
}

export function expression(text: string, type: CType, { min, max }: Interval = type): Expression {
  return { text, type, min, max };
}

export function digits(value: bigint): string {
  if (value === -(2n ** 63n)) return `(${value + 1n} - 1)`;
  return value >= 2n ** 63n ? `${value}u` : `${value}`;
}

export function literal(type: CType, number: bigint | number): Expression {
  const value = type.kind === 'float' ? BigInt(number) : wrapped(type, BigInt(number));
  return expression(`(${type.name})${digits(value)}`, type, { min: value, max: value });
}

/** A float is never converted to an integer, which might not hold it. */
export function converted(type: CType, from: Expression): Expression {
  if (from.type.name === type.name) return from;
  return expression(`(${type.name})${from.text}`, type, includes(type, from) ? from : type);
}

/** A `u32` that depends on all of a value. */
export function hashed({ text, type }: Expression): string {
  if (type.kind === 'float') return `hash_${type.name}(${text})`;
  return type.bits > 32 ? `((u32)${text} ^ (u32)(${text} >> 32))` : `(u32)${text}`;
}

function plain(left: Expression, operator: string, right: Expression | number, result?: Interval): Expression {
  const { type } = left;
  return expression(
    `(${type.name})(${left.text} ${operator} ${typeof right === 'number' ? right : right.text})`,
    type,
    result,
  );
}

/** An unsigned type that is as wide as this one, and that is not promoted to `int`. */
function unsignedFor({ intBits }: Dialect, { bits }: CType): string {
  return bits <= intBits ? 'unsigned' : `u${bits}`;
}

export function arithmetic(
  dialect: Dialect,
  left: Expression,
  operator: '+' | '-' | '*',
  right: Expression,
): Expression {
  const { type } = left;
  if (type.kind === 'float') return plain(left, operator, right);
  const apply = (a: bigint, b: bigint): bigint => (operator === '+' ? a + b : operator === '-' ? a - b : a * b);
  const exact = spanning([left.min, left.max].flatMap((a) => [apply(a, right.min), apply(a, right.max)]));
  if (includes(type, exact)) return plain(left, operator, right, exact);
  if (type.bits < dialect.intBits && includes(integer(dialect.intBits, true), exact))
    return plain(left, operator, right);
  const unsigned = unsignedFor(dialect, type);
  return expression(`(${type.name})((${unsigned})${left.text} ${operator} (${unsigned})${right.text})`, type);
}

export function logic(left: Expression, operator: '&' | '|' | '^', right: Expression): Expression {
  return plain(left, operator, right, operator === '&' && right.min >= 0n ? { min: 0n, max: right.max } : undefined);
}

/** The count is from 0 to one less than the width. */
export function shiftedLeft(dialect: Dialect, value: Expression, count: Expression): Expression {
  return expression(
    `(${value.type.name})((${unsignedFor(dialect, value.type)})${value.text} << ${count.text})`,
    value.type,
  );
}

export function shiftedRight(value: Expression, count: Expression): Expression {
  return plain(value, '>>', count, spanning([value.min, value.max].flatMap((a) => [a >> count.min, a >> count.max])));
}

/** A divisor that may be 0 or negative is tested first. */
export function divided(left: Expression, operator: '/' | '%', right: Expression): Expression {
  const result = plain(
    left,
    operator,
    right,
    left.type.kind === 'float' ? undefined : spanning([left.min, left.max, 0n]),
  );
  return right.min > 0n ? result : chosen(`${right.text} > 0`, result, left);
}

export function chosen(condition: string, ifTrue: Expression, ifFalse: Expression): Expression {
  const both = spanning([ifTrue.min, ifTrue.max, ifFalse.min, ifFalse.max]);
  return expression(`(${ifTrue.type.name})(${condition} ? ${ifTrue.text} : ${ifFalse.text})`, ifTrue.type, both);
}
