import type { Immediate } from '@callframe/object';
import { MODIFIERS, type Modifier } from '../instructions/instruction.ts';
import type { Context } from './context.ts';
import { isTextbook } from './dialect.ts';
import { type Lexer, Token } from './lexer.ts';
import {
  add,
  constant,
  fromImmediate,
  invalidExpression,
  isConstant,
  multiply,
  negate,
  symbolValue,
  toImmediate,
  type Value,
} from './value.ts';

const DEEPEST_NESTING = 200;

/** Binary operators, loosest first. GNU as binds the bitwise ones tighter than sums; MASM and NASM do not. */
function precedences(...levels: string[]): Map<string, number> {
  return new Map(levels.flatMap((level, index) => level.split(' ').map((operator) => [operator, index + 1] as const)));
}

const INTEL_OPERATORS: Readonly<Record<string, string>> = {
  or: '|',
  xor: '^',
  and: '&',
  shl: '<<',
  shr: '>>',
  mod: '%',
};
let gnuOrder: Map<string, number> | undefined;
let nasmOrder: Map<string, number> | undefined;
let masmOrder: Map<string, number> | undefined;

function precedenceOf(operator: string, { dialect }: Lexer): number {
  gnuOrder ??= precedences('||', '&&', '== != <> < <= > >=', '+ -', '| & ^', '* / % << >>');
  nasmOrder ??= precedences('|', '^', '&', '<< >>', '+ -', '* / %');
  masmOrder ??= precedences('| ^', '&', '+ -', '* / % << >>');
  return (dialect === 'masm' ? masmOrder : isTextbook(dialect) ? nasmOrder : gnuOrder).get(operator) ?? 0;
}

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

/** The value of an integer as a dialect writes it, if the text is one. */
function parseInteger(text: string, textbook: boolean): bigint | undefined {
  if (/^(0|[1-9]\d*|0x[\da-f]+)$/i.test(text)) return BigInt(text);
  if (/^[\da-f]+h$/i.test(text)) return BigInt(`0x${text.slice(0, -1)}`);
  if (/^0b[01]+$/i.test(text)) return BigInt(text);
  if (!textbook) return /^0[0-7]+$/.test(text) ? BigInt(`0o${text}`) : undefined;
  if (/^[01]+b$/i.test(text)) return BigInt(`0b${text.slice(0, -1)}`);
  if (/^[0-7]+[oq]$/i.test(text)) return BigInt(`0o${text.slice(0, -1)}`);
  return /^\d+d?$/i.test(text) ? BigInt(text.replace(/d/i, '')) : undefined;
}

/** Parses expressions of constants and labels. */
export class ExpressionParser {
  protected readonly context: Context;
  protected readonly lexer: Lexer;
  private depth = 0;

  constructor(context: Context) {
    this.context = context;
    this.lexer = context.lexer;
  }

  expression(loosest: number = 1): Value {
    const { lexer } = this;
    let left = this.nested();
    for (;;) {
      const isWord = lexer.dialect !== 'att' && Object.hasOwn(INTEL_OPERATORS, lexer.keyword);
      // In Intel syntax, `8[rax]` is a sum.
      const isIndex = lexer.at('[');
      const operator = isWord ? INTEL_OPERATORS[lexer.keyword] : isIndex ? '+' : lexer.text;
      const precedence = isWord || lexer.is(Token.Punctuation) ? precedenceOf(operator, lexer) : 0;
      if (precedence < loosest) return left;
      if (!isIndex) lexer.next();
      left = this.combine(operator, left, this.expression(precedence + 1));
    }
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
    if (lexer.accept('~') || (lexer.dialect === 'masm' && lexer.acceptKeyword('not')))
      return this.combine('^', this.nested(), constant(-1));
    if (lexer.accept('!')) return negate(this.combine('==', this.nested(), constant(0)));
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
    if (lexer.is(Token.String) && (lexer.text[0] === "'" || isTextbook(lexer.dialect))) {
      const bytes = lexer.string();
      if (bytes.length > 8) throw invalidExpression('this string is too long to be a number');
      return constant(
        (lexer.dialect === 'masm' ? bytes : bytes.reverse()).reduce((value, byte) => (value << 8n) | BigInt(byte), 0n),
      );
    }
    if (!lexer.is(Token.Name) && !lexer.is(Token.String)) throw lexer.expected('a number or a name');
    return this.symbol();
  }

  private number(): Value {
    const { lexer } = this;
    const textbook = isTextbook(lexer.dialect);
    let value: Value;
    if (!textbook && /^\d+[bf]$/.test(lexer.text)) {
      value = symbolValue(this.context.findNumbered(lexer.text.slice(0, -1), lexer.text.endsWith('f')));
    } else {
      const integer = lexer.text.length > 70 ? 1n << 64n : parseInteger(lexer.text, textbook);
      if (integer === undefined) throw lexer.error('invalid-number', `'${lexer.text}' is not an integer`);
      if (integer >> 64n) throw lexer.error('invalid-number', 'this number does not fit in 64 bits');
      value = constant(integer);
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
    if (known) return fromImmediate(known);
    if (isTextbook(lexer.dialect) && /^(type|sizeof|lengthof)$/i.test(name) && context.variableSizes.has(lexer.text))
      return this.measure(name.toLowerCase());
    context.mentioned.add(name);
    if (lexer.acceptKeyword('wrt')) {
      if (!lexer.acceptKeyword('..plt')) throw lexer.error('unsupported-modifier', "only 'wrt ..plt' is supported");
      return symbolValue(name, 'plt');
    }
    if (!lexer.accept('@')) return symbolValue(name);
    const modifier = lexer.keyword as Modifier;
    if (!MODIFIERS.includes(modifier))
      throw lexer.error('unsupported-modifier', `@${lexer.text.trim()} is not supported`);
    lexer.next();
    return symbolValue(name, modifier);
  }

  /** MASM's operators on a variable: the size of an element, of all that its line declares, and their ratio. */
  private measure(operator: string): Value {
    const name = this.lexer.name();
    const [element = 1, whole = 0] = [this.context.variableSizes.get(name), this.context.variableExtents.get(name)];
    return constant(operator === 'type' ? element : operator === 'sizeof' ? whole : whole / element);
  }

  private combine(operator: string, left: Value, right: Value): Value {
    if (operator === '+' || operator === '-') return add(this.context, left, operator === '-' ? negate(right) : right);
    if (operator === '*') return multiply(left, right);
    if (!isConstant(left) || !isConstant(right))
      throw invalidExpression(`'${operator}' needs constants that are known at this point`);
    return constant(fold(operator, left.constant, right.constant));
  }
}

/** Reads a constant, an address or a distance. */
export function parseImmediate(context: Context): Immediate {
  return toImmediate(context, new ExpressionParser(context).expression());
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
