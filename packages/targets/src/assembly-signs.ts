// Three targets take files that end in .asm or .s, so the content has to tell them apart.

import type { NamedFile } from '@callframe/ir';

const COMMENTS_AND_STRINGS = /"(?:[^"\\\r\n]|\\.)*"|\/\*[\s\S]*?\*\/|(?:#|\/\/).*/g;
/** Every line of Hack's assembly is `@value`, `(LABEL)` or `destination=computation;jump`. */
const HACK_LINE = /^\s*(?:@\s*[\w.$:]+|\(.*\)|[AMD01\s=+\-!&|<>]+(?:;\s*\w*)?)\s*$/;
const SIGNS_OF_64_BITS =
  /\b(?:r[abcd]x|r[sd]i|r[sbi]p|r(?:[89]|1[0-5])[bwd]?|syscall|code64|bits[ \t]+64|default[ \t]+rel)\b/i;
const SIGNS_OF_32_BITS =
  /\b(?:e[sb]p|pushl|popl|(?:push|pop)[af]d|(?:push|pop)[ \t]+%?e[a-ds][xi]|int[ \t]+\$?(?:0x80|0?80h|128)|code32|bits[ \t]+32)\b|^[ \t]*\.(?:[3-6]86|model)|[[(]%?e[a-ds][xi]\b/im;

/**
 * The name of the target that an assembly file is written for. It is `unclear` for x86 code that would suit either
 * width, and there is none for other files.
 */
export function targetOfAssembly({ name, bytes }: NamedFile): 'hack' | 'x86-64' | 'x86-32' | 'unclear' | undefined {
  if (!/\.(s|asm)$/i.test(name)) return undefined;
  const code = new TextDecoder().decode(bytes).replace(COMMENTS_AND_STRINGS, '');
  const lines = code.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  // A Hack program with a few mistakes is still one.
  if (lines.filter((line) => HACK_LINE.test(line)).length * 2 > lines.length) return 'hack';
  if (lines.length === 0) return undefined;
  // After a semicolon comes a comment in a textbook's syntax, but a statement in that of GNU as.
  const statements = /%[re]?[a-ds][xlip]\b|%r\d|\.intel_syntax/.test(code) ? code : code.replace(/;.*/g, '');
  return SIGNS_OF_64_BITS.test(statements) ? 'x86-64' : SIGNS_OF_32_BITS.test(statements) ? 'x86-32' : 'unclear';
}
