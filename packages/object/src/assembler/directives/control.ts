// Directives that decide which text is assembled, and how often.

import { compileError } from '@callframe/ir/diagnostics';
import type { Context } from '../context.ts';
import { parseCount, parseImmediate } from '../expression.ts';
import { Token } from '../lexer.ts';
import { CONDITIONAL, REPETITION, readBlock, type StatementReader, skipBlock } from './blocks.ts';
import type { Directive, Directives } from './directive.ts';

/** `.rept count` statements `.endr` */
function repeatBlock(reader: StatementReader): void {
  const { context } = reader;
  const { lexer } = context;
  const start = lexer.mark();
  const count = parseCount(context);
  if (count === 0) {
    readBlock(context, REPETITION);
    return;
  }
  context.repeat(count, () => {
    for (lexer.endStatement(); !lexer.acceptKeyword('.endr'); lexer.endStatement()) {
      if (lexer.is(Token.EndOfFile)) throw lexer.error('syntax-error', 'this .rept has no .endr', start);
      reader.statement();
    }
  });
}

function parseSign(context: Context): number {
  const { value, fixup } = parseImmediate(context);
  if (fixup) throw compileError('invalid-expression', 'a condition must be a constant that is known at this point');
  return Math.sign(Number(value));
}

function parseCondition(context: Context): boolean {
  return parseSign(context) !== 0;
}

/** Reads `a, b`, and says whether the two are the same text. */
function parseSameness({ lexer }: Context): boolean {
  const [left, ...right] = lexer.restOfStatement().split(',');
  return left.trim() === right.join(',').trim();
}

/** `.if condition` statements { `.elseif condition` statements } [ `.else` statements ] `.endif` */
function conditional(test: (context: Context) => boolean): Directive<StatementReader> {
  return ({ context }) => {
    for (let isTrue = test(context); !isTrue; ) {
      skipBlock(context, CONDITIONAL, ['.else', '.elseif']);
      const next = context.lexer.name().toLowerCase();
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
  '.if .ifne': conditional(parseCondition),
  '.ifeq': conditional((context) => parseSign(context) === 0),
  '.iflt': conditional((context) => parseSign(context) < 0),
  '.ifle': conditional((context) => parseSign(context) <= 0),
  '.ifgt': conditional((context) => parseSign(context) > 0),
  '.ifge': conditional((context) => parseSign(context) >= 0),
  '.ifb': conditional(({ lexer }) => lexer.restOfStatement() === ''),
  '.ifnb': conditional(({ lexer }) => lexer.restOfStatement() !== ''),
  '.ifc': conditional(parseSameness),
  '.ifnc': conditional((context) => !parseSameness(context)),
  '.ifdef': conditional((context) => context.isDefined(context.lexer.name())),
  '.ifndef .ifnotdef': conditional((context) => !context.isDefined(context.lexer.name())),
  '.else .elseif': ({ context }) => {
    endBranch(context);
    readBlock(context, CONDITIONAL);
  },
  '.endif': ({ context }) => endBranch(context),
  '.include': (reader) => {
    const path = reader.context.lexer.quotedText();
    reader.include(reader.context.readFile(path), path);
  },
  '.error': ({ context }) => {
    throw compileError('error-directive', context.lexer.quotedText());
  },
  '.end': ({ context }) => skipToEndOfFile(context),
});
