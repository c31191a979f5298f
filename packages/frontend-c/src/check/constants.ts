/** Constant expressions (C11 6.6). Arithmetic is folded as the tree is made, so only addresses are left to work out. */

import type * as syntax from '../parse/syntax.ts';
import { Token } from '../source/tokens.ts';
import { describe } from '../types/describe.ts';
import { isBool, isScalar } from '../types/types.ts';
import type { Checker } from './checker.ts';
import { rvalue } from './expressions.ts';
import { truthOf } from './nodes.ts';
import { type Constant, Entity, type Expression, type StringData } from './tree.ts';

/** A number that the linker can supply: `offset`, plus the address of `base` if there is one. */
export interface LinkConstant {
  readonly base: Entity | StringData | undefined;
  readonly offset: bigint;
}

/** Gives `undefined` after reporting an error. `what` names the place, as in "the width of a bit-field". */
export function integerConstant(checker: Checker, written: syntax.Expression, what: string): Constant | undefined {
  checker.constantDepth++;
  const value = rvalue(checker, written);
  checker.constantDepth--;
  if (value.type.kind === 'invalid') return undefined;
  if (value.type.kind !== 'integer') {
    checker.error(value.position, 'not-constant', `${what} must be an integer, not ${describe(value.type)}`);
  } else if (value.kind === 'constant') return value;
  else {
    const isVariable = value.kind === 'entity' && value.entity.constant;
    const remark = isVariable
      ? { message: "in C a 'const' variable is not a constant; use 'enum' or #define" }
      : undefined;
    checker.error(value.position, 'not-constant', `${what} must be a constant`, remark);
  }
  return undefined;
}

/** The value of an integer or pointer expression, if it is known by the time that the program is linked. */
export function linkConstant(expression: Expression): LinkConstant | undefined {
  switch (expression.kind) {
    case 'constant':
      return { base: undefined, offset: expression.value };
    case 'address':
      return addressConstant(expression.operand);
    case 'shared':
      return linkConstant(expression.operand);
    case 'convert': {
      const { type, operand } = expression;
      if (!isScalar(type) || !isScalar(operand.type) || type.kind === 'float' || operand.type.kind === 'float')
        return undefined;
      if (isBool(type)) return truthConstant(operand, true);
      const inner = linkConstant(operand);
      return type.bits === operand.type.bits || (inner && !inner.base) ? inner : undefined;
    }
    case 'offset': {
      const { base, index, stride } = expression;
      const count = linkConstant(index);
      return stride.kind === 'constant' && count && !count.base
        ? moved(linkConstant(base), count.offset * stride.value)
        : undefined;
    }
    case 'unary':
      return expression.operator === Token.Bang ? truthConstant(expression.operand, false) : undefined;
    case 'binary':
      return combine(expression.operator, linkConstant(expression.left), linkConstant(expression.right));
    case 'conditional': {
      const open = expression.arms.find(({ condition }) => linkTruth(condition) !== false);
      if (open && !linkTruth(open.condition)) return undefined;
      return linkConstant(open?.value ?? expression.otherwise);
    }
    default:
      return undefined;
  }
}

/** An address in something that this file defines is not null. What it only declares may yet be made weak by a pragma. */
function linkTruth(expression: Expression): boolean | undefined {
  const known = truthOf(expression);
  if (known !== undefined || expression.type.kind === 'float') return known;
  const value = linkConstant(expression);
  if (!value?.base) return value && value.offset !== 0n;
  return value.base instanceof Entity && value.base.state === 'declared' ? undefined : true;
}

/** 1 if an expression's truth is as `wanted`, and otherwise 0. */
function truthConstant(expression: Expression, wanted: boolean): LinkConstant | undefined {
  const truth = linkTruth(expression);
  return truth === undefined ? undefined : { base: undefined, offset: BigInt(truth === wanted) };
}

function combine(
  operator: Token,
  left: LinkConstant | undefined,
  right: LinkConstant | undefined,
): LinkConstant | undefined {
  if (!left || !right) return undefined;
  if (operator === Token.Plus)
    return left.base && right.base ? undefined : { base: left.base ?? right.base, offset: left.offset + right.offset };
  if (operator === Token.Minus && left.base === right.base)
    return { base: undefined, offset: left.offset - right.offset };
  if (right.base) return undefined;
  if (operator === Token.Minus) return moved(left, -right.offset);
  if (left.base) return undefined;
  if (operator === Token.Star) return { base: undefined, offset: left.offset * right.offset };
  return operator === Token.Slash && right.offset ? { base: undefined, offset: left.offset / right.offset } : undefined;
}

function moved(constant: LinkConstant | undefined, by: bigint): LinkConstant | undefined {
  return constant && { base: constant.base, offset: constant.offset + by };
}

function addressConstant(lvalue: Expression): LinkConstant | undefined {
  switch (lvalue.kind) {
    case 'entity':
      return lvalue.entity.isStatic ? { base: lvalue.entity, offset: 0n } : undefined;
    case 'string':
      return { base: lvalue.text, offset: 0n };
    case 'member':
      return moved(addressConstant(lvalue.base), BigInt(lvalue.field.offset));
    case 'dereference':
      return linkConstant(lvalue.operand);
    default:
      return undefined;
  }
}

/** The string literal that a pointer is the start of. */
export function literalAt(pointer: Expression): StringData | undefined {
  let inner = pointer;
  while (inner.kind === 'convert') inner = inner.operand;
  return inner.kind === 'address' && inner.operand.kind === 'string' ? inner.operand.text : undefined;
}
