import type { Method } from '../../classes/method.ts';
import { TEXT_BYTES } from '../../heap/graph.ts';
import type { Instance, JavaObject, PrimitiveArray, Reference, ReferenceArray } from '../../heap/objects.ts';
import { elementsOf, storeElement, type WholeValue } from '../../heap/values.ts';
import { nonNull, Raise } from '../../interruptions.ts';
import type { Runtime } from '../../runtime.ts';
import { bytesIn } from '../arrays.ts';
import { anInterface, type Definitions, type Methods, overloads } from '../definition.ts';
import { isWhitespace, toLowerCase, toUpperCase } from './characters.ts';
import { format } from './format.ts';
import { patternMethods } from './patterns.ts';
import { PRINTABLE, textOf } from './value-text.ts';

/** A `String` or a `StringBuilder`. */
type Text = Instance<string>;

/** Java writes a surrogate without its partner as a question mark. */
export function encodeUtf8(text: string): Uint8Array {
  return new TextEncoder().encode(text.replace(/\p{Surrogate}/gu, '?'));
}

/** Java reads the three bytes of an encoded surrogate as one bad character, where JavaScript sees three. */
function decodeUtf8(bytes: Uint8Array): string {
  const startsSurrogate = (at: number): boolean => bytes[at] === 0xed && bytes[at + 1] >= 0xa0 && bytes[at + 1] < 0xc0;
  const continuesOne = (byte: number, at: number): boolean =>
    startsSurrogate(at - 1) || (startsSurrogate(at - 2) && byte >> 6 === 2);
  const kept = bytes.includes(0xed)
    ? bytes.map((byte, at) => (startsSurrogate(at) ? 0xff : byte)).filter((byte, at) => !continuesOne(byte, at))
    : bytes;
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(kept);
}

function foldCase(text: string): string {
  return text.replace(/./gs, (unit) => String.fromCharCode(toLowerCase(toUpperCase(unit.charCodeAt(0)))));
}

function strip(text: string): string {
  const isSolid = Array.from({ length: text.length }, (_, index) => !isWhitespace(text.charCodeAt(index)));
  return text.slice(Math.max(isSolid.indexOf(true), 0), isSolid.lastIndexOf(true) + 1);
}

/** Searches for a character. A number that is no character, such as the -1 of `read`, is never found. */
function searching(method: 'indexOf' | 'lastIndexOf'): (self: Text, point: number, from?: number) => number {
  return ({ state }, point, from) => {
    const isPossible = point >= 0 && point <= 0x10ffff && !(method === 'lastIndexOf' && (from ?? 0) < 0);
    return isPossible ? state[method](String.fromCodePoint(point), from) : -1;
  };
}

/**
 * Makes methods of `String` return the string itself when their result would equal it, as Java's do. A program can see
 * the difference with `==`.
 */
function keepingIdentity(methods: Methods): Methods {
  const entries = Object.entries(methods).map(([declaration, body]) => {
    if (!declaration.startsWith('String ') || typeof body !== 'function') return [declaration, body];
    const keeping = (self: Text, ...rest: never[]): unknown => {
      const result = body(self as never, ...rest);
      return result === self.state ? self : result;
    };
    return [declaration, keeping];
  });
  return Object.fromEntries(entries);
}

function hashOfText(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}

export function textOfCharacters(characters: PrimitiveArray): string {
  return elementsOf(characters)
    .map((unit) => String.fromCharCode(unit as number))
    .join('');
}

function compareTexts(first: string, second: string): number {
  for (let index = 0; index < Math.min(first.length, second.length); index++)
    if (first[index] !== second[index]) return first.charCodeAt(index) - second.charCodeAt(index);
  return first.length - second.length;
}

function slice(text: string, start: number, end: number = text.length): string {
  if (start >= 0 && start <= end && end <= text.length) return text.slice(start, end);
  throw new Raise('StringIndexOutOfBoundsException', `begin ${start}, end ${end}, length ${text.length}`);
}

function unitAt(text: string, index: number): number {
  if (index >= 0 && index < text.length) return text.charCodeAt(index);
  throw new Raise('StringIndexOutOfBoundsException', `String index out of range: ${index}`);
}

const SEQUENCE: Methods = {
  'int length()': ({ state }: Text) => state.length,
  'boolean isEmpty()': ({ state }: Text) => state === '',
  'char charAt(int)': ({ state }: Text, index: number) => unitAt(state, index),
  'String substring(int)': ({ state }: Text, start: number) => slice(state, start),
  'String substring(int, int)': ({ state }: Text, start: number, end: number) => slice(state, start, end),
  'int indexOf(String)': ({ state }: Text, part: string) => state.indexOf(part),
  'int indexOf(String, int)': ({ state }: Text, part: string, from: number) => state.indexOf(part, from),
  'int lastIndexOf(String)': ({ state }: Text, part: string) => state.lastIndexOf(part),
};

function setText(self: Text, text = ''): Text {
  self.state = text;
  return self;
}

function stringMethods(runtime: Runtime): Methods {
  const { heap } = runtime;
  const sequence = (value: Reference): string => textOf(runtime, 'L', nonNull(value));
  const decode = (self: Text, array: PrimitiveArray, start = 0, count = array.length): Text =>
    setText(self, decodeUtf8(bytesIn(array, start, count)));
  const encode = ({ state }: Text): PrimitiveArray => {
    const bytes = encodeUtf8(state);
    const array = heap.primitiveArray('B', bytes.length);
    array.bytes.set(bytes);
    return array;
  };
  const reserved = (length: number, make: () => string): string => {
    heap.reserve(length * TEXT_BYTES);
    return make();
  };
  const compare = ({ state }: Text, other: Reference): number => {
    runtime.classes.load('java/lang/String').checkCast(other);
    return compareTexts(state, sequence(other));
  };
  return {
    ...SEQUENCE,
    ...overloads(PRINTABLE, (type, descriptor) => ({
      [`static String valueOf(${type})`]: (value: WholeValue) => textOf(runtime, descriptor, value),
    })),
    'new()': setText,
    'new(String)': setText,
    'new(char[])': (self: Text, characters: PrimitiveArray) => setText(self, textOfCharacters(characters)),
    'new(char[], int, int)': (self: Text, characters: PrimitiveArray, start: number, count: number) =>
      setText(self, slice(textOfCharacters(characters), start, start + count)),
    'new(byte[])': decode,
    'new(byte[], int, int)': decode,
    'new(byte[], int, int, Charset)': decode,
    'new(byte[], Charset)': (self: Text, array: PrimitiveArray) => decode(self, array),
    'static String valueOf(char[])': textOfCharacters,
    'static String valueOf(boolean)': (value: boolean) => heap.constant('java/lang/String', `${value}`),
    'static String format(String, Object[]?)': (template: string, values: ReferenceArray | null) =>
      format(runtime, template, values),
    'String formatted(Object[]?)': ({ state }: Text, values: ReferenceArray | null) => format(runtime, state, values),
    'static String join(CharSequence, Iterable)': (between: Reference, parts: Reference) => {
      const key = 'join(Ljava/lang/CharSequence;Ljava/lang/Iterable;)Ljava/lang/String;';
      return runtime.stack.ask(
        runtime.classes.load('java/util/StringJoiner').methods.get(key) as Method,
        between,
        parts,
      );
    },
    'static String join(CharSequence, CharSequence[])': (between: Reference, { elements }: ReferenceArray) =>
      elements.map((each) => textOf(runtime, 'L', each)).join(sequence(between)),
    'byte[] getBytes()': encode,
    'byte[] getBytes(Charset)': encode,
    'void getBytes(int, int, byte[], int)': (
      { state }: Text,
      start: number,
      end: number,
      array: PrimitiveArray,
      at: number,
    ) => {
      const text = slice(state, start, end);
      const bytes = bytesIn(array, at, text.length);
      for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    },
    'char[] toCharArray()': ({ state }: Text) => {
      const array = heap.primitiveArray('C', state.length);
      for (let index = 0; index < state.length; index++) storeElement(array, index, state.charCodeAt(index));
      return array;
    },
    'String toString()': (self: Text) => self,
    'String intern()': (self: Text) => heap.intern(self),
    'int hashCode()': ({ state }: Text) => hashOfText(state),
    'boolean equals(Object)': ({ state, type }: Text, other: Text | null) =>
      other?.type === type && other.state === state,
    'boolean equalsIgnoreCase(String?)': ({ state }: Text, other: string | null) =>
      other !== null && foldCase(state) === foldCase(other),
    'int compareToIgnoreCase(String)': ({ state }: Text, other: string) =>
      compareTexts(foldCase(state), foldCase(other)),
    'int compareTo(String)': ({ state }: Text, other: string) => compareTexts(state, other),
    'int compareTo(Object)': compare,
    'int indexOf(int)': searching('indexOf'),
    'int indexOf(int, int)': searching('indexOf'),
    'int lastIndexOf(int)': searching('lastIndexOf'),
    'int lastIndexOf(int, int)': searching('lastIndexOf'),
    'String strip()': ({ state }: Text) => strip(state),
    'boolean isBlank()': ({ state }: Text) => strip(state) === '',
    'boolean contains(CharSequence)': ({ state }: Text, part: Reference) => state.includes(sequence(part)),
    'boolean startsWith(String)': ({ state }: Text, part: string) => state.startsWith(part),
    'boolean endsWith(String)': ({ state }: Text, part: string) => state.endsWith(part),
    'String concat(String)': ({ state }: Text, other: string) =>
      reserved(state.length + other.length, () => state + other),
    'String repeat(int)': ({ state }: Text, count: number) => {
      if (count < 0) throw new Raise('IllegalArgumentException', `count is negative: ${count}`);
      return reserved(state.length * count, () => state.repeat(count));
    },
    'String replace(char, char)': ({ state }: Text, from: number, to: number) =>
      state.replaceAll(String.fromCharCode(from), () => String.fromCharCode(to)),
    'String replace(CharSequence, CharSequence)': ({ state }: Text, from: Reference, to: Reference) => {
      const [found, put] = [sequence(from), sequence(to)];
      return reserved((state.length / (found.length || 1)) * put.length, () => state.replaceAll(found, () => put));
    },
    'String toUpperCase()': ({ state }: Text) => state.toUpperCase(),
    'String toLowerCase()': ({ state }: Text) => state.toLowerCase(),
    'String trim()': ({ state }: Text) => state.replace(/^[\0- ]+|(?<![\0- ])[\0- ]+$/g, ''),
  };
}

function builderMethods(runtime: Runtime): Methods {
  const splice = (self: Text, start: number, end: number, added = ''): Text => {
    const { state } = self;
    runtime.heap.reserve(added.length * TEXT_BYTES);
    // Slicing would flatten the rope that makes appending cheap.
    if (start === state.length && end >= start) return setText(self, state + added);
    slice(state, start, Math.min(end, state.length));
    return setText(self, state.slice(0, start) + added + state.slice(end));
  };
  const replaceUnit = (self: Text, index: number, added?: string): Text => {
    unitAt(self.state, index);
    return splice(self, index, index + 1, added);
  };
  const compareBuilders = (self: Text, other: Text | null): number => {
    self.type.checkCast(other);
    return compareTexts(self.state, nonNull(other).state);
  };
  const append = (self: Text, text: string): Text => splice(self, self.state.length, self.state.length, text);
  return {
    ...SEQUENCE,
    ...overloads(`${PRINTABLE} String? CharSequence`, (type, descriptor) => ({
      [`StringBuilder append(${type})`]: (self: Text, value: WholeValue) =>
        append(self, textOf(runtime, descriptor, value)),
      [`StringBuilder insert(int, ${type})`]: (self: Text, at: number, value: WholeValue) =>
        splice(self, at, at, textOf(runtime, descriptor, value)),
    })),
    'new()': setText,
    'new(String)': setText,
    'new(int)': (self: Text, capacity: number) => {
      if (capacity < 0) throw new Raise('NegativeArraySizeException', `${capacity}`);
      setText(self);
    },
    'int compareTo(StringBuilder)': compareBuilders,
    'int compareTo(Object)': compareBuilders,
    'StringBuilder replace(int, int, String)': splice,
    'StringBuilder append(char[])': (self: Text, characters: PrimitiveArray) =>
      append(self, textOfCharacters(characters)),
    'StringBuilder delete(int, int)': splice,
    'StringBuilder deleteCharAt(int)': replaceUnit,
    'void setCharAt(int, char)': (self: Text, index: number, unit: number) =>
      replaceUnit(self, index, String.fromCharCode(unit)),
    'void setLength(int)': (self: Text, length: number) => {
      runtime.heap.reserve(Math.max(length, 0) * TEXT_BYTES);
      setText(self, slice(self.state.padEnd(length, '\0'), 0, length));
    },
    'StringBuilder reverse()': (self: Text) => setText(self, [...self.state].reverse().join('')),
    'String toString()': ({ state }: Text) => state,
  };
}

export function strings(runtime: Runtime): Definitions {
  const charset = (): JavaObject => runtime.heap.constant('java/nio/charset/Charset', 'UTF-8');
  return {
    'java/lang/CharSequence': anInterface(['int length()', 'char charAt(int)']),
    'java/lang/String': {
      implements: ['CharSequence', 'Comparable', 'Serializable'],
      methods: keepingIdentity({ ...stringMethods(runtime), ...patternMethods(runtime) }),
    },
    'java/lang/StringBuilder': {
      implements: ['CharSequence', 'Comparable', 'Serializable'],
      methods: builderMethods(runtime),
    },
    'java/nio/charset/Charset': {},
    'java/nio/charset/StandardCharsets': { fields: { 'Charset UTF_8': charset } },
  };
}
