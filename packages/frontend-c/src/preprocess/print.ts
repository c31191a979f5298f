import { quote } from '../source/quoted.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import type { Unit } from '../source/unit.ts';
import type { Expander } from './expander.ts';
import { Flag, spellingOf } from './lexeme.ts';
import { isWordByte } from './lexer.ts';
import type { Mark, TokenStream } from './preprocessor.ts';

/** A gap of more lines than this becomes a line marker. */
const LONGEST_GAP = 8;
/** Pairs of characters that would be read as, or as the start of, one token. */
const JOINING = /^(\+\+|--|->|<<|>>|&&|\|\||##|\/[/*]|\.[.\d]|<[:%]|[:%]>|%:|:%|[-+*/%&|^<>=!]=)$/;

/** Writes tokens as text that reads back as the same tokens, on the same lines. */
export function printTokens(unit: Unit, stream: TokenStream, hasLineMarkers: boolean): Uint8Array {
  return new Printer(unit, hasLineMarkers).print(stream);
}

/** Every macro, as `#define` lines. */
export function printMacros({ spellings }: Unit, expander: Expander): Uint8Array {
  const lines = expander.definitions().map(([name, { compute, parameters, isVariadic, body }]) => {
    const names = parameters?.map((parameter) => spellings.text(parameter)).join(',');
    const head = names === undefined ? '' : `(${isVariadic ? `${names.replace('__VA_ARGS__', '')}...` : names})`;
    const text = body.map((lexeme) => (lexeme & Flag.SpaceBefore ? ' ' : '') + spellings.text(spellingOf(lexeme)));
    return compute ? '' : `#define ${spellings.text(name)}${head} ${text.join('')}\n`;
  });
  return new TextEncoder().encode(lines.join(''));
}

class Printer {
  private readonly unit: Unit;
  private readonly hasLineMarkers: boolean;
  private bytes = new Uint8Array(1 << 16);
  private length = 0;
  private file = '';
  private line = 0;
  /** The last token of the current line, or `End` if it has none. */
  private previous: Spelling = Token.End;

  constructor(unit: Unit, hasLineMarkers: boolean) {
    this.unit = unit;
    this.hasLineMarkers = hasLineMarkers;
  }

  print({ lexemes, positions, marks }: TokenStream): Uint8Array {
    let mark = 0;
    for (const [index, lexeme] of lexemes.entries()) {
      while (marks[mark]?.index === index) this.printMark(marks[mark++]);
      const spelling = spellingOf(lexeme);
      if (spelling === Token.End) break;
      if (lexeme & Flag.LineStart || this.previous === Token.End) {
        this.write(' '.repeat(this.moveTo(positions[index]) - 1 || Number(spelling === Token.Hash)));
      } else if (lexeme & Flag.SpaceBefore || this.wouldJoin(spelling)) this.write(' ');
      this.writeBytes(this.unit.spellings.bytes(spelling));
      this.previous = spelling;
    }
    this.endLine();
    return this.bytes.subarray(0, this.length);
  }

  private printMark({ kind, position, text }: Mark): void {
    if (kind !== 'pragma') this.marker(position, text);
    else {
      this.moveTo(position);
      this.write(`#pragma ${text}\n`);
      this.line++;
    }
  }

  /** Starts the line of `position`, and returns its column. */
  private moveTo(position: Position): number {
    const { file, line, column } = this.unit.sources.locate(position);
    this.endLine();
    const gap = line - this.line;
    if (file !== this.file || gap < 0 || gap > LONGEST_GAP) this.marker(position, '');
    else if (this.hasLineMarkers) this.write('\n'.repeat(gap));
    this.line = line;
    return column;
  }

  private marker(position: Position, flag: string): void {
    const { sources } = this.unit;
    const { file, line } = sources.locate(position);
    this.endLine();
    const parts = ['#', String(line), quote(file), flag, sources.isSystem(position) ? '3' : ''];
    if (this.hasLineMarkers) this.write(`${parts.filter(Boolean).join(' ')}\n`);
    this.file = file;
    this.line = line;
  }

  private endLine(): void {
    if (this.previous === Token.End) return;
    this.write('\n');
    this.line++;
    this.previous = Token.End;
  }

  private wouldJoin(next: Spelling): boolean {
    const { spellings } = this.unit;
    const last = this.bytes[this.length - 1];
    const first = spellings.bytes(next)[0];
    const pair = String.fromCharCode(last, first);
    if (spellings.kind(this.previous) === Token.Number) return isWordByte(first) || /^(.[.']|[eEpP][-+])$/.test(pair);
    if (!isWordByte(last) || spellings.kind(this.previous) === Token.Stray) return JOINING.test(pair);
    return isWordByte(first) || (/["']$/.test(pair) && /^(L|u8?|U)$/.test(spellings.text(this.previous)));
  }

  private write(text: string): void {
    this.writeBytes(new TextEncoder().encode(text));
  }

  private writeBytes(bytes: Uint8Array): void {
    if (this.length + bytes.length > this.bytes.length) {
      const grown = new Uint8Array(2 * (this.length + bytes.length));
      grown.set(this.bytes);
      this.bytes = grown;
    }
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }
}
