import { Use } from '../encoding/encode.ts';
import type { Mode, Modifier } from '../instructions/instruction.ts';

/** Relocation numbers by the size of the field, from the processor supplements to the System V ABI. */
type BySize = Readonly<Record<number, number>>;

interface RelocationTypes {
  readonly absolute: Partial<Record<Modifier | 'plain', BySize>>;
  readonly relative: Partial<Record<Modifier | 'plain', BySize>>;
  /** The distance from the field to the global offset table. */
  readonly offsetTable: BySize;
}

const X86_64: RelocationTypes = {
  absolute: {
    plain: { 1: 14, 2: 12, 4: 10, 8: 1 },
    got: { 4: 3, 8: 27 },
    gotoff: { 8: 25 },
    gotpcrel: { 4: 9 },
    tpoff: { 4: 23, 8: 18 },
    dtpoff: { 4: 21, 8: 17 },
  },
  relative: { plain: { 1: 15, 2: 13, 4: 2, 8: 24 }, plt: { 4: 4 }, gotpcrel: { 4: 9 }, gottpoff: { 4: 22 } },
  offsetTable: { 4: 26, 8: 29 },
};
const X86_64_SIGNED_32 = 11;

const X86_32: RelocationTypes = {
  absolute: {
    plain: { 1: 22, 2: 20, 4: 1 },
    got: { 4: 3 },
    gotoff: { 4: 9 },
    ntpoff: { 4: 17 },
    tpoff: { 4: 34 },
    gotntpoff: { 4: 16 },
    indntpoff: { 4: 15 },
    dtpoff: { 4: 32 },
  },
  relative: { plain: { 1: 23, 2: 21, 4: 2 }, plt: { 4: 4 } },
  offsetTable: { 4: 10 },
};

export function relocationType(mode: Mode, size: number, use: Use, modifier: Modifier | undefined): number | undefined {
  if (mode === 64 && size === 4 && modifier === undefined) {
    if (use === Use.Signed) return X86_64_SIGNED_32;
    if (use === Use.Branch) return X86_64.relative.plt?.[size];
  }
  const { absolute, relative } = mode === 64 ? X86_64 : X86_32;
  return (use >= Use.Relative ? relative : absolute)[modifier ?? 'plain']?.[size];
}

export function offsetTableRelocationType(mode: Mode, size: number): number | undefined {
  return (mode === 64 ? X86_64 : X86_32).offsetTable[size];
}
