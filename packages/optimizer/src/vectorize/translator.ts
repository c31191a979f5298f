// Turns instructions into expressions, with what range analysis knows of them.
import { type IrFunction, isInteger, isPure, Op, Type, type Value, vectorType } from '@callframe/ir';
import type { Body, Program } from '../program.ts';
import { inferRange } from '../simplify/infer-range.ts';
import { Ranges } from '../simplify/ranges.ts';
import { type Expression, fullRange, type Range } from './expression.ts';
import { Graph } from './graph.ts';

/** How far behind a uniform value its range is looked for. */
const DEPTH_LIMIT = 3;

/** Whether vectors have lanes for a value's type. */
export function fitsLane({ fn }: Body, value: Value): boolean {
  return fn.type(value) === Type.Ptr || vectorType(fn.type(value), 128) !== Type.Void;
}

export class Translator {
  readonly graph: Graph;
  private readonly fn: IrFunction;
  private readonly program: Program;
  private readonly ranges: Ranges;

  constructor({ fn, program }: Body) {
    this.fn = fn;
    this.program = program;
    this.graph = new Graph(fn);
    this.ranges = new Ranges(fn);
  }

  laneTypeOf(value: Value): Type {
    return this.fn.type(value) === Type.Ptr ? this.program.layout.pointer : this.fn.type(value);
  }

  uniform(value: Value): Expression {
    const type = this.laneTypeOf(value);
    if (this.fn.op(value) === Op.Constant) return this.graph.constant(type, this.fn.bits(value));
    this.inferBehind(value, DEPTH_LIMIT);
    return this.graph.uniform(value, type, this.rangeOf([value]));
  }

  /** The expression for instructions that do the same, each for some lanes. */
  operation(instructions: readonly Value[], operands: readonly Expression[]): Expression | undefined {
    const { fn } = this;
    const [first] = instructions;
    for (const each of isInteger(fn.type(first)) ? instructions : []) inferRange(fn, this.ranges, each);
    const expression = this.graph.operation(fn.op(first), this.laneTypeOf(first), operands, this.rangeOf(instructions));
    return expression && this.recorded(instructions, expression);
  }

  /** Notes the range of the values that an expression stands for, which may be narrower than their instructions show. */
  recorded(values: readonly Value[], expression: Expression): Expression {
    for (const value of values)
      if (isInteger(this.fn.type(value))) this.ranges.set(value, expression.low, expression.high);
    return expression;
  }

  forget(values: Iterable<Value>): void {
    for (const value of values) if (isInteger(this.fn.type(value))) this.ranges.setBits(value, -1);
  }

  private rangeOf(values: readonly Value[]): Range {
    const { ranges } = this;
    if (!isInteger(this.fn.type(values[0]))) return fullRange(this.laneTypeOf(values[0]));
    return {
      low: Math.min(...values.map((value) => ranges.low(value))),
      high: Math.max(...values.map((value) => ranges.high(value))),
    };
  }

  private inferBehind(value: Value, depth: number): void {
    const { fn } = this;
    if (depth === 0 || !isPure(fn.op(value)) || !isInteger(fn.type(value)) || fn.worksOnVectors(value)) return;
    for (const operand of fn.operands(value)) this.inferBehind(operand, depth - 1);
    inferRange(fn, this.ranges, value);
  }
}
