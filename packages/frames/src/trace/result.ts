import { bitsOf, Type } from '@callframe/ir';
import type { Machine } from '@callframe/machine';
import { formatPlace } from '../abi.ts';
import type { FunctionTable } from '../program.ts';
import { formatSource, isInteger, sizeOfSource } from '../stack/source-values.ts';
import { formatValue } from '../stack/values.ts';
import type { FrameView } from '../stack/view.ts';
import type { Executed } from './boundaries.ts';

/** What a function that is about to leave has as its result, and where: `30, in eax`. */
export function describeResult(
  machine: Machine,
  functions: FunctionTable,
  symbol: string | undefined,
  stack: readonly FrameView[],
  epilogue: readonly Executed[],
): string | undefined {
  const { layout } = functions.program.backend;
  const { result: pieces, resultType } = functions.describe(symbol) ?? {};
  const whole = sizeOfSource(resultType, layout);
  if (!pieces) {
    const top = stack.at(-1)?.slots.findLast(({ role }) => role === 'operand');
    if (!top || !epilogue.at(-1)?.instruction.pops) return undefined;
    if (machine.calls?.kind === 'operand-stack' && whole > top.size)
      return `of ${whole} words, in memory but for ${top.value} on top of its stack`;
    const isNumber = isInteger(resultType) && /^-?\d+$/.test(top.value);
    return `${isNumber ? formatSource(BigInt(top.value), resultType, layout) : top.value}, on top of its stack`;
  }
  if (pieces.length === 0) return undefined;
  const registers = new Map(machine.registers().map((register) => [register.name, register]));
  const places = pieces.map(({ place }) => formatPlace(place));
  const [{ size, type }] = pieces;
  // A register as wide as an `f80` holds any float in that format.
  const isExtended = registers.get(places[0])?.bits === bitsOf(Type.F80);
  const width = isExtended ? bitsOf(Type.F80) : size * layout.unitBits;
  const bits = places.reduceRight(
    (all, place) => (all << BigInt(width)) | BigInt.asUintN(width, registers.get(place)?.value ?? 0n),
    0n,
  );
  const isWhole = whole > 0 && whole <= size * places.length && type !== Type.Ptr && !isExtended;
  const value = isWhole
    ? formatSource(bits, resultType, layout)
    : formatValue(bits, isExtended ? Type.F80 : type, size * places.length, layout.unitBits);
  return `${value}, in ${places.join(' and ')}`;
}
