/* The classes that the Java language itself depends on. */
import { ACCESS, classOfDescriptor, javaName } from '@callframe/isa-jvm';
import type { RuntimeClass } from '../classes/runtime-class.ts';
import { Instance, type JavaArray, type JavaObject, outOfBounds, type Reference } from '../heap/objects.ts';
import { Failure, nonNull, Raise } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import { copyOf } from './arrays.ts';
import { anInterface, type Definitions, type EnumConstant } from './definition.ts';
import { areEqual, hashOf, identityHash } from './equality.ts';
import { declaredField } from './reflection.ts';
import { textOf } from './text/value-text.ts';

type Mirror = Instance<RuntimeClass>;

/** A nested class is named `Outer$Inner`, with a number before `Inner` if it is local or anonymous. */
export function simpleName(runtime: Runtime, name: string): string {
  if (name[0] === '[')
    return `${name.length > 2 ? simpleName(runtime, classOfDescriptor(name.slice(1))) : javaName(name[1])}[]`;
  const dollars = [...name.matchAll(/\$/g)].map(({ index }) => index);
  const outerEnd = dollars.findLast((index) => runtime.classes.hierarchy(name.slice(0, index)));
  return outerEnd === undefined ? name.replace(/.*\//, '') : name.slice(outerEnd + 1).replace(/^\d+/, '');
}

export function language(runtime: Runtime): Definitions {
  const { heap } = runtime;
  const clone = (original: JavaObject): JavaObject => {
    if (!(original instanceof Instance))
      return copyOf(runtime, original as JavaArray, 0, (original as JavaArray).length);
    if (!original.type.inherits('java/lang/Cloneable'))
      throw new Raise('CloneNotSupportedException', original.type.javaName);
    const copy = heap.instantiate(original.type);
    copy.fields.splice(0, copy.fields.length, ...original.fields);
    copy.state = original.state;
    return copy;
  };
  const forName = (name: string): Mirror => {
    try {
      const type = runtime.classes.load(name.replaceAll('.', '/'));
      if (name[0] !== '[') runtime.stack.requireInitialized(type);
      return heap.mirror(type);
    } catch (thrown) {
      throw thrown instanceof Failure && !name.startsWith('java') ? new Raise('ClassNotFoundException', name) : thrown;
    }
  };
  const enumConstant = ({ state: type }: Mirror, name: string): Reference => {
    runtime.stack.requireInitialized(type);
    const field = type.findField(name, `L${type.name};`);
    const value =
      field && field.access & ACCESS.static ? (type.state.statics[field.slot] as EnumConstant | null) : null;
    if (value?.state.name === name) return value;
    throw new Raise('IllegalArgumentException', `No enum constant ${type.javaName.replaceAll('$', '.')}.${name}`);
  };
  const compareConstants = (self: EnumConstant, other: EnumConstant | null): number =>
    self.state.ordinal - nonNull(other).state.ordinal;
  return {
    'java/lang/Object': {
      methods: {
        'new()': () => {},
        'Class getClass()': ({ type }: JavaObject) => heap.mirror(type),
        'int hashCode()': (self: JavaObject) => identityHash(runtime, self),
        'boolean equals(Object)': (self: JavaObject, other: Reference) => self === other,
        'String toString()': (self: JavaObject) =>
          `${self.type.javaName}@${(hashOf(runtime, self) >>> 0).toString(16)}`,
        'Object clone()': clone,
      },
    },
    'java/lang/Class': {
      methods: {
        'static Class forName(String)': forName,
        'String getName()': ({ state }: Mirror) => state.javaName,
        'String getSimpleName()': ({ state }: Mirror) => simpleName(runtime, state.name),
        'String toString()': ({ state }: Mirror) => `${state.isInterface ? 'interface' : 'class'} ${state.javaName}`,
        'boolean isInstance(Object)': ({ state }: Mirror, object: Reference) =>
          object !== null && state.accepts(object),
        'Field getDeclaredField(String)': ({ state }: Mirror, name: string) => declaredField(runtime, state, name),
        'boolean desiredAssertionStatus()': () => false,
      },
    },
    'java/lang/Enum': {
      implements: ['Comparable', 'Serializable'],
      methods: {
        'new(String, int)': (self: EnumConstant, name: string, ordinal: number) => {
          self.state = { name, ordinal };
        },
        'String name()': ({ state }: EnumConstant) => heap.constant('java/lang/String', state.name),
        'String toString()': ({ state }: EnumConstant) => heap.constant('java/lang/String', state.name),
        'int ordinal()': ({ state }: EnumConstant) => state.ordinal,
        'int compareTo(Enum)': compareConstants,
        'int compareTo(Object)': compareConstants,
        'static Enum valueOf(Class, String)': enumConstant,
      },
    },
    'java/lang/Record': { methods: { 'new()': () => {} } },
    'java/util/Objects': {
      methods: {
        'static Object requireNonNull(Object)': nonNull,
        'static Object requireNonNull(Object, String?)': (object: Reference, message: string | null) => {
          if (!object) throw new Raise('NullPointerException', message);
          return object;
        },
        'static int checkIndex(int, int)': (index: number, length: number) => {
          if (index < 0 || index >= length) throw new Raise('IndexOutOfBoundsException', outOfBounds(index, length));
          return index;
        },
        'static int checkFromIndexSize(int, int, int)': (start: number, size: number, length: number) => {
          if (start >= 0 && size >= 0 && start + size <= length) return start;
          throw new Raise(
            'IndexOutOfBoundsException',
            `Range [${start}, ${start} + ${size}) out of bounds for length ${length}`,
          );
        },
        'static boolean equals(Object, Object)': (first: Reference, second: Reference) =>
          areEqual(runtime, first, second),
        'static int hashCode(Object)': (object: Reference) => hashOf(runtime, object),
        'static int hash(Object[])': ({ elements }: { elements: Reference[] }) =>
          elements.reduce((hash, each) => (Math.imul(hash, 31) + hashOf(runtime, each)) | 0, 1),
        'static String toString(Object)': (object: Reference) => textOf(runtime, 'L', object),
      },
    },
    'java/lang/Cloneable': anInterface([]),
    'java/io/Serializable': anInterface([]),
    'java/lang/Comparable': anInterface(['int compareTo(Object)']),
    'java/lang/Runnable': anInterface(['void run()']),
    'java/lang/AutoCloseable': anInterface(['void close()']),
    'java/lang/Readable': anInterface([]),
    'java/lang/Void': {},
    'java/util/function/Function': anInterface(['Object apply(Object)']),
    'java/util/function/UnaryOperator': anInterface([], 'Function'),
    'java/util/function/BiFunction': anInterface(['Object apply(Object, Object)']),
    'java/util/function/BinaryOperator': anInterface([], 'BiFunction'),
    'java/util/function/Supplier': anInterface(['Object get()']),
    'java/util/function/Consumer': anInterface(['void accept(Object)']),
    'java/util/function/BiConsumer': anInterface(['void accept(Object, Object)']),
    'java/util/function/BiPredicate': anInterface(['boolean test(Object, Object)']),
    'java/util/function/IntFunction': anInterface(['Object apply(int)']),
    'java/util/function/IntConsumer': anInterface(['void accept(int)']),
    'java/util/function/ToIntFunction': anInterface(['int applyAsInt(Object)']),
    'java/util/function/ToLongFunction': anInterface(['long applyAsLong(Object)']),
    'java/util/function/ToDoubleFunction': anInterface(['double applyAsDouble(Object)']),
    'java/util/function/DoubleUnaryOperator': anInterface(['double applyAsDouble(double)']),
    'java/util/function/Predicate': anInterface(['boolean test(Object)']),
    'java/util/function/IntSupplier': anInterface(['int getAsInt()']),
    'java/util/function/IntPredicate': anInterface(['boolean test(int)']),
    'java/util/function/IntUnaryOperator': anInterface(['int applyAsInt(int)']),
    'java/util/function/IntBinaryOperator': anInterface(['int applyAsInt(int, int)']),
  };
}
