import type { Value } from '../../model/block.ts';
import { Op, Trait } from '../../model/opcodes.ts';
import {
  comparisonOf,
  hasTrait,
  invertComparison,
  relationOf,
  swapComparison,
  testsEquality,
} from '../../model/traits.ts';
import { Type } from '../../model/types.ts';
import { bit } from '../formulas.ts';
import { halfOf } from '../support.ts';
import type { Expansion } from './expander.ts';

const isUnsigned = (op: Op): boolean => hasTrait(op, Trait.Unsigned);
const signedVersion = (op: Op): Op => comparisonOf('signed', relationOf(op));
const inverse = (op: Op): Op => invertComparison(op) ?? op;

/** Compares integers or pointers. */
export function expandComparison(formulas: Expansion, op: Op, type: Type, left: Value, right: Value): Value {
  const { builder, support, typeOf, unsigned, signed, add, width } = formulas;
  const from = typeOf(left);
  const compare = (how: Op, first: Value, second: Value): Value => builder.compare(how, first, second, type);
  const both = (change: (value: Value) => Value, how = op): Value => compare(how, change(left), change(right));
  if (!support.holds(type)) return unsigned(builder.compare(op, left, right, support.natural), type);
  if (from === Type.Ptr) return both((value) => builder.convert(Op.PtrToInt, support.layout.pointer, value));
  if (!support.holds(from)) return compareHalves(formulas, op, type, left, right);

  const accepts = (how: Op, on: Type = from): boolean => support.accepts(how, type, on);
  if (accepts(swapComparison(op))) return compare(swapComparison(op), right, left);
  const wider = support.widerThan(from).find((on) => accepts(op, on));
  if (wider) return both((value) => (hasTrait(op, Trait.Signed) ? signed : unsigned)(value, wider));
  if (accepts(inverse(op)) || accepts(swapComparison(inverse(op)))) {
    return builder.compare(Op.Eq, builder.compare(inverse(op), left, right, from), 0n, type);
  }
  if (from === support.word) return both((value) => add(value, bit(width(value) - 1)), signedVersion(op));
  if (isUnsigned(op)) return both((value) => unsigned(value, support.word), signedVersion(op));
  return both((value) => signed(value, support.word));
}

function compareHalves(formulas: Expansion, op: Op, type: Type, left: Value, right: Value): Value {
  const { builder, support, routines, typeOf, known, width, low, high, or, xor, sub, eq, unsigned } = formulas;
  if (known(left) !== undefined && known(right) === undefined) {
    return builder.compare(swapComparison(op), right, left, type);
  }
  if (testsEquality(op)) {
    const difference = support.holds(halfOf(typeOf(left))) ? sub : xor;
    return builder.compare(op, or(difference(low(left), low(right)), difference(high(left), high(right))), 0n, type);
  }
  const less = isUnsigned(op) ? Op.ULt : Op.SLt;
  const relation = relationOf(op);
  const isSwapped = relation === 'gt' || relation === 'le';
  // No low half is below all zeros or above all ones, so against those the high halves decide.
  const lowMask = bit(width(left) / 2) - 1n;
  if (known(right) !== undefined && known(low(right)) === (isSwapped ? lowMask : 0n)) {
    return builder.compare(op, high(left), high(right), type);
  }
  if (routines.outlines(formulas.fn, less, typeOf(left))) {
    const isLess = routines.callOutlined(formulas, less, support.natural, isSwapped ? [right, left] : [left, right]);
    return relation === 'ge' || relation === 'le' ? builder.compare(Op.Eq, isLess, 0n, type) : unsigned(isLess, type);
  }
  const [leftHigh, rightHigh] = [high(left), high(right)];
  return builder.choose(
    eq(leftHigh, rightHigh),
    () => builder.compare(comparisonOf('unsigned', relation), low(left), low(right), type),
    () => builder.compare(op, leftHigh, rightHigh, type),
  );
}
