import { type CompileError, compileError, type NamedFile } from '@callframe/ir';
import { type Token, tokenize } from './tokens.ts';
import type {
  BinaryOperator,
  Call,
  Class,
  Element,
  Expression,
  Reference,
  Statement,
  Subroutine,
  Variable,
} from './tree.ts';

const OPERATORS: readonly BinaryOperator[] = ['+', '-', '*', '/', '&', '|', '<', '>', '='];
const CONSTANTS = new Map([
  ['true', -1],
  ['false', 0],
  ['null', 0],
]);
/** What to write for the operators of other languages. */
const FOREIGN_OPERATORS = new Map([
  ['==', 'x = y'],
  ['<=', '~(x > y)'],
  ['>=', '~(x < y)'],
  ['&&', 'x & y'],
  ['||', 'x | y'],
]);
const LARGEST_INTEGER = 32767;
const DEEPEST_NESTING = 500;

/** Parses one `.jack` file. Throws a `CompileError` at the first error. */
export function parseClass(file: NamedFile): Class {
  return new Parser(tokenize(file)).class();
}

class Parser {
  private position = 0;
  private depth = 0;
  private readonly counts = { static: 0, this: 0, argument: 0, local: 0 };

  constructor(private readonly tokens: readonly Token[]) {}

  /** class := 'class' name '{' (('static' | 'field') declaration)* subroutine* '}' */
  class(): Class {
    this.expect('class');
    const name = this.name("the class's name");
    this.expect('{');
    const variables: Variable[] = [];
    while (this.sees('static', 'field')) {
      variables.push(...this.declaration(this.take().text === 'static' ? 'static' : 'this'));
    }
    const subroutines: Subroutine[] = [];
    while (this.sees('constructor', 'function', 'method')) subroutines.push(this.subroutine(name.text));
    if (this.sees('static', 'field')) throw this.error('statics and fields must come before the first subroutine');
    if (!this.accept('}')) throw this.expected("'constructor', 'function', 'method' or '}'");
    if (this.token.kind !== 'end') throw this.expected('the end of the file after the class');
    return { name, variables, subroutines };
  }

  /** declaration := type name (',' name)* ';' */
  private declaration(segment: Variable['segment']): Variable[] {
    const type = this.type().text;
    const variables = [this.variable(type, segment)];
    while (this.accept(',')) variables.push(this.variable(type, segment));
    this.expect(';');
    return variables;
  }

  private variable(type: string, segment: Variable['segment']): Variable {
    return { name: this.name("a variable's name"), type, segment, index: this.counts[segment]++ };
  }

  /** type := 'int' | 'char' | 'boolean' | name */
  private type(): Token {
    return this.sees('int', 'char', 'boolean') ? this.take() : this.name('a type');
  }

  /**
   * subroutine := ('constructor' | 'function' | 'method') ('void' | type) name list(type name)
   *               '{' ('var' declaration)* statements
   */
  private subroutine(className: string): Subroutine {
    const kind = this.take().text as Subroutine['kind'];
    const resultType = this.sees('void') ? this.take() : this.type();
    const name = this.name(`the ${kind}'s name after its type`);
    this.counts.argument = Number(kind === 'method');
    this.counts.local = 0;
    const parameters = this.list(() => this.variable(this.type().text, 'argument'));
    this.expect('{');
    const locals: Variable[] = [];
    while (this.accept('var')) locals.push(...this.declaration('local'));
    const body = this.statements();
    const fullName = `${className}.${name.text}`;
    return { kind, name, fullName, resultType, parameters, locals, body, end: this.previous.range };
  }

  /** list(item) := '(' (item (',' item)*)? ')' */
  private list<Item>(item: () => Item): Item[] {
    this.expect('(');
    const items = this.sees(')') ? [] : [item()];
    while (this.accept(',')) items.push(item());
    this.expect(')');
    return items;
  }

  /** statements := statement* '}' */
  private statements(): Statement[] {
    const statements: Statement[] = [];
    while (!this.accept('}')) statements.push(this.statement());
    return statements;
  }

  /** block := '{' statements */
  private block(): Statement[] {
    this.expect('{');
    this.descend();
    const statements = this.statements();
    this.depth--;
    return statements;
  }

  /** statement := 'if' parenthesized block ('else' block)? | 'while' parenthesized block | simple-statement ';' */
  private statement(): Statement {
    const { range } = this.token;
    if (this.accept('if')) {
      const [condition, body] = [this.parenthesized(), this.block()];
      return { kind: 'if', condition, body, otherwise: this.accept('else') ? this.block() : undefined, range };
    }
    if (this.accept('while')) return { kind: 'while', condition: this.parenthesized(), body: this.block(), range };
    const statement = this.simpleStatement();
    this.expect(';');
    return statement;
  }

  /** simple-statement := 'let' place '=' expression | 'do' call | 'return' expression? */
  private simpleStatement(): Statement {
    const { range, kind } = this.token;
    if (this.accept('let')) {
      const target = this.place(this.name("a variable's name"));
      this.expect('=');
      return { kind: 'let', target, value: this.expression(), range };
    }
    if (this.accept('do')) return { kind: 'do', call: this.call(this.name('a call')), range };
    if (this.accept('return')) {
      return { kind: 'return', value: this.sees(';', '}') ? undefined : this.expression(), range };
    }
    if (this.sees('var')) throw this.error("'var' must come before the subroutine's first statement");
    const after = kind === 'name' ? this.tokens[this.position + 1].text : undefined;
    if (after === '=' || after === '[') throw this.error("an assignment starts with 'let'");
    if (after === '(' || after === '.') throw this.error("a call starts with 'do'");
    throw this.expected("a statement or '}'");
  }

  /** parenthesized := '(' expression ')' */
  private parenthesized(): Expression {
    this.expect('(');
    const expression = this.expression();
    this.expect(')');
    return expression;
  }

  /** expression := term (operator term)*. Operators have no precedence, and group to the left. */
  private expression(): Expression {
    const { depth } = this;
    let left = this.term();
    while (this.sees(...OPERATORS)) {
      const { text, range } = this.take();
      const pair = text + this.token.text;
      if (this.token.kind === 'symbol' && FOREIGN_OPERATORS.has(pair)) {
        throw compileError('syntax', `Jack has no '${pair}': write ${FOREIGN_OPERATORS.get(pair)}`, range);
      }
      this.descend();
      left = { kind: 'binary', operator: text as BinaryOperator, left, right: this.term(), range };
    }
    this.depth = depth;
    return left;
  }

  /** term := parenthesized | bare-term */
  private term(): Expression {
    this.descend();
    const term = this.sees('(') ? this.parenthesized() : this.bareTerm();
    this.depth--;
    return term;
  }

  /** bare-term := integer | string | call | place | ('-' | '~') term | 'this' | 'true' | 'false' | 'null' */
  private bareTerm(): Expression {
    const { kind, text, range } = this.token;
    if (kind === 'integer') return { kind: 'constant', value: this.integer(), range };
    if (kind === 'string') return { kind: 'string', codes: this.string(), range };
    if (kind === 'name') {
      const name = this.take();
      return this.sees('(', '.') ? this.call(name) : this.place(name);
    }
    if (this.accept('-', '~')) return { kind: text === '-' ? 'negate' : 'not', operand: this.term(), range };
    if (this.accept('this')) return { kind: 'this', range };
    if (this.accept(...CONSTANTS.keys())) return { kind: 'constant', value: CONSTANTS.get(text) ?? 0, range };
    throw this.expected('an expression');
  }

  private integer(): number {
    const { text } = this.token;
    if (/\D/.test(text)) throw this.error('a number has only decimal digits, and a name cannot start with one');
    if (Number(text) > LARGEST_INTEGER) throw this.error(`the largest integer constant is ${LARGEST_INTEGER}`);
    return Number(this.take().text);
  }

  private string(): number[] {
    const codes = Array.from(this.token.text, (character) => character.codePointAt(0) ?? 0);
    if (codes.length > LARGEST_INTEGER) throw this.error(`a string holds at most ${LARGEST_INTEGER} characters`);
    if (codes.some((code) => code > LARGEST_INTEGER)) {
      throw this.error('this string has a character that does not fit in a word, or the file is not UTF-8');
    }
    this.take();
    return codes;
  }

  /** place := name ('[' expression ']')? */
  private place({ text, range }: Token): Reference | Element {
    const variable: Reference = { kind: 'variable', name: text, range };
    if (!this.accept('[')) return variable;
    const index = this.expression();
    this.expect(']');
    return { kind: 'element', array: variable, index, range };
  }

  /** call := (name '.')? name list(expression) */
  private call(first: Token): Call {
    const qualifier = this.accept('.') ? first : undefined;
    const { text, range } = qualifier ? this.name("a subroutine's name") : first;
    return { kind: 'call', qualifier, name: text, arguments: this.list(() => this.expression()), range };
  }

  private descend(): void {
    if (++this.depth > DEEPEST_NESTING) throw this.error(`more than ${DEEPEST_NESTING} levels of blocks and operators`);
  }

  private get token(): Token {
    return this.tokens[this.position];
  }

  private get previous(): Token {
    return this.tokens[this.position - 1];
  }

  private take(): Token {
    return this.tokens[this.position++];
  }

  private sees(...texts: readonly string[]): boolean {
    return this.token.kind !== 'string' && texts.includes(this.token.text);
  }

  private accept(...texts: readonly string[]): boolean {
    return this.sees(...texts) && Boolean(this.take());
  }

  /**
   * A missing `;`, `)` or `]` is reported just after the previous token, since the next one may be lines further on.
   */
  private expect(text: string): void {
    if (this.accept(text)) return;
    if (!';)]'.includes(text)) throw this.expected(`'${text}'`);
    const { range } = this.previous;
    throw compileError('syntax', `expected '${text}'`, { ...range, column: range.column + range.length, length: 1 });
  }

  private name(wanted: string): Token {
    if (this.token.kind !== 'name') throw this.expected(wanted);
    return this.take();
  }

  private expected(wanted: string): CompileError {
    const { kind, text } = this.token;
    const found = kind === 'end' ? 'the end of the file' : kind === 'string' ? 'a string' : `'${text.slice(0, 60)}'`;
    return this.error(`expected ${wanted}, not ${found}`);
  }

  private error(message: string): CompileError {
    return compileError('syntax', message, this.token.range);
  }
}
