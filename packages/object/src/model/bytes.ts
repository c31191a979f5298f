// Little-endian integers in byte arrays.

/** Builds little-endian data in a buffer that grows. A word is as wide as the processor's addresses. */
export class ByteWriter {
  readonly wordSize: number;
  /** An encoder may write here directly, past `length`, after it has called `reserve`. Unwritten bytes are zero. */
  buffer: Uint8Array;
  length = 0;

  constructor(wordSize: number, capacity: number = 64) {
    this.wordSize = wordSize;
    this.buffer = new Uint8Array(capacity);
  }

  /** A view of what has been written so far. */
  get written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** Makes room for `count` more bytes. This may replace `buffer`. */
  reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = new Uint8Array(Math.max(Math.min(this.buffer.length * 4, 2 ** 31), this.length + count));
    larger.set(this.buffer);
    this.buffer = larger;
  }

  /** Leaves `count` bytes zero, and gives the offset of the first. */
  skip(count: number): number {
    this.reserve(count);
    this.length += count;
    return this.length - count;
  }

  integer(size: number, value: number | bigint): void {
    this.reserve(size);
    this.length = storeInteger(this.buffer, this.length, size, value);
  }

  uint8(value: number): void {
    this.integer(1, value);
  }

  uint16(value: number): void {
    this.integer(2, value);
  }

  uint32(value: number): void {
    this.integer(4, value);
  }

  word(value: number): void {
    this.integer(this.wordSize, value);
  }

  bytes(bytes: ArrayLike<number>): void {
    const offset = this.skip(bytes.length);
    this.buffer.set(bytes, offset);
  }

  /** Writes a string in UTF-8, and a zero byte after it. */
  string(text: string): void {
    this.bytes(new TextEncoder().encode(`${text}\0`));
  }

  /** Writes an unsigned number of up to 32 bits in DWARF's variable-length form. */
  uleb128(value: number): void {
    let rest = value >>> 0;
    for (; rest >= 0x80; rest >>>= 7) this.uint8(rest | 0x80);
    this.uint8(rest);
  }

  /** Writes a signed number of up to 32 bits in DWARF's variable-length form. */
  sleb128(value: number): void {
    let rest = value;
    for (; rest < -0x40 || rest >= 0x40; rest >>= 7) this.uint8(rest | 0x80);
    this.uint8(rest & 0x7f);
  }

  align(alignment: number): void {
    this.skip(alignUp(this.length, alignment) - this.length);
  }

  patch32(offset: number, value: number): void {
    storeInteger(this.buffer, offset, 4, value);
  }

  /** Writes a 32-bit length, followed by the bytes that `body` writes. */
  withLength(body: () => void): void {
    const start = this.skip(4);
    body();
    this.patch32(start, this.length - start - 4);
  }
}

/** The first multiple of `alignment` that is not below `value`. */
export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** Stores the low `size` bytes of an integer, at most 8, and gives the offset after them. */
export function storeInteger(bytes: Uint8Array, offset: number, size: number, value: number | bigint): number {
  const low = typeof value === 'number' ? value : Number(BigInt.asIntN(32, value));
  if (size < 4) {
    for (let index = 0; index < size; index++) bytes[offset + index] = low >> (index * 8);
    return offset + size;
  }
  bytes[offset] = low;
  bytes[offset + 1] = low >> 8;
  bytes[offset + 2] = low >> 16;
  bytes[offset + 3] = low >> 24;
  if (size > 4)
    storeInteger(bytes, offset + 4, size - 4, typeof value === 'number' ? Math.floor(value / 2 ** 32) : value >> 32n);
  return offset + size;
}

/** Loads a signed integer of up to 8 bytes. Beyond 53 bits the result is rounded. */
export function loadInteger(bytes: Uint8Array, offset: number, size: number): number {
  if (size > 4) return (loadInteger(bytes, offset, 4) >>> 0) + loadInteger(bytes, offset + 4, size - 4) * 2 ** 32;
  let value = 0;
  for (let index = 0; index < size; index++) value |= bytes[offset + index] << (index * 8);
  return (value << (32 - size * 8)) >> (32 - size * 8);
}

/** Whether a value fits in `size` bytes, as either a signed or an unsigned number. */
export function fitsBytes(value: number, size: number): boolean {
  if (size >= 4) return size === 8 || (value >= -0x8000_0000 && value <= 0xffff_ffff);
  return value >= -(1 << (size * 8 - 1)) && value < 1 << (size * 8);
}

/** A 64-bit value as a signed number. A result that has to be rounded is too large for any narrower field anyway. */
export function signedValue(value: number | bigint): number {
  return typeof value === 'number' ? value : Number(BigInt.asIntN(64, value));
}
