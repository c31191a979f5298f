import { type CompileError, compileError, type SourceRange } from '../diagnostics/diagnostic.ts';
import { readInteger, unquoteBytes } from './spelling.ts';

const SPACE = /(?:[ \t\ufeff]+|;[^\r\n]*)*/y;
const TOKEN =
  /[@%$]?"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|[@%$][\w.$]+|<[^<>\r\n]*>|->|\.\.\.|[\w#-](?:[\w.-]|(?<=[eEpP])\+)*|\r\n?|[\s\S]/uy;

/** The tokens of IR text, one at a time. A line's end is the token `\n`, and the text's end the empty token. */
export class Scanner {
  token = '';
  /** Where the token starts in the text. */
  offset = 0;
  private end = 0;
  private lineStarts: number[] | undefined;

  constructor(
    private readonly text: string,
    readonly file: string,
  ) {
    this.take();
  }

  /** Moves on, and gives the token that was current. */
  take(): string {
    const taken = this.token;
    SPACE.lastIndex = this.end;
    SPACE.test(this.text);
    this.offset = SPACE.lastIndex;
    TOKEN.lastIndex = this.offset;
    this.end = TOKEN.test(this.text) ? TOKEN.lastIndex : this.offset;
    this.token = this.text[this.offset] === '\r' ? '\n' : this.text.slice(this.offset, this.end);
    return taken;
  }

  /** The first character of the token after this one. */
  peek(): string {
    SPACE.lastIndex = this.end;
    SPACE.test(this.text);
    return this.text.charAt(SPACE.lastIndex);
  }

  accept(token: string): boolean {
    if (this.token !== token) return false;
    this.take();
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) throw this.unexpected(`'${token}'`);
  }

  oneOf<Word extends string>(words: readonly Word[]): Word {
    if (!words.includes(this.token as Word)) throw this.unexpected(words.map((word) => `'${word}'`).join(' or '));
    return this.take() as Word;
  }

  skipBlankLines(): void {
    while (this.token === '\n') this.take();
  }

  endLine(): void {
    if (this.token !== '\n' && this.token !== '') throw this.unexpected('the end of the line');
    this.skipBlankLines();
  }

  /** Items between brackets and commas, which may run over several lines. */
  list<Item>(open: string, close: string, item: () => Item): Item[] {
    const items: Item[] = [];
    this.expect(open);
    do {
      this.skipBlankLines();
      if (this.token === close) break;
      items.push(item());
      this.skipBlankLines();
    } while (this.accept(','));
    this.expect(close);
    return items;
  }

  bigInteger(): bigint {
    const value = readInteger(this.token);
    if (value === undefined) throw this.unexpected('an integer');
    this.take();
    return value;
  }

  integer(least = 0, most = Number.MAX_SAFE_INTEGER): number {
    const { offset } = this;
    const value = Number(this.bigInteger());
    if (value < least || value > most) throw this.error(`this must be from ${least} to ${most}`, offset);
    return value;
  }

  alignment(): number {
    const { offset } = this;
    const value = this.integer(1, 2 ** 28);
    if (value & (value - 1)) throw this.error('an alignment must be a power of two', offset);
    return value;
  }

  bytes(skipped = 0): Uint8Array {
    if (this.token.length < 2 || this.token[skipped] !== '"') throw this.unexpected('a string');
    const bytes = unquoteBytes(this.token.slice(skipped));
    if (!bytes) throw this.error('an escape is \\n, \\t, \\", \\\\ or a backslash and two hexadecimal digits');
    this.take();
    return bytes;
  }

  string(skipped = 0): string {
    return new TextDecoder().decode(this.bytes(skipped));
  }

  /** A name without its sigil. */
  name(sigil: '@' | '%' | '$'): string {
    if (this.token.length < 2 || this.token[0] !== sigil) throw this.unexpected(`a name that starts with '${sigil}'`);
    return this.token[1] === '"' ? this.string(1) : this.take().slice(1);
  }

  unexpected(wanted: string): CompileError {
    const found =
      this.token === ''
        ? 'the end of the file'
        : this.token === '\n'
          ? 'the end of the line'
          : `'${this.token.slice(0, 40)}'`;
    return this.error(`expected ${wanted}, but found ${found}`);
  }

  error(message: string, offset = this.offset): CompileError {
    return compileError('ir-syntax', message, this.rangeAt(offset));
  }

  rangeAt(offset: number): SourceRange {
    this.lineStarts ??= Array.from(this.text.matchAll(/^\ufeff?|\r\n?|\n/g), (match) => match.index + match[0].length);
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.lineStarts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    const before = new TextEncoder().encode(this.text.slice(this.lineStarts[low], offset));
    return { file: this.file, line: low + 1, column: before.length + 1 };
  }
}
