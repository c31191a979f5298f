import type { Position } from './source-map.ts';
import type { Spelling } from './spellings.ts';
import type { Unit } from './unit.ts';

/** The prefix of a string literal or character constant. */
export type Encoding = '' | 'u8' | 'u' | 'U' | 'L';

const BACKSLASH = 92;
const SIMPLE_ESCAPES: Readonly<Record<string, number>> = {
  a: 7,
  b: 8,
  e: 27,
  E: 27,
  f: 12,
  n: 10,
  r: 13,
  t: 9,
  v: 11,
  '\\': 92,
  "'": 39,
  '"': 34,
  '?': 63,
};

export function encodingOf(unit: Unit, literal: Spelling): Encoding {
  const bytes = unit.spellings.bytes(literal);
  if (bytes[0] === 117) return bytes[1] === 56 ? 'u8' : 'u';
  if (bytes[0] === 85) return 'U';
  return bytes[0] === 76 ? 'L' : '';
}

/**
 * Appends the code units of a literal (C11 6.4.4.4, 6.4.5), each `bits` wide. A narrow literal keeps the bytes of the
 * source as they are, whatever their encoding; a wide one reads them as UTF-8.
 */
export function appendCodeUnits(
  unit: Unit,
  literal: Spelling,
  position: Position,
  isWide: boolean,
  bits: number,
  units: number[],
): void {
  const bytes = unit.spellings.bytes(literal);
  const end = bytes.length - 1;
  let at = bytes.indexOf(bytes[end]) + 1;

  const appendCharacter = (character: string): void => {
    if (!isWide) units.push(...new TextEncoder().encode(character));
    else if (bits > 16) units.push(character.codePointAt(0) ?? 0);
    else for (let index = 0; index < character.length; index++) units.push(character.charCodeAt(index));
  };
  const digits = (radix: number, most: number): string => {
    let text = '';
    while (at < end && text.length < most && Number.parseInt(String.fromCharCode(bytes[at]), radix) >= 0) {
      text += String.fromCharCode(bytes[at++]);
    }
    return text;
  };
  const appendNumeric = (text: string, radix: number): void => {
    if (Number.parseInt(text, radix) >= 2 ** bits) {
      unit.reporter.warning(position, 'escape-range', 'escape sequence is out of range for its character type');
    }
    units.push(Number.parseInt(text.slice(-8), radix) % 2 ** bits);
  };
  const appendEscape = (): void => {
    const octal = digits(8, 3);
    const letter = octal ? '' : String.fromCharCode(bytes[at++]);
    if (octal) appendNumeric(octal, 8);
    else if (letter === 'x') {
      const text = digits(16, Infinity);
      if (!text) unit.reporter.error(position, 'invalid-escape', '\\x is not followed by hexadecimal digits');
      appendNumeric(text || '0', 16);
    } else if (letter === 'u' || letter === 'U') {
      const length = letter === 'u' ? 4 : 8;
      const text = digits(16, length);
      const point = Number.parseInt(text, 16);
      const isValid = text.length === length && isUniversalCharacter(point);
      if (!isValid)
        unit.reporter.error(position, 'invalid-escape', `\\${letter}${text} is not a valid universal character`);
      appendCharacter(isValid ? String.fromCodePoint(point) : '?');
    } else if (letter in SIMPLE_ESCAPES) {
      if (/e/i.test(letter)) unit.reporter.extension(position, `ISO C has no escape sequence '\\${letter}'`);
      units.push(SIMPLE_ESCAPES[letter]);
    } else {
      unit.reporter.warning(position, 'unknown-escape', `unknown escape sequence '\\${letter}'`);
      at--;
    }
  };

  while (at < end) {
    const byte = bytes[at++];
    if (byte === BACKSLASH) appendEscape();
    else if (byte < 128 || !isWide) units.push(byte);
    else {
      const start = at - 1;
      while (bytes[at] >= 128) at++;
      const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(start, at));
      if (new TextEncoder().encode(text).length !== at - start) {
        unit.reporter.error(position, 'invalid-encoding', 'a wide literal must be written in UTF-8');
      }
      for (const character of text) appendCharacter(character);
    }
  }
}

/** C11 6.4.3: no surrogates, and of the basic characters only `$`, `@` and the backquote. */
export function isUniversalCharacter(point: number): boolean {
  if (point < 0xa0) return point === 0x24 || point === 0x40 || point === 0x60;
  return point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
}

/** The content of adjacent narrow string literals, for use as a name or in a message. */
export function literalText(unit: Unit, literals: readonly Spelling[], position: Position): string {
  const units: number[] = [];
  for (const literal of literals) appendCodeUnits(unit, literal, position, false, 8, units);
  return new TextDecoder().decode(Uint8Array.from(units));
}

/** A string literal whose content is `text`. */
export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}

/** The widths in bits that character constants depend on. */
export interface CharacterWidths {
  readonly char: number;
  readonly int: number;
  readonly isCharSigned: boolean;
}

/** The value of a character constant. As in gcc, several narrow characters are the digits of one `int`. */
export function characterValue(unit: Unit, literal: Spelling, position: Position, widths: CharacterWidths): bigint {
  const encoding = encodingOf(unit, literal);
  const isWide = encoding !== '' && encoding !== 'u8';
  const units: number[] = [];
  appendCodeUnits(unit, literal, position, isWide, isWide ? (encoding === 'u' ? 16 : 32) : widths.char, units);
  if (units.length === 0) unit.reporter.error(position, 'empty-character', 'empty character constant');
  if (units.length > 1) {
    const remark = { message: 'a string is written in double quotes' };
    unit.reporter.warning(position, 'multichar', 'character constant holds more than one character', remark);
  }
  const last = BigInt(units.at(-1) ?? 0);
  if (encoding !== '') return encoding === 'L' ? BigInt.asIntN(32, last) : last;
  if (units.length <= 1) return widths.isCharSigned ? BigInt.asIntN(widths.char, last) : last;
  const joined = units.slice(-8).reduce((value, code) => (value << BigInt(widths.char)) | BigInt(code), 0n);
  return BigInt.asIntN(widths.int, joined);
}
