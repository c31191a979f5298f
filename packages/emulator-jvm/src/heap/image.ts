import { slotsIn, walk } from './graph.ts';
import { PrimitiveArray } from './objects.ts';

const PAGE_BYTES = 1 << 16;

/**
 * A copy of every object that the roots reach. Restoring writes into the original objects, so references from outside
 * the heap, such as those of linked instructions, stay valid.
 */
export class HeapImage {
  private readonly pages = new Map<PrimitiveArray, Uint8Array[]>();
  private readonly undoings: (() => void)[] = [];

  /** Pages that have not changed since `previous` are shared with it. */
  constructor(roots: readonly object[], previous: HeapImage | undefined) {
    walk(roots, (node) => {
      if (node instanceof PrimitiveArray) this.pages.set(node, paginate(node.bytes, previous?.pages.get(node)));
      else if (typeof node === 'object') this.undoings.push(remember(node));
    });
  }

  restore(): void {
    for (const undo of this.undoings) undo();
    for (const [{ bytes }, pages] of this.pages)
      for (const [index, page] of pages.entries()) bytes.set(page, index * PAGE_BYTES);
  }
}

function remember(node: object): () => void {
  if (node instanceof Map) {
    const entries = [...node];
    return () => {
      node.clear();
      for (const [key, value] of entries) node.set(key, value);
    };
  }
  const properties = Array.isArray(node) ? {} : { ...node };
  const slots = slotsIn(node) ?? [];
  const values = slots.slice();
  return () => {
    Object.assign(node, properties);
    slots.length = values.length;
    for (const [index, value] of values.entries()) slots[index] = value;
  };
}

function paginate(bytes: Uint8Array, earlier: readonly Uint8Array[] = []): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / PAGE_BYTES) }, (_, index) => {
    const page = bytes.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES);
    return earlier[index] && page.length === PAGE_BYTES && isSame(page, earlier[index]) ? earlier[index] : page.slice();
  });
}

function isSame(...pages: Uint8Array[]): boolean {
  const [first, second] = pages.map((page) => new Int32Array(page.buffer, page.byteOffset, PAGE_BYTES / 4));
  for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
  return true;
}
