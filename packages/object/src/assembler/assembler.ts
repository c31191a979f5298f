// The part of an assembler that is the same for every processor:
//
//   source     = statement { (newline | ';') statement }
//   statement  = { label ':' } [ name '=' expression | directive arguments | macro arguments | instruction ]
//   label      = name | digits

import {
  CompileError,
  compileError,
  type Diagnostic,
  type DiagnosticNote,
  isCompileError,
  type SourceRange,
} from '@callframe/ir/diagnostics';
import { immediate } from '../model/immediate.ts';
import type { Context } from './context.ts';
import type { StatementReader } from './directives/blocks.ts';
import { controlDirectives } from './directives/control.ts';
import { dataDirectives } from './directives/data.ts';
import { debuggingDirectives } from './directives/debugging.ts';
import { type Directive, directivesByName } from './directives/directive.ts';
import { invokeMacro, macroDirectives } from './directives/macros.ts';
import { sectionDirectives } from './directives/sections.ts';
import { symbolDirectives } from './directives/symbols.ts';
import { parseImmediate } from './expression.ts';
import { Lexer, type Mark, rawBytes, Token } from './lexer.ts';

const MOST_ERRORS = 20;
const DEEPEST_INSERTION = 100;
/** How much text may be inserted in all. Each insertion counts as at least `SMALLEST_INSERTION` bytes. */
const MOST_INSERTED = 2 ** 26;
const SMALLEST_INSERTION = 128;

let generalDirectives: Map<string, Directive> | undefined;
let controllingDirectives: Map<string, Directive<StatementReader>> | undefined;

/**
 * Reads labels and the directives of GNU as, and writes them to the context's stream. An instruction set extends it
 * with `instruction`, and with any directives of its own.
 */
export abstract class Assembler<C extends Context = Context> implements StatementReader {
  readonly context: C;
  private readonly errors: Diagnostic[] = [];
  private insertionDepth = 0;
  private insertedSize = 0;

  constructor(context: C) {
    this.context = context;
  }

  /**
   * Assembles the source. The stream is left in the section that it was in, so the source may be a whole file or a
   * fragment amid generated code. Throws a `CompileError` with an error for each bad line.
   */
  run(): void {
    const { context } = this;
    const { section, stream, options, lexer } = context;
    const outerOrigin = stream.origin;
    for (const [name, value] of options.constants ?? []) context.equate(name, immediate(value));
    this.source();
    const errors = this.errors.length > 0 ? this.errors : context.finish();
    const { origin } = options;
    if (errors.length > 0)
      throw new CompileError(origin ? errors.map((error) => atOrigin(error, origin, lexer)) : errors);
    if (context.section !== section) context.switchSection(section);
    stream.origin = outerOrigin;
  }

  /** Assembles the labels and the directive or instruction before the end of a statement. */
  statement(): void {
    const { context } = this;
    const { lexer, stream } = context;
    while (!lexer.atEnd) {
      const start = lexer.mark();
      context.statement = lexer.range();
      stream.origin = context.originOf(context.statement);
      if (lexer.is(Token.Number) && /^\d+$/.test(lexer.text)) {
        const number = lexer.text;
        lexer.next();
        lexer.expect(':');
        context.defineNumbered(number);
        continue;
      }
      const name = this.firstWord();
      const isLabel = lexer.accept(':');
      if (this.definition(name, isLabel)) return;
      if (isLabel) {
        context.defineLabel(name);
        continue;
      }
      const word = name.toLowerCase();
      const macro = context.macros.size > 0 ? context.macros.get(word) : undefined;
      if (lexer.accept('=')) context.equate(name, parseImmediate(context));
      else if (macro) invokeMacro(this, macro);
      else if (this.directive(word)) return;
      else if (word[0] === '.')
        throw lexer.error('unsupported-directive', `the directive '${name}' is not supported`, start);
      else this.instruction(word, start);
      return;
    }
  }

  /** Assembles a file as if it stood here. */
  include(source: Uint8Array, file: string): void {
    this.insert(new Lexer(source, file, this.context.lexer.dialect));
  }

  /** Assembles text that a macro made, in the form of `Lexer.rawText`. Its errors are shown at `site`. */
  expand(text: string, site: SourceRange = this.context.statement): void {
    this.insert(new Lexer(rawBytes(text), site.file, this.context.lexer.dialect, site));
    this.context.statement = site;
  }

  /** Assembles the whole source. A dialect with a preprocessor overrides this, and calls `expand` for each line. */
  protected source(): void {
    this.allStatements();
  }

  /** Assembles an instruction. Its first word, given in lower case, starts at `start` and has been read. */
  protected abstract instruction(word: string, start: Mark): void;

  /** Carries out the directive with this lower-case name, which has been read. Says whether there is one. */
  protected directive(word: string): boolean {
    if (word[0] !== '.') return false;
    generalDirectives ??= directivesByName(
      dataDirectives(),
      debuggingDirectives(),
      sectionDirectives(),
      symbolDirectives(),
    );
    controllingDirectives ??= directivesByName(controlDirectives(), macroDirectives());
    const general = generalDirectives.get(word);
    const controlling = controllingDirectives.get(word);
    general?.(this.context);
    controlling?.(this);
    return general !== undefined || controlling !== undefined;
  }

  /** Reads the name that starts a label, a directive or an instruction. */
  protected firstWord(): string {
    const { lexer } = this.context;
    if (!lexer.is(Token.Name) && !lexer.is(Token.String))
      throw lexer.expected('a label, an instruction or a directive');
    return lexer.name();
  }

  /** For dialects that put a name before a directive, as in `count dd 5`: reads the rest, and says whether it did. */
  protected definition(_name: string, _hasColon: boolean): boolean {
    return false;
  }

  /** Hints for an error in a statement that follows a semicolon. */
  protected notesAfterSemicolon(): DiagnosticNote[] | undefined {
    return undefined;
  }

  private insert(lexer: Lexer): void {
    const { context } = this;
    const outer = context.lexer;
    this.insertedSize += Math.max(lexer.bytes.length, SMALLEST_INSERTION);
    if (this.insertionDepth >= DEEPEST_INSERTION || this.insertedSize > MOST_INSERTED)
      throw compileError(
        'nesting-too-deep',
        `macros and included files can nest ${DEEPEST_INSERTION} deep, and make 64 MiB of text`,
      );
    context.lexer = lexer;
    this.insertionDepth++;
    this.allStatements();
    this.insertionDepth--;
    outer.dialect = lexer.dialect;
    context.lexer = outer;
  }

  /** Assembles to the end of the text. After an error it goes on with the next line. */
  private allStatements(): void {
    const { context, errors } = this;
    const { lexer } = context;
    let followsSemicolon = false;
    let hasFailed = false;
    while (errors.length < MOST_ERRORS) {
      try {
        if (hasFailed) lexer.skipLine();
        hasFailed = false;
        if (lexer.is(Token.EndOfFile)) break;
        followsSemicolon = lexer.text === ';';
        lexer.endStatement();
        if (this.insertionDepth === 0) context.options.onStatement?.(lexer.mark().line);
        this.statement();
      } catch (error) {
        if (!isCompileError(error)) throw error;
        const quotation = lexer.site && [{ message: `in the line '${lexer.currentLine()}'` }];
        const notes = (followsSemicolon ? this.notesAfterSemicolon() : undefined) ?? quotation;
        errors.push(
          ...error.diagnostics.map((diagnostic) => ({ ...diagnostic, range: context.locate(diagnostic.range), notes })),
        );
        hasFailed = true;
      }
    }
  }
}

/** Moves an error in inline assembly to the statement that holds it, and quotes the line at fault. */
function atOrigin(error: Diagnostic, origin: SourceRange, { bytes }: Lexer): Diagnostic {
  const line = new TextDecoder().decode(bytes).split(/\r\n?|\n/)[(error.range?.line ?? 1) - 1] ?? '';
  return { ...error, range: origin, notes: [{ message: `in the assembly '${line.trim()}'` }, ...(error.notes ?? [])] };
}
