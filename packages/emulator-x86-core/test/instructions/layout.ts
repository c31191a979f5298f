/** Offsets in the harness's `struct record`. */
export const field = {
  flags: 128,
  signal: 132,
  fellThrough: 136,
  conditions: 144,
  floats: 160,
  window: 672,
  upperHalves: 928,
};
export const recordSize = 1184;
export const windowSize = 256;

/** Offsets in the image that `fxsave` makes. */
export const image = { control: 0, status: 2, tags: 4, mxcsr: 24, stack: 32, vectors: 160 };

export const recordAddress = 0x2000_0000;
export const windowAddress = recordAddress + field.window;
export const segmentBase = 0x1000;

/** A case is its instruction, a store that a branch skips, and a jump back to the harness. */
export const casesAddress = 0x1000_0000;
export const caseSize = 48;
export const skippedSize = (mode) => (mode === 64 ? 8 : 7);
