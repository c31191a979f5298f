import type { RelocationKind } from '@callframe/object';
import type { Operand } from '../../instructions/instruction.ts';
import type { Size } from '../sizes.ts';

/** How one operand is kept in an instruction. */
export interface Field {
  /** The bits that it occupies. */
  readonly mask: number;
  /** The bits for an operand, which may have been left out. Nothing if it does not fit. */
  encode(operand: Operand | undefined, operands: readonly Operand[]): number | undefined;
  /** The operand, given those before it. `null` if it is left out, and nothing if the bits are not valid. */
  decode(word: number, earlier: readonly Operand[]): Operand | null | undefined;
  /** The relocations that can fill the field, by their modifiers. That for a plain address is under the empty name. */
  readonly relocations: ReadonlyMap<string, RelocationKind> | undefined;
}

/** Makes fields. A key is an operand's spelling in the table, as a regular expression whose groups are passed on. */
export type FieldMakers = readonly (readonly [RegExp, (size: Size, ...groups: string[]) => Field])[];

export function field(
  mask: number,
  encode: Field['encode'],
  decode: Field['decode'],
  relocations?: Field['relocations'],
): Field {
  return { mask, encode, decode, relocations };
}

/** The value of `width` bits of a word, from bit `position` up. */
export function bitsAt(word: number, position: number, width: number): number {
  return (word >>> position) & ((1 << width) - 1);
}

export function signedBitsAt(word: number, position: number, width: number): number {
  return (word << (32 - position - width)) >> (32 - width);
}

export function maskAt(position: number, width: number): number {
  return ((1 << width) - 1) << position;
}

/** An operand's value if it is a constant, and otherwise NaN, which fails every test of a range. */
export function constantOf(operand: Operand | undefined): number {
  if (typeof operand !== 'object' || operand.kind !== 'immediate' || operand.fixup) return Number.NaN;
  return typeof operand.value === 'number' ? operand.value : Number(BigInt.asIntN(64, operand.value));
}
