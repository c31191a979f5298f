// Directives that decide which text is assembled, and how often.

import { compileError } from '@callframe/ir/diagnostics';
import type { Context } from '../context.ts';
import { parseCount, parseImmediate } from '../expression.ts';
import { Token } from '../lexer.ts';
import type { Directive, Directives } from './directive.ts';

/** What these directives need of the assembler. */
export interface StatementReader {
  readonly context: Context;
  /** Assembles the statement that comes next. */
  statement(): void;
  /** Assembles other text as if it stood here. */
  insert(source: Uint8Array, file: string): void;
}

/** Skips statements, and nested blocks whole, up to `close` or one of `stops`. Reads that directive's name and gives it. */
function skipBlock(context: Context, open: string, close: string, stops: readonly string[] = []): string {
  const { lexer } = context;
  for (let depth = 0; ; ) {
    while (!lexer.atEnd) lexer.next();
    if (lexer.is(Token.EndOfFile)) throw compileError('syntax-error', `this ${open} has no ${close}`);
    lexer.next();
    while (!lexer.atEnd && lexer.peek(() => lexer.at(':'))) {
      lexer.next();
      lexer.next();
    }
    const { keyword } = lexer;
    if (depth === 0 && (keyword === close || stops.includes(keyword))) return lexer.name().toLowerCase();
    if (keyword.startsWith(open)) depth++;
    else if (keyword === close) depth--;
  }
}

/** `.rept count` statements `.endr` */
function repeatBlock(reader: StatementReader): void {
  const { context } = reader;
  const { lexer } = context;
  const start = lexer.mark();
  const count = parseCount(context);
  if (count === 0) {
    skipBlock(context, '.rept', '.endr');
    return;
  }
  context.repeat(count, () => {
    for (lexer.endStatement(); !lexer.acceptKeyword('.endr'); lexer.endStatement()) {
      if (lexer.is(Token.EndOfFile)) throw lexer.error('syntax-error', 'this .rept has no .endr', start);
      reader.statement();
    }
  });
}

function parseCondition(context: Context): boolean {
  const { value, fixup } = parseImmediate(context);
  if (fixup) throw compileError('invalid-expression', 'a condition must be a constant that is known at this point');
  return value !== 0;
}

/** `.if condition` statements { `.elseif condition` statements } [ `.else` statements ] `.endif` */
function conditional(test: (context: Context) => boolean): Directive<StatementReader> {
  return ({ context }) => {
    for (let isTrue = test(context); !isTrue; ) {
      const next = skipBlock(context, '.if', '.endif', ['.else', '.elseif']);
      if (next === '.endif') return;
      isTrue = next === '.else' || parseCondition(context);
    }
    context.openConditions.push(context.statement);
  };
}

/** Ends the branch of a conditional that was assembled. */
function endBranch(context: Context): void {
  if (!context.openConditions.pop()) throw compileError('syntax-error', 'there is no .if before this');
}

/** Leaves the rest of the source unread. */
export function skipToEndOfFile({ lexer }: Context): void {
  for (lexer.skipLine(); !lexer.is(Token.EndOfFile); lexer.skipLine()) lexer.next();
}

export const controlDirectives = (): Directives<Directive<StatementReader>> => ({
  '.rept': repeatBlock,
  '.if': conditional(parseCondition),
  '.ifdef': conditional((context) => context.isDefined(context.lexer.name())),
  '.ifndef .ifnotdef': conditional((context) => !context.isDefined(context.lexer.name())),
  '.else .elseif': ({ context }) => {
    endBranch(context);
    skipBlock(context, '.if', '.endif');
  },
  '.endif': ({ context }) => endBranch(context),
  '.include': (reader) => {
    const path = reader.context.lexer.quotedText();
    reader.insert(reader.context.readFile(path), path);
  },
  '.error': ({ context }) => {
    throw compileError('error-directive', context.lexer.quotedText());
  },
  '.end': ({ context }) => skipToEndOfFile(context),
});
