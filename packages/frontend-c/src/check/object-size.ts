/** How much room there is behind a pointer, as far as the expression itself shows: gcc's `__builtin_object_size`. */

import { hasVariableSize, isComplete, sizeOf } from '../types/types.ts';
import { endsInFlexibleArray } from './records.ts';
import type { Entity, Expression } from './tree.ts';

/** What is known of the room behind a pointer variable. */
export type RoomBehind = (variable: Entity, toMemberEnd: boolean) => number | undefined;

/**
 * The distance in units from a pointer to the end of its object or, with `toMemberEnd`, of the member that it points
 * into.
 */
export function roomBehind(pointer: Expression, toMemberEnd: boolean, ofVariable: RoomBehind): number | undefined {
  // Programs step from one member into the next on purpose, so past a member's end the size is unknown rather than 0.
  const after = (room: number | undefined, units: number): number | undefined =>
    room === undefined || units < 0 || (toMemberEnd && units >= room) ? undefined : Math.max(room - units, 0);

  const behind = (value: Expression): number | undefined => {
    switch (value.kind) {
      case 'convert':
      case 'shared':
        return value.operand.type.kind === 'pointer' ? behind(value.operand) : undefined;
      case 'address':
        return from(value.operand);
      case 'entity':
        return ofVariable(value.entity, toMemberEnd);
      case 'offset': {
        const { base, index, stride } = value;
        const isKnown = index.kind === 'constant' && stride.kind === 'constant';
        return isKnown ? after(behind(base), Number(index.value * stride.value)) : undefined;
      }
      default:
        return undefined;
    }
  };

  const from = (lvalue: Expression): number | undefined => {
    const { type } = lvalue;
    if (lvalue.kind === 'dereference') return behind(lvalue.operand);
    if (lvalue.kind === 'member') {
      // Old code allocates extra room behind a last member, whatever length it declares.
      const owner = lvalue.base.type.kind === 'record' ? lvalue.base.type.record : undefined;
      const isBounded = owner && !owner.isUnion && owner.fields.at(-1) !== lvalue.field && sizeOf(type) > 0;
      return toMemberEnd && isBounded ? sizeOf(type) : after(from(lvalue.base), lvalue.field.offset);
    }
    const isObject = lvalue.kind === 'entity' || lvalue.kind === 'string' || lvalue.kind === 'compound-literal';
    const isSized = isComplete(type) && !hasVariableSize(type) && !endsInFlexibleArray(type) && sizeOf(type) > 0;
    return isObject && isSized ? sizeOf(type) : undefined;
  };

  return behind(pointer);
}

/**
 * The builtin's value. Bit 0 of `mode` asks for the member's end. Bit 1 asks for a lower bound, which is 0 when nothing
 * is known, instead of an upper bound, which is then -1.
 */
export function objectSize(pointer: Expression, mode: number, ofVariable: RoomBehind): number {
  const room = mode === 3 ? undefined : roomBehind(pointer, mode === 1, ofVariable);
  return room ?? (mode & 2 ? 0 : -1);
}
