/* `Character`'s methods, on UTF-16 units. */
import { unsupported } from '../../interruptions.ts';
import type { Methods } from '../definition.ts';

const DOTTED_CAPITAL_I = 0x130;

function is(pattern: RegExp): (point: number) => boolean {
  return (point) => point >= 0 && point <= 0x10ffff && pattern.test(String.fromCodePoint(point));
}

const isDigit = is(/\p{Nd}/u);

export function isWhitespace(unit: number): boolean {
  return (unit >= 28 && unit < 32) || is(/[^\S\xa0\u2007\u202f\ufeff]/)(unit);
}

// Java maps one character to one. JavaScript has only the full mappings, some of which give several.

export function toLowerCase(unit: number): number {
  return unit === DOTTED_CAPITAL_I ? 0x69 : String.fromCharCode(unit).toLowerCase().charCodeAt(0);
}

export function toUpperCase(unit: number): number {
  const text = String.fromCharCode(unit).toUpperCase();
  if (text.length === 1) return text.charCodeAt(0);
  // Greek letters with an iota subscript have a title-case form.
  if (unit >= 0x1f80 && unit < 0x1fb0) return unit | 8;
  return [0x1fb3, 0x1fc3, 0x1ff3].includes(unit) ? unit + 9 : unit;
}

/** The value of a digit of any script, or of a Latin letter, or else -1. */
export function digitValue(unit: number, radix: number): number {
  let value = 0;
  // Unicode keeps each script's ten digits together, in order.
  if (isDigit(unit)) while (value < 9 && isDigit(unit - value - 1)) value++;
  else value = Number.parseInt(String.fromCharCode(unit >= 0xff21 && unit <= 0xff5a ? unit - 0xfee0 : unit), 36);
  return value < radix && radix >= 2 && radix <= 36 ? value : -1;
}

export const CHARACTER_METHODS: Methods = {
  'static boolean isDigit(char)': isDigit,
  'static boolean isLetter(char)': is(/\p{L}/u),
  'static boolean isAlphabetic(int)': is(/\p{Alphabetic}/u),
  'static boolean isLetterOrDigit(char)': is(/[\p{L}\p{Nd}]/u),
  'static boolean isUpperCase(char)': is(/\p{Uppercase}/u),
  'static boolean isLowerCase(char)': is(/\p{Lowercase}/u),
  'static boolean isWhitespace(char)': isWhitespace,
  'static char toUpperCase(char)': toUpperCase,
  'static char toLowerCase(char)': toLowerCase,
  'static int digit(char, int)': digitValue,
  'static int getNumericValue(char)': (unit: number) => {
    if (unit > 0x7f && !isDigit(unit)) throw unsupported('Character.getNumericValue beyond digits and ASCII');
    return digitValue(unit, 36);
  },
};
