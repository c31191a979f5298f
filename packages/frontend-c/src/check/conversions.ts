/** The conversions that happen without being asked for (C11 6.3, 6.5.16.1), and casts (6.5.4). */

import { floatToNumber } from '@callframe/ir';
import { Qualifier } from '../parse/syntax.ts';
import type { Remark } from '../source/reporter.ts';
import type { Position } from '../source/source-map.ts';
import type { WarningName } from '../source/warning-names.ts';
import { areCompatibleUnqualified } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import {
  type CType,
  isArithmetic,
  isBool,
  isComplete,
  isScalar,
  isVolatile,
  mixesComplex,
  type PointerType,
  type RecordType,
  unqualified,
  wrap,
} from '../types/types.ts';
import type { Checker } from './checker.ts';
import { linkConstant } from './constants.ts';
import { declaredHere } from './expressions.ts';
import { addressOf, asValue, constant, convert } from './nodes.ts';
import { Entity, type Expression } from './tree.ts';
import { convertsImplicitly, vectorCast } from './vector-operators.ts';

/** An operand as a value: arrays and functions become pointers (C11 6.3.2.1). Its type may still have qualifiers. */
export function decay(checker: Checker, expression: Expression): Expression {
  const { type, position } = expression;
  switch (type.kind) {
    case 'array':
      noteAddressTaken(checker, expression);
      return addressOf(position, checker.types.pointerTo(type.element), expression);
    case 'function':
      return addressOf(position, checker.types.pointerTo(type), expression);
    case 'record':
      if (type.record.unsupported) return checker.reject(position, 'unsupported', type.record.unsupported);
      return isComplete(type)
        ? expression
        : checker.reject(position, 'incomplete-type', `${describe(type)} is incomplete here`);
    default:
      return type.qualifiers !== 0 || checker.isInStaticInitializer ? knownValue(checker, expression) : expression;
  }
}

/** Folds a `constexpr` object and, as gcc does in a static initialiser, a `const` scalar or a character of a literal. */
function knownValue(checker: Checker, expression: Expression): Expression {
  const { position, type } = expression;
  if (expression.kind === 'entity') {
    const { constant: known, isConstexpr } = expression.entity;
    const counts = known && (isConstexpr || checker.isInStaticInitializer) && !isVolatile(type);
    return counts ? constant(position, unqualified(type), known.value) : expression;
  }
  if (expression.kind !== 'dereference' || !checker.isInStaticInitializer || type.kind !== 'integer') return expression;
  const place = linkConstant(expression.operand);
  if (!place?.base || place.base instanceof Entity || place.base.type.element.ir !== type.ir) return expression;
  const { units } = place.base;
  const index = Number(place.offset) / type.size;
  return index === units.length || index in units
    ? constant(position, type, wrap(type, BigInt(units[index] ?? 0)))
    : expression;
}

/** Notes that the program takes an object's address, which it may not do of a `register` variable. */
export function noteAddressTaken(checker: Checker, lvalue: Expression): void {
  let base = lvalue;
  while (base.kind === 'member') base = base.base;
  if (base.kind !== 'entity') return;
  base.entity.mayBeWritten = true;
  base.entity.isAddressTaken ||= checker.unevaluatedDepth === 0;
  if (!base.entity.isRegister || checker.unevaluatedDepth > 0) return;
  checker.error(
    lvalue.position,
    'invalid-operand',
    `cannot take the address of the register variable '${base.entity.name}'`,
  );
}

/** The width of the bit-field that an expression's value comes from. */
function bitFieldWidth(expression: Expression): number | undefined {
  switch (expression.kind) {
    case 'member':
      return expression.field.bitField?.width;
    case 'assignment':
    case 'update':
      return bitFieldWidth(expression.target);
    case 'sequence':
      return bitFieldWidth(expression.operands[expression.operands.length - 1]);
    case 'shared':
      return bitFieldWidth(expression.operand);
    default:
      return undefined;
  }
}

/** The type of a value after the integer promotions. */
export function promotedType({ types }: Checker, value: Expression): CType {
  const { type } = value;
  if (type.kind !== 'integer') return unqualified(type);
  const width = bitFieldWidth(value);
  return width === undefined ? types.promoted(type) : types.promotedBitField(type, width);
}

export function promote(checker: Checker, value: Expression): Expression {
  return value.type.kind === 'integer' ? convert(value, promotedType(checker, value)) : value;
}

/**
 * The operand of a conversion to `type`, or of arithmetic in that type. Where the program may change the rounding mode
 * or test the exception flags, a float constant is wrapped in a node that is not folded (C11 F.8.4).
 */
export function operandFor(checker: Checker, value: Expression, type: CType): Expression {
  if (!checker.function?.hasStrictFloats || value.kind !== 'constant') return value;
  const { position, type: from } = value;
  const mustFold = checker.isInStaticInitializer || checker.constantDepth > 0;
  if (mustFold || (from.kind !== 'float' && type.kind !== 'float')) return value;
  return { kind: 'convert', position, type: from, operand: value };
}

/** C11 6.3.2.3p3 */
export function isNullPointerConstant(expression: Expression): boolean {
  if (expression.kind !== 'constant' || expression.value !== 0n) return false;
  const { type } = expression;
  return (
    type.kind === 'integer' || (type.kind === 'pointer' && type.target.kind === 'void' && type.target.qualifiers === 0)
  );
}

/** Where a value is converted as if by assignment. A number is that of an argument, counting from 1. */
export type Purpose = 'assignment' | 'initialization' | 'return' | number;

function phrase(purpose: Purpose, from: CType, to: CType): string {
  const [source, target] = [describe(from), describe(to)];
  if (purpose === 'assignment') return `assigning to ${target} from ${source}`;
  if (purpose === 'initialization') return `initializing ${target} with ${source}`;
  if (purpose === 'return') return `returning ${source} from a function whose result is ${target}`;
  return `passing ${source} as argument ${purpose}, whose type is ${target}`;
}

/** Converts a value as if by assignment. As in gcc, mixing up pointers and integers draws only a warning. */
export function convertImplicitly(
  checker: Checker,
  value: Expression,
  target: CType,
  purpose: Purpose,
  callee?: Entity,
): Expression {
  const type = unqualified(target);
  const from = value.type;
  if (from === type) return value;
  const { position } = value;
  if (isArithmetic(type) && isArithmetic(from)) {
    const converted = convert(operandFor(checker, value, type), type);
    if (value.kind === 'constant' && converted.kind === 'constant') checkFit(checker, value, converted.value, type);
    return converted;
  }
  if (mixesComplex(from, type)) return convert(value, type);
  if (from.kind === 'vector' && type.kind === 'vector' && convertsImplicitly(from, type))
    return vectorCast(checker, position, value, type);
  if (type.kind === 'pointer' && from.kind === 'pointer') {
    const problem = isNullPointerConstant(value) ? undefined : pointerProblem(from, type);
    if (problem)
      checker.warning(
        position,
        problem.code,
        `${phrase(purpose, from, type)} ${problem.text}`,
        callee && declaredHere(callee),
      );
    return convert(value, type);
  }
  if (type.kind === 'pointer' ? from.kind === 'integer' : type.kind === 'integer' && from.kind === 'pointer') {
    if (!isBool(type) && (from.kind === 'pointer' || !isNullPointerConstant(value))) {
      const what = from.kind === 'pointer' ? 'an integer from a pointer' : 'a pointer from an integer';
      checker.warning(
        position,
        'int-conversion',
        `${phrase(purpose, from, type)} makes ${what} without a cast`,
        hint(from, type, callee),
      );
    }
    return convert(value, type);
  }
  if (areCompatibleUnqualified(from, type) && from.kind !== 'void') return convert(value, type);
  const wrapped =
    typeof purpose === 'number' && type.kind === 'record' && type.record.isTransparent && intoUnion(value, type, true);
  if (wrapped) return wrapped;
  if (type.kind === 'record' && type.record.unsupported)
    return checker.reject(position, 'unsupported', type.record.unsupported);
  return checker.reject(
    position,
    'incompatible-types',
    `incompatible types: ${phrase(purpose, from, type)}`,
    hint(from, type, callee),
  );
}

function hint(from: CType, to: CType, callee: Entity | undefined): Remark | undefined {
  if (to.kind === 'pointer' && areCompatibleUnqualified(to.target, from))
    return { message: "take its address with '&'" };
  if (from.kind === 'pointer' && areCompatibleUnqualified(from.target, to))
    return { message: "dereference it with '*'" };
  return callee && declaredHere(callee);
}

function checkFit(
  checker: Checker,
  { position, type: from, value }: Expression & { value: bigint },
  result: bigint,
  type: CType,
): void {
  if (type.kind !== 'integer' || isBool(type) || (from.kind === 'integer' && result === value)) return;
  const shown = from.kind === 'float' ? floatToNumber(from.ir, value) : value;
  const fits =
    from.kind === 'float'
      ? shown === Number(result)
      : value === BigInt.asIntN(type.bits, value) || value === BigInt.asUintN(type.bits, value);
  if (fits) return;
  const message = `converting ${describe(from)} to ${describe(type)} changes the value from ${shown} to ${result}`;
  checker.runtimeWarning(position, 'constant-conversion', message);
}

function pointerProblem(
  { target: from }: PointerType,
  { target: to }: PointerType,
): { code: WarningName; text: string } | undefined {
  if (from.kind !== 'void' && to.kind !== 'void' && !areCompatibleUnqualified(from, to)) {
    if (from.kind === 'integer' && to.kind === 'integer' && from.rank === to.rank) {
      return { code: 'pointer-sign', text: 'mixes pointers to integers that differ in sign' };
    }
    const isConvention = from.kind === 'function' && to.kind === 'function' && from.convention !== to.convention;
    return {
      code: 'incompatible-pointer-types',
      text: isConvention ? 'mixes calling conventions' : 'mixes incompatible pointer types',
    };
  }
  if ((from.qualifiers ^ to.qualifiers) & Qualifier.Atomic && from.kind !== 'void' && to.kind !== 'void')
    return { code: 'incompatible-pointer-types', text: 'mixes pointers to atomic and plain types' };
  if (from.qualifiers & ~to.qualifiers && from.kind !== 'function')
    return { code: 'discarded-qualifiers', text: 'discards qualifiers' };
  const mixesCode = (from.kind === 'function') !== (to.kind === 'function');
  return mixesCode ? { code: 'pedantic', text: "converts between a function pointer and 'void *'" } : undefined;
}

/** GNU C: a union whose field of the value's type holds the value. */
function intoUnion(value: Expression, type: RecordType, isLenient: boolean): Expression | undefined {
  const from = value.type;
  const fits = (to: CType): boolean =>
    areCompatibleUnqualified(from, to) ||
    (isLenient &&
      to.kind === 'pointer' &&
      (isNullPointerConstant(value) || (from.kind === 'pointer' && !pointerProblem(from, to))));
  const field = type.record.fields.find((candidate) => !candidate.bitField && fits(candidate.type));
  if (!field) return undefined;
  const { position } = value;
  const part = { offset: 0, type: field.type, bitField: undefined, value: convert(value, unqualified(field.type)) };
  const entity = new Entity(undefined, type, position, false);
  return { kind: 'compound-literal', position, type, entity, initializer: { parts: [part], isOutOfOrder: false } };
}

export function cast(checker: Checker, position: Position, value: Expression, target: CType): Expression {
  const type = unqualified(target);
  const from = value.type;
  if (type.kind === 'invalid' || from.kind === 'invalid') return checker.invalid(position);
  if (type.kind === 'void') return { kind: 'convert', position, type, operand: value };
  if (mixesComplex(from, type)) return asValue(value, type, position);
  if (type.kind === 'record') {
    if (type.record.unsupported) return checker.reject(position, 'unsupported', type.record.unsupported);
    const same = areCompatibleUnqualified(from, type) ? value : type.record.isUnion && intoUnion(value, type, false);
    if (same) {
      checker.extension(position, 'ISO C has no casts to a struct or union');
      return asValue(same, type, position);
    }
  }
  if (from.kind === 'vector' || type.kind === 'vector') return vectorCast(checker, position, value, type);
  const kinds = `${from.kind} ${type.kind}`;
  if (!isScalar(type) || !isScalar(from) || kinds === 'float pointer' || kinds === 'pointer float') {
    return checker.reject(position, 'invalid-cast', `cannot cast ${describe(from)} to ${describe(type)}`);
  }
  if (!isComplete(type)) return checker.reject(position, 'incomplete-type', `${describe(type)} is incomplete here`);
  if (kinds === 'pointer integer' && type.bits < from.bits && !isBool(type) && value.kind !== 'constant') {
    checker.runtimeWarning(position, 'pointer-to-int-cast', `${describe(type)} is too small to hold a pointer`);
  }
  return asValue(operandFor(checker, value, type), type, position);
}
