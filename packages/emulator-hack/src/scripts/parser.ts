import { type CompileError, compileError, type SourceRange } from '@callframe/ir/diagnostics';

/** A word, a quoted string without its quotes, or a punctuation mark. */
export interface Token {
  readonly text: string;
  readonly range: SourceRange;
  readonly quoted: boolean;
}

export type Statement =
  | { readonly kind: 'command'; readonly name: Token; readonly operands: readonly Token[] }
  | { readonly kind: 'repeat'; readonly keyword: Token; readonly count: number; readonly body: readonly Statement[] }
  | {
      readonly kind: 'while';
      readonly keyword: Token;
      readonly condition: readonly [left: Token, relation: Token, right: Token];
      readonly body: readonly Statement[];
    };

const TOKEN = /\s+|\/\/.*|\/\*[\s\S]*?\*\/|"([^"\r\n]*)"|([,;!{}]|<>|[<>]=?|=|(?:[^\s,;!{}<>="/]|\/(?![/*]))+)/y;
const DEEPEST_NESTING = 100;

export function scriptError(message: string, { range }: Token): CompileError {
  return compileError('bad-script', message, range);
}

/** Parses a `.tst` file. Throws a `CompileError`. */
export function parseScript(file: string, text: string): Statement[] {
  const tokens = tokenize(file, text).reverse();
  const isMark = (marks: string): boolean => {
    const token = tokens.at(-1);
    return token !== undefined && !token.quoted && marks.includes(token.text);
  };
  const block = (opening: Token | undefined, depth: number): Statement[] => {
    if (opening && depth > DEEPEST_NESTING) throw scriptError('the loops are nested too deeply', opening);
    const statements: Statement[] = [];
    for (let name = tokens.pop(); name; name = tokens.pop()) {
      if (name.text === '}' && opening) return statements;
      if (',;!'.includes(name.text)) continue;
      const operands: Token[] = [];
      while (tokens.length > 0 && !isMark(', ; ! { }')) operands.push(...tokens.splice(-1));
      if (name.text !== 'repeat' && name.text !== 'while') statements.push({ kind: 'command', name, operands });
      else if (isMark('{')) statements.push(loop(name, operands, block(tokens.pop(), depth + 1)));
      else throw scriptError(`expected '{' after '${name.text}'`, name);
    }
    if (opening) throw scriptError("this '{' is never closed", opening);
    return statements;
  };
  return block(undefined, 0);
}

function loop(keyword: Token, operands: readonly Token[], body: readonly Statement[]): Statement {
  const [left, relation, right] = operands;
  if (keyword.text === 'while') {
    if (operands.length !== 3) throw scriptError("expected a condition such as 'RAM[0] <> 0'", keyword);
    return { kind: 'while', keyword, condition: [left, relation, right], body };
  }
  if (relation || (left && !/^\d+$/.test(left.text))) throw scriptError('expected a number of repetitions', left);
  return { kind: 'repeat', keyword, count: left ? Number(left.text) : Number.POSITIVE_INFINITY, body };
}

function tokenize(file: string, text: string): Token[] {
  const tokens: Token[] = [];
  const encoder = new TextEncoder();
  let line = 1;
  let column = 1;
  for (let offset = 0; offset < text.length; offset = TOKEN.lastIndex) {
    TOKEN.lastIndex = offset;
    const [whole, string, word] = TOKEN.exec(text) ?? [];
    if (whole === undefined || whole.includes('\0')) {
      const problem = whole
        ? 'the file is UTF-16 or not text at all; save it as UTF-8'
        : 'this string or comment never ends';
      throw compileError('bad-script', problem, { file, line, column });
    }
    const lines = whole.split(/\r\n?|\n/);
    const length = encoder.encode(lines[lines.length - 1]).length;
    const content = string ?? word;
    if (content !== undefined)
      tokens.push({ text: content, quoted: word === undefined, range: { file, line, column, length } });
    line += lines.length - 1;
    column = (lines.length > 1 ? 1 : column) + length;
  }
  return tokens;
}
