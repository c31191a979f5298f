import { type CompileError, compileError } from '@callframe/ir/diagnostics';

/** The contents of a program's sections by name. A missing section is empty. */
export type Sections = (name: string) => Uint8Array;

export function damaged(problem: string): CompileError {
  return compileError('malformed-dwarf', `the debug information cannot be read: ${problem}`);
}

/** The unsigned little-endian number that some bytes make. */
export function bytesToInteger(bytes: Uint8Array): bigint {
  return bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
}

/** Reads DWARF's little-endian data, and never past the end. */
export class Cursor {
  readonly data: Uint8Array;
  offset: number;
  /** The size of an offset into a section: 4, or 8 in the 64-bit format. */
  offsetSize = 4;

  constructor(data: Uint8Array, offset: number = 0) {
    this.data = data;
    this.offset = offset;
  }

  get atEnd(): boolean {
    return this.offset >= this.data.length;
  }

  bytes(count: number): Uint8Array {
    if (!(count >= 0 && this.offset >= 0 && this.offset + count <= this.data.length)) throw damaged('it is cut short');
    this.offset += count;
    return this.data.subarray(this.offset - count, this.offset);
  }

  byte(): number {
    const value = this.data[this.offset++];
    if (value === undefined) throw damaged('it is cut short');
    return value;
  }

  /** An unsigned number of `size` bytes. Beyond 53 bits it is rounded. */
  unsigned(size: number): number {
    let value = 0;
    for (let index = 0; index < size; index++) value += this.byte() * 256 ** index;
    return value;
  }

  signed(size: number): number {
    return Number(BigInt.asIntN(size * 8, bytesToInteger(this.bytes(size))));
  }

  uleb128(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  sleb128(): number {
    return Number(this.wideLeb128(true));
  }

  /** A variable-length number with all of its bits. */
  wideLeb128(isSigned: boolean): bigint {
    let value = 0n;
    for (let shift = 0; shift < 140; shift += 7) {
      const byte = this.byte();
      value |= BigInt(byte & 0x7f) << BigInt(shift);
      if (byte < 0x80) return isSigned ? BigInt.asIntN(shift + 7, value) : value;
    }
    throw damaged('a number is too long');
  }

  /** A string that ends in a zero byte. */
  string(): string {
    const text = new TextDecoder().decode(this.bytes(this.data.indexOf(0, this.offset) - this.offset));
    this.offset++;
    return text;
  }

  /** Reads a length, and moves past that many bytes. Gives a cursor that covers them, with the same offsets. */
  lengthPrefixed(): Cursor {
    const short = this.unsigned(4);
    const isWide = short === 0xffff_ffff;
    const length = isWide ? this.unsigned(8) : short;
    this.bytes(length);
    const part = new Cursor(this.data.subarray(0, this.offset), this.offset - length);
    part.offsetSize = isWide ? 8 : 4;
    return part;
  }
}
