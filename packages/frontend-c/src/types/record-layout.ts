/** Where a struct's fields go: the rules of the System V ABI, and gcc's for packing. */

import { alignUp, integerType } from '@callframe/ir';
import type { Position } from '../source/source-map.ts';
import { NO_NAME, type Spelling } from '../source/spellings.ts';
import { alignmentOf, type BitPiece, type CType, type Field, type RecordDefinition, sizeOf } from './types.ts';

export interface DeclaredField {
  readonly name: Spelling;
  readonly text: string | undefined;
  readonly position: Position;
  readonly type: CType;
  readonly width: number | undefined;
  /** 0 if none is asked for. */
  readonly requestedAlignment: number;
  readonly isPacked: boolean;
}

export interface LayoutRules {
  readonly unitBits: number;
  /** The width of a register, beyond which an access is not worth widening. */
  readonly wordBits: number;
  /** From `#pragma pack`; 0 for no bound. */
  readonly packing: number;
  readonly requestedAlignment: number;
  /** Whether unnamed bit-fields count towards the record's alignment. */
  readonly alignsForPadding: boolean;
}

export function layOutRecord(record: RecordDefinition, declared: readonly DeclaredField[], rules: LayoutRules): void {
  const { unitBits, packing } = rules;
  let end = 0;
  let alignment = 1;
  const placed = declared.map((field) => {
    const { type, width, isPacked, requestedAlignment } = field;
    const natural = alignmentOf(type);
    const wanted = Math.max(isPacked ? 1 : natural, requestedAlignment);
    const own = packing ? Math.min(wanted, packing) : wanted;
    let start = record.isUnion ? 0 : end;
    if (width === undefined) start = alignUp(start, own * unitBits);
    else if (width === 0) start = alignUp(start, natural * unitBits);
    else {
      if (requestedAlignment) start = alignUp(start, Math.min(requestedAlignment, own) * unitBits);
      const straddles = (start % (natural * unitBits)) + width > sizeOf(type) * unitBits;
      if (straddles && !isPacked && !packing) start = alignUp(start, natural * unitBits);
    }
    const raised = width !== undefined && packing ? Math.min(Math.max(natural, requestedAlignment), packing) : own;
    if (width === undefined || field.name !== NO_NAME || rules.alignsForPadding)
      alignment = Math.max(alignment, width === 0 ? natural : raised);
    end = Math.max(end, start + (width ?? sizeOf(type) * unitBits));
    return { start, own };
  });
  record.alignment = Math.max(alignment, rules.requestedAlignment);
  if (alignment < record.alignment) record.fieldAlignment = alignment;
  record.size = alignUp(Math.ceil(end / unitBits), record.alignment);
  const starts = placed.map(({ start }) => start);
  record.fields = declared.map(({ name, text, position, type, width }, index): Field => {
    const { start, own } = placed[index];
    const preferred = Math.min(sizeOf(type) * unitBits, rules.wordBits);
    const bitField =
      width === undefined
        ? undefined
        : {
            start,
            width,
            pieces: piecesOf(start, width, preferred, locationOf(record, declared, starts, index, unitBits), unitBits),
          };
    return { name, text, position, type, index, offset: bitField ? 0 : start / unitBits, alignment: own, bitField };
  });
}

/** The bits from `low` up to `high`, both on a unit's boundary. */
interface BitRange {
  readonly low: number;
  readonly high: number;
}

/**
 * A run of adjacent bit-fields is one memory location (C11 3.14). Storing to a bit-field may rewrite the rest of its run
 * and the padding after it, but no other member, which another thread may be using.
 */
function locationOf(
  { isUnion, size }: RecordDefinition,
  declared: readonly DeclaredField[],
  starts: readonly number[],
  index: number,
  unitBits: number,
): BitRange {
  if (isUnion) return { low: 0, high: size * unitBits };
  let [first, after] = [index, index + 1];
  while (declared[first - 1]?.width) first--;
  while (declared[after]?.width) after++;
  return { low: starts[first] - (starts[first] % unitBits), high: starts[after] ?? size * unitBits };
}

/** Neighbours share the aligned container of their declared type, where that lies within their memory location. */
function piecesOf(
  start: number,
  width: number,
  preferred: number,
  { low, high }: BitRange,
  unitBits: number,
): BitPiece[] {
  const pieces: BitPiece[] = [];
  for (let at = start; at < start + width; ) {
    let bits = preferred;
    let base = at - (at % bits);
    if (base + bits < start + width || base < low || base + bits > high) {
      base = at - (at % unitBits);
      bits = unitBits;
      while (base + bits < start + width && bits < 64 && base + 2 * bits <= high) bits *= 2;
    }
    const taken = Math.min(start + width, base + bits) - at;
    pieces.push({ offset: base / unitBits, container: integerType(bits), shift: at - base, width: taken });
    at += taken;
  }
  return pieces;
}
