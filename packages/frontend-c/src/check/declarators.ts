/** Declarators and type names (C11 6.7.6, 6.7.7). */

import { outermostDerivation } from '../parse/declarators.ts';
import type * as syntax from '../parse/syntax.ts';
import { NONE } from '../parse/syntax.ts';
import { LIMITS } from '../source/limits.ts';
import { NO_NAME, type Spelling } from '../source/spellings.ts';
import { Token } from '../source/tokens.ts';
import { describe } from '../types/describe.ts';
import { arrayOf, functionOf } from '../types/target-types.ts';
import {
  alignmentOf,
  type CType,
  derived,
  type IntegerType,
  isComplete,
  type RecordType,
  sizeOf,
  unqualified,
} from '../types/types.ts';
import {
  applyTypeAttributes,
  applyVectorSize,
  isConvention,
  requestedAlignment,
  traitsOf,
  vetAttributes,
  withConvention,
} from './attributes.ts';
import type { Checker, Meaning } from './checker.ts';
import { declareLocally } from './entities.ts';
import { rvalue } from './expressions.ts';
import { convert } from './nodes.ts';
import { endsInFlexibleArray, NESTED_FLEXIBLE_ARRAY } from './records.ts';
import { qualify, refuseAlignment, refuseStorage, specifiedType } from './specifiers.ts';
import { Entity, type Expression } from './tree.ts';

/** What the parameter list of a function's definition declares, for its body to take over. */
export interface ParameterScope {
  readonly parameters: Entity[];
  readonly names: [Spelling, Meaning][];
  readonly tags: [Spelling, RecordType | IntegerType][];
  readonly lengths: Expression[];
}

/** Removes and returns the length expressions that were added since `pendingLengths` had `mark` items. */
export function takeLengths({ pendingLengths }: Checker, mark: number): readonly Expression[] {
  return pendingLengths.length > mark ? pendingLengths.splice(mark) : NONE;
}

export function typeOfName(checker: Checker, { specifiers, declarator }: syntax.TypeName, isOfObject = false): CType {
  refuseStorage(checker, specifiers, 'a type name');
  const [alignment] = specifiers.alignments;
  if (alignment && !isOfObject)
    checker.error(alignment.position, 'invalid-alignment', "'_Alignas' needs an object to apply to");
  const type = declaredType(checker, specifiedType(checker, specifiers), specifiers, declarator);
  const forcedAlignment = declaredAlignmentOfType(checker, specifiers, declarator);
  return forcedAlignment ? derived(type, { forcedAlignment }) : type;
}

export function declaredAlignmentOfType(
  checker: Checker,
  specifiers: syntax.Specifiers,
  declarator: syntax.Declarator,
): number {
  return requestedAlignment(checker, attributesOf(specifiers, declarator));
}

/** All the attributes of one declarator, wherever they are written. */
export function attributesOf(
  specifiers: syntax.Specifiers,
  { attributes, derivations }: syntax.Declarator,
): readonly syntax.Attribute[] {
  let all = attributes.length > 0 ? [...specifiers.attributes, ...attributes] : specifiers.attributes;
  for (const derivation of derivations) if (derivation.kind === 'attributes') all = [...all, ...derivation.attributes];
  return all;
}

/** The type of a declarator's name. `scope` is given for a function's definition, and filled. */
export function declaredType(
  checker: Checker,
  specified: CType,
  specifiers: syntax.Specifiers,
  declarator: syntax.Declarator,
  role?: 'parameter' | ParameterScope,
): CType {
  let type = applyVectorSize(checker, specified, attributesOf(specifiers, declarator));
  /** Conventions written before the function that they belong to, as in `int *__stdcall f(void)`. */
  let waiting: readonly syntax.Attribute[] = NONE;
  const outermost = role && outermostDerivation(declarator);
  for (const derivation of declarator.derivations) {
    switch (derivation.kind) {
      case 'pointer':
        type = type.kind === 'invalid' ? type : checker.types.pointerTo(type);
        if (derivation.qualifiers) type = qualify(checker, derivation.position, type, derivation.qualifiers);
        break;
      case 'array':
        type = arrayType(checker, type, derivation, derivation === outermost && role === 'parameter');
        break;
      case 'function':
        type = functionType(
          checker,
          type,
          derivation,
          derivation === outermost && role !== 'parameter' ? role : undefined,
        );
        type = applyTypeAttributes(checker, type, waiting);
        waiting = NONE;
        break;
      case 'attributes':
        vetAttributes(checker, derivation.attributes);
        for (const attribute of derivation.attributes.filter((each) => isConvention(checker, each))) {
          const changed = withConvention(checker, type, attribute);
          if (changed) type = changed;
          else waiting = [...waiting, attribute];
        }
    }
    if (type.depth > LIMITS.nesting) {
      checker.unit.reporter.fatal(
        derivation.position,
        'limit',
        `this type is nested more than ${LIMITS.nesting} levels deep`,
      );
    }
  }
  if (specifiers.attributes.length + declarator.attributes.length + waiting.length === 0) return type;
  vetAttributes(checker, declarator.attributes);
  return applyTypeAttributes(checker, type, [...specifiers.attributes, ...waiting, ...declarator.attributes]);
}

function arrayType(checker: Checker, element: CType, written: syntax.ArrayDerivation, isParameter: boolean): CType {
  const { position } = written;
  const length = written.length && rvalue(checker, written.length);
  if (element.kind === 'invalid' || length?.type.kind === 'invalid') return checker.types.invalid;
  if (!isComplete(element)) {
    const problem = element.kind === 'function' ? 'functions' : `the incomplete type ${describe(element)}`;
    return checker.rejectType(position, 'incomplete-type', `there cannot be an array of ${problem}`);
  }
  if (endsInFlexibleArray(element)) checker.extension(position, NESTED_FLEXIBLE_ARRAY);
  if (sizeOf(element) % alignmentOf(element) !== 0) {
    return checker.rejectType(
      position,
      'invalid-array',
      `the size of ${describe(element)} is not a multiple of its alignment`,
    );
  }
  if (!isParameter && (written.isStatic || written.qualifiers)) {
    checker.error(
      position,
      'invalid-array',
      "'static' and qualifiers belong only in the first brackets of a parameter",
    );
  }
  if (written.isStar) {
    if (checker.prototypeDepth === 0)
      return checker.rejectType(position, 'invalid-array', "'[*]' belongs only in a prototype");
    return arrayOf(element, undefined, { position });
  }
  if (!length) return arrayOf(element, undefined);
  if (length.type.kind !== 'integer') {
    return checker.rejectType(
      length.position,
      'invalid-array',
      `the length of an array must be an integer, not ${describe(length.type)}`,
    );
  }
  if (length.kind === 'constant') {
    if (length.value < 0n)
      return checker.rejectType(length.position, 'invalid-array', 'the length of this array is negative');
    if (length.value === 0n) checker.extension(length.position, 'ISO C has no arrays of length 0');
    return sizedArray(checker, length.position, element, Number(length.value));
  }
  if (!checker.function && checker.prototypeDepth === 0) {
    const remark =
      length.kind === 'entity' && length.entity.constant
        ? { message: "in C a 'const' variable is not a constant; use 'enum' or #define" }
        : undefined;
    return checker.rejectType(
      length.position,
      'not-constant',
      'outside a function, the length of an array must be a constant',
      remark,
    );
  }
  checker.warning(position, 'vla', 'this array has a variable length');
  const variable = { position };
  const { size } = checker.types;
  checker.pendingLengths.push({
    kind: 'set-length',
    position,
    type: size,
    length: variable,
    value: convert(length, size),
  });
  return arrayOf(element, undefined, variable);
}

export function sizedArray(checker: Checker, position: number, element: CType, length: number): CType {
  const { largestSize } = checker.types;
  if (length * Math.max(sizeOf(element), 1) <= largestSize) return arrayOf(element, length);
  return checker.rejectType(
    position,
    'too-large',
    `this array is too large: an object's size can be at most ${largestSize} on this target`,
  );
}

function functionType(
  checker: Checker,
  result: CType,
  written: syntax.FunctionDerivation,
  scope: ParameterScope | undefined,
): CType {
  const { position, isVariadic } = written;
  const isValid = result.kind !== 'array' && result.kind !== 'function';
  const type = isValid
    ? result
    : checker.rejectType(position, 'invalid-type', `a function cannot return ${describe(result)}`);
  if (!written.parameters) {
    const [first] = written.names;
    if (first && !scope)
      checker.error(first.position, 'unknown-type', `unknown type name '${checker.text(first.name)}'`);
    return functionOf(unqualified(type), undefined);
  }
  const mark = checker.pendingLengths.length;
  checker.enterScope();
  checker.prototypeDepth++;
  const parameters = written.parameters.map(({ specifiers, declarator }) =>
    parameter(checker, specifiedType(checker, specifiers), specifiers, declarator),
  );
  for (const { type: declared, name, position: at } of parameters) {
    if (declared.kind !== 'void' || (parameters.length === 1 && !isVariadic && !name && !declared.qualifiers)) continue;
    checker.error(at, 'invalid-parameter', "'void' must be the only parameter, without a name or qualifiers");
  }
  if (parameters[0]?.type.kind === 'void' && parameters[0].isRegister)
    checker.error(position, 'invalid-parameter', "'void' as a parameter list cannot be 'register'");
  for (const { declarator } of scope ? written.parameters : NONE) {
    const star = declarator.derivations.find((each) => each.kind === 'array' && each.isStar);
    if (star) checker.error(star.position, 'invalid-array', "'[*]' belongs only in a prototype");
  }
  const real = parameters.filter((entity) => entity.type.kind !== 'void');
  const lengths = takeLengths(checker, mark);
  if (scope)
    Object.assign(scope, {
      parameters: real,
      names: checker.names.localEntries(),
      tags: checker.tags.localEntries(),
      lengths,
    });
  checker.prototypeDepth--;
  checker.leaveScope();
  return functionOf(
    unqualified(type),
    real.map((entity) => unqualified(entity.type)),
    isVariadic,
  );
}

/** Declares a parameter, whose type is a pointer if it is written as an array or a function (C11 6.7.6.3). */
export function parameter(
  checker: Checker,
  specified: CType,
  specifiers: syntax.Specifiers,
  declarator: syntax.Declarator,
): Entity {
  refuseStorage(checker, specifiers, 'a parameter', Token.Register);
  refuseAlignment(checker, specifiers, 'a parameter');
  const { name, position } = declarator;
  const declared = declaredType(checker, specified, specifiers, declarator, 'parameter');
  const entity = new Entity(name === NO_NAME ? undefined : checker.text(name), declared, position, false);
  const attributes = attributesOf(specifiers, declarator);
  if (attributes.length > 0) entity.traits = traitsOf(checker, attributes);
  if (declared.kind === 'function') entity.type = checker.types.pointerTo(declared);
  if (declared.kind === 'array') {
    const brackets = outermostDerivation(declarator);
    entity.type = qualify(
      checker,
      position,
      checker.types.pointerTo(declared.element),
      brackets?.kind === 'array' ? brackets.qualifiers : 0,
    );
    if (brackets) entity.traits = { ...entity.traits, isArrayParameter: true };
  }
  entity.isRegister = specifiers.storage === Token.Register;
  if (name !== NO_NAME) declareLocally(checker, name, entity);
  return entity;
}
