// Scalarisation: a vector operation as scalar operations on its lanes.
import { laneConversionOf, widenedPart } from '../../arithmetic/vectors.ts';
import type { Builder } from '../../build/builder.ts';
import type { Value } from '../../model/block.ts';
import type { Detail } from '../../model/details.ts';
import { Op, Trait } from '../../model/opcodes.ts';
import { hasTrait, isComparison } from '../../model/traits.ts';
import { bitsOf, integerType, isFloat, laneCountOf, laneTypeOf, Type } from '../../model/types.ts';
import { vectorFormula, type Write } from './formulas.ts';

/** Writes code for each lane of a pure operation's result, given each operand's lanes. A scalar is one lane. */
export function computeLanes(
  builder: Builder,
  op: Op,
  type: Type,
  operands: readonly (readonly Value[])[],
  detail?: Detail,
): Value[] {
  const [first, second] = operands;
  const [to, from] = [laneTypeOf(type), builder.fn.type(first[0])];
  const each = (lane: (index: number) => Value): Value[] =>
    Array.from({ length: laneCountOf(type) }, (_, index) => lane(index));
  const sums = (term: (left: Value, right: Value) => Value): Value[] => {
    const terms = first.map((left, index) => term(left, second[index]));
    const sum = (group: Value[]): Value => group.reduce((left, right) => builder.binary(Op.Add, left, right));
    return each(() => builder.resize(sum(terms.splice(0, bitsOf(to) / bitsOf(from))), to, 'zero'));
  };
  const write = scalarWriter(builder);
  if (op === Op.Narrow || hasTrait(op, Trait.Widening)) {
    const lanes = op === Op.Narrow ? [...first, ...second] : widenedPart(op, first);
    return lanes.map((lane) => builder.convert(laneConversionOf(op, to, from), to, lane));
  }
  switch (op) {
    case Op.Splat:
      return each(() => first[0]);
    case Op.ExtractLane:
      return [first[detail as number]];
    case Op.InsertLane:
      return first.with(detail as number, second[0]);
    case Op.Shuffle:
      return (detail as readonly number[]).map((source) => first[source] ?? second[source - first.length]);
    case Op.Bitcast:
      return regroup(builder, first, to);
    case Op.DotPairs:
      return sums((a, b) => write(Op.Mul, builder.resize(a, to, 'sign'), builder.resize(b, to, 'sign')));
    case Op.SumDiffs:
      return sums((a, b) =>
        builder.resize(write(Op.Sub, write(Op.UMax, a, b), write(Op.UMin, a, b)), Type.I16, 'zero'),
      );
    default:
      return each((index) => {
        const lanes = operands.map((operand) => operand[index] ?? operand[0]);
        if (isComparison(op)) return write(Op.Neg, builder.compare(op, lanes[0], lanes[1], to));
        return hasTrait(op, Trait.Conversion) ? builder.convert(op, to, lanes[0]) : write(op, ...lanes);
      });
  }
}

function scalarWriter(builder: Builder): Write<Value> {
  const write: Write<Value> = (op, ...operands) => {
    const [first, second, third] = operands as Value[];
    if (hasTrait(op, Trait.Vector)) {
      const formula = vectorFormula(op, builder.fn.type(first), () => true);
      return formula?.(write, operands as Value[]) as Value;
    }
    if (op === Op.Select) return builder.select(first, second, third);
    if (isComparison(op)) return builder.compare(op, first, second);
    return operands.length === 1 ? builder.unary(op, first) : builder.binary(op, first, second);
  };
  return write;
}

/** The same bits, as lanes of another type. */
export function regroup(builder: Builder, lanes: readonly Value[], to: Type): Value[] {
  const from = builder.fn.type(lanes[0]);
  if (from === to) return [...lanes];
  const [fromBits, toBits] = [bitsOf(from), bitsOf(to)];
  const integers = lanes.map((lane) =>
    isFloat(from) ? builder.convert(Op.Bitcast, integerType(fromBits), lane) : lane,
  );
  return Array.from({ length: (lanes.length * fromBits) / toBits }, (_, index) => {
    const start = index * toBits;
    const pieces = integers.slice(Math.floor(start / fromBits), Math.ceil((start + toBits) / fromBits));
    const bits = pieces
      .map((piece) => builder.binary(Op.LShr, piece, BigInt(start % fromBits)))
      .map((piece, at) =>
        builder.binary(Op.Shl, builder.resize(piece, integerType(toBits), 'zero'), BigInt(at * fromBits)),
      )
      .reduce((left, right) => builder.binary(Op.Or, left, right));
    return isFloat(to) ? builder.convert(Op.Bitcast, to, bits) : bits;
  });
}
