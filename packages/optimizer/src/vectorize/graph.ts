// Makes expressions. Equal ones are one object, and each is moved to the narrowest type that gives the same result, so
// that bytes which C promoted to `int` are compared and shifted as bytes again.
import {
  bitsOf,
  comparisonOf,
  hasTrait,
  type IrFunction,
  integerType,
  isComparison,
  isFloat,
  isInteger,
  Op,
  relationOf,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import {
  constantOf,
  type Expression,
  type Extension,
  fitsIn,
  fullRange,
  isModular,
  LANE_WIDTHS,
  type Range,
  widthOf,
} from './expression.ts';
import { choiceIdiom, shiftIdiom } from './idioms.ts';

const BOOLEAN: Range = { low: 0, high: 1 };

export class Graph {
  readonly fn: IrFunction;
  private readonly known = new Map<string, Expression>();
  private count = 0;

  constructor(fn: IrFunction) {
    this.fn = fn;
  }

  /** The same value in every lane. */
  uniform(scalar: Value, type: Type, range: Range): Expression {
    const natural = isFloat(type) ? bitsOf(type) : Math.min(bitsOf(type), widthOf(range));
    const fields = {
      ...range,
      op: Op.Splat,
      type,
      operands: [],
      scalar,
      natural,
      floor: 64,
      carried: 0,
      isCondition: false,
    };
    return this.intern(`${scalar}`, fields);
  }

  constant(type: Type, value: number | bigint): Expression {
    const scalar = this.fn.constant(type, value);
    const number = Number(this.fn.bits(scalar));
    const isExact = isInteger(type) && Math.abs(number) < 2 ** 52;
    return this.uniform(scalar, type, isExact ? { low: number, high: number } : fullRange(type));
  }

  /** A new leaf whose lanes the client supplies. */
  leaf(op: Op.Load | Op.Parameter, type: Type, carried = 0): Expression {
    const natural = bitsOf(type);
    return {
      ...fullRange(type),
      id: this.count++,
      op,
      type,
      operands: [],
      natural,
      floor: op === Op.Load ? natural : 8,
      carried,
      isCondition: false,
    };
  }

  /** What an instruction computes, or undefined if vectors cannot do it. `range` holds its result. */
  operation(op: Op, type: Type, operands: readonly Expression[], range: Range): Expression | undefined {
    const [left, right] = operands;
    if (hasTrait(op, Trait.Resize)) return this.resize(left, type, op === Op.SExt ? 'sign' : 'zero');
    if (isComparison(op)) return this.resize(this.compare(op, left, right), type, 'zero');
    if (hasTrait(op, Trait.Division)) return this.divide(op, left, right, range);
    if (hasTrait(op, Trait.Shift | Trait.Rotation) && right.op !== Op.Splat)
      return this.make(op, type, [left, this.resize(right, type, 'zero')], range);
    switch (op) {
      case Op.Select:
        return this.select(left, right, operands[2]);
      case Op.LShr:
      case Op.AShr:
        return shiftIdiom(this, op, left, right) ?? this.shiftRight(op, left, right, range);
      case Op.Offset:
        return this.make(Op.Add, type, operands);
      case Op.PtrToInt:
      case Op.IntToPtr:
        return left;
      case Op.SToF:
      case Op.UToF:
      case Op.FToS:
      case Op.FToU:
        return this.convert(op, type, left);
      default:
        return hasTrait(op, Trait.OverflowTest) ? undefined : this.make(op, type, operands, range);
    }
  }

  /** An operation just as given. */
  make(op: Op, type: Type, operands: readonly Expression[], range = fullRange(type)): Expression {
    const data = op === Op.Select ? operands.slice(1) : op === Op.Shl ? operands.slice(0, 1) : operands;
    const followsOperands =
      isInteger(type) && (op === Op.Select || op === Op.Shl || isModular(op) || hasTrait(op, Trait.Resize));
    const needed = Math.max(widthOf(range), ...data.map(({ natural }) => natural));
    const natural = isComparison(op)
      ? bitsOf(operands[0].type)
      : followsOperands
        ? Math.min(bitsOf(type), needed)
        : bitsOf(type);
    const floor = followsOperands ? Math.min(...data.map(({ floor }) => floor)) : natural;
    const carried = operands.reduce((all, operand) => all | operand.carried, 0);
    const isCondition = isComparison(op) || (hasTrait(op, Trait.Logic) && operands.every((each) => each.isCondition));
    const { low, high } = range;
    // Two instructions that differ only in `nowrap` have different ranges, and must stay apart.
    const key = `${op} ${type} ${low} ${high} ${operands.map(({ id }) => id)}`;
    return this.intern(key, { op, type, operands, low, high, natural, floor, carried, isCondition });
  }

  /** An integer cut or extended to a type. */
  resize(operand: Expression, type: Type, extension: Extension): Expression {
    const [from, to] = [bitsOf(operand.type), bitsOf(type)];
    if (from === to) return operand;
    const constant = constantOf(operand);
    if (constant !== undefined)
      return this.constant(type, extension === 'zero' ? BigInt.asUintN(from, BigInt(constant)) : constant);
    if (isComparison(operand.op)) return this.make(operand.op, type, operand.operands, BOOLEAN);
    const [inner] = operand.operands;
    const isExtension = operand.op === Op.SExt || operand.op === Op.ZExt;
    if (to < from) {
      if (hasTrait(operand.op, Trait.Resize)) return this.resize(inner, type, operand.op === Op.SExt ? 'sign' : 'zero');
      return this.make(Op.Trunc, type, [operand], fitsIn(operand, to, 'sign') ? operand : undefined);
    }
    const how = operand.low >= 0 ? 'zero' : extension;
    if (operand.op === Op.Trunc && fitsIn(inner, from, extension)) return this.resize(inner, type, 'sign');
    if (isExtension && (operand.op === Op.ZExt || how === 'sign')) return this.resize(inner, type, how);
    const range = how === 'zero' && operand.low < 0 ? { low: 0, high: 2 ** from - 1 } : operand;
    return this.make(how === 'zero' ? Op.ZExt : Op.SExt, type, [operand], range);
  }

  /** 1 or 0, as an `i32`. */
  compare(op: Op, left: Expression, right: Expression): Expression {
    const narrow = isFloat(left.type) ? undefined : this.narrowest([left, right]);
    if (!narrow) return this.make(op, Type.I32, [left, right], BOOLEAN);
    // Values that are never negative compare alike either way, and processors prefer signed comparisons.
    const isUnsigned =
      narrow.extension === 'zero' || (hasTrait(op, Trait.Unsigned) && Math.min(left.low, right.low) < 0);
    return this.make(
      comparisonOf(isUnsigned ? 'unsigned' : 'signed', relationOf(op)),
      Type.I32,
      narrow.operands,
      BOOLEAN,
    );
  }

  select(condition: Expression, ifTrue: Expression, ifFalse: Expression): Expression {
    const { type } = ifTrue;
    const known = constantOf(condition);
    if (ifTrue === ifFalse || known !== undefined) return known === 0 ? ifFalse : ifTrue;
    const test = this.test(condition);
    if (constantOf(ifTrue) === 1 && constantOf(ifFalse) === 0) return this.resize(test, type, 'zero');
    const range = { low: Math.min(ifTrue.low, ifFalse.low), high: Math.max(ifTrue.high, ifFalse.high) };
    return choiceIdiom(this, test, ifTrue, ifFalse) ?? this.make(Op.Select, type, [test, ifTrue, ifFalse], range);
  }

  /**
   * Integers of one type, cut to the narrowest type that holds them all and that none of their inputs exceeds. Undefined
   * if that is their own.
   */
  narrowest(
    integers: readonly Expression[],
    extensions: readonly Extension[] = ['sign', 'zero'],
    least = 8,
  ): { operands: Expression[]; extension: Extension } | undefined {
    const start = Math.max(least, ...integers.map(({ natural }) => natural));
    for (const width of LANE_WIDTHS.filter((width) => width >= start && width < bitsOf(integers[0].type))) {
      const extension = extensions.find((each) => integers.every((integer) => fitsIn(integer, width, each)));
      if (extension)
        return { operands: integers.map((each) => this.resize(each, integerType(width), extension)), extension };
    }
    return undefined;
  }

  /** 1 if a value is not 0, else 0. */
  private test(value: Expression): Expression {
    return value.isCondition ? value : this.compare(Op.Ne, value, this.constant(value.type, 0));
  }

  /** Only a constant divisor is safe in the lanes that the program would not have computed. */
  private divide(op: Op, dividend: Expression, divisor: Expression, range: Range): Expression | undefined {
    if ((constantOf(divisor) ?? 0) < 2) return undefined;
    const isSigned = hasTrait(op, Trait.Signed);
    const narrow = this.narrowest([dividend, divisor], isSigned ? ['zero', 'sign'] : ['zero'], 16);
    if (!narrow) return this.make(op, dividend.type, [dividend, divisor], range);
    const unsigned = op === Op.SDiv || op === Op.UDiv ? Op.UDiv : Op.URem;
    const result = this.make(narrow.extension === 'zero' ? unsigned : op, narrow.operands[0].type, narrow.operands);
    return this.resize(result, dividend.type, narrow.extension);
  }

  private shiftRight(op: Op, value: Expression, count: Expression, range: Range): Expression {
    const distance = constantOf(count) ?? -1;
    const narrow = distance > 0 && this.narrowest([value], op === Op.AShr ? ['zero', 'sign'] : ['zero'], distance + 1);
    if (!narrow) return this.make(op, value.type, [value, count], range);
    const [operand] = narrow.operands;
    const shifted = this.make(narrow.extension === 'zero' ? Op.LShr : op, operand.type, [operand, count], range);
    return this.resize(shifted, value.type, narrow.extension);
  }

  /** Vectors convert between floats and integers of the same width, and between `f64` and signed `i32`. */
  private convert(op: Op, type: Type, operand: Expression): Expression | undefined {
    const extension = hasTrait(op, Trait.Signed) ? 'sign' : 'zero';
    const isSameWidth = bitsOf(type) === bitsOf(operand.type);
    if (isFloat(type)) {
      // An unsigned conversion reads a negative number as a large one.
      const wide = this.resize(operand, Type.I64, extension);
      if (fitsIn(wide, 32, 'sign') && (extension === 'sign' || wide.low >= 0))
        return this.make(Op.SToF, type, [this.resize(operand, Type.I32, extension)]);
    } else if (bitsOf(type) < 32 || (type === Type.I32 && op === Op.FToS)) {
      return this.resize(this.make(Op.FToS, Type.I32, [operand]), type, 'sign');
    }
    return isSameWidth ? this.make(op, type, [operand]) : undefined;
  }

  private intern(key: string, fields: Omit<Expression, 'id'>): Expression {
    const expression = this.known.get(key) ?? { ...fields, id: this.count++ };
    this.known.set(key, expression);
    return expression;
  }
}
