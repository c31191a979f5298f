import { storeInteger } from '../../model/bytes.ts';
import type { Context } from '../context.ts';
import { LARGEST_ALIGNMENT, parseAlignment, parseConstant, parseCount, parseImmediate } from '../expression.ts';
import type { Directive, Directives } from './directive.ts';

/** The most bytes that one directive may fill with something other than zeros. */
const LARGEST_FILL = 2 ** 28;

/** Reads a floating-point number, and writes it in 4 or 8 bytes. */
export function writeFloat(context: Context, size: number): void {
  const { lexer } = context;
  const start = lexer.mark();
  const text = lexer.bareArgument().replace(/^0[fd]/i, '');
  const value = Number(text.replace(/inf(inity)?$/i, 'Infinity'));
  if (Number.isNaN(value) && text.toLowerCase() !== 'nan')
    throw lexer.error('invalid-number', `'${text}' is not a floating-point number`, start);
  context.writeBytes(new Uint8Array((size === 4 ? Float32Array : Float64Array).of(value).buffer));
}

function fill(context: Context, count: number, size: number, value: number): void {
  if (value === 0) {
    context.writeZeros(count * size);
    return;
  }
  if (count * size > LARGEST_FILL)
    throw context.lexer.error('section-too-large', 'one directive can fill at most 256 MiB');
  const bytes = new Uint8Array(count * size);
  for (let offset = 0; offset < bytes.length; offset += size) storeInteger(bytes, offset, Math.min(size, 4), value);
  context.writeBytes(bytes);
}

/** Reads `, value` if it is there; the value may be left out between two commas. */
function optional(context: Context, least: number, most: number): number | undefined {
  const { lexer } = context;
  return lexer.accept(',') && !lexer.at(',') && !lexer.atEnd ? parseConstant(context, least, most) : undefined;
}

/** `.balign` or `.p2align`: `alignment [, [fill] [, limit]]`. Processors differ in which of them `.align` is. */
export function alignDirective(unit: 'bytes' | 'bits'): Directive {
  return (context) => {
    const alignment =
      unit === 'bytes' ? parseAlignment(context) : 2 ** parseConstant(context, 0, Math.log2(LARGEST_ALIGNMENT));
    const byte = optional(context, -128, 255);
    const limit = optional(context, 0, LARGEST_ALIGNMENT) || undefined;
    const isNoOp = byte === context.noOpByte && context.section.name.startsWith('.text');
    context.stream.align(alignment, limit, isNoOp ? undefined : byte);
    context.advance();
  };
}

/** A directive that writes a list of integers or addresses. Processors differ in the size of `.word`. */
export function integerDirective(size: number): Directive {
  return each((context) => context.writeInteger(size, parseImmediate(context)));
}

/** `.incbin "path" [, skip [, count]]` */
function includeBytes(context: Context): void {
  const bytes = context.readFile(context.lexer.quotedText());
  const start = optional(context, 0, bytes.length) ?? 0;
  const count = optional(context, 0, bytes.length - start) || bytes.length - start;
  context.writeBytes(bytes.subarray(start, start + count));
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
  '.byte': integerDirective(1),
  '.short .hword .2byte': integerDirective(2),
  '.long .int .4byte': integerDirective(4),
  '.quad .8byte': integerDirective(8),
  '.float .single': each((context) => writeFloat(context, 4)),
  '.double': each((context) => writeFloat(context, 8)),
  '.uleb128': leb128(false),
  '.sleb128': leb128(true),
  '.ascii': each((context) => context.writeBytes(context.lexer.string())),
  '.asciz .string': each((context) => context.writeBytes(Uint8Array.from([...context.lexer.string(), 0]))),
  '.base64': each((context) => {
    const { lexer } = context;
    if (!/^"([\dA-Za-z+/]{4})*([\dA-Za-z+/]{2}[\dA-Za-z+/=]=)?"$/.test(lexer.text))
      throw lexer.expected('a base64 string');
    context.writeBytes(Uint8Array.from(atob(lexer.quotedText()), (character) => character.charCodeAt(0)));
  }),
  '.zero .space .skip': (context) => fill(context, parseCount(context), 1, optional(context, -128, 255) ?? 0),
  '.fill': (context) =>
    fill(context, parseCount(context), optional(context, 0, 8) ?? 1, optional(context, -(2 ** 31), 2 ** 32 - 1) ?? 0),
  '.incbin': includeBytes,
  '.balign': alignDirective('bytes'),
  '.p2align': alignDirective('bits'),
});
