import {
  CompileError,
  compileError,
  type Diagnostic,
  isCompileError,
  type SourceRange,
} from '@callframe/ir/diagnostics';
import { immediate } from '@callframe/object';
import type { Syntax } from '../instructions/instruction.ts';
import type { CodeStream } from '../stream/code-stream.ts';
import { Context } from './context.ts';
import { detectDialect, isTextbook } from './dialect.ts';
import { Lexer, Token } from './lexer.ts';
import { assembleStatement, endStatement } from './statements.ts';

/** How to assemble. */
export interface AssembleOptions {
  /** The source's name in diagnostics. */
  readonly file?: string;
  /** The syntax of GNU as that the source starts in. If absent it is told from the source, as textbook listings are. */
  readonly syntax?: Syntax;
  /** For inline assembly, the statement that holds it: errors point there, and quote the line at fault. */
  readonly origin?: SourceRange;
  /** Constants that are defined before the first line. */
  readonly constants?: ReadonlyMap<string, number>;
  readonly readFile?: (path: string) => Uint8Array | undefined;
  /** Told the line of each statement, before that is written to the stream. */
  readonly onStatement?: (line: number) => void;
}

const MOST_ERRORS = 20;
const CONSTANT_DEFINITION = /^[ \t]*([\w.$@?]+):?[ \t]*(?:equ\b|=)/gim;

/**
 * Writes assembly source to a stream, which is left in the section that it was in. So the source may be a whole file,
 * or a fragment amid generated code. Throws a `CompileError` with an error for each bad line.
 */
export function assemble(source: string | Uint8Array, stream: CodeStream, options: AssembleOptions = {}): void {
  const { file = '<assembly>', syntax, origin } = options;
  const bytes = typeof source === 'string' ? new TextEncoder().encode(source) : source;
  if (bytes[0] + bytes[1] === 0xff + 0xfe)
    throw compileError('unsupported-encoding', 'this file is in UTF-16: save it as UTF-8', {
      file,
      line: 1,
      column: 1,
    });
  const lexer = new Lexer(bytes, file);
  const context = new Context(lexer, stream, origin);
  lexer.dialect = syntax ?? detectDialect(lexer.source.replace(/^\xef\xbb\xbf/, '').replaceAll('\xc2\xa0', ' '));
  context.prefersRelative = lexer.dialect === 'masm';
  if (isTextbook(lexer.dialect))
    for (const [, name] of lexer.source.matchAll(CONSTANT_DEFINITION)) context.declaredConstants.add(name);

  for (const [name, value] of options.constants ?? []) context.equate(name, immediate(value));
  const { section } = context;
  const outerOrigin = stream.origin;
  const errors = assembleAll(context, options.onStatement);
  if (errors.length > 0)
    throw new CompileError(origin ? errors.map((error) => atOrigin(error, origin, bytes)) : errors);
  if (context.section !== section) context.switchSection(section);
  stream.origin = outerOrigin;
}

function assembleAll(context: Context, onStatement: AssembleOptions['onStatement']): Diagnostic[] {
  const { lexer } = context;
  const errors: Diagnostic[] = [];
  let followsSemicolon = false;
  let hasFailed = false;
  while (errors.length < MOST_ERRORS) {
    try {
      if (hasFailed) lexer.skipLine();
      hasFailed = false;
      if (lexer.is(Token.EndOfFile)) break;
      followsSemicolon = lexer.text === ';' && lexer.dialect === 'intel';
      endStatement(context);
      onStatement?.(lexer.mark().line);
      assembleStatement(context);
    } catch (error) {
      if (!isCompileError(error)) throw error;
      const notes = followsSemicolon
        ? [{ message: "after .intel_syntax, ';' starts a new statement; a comment starts with '#'" }]
        : undefined;
      errors.push(
        ...error.diagnostics.map((diagnostic) => ({ ...diagnostic, range: context.locate(diagnostic.range), notes })),
      );
      hasFailed = true;
    }
  }
  return errors.length > 0 ? errors : context.finish();
}

function atOrigin(error: Diagnostic, origin: SourceRange, source: Uint8Array): Diagnostic {
  const line = new TextDecoder().decode(source).split(/\r\n?|\n/)[(error.range?.line ?? 1) - 1] ?? '';
  return { ...error, range: origin, notes: [{ message: `in the assembly '${line.trim()}'` }, ...(error.notes ?? [])] };
}
