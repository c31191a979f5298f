import { storeInteger } from '@callframe/object';
import type { Context } from '../context.ts';
import { parseConstant, parseImmediate } from '../expression.ts';
import type { Directive, Directives } from './directive.ts';

/** The most bytes that one directive may fill with something other than zeros. */
const LARGEST_FILL = 2 ** 28;
const LARGEST_ALIGNMENT = 2 ** 28;

export function writeBytes(context: Context, bytes: Uint8Array): void {
  context.stream.bytes(bytes);
  context.advance(bytes.length);
}

export function writeZeros(context: Context, count: number): void {
  context.stream.zeros(count);
  context.advance(count);
}

export function writeInteger(context: Context, size: number): void {
  context.stream.data(size, parseImmediate(context));
  context.advance(size);
}

export function writeFloat(context: Context, size: number): void {
  const { lexer } = context;
  const start = lexer.mark();
  const text = lexer.bareArgument().replace(/^0[fd]/i, '');
  const value = Number(text.replace(/inf(inity)?$/i, 'Infinity'));
  if (Number.isNaN(value) && text.toLowerCase() !== 'nan')
    throw lexer.error('invalid-number', `'${text}' is not a floating-point number`, start);
  writeBytes(context, new Uint8Array((size === 4 ? Float32Array : Float64Array).of(value).buffer));
}

export function parseCount(context: Context): number {
  return parseConstant(context, 0, Number.MAX_SAFE_INTEGER);
}

function fill(context: Context, count: number, size: number, value: number): void {
  if (value === 0) {
    writeZeros(context, count * size);
    return;
  }
  if (count * size > LARGEST_FILL)
    throw context.lexer.error('section-too-large', 'one directive can fill at most 256 MiB');
  const bytes = new Uint8Array(count * size);
  for (let offset = 0; offset < bytes.length; offset += size) storeInteger(bytes, offset, Math.min(size, 4), value);
  writeBytes(context, bytes);
}

/** Reads `, value` if it is there; the value may be left out between two commas. */
function optional(context: Context, least: number, most: number): number | undefined {
  const { lexer } = context;
  return lexer.accept(',') && !lexer.at(',') && !lexer.atEnd ? parseConstant(context, least, most) : undefined;
}

export function parseAlignment(context: Context): number {
  const start = context.lexer.mark();
  const alignment = parseConstant(context, 0, LARGEST_ALIGNMENT) || 1;
  if (alignment & (alignment - 1))
    throw context.lexer.error('invalid-alignment', 'an alignment must be a power of two', start);
  return alignment;
}

function align(context: Context, alignment: number): void {
  const byte = optional(context, -128, 255);
  const limit = optional(context, 0, LARGEST_ALIGNMENT) || undefined;
  // In code, asking for one-byte no-ops means any no-ops.
  context.stream.align(alignment, limit, byte === 0x90 && context.section.name.startsWith('.text') ? undefined : byte);
  context.advance();
}

function each(write: Directive): Directive {
  return (context) => context.lexer.list(() => write(context));
}

function leb128(signed: boolean): Directive {
  return each((context) => {
    context.stream.leb128(signed, parseImmediate(context));
    context.advance();
  });
}

export const dataDirectives = (): Directives => ({
  '.byte': each((context) => writeInteger(context, 1)),
  '.short .value .word .hword .2byte': each((context) => writeInteger(context, 2)),
  '.long .int .4byte': each((context) => writeInteger(context, 4)),
  '.quad .8byte': each((context) => writeInteger(context, 8)),
  '.float .single': each((context) => writeFloat(context, 4)),
  '.double': each((context) => writeFloat(context, 8)),
  '.uleb128': leb128(false),
  '.sleb128': leb128(true),
  '.ascii': each((context) => writeBytes(context, context.lexer.string())),
  '.asciz .string': each((context) => writeBytes(context, Uint8Array.from([...context.lexer.string(), 0]))),
  '.base64': each((context) => {
    const { lexer } = context;
    if (!/^"([\dA-Za-z+/]{4})*([\dA-Za-z+/]{2}[\dA-Za-z+/=]=)?"$/.test(lexer.text))
      throw lexer.expected('a base64 string');
    writeBytes(
      context,
      Uint8Array.from(atob(lexer.quotedText()), (character) => character.charCodeAt(0)),
    );
  }),
  '.zero .space .skip': (context) => fill(context, parseCount(context), 1, optional(context, -128, 255) ?? 0),
  '.fill': (context) =>
    fill(context, parseCount(context), optional(context, 0, 8) ?? 1, optional(context, -(2 ** 31), 2 ** 32 - 1) ?? 0),
  '.align .balign': (context) => align(context, parseAlignment(context)),
  '.p2align': (context) => align(context, 2 ** parseConstant(context, 0, Math.log2(LARGEST_ALIGNMENT))),
});
