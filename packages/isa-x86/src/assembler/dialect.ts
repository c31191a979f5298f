/**
 * The language of a source. The first two are those of GNU as. The others are Intel syntax as books print it, where
 * `;` starts a comment. They differ in what `mov eax, x` means: a load in MASM's, and an address in NASM's. A `plain`
 * listing shows no sign of being either.
 */
export type Dialect = 'att' | 'intel' | 'masm' | 'nasm' | 'plain';

export function isTextbook(dialect: Dialect): boolean {
  return dialect !== 'att' && dialect !== 'intel';
}

const STRINGS_AND_COMMENTS = /"(?:[^"\\\r\n]|\\.)*"|'[^'\r\n]*'|\/\*[\s\S]*?(?:\*\/|$)|(?:#|\/\/).*/g;
const GNU_SIGNS =
  /^[ \t]*\.(intel|att)_syntax\b|^[^;\r\n]*%([re]?([abcd]x|[sd]i|[sbi]p)|[abcd][lh]|r\d+[bwd]?|xmm\d+|st)\b/im;
const NASM_SIGNS = /^[ \t]*\[?(section|segment|global|bits|default)[ \t]+[\w.$]|\b(byte|[dq]?word)[ \t]*\[/im;
const MASM_SIGNS =
  /\b(byte|[dq]?word)[ \t]+ptr\b|[ \t,]offset[ \t]+\w|\w[ \t]+(proc|segment)\b|^[ \t]*\.(model|code)\b/im;
const INTEL_SIGNS =
  /\[|\b(mov|push|pop|add|sub|xor|cmp|inc|dec|lea)[ \t]+([re]?([abcd]x|[sd]i|[sb]p)|[abcd][lh]|r\d+[bwd]?)\b/i;

/** The dialect that a source starts in. */
export function detectDialect(text: string): Dialect {
  const code = text.replace(STRINGS_AND_COMMENTS, '');
  if (GNU_SIGNS.test(code)) return 'att';
  const statements = code.replace(/;.*/g, '');
  if (MASM_SIGNS.test(statements) && !/^[ \t]*(section|global)[ \t]/im.test(statements)) return 'masm';
  if (NASM_SIGNS.test(statements)) return 'nasm';
  return INTEL_SIGNS.test(statements) ? 'plain' : 'att';
}
