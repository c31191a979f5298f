// The two kinds of constant that instructions hold in compressed form.

/**
 * The bits N:immr:imms of a logical immediate, or nothing if the value is not one. Such a value repeats an element of
 * 2 to 64 bits, which is a run of ones rotated right by `immr`. N:imms gives the element's size and the run's length.
 */
export function encodeMask(value: number | bigint, width: 32 | 64): number | undefined {
  const low = typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value));
  const above = typeof value === 'number' ? Math.floor(value / 2 ** 32) : Number(BigInt.asIntN(32, value >> 32n));
  if (width === 32 && above !== 0 && above !== -1) return undefined;
  const high = width === 32 ? low : above | 0;
  // A bit is an edge if it is one and the bit below it, going round, is zero. Each element has exactly one.
  const lowEdges = low & ~((low << 1) | (high >>> 31));
  const highEdges = high & ~((high << 1) | (low >>> 31));
  const elements = countOnes(lowEdges) + countOnes(highEdges);
  if (elements === 0 || elements & (elements - 1)) return undefined;
  const size = 64 / elements;
  if (size < 64 && (high !== low || ((low >>> size) | (low << (32 - size))) !== low)) return undefined;
  const start = lowEdges ? 31 - Math.clz32(lowEdges & -lowEdges) : 63 - Math.clz32(highEdges);
  const ones = (countOnes(low) + countOnes(high)) / elements;
  return ((size & 64) << 6) | ((-start & (size - 1)) << 6) | ((-2 * size + ones - 1) & 63);
}

function countOnes(value: number): number {
  let count = 0;
  for (let rest = value; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The unsigned value of the bits N:immr:imms, if they are valid. */
export function decodeMask(bits: number, width: 32 | 64): bigint | undefined {
  const sizeBits = ((bits >> 6) & 64) | (~bits & 63);
  const size = 1 << (31 - Math.clz32(sizeBits));
  const ones = (bits & (size - 1)) + 1;
  if (sizeBits < 2 || size > width || ones === size) return undefined;
  const run = ((1n << BigInt(ones)) - 1n) << BigInt(-(bits >> 6) & (size - 1));
  let value = BigInt.asUintN(size, run | (run >> BigInt(size)));
  for (let filled = size; filled < width; filled *= 2) value |= value << BigInt(filled);
  return value;
}

/** Whether `and`, `orr` and `eor` can hold this constant. */
export function isLogicalImmediate(value: number | bigint, width: 32 | 64): boolean {
  return encodeMask(value, width) !== undefined;
}

/** The value of an 8-bit float: a sign, an exponent from -3 to 4, and four bits of fraction. */
export function decodeFloat(bits: number): number {
  return (bits & 0x80 ? -1 : 1) * (1 + (bits & 15) / 16) * 2 ** ((((bits >> 4) & 7) ^ 4) - 3);
}

export function encodeFloat(value: number): number | undefined {
  const exponent = Math.floor(Math.log2(Math.abs(value)));
  const bits =
    (value < 0 ? 0x80 : 0) | ((((exponent + 3) & 7) ^ 4) << 4) | ((Math.abs(value) * 2 ** (4 - exponent)) & 15);
  return decodeFloat(bits) === value ? bits : undefined;
}

/** Whether `fmov` can hold this constant. Zero is not among them. */
export function isFloatImmediate(value: number): boolean {
  return encodeFloat(value) !== undefined;
}
