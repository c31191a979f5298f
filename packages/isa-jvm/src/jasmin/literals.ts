/** Numbers and strings, spelled so that both the original Jasmin and Soot's read them. */
import type { Constant } from '../instructions/instruction.ts';

const ESCAPES: Readonly<Record<string, string>> = {
  '\n': 'n',
  '\r': 'r',
  '\t': 't',
  '\f': 'f',
  '\b': 'b',
  '"': '"',
  '\\': '\\',
};
const UNESCAPES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(Object.entries(ESCAPES).map(([character, letter]) => [letter, character])),
  "'": "'",
};

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function quote(text: string): string {
  const escaped = text.replace(/[^ -~]|["\\]/g, (character) => {
    if (ESCAPES[character]) return `\\${ESCAPES[character]}`;
    const unit = character.charCodeAt(0);
    return unit < 0x100 ? `\\${unit.toString(8).padStart(3, '0')}` : unicodeEscape(character);
  });
  return `"${escaped}"`;
}

/** Gives undefined for a bad escape. */
export function unquote(literal: string): string | undefined {
  let isValid = true;
  const text = literal.slice(1, -1).replace(/\\(u[\da-fA-F]{4}|[0-7]{1,3}|.)/g, (_, code: string) => {
    if (code.length === 5) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    if (/^[0-7]/.test(code)) return String.fromCharCode(Number.parseInt(code, 8));
    isValid &&= code in UNESCAPES;
    return UNESCAPES[code];
  });
  return isValid ? text : undefined;
}

/** Escapes each character that would end a word or a line. */
export function escapeWord(word: string): string {
  return word.replace(/[^!-~]|[":=\\]|^;/g, unicodeEscape);
}

export function unescapeWord(word: string): string {
  return word.replace(/\\u([\da-fA-F]{4})/g, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16)));
}

function formatReal(value: number, type: 'Float' | 'Double'): string {
  if (Number.isNaN(value)) return `+${type}NaN`;
  if (!Number.isFinite(value)) return `${value < 0 ? '-' : '+'}${type}Infinity`;
  let shortest = value;
  for (let digits = 9; type === 'Float' && digits > 0; digits--) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) shortest = rounded;
  }
  const [mantissa, exponent] = (Object.is(value, -0) ? '-0' : String(shortest)).split('e');
  return `${mantissa}${mantissa.includes('.') ? '' : '.0'}${exponent ? `E${Number(exponent)}` : ''}${type === 'Float' ? 'F' : ''}`;
}

/** The last three kinds have no spelling in Jasmin, and are shown for the reader only. */
export function formatConstant(constant: Constant): string {
  switch (constant.kind) {
    case 'int':
      return String(constant.value);
    case 'long':
      return `${constant.value}L`;
    case 'float':
      return formatReal(constant.value, 'Float');
    case 'double':
      return formatReal(constant.value, 'Double');
    case 'string':
      return quote(constant.value);
    case 'class':
    case 'method-type':
      return escapeWord(constant.value);
    case 'method-handle':
      return escapeWord(`${constant.member.owner}/${constant.member.name}${constant.member.descriptor}`);
    case 'dynamic':
      return [
        escapeWord(constant.name + constant.descriptor),
        ...[constant.bootstrap, ...constant.arguments].map(formatConstant),
      ].join(' ');
  }
}

export function parseInteger(word: string): bigint | undefined {
  const match = /^([-+]?)(0x[\da-f]+|\d+)L?$/i.exec(word);
  return match ? BigInt(match[2]) * (match[1] === '-' ? -1n : 1n) : undefined;
}

export function parseReal(word: string): number | undefined {
  const special = /^([-+])(?:Float|Double)(Infinity|NaN)$/.exec(word);
  if (special) return Number(special[1] + special[2]);
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?[fd]?$/i.test(word) ? Number.parseFloat(word) : undefined;
}
