// Cheap storage for the many small tables and lists that analyses of a function make.

/** The size of a shared buffer, and of the largest table that is cut from one. */
const BUFFER_BYTES = 1 << 14;
const LARGEST_SHARED = BUFFER_BYTES / 4;

let buffer = new ArrayBuffer(0);
let used = 0;

/** Reserves room in `buffer`, and gives its offset. No room is given out twice, so it is still zero. */
function reserve(bytes: number): number {
  if (used + bytes > buffer.byteLength) {
    buffer = new ArrayBuffer(BUFFER_BYTES);
    used = 0;
  }
  const offset = used;
  used += (bytes + 7) & ~7;
  return offset;
}

/**
 * Like `new Int32Array(length)`, but small tables share a buffer. V8 takes about eight times as long to make a buffer as
 * to make a view of one.
 */
export function intTable(length: number): Int32Array {
  if (4 * length > LARGEST_SHARED) return new Int32Array(length);
  const offset = reserve(4 * length);
  return new Int32Array(buffer, offset, length);
}

/** The same for a `Uint8Array`. */
export function byteTable(length: number): Uint8Array {
  if (length > LARGEST_SHARED) return new Uint8Array(length);
  const offset = reserve(length);
  return new Uint8Array(buffer, offset, length);
}

/** An empty array with room for two objects. The first `push` to `[]` would make room for seventeen. */
export function shortList<Item extends object>(): Item[] {
  const list: unknown[] = [buffer, buffer];
  list.pop();
  list.pop();
  return list as Item[];
}
