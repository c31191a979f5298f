/*
 * The guest's state is a graph of Java objects, frames, and JavaScript's plain objects, arrays and maps. Anything else
 * that they refer to, such as a class or an open file, is not part of it.
 */
import { Frame } from '../interpreter/frame.ts';
import { Instance, JavaObject, PrimitiveArray, ReferenceArray } from './objects.ts';

/** About how many bytes of the host's memory each of these takes. */
export const OBJECT_BYTES = 112;
export const ARRAY_BYTES = 256;
export const SLOT_BYTES = 8;
export const TEXT_BYTES = 2;

let lastWalk = 0;

/** Shows `visit` each string, and each node once. The slots of an object or frame are not a node of their own. */
export function walk(roots: readonly object[], visit: (node: object | string) => void): void {
  const mark = ++lastWalk;
  const waiting: object[] = [];
  // Only Java objects are shared, so only they can be met twice.
  const reach = (node: unknown): void => {
    if (typeof node === 'string') visit(node);
    if (typeof node !== 'object' || node === null) return;
    if (node instanceof JavaObject) {
      if (node.mark !== mark) waiting.push(node);
      node.mark = mark;
    } else if (node instanceof Frame || [Array, Map, Object].some((kind) => node.constructor === kind)) {
      waiting.push(node);
    }
  };
  roots.forEach(reach);
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    visit(node);
    if (node instanceof Instance) reach(node.state);
    if (node instanceof Frame) reach(node.answers);
    if (node instanceof Map) node.forEach(reach);
    else if (node.constructor === Object) Object.values(node).forEach(reach);
    else slotsIn(node)?.forEach(reach);
  }
}

/** The array that holds a node's values, if it has one. */
export function slotsIn(node: object): unknown[] | undefined {
  if (node instanceof Instance) return node.fields;
  if (node instanceof ReferenceArray) return node.elements;
  if (node instanceof Frame) return node.slots;
  return Array.isArray(node) ? node : undefined;
}

/** The memory that the roots keep alive. Frames are left out, since the stack has a limit of its own. */
export function reachableBytes(roots: readonly object[]): number {
  let bytes = 0;
  walk(roots, (node) => {
    if (typeof node === 'string') bytes += node.length * TEXT_BYTES;
    else if (node instanceof PrimitiveArray) bytes += ARRAY_BYTES + node.view.byteLength;
    else if (!(node instanceof Frame)) bytes += OBJECT_BYTES + (slotsIn(node)?.length ?? 0) * SLOT_BYTES;
  });
  return bytes;
}
