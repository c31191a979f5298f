// NASM's preprocessor, which works on lines of text: %define, %xdefine, %assign, %undef, %macro, %rep, %if and
// %include. It hands over one line at a time, so a condition can use the constants of the lines before it.

import { type CompileError, compileError, type SourceRange } from '@callframe/ir/diagnostics';

/** A line, with one character for each byte. One that comes from a macro has the place of the macro's use. */
export interface Line {
  readonly text: string;
  readonly place: SourceRange;
}

/** What the preprocessor needs of the assembler. */
export interface PreprocessorHost {
  evaluate(line: Line): number;
  readLines(path: string): Line[];
}

interface MultiLineMacro {
  readonly least: number;
  readonly most: number;
  /** Whether the last argument takes the rest of the line, commas included. */
  readonly isGreedy: boolean;
  readonly defaults: readonly string[];
  readonly body: readonly Line[];
}

export const NASM_DIRECTIVE: RegExp = /^[ \t]*%([a-z]+)\b[ \t]*(.*)/im;
const STRING = /"[^"]*"|'[^']*'|`(?:[^`\\]|\\.)*`/.source;
const WORD = String.raw`[\w.$@?]+`;
const DEEPEST_NESTING = 100;
const MOST_STEPS = 2 ** 20;

function withoutComment(text: string): string {
  return text.replace(new RegExp(`(${STRING})|;.*`, 'g'), '$1').trimEnd();
}

/** Splits at the commas outside strings and brackets. Braces protect an argument, and are taken off. */
function splitArguments(text: string): string[] {
  if (text.trim() === '') return [];
  const found = [''];
  let depth = 0;
  for (const [piece] of text.matchAll(new RegExp(`${STRING}|.`, 'g'))) {
    if ('([{'.includes(piece)) depth++;
    else if (')]}'.includes(piece)) depth--;
    if (piece === ',' && depth === 0) found.push('');
    else found[found.length - 1] += piece;
  }
  return found.map((each) => each.trim().replace(/^\{(.*)\}$/, '$1'));
}

function problem({ place }: Line, message: string): CompileError {
  return compileError('invalid-macro', message, place);
}

function directiveOf({ text }: Line): [name: string, rest: string] {
  const [, name = '', rest = ''] = NASM_DIRECTIVE.exec(withoutComment(text)) ?? [];
  return [name.toLowerCase(), rest];
}

/** The index of the line that ends the block which opens at `start`, or divides it if that line matches `divides`. */
function endOfBlock(lines: readonly Line[], start: number, opens: RegExp, close: string, divides?: RegExp): number {
  for (let index = start + 1, depth = 0; index < lines.length; index++) {
    const [name] = directiveOf(lines[index]);
    if (depth === 0 && (name === close || divides?.test(name))) return index;
    if (opens.test(name)) depth++;
    else if (name === close) depth--;
  }
  throw problem(lines[start], `this has no %${close}`);
}

export class NasmPreprocessor {
  private readonly host: PreprocessorHost;
  private readonly definitions = new Map<string, { readonly parameters?: readonly string[]; readonly text: string }>();
  private readonly macros = new Map<string, MultiLineMacro[]>();
  /** The macros being expanded. Inside one, its name means the instruction, or an overload. */
  private readonly active = new Set<MultiLineMacro>();
  private expansionCount = 0;
  private steps = 0;

  constructor(host: PreprocessorHost) {
    this.host = host;
  }

  /** The lines that are left for the assembler. */
  *process(lines: readonly Line[], depth: number = 0): Generator<Line> {
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index];
      this.step(line, depth);
      const [name, rest] = directiveOf(line);
      const start = index;
      if (name === '') {
        yield* this.statement(line, depth);
      } else if (name === 'macro') {
        index = endOfBlock(lines, start, /^macro$/, 'endmacro');
        this.defineMacro(line, rest, lines.slice(start + 1, index));
      } else if (name === 'rep') {
        index = endOfBlock(lines, start, /^rep$/, 'endrep');
        for (let count = this.evaluate(line, rest); count > 0; count--) {
          this.step(line, depth);
          yield* this.process(lines.slice(start + 1, index), depth + 1);
        }
      } else if (name.startsWith('if')) {
        index = endOfBlock(lines, start, /^if/, 'endif');
        yield* this.process(this.chosenBranch(lines, start, index), depth + 1);
      } else if (name === 'include') {
        yield* this.process(this.host.readLines(rest.slice(1, -1)), depth + 1);
      } else {
        this.define(line, name, rest);
      }
    }
  }

  private step(line: Line, depth: number): void {
    if (depth > DEEPEST_NESTING || ++this.steps > MOST_STEPS)
      throw problem(line, `macros can nest ${DEEPEST_NESTING} deep, and take ${MOST_STEPS} steps`);
  }

  private evaluate(line: Line, text: string): number {
    return this.host.evaluate({ ...line, text: this.substitute(line, text, []) });
  }

  private chosenBranch(lines: readonly Line[], first: number, last: number): Line[] {
    for (let start = first; start < last; ) {
      const end = endOfBlock(lines, start, /^if/, 'endif', /^(elif|else$)/);
      if (this.holds(lines[start])) return lines.slice(start + 1, end);
      start = end;
    }
    return [];
  }

  private holds(line: Line): boolean {
    const [name, rest] = directiveOf(line);
    if (name === 'else') return true;
    const [, negation, test] = /^(?:el)?if(n?)(|def|idni?)$/.exec(name) ?? [];
    if (test === undefined) throw problem(line, `%${name} is not supported`);
    if (test === '' || test === 'def')
      return (test ? this.definitions.has(rest) : this.evaluate(line, rest) !== 0) !== (negation === 'n');
    const operands = this.substitute(line, rest, []);
    const [left, right] = splitArguments(test === 'idni' ? operands.toLowerCase() : operands);
    return (left === right) !== (negation === 'n');
  }

  /** `%define name[(parameters)] text`, and the other directives of one line. */
  private define(line: Line, directive: string, rest: string): void {
    if (directive === 'error') throw compileError('error-directive', rest, line.place);
    if (!/^(x?define|assign|undef)$/.test(directive)) throw problem(line, `%${directive} is not supported here`);
    const [, name, parameters, body] = new RegExp(String.raw`^(${WORD})(?:\(([^)]*)\))?\s*(.*)`).exec(rest) ?? [];
    if (name === undefined) throw problem(line, `%${directive} needs a name`);
    if (directive === 'undef') this.definitions.delete(name);
    else if (directive === 'assign') this.definitions.set(name, { text: String(this.evaluate(line, body)) });
    else {
      const text = directive === 'xdefine' ? this.substitute(line, body, []) : body;
      this.definitions.set(name, {
        parameters: parameters === undefined ? undefined : splitArguments(parameters),
        text,
      });
    }
  }

  /** `%macro name least[-most][+] defaults` */
  private defineMacro(line: Line, rest: string, body: readonly Line[]): void {
    const [, name, least, most = least, plus, defaults] =
      new RegExp(String.raw`^(${WORD})\s+(\d+)(?:-(\d+|\*))?(\+?)\s*(.*)`).exec(rest) ?? [];
    if (name === undefined) throw problem(line, '%macro needs a name and a number of parameters');
    const macro = {
      least: Number(least),
      most: most === '*' ? Infinity : Number(most),
      isGreedy: plus === '+',
      defaults: splitArguments(defaults),
      body,
    };
    this.macros.set(name, [macro, ...(this.macros.get(name) ?? [])]);
  }

  /** Replaces the names that `%define` gave. A name in `hidden` is being replaced already, and so stays. */
  private substitute(line: Line, text: string, hidden: readonly string[]): string {
    const token = new RegExp(`${STRING}|${WORD}`, 'g');
    let result = '';
    let from = 0;
    for (let match = token.exec(text); match; match = token.exec(text)) {
      const definition = hidden.includes(match[0]) ? undefined : this.definitions.get(match[0]);
      if (!definition) continue;
      this.step(line, hidden.length);
      let replacement = definition.text;
      const { parameters } = definition;
      if (parameters) {
        const list = bracketed(text, token.lastIndex);
        if (list === undefined) continue;
        const values = splitArguments(list).map((value) => this.substitute(line, value, hidden));
        if (values.length !== parameters.length)
          throw problem(line, `'${match[0]}' takes ${parameters.length} arguments`);
        replacement = replacement.replace(
          new RegExp(`${STRING}|${WORD}`, 'g'),
          (word) => values[parameters.indexOf(word)] ?? word,
        );
        token.lastIndex += list.length + 2;
      }
      result += text.slice(from, match.index) + this.substitute(line, replacement, [...hidden, match[0]]);
      from = token.lastIndex;
    }
    return result + text.slice(from);
  }

  private *statement(line: Line, depth: number): Generator<Line> {
    const text = this.substitute(line, withoutComment(line.text), []).replace(/\s*%\+\s*/g, '');
    const [, label = '', name = '', rest = ''] =
      new RegExp(String.raw`^\s*(${WORD}:)?\s*(${WORD})(?![\w:])(.*)`).exec(text) ?? [];
    const given = splitArguments(rest);
    const macro = this.macros
      .get(name)
      ?.find(
        (each) => !this.active.has(each) && given.length >= each.least && (each.isGreedy || given.length <= each.most),
      );
    if (!macro) {
      yield { ...line, text };
      return;
    }
    if (label) yield { ...line, text: label };
    if (given.length > macro.most) given.push(given.splice(macro.most - 1).join(', '));
    const values = [...given, ...macro.defaults.slice(given.length - macro.least)];
    const serial = this.expansionCount++;
    // `%1` is an argument, `%0` their count, and `%%name` a label of this expansion alone.
    const fill = (whole: string, number?: string, local?: string): string =>
      local
        ? `.L@${serial}.${local}`
        : number === undefined
          ? whole
          : number === '0'
            ? String(values.length)
            : (values[Number(number) - 1] ?? '');
    const pattern = new RegExp(String.raw`${STRING}|%\{?(\d+)\}?|%%(${WORD})`, 'g');
    this.active.add(macro);
    yield* this.process(
      macro.body.map((each) => ({ ...line, text: withoutComment(each.text).replace(pattern, fill) })),
      depth + 1,
    );
    this.active.delete(macro);
  }
}

/** The text inside the round brackets that open at `start`, if any do. */
function bracketed(text: string, start: number): string | undefined {
  if (text[start] !== '(') return undefined;
  for (let index = start, depth = 0; index < text.length; index++) {
    if (text[index] === '(') depth++;
    else if (text[index] === ')' && --depth === 0) return text.slice(start + 1, index);
  }
  return undefined;
}
