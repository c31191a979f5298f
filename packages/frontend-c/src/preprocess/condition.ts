import { LIMITS } from '../source/limits.ts';
import { readNumber } from '../source/numbers.ts';
import { applyExactly } from '../source/operators.ts';
import { type CharacterWidths, characterValue } from '../source/quoted.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { binaryPrecedence, punctuatorText, Token } from '../source/tokens.ts';
import type { Expander } from './expander.ts';
import { spellingOf, type TokenList } from './lexeme.ts';

/** An `intmax_t` or a `uintmax_t`. */
interface Operand {
  readonly value: bigint;
  readonly isUnsigned: boolean;
}

function operand(value: bigint, isUnsigned: boolean): Operand {
  return { value: isUnsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value), isUnsigned };
}

function truth(holds: boolean): Operand {
  return { value: holds ? 1n : 0n, isUnsigned: false };
}

/** Evaluates the expression of an `#if` (C11 6.10.1). One with an error in it is 0. */
export function evaluateCondition(expander: Expander, line: TokenList, end: Position, widths: CharacterWidths): bigint {
  expander.pushList(line, end);
  return new Condition(expander, widths).evaluate();
}

class Condition {
  private readonly expander: Expander;
  private readonly widths: CharacterWidths;
  private current: Spelling = Token.Newline;
  private failed = false;
  private depth = 0;

  constructor(expander: Expander, widths: CharacterWidths) {
    this.expander = expander;
    this.widths = widths;
  }

  evaluate(): bigint {
    this.advance();
    const { value } = this.expression(true);
    if (this.current !== Token.End) this.fail(`expected an operator before '${this.text()}'`);
    return this.failed ? 0n : value;
  }

  private text(): string {
    return this.expander.unit.spellings.text(this.current);
  }

  private advance(expands = true): void {
    if (this.current !== Token.End) this.current = spellingOf(expands ? this.expander.next() : this.expander.read());
  }

  private accept(kind: Token, expands = true): boolean {
    if (this.current !== kind) return false;
    this.advance(expands);
    return true;
  }

  private expect(kind: Token): void {
    if (!this.accept(kind)) this.fail(`expected '${punctuatorText(kind)}'`);
  }

  /** Drops the rest of the line, which ends every rule. */
  private fail(message: string, position = this.expander.position): Operand {
    if (!this.failed) this.expander.unit.reporter.error(position, 'invalid-condition', `${message} in #if`);
    this.failed = true;
    while (this.current !== Token.End) this.advance(false);
    return truth(false);
  }

  /**
   *     expression = conditional ("," conditional)*
   *
   * `isLive` is false in an operand that `&&`, `||` or `?:` passes over.
   */
  private expression(isLive: boolean): Operand {
    let result = this.conditional(isLive);
    while (this.accept(Token.Comma)) result = this.conditional(isLive);
    return result;
  }

  /** conditional = binary ("?" expression ":" conditional)? */
  private conditional(isLive: boolean): Operand {
    const condition = this.binary(1, isLive);
    if (!this.accept(Token.Question) || !this.nest()) return condition;
    const holds = condition.value !== 0n;
    const whenTrue = this.expression(isLive && holds);
    this.expect(Token.Colon);
    const whenFalse = this.conditional(isLive && !holds);
    this.depth--;
    return operand((holds ? whenTrue : whenFalse).value, whenTrue.isUnsigned || whenFalse.isUnsigned);
  }

  private nest(): boolean {
    if (++this.depth > LIMITS.nesting) this.fail(`nesting deeper than ${LIMITS.nesting}`);
    return !this.failed;
  }

  /** binary = unary (operator unary)*, with operators of at least the `lowest` precedence */
  private binary(lowest: number, isLive: boolean): Operand {
    if (!this.nest()) return truth(false);
    let left = this.unary(isLive);
    while (binaryPrecedence(this.current) >= lowest) {
      const operator = this.current;
      const { position } = this.expander;
      this.advance();
      const isDecided = left.value === 0n ? operator === Token.And : operator === Token.Or;
      const right = this.binary(binaryPrecedence(operator) + 1, isLive && !isDecided);
      const dividesByZero = right.value === 0n && (operator === Token.Slash || operator === Token.Percent);
      if (!dividesByZero) left = apply(operator, left, right);
      else if (isLive) this.fail('division by zero', position);
    }
    this.depth--;
    return left;
  }

  /** unary = ("+" | "-" | "~" | "!")* primary */
  private unary(isLive: boolean): Operand {
    const operators: Token[] = [];
    while ([Token.Plus, Token.Minus, Token.Tilde, Token.Bang].includes(this.current)) {
      operators.push(this.current);
      this.advance();
    }
    return operators.reduceRight(({ value, isUnsigned }, operator) => {
      if (operator === Token.Bang) return truth(value === 0n);
      return operand(operator === Token.Tilde ? ~value : operator === Token.Minus ? -value : value, isUnsigned);
    }, this.primary(isLive));
  }

  /** primary = "(" expression ")" | number | character | defined | name */
  private primary(isLive: boolean): Operand {
    const { unit, position } = this.expander;
    if (this.accept(Token.LeftParenthesis)) {
      const inner = this.expression(isLive);
      this.expect(Token.RightParenthesis);
      return inner;
    }
    const kind = unit.spellings.kind(this.current);
    let result: Operand;
    if (kind === Token.Number) result = this.number();
    else if (kind === Token.Character)
      result = operand(characterValue(unit, this.current, position, this.widths), false);
    else if (kind < Token.Identifier) return this.fail('expected a value');
    else if (this.text() === 'defined') return this.defined();
    else {
      const isKeyword = /^(true|false)$/.test(this.text()) && (unit.dialect.year ?? 2023) === 2023;
      if (isLive && !isKeyword) unit.reporter.warning(position, 'undef', `'${this.text()}' is not defined, so it is 0`);
      result = truth(isKeyword && this.text() === 'true');
    }
    const name = this.text();
    this.advance();
    if (kind >= Token.Identifier && this.current === Token.LeftParenthesis) {
      return this.fail(`function-like macro '${name}' is not defined`, position);
    }
    return result;
  }

  private number(): Operand {
    const literal = readNumber(this.text());
    if (literal.kind === 'integer') return operand(literal.value, literal.isUnsigned || literal.value >> 63n !== 0n);
    return this.fail(literal.kind === 'invalid' ? literal.message : 'a constant that is not an integer');
  }

  /** defined = "defined" (name | "(" name ")") */
  private defined(): Operand {
    this.advance(false);
    const isParenthesized = this.accept(Token.LeftParenthesis, false);
    if (this.expander.unit.spellings.kind(this.current) < Token.Identifier)
      return this.fail("expected a name after 'defined'");
    const isDefined = this.expander.macro(this.current) !== undefined;
    this.advance();
    if (isParenthesized) this.expect(Token.RightParenthesis);
    return truth(isDefined);
  }
}

function apply(operator: Token, left: Operand, right: Operand): Operand {
  if (operator === Token.ShiftLeft || operator === Token.ShiftRight) {
    const count = right.value > 64n ? 64n : right.value < -64n ? -64n : right.value;
    return operand(operator === Token.ShiftLeft ? left.value << count : left.value >> count, left.isUnsigned);
  }
  const isUnsigned = left.isUnsigned || right.isUnsigned;
  const result = applyExactly(operator, operand(left.value, isUnsigned).value, operand(right.value, isUnsigned).value);
  return typeof result === 'boolean' ? truth(result) : operand(result, isUnsigned);
}
