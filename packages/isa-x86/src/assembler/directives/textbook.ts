// The directives of MASM and NASM that listings in books, and from Visual C++, use.

import { compileError } from '@callframe/ir/diagnostics';
import type { Context } from '../context.ts';
import { parseConstant, parseImmediate } from '../expression.ts';
import { Token } from '../lexer.ts';
import { parseAlignment, parseCount, writeBytes, writeFloat, writeInteger, writeZeros } from './data.ts';
import { type Directive, type Directives, ignore } from './directive.ts';
import { switchTo } from './sections.ts';

/** A directive that follows a name, as in `count dd 5`. */
export type NamingDirective = (context: Context, name: string) => void;

const ELEMENT_SIZES = { 'db byte sbyte': 1, 'dw word sword': 2, 'dd dword sdword real4': 4, 'dq qword real8': 8 };
const RESERVED_SIZES = { resb: 1, resw: 2, resd: 4, resq: 8 };
const SEGMENTS = new Map([
  ['_text', '.text'],
  ['_data', '.data'],
  ['_bss', '.bss'],
  ['const', '.rodata'],
]);

export function requireMode({ stream }: Context, bits: number): void {
  if (bits === stream.mode) return;
  throw compileError(
    'wrong-mode',
    bits === 16 ? '16-bit code is not supported' : `this is ${bits}-bit code: build for x86-${bits}`,
  );
}

/** Writes one item of a list: a string, a number, an address, `?`, or `count dup (items)`. */
function writeItem(context: Context, size: number, isNested: boolean = false): void {
  const { lexer } = context;
  const isLast = (): boolean => lexer.atEnd || lexer.at(',') || lexer.at(')');
  const isFloat = (): boolean => lexer.is(Token.Number) && lexer.text.includes('.');
  if (lexer.acceptKeyword('?')) {
    writeZeros(context, size);
  } else if (lexer.is(Token.String) && (size === 1 || lexer.dialect !== 'masm') && lexer.peek(isLast)) {
    const bytes = lexer.string();
    writeBytes(context, bytes);
    writeZeros(context, (size - (bytes.length % size)) % size);
  } else if (size >= 4 && (isFloat() || (lexer.at('-') && lexer.peek(isFloat)))) {
    writeFloat(context, size);
  } else if (isNested || !isDuplication(context)) {
    writeInteger(context, size);
  } else {
    const count = parseCount(context);
    lexer.next();
    lexer.expect('(');
    if (/^[?0]$/.test(lexer.text) && lexer.peek(() => lexer.at(')'))) {
      lexer.next();
      writeZeros(context, count * size);
    } else {
      context.repeat(count, () => lexer.list(() => writeItem(context, size, true)));
    }
    lexer.expect(')');
  }
}

function isDuplication({ lexer }: Context): boolean {
  return (
    !lexer.atEnd &&
    lexer.peek(() => {
      while (!lexer.atEnd && !lexer.at(',') && lexer.keyword !== 'dup') lexer.next();
      return lexer.keyword === 'dup';
    })
  );
}

function storage(): [names: string, size: number, directive: Directive][] {
  return [
    ...Object.entries(ELEMENT_SIZES).map(([names, size]): [string, number, Directive] => [
      names,
      size,
      (context) => context.lexer.list(() => writeItem(context, size)),
    ]),
    ...Object.entries(RESERVED_SIZES).map(([names, size]): [string, number, Directive] => [
      names,
      size,
      (context) => writeZeros(context, parseCount(context) * size),
    ]),
  ];
}

export const textbookDirectives = (): Directives => ({
  ...Object.fromEntries(storage().map(([names, , directive]) => [names, directive])),
  'section segment': (context) => {
    context.switchSection({ name: context.lexer.bareArgument() });
    ignore(context);
  },
  '.code': switchTo('.text'),
  '.const': switchTo('.rodata'),
  '.data?': switchTo('.bss'),
  'global public': ({ lexer, stream }) =>
    lexer.list(() => {
      stream.declare(lexer.name(), { binding: 'global' });
      if (lexer.accept(':')) lexer.name();
    }),
  'align alignb': (context) => {
    context.stream.align(parseAlignment(context));
    context.advance();
  },
  bits: (context) => requireMode(context, parseConstant(context, 16, 64)),
  default: (context) => {
    context.prefersRelative = context.lexer.name().toLowerCase() === 'rel';
  },
  'extern extrn assume .model .stack .386 .486 .586 .686 .386p .486p .586p .686p .xmm .mmx': ignore,
  'title includelib': ({ lexer }) => lexer.skipLine(),
});

export const namingDirectives = (): Directives<NamingDirective> => ({
  ...Object.fromEntries(
    storage().map(([names, size, directive]): [string, NamingDirective] => [
      names,
      (context, name) => {
        context.defineLabel(name);
        context.variableSizes.set(name, size);
        context.variableExtents.set(
          name,
          context.measure(() => directive(context)),
        );
      },
    ]),
  ),
  equ: (context, name) => context.equate(context.qualify(name), parseImmediate(context)),
  proc: (context, name) => {
    const { lexer, stream } = context;
    lexer.acceptKeyword('near');
    const isPrivate = lexer.acceptKeyword('private');
    lexer.acceptKeyword('public');
    if (!lexer.atEnd)
      throw lexer.error(
        'unsupported-directive',
        "parameters and options of 'proc' are not supported: write the prologue out",
      );
    stream.declare(name, { binding: isPrivate ? 'local' : 'global', type: 'function' });
    context.defineLabel(name);
  },
  endp: ({ stream }, name) => stream.endSymbol(name),
  segment: (context, name) => {
    const section = SEGMENTS.get(name.toLowerCase());
    if (!section) throw compileError('unsupported-section', 'a segment must be called _TEXT, _DATA, _BSS or CONST');
    context.switchSection({ name: section });
    ignore(context);
  },
  ends: ignore,
});
