/** The unary and binary operators (C11 6.5.3, 6.5.5 to 6.5.14, 6.5.17). */

import type * as syntax from '../parse/syntax.ts';
import { applyExactly } from '../source/operators.ts';
import type { Position } from '../source/source-map.ts';
import { punctuatorText, Token } from '../source/tokens.ts';
import { areCompatibleUnqualified } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import {
  type CType,
  complexPartOf,
  isArithmetic,
  isComplete,
  mixesComplex,
  type PointerType,
  sizeOf,
  unqualified,
} from '../types/types.ts';
import { increment } from './assignments.ts';
import type { Checker } from './checker.ts';
import { complexBinary, complexUnary } from './complex-operators.ts';
import { literalAt } from './constants.ts';
import { isNullPointerConstant, noteAddressTaken, operandFor, promote, promotedType } from './conversions.ts';
import { expression, requireScalar, rvalue } from './expressions.ts';
import {
  addressOf,
  asValue,
  binary,
  convert,
  dereference,
  isComparison,
  isLvalue,
  logical,
  numeric,
  offset,
  sequence,
  shared,
  sizeExpression,
  truthOf,
  unary,
} from './nodes.ts';
import type { Expression } from './tree.ts';
import { selectLane, vectorBinary, vectorUnary } from './vector-operators.ts';

/** A chain such as `a + b + c` can be any length. Cutting it every so many operators keeps the tree shallow. */
const STEP_LENGTH = 8;

export function binaryChain(checker: Checker, last: syntax.Binary): Expression {
  if (last.left.kind !== 'binary') return applyWritten(checker, last, rvalue(checker, last.left));
  const chain: syntax.Binary[] = [];
  let first: syntax.Expression = last;
  for (; first.kind === 'binary'; first = first.left) chain.push(first);
  const steps: Expression[] = [];
  let value = rvalue(checker, first);
  let depth = 0;
  for (let index = chain.length - 1; index >= 0; index--) {
    const isNested = value.kind === 'binary' || value.kind === 'offset' || value.kind === 'convert';
    if (isNested && ++depth % STEP_LENGTH === 0) {
      value = shared(value);
      steps.push(value);
    }
    value = applyWritten(checker, chain[index], value);
  }
  return steps.length > 0 ? sequence(steps, value) : value;
}

function applyWritten(
  checker: Checker,
  { operator, position, right: written }: syntax.Binary,
  left: Expression,
): Expression {
  if (operator === Token.Comma) {
    const right = rvalue(checker, written);
    const operands = left.kind === 'sequence' ? left.operands : [left];
    operands.push(right);
    return { kind: 'sequence', position, type: unqualified(right.type), operands };
  }
  if (operator !== Token.And && operator !== Token.Or)
    return applyBinary(checker, position, operator, left, rvalue(checker, written));
  const skips = Number(truthOf(left) === (operator === Token.Or));
  const first = requireScalar(checker, left);
  checker.unevaluatedDepth += skips;
  const second = requireScalar(checker, rvalue(checker, written));
  checker.unevaluatedDepth -= skips;
  if (first.type.kind === 'invalid' || second.type.kind === 'invalid') return checker.invalid(position);
  return logical(position, operator, checker.types.int, first, second);
}

/** Any binary operator that always evaluates both operands, which are values. */
export function applyBinary(
  checker: Checker,
  position: Position,
  operator: Token,
  left: Expression,
  right: Expression,
): Expression {
  const [first, second] = [left.type, right.type];
  let result: Expression | undefined;
  if (isArithmetic(first) && isArithmetic(second)) result = arithmetic(checker, position, operator, left, right);
  else if (first.kind === 'invalid' || second.kind === 'invalid') return checker.invalid(position);
  else if (mixesComplex(first, second)) result = complexBinary(checker, position, operator, left, right);
  else if (first.kind === 'vector' || second.kind === 'vector')
    result = vectorBinary(checker, position, operator, left, right);
  else if (isComparison(operator)) result = comparePointers(checker, position, operator, left, right);
  else if (
    first.kind === 'pointer' &&
    second.kind === 'integer' &&
    (operator === Token.Plus || operator === Token.Minus)
  ) {
    const { difference } = checker.types;
    const index = operator === Token.Plus ? right : unary(position, operator, difference, convert(right, difference));
    result = move(checker, position, first, left, index);
  } else if (second.kind === 'pointer' && first.kind === 'integer' && operator === Token.Plus) {
    result = move(checker, position, second, right, left);
  } else if (first.kind === 'pointer' && second.kind === 'pointer' && operator === Token.Minus) {
    if (areCompatibleUnqualified(first.target, second.target)) result = distance(checker, position, first, left, right);
  }
  if (result) return result;
  const message = `invalid operands to '${punctuatorText(operator)}': ${describe(first)} and ${describe(second)}`;
  return checker.reject(position, 'invalid-operand', message);
}

/** The type that the usual arithmetic conversions give two arithmetic values. */
export function commonType(checker: Checker, left: Expression, right: Expression): CType {
  const first = promotedType(checker, left);
  const second = promotedType(checker, right);
  return isArithmetic(first) && isArithmetic(second) ? checker.types.common(first, second) : checker.types.invalid;
}

function arithmetic(
  checker: Checker,
  position: Position,
  operator: Token,
  left: Expression,
  right: Expression,
): Expression | undefined {
  const takesFloats = isComparison(operator) || (operator <= Token.Minus && operator !== Token.Percent);
  if (!takesFloats && (left.type.kind === 'float' || right.type.kind === 'float')) return undefined;
  if (operator === Token.ShiftLeft || operator === Token.ShiftRight) {
    const type = promotedType(checker, left);
    if (right.kind === 'constant' && type.kind === 'integer' && (right.value < 0n || right.value >= type.bits)) {
      checker.runtimeWarning(position, 'shift-count', `cannot shift ${describe(type)} by ${right.value} bits`);
    }
    return binary(position, operator, type, convert(left, type), promote(checker, right));
  }
  const type = commonType(checker, left, right);
  const first = convert(operandFor(checker, left, type), type);
  const second = convert(operandFor(checker, right, type), type);
  if (isComparison(operator)) return binary(position, operator, checker.types.int, first, second);
  const result = binary(position, operator, type, first, second);
  if (second.kind !== 'constant' || type.kind !== 'integer') return result;
  if (second.value === 0n && (operator === Token.Slash || operator === Token.Percent)) {
    checker.runtimeWarning(position, 'division-by-zero', 'division by zero');
  } else if (type.isSigned && first.kind === 'constant' && result.kind === 'constant') {
    if (applyExactly(operator, first.value, second.value) !== result.value) {
      checker.runtimeWarning(position, 'overflow', `this overflows ${describe(type)}, and gives ${result.value}`);
    }
  }
  return result;
}

/** GNU C also steps over `void` and functions, by one unit. */
function canStepOver(checker: Checker, position: Position, { target }: PointerType): boolean {
  if (isComplete(target)) return true;
  if (target.kind === 'void' || target.kind === 'function') {
    checker.extension(position, `ISO C has no arithmetic on a pointer to ${describe(target)}`);
    return true;
  }
  checker.error(position, 'incomplete-type', `arithmetic on a pointer to the incomplete type ${describe(target)}`);
  return false;
}

function move(
  checker: Checker,
  position: Position,
  type: PointerType,
  base: Expression,
  index: Expression,
): Expression {
  return canStepOver(checker, position, type)
    ? offset(checker.types, position, unqualified(type), base, index)
    : checker.invalid(position);
}

function distance(
  checker: Checker,
  position: Position,
  type: PointerType,
  left: Expression,
  right: Expression,
): Expression {
  if (!canStepOver(checker, position, type)) return checker.invalid(position);
  const { difference, int, size } = checker.types;
  const units = convert(binary(position, Token.Minus, size, convert(left, size), convert(right, size)), difference);
  const stride = sizeExpression(difference, position, type.target);
  if (stride.kind !== 'constant') return binary(position, Token.Slash, difference, units, stride);
  if (stride.value === 0n)
    return checker.reject(position, 'invalid-operand', `${describe(type.target)} has no size to divide by`);
  // The division is exact, so a shift does it even for a negative distance.
  const power = Math.log2(sizeOf(type.target));
  if (power === 0) return units;
  if (!Number.isInteger(power) || checker.isInStaticInitializer)
    return binary(position, Token.Slash, difference, units, stride);
  return binary(position, Token.ShiftRight, difference, units, numeric(position, int, power));
}

function comparePointers(
  checker: Checker,
  position: Position,
  operator: Token,
  left: Expression,
  right: Expression,
): Expression | undefined {
  const [first, second] = [left.type, right.type];
  const isEquality = operator >= Token.Equal;
  if (first.kind === 'pointer' && second.kind === 'pointer') {
    const hasVoid = first.target.kind === 'void' || second.target.kind === 'void';
    if (!(hasVoid && isEquality) && !areCompatibleUnqualified(first.target, second.target)) {
      const message = `comparing pointers of different types: ${describe(first)} and ${describe(second)}`;
      checker.warning(position, 'compare-distinct-pointer-types', message);
    } else if (first.target.kind === 'function' || second.target.kind === 'function') {
      const isAllowed = isEquality && (!hasVoid || isNullPointerConstant(left) || isNullPointerConstant(right));
      if (!isAllowed) checker.extension(position, 'ISO C does not allow this comparison of a function pointer');
    }
    if (
      position > 0 &&
      (literalAt(left) ?? literalAt(right)) &&
      left.kind !== 'constant' &&
      right.kind !== 'constant'
    ) {
      checker.runtimeWarning(position, 'string-compare', "this compares the strings' addresses", {
        message: 'strcmp compares their text',
      });
    }
    return binary(position, operator, checker.types.int, left, right);
  }
  const [pointer, other] = first.kind === 'pointer' ? [first, right] : [second, left];
  if (pointer.kind !== 'pointer' || other.type.kind !== 'integer') return undefined;
  if (!isNullPointerConstant(other)) {
    checker.warning(
      position,
      'pointer-integer-compare',
      `comparing a pointer with an integer: ${describe(first)} and ${describe(second)}`,
    );
  } else if (!isEquality) checker.extension(position, 'ISO C does not order a pointer and zero');
  return binary(position, operator, checker.types.int, convert(left, pointer), convert(right, pointer));
}

export function subscript(checker: Checker, position: Position, left: Expression, right: Expression): Expression {
  const [base, index] = right.type.kind === 'pointer' && left.type.kind !== 'pointer' ? [right, left] : [left, right];
  const { type } = base;
  if (type.kind === 'invalid' || index.type.kind === 'invalid') return checker.invalid(position);
  if (type.kind !== 'vector' && (type.kind !== 'pointer' || type.target.kind === 'function')) {
    return checker.reject(
      position,
      'invalid-operand',
      `${describe(type)} is not an array or a pointer to an object, so it has no elements`,
    );
  }
  if (index.type.kind !== 'integer') {
    return checker.reject(
      index.position,
      'invalid-operand',
      `an index must be an integer, not ${describe(index.type)}`,
    );
  }
  if (type.kind === 'vector') return selectLane(checker, position, base, type, index);
  const address = move(checker, position, type, base, index);
  return address.kind === 'invalid' ? address : dereference(position, type.target, address);
}

export function prefix(checker: Checker, position: Position, operator: Token, written: syntax.Expression): Expression {
  if (operator === Token.Ampersand) return takeAddress(checker, position, expression(checker, written));
  if (operator === Token.Increment || operator === Token.Decrement) {
    return increment(checker, position, operator, expression(checker, written), false);
  }
  const operand = rvalue(checker, written);
  const { type } = operand;
  if (type.kind === 'invalid') return operand;
  if (operator === Token.Star) {
    if (type.kind === 'pointer') return dereference(position, type.target, operand);
    return checker.reject(position, 'invalid-operand', `unary '*' needs a pointer, not ${describe(type)}`);
  }
  if (type.kind === 'record' && complexPartOf(type))
    return complexUnary(checker, position, operator, unqualified(type), operand);
  const onLanes = type.kind === 'vector' && vectorUnary(checker, position, operator, unqualified(type), operand);
  if (onLanes) return onLanes;
  if (
    type.kind === 'integer' ||
    (type.kind === 'float' && operator !== Token.Tilde) ||
    (type.kind === 'pointer' && operator === Token.Bang)
  ) {
    if (operator === Token.Bang) return unary(position, operator, checker.types.int, operand);
    const promoted = promotedType(checker, operand);
    return operator === Token.Plus
      ? asValue(operand, promoted)
      : unary(position, operator, promoted, convert(operand, promoted));
  }
  return checker.reject(
    position,
    'invalid-operand',
    `invalid operand to unary '${punctuatorText(operator)}': ${describe(type)}`,
  );
}

export function takeAddress(checker: Checker, position: Position, operand: Expression): Expression {
  if (operand.type.kind === 'invalid') return checker.invalid(position);
  if (!isLvalue(operand))
    return checker.reject(
      position,
      'not-an-lvalue',
      `cannot take the address of a temporary ${describe(operand.type)}`,
    );
  if (operand.kind === 'member' && operand.field.bitField)
    return checker.reject(position, 'invalid-operand', 'cannot take the address of a bit-field');
  noteAddressTaken(checker, operand);
  return addressOf(position, checker.types.pointerTo(operand.type), operand);
}
