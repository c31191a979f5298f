/** Builds little-endian data. A word is as wide as the machine's addresses. */
export class ByteWriter {
  readonly wordSize: number;
  length = 0;
  private buffer: Uint8Array;
  private view: DataView;

  constructor(wordSize: number, capacity: number = 256) {
    this.wordSize = wordSize;
    this.buffer = new Uint8Array(capacity);
    this.view = new DataView(this.buffer.buffer);
  }

  /** What has been written so far. */
  get written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  uint8(value: number): void {
    const offset = this.skip(1);
    this.buffer[offset] = value;
  }

  uint16(value: number): void {
    const offset = this.skip(2);
    this.view.setUint16(offset, value, true);
  }

  uint32(value: number): void {
    this.patch32(this.skip(4), value);
  }

  word(value: number): void {
    this.uint32(value);
    if (this.wordSize === 8) this.uint32(Math.floor(value / 2 ** 32));
  }

  bytes(bytes: ArrayLike<number>): void {
    const offset = this.skip(bytes.length);
    this.buffer.set(bytes, offset);
  }

  /** A string that ends in a zero byte. */
  string(text: string): void {
    this.bytes(new TextEncoder().encode(`${text}\0`));
  }

  uleb128(value: number): void {
    let rest = value >>> 0;
    for (; rest >= 0x80; rest >>>= 7) this.uint8(rest | 0x80);
    this.uint8(rest);
  }

  sleb128(value: number): void {
    let rest = value;
    for (; rest < -0x40 || rest >= 0x40; rest >>= 7) this.uint8(rest | 0x80);
    this.uint8(rest & 0x7f);
  }

  align(alignment: number): void {
    this.skip(alignUp(this.length, alignment) - this.length);
  }

  patch32(offset: number, value: number): void {
    this.view.setUint32(offset, value, true);
  }

  /** Writes what `body` writes, after its 32-bit length. */
  withLength(body: () => void): void {
    const start = this.skip(4);
    body();
    this.patch32(start, this.length - start - 4);
  }

  /** Leaves zeros, and gives the offset of the first. */
  skip(count: number): number {
    const offset = this.length;
    this.length += count;
    if (this.length > this.buffer.length) {
      const larger = new Uint8Array(Math.max(this.buffer.length * 2, this.length));
      larger.set(this.buffer);
      this.buffer = larger;
      this.view = new DataView(larger.buffer);
    }
    return offset;
  }
}

export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

/** Stores a little-endian integer of 1, 2, 4 or 8 bytes. */
export function storeInteger(bytes: Uint8Array, offset: number, size: number, value: number): void {
  for (let index = 0; index < size; index++) {
    bytes[offset + index] = (index < 4 ? value : Math.floor(value / 2 ** 32)) >> ((index & 3) * 8);
  }
}

/** Loads a signed little-endian integer of 1, 2 or 4 bytes. */
export function loadInteger(bytes: Uint8Array, offset: number, size: number): number {
  let value = 0;
  for (let index = 0; index < size; index++) value |= bytes[offset + index] << (index * 8);
  return (value << (32 - size * 8)) >> (32 - size * 8);
}
