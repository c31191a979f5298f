import { Raise, unsupported } from '../../interruptions.ts';
import { digitValue } from './characters.ts';

/** The fewest digits that tell a float or double from its neighbours, and the power of ten of the first. */
function shortestDigits(magnitude: number, type: string): { digits: string; exponent: number } {
  let text = magnitude.toExponential();
  for (let places = 0; type === 'F' && places < 9; places++) {
    text = magnitude.toExponential(places);
    if (Math.fround(Number(text)) === magnitude) break;
  }
  // Java shows at least two digits, and so may as well choose the nearest two.
  const [mantissa, exponent] = (text.includes('.') ? text : magnitude.toExponential(1)).split('e');
  return { digits: mantissa.replace('.', ''), exponent: Number(exponent) };
}

function signOf(value: number): string {
  return value < 0 || Object.is(value, -0) ? '-' : '';
}

/** As `Float.toString` or `Double.toString` does, by descriptor. */
export function formatReal(value: number, type: string): string {
  if (!Number.isFinite(value)) return `${value}`;
  const { digits, exponent } = shortestDigits(Math.abs(value), type);
  const pointed = (all: string, whole: number): string =>
    `${signOf(value)}${all.slice(0, whole).padEnd(whole, '0')}.${all.slice(whole).replace(/0+$/, '') || '0'}`;
  if (exponent < -3 || exponent >= 7) return `${pointed(digits, 1)}E${exponent}`;
  return exponent < 0 ? pointed('0'.repeat(-exponent) + digits, 1) : pointed(digits, exponent + 1);
}

/** As `%.3f` does: it rounds the shortest digits half up, not the exact value. */
export function formatFixed(value: number, places: number): string {
  if (!Number.isFinite(value)) return `${value}`;
  const { digits, exponent } = shortestDigits(Math.abs(value), 'D');
  const kept = exponent + 1 + places;
  const scaled = BigInt(digits.slice(0, Math.max(kept, 0)).padEnd(kept, '0')) + (digits[kept] >= '5' ? 1n : 0n);
  const text = `${scaled}`.padStart(places + 1, '0');
  return signOf(value) + (places > 0 ? `${text.slice(0, -places)}.${text.slice(-places)}` : text);
}

/** As `%.3e` does, rounding in the same way. */
export function formatScientific(value: number, places: number): string {
  if (!Number.isFinite(value)) return `${value}`;
  const { digits, exponent } = shortestDigits(Math.abs(value), 'D');
  const kept = places + 1;
  const rounded = `${BigInt(digits.slice(0, kept).padEnd(kept, '0')) + (digits[kept] >= '5' ? 1n : 0n)}`.padStart(
    kept,
    '0',
  );
  const power = exponent + rounded.length - kept;
  const fraction = places > 0 ? `.${rounded.slice(1, kept)}` : '';
  return `${signOf(value)}${rounded[0]}${fraction}e${power < 0 ? '-' : '+'}${`${Math.abs(power)}`.padStart(2, '0')}`;
}

function notANumber(text: string | null, radix = 10): Raise {
  const where = radix === 10 ? '' : ` under radix ${radix}`;
  return new Raise(
    'NumberFormatException',
    text === null ? 'Cannot parse null string' : `For input string: "${text}"${where}`,
  );
}

export function parseInteger(text: string | null, radix: number, bits: number): bigint {
  const digits = [...(text ?? '').replace(/^[+-]/, '')].map((digit) => digitValue(digit.charCodeAt(0), radix));
  if (digits.length === 0 || digits.includes(-1)) throw notANumber(text, radix);
  const magnitude = digits.reduce((sum, digit) => sum * BigInt(radix) + BigInt(digit), 0n);
  const value = text?.[0] === '-' ? -magnitude : magnitude;
  if (BigInt.asIntN(bits, value) !== value) throw notANumber(text, radix);
  return value;
}

export function parseReal(text: string): number {
  const trimmed = text.replace(/^[\0- ]+|(?<![\0- ])[\0- ]+$/g, '');
  if (trimmed === '') throw new Raise('NumberFormatException', 'empty String');
  if (/^[+-]?0x.*p/i.test(trimmed)) throw unsupported('parsing a hexadecimal floating-point number');
  if (!/^[+-]?(NaN|Infinity|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?[fFdD]?)$/.test(trimmed)) throw notANumber(trimmed);
  return Number.parseFloat(trimmed);
}
