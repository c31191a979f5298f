/*
 * The methods of `String` that take a regular expression. Java's syntax is translated to JavaScript's where the two can
 * mean the same, and anything else is refused by name.
 */
import type { Instance } from '../../heap/objects.ts';
import { Raise, unsupported } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import type { Methods } from '../definition.ts';

const TOKEN = /\\[pP]\{\w+\}|\\u\w{4}|\\x\w{2}|\\.|\(\?(?:<[=!]|.)|\[\^?|&&|\{\d+,?\d*\}|./gsu;
const SHARED_ESCAPE = /^\\([bBdDwWtnrf1-9]|u\w{4}|x\w{2}|[pP]\{[LNPSZM][a-z]?\})$/;
const LINE_END = String.raw`\n\r\u0085\u2028\u2029`;
/** The content of a character class for each of these escapes. Java's have only ASCII. */
const CLASSES: Readonly<Record<string, string>> = {
  s: String.raw` \t\n\v\f\r`,
  'p{Alpha}': 'A-Za-z',
  'p{Digit}': '0-9',
  'p{Alnum}': 'A-Za-z0-9',
  'p{Upper}': 'A-Z',
  'p{Lower}': 'a-z',
  'p{Punct}': '!-/:-@\\[-`{-~',
};

function literal(character: string): string {
  return `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** Gives undefined for a token that JavaScript lacks. */
function translateToken(token: string, isInClass: boolean): string | undefined {
  if (token[0] === '\\') {
    const name = token.slice(1);
    if (Object.hasOwn(CLASSES, name)) return isInClass ? CLASSES[name] : `[${CLASSES[name]}]`;
    if (name === 'S' && !isInClass) return `[^${CLASSES.s}]`;
    return SHARED_ESCAPE.test(token) ? token : /^[a-zA-Z0-9]/.test(name) ? undefined : literal(name);
  }
  if (isInClass) return token[0] === '[' || token === '&&' ? undefined : token;
  if (token === '.') return `[^${LINE_END}]`;
  // Java's `$` also matches before a line end at the end of the text.
  if (token === '$') return String.raw`(?=(?:\r\n|[${LINE_END}])?$)`;
  return token === ']' || token === '}' ? literal(token) : token;
}

function compile(pattern: string, wrap = (source: string) => source): RegExp {
  const ignoresCase = pattern.startsWith('(?i)');
  let isInClass = false;
  const source = pattern.slice(ignoresCase ? 4 : 0).replace(TOKEN, (token) => {
    const translated = translateToken(token, isInClass);
    isInClass = isInClass ? token !== ']' : token[0] === '[';
    // An unbalanced bracket makes the whole pattern fail below.
    return translated ?? '[](';
  });
  try {
    if (ignoresCase && /[^\0-\x7f]/.test(pattern)) throw new SyntaxError('Java ignores the case of ASCII only');
    new RegExp(source, 'u');
    return new RegExp(wrap(source), ignoresCase ? 'giu' : 'gu');
  } catch {
    throw unsupported(`the regular expression ${pattern}`);
  }
}

function split(text: string, pattern: RegExp, limit: number): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: found } of text.matchAll(pattern)) {
    if (parts.length + 1 === limit) break;
    // An empty match at the start makes no empty first part.
    if (index === 0 && found === '') continue;
    parts.push(text.slice(start, index));
    start = index + found.length;
  }
  if (parts.length === 0) return [text];
  parts.push(text.slice(start));
  while (limit === 0 && parts.at(-1) === '') parts.pop();
  return parts;
}

/** In a replacement, `$1` is a group and a backslash quotes the next character. */
function expand(replacement: string, groups: readonly (string | undefined)[]): string {
  return replacement.replace(/\\(.)|\$(\d)|[\\$]/gs, (_, quoted?: string, group?: string) => {
    if (quoted !== undefined) return quoted;
    if (group === undefined) throw new Raise('IllegalArgumentException', 'Illegal group reference');
    if (Number(group) >= groups.length) throw new Raise('IndexOutOfBoundsException', `No group ${group}`);
    return groups[Number(group)] ?? '';
  });
}

export function patternMethods({ heap }: Runtime): Methods {
  const splitting = ({ state }: Instance<string>, pattern: string, limit = 0): unknown =>
    heap.arrayOf(
      'java/lang/String',
      split(state, compile(pattern), limit).map((part) => heap.string(part)),
    );
  const replacing =
    (most: number) =>
    ({ state }: Instance<string>, pattern: string, replacement: string): string => {
      let [result, start] = ['', 0];
      for (const match of [...state.matchAll(compile(pattern))].slice(0, most)) {
        result += state.slice(start, match.index) + expand(replacement, match);
        start = match.index + match[0].length;
      }
      return result + state.slice(start);
    };
  return {
    'String[] split(String)': splitting,
    'String[] split(String, int)': splitting,
    'String replaceAll(String, String)': replacing(Number.POSITIVE_INFINITY),
    'String replaceFirst(String, String)': replacing(1),
    'boolean matches(String)': ({ state }: Instance<string>, pattern: string) =>
      compile(pattern, (source) => `^(?:${source})$`).test(state),
  };
}
