/** Compares the arguments of `printf` and `scanf` with their format (C11 7.21.6.1, 7.21.6.2). */

import { describe } from '../types/describe.ts';
import type { TargetTypes } from '../types/target-types.ts';
import { type CType, isConst, Rank } from '../types/types.ts';
import type { Checker } from './checker.ts';
import { literalAt } from './constants.ts';
import { promotedType } from './conversions.ts';
import type { Expression, Format } from './tree.ts';

const PRINT_DIRECTIVE =
  /%[-+ #0'I]*(?<width>\*|\d*)(?:\.(?<precision>\*|\d*))?(?<length>hh|ll|[hlLqjzt]|)(?<conversion>.?)/gs;
const SCAN_DIRECTIVE =
  /%(?<skips>\*?)'?\d*(?<allocates>m?)(?<length>hh|ll|[hlLqjzt]|)(?<conversion>\[\^?\]?[^\]]*\]|.?)/gs;
const RANKS: Readonly<Record<string, Rank>> = {
  hh: Rank.Char,
  h: Rank.Short,
  l: Rank.Long,
  ll: Rank.LongLong,
  q: Rank.LongLong,
  L: Rank.LongLong,
};
const LONGEST_CHECKED = 10_000;

export function checkFormat(checker: Checker, { style, index, first }: Format, args: readonly Expression[]): void {
  const text = args[index] && literalAt(args[index]);
  if (!text && first === args.length && args[index]?.kind !== 'conditional') {
    const message = 'the format is not a string literal, and there are no arguments';
    checker.warning(args[index].position, 'format-security', message, { message: 'write "%s" before it' });
  }
  if (!text || first < 0 || text.units.length > LONGEST_CHECKED) return;
  const [format] = String.fromCharCode(...text.units).split('\0');
  if (/%\d+\$/.test(format)) return;
  const { types } = checker;
  const { position } = args[index];
  let next = first;
  for (const { 0: directive, groups = {} } of format.matchAll(style === 'printf' ? PRINT_DIRECTIVE : SCAN_DIRECTIVE)) {
    const { length, conversion } = groups;
    if (conversion === '%' || conversion === 'm' || groups.skips) continue;
    const type = (style === 'printf' ? printedType : scannedType)(types, length, conversion[0]);
    if (!type) {
      checker.warning(position, 'format', `'${directive.trim()}' is not a valid conversion`);
      return;
    }
    const stars = [groups.width, groups.precision].filter((part) => part === '*').map(() => types.int);
    for (const expected of [...stars, groups.allocates ? types.pointerTo(type) : type]) {
      const argument = args[next++];
      if (!argument) {
        checker.warning(position, 'format', `there is no argument for '${directive}'`);
        return;
      }
      const given = types.promotedArgument(promotedType(checker, argument));
      if (matches(expected, given, style === 'scanf')) continue;
      const remark =
        style === 'scanf' && given.kind !== 'pointer' ? { message: "take its address with '&'" } : undefined;
      checker.warning(
        argument.position,
        'format',
        `'${directive}' needs ${describe(expected)}, but the argument is ${describe(argument.type)}`,
        remark,
      );
    }
  }
  if (args[next]) checker.warning(args[next].position, 'format-extra-args', 'the format does not use this argument');
}

function integerType(types: TargetTypes, length: string, conversion: string): CType {
  const greatest = types.integerOfBits(64, true).rank;
  const rank = length === 'j' ? greatest : /[zt]/.test(length) ? types.size.rank : (RANKS[length] ?? Rank.Int);
  return (/[din]/.test(conversion) ? types.signed : types.unsigned)[rank];
}

function printedType(types: TargetTypes, length: string, conversion = ' '): CType | undefined {
  if (/[diouxXbB]/.test(conversion)) return types.promotedArgument(integerType(types, length, conversion));
  if (/[fFeEgGaA]/.test(conversion)) return length === 'L' ? types.longDouble : types.double;
  if (/[cC]/.test(conversion)) return length === 'l' ? types.wideChar : types.int;
  return conversion === 'p'
    ? types.voidPointer
    : /[snS]/.test(conversion)
      ? scannedType(types, length, conversion)
      : undefined;
}

function scannedType(types: TargetTypes, length: string, conversion = ' '): CType | undefined {
  if (/[diouxXbn]/.test(conversion)) return types.pointerTo(integerType(types, length, conversion));
  if (/[fFeEgGaA]/.test(conversion))
    return types.pointerTo(length === 'L' ? types.longDouble : length === 'l' ? types.double : types.float);
  if (/[sc[SC]/.test(conversion))
    return types.pointerTo(length === 'l' || /[SC]/.test(conversion) ? types.wideChar : types.char);
  return conversion === 'p' ? types.pointerTo(types.voidPointer) : undefined;
}

/** Signs may differ, as they may in gcc. */
function matches(expected: CType, given: CType, isWritten: boolean): boolean {
  if (given.kind === 'invalid' || expected.kind === 'void') return true;
  if (expected.kind === 'pointer')
    return (
      given.kind === 'pointer' && !(isWritten && isConst(given.target)) && matches(expected.target, given.target, false)
    );
  return 'rank' in expected && 'rank' in given && expected.rank === given.rank;
}
