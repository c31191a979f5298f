/*
 * Values in the form that the class library uses, with a long as one `bigint`, and their conversion to and from slots
 * and arrays.
 */
import { joinLong, splitLong, wide } from '../arithmetic/longs.ts';
import { readReal, writeReal } from '../arithmetic/reals.ts';
import { ELEMENTS, type JavaArray, type Primitive, ReferenceArray, type Value } from './objects.ts';

export type WholeValue = Value | bigint;

/** The value that starts at a slot, to compute with. */
export function wholeValue(descriptor: string, slots: readonly Value[], index: number): WholeValue {
  return descriptor === 'F' || descriptor === 'D' ? Number(slots[index]) : exactValue(descriptor, slots, index);
}

/** The same, to store. A NaN keeps its bits, and may not be a number to JavaScript (see `reals.ts`). */
export function exactValue(descriptor: string, slots: readonly Value[], index: number): WholeValue {
  return descriptor === 'J' ? joinLong(slots[index] as number, slots[index + 1] as number) : slots[index];
}

export function slotsFor(descriptor: string, value: WholeValue): Value[] {
  if (typeof value === 'bigint') return [splitLong(value), wide.high];
  return descriptor === 'D' ? [value, 0] : [value];
}

export function readPrimitive(view: DataView, type: Primitive, offset: number, isLittle = true): number | bigint {
  if (type === 'F' || type === 'D') return readReal(view, type, offset, isLittle);
  return type === 'J' ? view.getBigInt64(offset, isLittle) : view[`get${ELEMENTS[type].access}`](offset, isLittle);
}

export function writePrimitive(
  view: DataView,
  type: Primitive,
  offset: number,
  value: number | bigint,
  isLittle = true,
): void {
  if (typeof value === 'bigint') view.setBigInt64(offset, value, isLittle);
  else if (type === 'F' || type === 'D') writeReal(view, type, offset, value, isLittle);
  else view[`set${ELEMENTS[type].access}`](offset, value, isLittle);
}

export function loadElement(array: JavaArray, index: number): WholeValue {
  if (array instanceof ReferenceArray) return array.load(index);
  return readPrimitive(array.view, array.element, array.offsetOf(index));
}

export function storeElement(array: JavaArray, index: number, value: WholeValue): void {
  if (array instanceof ReferenceArray) array.store(index, value as Exclude<Value, number>);
  else {
    const stored = array.element === 'Z' ? (value as number) & 1 : (value as number | bigint);
    writePrimitive(array.view, array.element, array.offsetOf(index), stored);
  }
}

/** The elements, to compute with. */
export function elementsOf(array: JavaArray): WholeValue[] {
  const elements = Array.from({ length: array.length }, (_, index) => loadElement(array, index));
  return array instanceof ReferenceArray || array.element === 'J' ? elements : elements.map(Number);
}
