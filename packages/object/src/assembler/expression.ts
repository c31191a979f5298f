// Expressions, by precedence climbing over the dialect's operators:
//
//   expression = unary { operator unary }
//   unary      = ('-' | '+' | '~' | '!') unary | primary
//   primary    = '(' expression ')' | number | character | '.' | digits ('b' | 'f') | name [ '@' modifier ]

import { type Immediate, immediate } from '../model/immediate.ts';
import type { Context } from './context.ts';
import { type Lexer, Token } from './lexer.ts';
import {
  add,
  constantValue,
  fromImmediate,
  invalidExpression,
  isConstant,
  multiply,
  negate,
  symbolValue,
  type Value,
} from './value.ts';

const DEEPEST_NESTING = 200;
export const LARGEST_ALIGNMENT: number = 2 ** 28;

const precedenceTables = new WeakMap<readonly string[], Map<string, number>>();

/** An operator's level, from 1 for the loosest. 0 if the dialect lacks the operator. */
function precedenceOf(operator: string, levels: readonly string[]): number {
  let table = precedenceTables.get(levels);
  if (!table) {
    table = new Map(levels.flatMap((level, index) => level.split(' ').map((each) => [each, index + 1] as const)));
    precedenceTables.set(levels, table);
  }
  return table.get(operator) ?? 0;
}

/** As in GNU as, a true comparison is -1, but `&&` and `||` give 1. */
function fold(operator: string, left: bigint, right: bigint): bigint {
  if (right === 0n && (operator === '/' || operator === '%')) throw invalidExpression('division by zero');
  const truth = (isTrue: boolean): bigint => (isTrue ? -1n : 0n);
  const count = right < 0n || right > 64n ? 64n : right;
  switch (operator) {
    case '/':
      return left / right;
    case '%':
      return left % right;
    case '<<':
      return left << count;
    case '>>':
      return BigInt.asUintN(64, left) >> count;
    case '|':
      return left | right;
    case '&':
      return left & right;
    case '^':
      return left ^ right;
    case '==':
      return truth(left === right);
    case '<':
      return truth(left < right);
    case '<=':
      return truth(left <= right);
    case '>':
      return truth(left > right);
    case '>=':
      return truth(left >= right);
    case '&&':
      return BigInt(left !== 0n && right !== 0n);
    case '||':
      return BigInt(left !== 0n || right !== 0n);
    default:
      return truth(left !== right);
  }
}

/** Parses expressions of constants and labels. A dialect with more kinds of operand extends it. */
export class ExpressionParser<C extends Context = Context> {
  protected readonly context: C;
  protected readonly lexer: Lexer;
  private depth = 0;

  constructor(context: C) {
    this.context = context;
    this.lexer = context.lexer;
  }

  expression(loosest: number = 1): Value {
    const { lexer } = this;
    let left = this.nested();
    for (;;) {
      const isImplied = this.startsImpliedSum();
      const operator = isImplied ? '+' : this.operator();
      const precedence = operator === undefined ? 0 : precedenceOf(operator, lexer.dialect.precedence);
      if (operator === undefined || precedence < loosest) return left;
      if (!isImplied) lexer.next();
      left = this.combine(operator, left, this.expression(precedence + 1));
    }
  }

  /** Whether the current token starts an operand that is added without a `+`, as the brackets in `8[base]` may. */
  protected startsImpliedSum(): boolean {
    return false;
  }

  /** An operand of an operator, with a guard against endless nesting. */
  protected nested(): Value {
    if (++this.depth > DEEPEST_NESTING)
      throw this.lexer.error('nesting-too-deep', `expressions can nest ${DEEPEST_NESTING} deep`);
    const value = this.unary();
    this.depth--;
    return value;
  }

  protected unary(): Value {
    const { lexer } = this;
    if (lexer.accept('-')) return negate(this.nested());
    if (lexer.accept('+')) return this.nested();
    if (lexer.accept('~') || (lexer.dialect.operatorWords.has('not') && lexer.acceptKeyword('not')))
      return this.combine('^', this.nested(), constantValue(-1));
    if (lexer.accept('!')) return negate(this.combine('==', this.nested(), constantValue(0)));
    return this.primary();
  }

  protected primary(): Value {
    const { lexer } = this;
    if (lexer.accept('(')) {
      const value = this.expression();
      lexer.expect(')');
      return value;
    }
    if (lexer.is(Token.Number)) return this.number();
    if (lexer.is(Token.String) && (lexer.text[0] === "'" || lexer.dialect.hasRawStrings)) {
      const bytes = lexer.string();
      if (bytes.length > 8) throw invalidExpression('this string is too long to be a number');
      return constantValue(
        (lexer.dialect.hasBigEndianStrings ? bytes : bytes.reverse()).reduce(
          (value, byte) => (value << 8n) | BigInt(byte),
          0n,
        ),
      );
    }
    if (!lexer.is(Token.Name) && !lexer.is(Token.String)) throw lexer.expected('a number or a name');
    return this.symbol();
  }

  /** The current token as an operator, if it could be one. */
  private operator(): string | undefined {
    const { lexer } = this;
    return lexer.is(Token.Punctuation) ? lexer.text : lexer.dialect.operatorWords.get(lexer.keyword);
  }

  private number(): Value {
    const { lexer } = this;
    let value: Value;
    if (lexer.dialect.hasNumberedLabels && /^\d+[bf]$/.test(lexer.text)) {
      value = symbolValue(this.context.findNumbered(lexer.text.slice(0, -1), lexer.text.endsWith('f')));
    } else {
      const integer = lexer.text.length > 70 ? 1n << 64n : lexer.dialect.parseInteger(lexer.text);
      if (integer === undefined) throw lexer.error('invalid-number', `'${lexer.text}' is not an integer`);
      if (integer >> 64n) throw lexer.error('invalid-number', 'this number does not fit in 64 bits');
      value = constantValue(integer);
    }
    lexer.next();
    return value;
  }

  private symbol(): Value {
    const { lexer, context } = this;
    const isHere = lexer.text === '.' || lexer.text === '$';
    const name = context.qualify(lexer.name());
    if (isHere) return symbolValue(context.here());
    const known = context.constants.get(name);
    return known ? fromImmediate(known) : context.symbolOperand(name);
  }

  private combine(operator: string, left: Value, right: Value): Value {
    if (operator === '+' || operator === '-') return add(this.context, left, operator === '-' ? negate(right) : right);
    if (operator === '*') return multiply(left, right);
    if (!isConstant(left) || !isConstant(right))
      throw invalidExpression(`'${operator}' needs constants that are known at this point`);
    return constantValue(fold(operator, left.constant, right.constant));
  }
}

/** Reads a constant, an address or a distance. */
export function parseImmediate(context: Context): Immediate {
  const plain = context.lexer.plainInteger();
  if (plain !== undefined) return immediate(plain);
  return context.toImmediate(new ExpressionParser(context).expression());
}

/** Reads a constant that is needed at once, such as a count. */
export function parseConstant(context: Context, least: number, most: number): number {
  const { lexer } = context;
  const start = lexer.mark();
  const { value, fixup } = parseImmediate(context);
  if (fixup) throw lexer.error('invalid-expression', 'expected a constant that is known at this point', start);
  if (value < least || value > most)
    throw lexer.error('out-of-range', `expected a number from ${least} to ${most}, but found ${value}`, start);
  return Number(value);
}

/** Reads a constant that is not negative. */
export function parseCount(context: Context): number {
  return parseConstant(context, 0, Number.MAX_SAFE_INTEGER);
}

/** Reads an alignment in bytes. 0 means 1. */
export function parseAlignment(context: Context): number {
  const start = context.lexer.mark();
  const alignment = parseConstant(context, 0, LARGEST_ALIGNMENT) || 1;
  if (alignment & (alignment - 1))
    throw context.lexer.error('invalid-alignment', 'an alignment must be a power of two', start);
  return alignment;
}
