import { DOUBLE_BITS, FLOAT_BITS, INTEGER_BITS, LONG_BITS } from '../arithmetic/bits.ts';
import { doubleToInt } from '../arithmetic/computations.ts';
import { doubleToLong, joinLong, longToFloat, splitLong, wide } from '../arithmetic/longs.ts';
import type { Instance, Reference } from '../heap/objects.ts';
import { nonNull } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { type Definitions, type Methods, overloads } from './definition.ts';
import { compareScalars, hashOfScalar, type Scalar } from './equality.ts';
import { CHARACTER_METHODS } from './text/characters.ts';
import { parseInteger, parseReal } from './text/numbers.ts';
import { textOf } from './text/value-text.ts';

type Box = Instance<Scalar>;

/** The class and the Java name for each primitive's descriptor. */
export const BOXES: Readonly<Record<string, readonly [className: string, primitive: string]>> = {
  Z: ['java/lang/Boolean', 'boolean'],
  C: ['java/lang/Character', 'char'],
  B: ['java/lang/Byte', 'byte'],
  S: ['java/lang/Short', 'short'],
  I: ['java/lang/Integer', 'int'],
  J: ['java/lang/Long', 'long'],
  F: ['java/lang/Float', 'float'],
  D: ['java/lang/Double', 'double'],
};

/** Section 5.1.7 of the language specification: small whole values have one box each. */
function boxed({ heap }: Runtime, descriptor: string, value: Scalar): Box {
  const [className] = BOXES[descriptor];
  const isShared = descriptor !== 'F' && descriptor !== 'D' && value >= -128 && value < 128;
  return isShared ? heap.constant(className, value) : heap.make(className, value);
}

function common(runtime: Runtime, descriptor: string): Methods {
  const [className, type] = BOXES[descriptor];
  const name = className.replace('java/lang/', '');
  const stateOf = (value: Scalar | boolean): Scalar => (typeof value === 'boolean' ? Number(value) : value);
  const compare = (first: Scalar, second: Scalar): number =>
    'BSC'.includes(descriptor) ? Number(first) - Number(second) : compareScalars(stateOf(first), stateOf(second));
  const compareTo = (self: Box, other: Box | null): number => {
    self.type.checkCast(other);
    return compare(self.state, nonNull(other).state);
  };
  return {
    [`static ${name} valueOf(${type})`]: (value: Scalar) => boxed(runtime, descriptor, stateOf(value)),
    [`${type} ${type}Value()`]: ({ state }: Box) => state,
    [`static String toString(${type})`]: (value: Scalar) => textOf(runtime, descriptor, value),
    [`static int hashCode(${type})`]: (value: Scalar) => hashOfScalar(descriptor, value),
    [`static int compare(${type}, ${type})`]: compare,
    [`int compareTo(${name})`]: compareTo,
    'int compareTo(Object)': compareTo,
    'String toString()': ({ state }: Box) => textOf(runtime, descriptor, state),
    'int hashCode()': ({ state }: Box) => hashOfScalar(descriptor, state),
    'boolean equals(Object)': (self: Box, other: Reference) =>
      other?.type === self.type && Object.is(self.state, (other as Box).state),
  };
}

function intOf({ state }: Box, isReal: boolean): number {
  return typeof state === 'bigint' ? splitLong(state) : isReal ? doubleToInt(state) : state;
}

function conversions(isReal: boolean): Methods {
  return {
    'byte byteValue()': (self: Box) => (intOf(self, isReal) << 24) >> 24,
    'short shortValue()': (self: Box) => (intOf(self, isReal) << 16) >> 16,
    'int intValue()': (self: Box) => intOf(self, isReal),
    'long longValue()': ({ state }: Box) => (isReal ? joinLong(doubleToLong(Number(state)), wide.high) : BigInt(state)),
    'float floatValue()': ({ state }: Box) =>
      typeof state === 'bigint' ? longToFloat(splitLong(state), wide.high) : Math.fround(state),
    'double doubleValue()': ({ state }: Box) => Number(state),
  };
}

function integers(type: 'int' | 'long'): Methods {
  const [bits, parse, narrow] = type === 'int' ? [32, 'parseInt', Number] : [64, 'parseLong', BigInt];
  const unsigned = (radix: number) => (value: Scalar) => BigInt.asUintN(bits, BigInt(value)).toString(radix);
  const parsing = (text: string | null, radix = 10): Scalar => narrow(parseInteger(text, radix, bits));
  return {
    [`static ${type} ${parse}(String?)`]: parsing,
    [`static ${type} ${parse}(String?, int)`]: parsing,
    [`static String toString(${type}, int)`]: (value: Scalar, radix: number) =>
      value.toString(radix < 2 || radix > 36 ? 10 : radix),
    [`static String toBinaryString(${type})`]: unsigned(2),
    [`static String toOctalString(${type})`]: unsigned(8),
    [`static String toHexString(${type})`]: unsigned(16),
    [`static String toUnsignedString(${type})`]: unsigned(10),
    [`static int signum(${type})`]: (value: Scalar) => Math.sign(Number(value)),
    [`static ${type} max(${type}, ${type})`]: (first: Scalar, second: Scalar) => (first > second ? first : second),
    [`static ${type} min(${type}, ${type})`]: (first: Scalar, second: Scalar) => (first < second ? first : second),
    [`static ${type} sum(${type}, ${type})`]: (first: Scalar, second: Scalar) =>
      narrow(BigInt.asIntN(bits, BigInt(first) + BigInt(second))),
  };
}

function reals(type: 'float' | 'double'): Methods {
  return {
    [`static ${type} max(${type}, ${type})`]: Math.max,
    [`static ${type} min(${type}, ${type})`]: Math.min,
    [`static ${type} sum(${type}, ${type})`]: (a: number, b: number) => (type === 'float' ? Math.fround(a + b) : a + b),
    [`static boolean isNaN(${type})`]: Number.isNaN,
    [`static boolean isFinite(${type})`]: Number.isFinite,
    [`static boolean isInfinite(${type})`]: (value: number) => Math.abs(value) === Number.POSITIVE_INFINITY,
  };
}

export function boxes(runtime: Runtime): Definitions {
  const truth = (value: number) => () => runtime.heap.constant('java/lang/Boolean', value);
  const own: Readonly<Record<string, Methods>> = {
    Z: { 'static boolean parseBoolean(String?)': (text: string | null) => text?.toLowerCase() === 'true' },
    C: CHARACTER_METHODS,
    I: {
      ...integers('int'),
      ...INTEGER_BITS,
      'static Integer valueOf(String?)': (text: string | null) =>
        boxed(runtime, 'I', Number(parseInteger(text, 10, 32))),
    },
    J: {
      ...integers('long'),
      ...LONG_BITS,
      'static Long valueOf(String?)': (text: string | null) => boxed(runtime, 'J', parseInteger(text, 10, 64)),
    },
    F: {
      ...reals('float'),
      ...FLOAT_BITS,
      'static float parseFloat(String)': (text: string) => Math.fround(parseReal(text)),
    },
    D: {
      ...reals('double'),
      ...DOUBLE_BITS,
      'static double parseDouble(String)': parseReal,
      'static Double valueOf(String)': (text: string) => boxed(runtime, 'D', parseReal(text)),
    },
  };
  const classes = Object.entries(BOXES).map(([descriptor, [className]]) => {
    const isNumber = descriptor !== 'Z' && descriptor !== 'C';
    const converted = isNumber ? conversions(descriptor === 'F' || descriptor === 'D') : {};
    const definition = {
      extends: isNumber ? 'Number' : 'Object',
      implements: ['Comparable', 'Serializable'],
      fields: descriptor === 'Z' ? { 'Boolean FALSE': truth(0), 'Boolean TRUE': truth(1) } : {},
      methods: { ...converted, ...common(runtime, descriptor), ...own[descriptor] },
    };
    return [className, definition];
  });
  const number = overloads('byte short int long float double', (type) => ({ [`${type} ${type}Value()`]: null }));
  return { ...Object.fromEntries(classes), 'java/lang/Number': { methods: { ...number, 'new()': () => {} } } };
}
