import type { Machine } from './structures.ts';

/** What a relocation computes, before its addend is added. */
export enum Target {
  Nothing,
  Symbol,
  /** The start of the global offset table. */
  Table,
  /** The table's entry that holds the symbol's address. */
  Entry,
  /** The table's entry that holds the symbol's offset from the thread pointer. */
  ThreadEntry,
  Size,
}

/** What is subtracted from the target. */
export enum Base {
  Zero,
  Field,
  Table,
  ThreadPointer,
  ThreadBlock,
}

export interface RelocationKind {
  readonly size: number;
  readonly target: Target;
  readonly base: Base;
  /** How the processor extends the field, which decides what fits in it. */
  readonly range: 'signed' | 'unsigned' | 'either';
}

function kind(size: number, target: Target, base: Base, range: RelocationKind['range'] = 'either'): RelocationKind {
  return { size, target, base, range };
}

/** The relocations of a static link, by their numbers in each processor's supplement to the System V ABI. */
export const RELOCATION_KINDS: Readonly<Record<Machine, Readonly<Record<number, RelocationKind | undefined>>>> = {
  'x86-64': {
    0: kind(0, Target.Nothing, Base.Zero),
    1: kind(8, Target.Symbol, Base.Zero), // 64
    2: kind(4, Target.Symbol, Base.Field, 'signed'), // PC32
    3: kind(4, Target.Entry, Base.Table, 'signed'), // GOT32
    4: kind(4, Target.Symbol, Base.Field, 'signed'), // PLT32
    9: kind(4, Target.Entry, Base.Field, 'signed'), // GOTPCREL
    10: kind(4, Target.Symbol, Base.Zero, 'unsigned'), // 32
    11: kind(4, Target.Symbol, Base.Zero, 'signed'), // 32S
    12: kind(2, Target.Symbol, Base.Zero), // 16
    13: kind(2, Target.Symbol, Base.Field, 'signed'), // PC16
    14: kind(1, Target.Symbol, Base.Zero), // 8
    15: kind(1, Target.Symbol, Base.Field, 'signed'), // PC8
    17: kind(8, Target.Symbol, Base.ThreadBlock), // DTPOFF64
    18: kind(8, Target.Symbol, Base.ThreadPointer), // TPOFF64
    21: kind(4, Target.Symbol, Base.ThreadBlock), // DTPOFF32
    22: kind(4, Target.ThreadEntry, Base.Field, 'signed'), // GOTTPOFF
    23: kind(4, Target.Symbol, Base.ThreadPointer, 'signed'), // TPOFF32
    24: kind(8, Target.Symbol, Base.Field), // PC64
    25: kind(8, Target.Symbol, Base.Table), // GOTOFF64
    26: kind(4, Target.Table, Base.Field, 'signed'), // GOTPC32
    27: kind(8, Target.Entry, Base.Table), // GOT64
    28: kind(8, Target.Entry, Base.Field), // GOTPCREL64
    29: kind(8, Target.Table, Base.Field), // GOTPC64
    31: kind(8, Target.Symbol, Base.Table), // PLTOFF64
    32: kind(4, Target.Size, Base.Zero), // SIZE32
    33: kind(8, Target.Size, Base.Zero), // SIZE64
    41: kind(4, Target.Entry, Base.Field, 'signed'), // GOTPCRELX
    42: kind(4, Target.Entry, Base.Field, 'signed'), // REX_GOTPCRELX
  },
  'x86-32': {
    0: kind(0, Target.Nothing, Base.Zero),
    1: kind(4, Target.Symbol, Base.Zero), // 32
    2: kind(4, Target.Symbol, Base.Field), // PC32
    3: kind(4, Target.Entry, Base.Table), // GOT32
    4: kind(4, Target.Symbol, Base.Field), // PLT32
    9: kind(4, Target.Symbol, Base.Table), // GOTOFF
    10: kind(4, Target.Table, Base.Field), // GOTPC
    15: kind(4, Target.ThreadEntry, Base.Zero), // TLS_IE
    16: kind(4, Target.ThreadEntry, Base.Table), // TLS_GOTIE
    17: kind(4, Target.Symbol, Base.ThreadPointer), // TLS_LE
    20: kind(2, Target.Symbol, Base.Zero), // 16
    21: kind(2, Target.Symbol, Base.Field, 'signed'), // PC16
    22: kind(1, Target.Symbol, Base.Zero), // 8
    23: kind(1, Target.Symbol, Base.Field, 'signed'), // PC8
    32: kind(4, Target.Symbol, Base.ThreadBlock), // TLS_LDO_32
    38: kind(4, Target.Size, Base.Zero), // SIZE32
    43: kind(4, Target.Entry, Base.Table), // GOT32X
  },
};

/** The width of the field in which an x86-32 file keeps a relocation's addend. */
export function addendSize(type: number): number {
  return RELOCATION_KINDS['x86-32'][type]?.size ?? 4;
}
