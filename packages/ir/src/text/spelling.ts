// How names, strings, constants and flags are written in IR text, and read back.

import { floatFromNumber, floatToNumber, parseFloatLiteral } from '../arithmetic/floats.ts';
import { bitsOfLanes, lanesOfBits } from '../arithmetic/vectors.ts';
import { normalize } from '../model/opcode-table.ts';
import { Flag } from '../model/opcodes.ts';
import { bitsOf, isFloat, isPointer, isVector, laneCountOf, laneTypeOf, Type } from '../model/types.ts';

export const HEADER = 'callframe-ir';
export const VERSION = 2;

export const FLAG_NAMES: readonly (readonly [Flag, string])[] = [
  [Flag.Volatile, 'volatile'],
  [Flag.NoSignedWrap, 'nowrap'],
  [Flag.Aligned, 'aligned'],
  [Flag.Tail, 'tail'],
  [Flag.MustTail, 'musttail'],
];

const ESCAPES: Readonly<Record<string, number>> = { n: 10, t: 9, '"': 34, '\\': 92 };
const SPELLINGS = Array.from({ length: 256 }, (_, byte) => {
  const letter = Object.keys(ESCAPES).find((key) => ESCAPES[key] === byte);
  if (letter) return `\\${letter}`;
  return byte >= 32 && byte < 127 ? String.fromCharCode(byte) : `\\${byte.toString(16).padStart(2, '0')}`;
});

export function quoteBytes(bytes: Iterable<number>): string {
  return `"${Array.from(bytes, (byte) => SPELLINGS[byte]).join('')}"`;
}

export function quote(text: string): string {
  return quoteBytes(new TextEncoder().encode(text));
}

/** The bytes of a quoted string, or undefined if it has an unknown escape. */
export function unquoteBytes(quoted: string): Uint8Array | undefined {
  const source = new TextEncoder().encode(quoted.slice(1, -1));
  let length = 0;
  for (let at = 0; at < source.length; at++) {
    let byte = source[at];
    if (byte === ESCAPES['\\']) {
      const digits = String.fromCharCode(source[at + 1], source[at + 2]);
      const isHexadecimal = /^[\da-f]{2}$/i.test(digits);
      byte = isHexadecimal ? Number.parseInt(digits, 16) : ESCAPES[digits[0]];
      if (byte === undefined) return undefined;
      at += isHexadecimal ? 2 : 1;
    }
    source[length++] = byte;
  }
  return source.slice(0, length);
}

/** `@` marks a symbol, `%` a value and `$` a struct. */
export function spellName(sigil: '@' | '%' | '$', name: string): string {
  return sigil + (/^[\w.$]+$/.test(name) ? name : quote(name));
}

/** Hands out names that differ, from which `sourceName` gets back what was asked for. */
export class Namer {
  private readonly uses = new Map<string, number>();
  private next = 0;

  name(wanted?: string): string {
    if (!wanted) return String(this.next++);
    const count = this.uses.get(wanted) ?? (sourceName(wanted) === wanted ? 0 : 1);
    this.uses.set(wanted, count + 1);
    return count === 0 ? wanted : `${wanted}.${count}`;
  }
}

/** A name without the numeric suffix that only tells it from others. A bare number is no name. */
export function sourceName(written: string): string | undefined {
  return /^\d*$/.test(written) ? undefined : written.replace(/\.\d+$/, '');
}

const SPECIAL_FLOATS: ReadonlyMap<string, number> = new Map([
  ['inf', Number.POSITIVE_INFINITY],
  ['-inf', Number.NEGATIVE_INFINITY],
  ['nan', Number.NaN],
]);

/** The shortest spelling that gives the same bits back. `#` starts the bit pattern of a float that has no other. */
export function spellConstant(type: Type, bits: bigint): string {
  if (isVector(type)) {
    const lanes = lanesOfBits(type, bits).map((lane) => spellConstant(laneTypeOf(type), lane));
    return new Set(lanes).size === 1 ? lanes[0] : `<${lanes.join(', ')}>`;
  }
  if (!isFloat(type)) return isPointer(type) && bits === 0n ? 'null' : String(bits);
  const value = floatToNumber(type, bits);
  const rounded = type === Type.F32 ? [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits))) : [value];
  const decimals = Object.is(value, -0) ? ['-0.0'] : rounded.map((each) => String(each).replace(/^-?\d+$/, '$&.0'));
  const candidates = [...decimals, ...SPECIAL_FLOATS.keys()];
  return candidates.find((text) => readConstant(type, text) === bits) ?? `#${bits.toString(16)}`;
}

/** A constant's bits, or undefined if the text is no constant of the type. An integer may be signed or unsigned. */
export function readConstant(type: Type, text: string): bigint | undefined {
  if (isVector(type)) return readVector(type, text);
  if (!isFloat(type)) return isPointer(type) && text === 'null' ? 0n : fitted(type, readInteger(text));
  const special = SPECIAL_FLOATS.get(text);
  if (special !== undefined) return floatFromNumber(type, special);
  return text.startsWith('#') ? fitted(type, readInteger(`0x${text.slice(1)}`)) : parseFloatLiteral(type, text);
}

/** Reads `<1, 2, 3, 4>`, or one number for all the lanes. */
function readVector(type: Type, text: string): bigint | undefined {
  const count = laneCountOf(type);
  const spelled: string[] = text.startsWith('<') ? text.slice(1, -1).split(',') : new Array(count).fill(text);
  const lanes = spelled.flatMap((lane) => readConstant(laneTypeOf(type), lane.trim()) ?? []);
  return spelled.length === count && lanes.length === count ? bitsOfLanes(type, lanes) : undefined;
}

export function readInteger(text: string): bigint | undefined {
  if (!/^-?(\d+|0x[\da-fA-F]+)$/.test(text)) return undefined;
  return text.startsWith('-') ? -BigInt(text.slice(1)) : BigInt(text);
}

function fitted(type: Type, value: bigint | undefined): bigint | undefined {
  if (value === undefined) return undefined;
  const fits = BigInt.asIntN(bitsOf(type), value) === value || BigInt.asUintN(bitsOf(type), value) === value;
  return fits ? normalize(type, value) : undefined;
}
