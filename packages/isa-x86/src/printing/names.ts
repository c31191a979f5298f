import type { Fixup, Label } from '../instructions/instruction.ts';

/** As an operand, this symbol means the distance from the instruction to the global offset table. */
export const OFFSET_TABLE = '_GLOBAL_OFFSET_TABLE_';

const INTEL_WORDS = new RegExp(
  `^(${[
    '[abcd][lh]|[er]?([abcd]x|[sd]i|[sb]p|i[pz])|([sd]i|[sb]p)l|[abcd]xl|r\\d+[bwdl]?',
    '[c-gs]s|st|[xyzt]?mm\\d+|(k|cr|dr|db|tr|bnd)\\d+|flat',
    'and|or|xor|not|mod|shl|shr|eq|ne|lt|le|gt|ge|offset|ptr|short|near|far|bcst',
    '[dfqot]?word|t?byte|[xyz]?mmword|\\$',
  ].join('|')})$`,
  'i',
);

/** Whether GNU as reads this name as a register or an operator in Intel syntax, even in quotes. */
export function isIntelWord(label: Label | undefined): boolean {
  return typeof label === 'string' && label.length <= 7 && INTEL_WORDS.test(label);
}

/** A label as assembly spells it. */
export function formatLabel(label: Label): string {
  if (typeof label === 'number') return `.L${label}`;
  return /^[A-Za-z_.][\w.$]*$/.test(label) ? label : `"${label.replace(/["\\]/g, '\\$&')}"`;
}

export function formatNumber(value: number | bigint): string {
  if (value > -0x10000 && value < 0x10000) return String(value);
  return value < 0 ? `-0x${(-value).toString(16)}` : `0x${value.toString(16)}`;
}

/** Such as `table+8`, `f@PLT` or `.L3-.L2`. */
export function formatValue(value: number | bigint, fixup: Fixup | undefined): string {
  if (!fixup) return formatNumber(value);
  let text = formatLabel(fixup.symbol);
  if (fixup.modifier) text += `@${fixup.modifier.toUpperCase()}`;
  if (fixup.minus !== undefined)
    text += fixup.symbol === OFFSET_TABLE ? `+(.-${formatLabel(fixup.minus)})` : `-${formatLabel(fixup.minus)}`;
  return value > 0 ? `${text}+${formatNumber(value)}` : value < 0 ? text + formatNumber(value) : text;
}

/** Bytes as a string literal. */
export function formatString(bytes: Uint8Array): string {
  let text = '';
  for (const byte of bytes) {
    if (byte === 0x22 || byte === 0x5c) text += `\\${String.fromCharCode(byte)}`;
    else if (byte === 10) text += '\\n';
    else if (byte === 9) text += '\\t';
    else text += byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, '0')}`;
  }
  return `"${text}"`;
}
