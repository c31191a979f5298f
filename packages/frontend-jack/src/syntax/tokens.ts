import { compileError, type NamedFile, type SourceRange } from '@callframe/ir';

/** A string's `text` is without its quotes. */
export interface Token {
  readonly kind: 'keyword' | 'symbol' | 'name' | 'integer' | 'string' | 'end';
  readonly text: string;
  readonly range: Required<SourceRange>;
}

const KEYWORDS = new Set([
  ...['class', 'constructor', 'function', 'method', 'field', 'static', 'var', 'int', 'char', 'boolean', 'void'],
  ...['true', 'false', 'null', 'this', 'let', 'do', 'if', 'else', 'while', 'return'],
]);
const TOKEN =
  /[ \t\f\v]+|\/\/[^\r\n]*|(\r\n?|\n|\/\*[\s\S]*?\*\/)|([A-Za-z_]\w*)|(\d\w*)|("[^"\r\n]*")|((?!\/\*)[-{}()[\].,;+*/&|<>=~])/y;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const utf8 = new TextDecoder();

/** The tokens of a file, of which the last is `end`. Throws a `CompileError`. */
export function tokenize({ name: file, bytes: saved }: NamedFile): Token[] {
  const bytes = saved.subarray(BYTE_ORDER_MARK.every((byte, index) => saved[index] === byte) ? 3 : 0);
  if (bytes.includes(0)) {
    const message = 'the file is UTF-16 or not text at all; save it as UTF-8';
    throw compileError('bad-encoding', message, { file, line: 1, column: 1 });
  }
  // One character for each byte, because columns count bytes.
  const text = new TextDecoder('latin1').decode(bytes);
  const tokens: Token[] = [];
  let line = 1;
  let lineStart = 0;
  for (let offset = 0; offset < text.length; offset = TOKEN.lastIndex) {
    TOKEN.lastIndex = offset;
    const [whole, multiline, word, digits, string, symbol] = TOKEN.exec(text) ?? [];
    const range = { file, line, column: offset - lineStart + 1, length: whole?.length ?? 1 };
    if (whole === undefined) throw compileError('syntax', describeStray(bytes.subarray(offset, offset + 4)), range);
    for (const lineEnd of multiline?.matchAll(/\r\n?|\n/g) ?? []) {
      line++;
      lineStart = offset + lineEnd.index + lineEnd[0].length;
    }
    if (word) tokens.push({ kind: KEYWORDS.has(word) ? 'keyword' : 'name', text: word, range });
    if (digits) tokens.push({ kind: 'integer', text: digits, range });
    if (symbol) tokens.push({ kind: 'symbol', text: symbol, range });
    if (string) {
      tokens.push({ kind: 'string', text: utf8.decode(bytes.subarray(offset + 1, TOKEN.lastIndex - 1)), range });
    }
  }
  tokens.push({ kind: 'end', text: '', range: { file, line, column: text.length - lineStart + 1, length: 1 } });
  return tokens;
}

const STRAYS: Readonly<Record<string, string>> = {
  '"': 'this string does not end on its line',
  '/': 'this comment never ends',
  '!': "Jack has no '!': write ~x, or ~(x = y)",
  '%': "Jack has no '%': write x - (x / y * y)",
  "'": "Jack has no character constants: write the character's code",
};

function describeStray(bytes: Uint8Array): string {
  const [character] = utf8.decode(bytes);
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
  return STRAYS[character] ?? `unexpected character ${/[\p{C}\p{Z}]/u.test(character) ? code : `'${character}'`}`;
}
