import type { RuntimeClass } from '../classes/runtime-class.ts';
import { Raise } from '../interruptions.ts';

export type Reference = JavaObject | null;

/** What a slot holds. A long is two ints, the low one first; a double is a number and a zero. */
export type Value = number | Reference;

export abstract class JavaObject {
  /** The identity hash code, or 0 until it is asked for. */
  hash = 0;
  /** The number of the last heap walk that visited this object. */
  mark = 0;

  constructor(readonly type: RuntimeClass) {}
}

/** `state` is what a class of the library keeps: anything immutable, or plain objects, arrays and maps of such. */
export class Instance<State = unknown> extends JavaObject {
  readonly fields: Value[];

  constructor(
    type: RuntimeClass,
    public state: State,
  ) {
    super(type);
    this.fields = type.emptyFields.length > 0 ? type.emptyFields.slice() : type.emptyFields;
  }
}

/** For each primitive type, its size and the name that `DataView` has for it. A long is read in halves. */
export const ELEMENTS = {
  Z: { size: 1, access: 'Int8' },
  B: { size: 1, access: 'Int8' },
  C: { size: 2, access: 'Uint16' },
  S: { size: 2, access: 'Int16' },
  I: { size: 4, access: 'Int32' },
  J: { size: 8, access: 'Int32' },
  F: { size: 4, access: 'Float32' },
  D: { size: 8, access: 'Float64' },
} as const;

export type Primitive = keyof typeof ELEMENTS;

/** Elements are little-endian. */
export class PrimitiveArray extends JavaObject {
  readonly view: DataView;
  /** The bits that `bastore` keeps. */
  readonly byteMask: number;

  constructor(
    type: RuntimeClass,
    readonly element: Primitive,
    readonly length: number,
  ) {
    super(type);
    this.view = new DataView(new ArrayBuffer(length * ELEMENTS[element].size));
    this.byteMask = element === 'Z' ? 1 : -1;
  }

  get bytes(): Uint8Array {
    return new Uint8Array(this.view.buffer);
  }

  /** The place of an element in `view`. */
  offsetOf(index: number): number {
    if (index >= 0 && index < this.length) return index * ELEMENTS[this.element].size;
    throw new Raise('ArrayIndexOutOfBoundsException', outOfBounds(index, this.length), {
      element: this.element,
      index,
    });
  }
}

export class ReferenceArray extends JavaObject {
  readonly length: number;

  constructor(
    type: RuntimeClass,
    readonly elements: Reference[],
  ) {
    super(type);
    this.length = elements.length;
  }

  load(index: number): Reference {
    if (index >= 0 && index < this.length) return this.elements[index];
    throw new Raise('ArrayIndexOutOfBoundsException', outOfBounds(index, this.length));
  }

  store(index: number, value: Reference): void {
    this.load(index);
    if (value && !this.type.component?.accepts(value)) throw new Raise('ArrayStoreException', value.type.javaName);
    this.elements[index] = value;
  }
}

export type JavaArray = PrimitiveArray | ReferenceArray;

export function outOfBounds(index: number, length: number): string {
  return `Index ${index} out of bounds for length ${length}`;
}

/** The slots of a field that nothing has been stored in. */
export function emptySlots(descriptor: string): Value[] {
  if (descriptor.length > 1) return [null];
  return descriptor === 'J' || descriptor === 'D' ? [0, 0] : [0];
}
