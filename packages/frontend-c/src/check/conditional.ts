/** The conditional operator (C11 6.5.15). */

import type * as syntax from '../parse/syntax.ts';
import type { Position } from '../source/source-map.ts';
import { areCompatibleUnqualified, composite } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import { type CType, isArithmetic, mixesComplex, unqualified, withQualifiers } from '../types/types.ts';
import type { Checker } from './checker.ts';
import { commonComplexType } from './complex-operators.ts';
import { isNullPointerConstant, operandFor } from './conversions.ts';
import { requireScalar, rvalue } from './expressions.ts';
import { asValue, convert, shared, truthOf } from './nodes.ts';
import { commonType } from './operators.ts';
import type { Arm, Expression } from './tree.ts';

export function conditional(checker: Checker, written: syntax.Conditional): Expression {
  const outerDepth = checker.unevaluatedDepth;
  const arms = written.arms.map((arm): Arm => {
    const given = rvalue(checker, arm.condition);
    const tested = arm.value || truthOf(given) ? given : shared(given);
    const condition = requireScalar(checker, tested);
    const truth = truthOf(condition);
    checker.unevaluatedDepth += Number(truth === false);
    const value = arm.value ? rvalue(checker, arm.value) : tested;
    checker.unevaluatedDepth += Number(truth === true) - Number(truth === false);
    return { condition, value };
  });
  let otherwise = rvalue(checker, written.otherwise);
  checker.unevaluatedDepth = outerDepth;

  // The operator groups to the right. Arms of one type are gathered, last first, into one node.
  let gathered: Arm[] = [];
  let type = otherwise.type;
  const rest = (position: Position): Expression =>
    gathered.length === 0 ? otherwise : { kind: 'conditional', position, type, arms: gathered, otherwise };
  for (let index = arms.length - 1; index >= 0; index--) {
    const { condition, value: given } = arms[index];
    const { position } = written.arms[index];
    const common =
      condition.type.kind === 'invalid' ? condition.type : resultType(checker, position, given, rest(position));
    if (common.kind === 'invalid') return checker.invalid(position);
    if (gathered.length === 0 || !areCompatibleUnqualified(common, type)) {
      gathered.reverse();
      otherwise = convert(operandFor(checker, rest(position), common), common);
      gathered = [];
    }
    type = common;
    const value = operandFor(checker, given, type);
    const truth = truthOf(condition);
    if (truth === undefined) gathered.push({ condition, value: convert(value, type) });
    else if (truth) {
      otherwise = convert(value, type);
      gathered = [];
    }
  }
  gathered.reverse();
  return gathered.length > 0 ? rest(written.position) : asValue(otherwise, type);
}

function resultType(checker: Checker, position: Position, left: Expression, right: Expression): CType {
  const { types } = checker;
  const [first, second] = [unqualified(left.type), unqualified(right.type)];
  const both = (): string => `${describe(first)} and ${describe(second)}`;
  if (isArithmetic(first) && isArithmetic(second)) return commonType(checker, left, right);
  if (mixesComplex(first, second)) return commonComplexType(checker, first, second);
  if (first.kind === 'invalid' || second.kind === 'invalid') return types.invalid;
  if (first.kind === 'void' || second.kind === 'void') {
    if (first.kind !== second.kind) checker.extension(position, "ISO C does not let only one side of '?:' be void");
    return types.void;
  }
  if (first.kind === 'record' && areCompatibleUnqualified(first, second)) return first;
  if (
    first.kind === 'vector' &&
    second.kind === 'vector' &&
    first.size === second.size &&
    first.element.ir === second.element.ir
  )
    return first;
  if (first.kind === 'pointer' && isNullPointerConstant(right)) return first;
  if (second.kind === 'pointer' && isNullPointerConstant(left)) return second;
  if (first.kind === 'pointer' && second.kind === 'pointer') {
    const qualifiers = first.target.qualifiers | second.target.qualifiers;
    const isMatch = areCompatibleUnqualified(first.target, second.target);
    if (!isMatch && first.target.kind !== 'void' && second.target.kind !== 'void') {
      checker.warning(
        position,
        'pointer-type-mismatch',
        `the sides of '?:' are pointers of different types: ${both()}`,
      );
    }
    return types.pointerTo(withQualifiers(isMatch ? composite(first.target, second.target) : types.void, qualifiers));
  }
  const [pointer, other] = first.kind === 'pointer' ? [first, second] : [second, first];
  if (pointer.kind !== 'pointer' || other.kind !== 'integer') {
    return checker.rejectType(position, 'incompatible-types', `the sides of '?:' have incompatible types: ${both()}`);
  }
  checker.warning(position, 'int-conversion', `the sides of '?:' are a pointer and an integer: ${both()}`);
  return pointer;
}
