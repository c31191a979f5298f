import { impliedAttributes, SECTION_FLAGS, SECTION_TYPES } from '../../stream/section-attributes.ts';
import type { Context, SectionChoice } from '../context.ts';
import { parseConstant } from '../expression.ts';
import { Token } from '../lexer.ts';
import type { Directive, Directives } from './directive.ts';

/** Reads `name, "flags", @type, entry size, group, comdat`, where all but the name may be missing. */
function parseSection(context: Context): SectionChoice {
  const { lexer } = context;
  const name = lexer.bareArgument();
  if (!lexer.accept(',')) return { name };
  let { type, flags } = impliedAttributes(name);
  const start = lexer.mark();
  for (const letter of lexer.quotedText()) {
    if (!(letter in SECTION_FLAGS))
      throw lexer.error('unsupported-section', `the section flag '${letter}' is not supported`, start);
    flags = (flags | SECTION_FLAGS[letter as keyof typeof SECTION_FLAGS]) >>> 0;
  }
  if (lexer.accept(',')) {
    if (!lexer.accept('%')) lexer.expect('@');
    if (lexer.is(Token.Number)) type = parseConstant(context, 0, 2 ** 32 - 1);
    else if (Object.hasOwn(SECTION_TYPES, lexer.keyword))
      type = SECTION_TYPES[lexer.name().toLowerCase() as keyof typeof SECTION_TYPES];
    else throw lexer.expected('a section type, such as progbits');
  }
  let entrySize: number | undefined;
  let group: string | undefined;
  if (flags & SECTION_FLAGS.M) {
    lexer.expect(',');
    entrySize = parseConstant(context, 1, 2 ** 16);
  }
  if (flags & SECTION_FLAGS.G) {
    lexer.expect(',');
    group = lexer.bareArgument();
    if (!lexer.accept(',') || !lexer.acceptKeyword('comdat')) throw lexer.expected("', comdat'");
  }
  // clang keeps sections of one name apart, which only helps the linker to drop them.
  if (lexer.accept(',') && lexer.acceptKeyword('unique') && lexer.accept(',')) parseConstant(context, 0, 2 ** 32);
  return { name, attributes: { type, flags, entrySize, group } };
}

export function switchTo(name: string): Directive {
  return (context) => context.switchSection({ name });
}

export const sectionDirectives = (): Directives => ({
  '.text': switchTo('.text'),
  '.data': switchTo('.data'),
  '.bss': switchTo('.bss'),
  '.section': (context) => context.switchSection(parseSection(context)),
  '.previous': (context) => context.switchSection(context.previousSection),
  '.pushsection': (context) => {
    context.sectionStack.push([context.section, context.previousSection]);
    context.switchSection(parseSection(context));
  },
  '.popsection': (context) => {
    const saved = context.sectionStack.pop();
    if (!saved) throw context.lexer.error('unbalanced-section', 'this .popsection has no .pushsection');
    context.switchSection(saved[0]);
    context.previousSection = saved[1];
  },
});
