import type { Fixup, RelocationKind } from '@callframe/object';
import type { Mode, Modifier } from '../instructions/instruction.ts';
import { R32, R64 } from './relocations.ts';

/** As an operand, this symbol means the distance from the instruction to the global offset table. */
export const OFFSET_TABLE = '_GLOBAL_OFFSET_TABLE_';

/** How the processor reads a field that holds a fixup. */
export enum Use {
  Absolute,
  /** Extended to 64 bits by its sign. */
  Signed,
  /** Added to the address of the field. */
  Relative,
  /** Like `Relative`, for a jump or call. */
  Branch,
}

/** For each modifier, and for none, the relocations that differ only in the size of their field. */
type Choices = Partial<Record<Modifier | 'plain', readonly RelocationKind[]>>;

const CHOICES: Readonly<
  Record<Mode, { absolute: Choices; relative: Choices; offsetTable: readonly RelocationKind[] }>
> = {
  64: {
    absolute: {
      plain: [R64.ABS64, R64.ABS32, R64.ABS16, R64.ABS8],
      got: [R64.GOT32, R64.GOT64],
      gotoff: [R64.GOTOFF64],
      gotpcrel: [R64.GOTPCREL],
      tpoff: [R64.TPOFF32, R64.TPOFF64],
      dtpoff: [R64.DTPOFF32, R64.DTPOFF64],
    },
    relative: {
      plain: [R64.PC32, R64.PC64, R64.PC16, R64.PC8],
      plt: [R64.PLT32],
      gotpcrel: [R64.GOTPCREL],
      gottpoff: [R64.GOTTPOFF],
      tlsgd: [R64.TLSGD],
      tlsld: [R64.TLSLD],
    },
    offsetTable: [R64.GOTPC32, R64.GOTPC64],
  },
  32: {
    absolute: {
      plain: [R32.ABS32, R32.ABS16, R32.ABS8],
      got: [R32.GOT32],
      gotoff: [R32.GOTOFF],
      ntpoff: [R32.TLS_LE],
      tpoff: [R32.TLS_LE_32],
      gotntpoff: [R32.TLS_GOTIE],
      indntpoff: [R32.TLS_IE],
      dtpoff: [R32.TLS_LDO_32],
      tlsgd: [R32.TLS_GD],
      tlsldm: [R32.TLS_LDM],
    },
    relative: { plain: [R32.PC32, R32.PC16, R32.PC8], plt: [R32.PLT32] },
    offsetTable: [R32.GOTPC],
  },
};

/** The relocation for a field of `size` bytes, if there is one. Without a `fixup`, it is that of a plain address. */
export function chooseRelocation(mode: Mode, size: number, use: Use, fixup?: Fixup): RelocationKind | undefined {
  const { absolute, relative, offsetTable } = CHOICES[mode];
  const modifier = fixup?.modifier as Modifier | undefined;
  const isTable = modifier === undefined && fixup?.symbol === OFFSET_TABLE;
  if (mode === 64 && size === 4 && modifier === undefined && !isTable) {
    if (use === Use.Signed) return R64.ABS32S;
    if (use === Use.Branch) return R64.PLT32;
  }
  const kinds = isTable ? offsetTable : (use >= Use.Relative ? relative : absolute)[modifier ?? 'plain'];
  if (kinds) for (const kind of kinds) if (kind.size === size) return kind;
  return undefined;
}
