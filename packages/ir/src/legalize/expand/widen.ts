import type { Value } from '../../model/block.ts';
import { Op, Trait } from '../../model/opcodes.ts';
import { hasTrait } from '../../model/traits.ts';
import { bitsOf, type Type } from '../../model/types.ts';
import { bit } from '../formulas.ts';
import type { Expansion } from './expander.ts';

/**
 * Does an operation on the narrowest wider integer for which the backend takes it. If there is none, a type narrower
 * than `support.natural` is still widened to that, so that all narrow types share one routine. Gives undefined if
 * widening is no help.
 */
export function widen(formulas: Expansion, op: Op, type: Type, left: Value, right: Value): Value | undefined {
  const { builder, support, signed, unsigned, sub, mul, and, or, lshr } = formulas;
  if (op === Op.Rotl || op === Op.Rotr) return undefined;
  const needed = op === Op.SMulHigh || op === Op.UMulHigh ? Op.Mul : op;
  const wider = support.widerThan(type).find((candidate) => support.accepts(needed, candidate)) ?? support.natural;
  if (bitsOf(wider) <= bitsOf(type)) return undefined;
  const bits = bitsOf(type);
  const growth = BigInt(bitsOf(wider) - bits);
  const extend = (value: Value): Value => (hasTrait(op, Trait.Signed) ? signed : unsigned)(value, wider);
  const compute = (value: Value): Value => {
    switch (op) {
      case Op.SMulHigh:
      case Op.UMulHigh:
        return lshr(mul(value, extend(right)), BigInt(bits));
      case Op.Shl:
      case Op.LShr:
      case Op.AShr:
        return builder.binary(op, value, and(unsigned(right, wider), BigInt(bits - 1)));
      case Op.Clz:
        return sub(builder.unary(op, value), growth);
      case Op.Ctz:
        return builder.unary(op, or(value, bit(bits)));
      case Op.ByteSwap:
        return lshr(builder.unary(op, value), growth);
      default:
        return right ? builder.binary(op, value, extend(right)) : builder.unary(op, value);
    }
  };
  return unsigned(compute(extend(left)), type);
}
