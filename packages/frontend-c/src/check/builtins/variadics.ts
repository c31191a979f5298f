/** What `<stdarg.h>` is made of (C11 7.16). */

import { Op } from '@callframe/ir';
import type * as syntax from '../../parse/syntax.ts';
import type { Position } from '../../source/source-map.ts';
import { Token } from '../../source/tokens.ts';
import { areCompatibleUnqualified } from '../../types/compatibility.ts';
import { describe } from '../../types/describe.ts';
import { type CType, hasVariableSize, isComplete, sizeOf, unqualified } from '../../types/types.ts';
import { update } from '../assignments.ts';
import type { Checker } from '../checker.ts';
import { takeLengths, typeOfName } from '../declarators.ts';
import { rvalue } from '../expressions.ts';
import { asValue, convert, dereference, numeric, operation, sequence } from '../nodes.ts';
import { takeAddress } from '../operators.ts';
import type { Expression } from '../tree.ts';
import { type Builtin, BuiltinUse } from './builtin.ts';

/**
 * gcc gives a convention named `NAME_abi` builtins of its own, such as `__builtin_NAME_va_list`. Unless the convention
 * is the target's default, its list is a plain pointer that steps over slots as wide as a pointer, one for each argument.
 */
export function listPrefixOf(convention: string | undefined): string | undefined {
  return /^(\w+_)abi$/.exec(convention ?? '')?.[1];
}

/** Whether a list is a plain pointer on a target whose own lists are not. */
function isSlotList({ types }: Checker, { type }: Expression): boolean {
  return types.vaList.kind === 'array' && areCompatibleUnqualified(type, types.pointerTo(types.char));
}

/** Where a `va_list` is an array, the argument has already become its address. */
function addressOfList(use: BuiltinUse, list: Expression): Expression {
  const { checker } = use;
  const { vaList } = checker.types;
  if (
    vaList.kind === 'array' &&
    list.type.kind === 'pointer' &&
    areCompatibleUnqualified(list.type.target, vaList.element)
  )
    return list;
  const isPointer = isSlotList(checker, list) || areCompatibleUnqualified(list.type, vaList);
  return isPointer
    ? takeAddress(checker, list.position, list)
    : use.reject(`needs a 'va_list', not ${describe(list.type)}`);
}

const start: Builtin = {
  least: 1,
  most: 2,
  expand(use, [list, last]) {
    const { checker, position } = use;
    const open = checker.function;
    if (!open?.type.isVariadic) return use.reject("can be used only in a function that takes '...'");
    const prefix = listPrefixOf(open.type.convention);
    if (isSlotList(checker, list) !== (prefix !== undefined))
      return use.reject(`needs a '${prefix ? `__builtin_${prefix}` : ''}va_list' in this function`);
    if (last?.kind === 'entity' && last.entity !== open.parameters.at(-1)) {
      checker.warning(last.position, 'varargs', "the second argument of 'va_start' is not the last named parameter");
    }
    return operation(position, Op.VaStart, checker.types.void, [addressOfList(use, list)]);
  },
};

const copy: Builtin = {
  least: 2,
  expand(use, [target, source]) {
    const { position, checker } = use;
    const { types } = checker;
    const size = numeric(position, types.size, sizeOf(isSlotList(checker, target) ? target.type : types.vaList));
    if (types.vaList.kind !== 'pointer')
      return operation(position, Op.Copy, types.void, [addressOfList(use, target), addressOfList(use, source), size]);
    addressOfList(use, target);
    return use.cast(
      { kind: 'assignment', position, type: types.vaList, target, value: use.argument(source, types.vaList, 2) },
      types.void,
    );
  },
};

const end: Builtin = { least: 1, expand: (use, [list]) => use.cast(addressOfList(use, list), use.checker.types.void) };

export const VARIADIC_BUILTINS: Readonly<Record<string, Builtin>> = { va_start: start, va_copy: copy, va_end: end };

export function variadicArgument(
  checker: Checker,
  position: Position,
  writtenList: syntax.Expression,
  writtenType: syntax.TypeName,
): Expression {
  const use = new BuiltinUse(checker, 'va_arg', position);
  const list = rvalue(checker, writtenList);
  const mark = checker.pendingLengths.length;
  const type = unqualified(typeOfName(checker, writtenType));
  const lengths = takeLengths(checker, mark);
  if (list.type.kind === 'invalid' || type.kind === 'invalid') return checker.invalid(position);
  if (!isComplete(type) || type.kind === 'array' || hasVariableSize(type))
    return use.reject(`cannot take an argument of type ${describe(type)}`);
  const passed = checker.types.promotedArgument(type);
  if (passed.ir !== type.ir)
    checker.runtimeWarning(position, 'varargs', `${describe(type)} is passed through '...' as ${describe(passed)}`);
  const value: Expression = isSlotList(checker, list)
    ? slotArgument(use, list, passed)
    : { kind: 'va-arg', position, type: passed, list: addressOfList(use, list) };
  return sequence(lengths, convert(value, type));
}

/** An argument is in its slot if its size is a power of two that fits; otherwise the slot holds its address. */
function slotArgument(use: BuiltinUse, list: Expression, type: CType): Expression {
  const { checker, position } = use;
  if (takeAddress(checker, position, list).kind === 'invalid') return checker.invalid(position);
  const { size } = checker.types.size;
  const slot = update(checker, position, Token.Plus, list, use.int(size), true);
  const pointer = checker.types.pointerTo(type);
  const isDirect = sizeOf(type) > 0 && size % sizeOf(type) === 0;
  const address = isDirect
    ? convert(slot, pointer)
    : dereference(position, pointer, convert(slot, checker.types.pointerTo(pointer)));
  return asValue(dereference(position, type, address), type);
}
