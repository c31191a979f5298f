import { type Block, Flag, hasTrait, type IrFunction, isComparison, Op, Trait, Type, type Value } from '@callframe/ir';

/** How many blocks to go back in search of a branch that tests the sign. */
const LOOK_BACK = 24;

/**
 * Finds the words that are never negative. Subtracting two such words cannot overflow, so one subtraction compares
 * them.
 */
export class SignAnalysis {
  private readonly mayBeNegative: Uint8Array;

  /**
   * The analysis is optimistic, so that facts hold around loops: all values start as non-negative, and lose that until
   * nothing changes.
   */
  constructor(private readonly fn: IrFunction) {
    this.mayBeNegative = new Uint8Array(fn.valueLimit);
    for (let changed = true; changed; ) {
      changed = false;
      const check = (value: Value, holds: () => boolean): void => {
        if (this.mayBeNegative[value] || (fn.type(value) !== Type.I8 && holds())) return;
        this.mayBeNegative[value] = 1;
        changed = true;
      };
      for (const block of fn.blocks) {
        block.parameters.forEach((parameter, index) => {
          check(
            parameter,
            () =>
              block !== fn.entry &&
              block.predecessors.every((edge) => this.isNonNegative(edge.argument(index), edge.from)),
          );
        });
        for (let at = block.first; at; at = fn.next(at)) check(at, () => this.follows(at, block));
      }
    }
  }

  /** Whether the value is not negative while `block` runs. */
  isNonNegative(value: Value, block: Block): boolean {
    return this.always(value) || this.tests(block).some(([low, high]) => high === value && this.isAtLeast(low, 0));
  }

  private always(value: Value): boolean {
    const op = this.fn.op(value);
    if (op === Op.Constant) return this.fn.bits(value) >= 0n;
    return op === Op.Symbol || op === Op.Slot || this.mayBeNegative[value] === 0;
  }

  private isAtLeast({ value, strictly }: Bound, least: number): boolean {
    const known = this.fn.smallConstant(value);
    return known === undefined ? this.always(value) : known + Number(strictly) >= least;
  }

  /**
   * The signed comparisons that are known in a block, from the chain of single predecessors above it: `low <= high`, or
   * `<`.
   */
  private tests(block: Block): [low: Bound, high: Value][] {
    const { fn } = this;
    const found: [Bound, Value][] = [];
    let current = block;
    for (let step = 0; step < LOOK_BACK && current.predecessors.length === 1; step++) {
      const [edge] = current.predecessors;
      current = edge.from;
      if (fn.op(current.last) !== Op.Branch) continue;
      const test = fn.operand(current.last, 0);
      const op = fn.op(test);
      if (!isComparison(op) || !hasTrait(op, Trait.Signed) || fn.type(fn.operand(test, 0)) !== Type.I16) continue;
      const taken = current.successors[0] === edge;
      const ascending = (op === Op.SLt || op === Op.SLe) === taken;
      const strictly = (op === Op.SLt || op === Op.SGt) === taken;
      found.push([{ value: fn.operand(test, ascending ? 0 : 1), strictly }, fn.operand(test, ascending ? 1 : 0)]);
    }
    return found;
  }

  private follows(value: Value, block: Block): boolean {
    const { fn } = this;
    const op = fn.op(value);
    const operand = (index: number): boolean => this.isNonNegative(fn.operand(value, index), block);
    switch (op) {
      case Op.ZExt:
        return true;
      case Op.And:
        return operand(0) || operand(1);
      case Op.Or:
      case Op.Xor:
      case Op.SDiv:
        return operand(0) && operand(1);
      case Op.Add:
      case Op.Mul: {
        const isStep = op === Op.Add && fn.smallConstant(fn.operand(value, 1)) === 1;
        const hasRoom = (): boolean =>
          this.tests(block).some(([low]) => low.strictly && low.value === fn.operand(value, 0));
        return operand(0) && operand(1) && ((fn.flags(value) & Flag.NoSignedWrap) !== 0 || (isStep && hasRoom()));
      }
      case Op.LShr:
        return operand(0) || ((fn.smallConstant(fn.operand(value, 1)) ?? 0) & 15) !== 0;
      case Op.AShr:
      case Op.UDiv:
      case Op.SRem:
        return operand(0);
      case Op.URem:
        return operand(1);
      case Op.Select:
        return operand(1) && operand(2);
      default:
        return isComparison(op);
    }
  }
}

interface Bound {
  readonly value: Value;
  readonly strictly: boolean;
}
