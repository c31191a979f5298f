// Writes the vector code for expressions. All have the same number of lanes, so one with wider lanes takes several
// vectors, its parts.
import {
  type Builder,
  bitsOf,
  hasTrait,
  integerType,
  isComparison,
  isFloat,
  Op,
  Trait,
  Type,
  type Value,
  vectorType,
} from '@callframe/ir';
import { constantOf, type Expression, fitsIn, isModular, LANE_WIDTHS } from './expression.ts';

/** How large the vectors are, and how many lanes each expression has. */
export interface Shape {
  readonly bits: number;
  readonly lanes: number;
  /** The width of the narrowest lanes. They fill at least one vector. */
  readonly narrowest: number;
}

/** What a writer needs from its client. */
export interface Leaves {
  /** A vector with a `splat` expression's scalar in every lane, which is cut or extended to fit. */
  splat(expression: Expression, type: Type): Value;
  /** The scalar of a `splat` expression. */
  scalar(expression: Expression): Value;
  /** The parts of a `load` or `parameter` expression. */
  parts(leaf: Expression, type: Type): Value[];
}

/** The narrowest type among some expressions that lanes must be able to have. A condition fits any, until it is converted. */
export function narrowestWidth(expressions: Iterable<Expression>): number {
  const widths = [...expressions].flatMap((each) => {
    if (each.op === Op.Splat || each.isCondition) return [];
    return each.op === Op.SToF || each.op === Op.UToF
      ? [bitsOf(each.type), bitsOf(each.operands[0].type)]
      : [bitsOf(each.type)];
  });
  return Math.min(...widths, 64);
}

export class LaneWriter {
  readonly builder: Builder;
  readonly shape: Shape;
  private readonly leaves: Leaves;
  private readonly written = new Map<string, Value[]>();

  constructor(builder: Builder, shape: Shape, leaves: Leaves) {
    this.builder = builder;
    this.shape = shape;
    this.leaves = leaves;
  }

  typeOf(lane: Type): Type {
    return vectorType(lane, this.shape.bits);
  }

  /** The parts of an expression. For an integer, `width` may ask for only the low bits. */
  parts(expression: Expression, width = bitsOf(expression.type)): Value[] {
    return this.once(`${expression.id} ${width}`, () => this.compute(expression, width));
  }

  /** The parts of a mask that has the lanes in which an expression is 1 and not 0. */
  mask(expression: Expression, width: number): Value[] {
    return this.once(`mask ${expression.id} ${width}`, () => this.computeMask(expression, width));
  }

  private once(key: string, write: () => Value[]): Value[] {
    const parts = this.written.get(key) ?? write();
    this.written.set(key, parts);
    return parts;
  }

  private compute(expression: Expression, width: number): Value[] {
    const type = this.typeFor(expression, width);
    if (expression.op === Op.Splat)
      return new Array((width * this.shape.lanes) / this.shape.bits).fill(this.leaves.splat(expression, type));
    if (expression.isCondition) return this.mask(expression, width).map((part) => this.builder.unary(Op.Neg, part));
    const working = this.workingWidth(expression, width);
    const parts = this.once(`at ${expression.id} ${working}`, () => this.operate(expression, working));
    return this.resize(parts, working, width, !fitsIn(expression, working, 'zero'));
  }

  private typeFor({ type }: Expression, width: number): Type {
    return this.typeOf(isFloat(type) ? type : integerType(width));
  }

  /** Writes an expression's own operation, in lanes of a width. */
  private operate(expression: Expression, width: number): Value[] {
    const { builder, leaves } = this;
    const { op, operands } = expression;
    const type = this.typeFor(expression, width);
    if (op === Op.Load || op === Op.Parameter) return leaves.parts(expression, type);
    if (hasTrait(op, Trait.Resize)) return this.parts(operands[0], width);
    if (hasTrait(op, Trait.Conversion)) {
      const [parts, growth] = [this.parts(operands[0]), width - bitsOf(operands[0].type)];
      if (growth === 0) return parts.map((part) => builder.convert(op, type, part));
      return growth > 0 ? this.widen(parts, type, true) : this.narrow(parts, type);
    }
    if (hasTrait(op, Trait.Shift | Trait.Rotation) && operands[1].op === Op.Splat) {
      const count = leaves.scalar(operands[1]);
      return this.parts(operands[0], width).map((part) => builder.binary(op, part, count));
    }
    const inputs = operands.map((operand, index) =>
      op === Op.Select && index === 0 ? this.mask(operand, width) : this.parts(operand, width),
    );
    return this.zip(op, type, inputs);
  }

  /** The width of the lanes in which to compute an expression when its low `wanted` bits are wanted. */
  private workingWidth(expression: Expression, wanted: number): number {
    const { op, type, operands, floor } = expression;
    const [own, natural] = [bitsOf(type), Math.max(expression.natural, this.shape.narrowest)];
    if (isFloat(type)) return own;
    if (op === Op.Parameter || hasTrait(op, Trait.Resize)) return Math.min(wanted, natural);
    if (op === Op.Select || isModular(op)) return Math.min(Math.max(wanted, floor), natural);
    const count = hasTrait(op, Trait.Shift) ? (constantOf(operands[1]) ?? -1) : -1;
    if (count < 0 || count >= own) return own;
    // A right shift brings down so many more bits. Either kind needs lanes that are wider than its count.
    const needed =
      op === Op.Shl ? Math.min(Math.max(wanted, floor), natural) : Math.max(wanted + count, operands[0].floor);
    return Math.min(own, LANE_WIDTHS.find((width) => width >= needed && width > count) ?? own);
  }

  private computeMask(expression: Expression, width: number): Value[] {
    const { op, operands } = expression;
    const type = this.typeOf(integerType(width));
    if (op === Op.Select)
      return this.zip(
        op,
        type,
        operands.map((operand) => this.mask(operand, width)),
      );
    if (!expression.isCondition) return this.parts(expression, width).map((part) => this.builder.unary(Op.Neg, part));
    const working = Math.max(this.shape.narrowest, expression.floor);
    if (working !== width) return this.resize(this.mask(expression, working), working, width, true);
    const inputs = operands.map((operand) =>
      isComparison(op) ? this.parts(operand, width) : this.mask(operand, width),
    );
    return this.zip(op, type, inputs);
  }

  private resize(parts: Value[], from: number, to: number, isSigned: boolean): Value[] {
    if (from === to) return parts;
    const next = from < to ? from * 2 : from / 2;
    const type = this.typeOf(integerType(next));
    return this.resize(from < to ? this.widen(parts, type, isSigned) : this.narrow(parts, type), next, to, isSigned);
  }

  private zip(op: Op, type: Type, inputs: readonly Value[][]): Value[] {
    return inputs[0].map((_, index) =>
      this.builder.vectorOperation(
        op,
        type,
        inputs.map((parts) => parts[index]),
      ),
    );
  }

  private widen(parts: readonly Value[], type: Type, isSigned: boolean): Value[] {
    const ops = isSigned ? [Op.SWidenLow, Op.SWidenHigh] : [Op.UWidenLow, Op.UWidenHigh];
    return parts.flatMap((part) => ops.map((op) => this.builder.convert(op, type, part)));
  }

  private narrow(parts: readonly Value[], type: Type): Value[] {
    return Array.from({ length: parts.length / 2 }, (_, index) =>
      this.builder.vectorOperation(Op.Narrow, type, parts.slice(2 * index, 2 * index + 2)),
    );
  }
}

/** A scalar as a lane of a type: a pointer as an integer, and an integer cut or extended with its sign. */
export function toLane(builder: Builder, scalar: Value, lane: Type): Value {
  const type = builder.fn.type(scalar);
  if (type === Type.Ptr) return builder.convert(Op.PtrToInt, lane, scalar);
  return isFloat(type) ? scalar : builder.resize(scalar, lane, 'sign');
}
