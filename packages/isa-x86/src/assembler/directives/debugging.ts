import type { UnwindStep } from '@callframe/object';
import { immediate } from '@callframe/object';
import { Register, RegisterClass, registerClass, registerNumber } from '../../instructions/register.ts';
import type { Context } from '../context.ts';
import { parseConstant } from '../expression.ts';
import { Token } from '../lexer.ts';
import { acceptRegister } from '../operands.ts';
import { type Directive, type Directives, ignore } from './directive.ts';

const LARGEST_NUMBER = 2 ** 31 - 1;
const LARGEST_FILE_NUMBER = 2 ** 16;
/** DWARF's numbers for rax, rcx, rdx, rbx, rsp, rbp, rsi and rdi. */
const DWARF_NUMBERS = [0, 2, 1, 3, 7, 6, 4, 5];

/** Reads a register, by name or by number, and gives its DWARF number. */
function parseRegister(context: Context): number {
  const { lexer, stream } = context;
  lexer.accept('%');
  if (lexer.acceptKeyword('eip')) return 8;
  const start = lexer.mark();
  const register = acceptRegister(context);
  if (register === undefined) return parseConstant(context, 0, 255);
  const number = registerNumber(register);
  const family = registerClass(register);
  if (family === RegisterClass.Xmm) return number + (stream.mode === 64 ? 17 : 21);
  if (stream.mode === 32 && family === RegisterClass.Doubleword) return number;
  if (family === RegisterClass.Quadword) return DWARF_NUMBERS[number] ?? number;
  if (register === Register.Rip) return 16;
  throw lexer.error('invalid-register', 'this register cannot be described in an unwind rule', start);
}

function parseOffset(context: Context): number {
  return parseConstant(context, -LARGEST_NUMBER, LARGEST_NUMBER);
}

function second(context: Context, parse: (context: Context) => number): number {
  context.lexer.expect(',');
  return parse(context);
}

/** A `.cfi_` directive for each of some kinds of step that take the same arguments. */
function unwinding<const Kind extends UnwindStep['kind']>(
  kinds: readonly Kind[],
  parse: (kind: Kind, context: Context) => UnwindStep,
): Directives {
  return Object.fromEntries(
    kinds.map((kind): [string, Directive] => [
      `.cfi_${kind}`,
      (context) => context.stream.unwind(parse(kind, context)),
    ]),
  );
}

/** Reads `"name"`, which says nothing that is kept, or `number "directory" "name" md5 checksum`. */
function file(context: Context): void {
  const { lexer } = context;
  if (!lexer.is(Token.String)) {
    const number = parseConstant(context, 0, LARGEST_FILE_NUMBER);
    let path = lexer.quotedText();
    if (lexer.is(Token.String)) {
      const name = lexer.quotedText();
      path = name.startsWith('/') || path === '' ? name : `${path}/${name}`;
    }
    context.sourceFiles.add(number);
    context.stream.sourceFile(number, path);
  }
  ignore(context);
}

/** Reads `file line column`, then options. */
function location(context: Context): void {
  const { lexer } = context;
  const start = lexer.mark();
  const file = parseConstant(context, 0, LARGEST_FILE_NUMBER);
  if (!context.sourceFiles.has(file))
    throw lexer.error('unknown-file-number', `no .file directive has the number ${file}`, start);
  const line = parseConstant(context, 0, LARGEST_NUMBER);
  const column = lexer.is(Token.Number) ? parseConstant(context, 0, LARGEST_NUMBER) : 0;
  let endsPrologue = false;
  let isStatement: boolean | undefined;
  while (!lexer.atEnd) {
    if (lexer.acceptKeyword('prologue_end')) endsPrologue = true;
    else if (lexer.acceptKeyword('is_stmt')) isStatement = parseConstant(context, 0, 1) === 1;
    else if (lexer.acceptKeyword('discriminator') || lexer.acceptKeyword('isa')) parseConstant(context, 0, 2 ** 32);
    else if (lexer.acceptKeyword('view')) {
      // A view tells apart the rows of one address.
      if (lexer.is(Token.Name)) context.equate(lexer.name(), immediate(context.view));
      else context.view = parseConstant(context, 0, 0);
    } else if (!lexer.acceptKeyword('epilogue_begin') && !lexer.acceptKeyword('basic_block'))
      throw lexer.expected('an option of .loc');
  }
  context.view++;
  context.stream.sourceLine({ file, line, column, endsPrologue, isStatement });
}

export const debuggingDirectives = (): Directives => ({
  '.file': file,
  '.loc': location,
  '.cfi_sections': ignore,
  ...unwinding(['startproc', 'endproc', 'remember_state', 'restore_state'], (kind) => ({ kind })),
  ...unwinding(['def_cfa_offset', 'adjust_cfa_offset'], (kind, context) => ({ kind, offset: parseOffset(context) })),
  ...unwinding(['def_cfa_register', 'restore', 'undefined', 'same_value'], (kind, context) => ({
    kind,
    register: parseRegister(context),
  })),
  ...unwinding(['def_cfa', 'offset', 'rel_offset'], (kind, context) => ({
    kind,
    register: parseRegister(context),
    offset: second(context, parseOffset),
  })),
  ...unwinding(['register'], (kind, context) => ({
    kind,
    register: parseRegister(context),
    holder: second(context, parseRegister),
  })),
  ...unwinding(['escape'], (kind, context) => {
    const bytes: number[] = [];
    context.lexer.list(() => bytes.push(parseConstant(context, 0, 255)));
    return { kind, bytes };
  }),
});
