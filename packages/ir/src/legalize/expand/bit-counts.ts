import type { Value } from '../../model/block.ts';
import { Op } from '../../model/opcodes.ts';
import { bit } from '../formulas.ts';
import { callBitCount } from '../routines/serial.ts';
import { halfOf } from '../support.ts';
import type { Expansion } from './expander.ts';

/** `clz`, `ctz` or `popcount`. */
export function countBits(formulas: Expansion, op: Op, value: Value): Value {
  const { builder, support, typeOf, width, like, and, or, not, sub, lshr } = formulas;
  const type = typeOf(value);
  if (!support.holds(type) || support.accepts(op, halfOf(type))) return countInHalves(formulas, op, value);
  if (op === Op.Ctz) {
    const trailing = and(not(value), sub(value, 1n));
    if (!support.accepts(Op.Clz, type)) return builder.unary(Op.Popcount, trailing);
    return sub(like(value, width(value)), builder.unary(Op.Clz, trailing));
  }
  // Where words are narrower than 32 bits, a loop is as fast as the parallel sum, and shorter.
  if (width(value) < 32 || !support.accepts(Op.LShr, type)) return callBitCount(formulas, op, value);
  if (op === Op.Popcount) return sumBitsInParallel(formulas, value);
  let smeared = value;
  for (let distance = 1; distance < width(value); distance *= 2) smeared = or(smeared, lshr(smeared, BigInt(distance)));
  return builder.unary(Op.Popcount, not(smeared));
}

function countInHalves(formulas: Expansion, op: Op, value: Value): Value {
  const { builder, typeOf, width, low, high, add, unsigned } = formulas;
  const count = (half: Value): Value => builder.unary(op, half);
  const [first, second] = op === Op.Clz ? [high(value), low(value)] : [low(value), high(value)];
  if (op === Op.Popcount) return unsigned(add(count(first), count(second)), typeOf(value));
  const total = builder.choose(
    first,
    () => count(first),
    () => add(count(second), BigInt(width(first))),
  );
  return unsigned(total, typeOf(value));
}

/** Ones in every other group of so many bits, starting with the lowest. */
function alternating(group: number, width: number): bigint {
  return (bit(width) - 1n) / (bit(group) + 1n);
}

/** Sums neighbouring groups of one bit, then of two, then of four, and at last all the bytes. */
function sumBitsInParallel(formulas: Expansion, value: Value): Value {
  const { support, typeOf, add, sub, mul, and, lshr } = formulas;
  const width = formulas.width(value);
  const pairs = sub(value, and(lshr(value, 1n), alternating(1, width)));
  const nibbles = add(and(pairs, alternating(2, width)), and(lshr(pairs, 2n), alternating(2, width)));
  let bytes = and(add(nibbles, lshr(nibbles, 4n)), alternating(4, width));
  if (support.accepts(Op.Mul, typeOf(value))) return lshr(mul(bytes, (bit(width) - 1n) / 255n), BigInt(width - 8));
  for (let distance = 8; distance < width; distance *= 2) bytes = add(bytes, lshr(bytes, BigInt(distance)));
  return and(bytes, 0xffn);
}

/** Swaps neighbouring bytes, then neighbouring pairs of them, and so on. */
export function swapBytes(formulas: Expansion, value: Value): Value {
  const { builder, support, typeOf, low, high, join, and, or, shl, lshr } = formulas;
  const width = formulas.width(value);
  if (!support.holds(typeOf(value)) || (width > 16 && support.accepts(Op.ByteSwap, halfOf(typeOf(value))))) {
    return join(builder.unary(Op.ByteSwap, high(value)), builder.unary(Op.ByteSwap, low(value)));
  }
  let swapped = value;
  for (let group = 8; group < width / 2; group *= 2) {
    const mask = alternating(group, width);
    swapped = or(shl(and(swapped, mask), BigInt(group)), and(lshr(swapped, BigInt(group)), mask));
  }
  return builder.binary(Op.Rotl, swapped, BigInt(width / 2));
}
