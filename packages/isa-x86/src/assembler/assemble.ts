import type { DiagnosticNote } from '@callframe/ir/diagnostics';
import {
  Assembler,
  type AssemblerOptions,
  alignDirective,
  type Directive,
  type Directives,
  directivesByName,
  integerDirective,
  Lexer,
  type Mark,
  parseConstant,
  parseCount,
  rawBytes,
} from '@callframe/object/assembler';
import type { Syntax } from '../instructions/instruction.ts';
import type { CodeStream } from '../stream/code-stream.ts';
import { X86Context } from './context.ts';
import { ATT, detectDialect, INTEL, isTextbook, MASM, NASM } from './dialects.ts';
import { isDisassembly, sourceOfDisassembly } from './disassembly.ts';
import { assembleInstruction } from './instructions.ts';
import { type Line, NASM_DIRECTIVE, NasmPreprocessor } from './nasm-preprocessor.ts';
import { writeEpilogue, writePrologue } from './procedures.ts';
import { meaningsOf } from './spellings.ts';
import { type NamingDirective, namingDirectives, requireMode, textbookDirectives } from './textbook-directives.ts';

/** How to assemble. */
export interface AssembleOptions extends AssemblerOptions {
  /** The source's name in diagnostics. */
  readonly file?: string;
  /** The syntax of GNU as that the source starts in. If absent it is told from the source, as textbook listings are. */
  readonly syntax?: Syntax;
}

const CONSTANT_DEFINITION = /^[ \t]*([\w.$@?]+):?[ \t]*(?:equ\b|=)/gim;

/** The directives that GNU as has only for x86, or that mean something else on other processors. */
const gnuDirectives = (): Directives<Directive<X86Context>> => ({
  '.intel_syntax': ({ lexer }) => {
    lexer.dialect = INTEL;
    // Registers are read both with and without their `%`.
    if (!lexer.acceptKeyword('noprefix')) lexer.acceptKeyword('prefix');
  },
  '.att_syntax': ({ lexer }) => {
    lexer.dialect = ATT;
    lexer.acceptKeyword('prefix');
  },
  '.code16': (context) => requireMode(context, 16),
  '.code32': (context) => requireMode(context, 32),
  '.code64': (context) => requireMode(context, 64),
  '.word .value': integerDirective(2),
  '.align': alignDirective('bytes'),
});

let gnu: Map<string, Directive<X86Context>> | undefined;
let textbook: Map<string, Directive<X86Context>> | undefined;
let naming: Map<string, NamingDirective> | undefined;

function linesOf(lexer: Lexer): Line[] {
  const lines = lexer
    .rawText()
    .replace(/^\xef\xbb\xbf/, '')
    .split(/\r\n?|\n/);
  return lines.map((text, index) => ({ text, place: { file: lexer.file, line: index + 1, column: 1 } }));
}

class X86Assembler extends Assembler<X86Context> {
  protected instruction(word: string, start: Mark): void {
    const { context } = this;
    writePrologue(context);
    if (word === 'ret' && writeEpilogue(context)) context.advance();
    else assembleInstruction(context, word, start);
  }

  protected override source(): void {
    const { context } = this;
    const { lexer, options } = context;
    if (lexer.dialect !== NASM || !NASM_DIRECTIVE.test(lexer.source)) {
      super.source();
      return;
    }
    const preprocessor = new NasmPreprocessor({
      readLines: (path) => linesOf(new Lexer(context.readFile(path), path, NASM)),
      evaluate: ({ text, place }) => {
        // In a condition, `=` compares.
        context.lexer = new Lexer(rawBytes(text.replace(/(?<![<>=!])=(?!=)/g, '==')), place.file, NASM, place);
        context.lexer.next();
        const value = parseConstant(context, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
        context.lexer.endStatement();
        context.lexer = lexer;
        return value;
      },
    });
    for (const { text, place } of preprocessor.process(linesOf(lexer))) {
      if (place.file === lexer.file) options.onStatement?.(place.line);
      this.expand(text, place);
    }
  }

  protected override directive(word: string): boolean {
    const { context } = this;
    let directive: Directive<X86Context> | undefined;
    if (isTextbook(context.lexer.dialect)) {
      textbook ??= directivesByName(gnuDirectives(), textbookDirectives());
      directive = word === 'times' ? () => this.times() : textbook.get(word);
    } else {
      gnu ??= directivesByName(gnuDirectives());
      directive = gnu.get(word);
    }
    directive?.(context);
    return directive !== undefined || super.directive(word);
  }

  protected override definition(name: string, hasColon: boolean): boolean {
    const { context } = this;
    const { lexer } = context;
    if (!isTextbook(lexer.dialect)) return false;
    if (hasColon && lexer.keyword !== 'equ') {
      // A procedure's first label comes after its prologue. A second colon makes a label visible outside it.
      writePrologue(context);
      lexer.accept(':');
      return false;
    }
    if (lexer.acceptKeyword('times')) {
      context.defineLabel(name);
      this.times();
      return true;
    }
    naming ??= directivesByName(namingDirectives());
    const directive = naming.get(lexer.keyword);
    if (!directive || this.startsSizedOperand(name)) return false;
    lexer.next();
    directive(context, name);
    return true;
  }

  protected override notesAfterSemicolon(): DiagnosticNote[] | undefined {
    if (this.context.lexer.dialect !== INTEL) return undefined;
    return [{ message: "after .intel_syntax, ';' starts a new statement; a comment starts with '#'" }];
  }

  /** NASM's `times count statement`. */
  private times(): void {
    this.context.repeat(parseCount(this.context), () => this.statement());
  }

  /** In `push dword [x]` and `inc byte ptr [x]` the second word is a size; in `count dword 5` it is a directive. */
  private startsSizedOperand(first: string): boolean {
    const { lexer, stream } = this.context;
    if (!/^(byte|[dq]?word|real.)$/.test(lexer.keyword)) return false;
    return (
      meaningsOf(first.toLowerCase(), stream.mode, 'intel') !== undefined ||
      lexer.peek(() => lexer.keyword === 'ptr' || lexer.at('['))
    );
  }
}

/**
 * Writes assembly source to a stream, which is left in the section that it was in. So the source may be a whole file,
 * or a fragment amid generated code. Throws a `CompileError` with an error for each bad line.
 */
export function assemble(source: string | Uint8Array, stream: CodeStream, options: AssembleOptions = {}): void {
  const { file = '<assembly>', syntax } = options;
  let lexer = new Lexer(source, file, syntax === 'intel' ? INTEL : ATT);
  if (!syntax && isDisassembly(lexer.source)) {
    const text = new TextDecoder().decode(lexer.bytes).replaceAll('\u00a0', ' ');
    lexer = new Lexer(sourceOfDisassembly(text, file), file, ATT);
  }
  if (!syntax) lexer.dialect = detectDialect(lexer.source.replace(/^\xef\xbb\xbf/, '').replaceAll('\xc2\xa0', ' '));
  const context = new X86Context(lexer, stream, options);
  context.prefersRelative = lexer.dialect === MASM;
  if (isTextbook(lexer.dialect))
    for (const [, name] of lexer.source.matchAll(CONSTANT_DEFINITION)) context.declaredConstants.add(name);
  new X86Assembler(context).run();
}
