/**
 * A recursive-descent parser. The files beside this one have a function for each rule, with its grammar above it:
 * `"x"` is a token, `a?` is optional, `a*` and `a+` repeat, and `strings` is one or more adjacent string literals.
 */

import { spellingOf } from '../preprocess/lexeme.ts';
import type { TokenStream } from '../preprocess/preprocessor.ts';
import { LIMITS } from '../source/limits.ts';
import { literalText } from '../source/quoted.ts';
import { ScopedTable } from '../source/scoped-table.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { punctuatorText, Token } from '../source/tokens.ts';
import { needsC23, type Unit } from '../source/unit.ts';
import { Pragmas } from './pragmas.ts';
import type { Name } from './syntax.ts';

/** Thrown after a syntax error has been reported, and caught where parsing can start again. */
const ABANDON = new Error('syntax error');

/** The parser's place in the tokens, and the one thing that it must know about names: which are types. */
export class Parser {
  readonly unit: Unit;
  readonly pragmas: Pragmas;
  /** True for a typedef name, false for an ordinary one. */
  readonly names: ScopedTable<boolean>;
  /** The kind of the current token. */
  kind: Token = Token.End;
  index = -1;
  private readonly lexemes: Int32Array;
  private readonly positions: Int32Array;
  private readonly kinds: Int32Array;
  private depth = 0;

  constructor(unit: Unit, stream: TokenStream, builtInTypes: readonly Spelling[]) {
    this.unit = unit;
    this.lexemes = stream.lexemes;
    this.positions = stream.positions;
    this.kinds = unit.spellings.kinds.items;
    this.pragmas = new Pragmas(unit, stream.marks);
    this.names = new ScopedTable(unit.spellings.count);
    for (const name of builtInTypes) this.names.set(name, true);
    this.names.enter();
    this.advance();
  }

  get position(): Position {
    return this.positions[this.index];
  }

  get spelling(): Spelling {
    return spellingOf(this.lexemes[this.index]);
  }

  get text(): string {
    return this.unit.spellings.text(this.spelling);
  }

  at(kind: Token): boolean {
    return this.kind === kind;
  }

  get previousPosition(): Position {
    return this.positions[this.index - 1];
  }

  advance(): void {
    if (this.index + 1 < this.lexemes.length) this.kind = this.kinds[spellingOf(this.lexemes[++this.index])];
  }

  peek(ahead: number): Token {
    return this.kinds[this.peekSpelling(ahead)];
  }

  accept(kind: Token): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: Token): void {
    if (!this.accept(kind)) this.fail(`'${punctuatorText(kind)}'`);
  }

  /** Expects the bracket that matches the one at `opening`. */
  close(kind: Token, opening: Position): void {
    if (this.accept(kind)) return;
    const remark = { message: `to match this '${punctuatorText(kind - 1)}'`, position: opening };
    this.complain(`'${punctuatorText(kind)}'`, remark);
    if (!this.at(Token.End)) throw ABANDON;
  }

  /** A semicolon that is missing from the end of a line is reported there, and parsing goes on as if it were not. */
  expectSemicolon(after: string): void {
    if (this.accept(Token.Semicolon)) return;
    const { sources, spellings, reporter } = this.unit;
    const previous = this.previousPosition;
    const endsLine = sources.locate(previous).line !== sources.locate(this.position).line;
    if (!endsLine && !this.at(Token.RightBrace)) this.fail("';'");
    const end = previous > 0 ? previous + spellings.length(spellingOf(this.lexemes[this.index - 1])) : previous;
    reporter.error(end, 'syntax', `expected ';' after ${after}`);
  }

  name(): Name {
    const { spelling, position } = this;
    if (!this.accept(Token.Identifier)) this.fail('a name');
    return { name: spelling, position };
  }

  strings(): Spelling[] {
    if (!this.at(Token.String)) this.fail('a string literal');
    const parts: Spelling[] = [];
    for (; this.at(Token.String); this.advance()) parts.push(this.spelling);
    return parts;
  }

  stringText(): string {
    const { position } = this;
    return literalText(this.unit, this.strings(), position);
  }

  isTypeName(ahead: number): boolean {
    return this.names.get(this.peekSpelling(ahead)) === true;
  }

  startsSpecifiers(ahead: number): boolean {
    const kind = ahead === 0 ? this.kind : this.peek(ahead);
    return kind >= Token.Typedef || (kind === Token.Identifier && this.isTypeName(ahead));
  }

  /** Bounds the depth of recursion. Every recursive rule calls this on entry, and `unnest` on exit. */
  nest(): void {
    if (++this.depth <= LIMITS.nesting) return;
    this.unit.reporter.fatal(
      this.position,
      'limit',
      `the program is nested more than ${LIMITS.nesting} levels deep here`,
    );
  }

  unnest(levels = 1): void {
    this.depth -= levels;
  }

  error(position: Position, message: string): void {
    this.unit.reporter.error(position, 'syntax', message);
  }

  /** Notes a GNU extension at the current token. */
  extension(what: string): void {
    this.unit.reporter.extension(this.position, `ISO C has no ${what}`);
  }

  needsC23(what: string): void {
    needsC23(this.unit, this.position, what);
  }

  skipExtensionKeywords(): void {
    while (this.accept(Token.Extension)) this.unit.reporter.allowsExtensions = true;
  }

  /** Reports what was expected instead of the current token. */
  complain(expected: string, remark?: { message: string; position: Position }): void {
    const { reporter } = this.unit;
    const text = this.text.length > 40 ? `${this.text.slice(0, 40)}…` : this.text;
    if (this.at(Token.Stray)) reporter.error(this.position, 'stray', describeStray(text));
    else {
      const place = this.at(Token.End) ? 'at the end of the file' : `before '${text}'`;
      reporter.error(this.position, 'syntax', `expected ${expected} ${place}`, remark);
    }
  }

  fail(expected: string): never {
    this.complain(expected);
    throw ABANDON;
  }

  refuse(position: Position, message: string): never {
    this.unit.reporter.error(position, 'unsupported', message);
    throw ABANDON;
  }

  /** Runs `rule`. If that meets a syntax error, skips the rest of the statement or declaration. */
  recovering<Result>(rule: (parser: Parser) => Result): Result | undefined {
    const { depth, index } = this;
    const scopeDepth = this.names.depth;
    try {
      return rule(this);
    } catch (thrown) {
      if (thrown !== ABANDON) throw thrown;
      this.depth = depth;
      while (this.names.depth > scopeDepth) this.names.leave();
      this.skipRest(index);
      return undefined;
    }
  }

  private peekSpelling(ahead: number): Spelling {
    return spellingOf(this.lexemes[Math.min(this.index + ahead, this.lexemes.length - 1)]);
  }

  private skipRest(start: number): void {
    let braces = 0;
    for (let index = start; index < this.index; index++) {
      const kind = this.kinds[spellingOf(this.lexemes[index])];
      braces += Number(kind === Token.LeftBrace) - Number(kind === Token.RightBrace);
    }
    const isFor = this.kinds[spellingOf(this.lexemes[start])] === Token.For;
    let isInHeader = isFor && braces === 0;
    while (!this.at(Token.End)) {
      const { kind } = this;
      if (kind === Token.RightBrace && braces <= 0 && this.index > start) return;
      this.advance();
      if (kind === Token.RightParenthesis) isInHeader = false;
      else if (kind === Token.LeftBrace) braces++;
      else if (kind === Token.RightBrace && --braces <= 0 && !this.at(Token.Else)) return;
      else if ((kind === Token.Semicolon || kind === Token.Stray) && braces <= 0 && !isInHeader && !this.at(Token.Else))
        return;
    }
  }
}

function describeStray(text: string): string {
  const quote = /^\w*(["'])/.exec(text)?.[1];
  if (quote) return `missing terminating ${quote} character`;
  const code = text.charCodeAt(0);
  return code > 32 && code < 127 ? `stray '${text}' in the program` : `stray byte ${code} in the program`;
}
