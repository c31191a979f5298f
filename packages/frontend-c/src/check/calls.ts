/** Function calls (C11 6.5.2.2). */

import type * as syntax from '../parse/syntax.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import { describe } from '../types/describe.ts';
import { functionOf } from '../types/target-types.ts';
import { isComplete, unqualified } from '../types/types.ts';
import { builtinCall } from './builtins/builtins.ts';
import { inlineLibraryCall, isLibraryFunction, libraryType } from './builtins/library.ts';
import type { Checker } from './checker.ts';
import { convertImplicitly, promote } from './conversions.ts';
import { declareImplicitly } from './entities.ts';
import { declaredHere, rvalue, suggestName } from './expressions.ts';
import { checkFormat } from './formats.ts';
import { convert } from './nodes.ts';
import { suggestHeader } from './suggestions.ts';
import { requireTarget } from './targets.ts';
import type { Entity, Expression } from './tree.ts';

export function call(checker: Checker, written: syntax.Call): Expression {
  const { callee, position } = written;
  if (callee.kind === 'name' && checker.names.get(callee.name) === undefined) {
    const builtin =
      builtinCall(checker, checker.text(callee.name), written) ?? declareByCalling(checker, callee.name, position);
    if (builtin) return builtin;
  }
  return applyCall(
    checker,
    position,
    rvalue(checker, callee),
    written.args.map((argument) => rvalue(checker, argument)),
  );
}

/** C89's implicit declaration. As in gcc, a function of the standard library gets its real type. */
function declareByCalling(checker: Checker, name: Spelling, position: Position): Expression | undefined {
  const text = checker.text(name);
  if (/^__(builtin|sync|atomic)_/.test(text)) {
    if (isLibraryFunction(text.replace('__builtin_', ''))) return undefined;
    return checker.reject(position, 'unsupported', `the builtin '${text}' is not supported`);
  }
  const message = `'${text}' is called without a declaration`;
  if (!checker.linked.get(name)?.traits.isImplicit) {
    const remark = suggestHeader(text) ?? suggestName(checker, text);
    if (checker.unit.dialect.year === 2023) checker.error(position, 'implicit-function-declaration', message, remark);
    else checker.warning(position, 'implicit-function-declaration', message, remark);
  }
  const known = checker.options.isBuiltIn(text) ? libraryType(checker.types, text) : undefined;
  checker.names.set(
    name,
    declareImplicitly(checker, name, known ?? functionOf(checker.types.int, undefined), position),
  );
  return undefined;
}

/** The function that a call names, unless it goes through a pointer. */
export function calledFunction(callee: Expression): Entity | undefined {
  return callee.kind === 'address' && callee.operand.kind === 'entity' ? callee.operand.entity : undefined;
}

/** Calls a value with values. */
export function applyCall(
  checker: Checker,
  position: Position,
  callee: Expression,
  given: readonly Expression[],
): Expression {
  if (callee.type.kind === 'invalid') return callee;
  if (callee.type.kind !== 'pointer' || callee.type.target.kind !== 'function') {
    const remark = callee.kind === 'entity' ? declaredHere(callee.entity) : undefined;
    return checker.reject(
      position,
      'not-a-function',
      `${describe(callee.type)} is not a function, so it cannot be called`,
      remark,
    );
  }
  const calleeType = callee.type.target;
  const { parameters, isVariadic } = calleeType;
  const entity = calledFunction(callee);
  if (entity) requireTarget(checker, position, entity);
  const expected = (parameters ?? entity?.traits.oldStyleParameters)?.length ?? given.length;
  if (given.length < expected || (given.length > expected && !isVariadic)) {
    const counts = `takes ${isVariadic ? 'at least ' : ''}${expected}, but is given ${given.length}`;
    const message = `too ${given.length < expected ? 'few' : 'many'} arguments: ${entity ? `'${entity.name}'` : 'the function'} ${counts}`;
    const [at, remark] = [given[expected]?.position ?? position, entity && declaredHere(entity)];
    if (parameters && !entity?.traits.isImplicit) return checker.reject(at, 'argument-count', message, remark);
    checker.warning(at, 'argument-count', message, remark);
  }
  const args = given.map((argument, index) => {
    const parameter = parameters?.[index];
    if (parameter?.kind === 'record' && !isComplete(parameter)) {
      return checker.reject(
        argument.position,
        'incomplete-type',
        `the parameter's type ${describe(parameter)} is incomplete`,
      );
    }
    return parameter
      ? convertImplicitly(checker, argument, parameter, index + 1, entity)
      : promoteArgument(checker, argument);
  });
  const type = unqualified(calleeType.result);
  if (type.kind !== 'void' && !isComplete(type)) {
    return checker.reject(position, 'incomplete-type', `the result's type ${describe(type)} is incomplete`);
  }
  if (type.kind === 'record' && type.record.unsupported)
    return checker.reject(position, 'unsupported', type.record.unsupported);
  if (entity?.traits.format && given.at(-1)?.kind !== 'argument-pack')
    checkFormat(checker, entity.traits.format, given);
  // A library function that has a body here is a wrapper from a header, which checks its arguments.
  const inlined =
    entity?.traits.isLibrary && entity.state !== 'defined' && inlineLibraryCall(checker, position, entity, args);
  return inlined ? convert(inlined, type) : { kind: 'call', position, type, callee, calleeType, args };
}

function promoteArgument(checker: Checker, argument: Expression): Expression {
  if (argument.type.kind === 'void')
    return checker.reject(argument.position, 'invalid-operand', "an argument cannot be 'void'");
  return argument.type.kind === 'float'
    ? convert(argument, checker.types.promotedArgument(argument.type))
    : promote(checker, argument);
}
