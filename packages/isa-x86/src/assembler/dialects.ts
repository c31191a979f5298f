// The languages of x86 sources. ATT and INTEL are those of GNU as. The others are Intel syntax as textbooks print it,
// where `;` starts a comment. They differ in what `mov eax, x` means: a load in MASM's, and an address in NASM's.

import { type Dialect, GNU_DIALECT } from '@callframe/object/assembler';
import { MODIFIERS } from '../instructions/instruction.ts';
import { NASM_DIRECTIVE } from './nasm-preprocessor.ts';

const OPERATOR_WORDS = Object.entries({ or: '|', xor: '^', and: '&', shl: '<<', shr: '>>', mod: '%' });

/** Reads `0FFh`. */
function parseSuffixedHexadecimal(text: string): bigint | undefined {
  return /^[\da-f]+h$/i.test(text) ? BigInt(`0x${text.slice(0, -1)}`) : undefined;
}

/** A last letter may give the base, and a leading zero does not mean octal. */
function parseTextbookInteger(text: string): bigint | undefined {
  if (/^\d+d?$/i.test(text)) return BigInt(text.replace(/d/i, ''));
  if (/^[01]+b$/i.test(text)) return BigInt(`0b${text.slice(0, -1)}`);
  if (/^[0-7]+[oq]$/i.test(text)) return BigInt(`0o${text.slice(0, -1)}`);
  return ATT.parseInteger(text);
}

export const ATT: Dialect = {
  ...GNU_DIALECT,
  commentMarkers: '#',
  hasDollarPrefix: true,
  modifiers: MODIFIERS,
  parseInteger: (text) => GNU_DIALECT.parseInteger(text) ?? parseSuffixedHexadecimal(text),
};

export const INTEL: Dialect = { ...ATT, hasDollarPrefix: false, operatorWords: new Map(OPERATOR_WORDS) };

export const NASM: Dialect = {
  ...INTEL,
  commentMarkers: '#;',
  hasWideNames: true,
  hasRawStrings: true,
  hasNumberedLabels: false,
  precedence: ['||', '&&', '== != <> < <= > >=', '|', '^', '&', '<< >>', '+ -', '* / %'],
  parseInteger: parseTextbookInteger,
};

export const MASM: Dialect = {
  ...NASM,
  hasBigEndianStrings: true,
  precedence: ['| ^', '&', '+ -', '* / % << >>'],
  operatorWords: new Map([...OPERATOR_WORDS, ['not', '~']]),
};

/** A textbook listing that shows no sign of being either MASM's or NASM's. */
export const PLAIN: Dialect = { ...NASM };

export function isTextbook(dialect: Dialect): boolean {
  return dialect !== ATT && dialect !== INTEL;
}

const STRINGS_AND_COMMENTS = /"(?:[^"\\\r\n]|\\.)*"|'[^'\r\n]*'|\/\*[\s\S]*?(?:\*\/|$)|(?:#|\/\/).*/g;
const GNU_SIGNS =
  /^[ \t]*\.(intel|att)_syntax\b|^[^;\r\n]*%([re]?([abcd]x|[sd]i|[sbi]p)|[abcd][lh]|r\d+[bwd]?|[xy]mm\d+|st)\b/im;
const NASM_SIGNS = /^[ \t]*\[?(section|segment|global|bits|default)[ \t]+[\w.$]|\b(byte|[dq]?word)[ \t]*\[/im;
const MASM_SIGNS =
  /\b(byte|[dq]?word)[ \t]+ptr\b|[ \t,]offset[ \t]+\w|\w[ \t]+(proc|proto|segment)\b|^[ \t]*\.(model|code)\b/im;
const INTEL_SIGNS =
  /\[|\b(mov|push|pop|add|sub|xor|cmp|inc|dec|lea)[ \t]+([re]?([abcd]x|[sd]i|[sb]p)|[abcd][lh]|r\d+[bwd]?)\b/i;

/** The dialect that a source starts in. */
export function detectDialect(text: string): Dialect {
  const code = text.replace(STRINGS_AND_COMMENTS, '');
  if (GNU_SIGNS.test(code)) return ATT;
  const statements = code.replace(/;.*/g, '');
  if (NASM_DIRECTIVE.test(statements)) return NASM;
  if (MASM_SIGNS.test(statements) && !/^[ \t]*(section|global)[ \t]/im.test(statements)) return MASM;
  if (NASM_SIGNS.test(statements)) return NASM;
  return INTEL_SIGNS.test(statements) ? PLAIN : ATT;
}
