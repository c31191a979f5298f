// Comparisons, which give masks, and choices by a mask.
import { hasTrait, Op, relationOf, Trait } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import type { Vector, VectorWriter } from './writer.ts';

/** The answer of a comparison. x86 has only "equal" and "greater" for integers, so some come out inverted. */
export interface Mask {
  readonly vector: Vector;
  readonly isInverted: boolean;
}

/** The predicates of `cmpps`. */
const FLOAT_PREDICATES = { eq: 0, lt: 1, le: 2, ne: 4 };

/** Controls of `pshufd` for lanes of 64 bits: their halves swapped, and their upper half twice. */
const SWAP_HALVES = 0b10_11_00_01;
export const UPPER_HALVES = 0b11_11_01_01;

function equal(v: VectorWriter, a: Vector, b: Vector): Vector {
  if (v.lane < 8 || v.has('sse4.1'))
    return v.binary(v.choose([Mnemonic.Pcmpeqb, Mnemonic.Pcmpeqw, Mnemonic.Pcmpeqd, Mnemonic.Pcmpeqq]), a, b);
  const halves = v.binary(Mnemonic.Pcmpeqd, a, b);
  return v.and(v.unary(Mnemonic.Pshufd, halves, SWAP_HALVES), halves);
}

function greater(v: VectorWriter, a: Vector, b: Vector): Vector {
  if (v.lane < 8 || v.has('sse4.2'))
    return v.binary(v.choose([Mnemonic.Pcmpgtb, Mnemonic.Pcmpgtw, Mnemonic.Pcmpgtd, Mnemonic.Pcmpgtq]), a, b);
  if (a === 0n) return v.unary(Mnemonic.Pshufd, v.shift(Mnemonic.Psrad, b, 31), UPPER_HALVES);
  // Where the upper halves are equal, that of `b - a` is all ones just if the lower halves borrow.
  const byLower = v.and(v.binary(Mnemonic.Pcmpeqd, a, b), v.subtract(b, a));
  return v.unary(Mnemonic.Pshufd, v.or(byLower, v.binary(Mnemonic.Pcmpgtd, a, b)), UPPER_HALVES);
}

/** All ones in the lanes that are negative. */
export function signsOf(v: VectorWriter, a: Vector): Vector {
  return greater(v, 0n, a);
}

export function compare(v: VectorWriter, op: Op, left: Vector, right: Vector): Mask {
  const relation = relationOf(op);
  if (v.isFloat) {
    const swaps = relation === 'gt' || relation === 'ge';
    const predicate = FLOAT_PREDICATES[relation === 'gt' ? 'lt' : relation === 'ge' ? 'le' : relation];
    const mnemonic = v.lane === 4 ? Mnemonic.Cmpps : Mnemonic.Cmppd;
    return { vector: v.binary(mnemonic, swaps ? right : left, swaps ? left : right, predicate), isInverted: false };
  }
  if (relation === 'eq' || relation === 'ne')
    return { vector: v.onIntegers([left, right], equal), isInverted: relation === 'ne' };
  // What is left is `a > b`, or its opposite `a <= b`.
  const operands = relation === 'gt' || relation === 'le' ? [left, right] : [right, left];
  const isStrict = relation === 'gt' || relation === 'lt';
  if (!hasTrait(op, Trait.Unsigned)) return { vector: v.onIntegers(operands, greater), isInverted: !isStrict };
  if (v.lane < 4 || (v.lane === 4 && v.has('sse4.1')))
    return { vector: v.onIntegers(operands, unsignedAtMost), isInverted: isStrict };
  const biased = operands.map((operand) => v.xor(operand, v.signBits));
  return { vector: v.onIntegers(biased, greater), isInverted: !isStrict };
}

function unsignedAtMost(v: VectorWriter, a: Vector, b: Vector): Vector {
  if (v.lane === 4) return equal(v, v.binary(Mnemonic.Pminud, a, b), a);
  return equal(v, v.binary(v.choose([Mnemonic.Psubusb, Mnemonic.Psubusw]), a, b), 0n);
}

export function maskVector(v: VectorWriter, { vector, isInverted }: Mask): Vector {
  return isInverted ? v.not(vector) : vector;
}

/** Takes each bit from `a` where the mask has a 1, and else from `b`. `hasWholeLanes` says that it never mixes a lane. */
export function choose(v: VectorWriter, mask: Mask, a: Vector, b: Vector, hasWholeLanes = true): Vector {
  const { vector } = mask;
  const [whenSet, whenClear] = mask.isInverted ? [b, a] : [a, b];
  if (whenClear === 0n) return v.and(vector, whenSet);
  if (whenSet === 0n) return v.andNot(vector, whenClear);
  if (whenSet === v.all(-1)) return v.or(vector, whenClear);
  // SSE4.1's blends want their mask in xmm0, and the copies to it cost what they would save.
  if (hasWholeLanes && v.has('avx') && (v.hasIntegers || v.lane >= 4)) {
    const mnemonic = v.prefersFloats && v.lane >= 4 ? Mnemonic.Vblendvps : Mnemonic.Vpblendvb;
    return v.emitter.blend(mnemonic, v.size, whenClear, whenSet, vector);
  }
  return v.or(v.and(whenSet, vector), v.andNot(vector, whenClear));
}

/** By operation: the comparison that is true where the first operand wins, and the instructions. */
const EXTREMES: Readonly<Partial<Record<Op, readonly [Op, readonly Mnemonic[]]>>> = {
  [Op.SMin]: [Op.SLt, [Mnemonic.Pminsb, Mnemonic.Pminsw, Mnemonic.Pminsd]],
  [Op.SMax]: [Op.SGt, [Mnemonic.Pmaxsb, Mnemonic.Pmaxsw, Mnemonic.Pmaxsd]],
  [Op.UMin]: [Op.ULt, [Mnemonic.Pminub, Mnemonic.Pminuw, Mnemonic.Pminud]],
  [Op.UMax]: [Op.UGt, [Mnemonic.Pmaxub, Mnemonic.Pmaxuw, Mnemonic.Pmaxud]],
};

/** `smin`, `smax`, `umin` or `umax`. SSE2 has them only for unsigned bytes and signed words. */
export function extreme(v: VectorWriter, a: Vector, b: Vector, op: Op): Vector {
  const [comparison, row] = EXTREMES[op] as [Op, Mnemonic[]];
  const isUnsigned = hasTrait(op, Trait.Unsigned);
  if (v.lane === (isUnsigned ? 1 : 2) || (v.lane < 8 && v.has('sse4.1'))) return v.binary(v.choose(row), a, b);
  if (v.lane !== 2) return choose(v, compare(v, comparison, a, b), a, b);
  const excess = v.binary(Mnemonic.Psubusw, a, b);
  return op === Op.UMin ? v.subtract(a, excess) : v.add(excess, b);
}

export function absolute(v: VectorWriter, a: Vector): Vector {
  if (v.lane < 8 && v.has('ssse3')) return v.unary(v.choose([Mnemonic.Pabsb, Mnemonic.Pabsw, Mnemonic.Pabsd]), a);
  if (v.lane < 4) return v.binary(v.choose([Mnemonic.Pminub, Mnemonic.Pmaxsw]), v.subtract(0n, a), a);
  const signs = signsOf(v, a);
  return v.subtract(v.xor(a, signs), signs);
}
