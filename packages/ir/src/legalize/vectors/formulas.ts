// Vector operations in terms of simpler ones. The formulas for the operations that only vectors have also hold for a
// single lane, since they use a comparison only as the condition of a `select`.
import { signBit } from '../../arithmetic/floats.ts';
import { Op, Trait } from '../../model/opcodes.ts';
import { comparisonOf, hasTrait, invertComparison, relationOf, swapComparison } from '../../model/traits.ts';
import { bitsOf, type Type } from '../../model/types.ts';

/** Writes one step of a formula. A `bigint` stands for a constant in every lane, or for a shift's count. */
export type Write<Operand> = (op: Op, ...operands: (Operand | bigint)[]) => Operand;

/** It is generic in its operands, so that it can be run to write code or only to add up its cost. */
type Formula = <Operand>(write: Write<Operand>, operands: readonly Operand[]) => Operand;

const choice =
  (comparison: Op): Formula =>
  (write, [a, b]) =>
    write(Op.Select, write(comparison, a, b), a, b);

/** The formula for an operation on integer lanes of a type, if there is one. `has` tells the backend's own operations. */
export function vectorFormula(op: Op, lane: Type, has: (op: Op) => boolean): Formula | undefined {
  const sign = signBit(lane);
  if (hasTrait(op, Trait.IntegerComparison)) return comparisonFormula(op, sign, has);
  switch (op) {
    case Op.Neg:
      return (write, [a]) => write(Op.Sub, 0n, a);
    case Op.Not:
      return (write, [a]) => write(Op.Xor, a, -1n);
    case Op.FNeg:
      return (write, [a]) => write(Op.Xor, a, sign);
    case Op.FAbs:
      return (write, [a]) => write(Op.And, a, sign - 1n);
    case Op.Select:
      return (write, [mask, a, b]) => write(Op.Xor, write(Op.And, write(Op.Xor, a, b), mask), b);
    case Op.Rotl:
      return (write, [a, count]) => write(Op.Or, write(Op.Shl, a, count), write(Op.LShr, a, write(Op.Neg, count)));
    case Op.Rotr:
      return (write, [a, count]) => write(Op.Or, write(Op.LShr, a, count), write(Op.Shl, a, write(Op.Neg, count)));
    case Op.SMin:
      return choice(Op.SLt);
    case Op.SMax:
      return choice(Op.SGt);
    case Op.UMin:
      return choice(Op.ULt);
    case Op.UMax:
      return choice(Op.UGt);
    case Op.Abs:
      return (write, [a]) => write(Op.Select, write(Op.SLt, a, 0n), write(Op.Neg, a), a);
    case Op.UAddSat:
      return (write, [a, b]) => write(Op.Add, write(Op.UMin, a, write(Op.Not, b)), b);
    case Op.USubSat:
      return (write, [a, b]) => write(Op.Sub, write(Op.UMax, a, b), b);
    case Op.SAddSat:
    case Op.SSubSat:
      // The result has wrapped if its sign is not a's, although b's sign could only have led away from zero.
      return (write, [a, b]) => {
        const wrapped = write(op === Op.SAddSat ? Op.Add : Op.Sub, a, b);
        const signs = write(Op.And, write(Op.Xor, wrapped, a), write(Op.Xor, op === Op.SAddSat ? wrapped : a, b));
        const limit = write(Op.Xor, write(Op.AShr, a, BigInt(bitsOf(lane) - 1)), sign - 1n);
        return write(Op.Select, write(Op.SLt, signs, 0n), limit, wrapped);
      };
    case Op.UAverage:
      return (write, [a, b]) => write(Op.Sub, write(Op.Or, a, b), write(Op.LShr, write(Op.Xor, a, b), 1n));
    default:
      return undefined;
  }
}

/** Swaps the operands, inverts the answer, or flips the sign bits, which turns unsigned order into signed order. */
function comparisonFormula(op: Op, sign: bigint, has: (op: Op) => boolean): Formula | undefined {
  const [swapped, inverse] = [swapComparison(op), invertComparison(op) as Op];
  if (has(swapped)) return (write, [a, b]) => write(swapped, b, a);
  if (has(inverse) || has(swapComparison(inverse))) return (write, [a, b]) => write(Op.Not, write(inverse, a, b));
  if (!hasTrait(op, Trait.Unsigned)) return undefined;
  const signed = comparisonOf('signed', relationOf(op));
  return (write, [a, b]) => write(signed, write(Op.Xor, a, sign), write(Op.Xor, b, sign));
}
