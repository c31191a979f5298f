import { NO_VALUE, type Value } from '../../model/block.ts';
import { type Flag, Op } from '../../model/opcodes.ts';
import { bitsOf, integerType, Type } from '../../model/types.ts';
import { bit } from '../formulas.ts';
import { callCopy, callFill } from '../routines/blocks.ts';
import type { Expansion } from './expander.ts';

/** The most stores that are written out in place of a call. */
const MOST_STORES = 16;
const MOST_STORES_WHEN_OUTLINING = 4;

interface Piece {
  readonly type: Type;
  readonly offset: bigint;
}

/** Copies in place if the size is small and known, else by a call. */
export function expandCopy(formulas: Expansion, to: Value, from: Value, size: Value, flags: Flag): Value {
  const { builder } = formulas;
  const pieces = piecesOf(formulas, Op.Copy, size);
  if (!pieces) callCopy(formulas, to, from, size);
  for (const { type, offset } of pieces ?? []) {
    const value = builder.load(type, builder.offset(from, offset), flags);
    builder.store(builder.offset(to, offset), value, flags);
  }
  return NO_VALUE;
}

/** Fills in place if the size is small and known, else by a call. */
export function expandFill(formulas: Expansion, to: Value, value: Value, size: Value, flags: Flag): Value {
  const { builder, support, unsigned, mul } = formulas;
  const { unitBits } = support.layout;
  const unit = unsigned(value, integerType(unitBits));
  const pieces = piecesOf(formulas, Op.Fill, size);
  if (!pieces) callFill(formulas, to, unit, size);
  if (!pieces?.length) return NO_VALUE;
  const widest = pieces[0].type;
  const repeated = mul(unsigned(unit, widest), (bit(bitsOf(widest)) - 1n) / (bit(unitBits) - 1n));
  for (const { type, offset } of pieces) builder.store(builder.offset(to, offset), unsigned(repeated, type), flags);
  return NO_VALUE;
}

/** Integers that cover so many units, the widest first; undefined if there would be too many. */
function piecesOf({ support, known }: Expansion, op: Op, size: Value): Piece[] | undefined {
  const end = known(size);
  if (end === undefined) return undefined;
  const most = support.capabilities.outlines?.(op, Type.Void) ? MOST_STORES_WHEN_OUTLINING : MOST_STORES;
  const pieces: Piece[] = [];
  for (let offset = 0n, type = support.word; offset < end; ) {
    const units = BigInt(bitsOf(type) / support.layout.unitBits);
    if (offset + units > end) {
      type = integerType(bitsOf(type) / 2);
    } else {
      if (pieces.push({ type, offset }) > most) return undefined;
      offset += units;
    }
  }
  return pieces;
}
