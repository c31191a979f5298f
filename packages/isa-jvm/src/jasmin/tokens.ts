import { type CompileError, compileError, type SourceRange } from '@callframe/ir/diagnostics';
import { isClassName, isFieldDescriptor, isMethodDescriptor } from '../instructions/descriptors.ts';
import type { Constant } from '../instructions/instruction.ts';
import { parseInteger, parseReal, unescapeWord, unquote } from './literals.ts';

/** A comment, a string, a separator or a word. A semicolon inside a word is part of a descriptor. */
const TOKEN = /;[^\n]*|"[^"\\]*(?:\\.[^"\\]*)*"?|[:=]|[^\s:=]+/g;

/** Reads Jasmin source a line at a time, and a line a word at a time. */
export class Tokens {
  private readonly lines: string[];
  private line = 0;
  private words: RegExpExecArray[] = [];
  private position = 0;

  constructor(
    text: string,
    private readonly file: string,
  ) {
    this.lines = text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  }

  /** Moves to the next line that has words, once this one is used up. Gives false at the end of the text. */
  nextLine(): boolean {
    if (this.peek() !== undefined) throw this.error(`unexpected ${JSON.stringify(this.word(''))}`);
    for (let line = this.line; line < this.lines.length; line++) {
      const words = [...this.lines[line].matchAll(TOKEN)].filter(([word]) => word[0] !== ';');
      if (words.length === 0) continue;
      this.line = line + 1;
      this.words = words;
      this.position = 0;
      return true;
    }
    return false;
  }

  /** Where the word last read lies. */
  range(): SourceRange {
    const word = this.words[Math.max(0, this.position - 1)];
    const bytes = (text: string): number => new TextEncoder().encode(text).length;
    if (!word) return { file: this.file, line: 1, column: 1 };
    return {
      file: this.file,
      line: this.line,
      column: bytes(word.input.slice(0, word.index)) + 1,
      length: bytes(word[0]),
    };
  }

  error(message: string, range: SourceRange = this.range()): CompileError {
    return compileError('jasmin-syntax', message, range);
  }

  peek(ahead = 0): string | undefined {
    return this.words[this.position + ahead]?.[0];
  }

  accept(word: string): boolean {
    const matches = this.peek() === word;
    if (matches) this.position++;
    return matches;
  }

  expect(word: string): void {
    this.parse(`'${word}'`, (found) => (found === word ? found : undefined));
  }

  /** Reads a word that `convert` can make sense of. */
  parse<Value>(what: string, convert: (word: string) => Value | undefined): Value {
    const word = this.peek();
    if (word === undefined) throw this.error(`expected ${what} after this`);
    this.position++;
    const value = convert(word);
    if (value === undefined) throw this.error(`expected ${what}, found ${JSON.stringify(word.slice(0, 60))}`);
    return value;
  }

  word(what: string, isValid: (word: string) => boolean = () => true): string {
    return this.parse(what, (word) => [unescapeWord(word)].find(isValid));
  }

  integer(what: string, lowest: number, highest: number): number {
    return this.parse(`${what} from ${lowest} to ${highest}`, (word) => {
      const value = parseInteger(word);
      return value !== undefined && value >= lowest && value <= highest ? Number(value) : undefined;
    });
  }

  className(): string {
    return this.parse('a class name', (word) => [unescapeWord(word).replaceAll('.', '/')].find(isClassName));
  }

  fieldDescriptor(): string {
    return this.word('a type such as I or Ljava/lang/String;', isFieldDescriptor);
  }

  /** Reads `name(II)I`, where the name may start with a class. */
  nameAndDescriptor(): [name: string, descriptor: string] {
    const hasBoth = (word: string): boolean =>
      word.indexOf('(') > 0 && isMethodDescriptor(word.slice(word.indexOf('(')));
    const word = this.word('a method such as add(II)I', hasBoth);
    return [word.slice(0, word.indexOf('(')), word.slice(word.indexOf('('))];
  }

  /** Reads the first of these kinds of constant that the word can be. */
  constant(...kinds: Constant['kind'][]): Constant {
    return this.parse(`a constant of type ${kinds.join(' or ')}`, (word) =>
      kinds.map((kind) => parseConstant(word, kind)).find((constant) => constant),
    );
  }
}

function parseConstant(word: string, kind: Constant['kind']): Constant | undefined {
  const integer = parseInteger(word);
  switch (kind) {
    case 'int':
      return integer !== undefined && integer >= -(2 ** 31) && integer < 2 ** 32
        ? { kind, value: Number(integer) | 0 }
        : undefined;
    case 'long':
      return integer !== undefined && integer >= -(2n ** 63n) && integer < 2n ** 64n
        ? { kind, value: BigInt.asIntN(64, integer) }
        : undefined;
    case 'float':
    case 'double': {
      const value = integer !== undefined && Math.abs(Number(integer)) >= 2 ** 31 ? undefined : parseReal(word);
      return value === undefined ? undefined : { kind, value: kind === 'float' ? Math.fround(value) : value };
    }
    case 'string': {
      const value = /^"[^"\\]*(?:\\.[^"\\]*)*"$/.test(word) ? unquote(word) : undefined;
      return value === undefined ? undefined : { kind, value };
    }
    case 'class':
      return /^[\p{L}_$[]/u.test(word) && isClassName(word) ? { kind, value: unescapeWord(word) } : undefined;
    default:
      return undefined;
  }
}
