import type { Instance, Reference } from '../../heap/objects.ts';
import { Raise, unsupported } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { formatFixed } from './numbers.ts';
import { textOf } from './value-text.ts';

const SPECIFIER = /%([-+0, ]*)(\d*)(?:\.(\d+))?(.?)/g;
const INTEGER_BITS: Readonly<Record<string, number>> = { Byte: 8, Short: 16, Integer: 32, Long: 64 };

/** `String.format`, with the conversions `s c b d x X o f n %`. */
export function format(runtime: Runtime, template: string, values: readonly Reference[]): string {
  let next = 0;
  return template.replace(SPECIFIER, (specifier, flags: string, width: string, precision = '', conversion: string) => {
    if (conversion === 'n') return '\n';
    if (conversion === '%') return '%';
    if (next === values.length) throw new Raise('IllegalArgumentException', `Format specifier '${specifier}'`);
    let text = convert(runtime, conversion, precision === '' ? undefined : Number(precision), values[next++]);
    if (text === undefined) throw unsupported(`the format ${specifier} for this argument`);
    if (flags.includes(',')) text = text.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
    if (text[0] !== '-') text = (flags.match(/[+ ]/)?.[0] ?? '') + text;
    runtime.heap.reserve(Number(width));
    if (flags.includes('-')) return text.padEnd(Number(width));
    const sign = flags.includes('0') ? /^[-+ ]?/.exec(text)?.[0] : undefined;
    if (sign === undefined) return text.padStart(Number(width));
    return sign + text.slice(sign.length).padStart(Number(width) - sign.length, '0');
  });
}

function convert(
  runtime: Runtime,
  conversion: string,
  precision: number | undefined,
  value: Reference,
): string | undefined {
  const box = value?.type.name.replace('java/lang/', '') ?? '';
  const state = (value as Instance<number | bigint> | null)?.state ?? 0;
  if (conversion === 'b') return `${box === 'Boolean' ? state !== 0 : value !== null}`;
  if (conversion === 's' || !value) return textOf(runtime, 'L', value).slice(0, precision);
  if (conversion === 'f')
    return box === 'Double' || box === 'Float' ? formatFixed(Number(state), precision ?? 6) : undefined;
  if (conversion === 'c')
    return box === 'Character' || box === 'Integer' ? String.fromCodePoint(Number(state)) : undefined;
  if (!Object.hasOwn(INTEGER_BITS, box) || !/[dxXo]/.test(conversion)) return undefined;
  if (conversion === 'd') return `${state}`;
  const digits = BigInt.asUintN(INTEGER_BITS[box], BigInt(state)).toString(conversion === 'o' ? 8 : 16);
  return conversion === 'X' ? digits.toUpperCase() : digits;
}
