import { compileError } from '@callframe/ir/diagnostics';
import type { Context } from '../context.ts';
import { Token } from '../lexer.ts';

/** What the directives that hold other statements need of the assembler. */
export interface StatementReader {
  readonly context: Context;
  /** Assembles the statement that comes next. */
  statement(): void;
  /** Assembles a file as if it stood here. */
  include(source: Uint8Array, file: string): void;
  /** Assembles text that the current statement stands for. It has one character for each byte. */
  expand(text: string): void;
}

/** A kind of block: the directives that open one, and the one that closes it. */
export interface Block {
  readonly name: string;
  readonly opens: RegExp;
  readonly close: string;
}

export const CONDITIONAL: Block = { name: '.if', opens: /^\.if/, close: '.endif' };
export const REPETITION: Block = { name: '.rept', opens: /^\.(rept|irpc?)$/, close: '.endr' };
export const MACRO: Block = { name: '.macro', opens: /^\.macro$/, close: '.endm' };

/** Skips statements, and nested blocks whole, until the current token closes the block or is one of `stops`. */
export function skipBlock({ lexer }: Context, { name, opens, close }: Block, stops: readonly string[] = []): void {
  for (let depth = 0; ; ) {
    while (!lexer.atEnd) lexer.next();
    if (lexer.is(Token.EndOfFile)) throw compileError('syntax-error', `this ${name} has no ${close}`);
    lexer.next();
    while (!lexer.atEnd && lexer.peek(() => lexer.at(':'))) {
      lexer.next();
      lexer.next();
    }
    const { keyword } = lexer;
    if (depth === 0 && (keyword === close || stops.includes(keyword))) return;
    if (opens.test(keyword)) depth++;
    else if (keyword === close) depth--;
  }
}

/** Reads a block from the end of its first statement through its closing directive, and gives the text between. */
export function readBlock(context: Context, block: Block): string {
  const { lexer } = context;
  const { start } = lexer.mark();
  skipBlock(context, block);
  const text = lexer.rawText(start, lexer.mark().start);
  lexer.next();
  return text;
}
