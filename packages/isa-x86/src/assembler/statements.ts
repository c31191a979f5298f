import type { Context } from './context.ts';
import { isTextbook } from './dialect.ts';
import { dataDirectives, parseCount } from './directives/data.ts';
import { debuggingDirectives } from './directives/debugging.ts';
import { byName, type Directive, type Directives, ignore } from './directives/directive.ts';
import { sectionDirectives } from './directives/sections.ts';
import { symbolDirectives } from './directives/symbols.ts';
import { type NamingDirective, namingDirectives, requireMode, textbookDirectives } from './directives/textbook.ts';
import { parseImmediate } from './expression.ts';
import { assembleInstruction } from './instructions.ts';
import { Token } from './lexer.ts';
import { meaningsOf } from './spellings.ts';

interface DirectiveTables {
  readonly gnu: Map<string, Directive>;
  readonly textbook: Map<string, Directive>;
  readonly naming: Map<string, NamingDirective>;
}

let tables: DirectiveTables | undefined;

function skipToEndOfFile({ lexer }: Context): void {
  for (lexer.skipLine(); !lexer.is(Token.EndOfFile); lexer.skipLine()) lexer.next();
}

/** Assembles the statements between `.rept count` and `.endr`, count times. */
function repeatBlock(context: Context): void {
  const { lexer } = context;
  const start = lexer.mark();
  context.repeat(parseCount(context), () => {
    for (endStatement(context); !lexer.acceptKeyword('.endr'); endStatement(context)) {
      if (lexer.is(Token.EndOfFile)) throw lexer.error('syntax-error', 'this .rept has no .endr', start);
      assembleStatement(context);
    }
  });
}

const controlDirectives = (): Directives => ({
  '.intel_syntax': (context) => {
    context.lexer.dialect = 'intel';
    ignore(context);
  },
  '.att_syntax': ({ lexer }) => {
    lexer.dialect = 'att';
    lexer.acceptKeyword('prefix');
  },
  '.code16': (context) => requireMode(context, 16),
  '.code32': (context) => requireMode(context, 32),
  '.code64': (context) => requireMode(context, 64),
  '.rept': repeatBlock,
  '.end': skipToEndOfFile,
  '.ident .addrsig .addrsig_sym .extern .arch': ignore,
});

function buildTables(): DirectiveTables {
  const gnu = [controlDirectives(), dataDirectives(), debuggingDirectives(), sectionDirectives(), symbolDirectives()];
  const times: Directive = (context) => context.repeat(parseCount(context), () => assembleStatement(context));
  return {
    gnu: byName(...gnu),
    textbook: byName(...gnu, textbookDirectives(), { times, end: skipToEndOfFile }),
    naming: byName(namingDirectives(), {
      times: (context, name) => {
        context.defineLabel(name);
        times(context);
      },
    }),
  };
}

/** Assembles the labels and the directive or instruction before the end of a statement. */
export function assembleStatement(context: Context): void {
  const { lexer, stream } = context;
  tables ??= buildTables();
  while (!lexer.atEnd) {
    const start = lexer.mark();
    const textbook = isTextbook(lexer.dialect);
    context.statement = lexer.range();
    stream.origin = context.originOf(context.statement);
    if (lexer.is(Token.Number) && /^\d+$/.test(lexer.text)) {
      const number = lexer.text;
      lexer.next();
      lexer.expect(':');
      context.defineNumbered(number);
      continue;
    }
    if (lexer.at('%') && lexer.peek(() => /^(x?define|assign|macro|include|if\w*|rep)$/.test(lexer.keyword)))
      throw lexer.error(
        'unsupported-directive',
        "NASM's preprocessor is not supported; for a constant, write 'NAME equ 3'",
      );
    if (!lexer.is(Token.Name) && !lexer.is(Token.String))
      throw lexer.expected('a label, an instruction or a directive');
    const name = lexer.name();
    const word = name.toLowerCase();
    if (lexer.accept(':')) {
      if (textbook && lexer.keyword === 'equ') tables.naming.get(lexer.name().toLowerCase())?.(context, name);
      else context.defineLabel(name);
      continue;
    }
    const directive = (textbook ? tables.textbook : tables.gnu).get(word);
    const naming = textbook ? tables.naming.get(lexer.keyword) : undefined;
    // In `push dword [x]` and `inc byte ptr [x]`, the second word is a size.
    const isInstruction = naming && /^(byte|[dq]?word|real.)$/.test(lexer.keyword) && isSizedOperand(context, word);
    if (lexer.accept('=')) context.equate(name, parseImmediate(context));
    else if (naming && !isInstruction) {
      lexer.next();
      naming(context, name);
    } else if (directive) directive(context);
    else if (word[0] === '.')
      throw lexer.error('unsupported-directive', `the directive '${name}' is not supported`, start);
    else assembleInstruction(context, word, start);
    return;
  }
}

function isSizedOperand({ lexer, stream }: Context, word: string): boolean {
  return (
    meaningsOf(word, stream.mode, 'intel') !== undefined || lexer.peek(() => lexer.keyword === 'ptr' || lexer.at('['))
  );
}

/** Moves past the end of a statement, which must come next. */
export function endStatement({ lexer }: Context): void {
  if (!lexer.atEnd) throw lexer.expected('the end of the statement');
  lexer.next();
}
