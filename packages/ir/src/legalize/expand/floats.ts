// Float operations that the backend declines: by way of those that it has where that is exact, else in software.

import { formatOf } from '../../arithmetic/floats.ts';
import type { Value } from '../../model/block.ts';
import { Op } from '../../model/opcodes.ts';
import { isComparison } from '../../model/traits.ts';
import { bitsOf, isFloat, Type } from '../../model/types.ts';
import { bit } from '../formulas.ts';
import { callSoftFloat } from '../routines/soft-float.ts';
import { halfOf } from '../support.ts';
import type { Expansion } from './expander.ts';

/** Any operation that takes or gives a float. `right` is undefined for a unary one. */
export function expandFloatOperation(formulas: Expansion, op: Op, type: Type, left: Value, right: Value): Value {
  const { builder, support, typeOf, unsigned, bitsOfFloat, floatOfBits, and, xor } = formulas;
  if (op === Op.Bitcast) {
    const room = builder.scratchFor(type);
    builder.store(room, left);
    return builder.load(type, room);
  }
  if (isComparison(op) && !support.holds(type))
    return unsigned(builder.compare(op, left, right, support.natural), type);
  const converted = support.holds(isFloat(type) ? type : typeOf(left)) && convertInHardware(formulas, op, type, left);
  if (converted) return converted;
  if (type === Type.F80 || typeOf(left) === Type.F80) throw builder.unsupported(op, Type.F80);
  const sign = bit(bitsOf(type) - 1);
  if (op === Op.FNeg) return floatOfBits(xor(bitsOfFloat(left), sign), type);
  if (op === Op.FAbs) return floatOfBits(and(bitsOfFloat(left), sign - 1n), type);
  return callSoftFloat(formulas, op, type, left, right);
}

function convertInHardware(formulas: Expansion, op: Op, type: Type, value: Value): Value | undefined {
  if (op === Op.SToF || op === Op.UToF) return integerToFloat(formulas, op, type, value);
  return op === Op.FToS || op === Op.FToU ? floatToInteger(formulas, op, type, value) : undefined;
}

function integerToFloat(formulas: Expansion, op: Op, type: Type, value: Value): Value | undefined {
  const { builder, support, typeOf, width, constant, signed, unsigned, low, high, and, or, xor, lshr, isNegative } =
    formulas;
  const from = typeOf(value);
  const { precision } = formatOf(type);
  const fromSigned = (integer: Value): Value => builder.convert(Op.SToF, type, integer);
  const sum = (first: Value, second: Value): Value => builder.binary(Op.FAdd, first, second);
  const wider = support.widerThan(from).find((candidate) => support.accepts(Op.SToF, type, candidate));
  if (op === Op.UToF && support.accepts(Op.SToF, type, from) && width(value) <= precision && !wider) {
    return sum(fromSigned(xor(value, bit(width(value) - 1))), constant(type, bit(width(value) - 1)));
  }
  if (wider) return fromSigned((op === Op.SToF ? signed : unsigned)(value, wider));
  if (op === Op.UToF && support.accepts(Op.SToF, type, from) && width(value) > precision) {
    // A number too large for the signed conversion is halved, converted and doubled. The bit that halving loses is ORed
    // back in (a sticky bit), so the result rounds the same way.
    const large = (): Value => {
      const half = fromSigned(or(lshr(value, 1n), and(value, 1n)));
      return sum(half, half);
    };
    return builder.choose(isNegative(value), large, () => fromSigned(value));
  }
  if (!support.holds(from) && precision >= width(value) / 2 && support.accepts(Op.SToF, type, halfOf(from))) {
    // Both terms are exact, so the sum is the only rounding.
    const upper = builder.binary(
      Op.FMul,
      builder.convert(op, type, high(value)),
      constant(type, bit(width(value) / 2)),
    );
    return sum(upper, builder.convert(Op.UToF, type, low(value)));
  }
  return undefined;
}

function floatToInteger(formulas: Expansion, op: Op, type: Type, value: Value): Value | undefined {
  const { builder, support, typeOf, like, unsigned, xor } = formulas;
  const from = typeOf(value);
  const wider = support.widerThan(type).find((candidate) => support.accepts(Op.FToS, candidate, from));
  if (wider) return unsigned(builder.convert(Op.FToS, wider, value), type);
  if (type === Type.I128) return floatToWideInteger(formulas, op, value);
  if (op === Op.FToS || !support.accepts(Op.FToS, type, from)) return undefined;
  const top = bit(bitsOf(type) - 1);
  return builder.choose(
    builder.compare(Op.FLt, value, like(value, top), support.natural),
    () => builder.convert(Op.FToS, type, value),
    () => xor(builder.convert(Op.FToS, type, builder.binary(Op.FSub, value, like(value, top))), top),
  );
}

/** Scaling by a power of two is exact, and so is taking the upper half off again, which only clears leading bits. */
function floatToWideInteger({ builder, typeOf, like, join, neg }: Expansion, op: Op, value: Value): Value {
  const magnitude = op === Op.FToS ? builder.unary(Op.FAbs, value) : value;
  const high = builder.convert(Op.FToU, Type.I64, builder.binary(Op.FMul, magnitude, like(value, 2 ** -64)));
  const taken = builder.binary(Op.FMul, builder.convert(Op.UToF, typeOf(value), high), like(value, 2 ** 64));
  const whole = join(builder.convert(Op.FToU, Type.I64, builder.binary(Op.FSub, magnitude, taken)), high);
  return op === Op.FToU ? whole : builder.select(builder.compare(Op.FLt, value, like(value, 0)), neg(whole), whole);
}
