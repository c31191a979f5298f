/** Makes expressions from operands that are already known to be valid, and folds those that are constant. */

import { bitsOf, floatFromNumber, fold, Op } from '@callframe/ir';
import { applyExactly } from '../source/operators.ts';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import type { TargetTypes } from '../types/target-types.ts';
import {
  type CType,
  hasVariableSize,
  type IntegerType,
  isBool,
  isScalar,
  mixesComplex,
  type PointerType,
  type ScalarType,
  sizeOf,
  wrap,
} from '../types/types.ts';
import { convertComplex } from './complex-values.ts';
import type { Constant, Expression } from './tree.ts';

export const FLOAT_OPERATIONS: Readonly<Partial<Record<Token, Op>>> = {
  [Token.Plus]: Op.FAdd,
  [Token.Minus]: Op.FSub,
  [Token.Star]: Op.FMul,
  [Token.Slash]: Op.FDiv,
  [Token.Equal]: Op.FEq,
  [Token.NotEqual]: Op.FNe,
  [Token.Less]: Op.FLt,
  [Token.LessEqual]: Op.FLe,
  [Token.Greater]: Op.FGt,
  [Token.GreaterEqual]: Op.FGe,
};

export function isComparison(operator: Token): boolean {
  return operator >= Token.Less && operator <= Token.NotEqual;
}

export function constant(position: Position, type: CType, value: bigint): Constant {
  return { kind: 'constant', position, type, value };
}

/** A constant of any scalar type, from a number that it can hold. */
export function numeric(position: Position, type: CType, value: number | boolean): Constant {
  return constant(position, type, type.kind === 'float' ? floatFromNumber(type.ir, Number(value)) : BigInt(value));
}

/** Whether a scalar is other than zero, if that is known without running anything. */
export function truthOf(expression: Expression): boolean | undefined {
  if (expression.kind === 'constant') {
    const { type, value } = expression;
    return (type.kind === 'float' ? BigInt.asUintN(bitsOf(type.ir) - 1, value) : value) !== 0n;
  }
  if (expression.kind !== 'address') return undefined;
  const { operand } = expression;
  const isNeverNull = operand.kind === 'entity' && operand.entity.state === 'defined' && !operand.entity.traits.isWeak;
  return isNeverNull || operand.kind === 'string' ? true : undefined;
}

/** The value in another type. It is `expression` itself if the two types hold their values alike. */
export function convert(expression: Expression, type: CType): Expression {
  const from = expression.type;
  if (from === type || from.kind === 'invalid') return expression;
  const { position } = expression;
  if (type.kind === 'invalid') return { kind: 'invalid', position, type };
  if (expression.kind === 'constant' && isScalar(from) && isScalar(type)) {
    return constant(position, type, convertConstant(expression, from, type));
  }
  if (from.kind === 'integer' && type.kind === 'integer' && from.name === type.name) return expression;
  if (mixesComplex(from, type)) return convertComplex(expression, type);
  if (from.kind === 'record' && type.kind === 'record') return expression;
  const truth = isBool(type) ? truthOf(expression) : undefined;
  return truth === undefined
    ? { kind: 'convert', position, type, operand: expression }
    : numeric(position, type, truth);
}

function convertConstant(operand: Constant, from: ScalarType, type: ScalarType): bigint {
  const { value } = operand;
  if (isBool(type)) return truthOf(operand) ? 1n : 0n;
  if (type.kind === 'float') {
    if (from.ir === type.ir) return value;
    return fold(from.kind === 'float' ? Op.FExt : Op.SToF, type.ir, from.ir, value) ?? 0n;
  }
  if (from.kind !== 'float') return wrap(type, from.kind === 'pointer' ? BigInt.asIntN(from.bits, value) : value);
  const isSigned = type.kind === 'integer' && type.isSigned;
  const whole = fold(isSigned ? Op.FToS : Op.FToU, type.ir, from.ir, value);
  if (whole !== undefined) return wrap(type, whole);
  // Out of range, the result is undefined; gcc's is the nearest bound.
  if (fold(Op.FEq, type.ir, from.ir, value, value) === 0n) return 0n;
  const least = isSigned ? -1n << BigInt(type.bits - 1) : 0n;
  return value >> BigInt(from.bits - 1) ? least : wrap(type, least - 1n);
}

/** The same value, but not an lvalue, and of exactly this type. */
export function asValue(expression: Expression, type: CType, position = expression.position): Expression {
  const converted = convert(expression, type);
  if (converted.kind === 'constant') return constant(position, type, converted.value);
  if (converted.kind === 'invalid' || converted !== expression) return converted;
  return { kind: 'convert', position, type, operand: expression };
}

export function unary(position: Position, operator: Token, type: CType, operand: Expression): Expression {
  if (operator === Token.Bang) {
    const truth = truthOf(operand);
    if (truth !== undefined) return numeric(position, type, !truth);
  } else if (operand.kind === 'constant' && type.kind === 'float') {
    return constant(position, type, operand.value ^ (1n << BigInt(type.bits - 1)));
  } else if (operand.kind === 'constant' && type.kind === 'integer') {
    return constant(position, type, wrap(type, operator === Token.Minus ? -operand.value : ~operand.value));
  }
  return { kind: 'unary', position, type, operator, operand };
}

export function binary(
  position: Position,
  operator: Token,
  type: CType,
  left: Expression,
  right: Expression,
): Expression {
  if (left.kind === 'constant' && right.kind === 'constant') {
    const value = foldBinary(operator, type, left, right.value);
    if (value !== undefined) return constant(position, type, value);
  }
  return { kind: 'binary', position, type, operator, left, right };
}

function foldBinary(operator: Token, type: CType, left: Constant, right: bigint): bigint | undefined {
  if (left.type.kind === 'float') {
    return fold(FLOAT_OPERATIONS[operator] ?? Op.Removed, type.ir, left.type.ir, left.value, right);
  }
  if (type.kind !== 'integer' || (right === 0n && (operator === Token.Slash || operator === Token.Percent)))
    return undefined;
  const isShift = operator === Token.ShiftLeft || operator === Token.ShiftRight;
  const result = applyExactly(operator, left.value, isShift && (right < 0n || right > 128n) ? 128n : right);
  return typeof result === 'boolean' ? (result ? 1n : 0n) : wrap(type, result);
}

/** `&&` or `||`. A chain of one operator becomes one list. */
export function logical(
  position: Position,
  operator: Token,
  type: CType,
  left: Expression,
  right: Expression,
): Expression {
  const decides = operator === Token.Or;
  const first = truthOf(left);
  if (first === decides) return numeric(position, type, decides);
  const second = first === undefined ? undefined : truthOf(right);
  if (second !== undefined) return numeric(position, type, second);
  if (left.kind !== 'logical' || left.operator !== operator) {
    return { kind: 'logical', position, type, operator, operands: [left, right] };
  }
  left.operands.push(right);
  return left;
}

export function choice(condition: Expression, value: Expression, otherwise: Expression): Expression {
  const truth = truthOf(condition);
  if (truth !== undefined) return truth ? value : otherwise;
  return {
    kind: 'conditional',
    position: condition.position,
    type: value.type,
    arms: [{ condition, value }],
    otherwise,
  };
}

/** Evaluates the effects, and then gives the value. */
export function sequence(effects: readonly Expression[], value: Expression): Expression {
  const kept = effects.filter(({ kind }) => kind !== 'constant');
  if (kept.length === 0) return value;
  return { kind: 'sequence', position: value.position, type: value.type, operands: [...kept, value] };
}

export function shared(operand: Expression): Expression {
  const { kind, position, type } = operand;
  return kind === 'constant' || kind === 'invalid' ? operand : { kind: 'shared', position, type, operand };
}

export function dereference(position: Position, type: CType, operand: Expression): Expression {
  return { kind: 'dereference', position, type, operand };
}

/** An address that is only a number is folded, so that `&((T *)0)->field` is a constant. */
export function addressOf(position: Position, type: PointerType, operand: Expression): Expression {
  let offset = 0;
  let base = operand;
  for (; base.kind === 'member'; base = base.base) offset += base.field.offset;
  if (base.kind === 'dereference' && base.operand.kind === 'constant') {
    return constant(position, type, wrap(type, base.operand.value + BigInt(offset)));
  }
  return { kind: 'address', position, type, operand };
}

/** Pointer arithmetic. `index` may have any integer type. */
export function offset(
  types: TargetTypes,
  position: Position,
  type: PointerType,
  base: Expression,
  by: Expression,
): Expression {
  const index = convert(by, types.difference);
  const stride = sizeExpression(types.difference, position, type.target);
  if (base.kind === 'constant' && index.kind === 'constant' && stride.kind === 'constant') {
    return constant(position, type, wrap(type, base.value + index.value * stride.value));
  }
  return { kind: 'offset', position, type, base, index, stride };
}

/** The size of a type, which for a variable-length array is not a constant. */
export function sizeExpression(as: IntegerType, position: Position, type: CType): Expression {
  if (type.kind !== 'array' || !hasVariableSize(type)) return constant(position, as, BigInt(sizeOf(type)));
  const { variableLength: length } = type;
  const count: Expression = length
    ? { kind: 'length', position, type: as, length }
    : numeric(position, as, type.length ?? 0);
  return binary(position, Token.Star, as, count, sizeExpression(as, position, type.element));
}

/** A builtin that is one operation of the IR. */
export function operation(position: Position, op: Op, type: CType, args: readonly Expression[]): Expression {
  const [first, second = first] = args;
  if (first?.kind === 'constant' && second.kind === 'constant' && args.length <= 2 && isScalar(type)) {
    const signed = ({ type, value }: Constant): bigint =>
      type.kind === 'float' ? value : BigInt.asIntN(bitsOf(type.ir), value);
    const value = fold(op, type.ir, first.type.ir, signed(first), signed(second));
    if (value !== undefined) return constant(position, type, type.kind === 'float' ? value : wrap(type, value));
  }
  return { kind: 'operation', position, type, op, args };
}

export function isLvalue(expression: Expression): boolean {
  let base = expression;
  while (base.kind === 'member') base = base.base;
  return (
    base.kind === 'entity' || base.kind === 'dereference' || base.kind === 'string' || base.kind === 'compound-literal'
  );
}
