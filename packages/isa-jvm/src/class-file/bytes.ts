import { type CompileError, compileError } from '@callframe/ir/diagnostics';

export function malformed(problem: string): CompileError {
  return compileError('malformed-class', problem);
}

/** Reads big-endian numbers, and refuses to run off the end. */
export class ByteReader {
  position = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly subject: string,
  ) {}

  get remaining(): number {
    return this.bytes.length - this.position;
  }

  need(count: number): void {
    if (count > this.remaining) throw malformed(`${this.subject} is cut short`);
  }

  byte(): number {
    this.need(1);
    return this.bytes[this.position++];
  }

  short(): number {
    return (this.byte() << 8) | this.byte();
  }

  signedShort(): number {
    return (this.short() << 16) >> 16;
  }

  signedInt(): number {
    return (this.short() << 16) | this.short();
  }

  take(count: number): Uint8Array {
    this.need(count);
    this.position += count;
    return this.bytes.subarray(this.position - count, this.position);
  }

  /** Reads a 16-bit count and then so many items. */
  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let count = this.short(); count > 0; count--) items.push(read());
    return items;
  }

  expectEnd(): void {
    if (this.remaining) throw malformed(`${this.subject} has ${this.remaining} bytes too many`);
  }
}

/** Appends big-endian numbers to a buffer that grows. */
export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(256);

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.buffer);
    this.buffer = larger;
  }

  byte(value: number): this {
    this.reserve(1);
    this.buffer[this.length++] = value;
    return this;
  }

  short(value: number): this {
    return this.byte(value >> 8).byte(value);
  }

  int(value: number): this {
    return this.short(value >> 16).short(value);
  }

  bytes(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** Writes a 16-bit count and then the items. */
  list<Item>(items: readonly Item[], write: (item: Item) => void): this {
    if (items.length > 0xffff) throw compileError('class-limit', 'a table in a class file holds at most 65,535 items');
    this.short(items.length);
    for (const item of items) write(item);
    return this;
  }

  /** Writes whatever `write` does, preceded by its length in 32 bits. */
  measured(write: () => void): void {
    const start = this.int(0).length;
    write();
    new DataView(this.buffer.buffer).setInt32(start - 4, this.length - start);
  }

  finish(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }
}
