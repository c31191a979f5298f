/*
 * Objects are JavaScript's, and so is their collection. The limit is kept by adding up what is allocated, and counting
 * what can still be reached whenever that sum goes over.
 */

import type { ClassTable } from '../classes/class-table.ts';
import type { RuntimeClass } from '../classes/runtime-class.ts';
import { Raise, UNWIND } from '../interruptions.ts';
import { ARRAY_BYTES, OBJECT_BYTES, reachableBytes, SLOT_BYTES, TEXT_BYTES } from './graph.ts';
import {
  ELEMENTS,
  Instance,
  type JavaArray,
  type Primitive,
  PrimitiveArray,
  type Reference,
  ReferenceArray,
} from './objects.ts';

/** Beyond this, JavaScript engines keep an array as a hash table. */
const LONGEST_REFERENCE_ARRAY = 2 ** 25;

/** What the heap needs of the runtime. */
interface HeapContext {
  readonly memoryLimit: number;
  readonly isInTranslatedCode: boolean;
  readonly classes: ClassTable;
  readonly roots: object[];
}

export class Heap {
  readonly usage = { bytes: 0 };
  private readonly constants = new Map<string, Instance>();
  /** Arrays that are being filled with others, and that the guest does not hold yet. */
  private readonly unfinished: JavaArray[] = [];

  constructor(private readonly runtime: HeapContext) {}

  /** Accounts for bytes that are about to be allocated, or throws. */
  reserve(bytes: number): void {
    const { usage, runtime } = this;
    if (usage.bytes + bytes > runtime.memoryLimit) {
      if (runtime.isInTranslatedCode) throw UNWIND;
      usage.bytes = reachableBytes([...runtime.roots, this.constants, this.unfinished]);
      // A heap that is nearly full counts as full. Otherwise it would be measured again at every allocation.
      if (usage.bytes + bytes > runtime.memoryLimit * (31 / 32)) throw new Raise('OutOfMemoryError', 'Java heap space');
    }
    usage.bytes += bytes;
  }

  instantiate(type: RuntimeClass): Instance {
    this.reserve(OBJECT_BYTES + type.emptyFields.length * SLOT_BYTES);
    return new Instance(type, undefined);
  }

  /** An object of the library. Making it never fails, so it can be the result of a method that has had its effect. */
  make<State>(className: string, state: State): Instance<State> {
    this.usage.bytes += OBJECT_BYTES + (typeof state === 'string' ? state.length * TEXT_BYTES : 0);
    return new Instance(this.runtime.classes.load(className), state);
  }

  string(text: string): Instance<string> {
    return this.make('java/lang/String', text);
  }

  /** The one object of this class with this immutable state: an interned string, a class, a small number. */
  constant<State>(className: string, state: State, key: string = `${state}`): Instance<State> {
    const name = `${className};${key}`;
    const object = this.constants.get(name) ?? this.make(className, state);
    this.constants.set(name, object);
    return object as Instance<State>;
  }

  /** `String.intern`. */
  intern(string: Instance<string>): Instance {
    const name = `${string.type.name};${string.state}`;
    if (!this.constants.has(name)) this.constants.set(name, string);
    return this.constants.get(name) as Instance;
  }

  mirror(type: RuntimeClass): Instance<RuntimeClass> {
    return this.constant('java/lang/Class', type, type.name);
  }

  array(type: RuntimeClass, length: number): JavaArray {
    if (length < 0) throw new Raise('NegativeArraySizeException', `${length}`);
    if (type.component) {
      if (length > LONGEST_REFERENCE_ARRAY)
        throw new Raise('OutOfMemoryError', 'Requested array size exceeds VM limit');
      this.reserve(OBJECT_BYTES + length * SLOT_BYTES);
      return new ReferenceArray(type, new Array(length).fill(null));
    }
    const element = type.name[1] as Primitive;
    this.reserve(ARRAY_BYTES + length * ELEMENTS[element].size);
    return new PrimitiveArray(type, element, length);
  }

  /** As `multianewarray` makes them. */
  nestedArrays(type: RuntimeClass, lengths: readonly number[]): JavaArray {
    const [length, ...inner] = lengths;
    const array = this.array(type, lengths.find((each) => each < 0) ?? length);
    if (array instanceof PrimitiveArray || inner.length === 0) return array;
    this.unfinished.push(array);
    try {
      for (let index = 0; index < length; index++)
        array.elements[index] = this.nestedArrays(type.component as RuntimeClass, inner);
    } finally {
      this.unfinished.pop();
    }
    return array;
  }

  arrayOf(className: string, elements: Reference[]): ReferenceArray {
    this.usage.bytes += OBJECT_BYTES + elements.length * SLOT_BYTES;
    return new ReferenceArray(this.runtime.classes.load(`[L${className};`), elements);
  }

  primitiveArray(element: Primitive, length: number): PrimitiveArray {
    return this.array(this.runtime.classes.load(`[${element}`), length) as PrimitiveArray;
  }
}
