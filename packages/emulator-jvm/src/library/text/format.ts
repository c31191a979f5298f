/* `String.format`. A specifier is `%[index$][flags][width][.precision]conversion`. */
import type { Instance, JavaObject, Reference, ReferenceArray } from '../../heap/objects.ts';
import { Raise, unsupported } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { formatFixed, formatScientific } from './numbers.ts';
import { textOf } from './value-text.ts';

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)(\d*)(?:\.(\d+))?(.?)/gs;
const INTEGER_BITS: Readonly<Record<string, number>> = { Byte: 8, Short: 16, Integer: 32, Long: 64 };

/** For each conversion that the emulator has, the flags that it takes beside `-`, and a dot if it takes a precision. */
const ALLOWED: Readonly<Record<string, string>> = {
  '%': '',
  s: '.',
  b: '.',
  c: '',
  d: '+ 0,',
  o: '+ 0',
  x: '+ 0',
  e: '+ 0.',
  f: '+ 0,.',
};

function refusal(name: string, message: string): Raise {
  return new Raise(`java/util/${name}Exception`, message);
}

function mismatch(conversion: string, flag: string): Raise {
  return refusal('FormatFlagsConversionMismatch', `Conversion = ${conversion.toLowerCase()}, Flags = ${flag}`);
}

function checkSpecifier(specifier: string, flags: string, width: string, precision: string, conversion: string): void {
  if (!/[%abcdefghnostxABCEGHSTX]/.test(conversion))
    throw refusal('UnknownFormatConversion', `Conversion = '${conversion || '%'}'`);
  const allowed = ALLOWED[conversion.toLowerCase()];
  if (allowed === undefined || /[#(<]/.test(flags)) throw unsupported(`the format ${specifier}`);
  const stray = [...flags].find((flag) => flag !== '-' && !allowed.includes(flag));
  if (!width && /[-0]/.test(flags)) throw refusal('MissingFormatWidth', specifier);
  if (precision && !allowed.includes('.')) throw refusal('IllegalFormatPrecision', precision);
  if (stray) throw mismatch(conversion, stray);
  if (/-.*0|0.*-|\+.* | .*\+/.test(flags)) throw refusal('IllegalFormatFlags', `Flags = '${flags}'`);
}

/** A null array stands for any number of nulls. */
export function format(runtime: Runtime, template: string, values: ReferenceArray | null): string {
  let next = 0;
  return template.replace(
    SPECIFIER,
    (specifier, index = '', flags: string, width: string, precision = '', conversion: string) => {
      if (conversion === 'n') return '\n';
      checkSpecifier(specifier, flags, width, precision, conversion);
      let text = '%';
      let isNumber = false;
      if (conversion !== '%') {
        const value = values ? values.elements[index ? Number(index) - 1 : next++] : null;
        if (value === undefined) throw refusal('MissingFormatArgument', `Format specifier '${specifier}'`);
        text = convert(runtime, conversion.toLowerCase(), precision ? Number(precision) : undefined, value);
        isNumber = value !== null && /[defox]/i.test(conversion) && text !== 'NaN';
      }
      const signFlag = flags.match(/[+ ]/)?.[0] ?? '';
      // Only a BigInteger has a sign in these bases.
      if (isNumber && signFlag && /[ox]/i.test(conversion)) throw mismatch(conversion, signFlag);
      if (isNumber && flags.includes(','))
        text = text.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
      if (isNumber && text[0] !== '-') text = signFlag + text;
      const padsWithZeros = isNumber && flags.includes('0') && !text.endsWith('Infinity');
      if (conversion !== conversion.toLowerCase()) text = text.toUpperCase();
      runtime.heap.reserve(Number(width));
      if (flags.includes('-')) return text.padEnd(Number(width));
      if (!padsWithZeros) return text.padStart(Number(width));
      const sign = /^[-+ ]?/.exec(text)?.[0] ?? '';
      return sign + text.slice(sign.length).padStart(Number(width) - sign.length, '0');
    },
  );
}

function convert(runtime: Runtime, conversion: string, precision: number | undefined, value: Reference): string {
  const box = value?.type.name.replace('java/lang/', '') ?? '';
  const state = (value as Instance<number | bigint> | null)?.state ?? 0;
  if (conversion === 'b') return `${box === 'Boolean' ? state !== 0 : value !== null}`.slice(0, precision);
  if (conversion === 's' || !value) return textOf(runtime, 'L', value).slice(0, precision);
  const checkType = (isRight: boolean, { type }: JavaObject): void => {
    if (!isRight) throw refusal('IllegalFormatConversion', `${conversion} != ${type.javaName}`);
  };
  if (conversion === 'f' || conversion === 'e') {
    checkType(box === 'Double' || box === 'Float', value);
    return (conversion === 'f' ? formatFixed : formatScientific)(Number(state), precision ?? 6);
  }
  if (conversion === 'c') {
    checkType(['Character', 'Byte', 'Short', 'Integer'].includes(box), value);
    if (state < 0 || state > 0x10ffff)
      throw refusal('IllegalFormatCodePoint', `Code point = 0x${(Number(state) >>> 0).toString(16)}`);
    return String.fromCodePoint(Number(state));
  }
  checkType(Object.hasOwn(INTEGER_BITS, box), value);
  if (conversion === 'd') return `${state}`;
  return BigInt.asUintN(INTEGER_BITS[box], BigInt(state)).toString(conversion === 'o' ? 8 : 16);
}
