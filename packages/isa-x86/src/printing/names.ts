import { type Fixup, formatLabel, formatValue as formatPlainValue, type Label } from '@callframe/object';
import { OFFSET_TABLE } from '../abi/choose-relocation.ts';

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

/** A constant plus a fixup. The offset table's symbol counts from `.`, so a distance from a label to it adds `.` back. */
export function formatValue(value: number | bigint, fixup: Fixup | undefined): string {
  if (fixup?.symbol !== OFFSET_TABLE || fixup.minus === undefined) return formatPlainValue(value, fixup);
  return `${formatPlainValue(value, { symbol: OFFSET_TABLE })}+(.-${formatLabel(fixup.minus)})`;
}
