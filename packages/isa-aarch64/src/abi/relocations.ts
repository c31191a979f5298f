// The relocations of "ELF for the Arm 64-bit Architecture", under their names there, and the modifiers that ask for
// them in assembly, as `lo12` does in `:lo12:symbol`.

import { type RelocationKind, relocationKind } from '@callframe/object';

type Details = Partial<RelocationKind>;
type ByModifier = ReadonlyMap<string, RelocationKind>;

const byNumber = new Map<number, RelocationKind>();

function define(number: number, name: string, details: Details, size: number = 4): RelocationKind {
  const kind = relocationKind(`R_AARCH64_${name}`, size, details);
  byNumber.set(number, kind);
  return kind;
}

const GOT: Details = { operand: 'got-entry' };
const THREAD: Details = { base: 'thread-pointer' };
const THREAD_GOT: Details = { operand: 'thread-got-entry' };
/** Code for shared libraries finds its thread-locals through calls, which a static link relaxes away. */
const DYNAMIC: Details = { operand: 'unsupported', base: 'thread-block' };

const RELATIVE: Details = { base: 'place', range: 'signed' };
const adrFields = (from: number): Details => ({
  bits: from + 21,
  bitFields: [
    { from, width: 2, to: 29 },
    { from: from + 2, width: 19, to: 5 },
  ],
});
const PAGE: Details = { base: 'page', range: 'signed', ...adrFields(12) };

/** A distance in instructions. */
function branch(width: number, to: number): Details {
  return { ...RELATIVE, bits: width + 2, alignment: 4, bitFields: [{ from: 2, width, to }] };
}

/** The offset within a page, in units of the size of an access. */
function low12(size: number, range: Details['range'] = 'unchecked'): Details {
  const from = Math.log2(size);
  return { range, bits: 12, alignment: size, bitFields: [{ from, width: 12 - from, to: 10 }] };
}

/** One of the four groups of 16 bits. If it is checked, the groups above it must be zero. */
function group(number: number, range: Details['range'] = 'unchecked'): Details {
  return { range, bits: 16 * (number + 1), bitFields: [{ from: 16 * number, width: 16, to: 5 }] };
}

const modifiers = (kinds: Readonly<Record<string, RelocationKind>>): ByModifier => new Map(Object.entries(kinds));

define(0, 'NONE', { operand: 'none' }, 0);

export const DATA_RELOCATIONS: readonly RelocationKind[] = [8, 4, 2].flatMap((size, index) => [
  define(257 + index, `ABS${size * 8}`, {}, size),
  define(260 + index, `PREL${size * 8}`, RELATIVE, size),
]);

export const WIDE_RELOCATIONS: ByModifier = modifiers({
  abs_g0: define(263, 'MOVW_UABS_G0', group(0, 'unsigned')),
  abs_g0_nc: define(264, 'MOVW_UABS_G0_NC', group(0)),
  abs_g1: define(265, 'MOVW_UABS_G1', group(1, 'unsigned')),
  abs_g1_nc: define(266, 'MOVW_UABS_G1_NC', group(1)),
  abs_g2: define(267, 'MOVW_UABS_G2', group(2, 'unsigned')),
  abs_g2_nc: define(268, 'MOVW_UABS_G2_NC', group(2)),
  abs_g3: define(269, 'MOVW_UABS_G3', group(3)),
  tprel_g2: define(544, 'TLSLE_MOVW_TPREL_G2', { ...THREAD, ...group(2, 'unsigned') }),
  tprel_g1: define(545, 'TLSLE_MOVW_TPREL_G1', { ...THREAD, ...group(1, 'unsigned') }),
  tprel_g1_nc: define(546, 'TLSLE_MOVW_TPREL_G1_NC', { ...THREAD, ...group(1) }),
  tprel_g0: define(547, 'TLSLE_MOVW_TPREL_G0', { ...THREAD, ...group(0, 'unsigned') }),
  tprel_g0_nc: define(548, 'TLSLE_MOVW_TPREL_G0_NC', { ...THREAD, ...group(0) }),
});

/** By the name of the operand in the instruction table. */
export const LABEL_RELOCATIONS: Readonly<Record<string, ByModifier>> = {
  label14: modifiers({ '': define(279, 'TSTBR14', branch(14, 5)) }),
  label19: modifiers({ '': define(280, 'CONDBR19', branch(19, 5)) }),
  label26: modifiers({ '': define(282, 'JUMP26', branch(26, 0)) }),
  call26: modifiers({ '': define(283, 'CALL26', branch(26, 0)) }),
  label21: modifiers({ '': define(274, 'ADR_PREL_LO21', { ...RELATIVE, ...adrFields(0) }) }),
  literal19: modifiers({
    '': define(273, 'LD_PREL_LO19', branch(19, 5)),
    got: define(309, 'GOT_LD_PREL19', { ...GOT, ...branch(19, 5) }),
    gottprel: define(543, 'TLSIE_LD_GOTTPREL_PREL19', { ...THREAD_GOT, ...branch(19, 5) }),
  }),
  page21: modifiers({
    '': define(275, 'ADR_PREL_PG_HI21', PAGE),
    pg_hi21_nc: define(276, 'ADR_PREL_PG_HI21_NC', { ...PAGE, range: 'unchecked' }),
    got: define(311, 'ADR_GOT_PAGE', { ...GOT, ...PAGE }),
    gottprel: define(541, 'TLSIE_ADR_GOTTPREL_PAGE21', { ...THREAD_GOT, ...PAGE }),
    tlsdesc: define(562, 'TLSDESC_ADR_PAGE21', DYNAMIC),
  }),
};

export const ADD_RELOCATIONS: ByModifier = modifiers({
  lo12: define(277, 'ADD_ABS_LO12_NC', low12(1)),
  tprel_hi12: define(549, 'TLSLE_ADD_TPREL_HI12', {
    ...THREAD,
    range: 'unsigned',
    bits: 24,
    bitFields: [{ from: 12, width: 12, to: 10 }],
  }),
  tprel_lo12: define(550, 'TLSLE_ADD_TPREL_LO12', { ...THREAD, ...low12(1, 'unsigned') }),
  tprel_lo12_nc: define(551, 'TLSLE_ADD_TPREL_LO12_NC', { ...THREAD, ...low12(1) }),
  tlsdesc_lo12: define(564, 'TLSDESC_ADD_LO12', DYNAMIC),
});

const GOT_ACCESSES = {
  got_lo12: define(312, 'LD64_GOT_LO12_NC', { ...GOT, ...low12(8) }),
  gotpage_lo15: define(313, 'LD64_GOTPAGE_LO15', {
    ...GOT,
    base: 'got-page',
    range: 'unsigned',
    bits: 15,
    alignment: 8,
    bitFields: [{ from: 3, width: 12, to: 10 }],
  }),
  gottprel_lo12: define(542, 'TLSIE_LD64_GOTTPREL_LO12_NC', { ...THREAD_GOT, ...low12(8) }),
  tlsdesc_lo12: define(563, 'TLSDESC_LD64_LO12', DYNAMIC),
};

/** For accesses of 1, 2, 4, 8 and 16 bytes: the numbers for an address, and for an offset from the thread pointer. */
const ACCESSES = [
  [278, 552],
  [284, 554],
  [285, 556],
  [286, 558],
  [299, 570],
].map(([address, thread], scale) => {
  const size = 1 << scale;
  return modifiers({
    lo12: define(address, `LDST${size * 8}_ABS_LO12_NC`, low12(size)),
    tprel_lo12: define(thread, `TLSLE_LDST${size * 8}_TPREL_LO12`, { ...THREAD, ...low12(size, 'unsigned') }),
    tprel_lo12_nc: define(thread + 1, `TLSLE_LDST${size * 8}_TPREL_LO12_NC`, { ...THREAD, ...low12(size) }),
    ...(size === 8 && GOT_ACCESSES),
  });
});

export function accessRelocations(size: number): ByModifier {
  return ACCESSES[Math.log2(size)];
}

/** Marks the `blr` that calls a thread-local's descriptor. */
export const DESCRIPTOR_CALL: RelocationKind = define(569, 'TLSDESC_CALL', DYNAMIC, 0);

/** Debug information locates a thread-local by its offset in the block. */
export const THREAD_OFFSET: RelocationKind = define(1029, 'TLS_DTPREL64', { base: 'thread-block' }, 8);

export const RELOCATIONS: ReadonlyMap<number, RelocationKind> = byNumber;
