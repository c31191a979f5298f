/** Assignment, compound assignment, `++` and `--` (C11 6.5.16, 6.5.2.4, 6.5.3.1). */

import type * as syntax from '../parse/syntax.ts';
import type { Position } from '../source/source-map.ts';
import { Token } from '../source/tokens.ts';
import { describe } from '../types/describe.ts';
import { isComplete, isConst, isScalar, unqualified } from '../types/types.ts';
import type { Checker } from './checker.ts';
import { convertImplicitly, promotedType } from './conversions.ts';
import { declaredHere, expression, rvalue } from './expressions.ts';
import { constant, convert, isLvalue, shared } from './nodes.ts';
import { applyBinary } from './operators.ts';
import type { Expression } from './tree.ts';

export function assignment(
  checker: Checker,
  { operator, position, target: left, value: right }: syntax.Assignment,
): Expression {
  const target = expression(checker, left);
  const value = rvalue(checker, right);
  if (!isModifiable(checker, position, target)) return checker.invalid(position);
  if (operator !== Token.Assign)
    return update(checker, position, operator - Token.StarAssign + Token.Star, target, value, false);
  if (target.kind === 'entity') target.entity.mayBeWritten = true;
  const type = unqualified(target.type);
  return { kind: 'assignment', position, type, target, value: convertImplicitly(checker, value, type, 'assignment') };
}

export function increment(
  checker: Checker,
  position: Position,
  operator: Token,
  target: Expression,
  isPostfix: boolean,
): Expression {
  if (!isModifiable(checker, position, target)) return checker.invalid(position);
  const isUp = operator === Token.Increment;
  if (!isScalar(target.type) && target.type.kind !== 'vector') {
    return checker.reject(
      position,
      'invalid-operand',
      `cannot ${isUp ? 'increment' : 'decrement'} ${describe(target.type)}`,
    );
  }
  return update(
    checker,
    position,
    isUp ? Token.Plus : Token.Minus,
    target,
    constant(position, checker.types.int, 1n),
    isPostfix,
  );
}

export function update(
  checker: Checker,
  position: Position,
  operator: Token,
  target: Expression,
  by: Expression,
  isPostfix: boolean,
): Expression {
  const type = unqualified(target.type);
  if (target.kind === 'entity') target.entity.isUpdated = true;
  const previous = convert({ kind: 'previous', position, type }, promotedType(checker, target));
  const operand = shared(by);
  const result = applyBinary(checker, position, operator, previous, operand);
  if (result.type.kind === 'pointer' && type.kind !== 'pointer')
    checker.warning(position, 'int-conversion', `this adds a pointer to ${describe(type)}`);
  const value = convertImplicitly(checker, result, type, 'assignment');
  return { kind: 'update', position, type, target, operand: operand === by ? undefined : operand, value, isPostfix };
}

/** Reports why not, if an expression is not a modifiable lvalue (C11 6.3.2.1). */
export function isModifiable(checker: Checker, position: Position, target: Expression): boolean {
  const { type } = target;
  if (type.kind === 'invalid') return false;
  if (!isLvalue(target) || type.kind === 'function') {
    checker.error(position, 'not-an-lvalue', 'this expression cannot be assigned to');
  } else if (type.kind === 'array') {
    checker.error(position, 'not-an-lvalue', `an array (${describe(type)}) cannot be assigned to`, {
      message: 'copy it with memcpy or strcpy',
    });
  } else if (isConst(type) || (type.kind === 'record' && type.record.hasConstField)) {
    const entity = target.kind === 'entity' ? target.entity : undefined;
    const name = entity?.name ?? (target.kind === 'member' ? target.field.text : undefined);
    const why = isConst(type) ? `its type is ${describe(type)}` : `${describe(type)} has a const member`;
    checker.error(
      position,
      'read-only',
      `cannot assign to ${name ? `'${name}'` : 'this object'}: ${why}`,
      entity && declaredHere(entity),
    );
  } else if (!isComplete(type)) {
    checker.error(position, 'incomplete-type', `cannot assign to the incomplete type ${describe(type)}`);
  } else return true;
  return false;
}
