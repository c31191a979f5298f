/** A growing run of bytes, with the number formats of the binary format. */
export class ByteWriter {
  private buffer = new Uint8Array(256);
  length = 0;

  byte(value: number): void {
    if (this.length === this.buffer.length) this.reserve(1);
    this.buffer[this.length++] = value;
  }

  bytes(values: ArrayLike<number>): void {
    this.reserve(values.length);
    this.buffer.set(values, this.length);
    this.length += values.length;
  }

  /** LEB128, of up to 32 bits. */
  unsigned(value: number): void {
    let rest = value >>> 0;
    for (; rest > 0x7f; rest >>>= 7) this.byte(rest | 0x80);
    this.byte(rest);
  }

  /** Signed LEB128. A `number` is taken as 32 bits, a `bigint` as 64. */
  signed(value: number | bigint): void {
    let wide = value;
    if (typeof wide === 'bigint') {
      wide = BigInt.asIntN(64, wide);
      for (; wide > 0x7fffffffn || wide < -0x80000000n; wide >>= 7n) this.byte(Number(wide & 0x7fn) | 0x80);
    }
    let rest = Number(wide) | 0;
    for (; rest > 0x3f || rest < -0x40; rest >>= 7) this.byte(rest | 0x80);
    this.byte(rest & 0x7f);
  }

  /** Bytes after their count. */
  sized(values: Uint8Array): void {
    this.unsigned(values.length);
    this.bytes(values);
  }

  /** Items after their count. */
  vector<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.unsigned(items.length);
    for (const item of items) write(item);
  }

  /** A view of what has been written. */
  finish(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.length);
  }

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = new Uint8Array((this.length + count) * 2);
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
