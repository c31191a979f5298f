/** Bytes that grow at the end. Whoever writes first reserves the room. */
export class ByteBuffer {
  bytes: Uint8Array = new Uint8Array(64);
  length = 0;

  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = new Uint8Array(Math.max(this.bytes.length * 4, this.length + count));
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

/** Stores a little-endian integer, and gives the offset after it. */
export function storeInteger(bytes: Uint8Array, offset: number, size: number, value: number | bigint): number {
  if (size === 8 || typeof value === 'bigint') {
    const wide = BigInt(value);
    storeInteger(bytes, offset, Math.min(size, 4), Number(BigInt.asIntN(32, wide)));
    if (size === 8) storeInteger(bytes, offset + 4, 4, Number(BigInt.asIntN(32, wide >> 32n)));
  } else {
    for (let index = 0; index < size; index++) bytes[offset + index] = value >> (index * 8);
  }
  return offset + size;
}
