import { compileError } from '@callframe/ir/diagnostics';
import { addressOf } from '../../model/immediate.ts';
import type { SymbolAttributes } from '../../stream/stream.ts';
import type { Context } from '../context.ts';
import { parseAlignment, parseCount, parseImmediate } from '../expression.ts';
import type { Directive, Directives } from './directive.ts';

const TYPES = new Map<string, SymbolAttributes['type']>([
  ['function', 'function'],
  ['stt_func', 'function'],
  ['object', 'object'],
  ['stt_object', 'object'],
  ['tls_object', 'thread-local'],
  ['gnu_indirect_function', 'indirect-function'],
  ['notype', 'none'],
]);

function declare(attributes: SymbolAttributes): Directive {
  return ({ lexer, stream }) => lexer.list(() => stream.declare(lexer.name(), attributes));
}

/** Reads `name,`. */
function subject({ lexer }: Context): string {
  const name = lexer.name();
  lexer.expect(',');
  return name;
}

/** Reads `size [, alignment]`. The default alignment is that of an object of this size, up to 16. */
function common(context: Context, name: string): void {
  const size = parseCount(context);
  const natural = Math.min(16, 2 ** Math.ceil(Math.log2(size || 1)));
  context.stream.common(name, size, context.lexer.accept(',') ? parseAlignment(context) : natural);
  context.advance();
}

export const symbolDirectives = (): Directives => ({
  '.globl .global': declare({ binding: 'global' }),
  '.weak': declare({ binding: 'weak' }),
  '.local': declare({ binding: 'local' }),
  '.hidden': declare({ visibility: 'hidden' }),
  '.protected': declare({ visibility: 'protected' }),
  '.internal': declare({ visibility: 'internal' }),
  '.type': ({ lexer, stream }) => {
    const name = lexer.name();
    lexer.accept(',');
    const start = lexer.mark();
    const type = TYPES.get(lexer.bareArgument().replace(/^[@%]/, '').toLowerCase());
    if (!type) throw lexer.error('syntax-error', 'expected a symbol type, such as @function or @object', start);
    stream.declare(name, { type });
  },
  '.size': (context) => context.stream.endSymbol(subject(context), parseImmediate(context)),
  '.set .equ': (context) => context.equate(subject(context), parseImmediate(context)),
  '.equiv': (context) => {
    const name = subject(context);
    if (context.isDefined(name)) throw compileError('duplicate-label', `'${name}' is already defined`);
    context.equate(name, parseImmediate(context));
  },
  // Every symbol that the source does not define is external already.
  '.extern': ({ lexer }) => lexer.list(() => lexer.name()),
  // These list the symbols whose addresses must stay distinct. An object without the list promises that of all symbols.
  '.addrsig': () => {},
  '.addrsig_sym': ({ lexer }) => void lexer.name(),
  '.comm': (context) => common(context, subject(context)),
  '.lcomm': (context) => {
    const name = subject(context);
    context.stream.declare(name, { binding: 'local' });
    common(context, name);
  },
  '.weakref': (context) => {
    const name = subject(context);
    const target = context.lexer.name();
    context.equate(name, addressOf(target));
    context.weakTargets.push(target);
  },
});
