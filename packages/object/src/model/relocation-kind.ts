// What a relocation means, apart from its number in any file format. The assembler and the linker both compute
//
//   operand + addend - base
//
// and store the result in a field, which is either whole bytes or some bits of an instruction.

import { loadInteger, storeInteger } from './bytes.ts';

/** What a relocation starts from. The GOT is the global offset table. */
export type RelocationOperand =
  /** Nothing is stored: the relocation only marks a place. */
  | 'none'
  /** The symbol's address. */
  | 'symbol'
  /** The symbol's size. */
  | 'size'
  /** The address of the GOT. */
  | 'got'
  /** The address of the GOT entry that holds the symbol's address. */
  | 'got-entry'
  /** The address of the GOT entry that holds the symbol's offset from the thread pointer. */
  | 'thread-got-entry'
  /** The result of the relocation at the symbol's address. An instruction thus gets the low bits of another's value. */
  | 'paired'
  /** Objects can carry the relocation, but a link fails on it, unless a relaxation has replaced it. */
  | 'unsupported';

/** What a relocation subtracts. */
export type RelocationBase =
  | 'zero'
  /** The address of the field. */
  | 'place'
  /** The address of the field's 4 KiB page. The operand plus the addend is rounded down to its page too. */
  | 'page'
  | 'got'
  /** The address of the 4 KiB page in which the GOT starts. */
  | 'got-page'
  | 'thread-pointer'
  /** The start of the thread-local variables. */
  | 'thread-block';

/** Bits `from` to `from + width - 1` of the value go to the field's bit `to` and up, within one 32-bit word. */
export interface BitField {
  readonly from: number;
  readonly width: number;
  readonly to: number;
  /** Rounds to the nearest, for a processor that adds the lower bits as a signed number. */
  readonly rounds?: boolean;
}

/** One way to compute a value and store it. Make kinds with `relocationKind`, and compare them by identity. */
export interface RelocationKind {
  /** For messages. */
  readonly name: string;
  readonly operand: RelocationOperand;
  readonly base: RelocationBase;
  /** Whether the result is `base - (operand + addend)` instead. */
  readonly isNegated: boolean;
  /** The size in bytes of the data or instructions that hold the field. */
  readonly size: number;
  /** The value must fit in this many bits, as a number of the kind that `range` gives. */
  readonly bits: number;
  readonly range: 'signed' | 'unsigned' | 'either' | 'unchecked';
  /** The value must be a multiple of this. */
  readonly alignment: number;
  /** Where the value's bits go. If absent, the value fills all `size` bytes. */
  readonly bitFields: readonly BitField[] | undefined;
  /** How the value joins the field's contents. An `add` and a `subtract` at one place make a difference. */
  readonly update: 'replace' | 'add' | 'subtract';
}

/** A kind of relocation. By default it stores a symbol's address in `size` bytes, signed or unsigned. */
export function relocationKind(name: string, size: number, details: Partial<RelocationKind> = {}): RelocationKind {
  return {
    name,
    operand: details.operand ?? 'symbol',
    base: details.base ?? 'zero',
    isNegated: details.isNegated ?? false,
    size,
    bits: details.bits ?? size * 8,
    range: details.range ?? 'either',
    alignment: details.alignment ?? 1,
    bitFields: details.bitFields,
    update: details.update ?? 'replace',
  };
}

function rounded(value: number, { from, rounds }: BitField): number {
  return rounds ? value + 2 ** (from - 1) : value;
}

/** Why a value cannot be stored, as in "does not fit in 32 bits". Nothing if it can be. */
export function fieldProblem({ bits, range, alignment, bitFields }: RelocationKind, value: number): string | undefined {
  if (alignment > 1 && value % alignment !== 0) return `is not a multiple of ${alignment}`;
  if (range === 'unchecked') return undefined;
  if (bits === 64) return Number.isSafeInteger(value) ? undefined : 'does not fit in 53 bits';
  const rounding = bitFields?.find(({ rounds }) => rounds);
  const stored = rounding ? rounded(value, rounding) : value;
  const half = bits <= 32 ? (1 << (bits - 1)) >>> 0 : 2 ** (bits - 1);
  const fits = stored >= (range === 'unsigned' ? 0 : -half) && stored < (range === 'signed' ? half : half * 2);
  return fits ? undefined : `does not fit in ${bits} bits`;
}

/** The signed value that a field holds. */
export function loadField({ size, bitFields }: RelocationKind, bytes: Uint8Array, offset: number): number {
  if (!bitFields) return loadInteger(bytes, offset, size);
  let value = 0;
  let top = 0;
  for (const { from, width, to } of bitFields) {
    const word = loadInteger(bytes, offset + (to >> 5) * 4, Math.min(size, 4));
    value += ((word >>> (to & 31)) % 2 ** width) * 2 ** from;
    top = Math.max(top, from + width);
  }
  return value >= 2 ** (top - 1) ? value - 2 ** top : value;
}

/** Stores a value in a field, and leaves the other bits of its instruction alone. */
export function storeField(kind: RelocationKind, bytes: Uint8Array, offset: number, value: number): void {
  const { size, bitFields, update } = kind;
  const result = update === 'replace' ? value : loadField(kind, bytes, offset) + (update === 'add' ? value : -value);
  if (!bitFields) {
    storeInteger(bytes, offset, size, result);
    return;
  }
  const wordSize = Math.min(size, 4);
  for (const field of bitFields) {
    const wordOffset = offset + (field.to >> 5) * 4;
    const mask = (2 ** field.width - 1) << field.to;
    const shifted = Math.floor(rounded(result, field) / 2 ** field.from) << field.to;
    storeInteger(bytes, wordOffset, wordSize, (loadInteger(bytes, wordOffset, wordSize) & ~mask) | (shifted & mask));
  }
}
