// The directives of MASM and NASM that listings in books, and from Visual C++, use.

import { compileError } from '@callframe/ir/diagnostics';
import { addressOf, impliedAttributes, SectionFlag } from '@callframe/object';
import {
  type Directives,
  type Directive as GeneralDirective,
  parseAlignment,
  parseConstant,
  parseCount,
  parseImmediate,
  skipToEndOfFile,
  switchTo,
  Token,
  writeFloat,
} from '@callframe/object/assembler';
import type { X86Context } from './context.ts';
import { MASM } from './dialects.ts';
import { acceptLanguage, beginProcedure, declareLocals, declareProcedure, endProcedure, invoke } from './procedures.ts';

type Directive = GeneralDirective<X86Context>;

/** A directive that follows a name, as in `count dd 5`. */
export type NamingDirective = (context: X86Context, name: string) => void;

const ELEMENT_SIZES = { 'db byte sbyte': 1, 'dw word sword': 2, 'dd dword sdword real4': 4, 'dq qword real8': 8 };
const RESERVED_SIZES = { resb: 1, resw: 2, resd: 4, resq: 8 };
const SEGMENTS = new Map([
  ['_text', '.text'],
  ['_data', '.data'],
  ['_bss', '.bss'],
  ['const', '.rodata'],
]);

/** The alignments that MASM's `segment` has words for. */
const SEGMENT_ALIGNMENTS = new Map(Object.entries({ byte: 1, word: 2, dword: 4, para: 16, page: 256 }));
/** The flags that NASM's `section` sets by these words, and clears by the same words after `no`. */
const SECTION_FLAGS = new Map(
  Object.entries({
    alloc: SectionFlag.Allocate,
    exec: SectionFlag.Execute,
    write: SectionFlag.Write,
    tls: SectionFlag.ThreadLocal,
  }),
);
/** Linux gives every program a stack of this size by default. */
const STACK_SIZE = 8 * 2 ** 20;

function align(context: X86Context, alignment: number): void {
  context.stream.align(alignment);
  context.advance();
}

/** NASM's `section name { progbits | nobits | note | [no]alloc | [no]exec | [no]write | tls | align=N }` */
function nasmSection(context: X86Context): void {
  const { lexer } = context;
  const name = lexer.bareArgument();
  const hasAttributes = !lexer.atEnd;
  let { kind, flags } = impliedAttributes(name);
  // NASM loads a section whose name it does not know.
  const isLoadedByDefault = flags === 0 && !/^\.(comment|note|debug)/.test(name);
  if (isLoadedByDefault) flags = SectionFlag.Allocate;
  let alignment = 1;
  while (!lexer.atEnd) {
    const start = lexer.mark();
    const word = lexer.name().toLowerCase();
    const flag = SECTION_FLAGS.get(word.replace(/^no/, ''));
    if (flag) flags = word.startsWith('no') ? flags & ~flag : flags | flag;
    else if (word === 'progbits' || word === 'nobits' || word === 'note')
      kind = word === 'note' ? word : word === 'nobits' ? 'zeros' : 'bytes';
    else if (word === 'align' && lexer.accept('=')) alignment = parseAlignment(context);
    else throw lexer.error('unsupported-section', `the section attribute '${word}' is not supported`, start);
  }
  context.switchSection({ name, attributes: hasAttributes || isLoadedByDefault ? { kind, flags } : undefined });
  align(context, alignment);
}

/**
 * MASM's `name segment { alignment | align(N) | public | use32 | flat | 'class' }`. Only alignments have an effect,
 * since the rest is true of every section.
 */
function masmSegment(context: X86Context, name: string): void {
  const { lexer } = context;
  const section = SEGMENTS.get(name.toLowerCase());
  if (!section) throw compileError('unsupported-section', 'a segment must be called _TEXT, _DATA, _BSS or CONST');
  context.switchSection({ name: section });
  while (!lexer.atEnd) {
    const { keyword } = lexer;
    const alignment = SEGMENT_ALIGNMENTS.get(keyword);
    if (!alignment && !lexer.is(Token.String) && !/^(align|public|use32|use64|flat)$/.test(keyword))
      throw lexer.error('unsupported-section', `the segment attribute '${lexer.text}' is not supported`);
    lexer.next();
    if (alignment || keyword === 'align') align(context, alignment ?? parseAlignment(context));
  }
}

/** `global name[:function | :data | :object] [visibility]`, or MASM's `public name` */
function declareGlobal({ lexer, stream }: X86Context): void {
  const name = lexer.name();
  stream.declare(name, { binding: 'global' });
  if (!lexer.accept(':')) return;
  if (!/^(function|data|object)$/.test(lexer.keyword)) throw lexer.expected('function, data or object');
  stream.declare(name, { type: lexer.name().toLowerCase() === 'function' ? 'function' : 'object' });
  for (const visibility of ['hidden', 'protected', 'internal'] as const)
    if (lexer.acceptKeyword(visibility)) stream.declare(name, { visibility });
}

/** `extern name[:type]`. An undefined symbol is external already; the type gives a variable's size, or makes it weak. */
function declareExternal({ lexer, stream, variableSizes }: X86Context): void {
  const name = lexer.name();
  if (!lexer.accept(':')) return;
  const type = lexer.keyword;
  const size = Object.entries(ELEMENT_SIZES).find(([names]) => names.split(' ').includes(type))?.[1];
  if (size) variableSizes.set(name, size);
  else if (type === 'weak') stream.declare(name, { binding: 'weak' });
  else if (!/^(proc|near|function|data|object)$/.test(type)) throw lexer.expected('a type, such as proc or dword');
  lexer.next();
}

export function requireMode({ stream }: X86Context, bits: number): void {
  if (bits === stream.mode) return;
  throw compileError(
    'wrong-mode',
    bits === 16 ? '16-bit code is not supported' : `this is ${bits}-bit code: build for x86-${bits}`,
  );
}

/** Writes one item of a list: a string, a number, an address, `?`, or `count dup (items)`. */
function writeItem(context: X86Context, size: number, isNested: boolean = false): void {
  const { lexer } = context;
  const isLast = (): boolean => lexer.atEnd || lexer.at(',') || lexer.at(')');
  const isFloat = (): boolean => lexer.is(Token.Number) && lexer.text.includes('.');
  if (lexer.acceptKeyword('?')) {
    context.writeZeros(size);
  } else if (lexer.is(Token.String) && (size === 1 || lexer.dialect !== MASM) && lexer.peek(isLast)) {
    const bytes = lexer.string();
    context.writeBytes(bytes);
    context.writeZeros((size - (bytes.length % size)) % size);
  } else if (size >= 4 && (isFloat() || (lexer.at('-') && lexer.peek(isFloat)))) {
    writeFloat(context, size);
  } else if (isNested || !isDuplication(context)) {
    context.writeInteger(size, parseImmediate(context));
  } else {
    const count = parseCount(context);
    lexer.next();
    lexer.expect('(');
    if (/^[?0]$/.test(lexer.text) && lexer.peek(() => lexer.at(')'))) {
      lexer.next();
      context.writeZeros(count * size);
    } else {
      context.repeat(count, () => lexer.list(() => writeItem(context, size, true)));
    }
    lexer.expect(')');
  }
}

function isDuplication({ lexer }: X86Context): boolean {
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
      (context) => context.writeZeros(parseCount(context) * size),
    ]),
  ];
}

export const textbookDirectives = (): Directives<Directive> => ({
  ...Object.fromEntries(storage().map(([names, , directive]) => [names, directive])),
  'section segment': nasmSection,
  '.code': switchTo('.text'),
  '.const': switchTo('.rodata'),
  '.data?': switchTo('.bss'),
  'global public': (context) => context.lexer.list(() => declareGlobal(context)),
  'extern extrn': (context) => context.lexer.list(() => declareExternal(context)),
  'align alignb': (context) => align(context, parseAlignment(context)),
  bits: (context) => requireMode(context, parseConstant(context, 16, 64)),
  default: (context) => {
    const { lexer } = context;
    context.prefersRelative = lexer.acceptKeyword('rel');
    if (!context.prefersRelative && !lexer.acceptKeyword('abs')) throw lexer.expected('rel or abs');
  },
  '.model': (context) => {
    const { lexer } = context;
    if (!lexer.acceptKeyword('flat'))
      throw lexer.error('wrong-mode', "only '.model flat' is supported: the others are for 16-bit code");
    if (lexer.accept(',')) context.language = acceptLanguage(context);
  },
  local: declareLocals,
  invoke,
  // Names are always told apart by case.
  option: ({ lexer }) => {
    if (!/^casemap\s*:\s*none$/i.test(lexer.restOfStatement()))
      throw compileError('unsupported-directive', "the only option is 'casemap:none'");
  },
  // `END name` says where the program starts.
  end: (context) => {
    const entry = context.lexer.atEnd ? 'main' : context.lexer.name();
    if (entry !== 'main' && entry !== '_start')
      context.equate(context.isDefined('main') ? '_start' : 'main', addressOf(entry));
    skipToEndOfFile(context);
  },
  '.stack': (context) => {
    if (!context.lexer.atEnd) parseConstant(context, 0, STACK_SIZE);
  },
  // These enable instruction sets, and all of ours are always enabled.
  '.386 .486 .586 .686 .386p .486p .586p .686p .xmm .mmx': () => {},
  // A title is a comment. A flat program has no segments to assume, and the libraries of Visual C++ stand for the C library.
  'title assume includelib': ({ lexer }) => lexer.skipLine(),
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
  proc: beginProcedure,
  proto: declareProcedure,
  endp: endProcedure,
  segment: masmSegment,
  ends: () => {},
});
