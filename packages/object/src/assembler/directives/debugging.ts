import { immediate } from '../../model/immediate.ts';
import { SectionFlag } from '../../model/object-file.ts';
import type { UnwindStep } from '../../stream/stream.ts';
import type { SourceLine, UnwindSection } from '../../tables/assembly.ts';
import type { Context } from '../context.ts';
import { parseConstant } from '../expression.ts';
import { type Lexer, Token } from '../lexer.ts';
import type { Directive, Directives } from './directive.ts';

const LARGEST_NUMBER = 2 ** 31 - 1;
const LARGEST_FILE_NUMBER = 2 ** 16;

/** Reads a register, by name or by number, and gives its DWARF number. */
function parseRegister(context: Context): number {
  const { lexer } = context;
  lexer.accept('%');
  if (!lexer.is(Token.Name) || context.constants.has(lexer.text)) return parseConstant(context, 0, 255);
  const number = context.dwarfRegister(lexer.keyword);
  if (number === undefined)
    throw lexer.error('invalid-register', 'this register cannot be described in an unwind rule');
  lexer.next();
  return number;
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

function parseChecksum(lexer: Lexer): Uint8Array {
  if (!/^0x[\da-f]{1,32}$/i.test(lexer.text)) throw lexer.expected('a hexadecimal checksum');
  const digits = lexer.text.slice(2).padStart(32, '0');
  lexer.next();
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** `.file "name"`, or `.file number ["directory"] "name" [md5 checksum]` */
function file(context: Context): void {
  const { lexer, stream } = context;
  if (lexer.is(Token.String)) {
    stream.sourceName(lexer.quotedText());
    return;
  }
  const number = parseConstant(context, 0, LARGEST_FILE_NUMBER);
  let path = lexer.quotedText();
  if (lexer.is(Token.String)) {
    const name = lexer.quotedText();
    path = name.startsWith('/') || path === '' ? name : `${path}/${name}`;
  }
  context.sourceFiles.add(number);
  stream.sourceFile(number, path, lexer.acceptKeyword('md5') ? parseChecksum(lexer) : undefined);
}

function unwindSections({ lexer, stream }: Context): void {
  const names = new Set<UnwindSection>();
  lexer.list(() => {
    const name = lexer.keyword;
    if (name !== '.eh_frame' && name !== '.debug_frame') throw lexer.expected('.eh_frame or .debug_frame');
    names.add(name);
    lexer.next();
  });
  stream.unwindSections([...names]);
}

/** `.ident "text"` names the tool that made the source, in the section `.comment`. */
function identify(context: Context): void {
  const { lexer, stream, section } = context;
  const text = lexer.string();
  stream.section('.comment', { kind: 'bytes', flags: SectionFlag.Merge | SectionFlag.Strings, entrySize: 1 });
  stream.bytes(Uint8Array.from([...text, 0]));
  stream.section(section.name, section.attributes);
}

/** `.loc file line [column] { option }` */
function location(context: Context): void {
  const { lexer } = context;
  const start = lexer.mark();
  const file = parseConstant(context, 0, LARGEST_FILE_NUMBER);
  if (!context.sourceFiles.has(file))
    throw lexer.error('unknown-file-number', `no .file directive has the number ${file}`, start);
  const line = parseConstant(context, 0, LARGEST_NUMBER);
  const column = lexer.is(Token.Number) ? parseConstant(context, 0, LARGEST_NUMBER) : 0;
  const row: { -readonly [Key in keyof SourceLine]: SourceLine[Key] } = { file, line, column };
  while (!lexer.atEnd) {
    if (lexer.acceptKeyword('prologue_end')) row.endsPrologue = true;
    else if (lexer.acceptKeyword('epilogue_begin')) row.startsEpilogue = true;
    else if (lexer.acceptKeyword('basic_block')) row.startsBlock = true;
    else if (lexer.acceptKeyword('is_stmt')) row.isStatement = parseConstant(context, 0, 1) === 1;
    else if (lexer.acceptKeyword('discriminator')) row.discriminator = parseConstant(context, 0, 2 ** 32 - 1);
    // A program has one instruction set, which is number 0.
    else if (lexer.acceptKeyword('isa')) parseConstant(context, 0, 0);
    else if (lexer.acceptKeyword('view')) {
      // A view tells apart the rows of one address.
      if (lexer.is(Token.Name)) context.equate(lexer.name(), immediate(context.view));
      else context.view = parseConstant(context, 0, 0);
    } else throw lexer.expected('an option of .loc');
  }
  context.view++;
  context.stream.sourceLine(row);
}

export const debuggingDirectives = (): Directives => ({
  '.file': file,
  '.loc': location,
  '.ident': identify,
  '.cfi_sections': unwindSections,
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
