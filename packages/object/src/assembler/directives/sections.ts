import { SectionFlag } from '../../model/object-file.ts';
import { impliedAttributes, SECTION_FLAG_LETTERS, SECTION_TYPE_NAMES } from '../../stream/section-attributes.ts';
import type { Context, SectionChoice } from '../context.ts';
import { parseConstant } from '../expression.ts';
import { Token } from '../lexer.ts';
import type { Directive, Directives } from './directive.ts';

/** Section types from this number on belong to systems and processors. The standard ones are given by name. */
const FIRST_VENDOR_TYPE = 0x6000_0000;

/** Reads `name, "flags", @type, entry size, group, comdat, unique, number`, where all but the name may be missing. */
function parseSection(context: Context): SectionChoice {
  const { lexer } = context;
  const name = lexer.bareArgument();
  if (!lexer.accept(',')) return { name };
  let { kind, flags } = impliedAttributes(name);
  const start = lexer.mark();
  const letters = lexer.quotedText();
  for (const letter of letters.replace('G', '')) {
    const flag = SECTION_FLAG_LETTERS.get(letter);
    if (!flag) throw lexer.error('unsupported-section', `the section flag '${letter}' is not supported`, start);
    flags |= flag;
  }
  let formatType: number | undefined;
  if (lexer.accept(',')) {
    if (!lexer.accept('%')) lexer.expect('@');
    const named = SECTION_TYPE_NAMES.get(lexer.keyword);
    if (named) {
      kind = named;
      lexer.next();
    } else if (lexer.is(Token.Number)) formatType = parseConstant(context, FIRST_VENDOR_TYPE, 2 ** 32 - 1);
    else throw lexer.expected('a section type, such as progbits');
  }
  let entrySize: number | undefined;
  let group: string | undefined;
  let unique: number | undefined;
  if (flags & SectionFlag.Merge) {
    lexer.expect(',');
    entrySize = parseConstant(context, 1, 2 ** 16);
  }
  if (letters.includes('G')) {
    lexer.expect(',');
    group = lexer.bareArgument();
    if (!lexer.accept(',') || !lexer.acceptKeyword('comdat')) throw lexer.expected("', comdat'");
  }
  if (lexer.accept(',')) {
    if (!lexer.acceptKeyword('unique') || !lexer.accept(',')) throw lexer.expected("'unique, NUMBER'");
    unique = parseConstant(context, 0, 2 ** 32);
  }
  return { name, attributes: { kind, flags, entrySize, group, unique, formatType } };
}

/** A directive that moves to one section, as `.text` does. */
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
