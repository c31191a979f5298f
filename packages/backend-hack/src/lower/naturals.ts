import { type Block, Flag, type IrFunction, isComparison, Op, Type, type Value } from '@callframe/ir';

/** How many branches back a test of the sign is looked for. */
const LOOK_BACK = 24;

/** Knows which words are never negative. Comparing two such words is a bare subtraction. */
export class Naturals {
  private readonly doubtful: Uint8Array;

  /** Starts by believing it of every value, so that it can hold around loops, and then withdraws what does not follow. */
  constructor(private readonly fn: IrFunction) {
    this.doubtful = new Uint8Array(fn.valueLimit);
    for (let changed = true; changed; ) {
      changed = false;
      const check = (value: Value, holds: () => boolean): void => {
        if (this.doubtful[value] || (fn.type(value) !== Type.I8 && holds())) return;
        this.doubtful[value] = 1;
        changed = true;
      };
      for (const block of fn.blocks) {
        block.parameters.forEach((parameter, index) => {
          check(
            parameter,
            () => block !== fn.entry && block.predecessors.every((edge) => this.has(edge.argument(index), edge.from)),
          );
        });
        for (let at = block.first; at; at = fn.next(at)) check(at, () => this.follows(at, block));
      }
    }
  }

  /** Whether the value is not negative while `block` runs. */
  has(value: Value, block: Block): boolean {
    return this.always(value) || this.tests(block).some(([low, high]) => high === value && this.isAtLeast(low, 0));
  }

  private always(value: Value): boolean {
    const op = this.fn.op(value);
    if (op === Op.Constant) return this.fn.bits(value) >= 0n;
    return op === Op.Symbol || op === Op.Slot || this.doubtful[value] === 0;
  }

  private isAtLeast({ value, strictly }: Bound, least: number): boolean {
    const known = this.fn.smallConstant(value);
    return known === undefined ? this.always(value) : known + Number(strictly) >= least;
  }

  /** The signed orderings that hold in a block because of the branches that alone lead to it. */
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
      if (op < Op.SLt || op > Op.SLe || fn.type(fn.operand(test, 0)) !== Type.I16) continue;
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
    const operand = (index: number): boolean => this.has(fn.operand(value, index), block);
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
