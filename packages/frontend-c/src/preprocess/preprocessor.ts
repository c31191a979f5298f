import { IntList } from '../source/int-list.ts';
import { LIMITS } from '../source/limits.ts';
import { type CharacterWidths, literalText } from '../source/quoted.ts';
import { NOWHERE, type Position } from '../source/source-map.ts';
import { NO_NAME, type Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import type { Unit } from '../source/unit.ts';
import { BuiltInMacros } from './built-in-macros.ts';
import { defineComputedMacros } from './computed-macros.ts';
import { evaluateCondition } from './condition.ts';
import { embeddedText } from './embed.ts';
import { Expander, type TokenSource } from './expander.ts';
import { type Header, type HeaderName, type HeaderSearch, Headers } from './headers.ts';
import { Flag, type Lexeme, spellingOf, type TokenList } from './lexeme.ts';
import { Lexer } from './lexer.ts';
import { type Macro, MacroReader } from './macro.ts';
import { runPragma } from './pragmas.ts';

/** What the preprocessor is told beside the source. */
export interface Environment extends HeaderSearch {
  /** Directives that are read before the file: the compiler's own, then the user's. */
  readonly builtIn: string;
  readonly commandLine: string;
  readonly widths: CharacterWidths;
  hasBuiltin(name: string): boolean;
  hasAttribute(name: string): boolean;
}

/** A pragma, or the start or end of a header, and its place among the tokens. */
export interface Mark {
  readonly kind: 'pragma' | 'enter' | 'return';
  /** The index of the token after the mark. */
  readonly index: number;
  readonly position: Position;
  readonly text: string;
  /** The options of all `#pragma GCC target` lines that are in force from here on. */
  readonly target: string;
}

/** A preprocessed file. The last token is `End`. */
export interface TokenStream {
  readonly lexemes: Int32Array;
  readonly positions: Int32Array;
  readonly marks: readonly Mark[];
}

interface Conditional {
  readonly position: Position;
  hasElse: boolean;
}

interface OpenFile {
  header: Header;
  readonly lexer: Lexer;
  readonly conditionals: Conditional[];
  /** The macro of an `#ifndef` that has so far enclosed everything in the file. */
  guard: Spelling;
  /** Whether nothing but comments has been read yet, so that an `#ifndef` here may be an include guard. */
  isUntouched: boolean;
}

/** Translation phases 3 and 4: carries out directives, and feeds the other tokens to the macro expander. */
export class Preprocessor implements TokenSource {
  readonly unit: Unit;
  readonly environment: Environment;
  readonly expander: Expander;
  readonly mainPath: string;
  /** Every header that was read, and whether it is a system header. */
  readonly dependencies = new Map<string, boolean>();
  readonly savedMacros = new Map<string, (Macro | undefined)[]>();
  /** The options of `#pragma GCC target`, and what `push_options` has saved of them. */
  target = '';
  readonly savedTargets: string[] = [];
  /** The pragmas that are passed on to the parser. */
  readonly pragmas: Mark[] = [];
  position: Position = NOWHERE;
  readonly headers: Headers;
  private readonly macroReader: MacroReader;
  private readonly lexemes = new IntList();
  private readonly marks: Mark[] = [];
  private readonly suspended: OpenFile[] = [];
  private file: OpenFile;

  constructor(unit: Unit, environment: Environment, path: string, content: Uint8Array) {
    this.unit = unit;
    this.environment = environment;
    this.mainPath = path;
    this.macroReader = new MacroReader(unit);
    this.headers = new Headers(environment, unit.options.hasTrigraphs === true);
    this.file = this.open(this.headers.given(path, content, false), NOWHERE);
    this.mark('enter', this.file.lexer.here, '');
    const encoder = new TextEncoder();
    this.enter(this.headers.given('<command line>', encoder.encode(environment.commandLine), false), NOWHERE);
    this.enter(this.headers.given('<built-in>', encoder.encode(environment.builtIn), true), NOWHERE);
    const { lexer, header } = this.file;
    const builtIn = new BuiltInMacros(unit, environment.builtIn, new Lexer(unit, header.file.text, lexer.here));
    lexer.moveTo(environment.builtIn.length);
    this.expander = new Expander(unit, this, builtIn);
    defineComputedMacros(this);
  }

  get header(): Header {
    return this.file.header;
  }

  get includeDepth(): number {
    return this.suspended.length;
  }

  run(): TokenStream {
    const { expander, lexemes } = this;
    const positions = new IntList();
    for (;;) {
      const lexeme = expander.next();
      lexemes.push(lexeme);
      positions.push(expander.position);
      if (lexemes.length > LIMITS.tokens) {
        this.unit.reporter.fatal(expander.position, 'limit', `the file has more than ${LIMITS.tokens} tokens`);
      }
      if (spellingOf(lexeme) === Token.End) break;
    }
    const { length } = lexemes;
    this.unit.reporter.warnings.pragmasBefore = (position) => {
      const own = this.pragmas.findIndex((pragma) => pragma.position === position);
      if (own >= 0) return own;
      const token = positions.items.indexOf(position);
      return this.pragmas.findLastIndex(({ index }) => index <= token) + 1;
    };
    return {
      lexemes: lexemes.items.subarray(0, length),
      positions: positions.items.subarray(0, length),
      marks: this.marks,
    };
  }

  read(): Lexeme {
    for (;;) {
      const { file } = this;
      const lexeme = file.lexer.next();
      this.position = file.lexer.position;
      if (spellingOf(lexeme) > Token.Directive) {
        if (file.conditionals.length === 0) this.touch();
        return lexeme;
      }
      if (spellingOf(lexeme) === Token.Directive) this.directive();
      else if (!this.leave()) return lexeme;
    }
  }

  mark(kind: Mark['kind'], position: Position, text: string): void {
    const mark = { kind, index: this.lexemes.length, position, text, target: this.target };
    this.marks.push(mark);
    if (kind === 'pragma') this.pragmas.push(mark);
  }

  textOf(tokens: TokenList): string {
    let text = '';
    for (let at = 0; at < tokens.length; at += 2) {
      text += (at > 0 && tokens[at] & Flag.SpaceBefore ? ' ' : '') + this.unit.spellings.text(spellingOf(tokens[at]));
    }
    return text;
  }

  hasHeader(operand: TokenList, site: Position, isNext: boolean): boolean {
    const name = this.headerName(operand, site);
    return name !== undefined && this.headers.find(name, this.header, isNext) !== undefined;
  }

  treatAsSystemHeader(position: Position): void {
    if (this.includeDepth === 0) return;
    this.unit.sources.renumber(this.unit.sources.inFile(position), undefined, undefined, true);
    this.file.header = { ...this.header, isSystem: true };
  }

  private open(header: Header, from: Position): OpenFile {
    const { sources, reporter } = this.unit;
    const { text } = header.file;
    if (sources.inclusionCount > LIMITS.inclusions || sources.nextBase + text.end > LIMITS.sourceBytes) {
      const most = `${LIMITS.inclusions} inclusions or ${LIMITS.sourceBytes} bytes`;
      reporter.fatal(from, 'limit', `the source comes to more than ${most}`);
    }
    const base = sources.addInclusion(text, header.path, header.isSystem, from);
    if (text.bytes[0] + text.bytes[1] === 0xff + 0xfe) {
      reporter.fatal(base, 'invalid-encoding', 'this file is in UTF-16; save it as UTF-8');
    }
    return { header, lexer: new Lexer(this.unit, text, base), conditionals: [], guard: NO_NAME, isUntouched: true };
  }

  private enter(header: Header, from: Position): void {
    this.suspended.push(this.file);
    this.file = this.open(header, from);
    this.mark('enter', this.file.lexer.here, '1');
  }

  /** Returns false at the end of the main file. */
  private leave(): boolean {
    const { conditionals, header, guard } = this.file;
    for (const { position } of conditionals.splice(0)) this.error(position, 'this conditional has no #endif');
    header.file.guard = guard;
    const outer = this.suspended.pop();
    if (!outer) return false;
    this.file = outer;
    this.mark('return', outer.lexer.here, '2');
    return true;
  }

  /** Notes a token or directive outside all conditionals, which shows that the file has no include guard around it. */
  private touch(): void {
    this.file.guard = NO_NAME;
    this.file.isUntouched = false;
  }

  private error(position: Position, message: string): void {
    this.unit.reporter.error(position, 'invalid-directive', message);
  }

  private kindOf(lexeme: Lexeme | undefined): Token {
    return this.unit.spellings.kind(spellingOf(lexeme ?? 0));
  }

  private restOfLine(): TokenList {
    return this.file.lexer.restOfLine();
  }

  private endOfLine(directive: string, rest = this.restOfLine()): void {
    if (rest.length > 0)
      this.unit.reporter.warning(rest[1], 'extra-tokens', `extra tokens at the end of #${directive}`);
  }

  private directive(): void {
    const { lexer, conditionals, isUntouched } = this.file;
    if (conditionals.length === 0) this.touch();
    lexer.inDirective = true;
    const first = lexer.next();
    const { position } = lexer;
    const name = this.unit.spellings.text(spellingOf(first));
    switch (name) {
      case '':
        break;
      case 'define':
        this.define();
        break;
      case 'undef':
        this.expander.define(this.macroName(name), undefined);
        this.endOfLine(name);
        break;
      case 'include':
      case 'include_next':
        this.include(name, position);
        break;
      case 'if':
      case 'ifdef':
      case 'ifndef':
        conditionals.push({ position, hasElse: false });
        if (!this.test(name, isUntouched)) this.skipGroups(true);
        break;
      case 'elif':
      case 'elifdef':
      case 'elifndef':
      case 'else':
        if (this.beginAlternative(name, position)) this.skipGroups(false);
        else this.restOfLine();
        break;
      case 'endif':
        if (!conditionals.pop()) this.error(position, '#endif without #if');
        this.endOfLine(name);
        break;
      case 'line':
        this.line(this.expander.expandList(this.restOfLine()), position, false);
        break;
      case 'embed':
        this.embed(position);
        break;
      case 'error':
        this.unit.reporter.add(name, position, 'error-directive', `#error ${this.textOf(this.restOfLine())}`);
        break;
      case 'warning': {
        // Unlike other warnings, this one is also given in a system header.
        const message = `#warning ${this.textOf(this.restOfLine())}`;
        const severity = this.unit.reporter.warnings.severity('cpp', position);
        if (severity) this.unit.reporter.add(severity, position, 'warning-directive', message);
        break;
      }
      case 'pragma':
        runPragma(this, this.restOfLine(), position);
        break;
      case 'ident':
      case 'sccs':
        this.restOfLine();
        break;
      default: {
        const line = [first, position].concat(this.restOfLine());
        if (this.kindOf(first) === Token.Number) this.line(line, position, true);
        else this.error(position, `unknown preprocessing directive '#${name}'`);
      }
    }
    lexer.inDirective = false;
  }

  private macroName(directive: string): Spelling {
    const { lexer } = this.file;
    const lexeme = lexer.next();
    const isName = this.kindOf(lexeme) >= Token.Identifier;
    const name = spellingOf(lexeme);
    if (isName && (directive.includes('if') || name !== this.macroReader.definedName)) return name;
    this.error(
      lexer.position,
      isName ? "'defined' cannot be the name of a macro" : `#${directive} needs the name of a macro`,
    );
    this.restOfLine();
    return NO_NAME;
  }

  private define(): void {
    const { lexer } = this.file;
    const name = this.macroName('define');
    const { position } = lexer;
    const line = this.restOfLine();
    line.push(lexer.next(), lexer.position);
    const macro = name === NO_NAME ? undefined : this.macroReader.read(line, position);
    if (!macro) return;
    const previous = this.expander.macro(name);
    if (previous && !previous.equals(macro)) {
      const remark = { message: 'the previous definition is here', position: previous.position };
      const message = `macro '${this.unit.spellings.text(name)}' is redefined`;
      this.unit.reporter.warning(position, 'macro-redefined', message, previous.position ? remark : undefined);
    }
    this.expander.define(name, macro);
  }

  private test(directive: string, opensFile: boolean): boolean {
    if (directive.endsWith('if')) {
      const line = this.restOfLine();
      return evaluateCondition(this.expander, line, this.file.lexer.position, this.environment.widths) !== 0n;
    }
    const name = this.macroName(directive);
    this.endOfLine(directive);
    if (opensFile && directive === 'ifndef') this.file.guard = name;
    return (this.expander.macro(name) === undefined) === directive.endsWith('ndef');
  }

  /** Notes an `#elif` or `#else`. Returns false if there is no conditional for it. */
  private beginAlternative(directive: string, position: Position): boolean {
    const { conditionals } = this.file;
    const conditional = conditionals.at(-1);
    if (conditionals.length === 1) this.touch();
    if (!conditional || conditional.hasElse)
      this.error(position, `#${directive} ${conditional ? 'after #else' : 'without #if'}`);
    if (conditional && directive === 'else') {
      conditional.hasElse = true;
      this.endOfLine(directive);
    }
    return conditional !== undefined;
  }

  /** Passes over groups up to the `#endif`, or, if `isLooking`, up to one whose condition holds. */
  private skipGroups(isLooking: boolean): void {
    const { lexer, conditionals } = this.file;
    for (let depth = 0; lexer.skipToDirective() === Token.Directive; ) {
      const name = this.unit.spellings.text(spellingOf(lexer.next()));
      if (name === 'if' || name === 'ifdef' || name === 'ifndef') depth++;
      else if (name === 'endif' && depth-- === 0) {
        conditionals.pop();
        this.endOfLine(name);
        return;
      } else if (depth === 0 && /^el(se|if|ifn?def)$/.test(name)) {
        this.beginAlternative(name, lexer.position);
        if (isLooking && (name === 'else' || this.test(name, false))) return;
      }
    }
  }

  private headerName(tokens: TokenList, position: Position): HeaderName | undefined {
    const isLiteral = this.kindOf(tokens[0]) === Token.String || this.kindOf(tokens[0]) === Token.Less;
    const line = isLiteral ? tokens : this.expander.expandList(tokens);
    const match = /^(?:"([^"]+)"|<([^>]+)>)(.*)/.exec(this.textOf(line));
    if (!match) this.error(tokens[1] ?? position, 'expected the name of a header, as "name" or <name>');
    else if (match[3]) this.endOfLine('include', line.slice(-2));
    return match ? { name: match[1] ?? match[2], isAngled: match[1] === undefined } : undefined;
  }

  private include(directive: string, position: Position): void {
    const { lexer } = this.file;
    const { reporter } = this.unit;
    const angled = lexer.angledName();
    const angledPosition = lexer.position;
    const line = this.restOfLine();
    const at = angled === undefined ? (line[1] ?? position) : angledPosition;
    if (angled !== undefined) this.endOfLine(directive, line);
    const name = angled === undefined ? this.headerName(line, position) : { name: angled, isAngled: true };
    if (!name) return;
    const header = this.headers.find(name, this.header, directive === 'include_next');
    if (!header) {
      const isLocal = this.headers.find({ ...name, isAngled: false }, this.header, false);
      const advice = isLocal
        ? `there is one beside this file: write #include "${name.name}"`
        : name.name.includes('\\') && "write '/' between folders, since '\\' works only on Windows";
      const remark = advice ? { message: advice } : undefined;
      throw reporter.fatal(at, 'missing-header', `cannot find the header '${name.name}'`, remark);
    }
    if (this.headers.wasIncludedOnce(header) || this.expander.macro(header.file.guard)) return;
    if (this.includeDepth >= LIMITS.includeDepth) {
      reporter.fatal(at, 'limit', `#include is nested more than ${LIMITS.includeDepth} deep`);
    }
    this.dependencies.set(header.path, header.isSystem);
    this.enter(header, at);
  }

  /** The resource is read as if it were a header that lists its bytes. */
  private embed(position: Position): void {
    const resource = embeddedText(this, this.restOfLine(), position);
    if (!resource) return;
    this.dependencies.set(resource.path, false);
    this.enter(this.headers.given(`<${resource.path}>`, new TextEncoder().encode(resource.text), false), position);
  }

  /** `#line 12 "file"`, or the `# 12 "file" flags` of preprocessed output, where the flag 3 marks a system header. */
  private line(tokens: TokenList, position: Position, isMarker: boolean): void {
    const digits = this.textOf(tokens.slice(0, 2));
    if (!/^\d+$/.test(digits) || Number(digits) >= 2 ** 31) {
      this.error(tokens[1] ?? position, '#line needs a line number, in decimal digits and below 2147483648');
    } else if (tokens.length > 2 && this.kindOf(tokens[2]) !== Token.String) {
      this.error(tokens[3], 'the file name of #line must be a string literal');
    } else {
      const name = tokens.length > 2 ? literalText(this.unit, [spellingOf(tokens[2])], position) : undefined;
      const isSystem = isMarker && name !== undefined ? this.textOf(tokens.slice(4)).includes('3') : undefined;
      if (!isMarker) this.endOfLine('line', tokens.slice(4));
      this.unit.sources.renumber(this.file.lexer.here + 1, Number(digits), name, isSystem);
    }
  }
}
