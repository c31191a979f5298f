import type { Value } from '../../model/block.ts';
import { Op } from '../../model/opcodes.ts';
import { bitsOf, type Type } from '../../model/types.ts';
import type { Expansion } from './expander.ts';
/** An overflow test, as a formula in the wrapped result. */
export function expandOverflowTest(expansion: Expansion, op: Op, type: Type, left: Value, right: Value): Value {
  const { builder, support, typeOf, width, add, sub, mul, mulHigh, and, xor, signMask, signed, unsigned } = expansion;
  const compare = (how: Op, first: Value, second: Value | bigint): Value => builder.compare(how, first, second, type);
  const from = typeOf(left);
  const isProduct = op === Op.SMulOverflow || op === Op.UMulOverflow;
  const double = support
    .widerThan(from)
    .find((wider) => support.accepts(Op.Mul, wider) && bitsOf(wider) >= 2 * width(left));
  if (isProduct && double) {
    // The exact product fits if cutting it down and extending it again gives it back.
    const extend = op === Op.SMulOverflow ? signed : unsigned;
    const exact = mul(extend(left, double), extend(right, double));
    return compare(Op.Ne, extend(unsigned(exact, from), double), exact);
  }
  switch (op) {
    case Op.SAddOverflow: {
      // The sum's sign differs from that of both terms.
      const sum = add(left, right);
      return compare(Op.SLt, and(xor(sum, left), xor(sum, right)), 0n);
    }
    case Op.SSubOverflow:
      // The operands differ in sign, and the difference has the sign of the second.
      return compare(Op.SLt, and(xor(left, right), xor(left, sub(left, right))), 0n);
    case Op.UAddOverflow:
      return compare(Op.ULt, add(left, right), left);
    case Op.USubOverflow:
      return compare(Op.ULt, left, right);
    case Op.SMulOverflow:
      // The upper half is more than copies of the lower half's sign.
      return compare(Op.Ne, builder.binary(Op.SMulHigh, left, right), signMask(mul(left, right)));
    default:
      return compare(Op.Ne, mulHigh(left, right), 0n);
  }
}
