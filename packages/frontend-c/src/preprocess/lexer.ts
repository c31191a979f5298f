import { isUniversalCharacter } from '../source/quoted.ts';
import type { Position } from '../source/source-map.ts';
import type { SourceText } from '../source/source-text.ts';
import { hashStep, type Spelling, type Spellings } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import type { Unit } from '../source/unit.ts';
import { Flag, type Lexeme, lexemeOf, spellingOf, type TokenList } from './lexeme.ts';

enum Byte {
  Tab = 9,
  LineFeed = 10,
  CarriageReturn = 13,
  Space = 32,
  Bang = 33,
  Quote = 34,
  Hash = 35,
  Dollar = 36,
  Percent = 37,
  Ampersand = 38,
  Apostrophe = 39,
  LeftParenthesis = 40,
  RightParenthesis = 41,
  Star = 42,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Eight = 56,
  Nine = 57,
  Colon = 58,
  Semicolon = 59,
  Less = 60,
  Equal = 61,
  Greater = 62,
  Question = 63,
  UpperL = 76,
  UpperU = 85,
  LeftBracket = 91,
  Backslash = 92,
  RightBracket = 93,
  Caret = 94,
  LowerE = 101,
  LowerP = 112,
  LowerU = 117,
  LeftBrace = 123,
  Bar = 124,
  RightBrace = 125,
  Tilde = 126,
}

const LOWER_CASE_BIT = 32;

/** 1 for each byte that may continue an identifier. Every byte above ASCII may; the parser checks the characters later. */
const WORD_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /[\w$]/.test(String.fromCharCode(byte))),
);

export function isWordByte(byte: number): boolean {
  return WORD_BYTES[byte] === 1;
}

function isDigit(byte: number): boolean {
  return byte >= Byte.Zero && byte <= Byte.Nine;
}

/** Splits one file into preprocessing tokens (C11 6.4). */
export class Lexer {
  /** The position of the token that `next` returned last. */
  position: Position = 0;
  /** While this is set, `next` stops at the end of the line and keeps returning `Newline`. */
  inDirective = false;
  private offset = 0;
  private flags: number = Flag.Spacing;
  private readonly unit: Unit;
  private readonly spellings: Spellings;
  private readonly bytes: Uint8Array;
  private readonly end: number;
  private readonly base: Position;

  constructor(unit: Unit, text: Pick<SourceText, 'bytes' | 'end'>, base: Position) {
    this.unit = unit;
    this.spellings = unit.spellings;
    this.bytes = text.bytes;
    this.end = text.end;
    this.base = base;
  }

  /** Where the next token will be looked for. */
  get here(): Position {
    return this.base + this.offset;
  }

  /** Goes on from an offset in the middle or at the end of a line. */
  moveTo(offset: number): void {
    this.offset = offset;
    this.flags = 0;
  }

  /** Within a directive, the tokens up to its `Newline`. */
  restOfLine(): TokenList {
    const line: TokenList = [];
    for (let lexeme = this.next(); spellingOf(lexeme) > Token.Newline; lexeme = this.next())
      line.push(lexeme, this.position);
    return line;
  }

  next(): Lexeme {
    const { bytes } = this;
    let flags = this.flags;
    let at = this.offset;
    let byte = bytes[at];
    for (; ; byte = bytes[at]) {
      if (byte > Byte.Space) {
        if (byte !== Byte.Slash) break;
        const after = this.skipComment(at);
        if (after === at) break;
        at = after;
      } else if (byte === Byte.Space) at++;
      else if (byte === Byte.LineFeed) {
        if (this.inDirective) return this.mark(Token.Newline, at, at);
        flags |= Flag.LineStart;
        at++;
      } else if (byte >= Byte.Tab && byte <= Byte.CarriageReturn) at++;
      else if (at >= this.end) return this.mark(Token.End, at, at - 1);
      else break;
      flags |= Flag.SpaceBefore;
    }
    this.position = this.base + at;
    this.flags = 0;
    if (WORD_BYTES[byte] === 1 && (byte !== Byte.Dollar || !this.unit.dialect.isAssembly))
      return lexemeOf(isDigit(byte) ? this.number(at) : this.word(at)) | flags;
    this.offset = at + 1;
    const spelling = this.punctuator(at, byte);
    if (flags & Flag.LineStart && this.spellings.kind(spelling) === Token.Hash) return lexemeOf(Token.Directive);
    return lexemeOf(spelling) | flags;
  }

  /** Reads `<name>` if it comes next. */
  angledName(): string | undefined {
    const { bytes } = this;
    let start = this.offset;
    while (bytes[start] === Byte.Space || bytes[start] === Byte.Tab) start++;
    if (bytes[start] !== Byte.Less) return undefined;
    let end = start;
    while (bytes[end] !== Byte.Greater && bytes[end] !== Byte.LineFeed) end++;
    if (bytes[end] !== Byte.Greater) return undefined;
    this.position = this.base + start;
    this.offset = end + 1;
    return new TextDecoder().decode(bytes.subarray(start + 1, end));
  }

  /** Passes over lines that a conditional leaves out. Returns `Directive` or `End`. */
  skipToDirective(): Token {
    const { bytes, end } = this;
    let at = this.offset;
    let atLineStart = false;
    while (at < end) {
      const byte = bytes[at];
      if (byte <= Byte.Space) {
        if (byte === Byte.LineFeed) atLineStart = true;
        at++;
      } else if (byte === Byte.Slash && (bytes[at + 1] === Byte.Star || bytes[at + 1] === Byte.Slash)) {
        at = this.skipComment(at);
      } else if (atLineStart && (byte === Byte.Hash || (byte === Byte.Percent && bytes[at + 1] === Byte.Colon))) {
        this.offset = at + (byte === Byte.Hash ? 1 : 2);
        return Token.Directive;
      } else {
        atLineStart = false;
        at = byte === Byte.Quote || byte === Byte.Apostrophe ? Math.abs(this.quotationEnd(at)) : at + 1;
      }
    }
    this.offset = end;
    return Token.End;
  }

  private mark(kind: Token, offset: number, shownAt: number): Lexeme {
    this.offset = offset;
    this.position = this.base + shownAt;
    return lexemeOf(kind);
  }

  /** Returns the offset after the comment at `start`, or `start` if there is none. */
  private skipComment(start: number): number {
    const { bytes } = this;
    if (bytes[start + 1] === Byte.Slash) return bytes.indexOf(Byte.LineFeed, start);
    if (bytes[start + 1] !== Byte.Star) return start;
    for (let at = bytes.indexOf(Byte.Slash, start + 3); at >= 0; at = bytes.indexOf(Byte.Slash, at + 1)) {
      if (bytes[at - 1] === Byte.Star) return at + 1;
    }
    this.unit.reporter.error(this.base + start, 'unterminated-comment', "this comment has no closing '*/'");
    return this.end - 1;
  }

  private word(start: number): Spelling {
    const { bytes } = this;
    let hash = 0;
    let at = start;
    let byte = bytes[at];
    while (WORD_BYTES[byte] === 1) {
      hash = hashStep(hash, byte);
      byte = bytes[++at];
    }
    if ((byte === Byte.Quote || byte === Byte.Apostrophe) && this.isEncodingPrefix(start, at))
      return this.quotation(start, at);
    if (byte === Byte.Backslash) return this.wordWithEscapes(start);
    this.offset = at;
    return this.spellings.intern(bytes, start, at, hash, Token.Identifier);
  }

  /** `\u00e9` in an identifier is the same as the letter itself. */
  private wordWithEscapes(start: number): Spelling {
    const { bytes } = this;
    const word: number[] = [];
    let at = start;
    for (;;) {
      while (isWordByte(bytes[at])) word.push(bytes[at++]);
      const escaped = /^\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8}))/.exec(
        String.fromCharCode(...bytes.subarray(at, at + 10)),
      );
      const point = escaped ? Number.parseInt(escaped[1] ?? escaped[2], 16) : 0;
      if (!escaped || point < 128 || !isUniversalCharacter(point)) break;
      word.push(...new TextEncoder().encode(String.fromCodePoint(point)));
      at += escaped[0].length;
    }
    if (at === start) return this.take(start, start + 1, Token.Stray);
    this.offset = at;
    return this.spellings.ofBytes(Uint8Array.from(word), 0, word.length, Token.Identifier);
  }

  private isEncodingPrefix(start: number, end: number): boolean {
    const first = this.bytes[start];
    if (end - start === 1) return first === Byte.UpperL || first === Byte.UpperU || first === Byte.LowerU;
    return end - start === 2 && first === Byte.LowerU && this.bytes[start + 1] === Byte.Eight;
  }

  private number(start: number): Spelling {
    const { bytes } = this;
    let at = start + 1;
    for (; ; at++) {
      const byte = bytes[at];
      if (WORD_BYTES[byte] === 1 || byte === Byte.Dot) continue;
      if (byte === Byte.Plus || byte === Byte.Minus) {
        const letter = bytes[at - 1] | LOWER_CASE_BIT;
        if (letter === Byte.LowerE || letter === Byte.LowerP) continue;
      }
      if (byte !== Byte.Apostrophe || !this.isDigitSeparator(at)) break;
    }
    return this.take(start, at, Token.Number);
  }

  private isDigitSeparator(at: number): boolean {
    return (this.unit.dialect.year ?? 2023) === 2023 && /[\da-f]/i.test(String.fromCharCode(this.bytes[at + 1]));
  }

  /** The offset after the closing quote; if the line ends first, the negated offset of that end. */
  private quotationEnd(opening: number): number {
    const { bytes } = this;
    const quote = bytes[opening];
    for (let at = opening + 1; ; at++) {
      const byte = bytes[at];
      if (byte === quote) return at + 1;
      if (byte === Byte.LineFeed) return -at;
      if (byte === Byte.Backslash && bytes[at + 1] !== Byte.LineFeed) at++;
    }
  }

  private quotation(start: number, opening: number): Spelling {
    const end = this.quotationEnd(opening);
    if (end < 0) return this.take(start, -end, Token.Stray);
    return this.take(start, end, this.bytes[opening] === Byte.Quote ? Token.String : Token.Character);
  }

  private take(start: number, end: number, kind: Token): Spelling {
    this.offset = end;
    return this.spellings.ofBytes(this.bytes, start, end, kind);
  }

  private accept(byte: Byte): boolean {
    if (this.bytes[this.offset] !== byte) return false;
    this.offset++;
    return true;
  }

  private orAssign(plain: Token): Token {
    return this.accept(Byte.Equal) ? plain - Token.Star + Token.StarAssign : plain;
  }

  /** Digraphs keep their own spelling, for `#` and for preprocessed output. */
  private digraph(start: number): Spelling {
    return this.take(start, this.offset, Token.Stray);
  }

  private punctuator(start: number, byte: Byte): Spelling {
    const { bytes } = this;
    switch (byte) {
      case Byte.LeftParenthesis:
        return Token.LeftParenthesis;
      case Byte.RightParenthesis:
        return Token.RightParenthesis;
      case Byte.LeftBracket:
        return Token.LeftBracket;
      case Byte.RightBracket:
        return Token.RightBracket;
      case Byte.LeftBrace:
        return Token.LeftBrace;
      case Byte.RightBrace:
        return Token.RightBrace;
      case Byte.Semicolon:
        return Token.Semicolon;
      case Byte.Comma:
        return Token.Comma;
      case Byte.Question:
        return Token.Question;
      case Byte.Tilde:
        return Token.Tilde;
      case Byte.Colon:
        return this.accept(Byte.Greater) ? this.digraph(start) : Token.Colon;
      case Byte.Hash:
        return this.accept(Byte.Hash) ? Token.HashHash : Token.Hash;
      case Byte.Bang:
        return this.accept(Byte.Equal) ? Token.NotEqual : Token.Bang;
      case Byte.Equal:
        return this.accept(Byte.Equal) ? Token.Equal : Token.Assign;
      case Byte.Star:
        return this.orAssign(Token.Star);
      case Byte.Slash:
        return this.orAssign(Token.Slash);
      case Byte.Caret:
        return this.orAssign(Token.Caret);
      case Byte.Plus:
        return this.accept(Byte.Plus) ? Token.Increment : this.orAssign(Token.Plus);
      case Byte.Minus:
        if (this.accept(Byte.Greater)) return Token.Arrow;
        return this.accept(Byte.Minus) ? Token.Decrement : this.orAssign(Token.Minus);
      case Byte.Ampersand:
        return this.accept(Byte.Ampersand) ? Token.And : this.orAssign(Token.Ampersand);
      case Byte.Bar:
        return this.accept(Byte.Bar) ? Token.Or : this.orAssign(Token.Bar);
      case Byte.Less:
        if (this.accept(Byte.Less)) return this.orAssign(Token.ShiftLeft);
        if (this.accept(Byte.Colon) || this.accept(Byte.Percent)) return this.digraph(start);
        return this.accept(Byte.Equal) ? Token.LessEqual : Token.Less;
      case Byte.Greater:
        if (this.accept(Byte.Greater)) return this.orAssign(Token.ShiftRight);
        return this.accept(Byte.Equal) ? Token.GreaterEqual : Token.Greater;
      case Byte.Percent:
        if (!this.accept(Byte.Colon))
          return this.accept(Byte.Greater) ? this.digraph(start) : this.orAssign(Token.Percent);
        if (bytes[start + 2] === Byte.Percent && bytes[start + 3] === Byte.Colon) this.offset += 2;
        return this.digraph(start);
      case Byte.Dot:
        if (isDigit(bytes[start + 1])) return this.number(start);
        if (bytes[start + 1] !== Byte.Dot || bytes[start + 2] !== Byte.Dot) return Token.Dot;
        this.offset += 2;
        return Token.Ellipsis;
      case Byte.Quote:
      case Byte.Apostrophe:
        return this.quotation(start, start);
      case Byte.Backslash:
        return this.wordWithEscapes(start);
      default:
        return this.take(start, start + 1, Token.Stray);
    }
  }
}
