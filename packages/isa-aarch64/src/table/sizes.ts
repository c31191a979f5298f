// The parentheses of a row's heading: a place in the encoding, and the sizes that may go there.

/** One choice among a row's sizes. */
export interface Size {
  /** The bits that select it. */
  readonly bits: number;
  /** How many bits a general register has. */
  readonly width: 32 | 64;
  /** The base 2 logarithm of the bytes in a lane, or in a scalar. */
  readonly scale: number;
  /** Whether a vector has 128 bits, not 64. */
  readonly isFull: boolean;
}

export const NO_SIZE: Size = { bits: 0, width: 64, scale: 0, isFull: false };

/** The bits that choose X registers. */
const GENERAL_PLACES: Readonly<Record<string, number>> = { sf: 1 << 31, sfN: (1 << 31) | (1 << 22), x30: 1 << 30 };

/** The bits for a lane's size. The bit Q, which chooses 128 bits, is always bit 30. */
const LANE_PLACES: Readonly<Record<string, (scale: number) => number>> = {
  Q: () => 0,
  size: (scale) => scale << 22,
  size10: (scale) => scale << 10,
  sz: (scale) => (scale - 2) << 22,
  // As `sz`, but for the lanes that are twice as wide.
  wide: (scale) => (scale - 1) << 22,
  // The highest bit that is set gives the size, and the bits below it a shift.
  immh: (scale) => 0x80000 << scale,
  // The lowest bit that is set gives the size, and the bits above it an index.
  imm5: (scale) => 0x10000 << scale,
  lane: (scale) => [0, 0x4000, 0x8000, 0x8400][scale],
};

/** Adds a choice, such as `x` at `sf` or `4s` at `size`, to those made so far. */
export function withSize(size: Size, place: string, name: string): Size {
  const { bits, width, scale: earlierScale, isFull: wasFull } = size;
  if (place in GENERAL_PLACES) {
    const isWide = name === 'x';
    return {
      bits: bits | (isWide ? GENERAL_PLACES[place] : 0),
      width: isWide ? 64 : 32,
      scale: earlierScale,
      isFull: wasFull,
    };
  }
  const scale = 'bhsd'.indexOf(name.slice(-1));
  const isFull = Number(name.slice(0, -1)) << scale === 16;
  return { bits: bits | LANE_PLACES[place](scale) | (isFull ? 1 << 30 : 0), width, scale, isFull };
}
