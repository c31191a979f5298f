import { type CompileError, compileError, type SourceRange } from '@callframe/ir/diagnostics';
import type { Dialect } from './dialect.ts';

export enum Token {
  Name,
  /** Anything that starts with a digit, so also `1b` and `0Ch`. */
  Number,
  String,
  Punctuation,
  EndOfStatement,
  EndOfFile,
}

/** A place that the lexer can return to. */
export interface Mark {
  readonly start: number;
  readonly line: number;
  readonly lineStart: number;
}

// The text has one character for each byte, so all above ASCII are parts of letters. C2 A0 is a no-break space.
const RARE_SPACE = /[\f\v]|\xc2\xa0/y;
const WORD = /(?:[\w.$]|(?!\xc2\xa0)[^\0-\x7f])+/y;
const WIDE_WORD = /(?:[\w.$@?]|(?!\xc2\xa0)[^\0-\x7f])+/y;
const REST_OF_LINE = /[^\r\n]*/y;
const BARE_ARGUMENT = /[^\s,;#]+/y;
const ESCAPED_STRING = /(["`])(?:(?!\1)[^\\\r\n]|\\.)*\1/y;
const RAW_STRING = /(["'])(?:(?!\1)[^\r\n]|\1\1)*\1/y;
const CHARACTER = /'(?:[^\\\r\n]|\\.)'?/y;
const OPERATOR = /<<|>>|[<>=!]=|<>|&&|\|\||[!-~]/y;
/** A small integer that all dialects read alike, and that no operator follows. */
const PLAIN_INTEGER = /(?:0x[\da-f]{1,8}|-?[1-9]\d{0,8}|0)(?=[\n,(]| \d)/y;
const ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };

/** Whether a character is one of `[\w.$]`. */
function isWordCharacter(code: number): boolean {
  const lower = code | 0x20;
  return (
    (lower >= 0x61 && lower <= 0x7a) ||
    (code >= 0x30 && code <= 0x39) ||
    code === 0x5f ||
    code === 0x2e ||
    code === 0x24
  );
}

/** The bytes that `rawText` stands for. */
export function rawBytes(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** Reads assembly a token at a time. Strings are bytes in any encoding; names are UTF-8. */
export class Lexer {
  /** A change applies from the next token on. */
  dialect: Dialect;
  readonly bytes: Uint8Array;
  /** The text, with one character for each byte. */
  readonly source: string;
  kind = Token.EndOfStatement;
  /** The current token as written, but a name is decoded. */
  text = '';
  /** The current token in lower case if it is a name, and otherwise empty. */
  keyword = '';
  readonly file: string;
  /** For text that a macro made, the place of the macro's use. Every range is then that one. */
  readonly site: SourceRange | undefined;
  private start: number;
  private end: number;
  private previousEnd = 0;
  private line = 1;
  private lineStart: number;

  constructor(source: string | Uint8Array, file: string, dialect: Dialect, site?: SourceRange) {
    const bytes = typeof source === 'string' ? new TextEncoder().encode(source) : source;
    // UTF-16 starts with FF FE or FE FF.
    if (bytes[0] + bytes[1] === 0xff + 0xfe)
      throw compileError('unsupported-encoding', 'this file is in UTF-16: save it as UTF-8', {
        file,
        line: 1,
        column: 1,
      });
    this.dialect = dialect;
    this.site = site;
    this.bytes = bytes;
    this.file = file;
    this.source = new TextDecoder('latin1').decode(bytes);
    this.start = this.source.startsWith('\xef\xbb\xbf') ? 3 : 0;
    this.end = this.start;
    this.lineStart = this.start;
  }

  get atEnd(): boolean {
    return this.kind >= Token.EndOfStatement;
  }

  is(kind: Token): boolean {
    return this.kind === kind;
  }

  at(punctuation: string): boolean {
    return this.kind === Token.Punctuation && this.text === punctuation;
  }

  accept(punctuation: string): boolean {
    const isThere = this.at(punctuation);
    if (isThere) this.next();
    return isThere;
  }

  acceptKeyword(keyword: string): boolean {
    const isThere = this.keyword === keyword;
    if (isThere) this.next();
    return isThere;
  }

  expect(punctuation: string): void {
    if (!this.accept(punctuation)) throw this.expected(`'${punctuation}'`);
  }

  /** Moves past the end of a statement, which must come next. */
  endStatement(): void {
    if (!this.atEnd) throw this.expected('the end of the statement');
    this.next();
  }

  /** Calls `item` for each of a list with commas between, which may be empty. */
  list(item: () => void): void {
    if (this.atEnd) return;
    do item();
    while (this.accept(','));
  }

  /** Reads a name, which may be in quotes. */
  name(): string {
    if (this.kind === Token.String && this.text.length > 2) return this.quotedText();
    if (this.kind !== Token.Name) throw this.expected('a name');
    const { text } = this;
    this.next();
    return text;
  }

  /** Reads up to a space or a comma, as the names of sections and floating-point numbers need. */
  bareArgument(): string {
    if (this.kind === Token.String) return this.quotedText();
    if (this.atEnd || this.at(',')) throw this.expected('an argument');
    this.end = this.start;
    this.match(BARE_ARGUMENT);
    const text = new TextDecoder().decode(this.bytes.subarray(this.start, this.end));
    this.next();
    return text;
  }

  /** Reads an expression that is only a small integer, as most are, without the cost of parsing one. */
  plainInteger(): number | undefined {
    PLAIN_INTEGER.lastIndex = this.start;
    if (!PLAIN_INTEGER.test(this.source)) return undefined;
    this.end = PLAIN_INTEGER.lastIndex;
    const value = Number(this.source.slice(this.start, this.end));
    this.next();
    return value;
  }

  /** A stretch of the source, with each byte as the character of that number. */
  rawText(start: number = 0, end: number = this.bytes.length): string {
    let text = '';
    for (let from = start; from < end; from += 4096)
      text += String.fromCharCode(...this.bytes.subarray(from, Math.min(end, from + 4096)));
    return text;
  }

  /** Reads to the end of the statement, and gives its raw text without any comment. */
  restOfStatement(): string {
    if (this.atEnd) return '';
    const { start } = this;
    while (!this.atEnd) this.next();
    return this.rawText(start, this.previousEnd);
  }

  /** The text of the line that the current token is on. */
  currentLine(): string {
    return new TextDecoder()
      .decode(this.bytes.subarray(this.lineStart, this.lineStart + 200))
      .split(/[\r\n]/)[0]
      .trim();
  }

  quotedText(): string {
    return new TextDecoder().decode(this.string());
  }

  string(): Uint8Array {
    if (this.kind !== Token.String) throw this.expected('a string');
    const { text, start } = this;
    const [quote] = text;
    const hasEscapes = quote === '`' || !this.dialect.hasRawStrings;
    const end = text.length > 2 || text[1] === quote ? text.length - Number(text.endsWith(quote)) : 2;
    const bytes: number[] = [];
    for (let index = 1; index < end; index++) {
      if (hasEscapes && text[index] === '\\') {
        const [sequence] = /^([0-7]{1,3}|[xX][\da-fA-F]+|.)/.exec(text.slice(index + 1, index + 20)) ?? ['\\'];
        if (/^[0-7]/.test(sequence)) bytes.push(Number.parseInt(sequence, 8));
        else if (sequence.length > 1) bytes.push(Number.parseInt(sequence.slice(1).slice(-2), 16));
        else bytes.push(ESCAPES[sequence] ?? this.bytes[start + index + 1]);
        index += sequence.length;
      } else {
        bytes.push(this.bytes[start + index]);
        if (text[index] === quote) index++;
      }
    }
    this.next();
    return Uint8Array.from(bytes);
  }

  mark(): Mark {
    return { start: this.start, line: this.line, lineStart: this.lineStart };
  }

  /** Makes the token at a mark the current one again. */
  reset({ start, line, lineStart }: Mark): void {
    this.end = start;
    this.line = line;
    this.lineStart = lineStart;
    this.text = '';
    this.next();
  }

  /** Runs `test` with the next token as the current one, and then comes back. */
  peek(test: () => boolean): boolean {
    const mark = this.mark();
    this.next();
    const result = test();
    this.reset(mark);
    return result;
  }

  /** Moves to the end of the line, whatever is on it. */
  skipLine(): void {
    if (this.kind === Token.EndOfFile || this.text === '\n') return;
    this.match(REST_OF_LINE);
    this.next();
  }

  /** The range from a mark to the last token read. Without a mark, the range of the current token. */
  range(from?: Mark): SourceRange {
    if (this.site) return this.site;
    const { start, line, lineStart } = from ?? this.mark();
    return {
      file: this.file,
      line,
      column: start - lineStart + 1,
      length: Math.max(1, (from ? this.previousEnd : this.end) - start),
    };
  }

  error(code: string, message: string, from?: Mark): CompileError {
    return compileError(code, message, this.range(from));
  }

  expected(what: string): CompileError {
    return this.error(
      'syntax-error',
      `expected ${what}, but found ${this.atEnd ? 'the end of the statement' : `'${this.text.slice(0, 40)}'`}`,
    );
  }

  next(): void {
    this.previousEnd = this.end;
    if (this.text === '\n') this.startLine(this.end);
    this.text = '';
    this.keyword = '';
    this.kind = Token.Punctuation;
    this.skipSpace();
    this.start = this.end;
    const first = this.source[this.start];
    const { hasRawStrings, hasDollarPrefix, hasWideNames } = this.dialect;
    if (first === undefined) {
      this.kind = Token.EndOfFile;
    } else if (first === '\n' || first === '\r' || first === ';') {
      this.end += this.source.startsWith('\r\n', this.start) ? 2 : 1;
      this.kind = Token.EndOfStatement;
      this.text = first === ';' ? ';' : '\n';
    } else if (first === '"' || first === "'" || (first === '`' && hasRawStrings)) {
      const pattern = hasRawStrings && first !== '`' ? RAW_STRING : first === "'" ? CHARACTER : ESCAPED_STRING;
      if (!this.take(Token.String, pattern)) throw this.error('syntax-error', 'this string has no closing quote');
    } else if ((first !== '$' || !hasDollarPrefix) && this.takeWord(hasWideNames)) {
      if (first >= '0' && first <= '9') this.kind = Token.Number;
      else this.keyword = this.text.toLowerCase();
    } else if (!this.take(Token.Punctuation, OPERATOR)) {
      throw this.error('syntax-error', `unexpected control character (byte ${this.bytes[this.start]})`);
    }
  }

  /** Reads a name or a number, if one starts here. Most are plain ASCII, which a loop reads faster than a pattern. */
  private takeWord(hasWideNames: boolean): boolean {
    const { source, start } = this;
    let end = start;
    while (isWordCharacter(source.charCodeAt(end))) end++;
    if (hasWideNames || source.charCodeAt(end) > 0x7f) {
      if (!this.take(Token.Name, hasWideNames ? WIDE_WORD : WORD)) return false;
      if (/[^\0-\x7f]/.test(this.text)) this.decodeName();
      return true;
    }
    if (end === start) return false;
    this.end = end;
    this.kind = Token.Name;
    this.text = source.slice(start, end);
    return true;
  }

  /** Decodes a name as UTF-8, and refuses the look-alike spaces, dashes and quotes that come with pasted text. */
  private decodeName(): void {
    this.text = new TextDecoder().decode(this.bytes.subarray(this.start, this.end));
    const stray = /[\p{Z}\p{Pd}\p{Pi}\p{Pf}\p{Cf}\u2212\ufffd]/u.exec(this.text)?.[0];
    if (stray === '\ufffd') throw this.error('syntax-error', 'this name is not valid UTF-8');
    if (stray) {
      const code = stray.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
      throw this.error('syntax-error', `unexpected character '${stray}' (U+${code}): retype it in ASCII`);
    }
  }

  private skipSpace(): void {
    for (;;) {
      const first = this.source[this.end];
      if (first === ' ' || first === '\t') {
        this.end++;
      } else if (first === '\n' || isWordCharacter(this.source.charCodeAt(this.end))) {
        return;
      } else if (this.startsLineComment(first)) {
        this.match(REST_OF_LINE);
      } else if (first === '/' && this.source[this.end + 1] === '*') {
        this.skipBlockComment();
      } else if (!this.match(RARE_SPACE)) {
        return;
      }
    }
  }

  private startsLineComment(first: string | undefined): boolean {
    if (first === undefined) return false;
    if (first === '/') return this.source[this.end + 1] === '/';
    return (
      this.dialect.commentMarkers.includes(first) ||
      (first === '#' && this.source.slice(this.lineStart, this.end).trim() === '')
    );
  }

  private skipBlockComment(): void {
    this.start = this.end;
    const close = this.source.indexOf('*/', this.start + 2);
    this.end = close < 0 ? this.source.length : close + 2;
    if (close < 0) throw this.error('syntax-error', 'this comment is never closed');
    for (const { index, 0: lineEnd } of this.source.slice(this.start, close).matchAll(/\r\n?|\n/g))
      this.startLine(this.start + index + lineEnd.length);
  }

  private startLine(offset: number): void {
    this.line++;
    this.lineStart = offset;
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.end;
    if (!pattern.test(this.source)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  private take(kind: Token, pattern: RegExp): boolean {
    if (!this.match(pattern)) return false;
    this.kind = kind;
    this.text = this.source.slice(this.start, this.end);
    return true;
  }
}
