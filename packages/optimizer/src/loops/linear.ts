import { type Builder, type IrFunction, isInteger, Op, type Value } from '@callframe/ir';
import type { Induction } from '../analysis/induction.ts';
import type { Loop } from '../analysis/loops.ts';

/** How many operations a linear value may be made of. */
const SIZE_LIMIT = 8;

/** A value that is `factor * i + invariant` for an induction variable `i`, in wrapping arithmetic. */
export interface Linear {
  readonly induction: Induction;
  /** NaN unless the factor is a constant that a JavaScript number holds exactly. */
  readonly factor: number;
  /** How many instructions make it from the induction variable, and the kind of product among them, if any. */
  readonly size: number;
  readonly product?: Op;
}

/** The values of a loop that are linear in one of its integer induction variables. */
export class LinearValues {
  private readonly fn: IrFunction;
  private readonly loop: Loop;
  private readonly forms = new Map<Value, Linear>();

  constructor(fn: IrFunction, loop: Loop, inductions: readonly Induction[]) {
    this.fn = fn;
    this.loop = loop;
    for (const induction of inductions) {
      if (isInteger(fn.type(induction.parameter)))
        this.forms.set(induction.parameter, { induction, factor: 1, size: 0 });
    }
    for (const block of this.forms.size > 0 ? loop.blocks : []) {
      for (let at = block.first; at; at = fn.next(at)) {
        const form = fn.operandCount(at) === 2 ? this.derive(at) : undefined;
        if (form && form.size <= SIZE_LIMIT) this.forms.set(at, form);
      }
    }
  }

  get(value: Value): Linear | undefined {
    return this.forms.get(value);
  }

  /** Writes code that computes a value as it is when its induction variable is `count`. */
  at(builder: Builder, value: Value, count: Value): Value {
    const { fn } = this;
    if (!this.forms.has(value)) return value;
    if (fn.op(value) === Op.Parameter) return count;
    const [left, right] = fn.operands(value).map((operand) => this.at(builder, operand, count));
    return fn.op(value) === Op.Offset ? builder.offset(left, right) : builder.binary(fn.op(value), left, right);
  }

  /** Writes code that computes how much a value grows in each iteration. */
  slope(builder: Builder, value: Value, step: Value): Value {
    const { fn } = this;
    if (!this.forms.has(value)) return fn.constant(fn.type(step), 0);
    if (fn.op(value) === Op.Parameter) return step;
    const op = fn.op(value) === Op.Offset ? Op.Add : fn.op(value);
    const isProduct = op === Op.Mul || op === Op.Shl;
    const [left, right] = fn
      .operands(value)
      .map((operand) => (isProduct && !this.forms.has(operand) ? operand : this.slope(builder, operand, step)));
    return builder.binary(op, left, right);
  }

  private derive(value: Value): Linear | undefined {
    const { fn, forms, loop } = this;
    const op = fn.op(value);
    const [left, right] = [fn.operand(value, 0), fn.operand(value, 1)];
    const [first, second] = [forms.get(left), forms.get(right)];
    const form = first ?? second;
    if (!form || (first && second ? first.induction !== second.induction : !loop.isInvariant(first ? right : left)))
      return undefined;
    const size = (first?.size ?? 0) + (second?.size ?? 0) + 1;
    if (op === Op.Add || op === Op.Offset || op === Op.Sub) {
      const factor = (first?.factor ?? 0) + (op === Op.Sub ? -1 : 1) * (second?.factor ?? 0);
      return { induction: form.induction, factor: exact(factor), size, product: first?.product ?? second?.product };
    }
    const constant = fn.smallConstant(first ? right : left) ?? Number.NaN;
    if (op === Op.Mul && !(first && second))
      return { ...form, factor: exact(form.factor * constant), size, product: op };
    if (op !== Op.Shl || second || !(constant >= 0 && constant < 8)) return undefined;
    return { ...form, factor: exact(form.factor * 2 ** constant), size, product: form.product ?? op };
  }
}

function exact(factor: number): number {
  return Number.isSafeInteger(factor) ? factor : Number.NaN;
}
