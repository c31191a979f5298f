import { Type } from '@callframe/ir';
import type { Machine } from '@callframe/machine';
import { formatPlace } from '../abi.ts';
import type { Functions } from '../program.ts';
import { formatSource, isInteger, sizeOfSource } from '../stack/source-values.ts';
import { formatValue } from '../stack/values.ts';
import type { FrameView } from '../stack/view.ts';
import type { Ran } from './boundaries.ts';

/** What a function that is about to leave has as its result, and where: `30, in eax`. */
export function describeResult(
  machine: Machine,
  functions: Functions,
  symbol: string | undefined,
  stack: readonly FrameView[],
  epilogue: readonly Ran[],
): string | undefined {
  const { layout } = functions.program.backend;
  const { result: pieces, resultType } = functions.describe(symbol) ?? {};
  const whole = sizeOfSource(resultType, layout);
  if (!pieces) {
    const top = stack.at(-1)?.slots.findLast(({ role }) => role === 'operand');
    if (!top || (!machine.stack && epilogue[0].instruction.text === 'return')) return undefined;
    if (machine.stack && whole > top.size)
      return `of ${whole} words, in memory but for ${top.value} on top of its stack`;
    const isNumber = isInteger(resultType) && /^-?\d+$/.test(top.value);
    return `${isNumber ? formatSource(BigInt(top.value), resultType, layout) : top.value}, on top of its stack`;
  }
  if (pieces.length === 0) return undefined;
  const registers = new Map(machine.registers().map(({ name, value }) => [name, value]));
  const places = pieces.map(({ place }) => formatPlace(place));
  const [{ size, type }] = pieces;
  const bits = places.reduceRight(
    (all, place) =>
      (all << BigInt(8 * size)) | BigInt.asUintN(place === 'st0' ? 80 : 8 * size, registers.get(place) ?? 0n),
    0n,
  );
  const isWhole = whole > 0 && whole <= size * places.length && type !== Type.Ptr && places[0] !== 'st0';
  const value = isWhole
    ? formatSource(bits, resultType, layout)
    : formatValue(bits, places[0] === 'st0' ? Type.F80 : type, size * places.length, 8);
  return `${value}, in ${places.join(' and ')}`;
}
