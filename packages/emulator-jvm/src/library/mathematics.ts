import { fillRandom } from '@callframe/machine';
import { computations } from '../arithmetic/bits.ts';
import { doubleToInt } from '../arithmetic/computations.ts';
import { checkDivisor, doubleToLong, joinLong, splitLong } from '../arithmetic/longs.ts';
import { Raise } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { type Definitions, overloads } from './definition.ts';

/** Java allows these an error of one unit in the last place, and so does JavaScript's library. */
const FUNCTIONS = 'sqrt cbrt floor ceil exp expm1 log log10 log1p sin cos tan asin acos atan sinh cosh tanh';

function floorDivide(dividend: bigint, divisor: bigint): bigint {
  checkDivisor(Number(divisor));
  return dividend / divisor - (dividend % divisor !== 0n && dividend < 0n !== divisor < 0n ? 1n : 0n);
}

/** Java's result is exact if both operands are integers and a double can hold it. JavaScript's need not be. */
function power(base: number, exponent: number): number {
  const rough = base ** exponent;
  const isWhole = Number.isInteger(base) && Number.isInteger(exponent) && Math.abs(base) > 1 && exponent > 2;
  return isWhole && Number.isFinite(rough) ? Number(BigInt(base) ** BigInt(exponent)) : rough;
}

export function mathematics({ options }: Runtime): Definitions {
  const random = (): number => {
    const bits = new BigUint64Array(1);
    fillRandom(options.host, new Uint8Array(bits.buffer));
    return Number(bits[0] >> 11n) / 2 ** 53;
  };
  const integers = overloads('int long', (type) => {
    const [bits, narrow] = type === 'int' ? [32, Number] : [64, BigInt];
    const lifted =
      (compute: (...operands: bigint[]) => bigint, isExact = false) =>
      (...operands: bigint[]): number | bigint => {
        const result = compute(...operands.map(BigInt));
        if (isExact && BigInt.asIntN(bits, result) !== result)
          throw new Raise('ArithmeticException', `${type === 'int' ? 'integer' : type} overflow`);
        return narrow(BigInt.asIntN(bits, result));
      };
    const binary = (name: string): string => `static ${type} ${name}(${type}, ${type})`;
    return {
      [`static ${type} abs(${type})`]: lifted((a) => (a < 0n ? -a : a)),
      [binary('min')]: lifted((a, b) => (a - b < 0n ? a : b)),
      [binary('max')]: lifted((a, b) => (a - b > 0n ? a : b)),
      [binary('floorDiv')]: lifted(floorDivide),
      [binary('floorMod')]: lifted((a, b) => a - floorDivide(a, b) * b),
      [binary('addExact')]: lifted((a, b) => a + b, true),
      [binary('subtractExact')]: lifted((a, b) => a - b, true),
      [binary('multiplyExact')]: lifted((a, b) => a * b, true),
    };
  });
  const reals = overloads('float double', (type) =>
    computations({
      [`${type} abs(${type})`]: Math.abs,
      [`${type} signum(${type})`]: Math.sign,
      [`${type} min(${type}, ${type})`]: Math.min,
      [`${type} max(${type}, ${type})`]: Math.max,
    }),
  );
  const others = computations({
    ...Object.fromEntries(FUNCTIONS.split(' ').map((name) => [`double ${name}(double)`, Math[name as 'sqrt']])),
    'int abs(int)': (value) => Math.abs(value) | 0,
    'int min(int, int)': Math.min,
    'int max(int, int)': Math.max,
    'int round(float)': (value) => doubleToInt(Math.round(value)),
    'long round(double)': (value) => doubleToLong(Math.round(value)),
    'long multiplyHigh(long, long)': (a, b, c, d) => splitLong((joinLong(a, b) * joinLong(c, d)) >> 64n),
    'double pow(double, double)': power,
    'double toRadians(double)': (degrees) => degrees * (Math.PI / 180),
    'double toDegrees(double)': (radians) => radians * (180 / Math.PI),
    'double atan2(double, double)': Math.atan2,
    'double hypot(double, double)': Math.hypot,
  });
  return { 'java/lang/Math': { methods: { ...integers, ...reals, ...others, 'static double random()': random } } };
}
