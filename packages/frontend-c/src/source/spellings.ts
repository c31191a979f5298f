import { type Dialect, keywordsOf } from './dialect.ts';
import { IntList } from './int-list.ts';
import { DIGRAPHS, PUNCTUATORS, Token } from './tokens.ts';

/**
 * The interned text of a token: equal texts have equal numbers. For a punctuator, and for a marker such as `End`,
 * the number equals its `Token`. 0 also serves as "no name".
 */
export type Spelling = number;

export const NO_NAME: Spelling = 0;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Adds one byte to the hash that `Spellings.intern` expects. The hash of the empty text is 0. */
export function hashStep(hash: number, byte: number): number {
  return (Math.imul(hash, 31) + byte) | 0;
}

/** Every distinct token text of a translation unit. Strings are made only for the few that someone asks to read. */
export class Spellings {
  readonly kinds = new IntList();
  private readonly hashes = new IntList();
  /** Spelling `n` is the bytes of `arena` from `starts[n]` to `starts[n + 1]`. */
  private readonly starts = new IntList();
  private arena = new Uint8Array(1 << 14);
  private readonly texts: (string | undefined)[] = [];
  /** A hash table with open addressing, in which 0 marks an empty slot. */
  private table = new Int32Array(1 << 12);
  private shift = 32 - 12;

  constructor(dialect: Dialect) {
    this.starts.push(0);
    for (let mark = Token.End; mark < Token.LeftParenthesis; mark++) this.add(this.arena, 0, 0, 0, mark);
    for (const [index, text] of PUNCTUATORS.entries()) this.of(text, Token.LeftParenthesis + index);
    for (const [text, kind] of [...Object.entries(DIGRAPHS), ...keywordsOf(dialect)]) this.of(text, kind);
  }

  get count(): number {
    return this.kinds.length;
  }

  kind(spelling: Spelling): Token {
    return this.kinds.items[spelling];
  }

  bytes(spelling: Spelling): Uint8Array {
    return this.arena.subarray(this.starts.items[spelling], this.starts.items[spelling + 1]);
  }

  length(spelling: Spelling): number {
    return this.starts.items[spelling + 1] - this.starts.items[spelling];
  }

  text(spelling: Spelling): string {
    let text = this.texts[spelling];
    if (text === undefined) {
      text = decoder.decode(this.bytes(spelling));
      this.texts[spelling] = text;
    }
    return text;
  }

  of(text: string, kind: Token = Token.Identifier): Spelling {
    const bytes = encoder.encode(text);
    return this.ofBytes(bytes, 0, bytes.length, kind);
  }

  ofBytes(bytes: Uint8Array, start: number, end: number, kind: Token): Spelling {
    let hash = 0;
    for (let at = start; at < end; at++) hash = hashStep(hash, bytes[at]);
    return this.intern(bytes, start, end, hash, kind);
  }

  /** Finds or adds a text. `kind` is used only if the text is new. */
  intern(bytes: Uint8Array, start: number, end: number, hash: number, kind: Token): Spelling {
    const { table, arena } = this;
    const starts = this.starts.items;
    const length = end - start;
    let place = this.placeOf(hash);
    for (let found = table[place]; found !== 0; found = table[place]) {
      const from = starts[found];
      if (starts[found + 1] - from === length) {
        let same = 0;
        while (same < length && arena[from + same] === bytes[start + same]) same++;
        if (same === length) return found;
      }
      place = (place + 1) & (table.length - 1);
    }
    const spelling = this.add(bytes, start, end, hash, kind);
    table[place] = spelling;
    if (spelling * 2 > table.length) this.rehash();
    return spelling;
  }

  private placeOf(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> this.shift;
  }

  private add(bytes: Uint8Array, start: number, end: number, hash: number, kind: Token): Spelling {
    let used = this.starts.items[this.count];
    if (used + end - start > this.arena.length) {
      const grown = new Uint8Array((used + end - start) * 2);
      grown.set(this.arena);
      this.arena = grown;
    }
    for (let at = start; at < end; at++) this.arena[used++] = bytes[at];
    this.starts.push(used);
    this.hashes.push(hash);
    this.kinds.push(kind);
    return this.texts.push(undefined) - 1;
  }

  private rehash(): void {
    const table = new Int32Array(this.table.length * 4);
    this.table = table;
    this.shift -= 2;
    for (let spelling = Token.LeftParenthesis; spelling < this.count; spelling++) {
      let place = this.placeOf(this.hashes.items[spelling]);
      while (table[place] !== 0) place = (place + 1) & (table.length - 1);
      table[place] = spelling;
    }
  }
}
