import type { Choices } from '../choices.ts';
import { includes } from '../counting.ts';
import type { CType, Dialect } from './dialect.ts';
import {
  arithmetic,
  chosen,
  converted,
  divided,
  type Expression,
  expression,
  literal,
  logic,
  shiftedLeft,
  shiftedRight,
} from './operations.ts';

/** A pointer into one of the program's arrays. Indexes from 0 to `room - 1` are valid. */
export interface Pointer {
  readonly name: string;
  readonly type: CType;
  readonly room: number;
}

const SMALL = [0, 1, 2, 3, -1, 4, 5, 7, 8, 10, 15, 16, 100, 127, 128, 255, -8];

/** Writes random expressions over what is in scope. */
export class Expressions {
  readonly pointers: Pointer[] = [];
  readonly variables: Expression[] = [];
  /** The induction variables of the loops around, the innermost last. */
  readonly inductions: Expression[] = [];
  /** What the pointers that those loops step point at. */
  readonly pointees: Expression[] = [];
  /** Whether to keep to what a vectoriser takes: elements at the innermost induction variable, and constant divisors. */
  isPlain = false;

  constructor(
    private readonly choices: Choices,
    private readonly dialect: Dialect,
  ) {}

  constant(type: CType): Expression {
    const { choices } = this;
    if (type.kind !== 'float' && choices.oneIn(6))
      return literal(type, choices.pick([type.max, type.min, type.max / 3n]));
    return literal(type, choices.pick(SMALL));
  }

  /** An element of an array, which may also be assigned to. */
  element(pointer: Pointer = this.choices.pick(this.pointers)): Expression {
    const { choices, pointees } = this;
    return choices.part(() => {
      if (pointees.length > 0 && choices.oneIn(2)) return choices.pick(pointees);
      return expression(`${pointer.name}[${this.index(pointer.room).text}]`, pointer.type);
    });
  }

  condition(depth: number): string {
    const { choices } = this;
    return choices.part(() => {
      if (depth > 0 && choices.oneIn(6))
        return `(${this.condition(0)} ${choices.pick(['&&', '||'])} ${this.condition(0)})`;
      const left = this.leaf();
      const right = choices.oneIn(2) ? this.value(left.type, depth) : this.constant(left.type);
      return `${left.text} ${choices.pick(['<', '>', '==', '!=', '<=', '>='])} ${right.text}`;
    });
  }

  value(type: CType, depth: number): Expression {
    const { choices, dialect } = this;
    const inner = (of = type): Expression => this.value(of, depth - 1);
    const operand = (): Expression => (choices.oneIn(2) ? inner() : this.constant(type));
    const [any, integer] = depth > 0 ? [1, Number(type.kind !== 'float')] : [0, 0];
    return choices.part(() =>
      choices.weighted([
        [1, () => this.constant(type)],
        [5, () => this.leafAs(type)],
        [7 * any, () => arithmetic(dialect, inner(), choices.pick(['+', '-', '*', '+']), operand())],
        [any, () => converted(type, inner(choices.pick(dialect.integers)))],
        [type.kind === 'float' ? 2 : 0, () => converted(type, this.recast())],
        [any, () => chosen(this.condition(0), inner(), operand())],
        [any, () => this.extreme(inner(), operand())],
        [
          any,
          () =>
            divided(inner(), integer && choices.oneIn(2) ? '%' : '/', this.isPlain ? this.constant(type) : operand()),
        ],
        [dialect.intBits > 16 ? 3 * any : 0, () => converted(type, this.promoted())],
        [2 * integer, () => logic(inner(), choices.pick(['&', '|', '^']), operand())],
        [integer, () => shiftedLeft(dialect, inner(), this.count(type))],
        [2 * integer, () => shiftedRight(inner(), this.count(type))],
      ]),
    );
  }

  /** The lesser or the greater of two values. */
  extreme(left: Expression, right: Expression): Expression {
    return chosen(`${left.text} ${this.choices.pick(['<', '>'])} ${right.text}`, left, right);
  }

  /** An integer cast twice, so that its range may be far narrower than its type, or wrap round. */
  private recast(): Expression {
    const { choices, dialect } = this;
    return converted(choices.pick(dialect.integers), this.leafAs(choices.pick(dialect.integers)));
  }

  /** Narrow values combined as `int`s, in the ways that vectors have single instructions for, or nearly so. */
  private promoted(): Expression {
    const { choices, dialect } = this;
    const [int] = dialect.integers;
    const narrow = choices.pick(dialect.integers.filter(({ bits }) => bits < int.bits));
    const [left, right] = [0, 1].map(() => converted(int, choices.oneIn(8) ? this.leafAs(int) : this.leafAs(narrow)));
    const near = (value: bigint): Expression =>
      literal(int, value + BigInt(choices.oneIn(5) ? choices.below(3) - 1 : 0));
    const combined = (operator: '+' | '-' | '*'): Expression => arithmetic(dialect, left, operator, right);
    const limited = (value: Expression, test: string, limit: bigint, otherwise = value): Expression =>
      chosen(`${value.text} ${test}${choices.oneIn(3) ? '=' : ''} ${near(limit).text}`, near(limit), otherwise);
    const sum = combined(choices.pick(['+', '-']));
    return choices.weighted([
      [1, () => limited(sum, '>', narrow.max)],
      [1, () => limited(sum, '<', narrow.min)],
      [2, () => limited(sum, '<', narrow.min, limited(sum, '>', narrow.max))],
      [1, () => shiftedRight(arithmetic(dialect, sum, '+', near(1n)), literal(int, 1))],
      [2, () => shiftedRight(combined('*'), near(BigInt(choices.pick([1, 8, 16, 20]))))],
      [2, () => chosen(`${sum.text} < ${near(0n).text}`, arithmetic(dialect, literal(int, 0), '-', sum), sum)],
      [1, () => combined('*')],
      [1, () => expression(`(${left.text} < ${right.text})`, int, { min: 0n, max: 1n })],
      [1, () => expression(`(${int.name})(${converted(narrow, left).text} * ${choices.pick(['0.75', '0.75f'])})`, int)],
    ]);
  }

  private leaf(): Expression {
    const { choices, inductions, dialect } = this;
    return choices.weighted([
      [6, () => this.element()],
      [inductions.length > 0 ? 2 : 0, () => choices.pick(inductions)],
      [this.isPlain && !choices.oneIn(3) ? 0 : 2, () => choices.pick(this.variables)],
      // `maybe` is null in half of the cases, so this load must not be speculated.
      [this.isPlain || !choices.oneIn(3) ? 0 : 1, () => expression('(maybe ? *maybe : 0)', dialect.integers[0])],
    ]);
  }

  private leafAs(type: CType): Expression {
    const leaf = this.leaf();
    const isUnsafe = leaf.type.kind === 'float' && type.kind !== 'float';
    return isUnsafe ? chosen(`${leaf.text} > 0`, literal(type, 1), literal(type, 0)) : converted(type, leaf);
  }

  private count(type: CType): Expression {
    const [int] = this.dialect.integers;
    if (this.choices.oneIn(5)) return logic(this.value(int, 0), '&', literal(int, type.bits - 1));
    return literal(int, this.choices.pick([1, 2, 3, 4, 7, type.bits - 1]));
  }

  /** Mostly a linear function of the induction variables. One that does not fit the array is moved, or else masked. */
  private index(room: number): Expression {
    const { choices, dialect, inductions } = this;
    const [int] = dialect.integers;
    const valid = { min: 0n, max: BigInt(room - 1) };
    const base = inductions.at(-1) ?? literal(int, 0);
    const { type } = base;
    const other = this.isPlain ? 0 : 1;
    const linear = choices.weighted([
      [8, () => base],
      [3, () => arithmetic(dialect, base, '+', literal(type, 1 + choices.below(5)))],
      [1, () => arithmetic(dialect, base, '*', literal(type, 2 + choices.below(4)))],
      [1, () => arithmetic(dialect, literal(type, base.max), '-', base)],
      [1, () => arithmetic(dialect, base, '+', converted(type, choices.pick([base, ...inductions])))],
      [1 + other, () => literal(int, choices.below(4))],
      [other, () => choices.pick(this.variables.filter((variable) => variable.type.kind !== 'float'))],
    ]);
    if (includes(valid, linear)) return linear;
    const moved = arithmetic(dialect, linear, '-', literal(linear.type, linear.min));
    return includes(valid, moved) ? moved : logic(linear, '&', literal(linear.type, 31));
  }
}
