// Writes the operations on vectors.
import {
  bitsOf,
  extremumOf,
  hasTrait,
  type IrFunction,
  isFloat,
  laneTypeOf,
  Op,
  saturatedOperands,
  Trait,
  Type,
  typeName,
  type Value,
} from '@callframe/ir';
import { type InstructionName, ValueType } from '@callframe/isa-wasm';
import type { Code } from './code.ts';
import type { Values } from './values.ts';
import { type Script, scriptFor } from './vector-table.ts';

/** Operands in the order in which to push them, and the steps that follow. */
type Plan = readonly [operands: readonly Value[], script: Script];

export class VectorExpressions {
  /** The locals in which a script's operands wait. All are computed before the first is stored, so two suffice. */
  private readonly waiting: number[] = [];

  constructor(
    private readonly fn: IrFunction,
    private readonly code: Code,
    private readonly values: Values,
    private readonly push: (value: Value) => void,
  ) {}

  compute(value: Value): void {
    const { code, waiting } = this;
    const [operands, script] = this.idiomFor(value) ?? this.planFor(value);
    for (const operand of operands) this.push(operand);
    for (let index = operands.length - 1; index >= 0 && script.includes(0); index--) {
      waiting[index] ??= code.addLocal(ValueType.V128);
      code.set(waiting[index]);
    }
    for (const step of script) {
      if (typeof step === 'number') code.get(waiting[step]);
      else if (step === 'keep') code.add('local.tee', waiting[0]);
      else if (typeof step === 'string') code.add(step as InstructionName);
      else code.add(step[0] as InstructionName, step[1]);
    }
  }

  private planFor(value: Value): Plan {
    const { fn } = this;
    const [op, operands] = [fn.op(value), fn.operands(value)];
    const from = fn.type(operands[hasTrait(op, Trait.Shift) ? 1 : 0]);
    const script = scriptFor(op, fn.type(value), from, fn.detail<Op.Shuffle | Op.InsertLane>(value)) as Script;
    return [op === Op.Select ? [operands[1], operands[2], operands[0]] : operands, script];
  }

  /** One instruction for several operations. Those that it leaves out have no effects, and are computed nowhere else. */
  private idiomFor(value: Value): Plan | undefined {
    const { fn } = this;
    const [op, type, [first, second, third]] = [fn.op(value), fn.type(value), fn.operands(value)];
    const isInTree = (operand: Value): boolean => !this.values.trees.isInLocal(operand);
    const extremum = op === Op.Select && fn.type(first) !== Type.I32 ? extremumOf(fn, value) : undefined;
    // `pmin(b, a)` is `a < b ? a : b`. Each choice has two uses, so it is in a local and can be pushed in any order.
    if (extremum) return [[third, second], [`${typeName(type)}.${extremum === 'minimum' ? 'pmin' : 'pmax'}`]];
    if (op === Op.And && fn.op(second) === Op.Not && isInTree(second))
      return [[first, fn.operand(second, 0)], ['v128.andnot']];
    if (op !== Op.Narrow || isFloat(laneTypeOf(fn.type(first))) || bitsOf(laneTypeOf(type)) > 16) return undefined;
    for (const kind of ['signed', 'unsigned'] as const) {
      const operands = saturatedOperands(fn, value, kind, isInTree);
      if (operands) return [operands, [`${typeName(type)}.narrow_${typeName(fn.type(first))}_${kind[0]}`]];
    }
    return undefined;
  }
}
