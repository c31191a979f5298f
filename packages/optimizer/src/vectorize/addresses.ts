// How the addresses in a loop move from one iteration to the next.
import { type Builder, bitsOf, isLeaf, NO_VALUE, Op, Type, type Value } from '@callframe/ir';
import type { Induction } from '../analysis/induction.ts';
import type { Loop } from '../analysis/loops.ts';
import type { Body } from '../program.ts';

/**
 * A value that is `terms + constant + stride * n` in iteration `n`, in wrapping arithmetic. Each term is a value, as it is
 * in the first iteration, with its factor.
 */
export interface Affine {
  readonly terms: ReadonlyMap<Value, number>;
  readonly constant: number;
  readonly stride: number;
}

const DEPTH_LIMIT = 10;
/** Numbers stay below this, so that products of two are exact. */
const LARGEST = 2 ** 24;
const ZERO: Affine = { terms: new Map(), constant: 0, stride: 0 };

/** `left + factor * right`. */
function combine(left: Affine | undefined, right: Affine | undefined, factor: number): Affine | undefined {
  if (!left || !right) return undefined;
  const terms = new Map(left.terms);
  for (const [value, times] of right.terms) terms.set(value, (terms.get(value) ?? 0) + factor * times);
  const [constant, stride] = [left.constant + factor * right.constant, left.stride + factor * right.stride];
  const isSmall = [constant, stride, ...terms.values()].every((number) => Math.abs(number) < LARGEST);
  return isSmall ? { terms, constant, stride } : undefined;
}

export class Addresses {
  /** The extensions that are affine only if their operand does not wrap round during the loop, with its stride. */
  readonly extensions = new Map<Value, number>();
  private readonly affine = new Set<Value>();
  private readonly body: Body;
  private readonly loop: Loop;
  private readonly inductions: readonly Induction[];
  private readonly isUniform: (value: Value) => boolean;

  constructor(body: Body, loop: Loop, inductions: readonly Induction[], isUniform: (value: Value) => boolean) {
    this.body = body;
    this.loop = loop;
    this.inductions = inductions;
    this.isUniform = isUniform;
  }

  affineOf(value: Value, depth = 0): Affine | undefined {
    const { fn } = this.body;
    const constant = fn.type(value) === Type.Ptr ? undefined : fn.smallConstant(value);
    if (constant !== undefined && Math.abs(constant) < LARGEST) return { ...ZERO, constant };
    const parts = depth < DEPTH_LIMIT && this.mayTakeApart(value) ? this.takeApart(value, depth + 1) : undefined;
    if (parts) this.affine.add(value);
    return parts ?? (this.isUniform(value) ? { ...ZERO, terms: new Map([[value, 1]]) } : undefined);
  }

  /** Whether a value is part of an address that has been asked about, or of a counter. */
  isAffine(value: Value): boolean {
    return this.affine.has(value) || this.inductions.some(({ next }) => next === value);
  }

  /** What an earlier loop computes must get no new uses, since that loop's results may have to be merged with others. */
  private mayTakeApart(value: Value): boolean {
    const { fn, loops } = this.body;
    return !isLeaf(fn.op(value)) && loops.loopOf(fn.blockOf(value))?.contains(this.loop.header) !== false;
  }

  private takeApart(value: Value, depth: number): Affine | undefined {
    const { fn } = this.body;
    const op = fn.op(value);
    const operand = (index: number): Affine | undefined => this.affineOf(fn.operand(value, index), depth);
    const factor = fn.operandCount(value) === 2 ? (fn.smallConstant(fn.operand(value, 1)) ?? Number.NaN) : Number.NaN;
    switch (op) {
      case Op.Parameter: {
        const induction = this.inductions.find(({ parameter }) => parameter === value);
        const stride = induction && fn.smallConstant(induction.step);
        return induction && stride
          ? combine(this.affineOf(induction.initial, depth), { ...ZERO, stride }, 1)
          : undefined;
      }
      case Op.Add:
      case Op.Offset:
      case Op.Sub:
        return combine(operand(0), operand(1), op === Op.Sub ? -1 : 1);
      case Op.Neg:
      case Op.Not:
        return combine({ ...ZERO, constant: op === Op.Not ? -1 : 0 }, operand(0), -1);
      case Op.Mul:
        return combine(ZERO, operand(0), factor);
      case Op.Shl:
        return combine(ZERO, operand(0), factor >= 0 && factor < bitsOf(fn.type(value)) ? 2 ** factor : Number.NaN);
      case Op.Trunc:
      case Op.SExt:
      case Op.ZExt: {
        const stride = operand(0)?.stride;
        if (!stride || Math.abs(stride) > 64) return undefined;
        if (op !== Op.Trunc) this.extensions.set(value, stride);
        return { terms: new Map([[value, 1]]), constant: 0, stride };
      }
      default:
        return undefined;
    }
  }
}

/** The one pointer among an address's terms. */
export function pointerOf({ fn }: Body, { terms }: Pick<Affine, 'terms'>): Value {
  return [...terms.keys()].find((term) => fn.type(term) === Type.Ptr) ?? NO_VALUE;
}

/** Writes code for the sum of an address's other terms. `first` gives a value as it is in the first iteration. */
export function offsetOf(
  builder: Builder,
  { terms }: Pick<Affine, 'terms'>,
  type: Type,
  first: (value: Value) => Value,
): Value {
  return [...terms]
    .filter(([term]) => builder.fn.type(term) !== Type.Ptr)
    .map(([term, factor]) => builder.binary(Op.Mul, first(term), BigInt(factor)))
    .reduce((sum, term) => builder.binary(Op.Add, sum, term), builder.constant(type, 0));
}
