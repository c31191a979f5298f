/** Expressions (C11 6.5): the dispatch, names, and the operators that take types or name members. */

import type * as syntax from '../parse/syntax.ts';
import { Qualifier } from '../parse/syntax.ts';
import type { Remark } from '../source/reporter.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { areCompatible, areCompatibleUnqualified } from '../types/compatibility.ts';
import { describe } from '../types/describe.ts';
import {
  alignmentOf,
  type CType,
  complexPartOf,
  hasVariableSize,
  isComplete,
  isScalar,
  isVariablyModified,
  qualified,
  unqualified,
} from '../types/types.ts';
import { assignment, increment } from './assignments.ts';
import { declareLibraryBuiltin } from './builtins/library.ts';
import { variadicArgument } from './builtins/variadics.ts';
import { convertVector } from './builtins/vectors.ts';
import { call } from './calls.ts';
import type { Checker } from './checker.ts';
import { selectPart } from './complex-operators.ts';
import { conditional } from './conditional.ts';
import { cast, decay } from './conversions.ts';
import { takeLengths, typeOfName } from './declarators.ts';
import { compoundLiteral } from './initializers.ts';
import { labelAddress } from './jumps.ts';
import { characterLiteral, madeString, numberLiteral, stringLiteral } from './literals.ts';
import { addressOf, asValue, constant, convert, dereference, numeric, sequence, sizeExpression } from './nodes.ts';
import { binaryChain, prefix, subscript } from './operators.ts';
import { statementExpression } from './statements.ts';
import { suggestHeader, suggestSpelling } from './suggestions.ts';
import type { Entity, Expression } from './tree.ts';

/** Checks an expression whose value is wanted. */
export function rvalue(checker: Checker, written: syntax.Expression): Expression {
  return decay(checker, expression(checker, written));
}

/** Checks an expression that is compared with zero. */
export function condition(checker: Checker, written: syntax.Expression): Expression {
  if (written.kind === 'assignment' && written.operator === Token.Assign && !written.isParenthesized) {
    const remark = { message: "write '==' to compare, or put the assignment in parentheses if it is meant" };
    checker.warning(written.position, 'parentheses', 'an assignment is used as a condition', remark);
  }
  return requireScalar(checker, rvalue(checker, written));
}

export function requireScalar(checker: Checker, value: Expression): Expression {
  if (isScalar(value.type) || value.type.kind === 'invalid') return value;
  if (complexPartOf(value.type)) return convert(value, checker.types.bool);
  return checker.reject(
    value.position,
    'invalid-operand',
    `a number or a pointer is needed here, not ${describe(value.type)}`,
  );
}

/** Checks an expression, and leaves it an lvalue, an array or a function if it is one. */
export function expression(checker: Checker, written: syntax.Expression): Expression {
  switch (written.kind) {
    case 'name':
      return name(checker, written.name, written.position);
    case 'number':
      return numberLiteral(checker, written.spelling, written.position);
    case 'member':
      return member(checker, written);
    case 'binary':
      return binaryChain(checker, written);
    case 'call':
      return call(checker, written);
    case 'assignment':
      return assignment(checker, written);
    case 'prefix':
      return prefix(checker, written.position, written.operator, written.operand);
    case 'complex-part':
      return selectPart(checker, written.position, expression(checker, written.operand), written.isImaginary);
    case 'index':
      return subscript(checker, written.position, rvalue(checker, written.base), rvalue(checker, written.index));
    case 'cast': {
      const mark = checker.pendingLengths.length;
      const type = typeOfName(checker, written.type);
      const lengths = takeLengths(checker, mark);
      return sequence(lengths, cast(checker, written.position, rvalue(checker, written.operand), type));
    }
    case 'postfix':
      return increment(checker, written.position, written.operator, expression(checker, written.operand), true);
    case 'string':
      return stringLiteral(checker, written);
    case 'character':
      return characterLiteral(checker, written.spelling, written.position);
    case 'conditional':
      return conditional(checker, written);
    case 'measure':
      return measure(checker, written);
    case 'compound-literal':
      return compoundLiteral(checker, written);
    case 'generic':
      return generic(checker, written);
    case 'statements':
      return statementExpression(checker, written.position, written.block);
    case 'label-address':
      checker.extension(written.position, 'ISO C has no addresses of labels');
      return labelAddress(checker, written.position, written.name);
    case 'va-arg':
      return variadicArgument(checker, written.position, written.list, written.type);
    case 'convert-vector':
      return convertVector(checker, written);
    case 'offsetof':
      return offsetOf(checker, written.position, written.type, written.path);
    case 'types-compatible': {
      const [left, right] = [typeOfName(checker, written.left), typeOfName(checker, written.right)];
      return numeric(written.position, checker.types.int, areCompatibleUnqualified(left, right));
    }
    case 'invalid':
      return checker.invalid(written.position);
  }
}

export function reference(position: Position, entity: Entity): Expression {
  entity.useCount++;
  return { kind: 'entity', position, type: entity.type, entity };
}

function name(checker: Checker, spelling: Spelling, position: Position): Expression {
  const meaning = checker.names.get(spelling);
  if (meaning === undefined) return undeclared(checker, spelling, position);
  if (meaning.kind === 'enumerator') return constant(position, meaning.type, meaning.value);
  const user = checker.function?.entity;
  if (
    meaning.kind === 'entity' &&
    meaning.linkage === 'internal' &&
    !(meaning.traits.inline === 'always' && checker.unit.sources.isSystem(meaning.position)) &&
    user?.traits.isInline &&
    user.linkage === 'external' &&
    !user.isExported
  )
    checker.warning(
      position,
      'static-in-inline',
      `'${meaning.name}' is static, but the inline function '${user.name}' is not`,
    );
  if (meaning.kind === 'typedef') {
    return checker.reject(position, 'not-a-value', `'${checker.text(spelling)}' is a type, but a value is needed here`);
  }
  if (meaning.traits.refusedAttribute) {
    const message = `'${meaning.name}' has the attribute '${meaning.traits.refusedAttribute}', which is not supported`;
    return checker.reject(position, 'unsupported', message, declaredHere(meaning));
  }
  if (meaning.traits.isDeprecated) {
    checker.warning(position, 'deprecated-declarations', `'${meaning.name}' is deprecated`, declaredHere(meaning));
  }
  return reference(position, meaning);
}

export function declaredHere({ name, position }: Entity): Remark | undefined {
  return position ? { message: `'${name}' is declared here`, position } : undefined;
}

function undeclared(checker: Checker, spelling: Spelling, position: Position): Expression {
  const text = checker.text(spelling);
  if (text === '__func__' || text === '__FUNCTION__' || text === '__PRETTY_FUNCTION__') {
    if (!checker.function) checker.warning(position, 'predefined-identifier', `'${text}' is empty outside a function`);
    return madeString(
      checker,
      position,
      qualified(checker.types.char, Qualifier.Const),
      checker.function?.entity.name ?? '',
    );
  }
  const builtin = declareLibraryBuiltin(checker, text, position);
  if (builtin) return reference(position, builtin);
  const remark = suggestHeader(text) ?? suggestName(checker, text);
  checker.names.set(spelling, { kind: 'enumerator', type: checker.types.invalid, value: 0n, position });
  return checker.reject(position, 'undeclared-identifier', `'${text}' is not declared`, remark);
}

export function suggestName(checker: Checker, text: string): Remark | undefined {
  return suggestSpelling(
    text,
    checker.names.visibleNames().map((visible) => checker.text(visible)),
  );
}

function member(checker: Checker, { base: written, name, isArrow, position }: syntax.Member): Expression {
  if (!isArrow) return selectField(checker, position, expression(checker, written), name);
  const pointer = rvalue(checker, written);
  const { type } = pointer;
  if (type.kind === 'pointer') return selectField(checker, position, dereference(position, type.target, pointer), name);
  if (type.kind === 'invalid') return pointer;
  const remark = type.kind === 'record' ? { message: "write '.' instead" } : undefined;
  return checker.reject(
    position,
    'invalid-member',
    `'->' needs a pointer to a struct or union, not ${describe(type)}`,
    remark,
  );
}

function selectField(checker: Checker, position: Position, base: Expression, name: Spelling): Expression {
  const { type } = base;
  if (type.kind === 'invalid') return checker.invalid(position);
  if (type.kind !== 'record') {
    const remark =
      type.kind === 'pointer' && type.target.kind === 'record' ? { message: "it is a pointer: write '->'" } : undefined;
    const message = `${describe(type)} is not a struct or union, so it has no member '${checker.text(name)}'`;
    return checker.reject(position, 'invalid-member', message, remark);
  }
  const field = type.record.named.get(name);
  if (field) {
    const selected: Expression = {
      kind: 'member',
      position,
      type: qualified(field.type, type.qualifiers),
      base,
      field,
    };
    return field.name === name ? selected : selectField(checker, position, selected, name);
  }
  if (!isComplete(type)) {
    const remark = { message: 'it is declared here, but not defined', position: type.record.position };
    return checker.reject(position, 'incomplete-type', `${describe(type)} is incomplete here`, remark);
  }
  const remark = suggestSpelling(
    checker.text(name),
    [...type.record.named.keys()].map((known) => checker.text(known)),
  );
  return checker.reject(position, 'invalid-member', `${describe(type)} has no member '${checker.text(name)}'`, remark);
}

function offsetOf(
  checker: Checker,
  position: Position,
  written: syntax.TypeName,
  path: readonly syntax.Designator[],
): Expression {
  const { types } = checker;
  const type = typeOfName(checker, written);
  let place = dereference(position, type, constant(position, types.pointerTo(type), 0n));
  for (const step of path) {
    if (step.kind === 'field') place = selectField(checker, step.position, place, step.name);
    else if (place.type.kind !== 'array' && place.type.kind !== 'invalid') {
      return checker.reject(step.position, 'invalid-operand', `${describe(place.type)} is not an array`);
    } else place = subscript(checker, step.position, decay(checker, place), rvalue(checker, step.first));
  }
  if (place.type.kind === 'invalid') return place;
  if (place.kind === 'member' && place.field.bitField)
    return checker.reject(position, 'invalid-operand', 'a bit-field has no offset');
  return asValue(addressOf(position, types.voidPointer, place), types.size);
}

/** `sizeof` and `_Alignof` (C11 6.5.3.4). */
function measure(checker: Checker, { operator, operand: written, position }: syntax.Measure): Expression {
  const mark = checker.pendingLengths.length;
  const operand = written.kind === 'type-name' ? undefined : checker.unevaluated(() => expression(checker, written));
  const type = written.kind === 'type-name' ? typeOfName(checker, written) : (operand?.type ?? checker.types.invalid);
  const lengths = takeLengths(checker, mark);
  const word = operator === Token.Sizeof ? 'sizeof' : '_Alignof';
  if (type.kind === 'invalid') return checker.invalid(position);
  if (operand?.kind === 'member' && operand.field.bitField) {
    return checker.reject(position, 'invalid-operand', `cannot apply '${word}' to a bit-field`);
  }
  if (type.kind === 'void' || type.kind === 'function')
    checker.extension(position, `ISO C forbids '${word}' of ${describe(type)}`);
  else if (!isComplete(type) && (operator === Token.Sizeof || type.kind !== 'array')) {
    return checker.reject(
      position,
      'incomplete-type',
      `cannot apply '${word}' to the incomplete type ${describe(type)}`,
    );
  }
  const { size, voidPointer } = checker.types;
  if (operator !== Token.Sizeof)
    return numeric(position, size, operand ? alignmentOfObject(operand) : alignmentOfType(checker, type, operator));
  if (operand?.kind === 'entity' && operand.entity.traits.isArrayParameter) {
    const message = `'${operand.entity.name}' is a pointer, although it is declared like an array, so this is a pointer's size`;
    checker.warning(position, 'sizeof-array-argument', message);
  }
  if (!hasVariableSize(type)) return sizeExpression(size, position, type);
  return sequence(
    operand ? [addressOf(position, voidPointer, operand)] : lengths,
    sizeExpression(size, position, type),
  );
}

/** Where 8-byte scalars need less than their size, `__alignof__` gives what they would prefer. */
function alignmentOfType({ types }: Checker, type: CType, operator: Token): number {
  const prefersMore =
    operator === Token.PreferredAlignof &&
    (isScalar(type) || type.kind === 'vector') &&
    !type.forcedAlignment &&
    types.layout.unitBits === 8;
  return prefersMore && type.size === 8 ? 8 : alignmentOf(type);
}

function alignmentOfObject(object: Expression): number {
  if (object.kind === 'member') return object.field.alignment;
  return (object.kind === 'entity' && object.entity.alignment) || alignmentOf(object.type);
}

/** C11 6.5.1.1 */
function generic(checker: Checker, { control, associations, position }: syntax.Generic): Expression {
  const controlling = unqualified(checker.unevaluated(() => rvalue(checker, control)).type);
  const types = associations.map(({ type }) => type && typeOfName(checker, type));
  for (const [index, type] of types.entries()) {
    const at = associations[index].position;
    if (type?.kind === 'invalid') return checker.invalid(position);
    if (type && (!isComplete(type) || isVariablyModified(type))) {
      checker.error(at, 'invalid-generic', `${describe(type)} is not a complete object type of fixed size`);
    } else if (types.slice(0, index).some((other) => (type && other ? areCompatible(type, other) : type === other))) {
      checker.error(
        at,
        'invalid-generic',
        `'_Generic' already has a choice for ${type ? describe(type) : "'default'"}`,
      );
    }
  }
  if (controlling.kind === 'invalid') return checker.invalid(position);
  const match = types.findIndex((type) => type && areCompatible(type, controlling));
  const chosen = associations[match < 0 ? types.indexOf(undefined) : match];
  for (const other of associations) if (other !== chosen) checker.discard(() => expression(checker, other.value));
  if (chosen) return expression(checker, chosen.value);
  return checker.reject(position, 'invalid-generic', `'_Generic' has no choice for ${describe(controlling)}`);
}
