// The relocations of the System V ABI's supplements for x86-64 and i386, under their names there. The plain ones,
// whose names are only a width, start with ABS here.

import { type RelocationKind, relocationKind } from '@callframe/object';

type Row = readonly [number: number, size: number, details?: Partial<RelocationKind>];

const RELATIVE = { base: 'place', range: 'signed' } as const;
/** Where addresses have 32 bits, sums wrap round, and so always fit. */
const WRAPS = { range: 'unchecked' } as const;
/** Code for shared libraries finds its thread-locals through calls, which a static link relaxes away. */
const DYNAMIC_TLS = { operand: 'unsupported', base: 'thread-block' } as const;

const ROWS_64 = {
  NONE: [0, 0, { operand: 'none' }],
  ABS64: [1, 8],
  PC32: [2, 4, RELATIVE],
  GOT32: [3, 4, { operand: 'got-entry', base: 'got', range: 'signed' }],
  PLT32: [4, 4, RELATIVE],
  GOTPCREL: [9, 4, { operand: 'got-entry', ...RELATIVE }],
  ABS32: [10, 4, { range: 'unsigned' }],
  ABS32S: [11, 4, { range: 'signed' }],
  ABS16: [12, 2],
  PC16: [13, 2, RELATIVE],
  ABS8: [14, 1],
  PC8: [15, 1, RELATIVE],
  DTPOFF64: [17, 8, { base: 'thread-block' }],
  TPOFF64: [18, 8, { base: 'thread-pointer' }],
  TLSGD: [19, 4, DYNAMIC_TLS],
  TLSLD: [20, 4, DYNAMIC_TLS],
  DTPOFF32: [21, 4, { base: 'thread-block' }],
  GOTTPOFF: [22, 4, { operand: 'thread-got-entry', ...RELATIVE }],
  TPOFF32: [23, 4, { base: 'thread-pointer', range: 'signed' }],
  PC64: [24, 8, RELATIVE],
  GOTOFF64: [25, 8, { base: 'got' }],
  GOTPC32: [26, 4, { operand: 'got', ...RELATIVE }],
  GOT64: [27, 8, { operand: 'got-entry', base: 'got' }],
  GOTPCREL64: [28, 8, { operand: 'got-entry', ...RELATIVE }],
  GOTPC64: [29, 8, { operand: 'got', ...RELATIVE }],
  PLTOFF64: [31, 8, { base: 'got' }],
  SIZE32: [32, 4, { operand: 'size' }],
  SIZE64: [33, 8, { operand: 'size' }],
  GOTPC32_TLSDESC: [34, 4, DYNAMIC_TLS],
  TLSDESC_CALL: [35, 0, DYNAMIC_TLS],
  GOTPCRELX: [41, 4, { operand: 'got-entry', ...RELATIVE }],
  REX_GOTPCRELX: [42, 4, { operand: 'got-entry', ...RELATIVE }],
} as const;

const ROWS_32 = {
  NONE: [0, 0, { operand: 'none' }],
  ABS32: [1, 4, WRAPS],
  PC32: [2, 4, { base: 'place', ...WRAPS }],
  GOT32: [3, 4, { operand: 'got-entry', base: 'got', ...WRAPS }],
  PLT32: [4, 4, { base: 'place', ...WRAPS }],
  GOTOFF: [9, 4, { base: 'got', ...WRAPS }],
  GOTPC: [10, 4, { operand: 'got', base: 'place', ...WRAPS }],
  TLS_IE: [15, 4, { operand: 'thread-got-entry' }],
  TLS_GOTIE: [16, 4, { operand: 'thread-got-entry', base: 'got' }],
  TLS_LE: [17, 4, { base: 'thread-pointer' }],
  TLS_GD: [18, 4, DYNAMIC_TLS],
  TLS_LDM: [19, 4, DYNAMIC_TLS],
  ABS16: [20, 2],
  PC16: [21, 2, RELATIVE],
  ABS8: [22, 1],
  PC8: [23, 1, RELATIVE],
  TLS_LDO_32: [32, 4, { base: 'thread-block' }],
  TLS_LE_32: [34, 4, { base: 'thread-pointer', isNegated: true }],
  SIZE32: [38, 4, { operand: 'size' }],
  TLS_GOTDESC: [39, 4, DYNAMIC_TLS],
  TLS_DESC_CALL: [40, 0, DYNAMIC_TLS],
  GOT32X: [43, 4, { operand: 'got-entry', base: 'got', ...WRAPS }],
} as const;

/** A processor's kinds of relocation by name, and in `byNumber` by their ELF numbers. */
type Relocations<Name extends string> = Readonly<Record<Name, RelocationKind>> & {
  readonly byNumber: ReadonlyMap<number, RelocationKind>;
};

function define<Name extends string>(prefix: string, rows: Readonly<Record<Name, Row>>): Relocations<Name> {
  const byName: Record<string, RelocationKind> = {};
  const byNumber = new Map<number, RelocationKind>();
  for (const [name, [number, size, details]] of Object.entries<Row>(rows)) {
    byName[name] = relocationKind(prefix + name.replace('ABS', ''), size, details);
    byNumber.set(number, byName[name]);
  }
  return { ...(byName as Record<Name, RelocationKind>), byNumber };
}

export const R64: Relocations<keyof typeof ROWS_64> = define('R_X86_64_', ROWS_64);
export const R32: Relocations<keyof typeof ROWS_32> = define('R_386_', ROWS_32);
