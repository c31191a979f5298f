// What the operations mean on vectors. A vector's bits are one unsigned number, with lane 0 least significant.
import type { Detail } from '../model/details.ts';
import { fold, normalize } from '../model/opcode-table.ts';
import { Op, Trait } from '../model/opcodes.ts';
import { hasTrait, isComparison } from '../model/traits.ts';
import { bitsOf, isFloat, isVector, laneCountOf, laneTypeOf, type Type } from '../model/types.ts';

/** The bits of each lane, as a constant of the lanes' type has them. */
export function lanesOfBits(type: Type, bits: bigint): bigint[] {
  const lane = laneTypeOf(type);
  return Array.from({ length: laneCountOf(type) }, (_, index) => normalize(lane, bits >> BigInt(index * bitsOf(lane))));
}

/** The bits of the vector that has these lanes. */
export function bitsOfLanes(type: Type, lanes: readonly bigint[]): bigint {
  const width = bitsOf(laneTypeOf(type));
  return lanes.reduceRight((bits, lane) => (bits << BigInt(width)) | BigInt.asUintN(width, lane), 0n);
}

/** The bits of the vector that has the same bits in every lane. */
export function splatBits(type: Type, lane: bigint): bigint {
  return bitsOfLanes(type, new Array(laneCountOf(type)).fill(lane));
}

/** The scalar conversion that a widening or `narrow` applies to each lane, given the two types of lane. */
export function laneConversionOf(op: Op, to: Type, from: Type): Op {
  if (op === Op.Narrow) return isFloat(to) ? Op.FTrunc : isFloat(from) ? Op.FToS : Op.Trunc;
  if (hasTrait(op, Trait.Unsigned)) return Op.ZExt;
  return isFloat(from) ? Op.FExt : isFloat(to) ? Op.SToF : Op.SExt;
}

/** The lanes or halves that a widening takes from those of its operand. */
export function widenedPart<Lane>(op: Op, lanes: readonly Lane[]): Lane[] {
  const middle = lanes.length / 2;
  return op === Op.SWidenLow || op === Op.UWidenLow ? lanes.slice(0, middle) : lanes.slice(middle);
}

/**
 * The result of a pure operation that gives or takes vectors, or undefined if a lane has none, as when it divides by
 * zero. `types` are the operands' types. A float that does not fit its integer lane gives 0.
 */
export function foldVector(
  op: Op,
  type: Type,
  types: readonly Type[],
  operands: readonly bigint[],
  detail?: Detail,
): bigint | undefined {
  if (op === Op.Bitcast) return operands[0];
  if (op === Op.Select) {
    const [condition, ifTrue, ifFalse] = operands;
    return isVector(types[0]) ? (ifTrue & condition) | (ifFalse & ~condition) : condition ? ifTrue : ifFalse;
  }
  const [first, second = []] = operands.map((bits, index) => lanesOfBits(types[index], bits));
  if (op === Op.ExtractLane) return first[detail as number];
  const lanes = foldLanes(op, type, laneTypeOf(types[0]), first, second, detail);
  return lanes.includes(undefined) ? undefined : bitsOfLanes(type, lanes as bigint[]);
}

function foldLanes(
  op: Op,
  type: Type,
  from: Type,
  first: bigint[],
  second: bigint[],
  detail: Detail | undefined,
): (bigint | undefined)[] {
  const to = laneTypeOf(type);
  const each = (lane: (index: number) => bigint | undefined): (bigint | undefined)[] =>
    Array.from({ length: laneCountOf(type) }, (_, index) => lane(index));
  const compute = (scalar: Op, left: bigint, right?: bigint): bigint | undefined =>
    fold(scalar, to, from, left, right) ?? (scalar === Op.FToS || scalar === Op.FToU ? 0n : undefined);
  const sums = (term: (left: bigint, right: bigint) => bigint): (bigint | undefined)[] => {
    const terms = first.map((left, index) => term(left, second[index]));
    return each(() => terms.splice(0, bitsOf(to) / bitsOf(from)).reduce((sum, next) => sum + next));
  };
  if (op === Op.Narrow || hasTrait(op, Trait.Widening)) {
    const lanes = op === Op.Narrow ? [...first, ...second] : widenedPart(op, first);
    return lanes.map((lane) => compute(laneConversionOf(op, to, from), lane));
  }
  switch (op) {
    case Op.Splat:
      return each(() => first[0]);
    case Op.InsertLane:
      return first.with(detail as number, second[0]);
    case Op.Shuffle:
      return (detail as readonly number[]).map((source) => first[source] ?? second[source - first.length]);
    case Op.DotPairs:
      return sums((left, right) => left * right);
    case Op.SumDiffs:
      return sums((left, right) => BigInt(Math.abs(Number((left & 0xffn) - (right & 0xffn)))));
    default:
      return each((index) => {
        // A shift's count may be one scalar for all the lanes.
        const result = compute(op, first[index], second[index] ?? second[0]);
        return result && isComparison(op) ? -1n : result;
      });
  }
}
