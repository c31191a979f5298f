// How GNU assembly spells labels, numbers and strings.

import type { Fixup, Label } from '../model/immediate.ts';

/** A label as assembly spells it. */
export function formatLabel(label: Label): string {
  if (typeof label === 'number') return `.L${label}`;
  return /^[A-Za-z_.][\w.$]*$/.test(label) ? label : `"${label.replace(/["\\]/g, '\\$&')}"`;
}

function formatNumber(value: number | bigint): string {
  if (value > -0x10000 && value < 0x10000) return String(value);
  return value < 0 ? `-0x${(-value).toString(16)}` : `0x${value.toString(16)}`;
}

/** A constant plus a fixup, such as `table+8`, `f@PLT` or `.L3-.L2`. */
export function formatValue(value: number | bigint, fixup: Fixup | undefined): string {
  if (!fixup) return formatNumber(value);
  let text = formatLabel(fixup.symbol);
  if (fixup.modifier) text += `@${fixup.modifier.toUpperCase()}`;
  if (fixup.minus !== undefined) text += `-${formatLabel(fixup.minus)}`;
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
