/* `Arrays`, `System.arraycopy`, and the views of a `byte[]` as wider types. */
import type { RuntimeClass } from '../classes/runtime-class.ts';
import {
  ELEMENTS,
  type Instance,
  type JavaArray,
  outOfBounds,
  type Primitive,
  PrimitiveArray,
  type Reference,
  ReferenceArray,
} from '../heap/objects.ts';
import {
  elementsOf,
  loadElement,
  readPrimitive,
  storeElement,
  type WholeValue,
  writePrimitive,
} from '../heap/values.ts';
import { nonNull, Raise, unsupported } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { type Definitions, type Methods, overloads } from './definition.ts';
import { areEqual, compareScalars, hashOf, hashOfScalar, type Scalar } from './equality.ts';
import { textOf } from './text/value-text.ts';

export type View = Instance<{ readonly element: Primitive; readonly isLittle: boolean }>;

/** The type to declare for a parameter whose value is only stored, so that a NaN keeps its bits. */
function stored(type: string): string {
  return type === 'float' || type === 'double' ? `${type}!` : type;
}

function checkRange(array: JavaArray, start: number, count: number): void {
  if (start >= 0 && count >= 0 && start + count <= array.length) return;
  const index = start < 0 ? start : Math.max(start, array.length);
  const missed = array instanceof PrimitiveArray ? { element: array.element, index } : undefined;
  throw new Raise('ArrayIndexOutOfBoundsException', outOfBounds(index, array.length), missed);
}

/** A view of the bytes of some elements. */
export function bytesIn(array: PrimitiveArray, start: number, count: number): Uint8Array {
  checkRange(array, start, count);
  const { size } = ELEMENTS[array.element];
  return new Uint8Array(array.view.buffer, start * size, count * size);
}

export function copyElements(source: Reference, from: number, destination: Reference, to: number, count: number): void {
  const [first, second] = [nonNull(source), nonNull(destination)];
  if (first instanceof PrimitiveArray && first.type === second.type) {
    bytesIn(second as PrimitiveArray, to, count).set(bytesIn(first, from, count));
    return;
  }
  if (!(first instanceof ReferenceArray && second instanceof ReferenceArray))
    throw new Raise('ArrayStoreException', 'arraycopy: type mismatch');
  checkRange(first, from, count);
  checkRange(second, to, count);
  for (const [index, element] of first.elements.slice(from, from + count).entries()) second.store(to + index, element);
}

export function copyOf({ heap }: Runtime, array: JavaArray, start: number, end: number): JavaArray {
  checkRange(array, start, 0);
  const copy = heap.array(array.type, end - start);
  copyElements(array, start, copy, 0, Math.min(end, array.length) - start);
  return copy;
}

function fill(array: JavaArray, start: number, end: number, given: WholeValue | boolean): void {
  if (start > end) throw new Raise('IllegalArgumentException', `fromIndex(${start}) > toIndex(${end})`);
  checkRange(array, start, end - start);
  const value = typeof given === 'boolean' ? Number(given) : given;
  if (array instanceof PrimitiveArray && array.element === 'B') array.bytes.fill(value as number, start, end);
  else for (let index = start; index < end; index++) storeElement(array, index, value);
}

function sort(array: PrimitiveArray): void {
  const sorted = (elementsOf(array) as number[]).sort(compareScalars);
  for (const [index, value] of sorted.entries()) storeElement(array, index, value);
}

function binarySearch(array: PrimitiveArray, key: Scalar): number {
  let [low, high] = [0, array.length - 1];
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const element = loadElement(array, middle) as Scalar;
    const order = compareScalars(array.element === 'J' ? element : Number(element), key);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return ~low;
}

/** `outer` has the arrays that are being shown, since one may contain itself. */
function deepText(runtime: Runtime, array: JavaArray, outer: readonly JavaArray[]): string {
  if (outer.includes(array)) return '[...]';
  const texts = elementsOf(array).map((each) =>
    each instanceof PrimitiveArray || each instanceof ReferenceArray
      ? deepText(runtime, each, [...outer, array])
      : textOf(runtime, array.type.name[1], each),
  );
  return `[${texts.join(', ')}]`;
}

function arrayMethods(runtime: Runtime): Methods {
  const isSame = (first: WholeValue, second: WholeValue): boolean =>
    typeof first === 'object' ? areEqual(runtime, first, second as Reference) : Object.is(first, second);
  return overloads('boolean byte char short int long float double Object', (type, descriptor) => ({
    [`static ${type}[] copyOf(${type}[], int)`]: (array: JavaArray, length: number) =>
      copyOf(runtime, array, 0, length),
    [`static ${type}[] copyOfRange(${type}[], int, int)`]: (array: JavaArray, start: number, end: number) => {
      if (start > end) throw new Raise('IllegalArgumentException', `${start} > ${end}`);
      return copyOf(runtime, array, start, end);
    },
    [`static void fill(${type}[], int, int, ${stored(type)})`]: fill,
    [`static void fill(${type}[], ${stored(type)})`]: (array: JavaArray, value: WholeValue) =>
      fill(array, 0, array.length, value),
    [`static String toString(${type}[])`]: (array: JavaArray) =>
      `[${elementsOf(array)
        .map((each) => textOf(runtime, descriptor, each))
        .join(', ')}]`,
    [`static boolean equals(${type}[], ${type}[])`]: (...both: JavaArray[]) => {
      const [first, second] = both.map(elementsOf);
      return first.length === second.length && first.every((each, index) => isSame(each, second[index]));
    },
    [`static int hashCode(${type}[])`]: (array: JavaArray) =>
      elementsOf(array).reduce<number>((hash, each) => {
        const own = typeof each === 'object' ? hashOf(runtime, each) : hashOfScalar(descriptor, each);
        return (Math.imul(hash, 31) + own) | 0;
      }, 1),
    ...(type === 'Object'
      ? { 'static String deepToString(Object[])': (array: JavaArray) => deepText(runtime, array, []) }
      : { [`static void sort(${type}[])`]: sort, [`static int binarySearch(${type}[], ${type})`]: binarySearch }),
  }));
}

/** `get` and `set` take any types in Java. Here they must be the view's own. */
function viewMethods(): Methods {
  return overloads('char short int long float double', (type, descriptor) => {
    const element = descriptor as Primitive;
    const check = ({ state }: View, array: PrimitiveArray, index: number): void => {
      if (state.element !== element) throw unsupported('a VarHandle that converts its values');
      const places = array.length - ELEMENTS[element].size + 1;
      if (index < 0 || index >= places)
        throw new Raise('IndexOutOfBoundsException', outOfBounds(index, places), { element: array.element, index });
    };
    return {
      [`${type} get(byte[], int)`]: (self: View, array: PrimitiveArray, index: number) => {
        check(self, array, index);
        return readPrimitive(array.view, element, index, self.state.isLittle);
      },
      [`void set(byte[], int, ${stored(type)})`]: (self: View, array: PrimitiveArray, index: number, value: number) => {
        check(self, array, index);
        writePrimitive(array.view, element, index, value, self.state.isLittle);
      },
    };
  });
}

export function arrays(runtime: Runtime): Definitions {
  const { heap } = runtime;
  const order = (isLittle: boolean) => () => heap.constant('java/nio/ByteOrder', isLittle);
  const view = (type: Instance<RuntimeClass> | null, byteOrder: Instance<boolean> | null): View =>
    heap.make('java/lang/invoke/VarHandle', {
      element: nonNull(type).state.name[1] as Primitive,
      isLittle: nonNull(byteOrder).state,
    });
  return {
    'java/util/Arrays': { methods: arrayMethods(runtime) },
    'java/nio/ByteOrder': { fields: { 'ByteOrder LITTLE_ENDIAN': order(true), 'ByteOrder BIG_ENDIAN': order(false) } },
    'java/lang/invoke/VarHandle': { methods: viewMethods() },
    'java/lang/invoke/MethodHandles': {
      methods: {
        'static VarHandle byteArrayViewVarHandle(Class, ByteOrder)': view,
        'static Lookup publicLookup()': () => heap.constant('java/lang/invoke/MethodHandles$Lookup', ''),
      },
    },
  };
}
