/** Which functions get a canary, by gcc's rules. The backend places and checks it. */

import type { Entity } from '../check/tree.ts';
import type { Options } from '../source/options.ts';
import { type CType, Rank, sizeOf } from '../types/types.ts';
import type { FunctionWriter } from './function-writer.ts';

/** Whether an object of this type is or holds an array that passes the test. */
function hasArray(type: CType, test: (array: CType & { kind: 'array' }) => boolean): boolean {
  if (type.kind === 'record') return type.record.fields.some((field) => hasArray(field.type, test));
  return type.kind === 'array' && (test(type) || hasArray(type.element, test));
}

function isAtRisk({ stackProtector, protectedBufferSize }: Options, { type, isAddressTaken }: Entity): boolean {
  if (stackProtector === 'strong') return isAddressTaken || hasArray(type, () => true);
  return hasArray(
    type,
    (array) =>
      array.element.kind === 'integer' && array.element.rank === Rank.Char && sizeOf(array) >= protectedBufferSize,
  );
}

/**
 * `-fstack-protector` guards the functions that call `alloca` or have a large enough character array. `-strong` adds
 * those with any array, or with a variable whose address is taken.
 */
export function needsCanary({ owner, definition, addresses, allocatesOnStack }: FunctionWriter): boolean {
  const { options } = owner.unit;
  const { stackProtector: requested, naked } = definition.entity.traits;
  if (options.stackProtector === 'none' || naked) return false;
  if (requested !== undefined || options.stackProtector === 'explicit') return requested === true;
  if (options.stackProtector === 'all' || allocatesOnStack) return true;
  return [...addresses.keys()].some((entity) => isAtRisk(options, entity));
}
