/** The initialisation of automatic objects. */

import type { Value } from '@callframe/ir';
import type { Entity, Initializer, InitializerPart } from '../check/tree.ts';
import { isAggregate, qualified, sizeOf } from '../types/types.ts';
import { call } from './calls.ts';
import { evaluate } from './expressions.ts';
import { accessFlags, type FunctionWriter } from './function-writer.ts';
import { write } from './memory.ts';
import { builtVector } from './vectors.ts';

/** More constants than this are copied from read-only memory instead of being stored one by one. */
const MOST_STORED_CONSTANTS = 16;
/**
 * A template (a read-only image to copy from) is as large as its object, so a large object with few constants gets
 * none.
 */
const MOST_UNITS_PER_CONSTANT = 64;

function isConstant({ value }: InitializerPart): boolean {
  return value?.kind === 'constant' || value?.kind === 'string';
}

function unitsWritten({ type, value, bitField }: InitializerPart): number {
  if (bitField || !value) return 0;
  return value.kind === 'string' ? Math.min(sizeOf(type), sizeOf(value.type)) : sizeOf(type);
}

/** `isUnaliased` says that the initialiser cannot know the object's address, so a call may return straight into it. */
export function initialize(
  writer: FunctionWriter,
  entity: Entity,
  address: Value,
  initializer: Initializer,
  isUnaliased: boolean,
): void {
  const { type, position } = entity;
  const vector = builtVector(writer, position, type, initializer);
  if (vector) {
    write(writer, address, type, undefined, vector);
    return;
  }
  const { isOutOfOrder } = initializer;
  const size = sizeOf(type);
  let { parts } = initializer;
  const constants = parts.length > MOST_STORED_CONSTANTS && !isOutOfOrder ? parts.filter(isConstant) : [];
  if (constants.length > MOST_STORED_CONSTANTS && size <= constants.length * MOST_UNITS_PER_CONSTANT) {
    const template = writer.owner.template(type, { parts: constants, isOutOfOrder }, position);
    write(writer, address, type, undefined, writer.fn.symbol(template));
    parts = parts.filter((part) => !isConstant(part));
  } else if (isOutOfOrder || parts.reduce((sum, part) => sum + unitsWritten(part), 0) < size) {
    clear(writer, entity, address, writer.size(size));
  }
  for (const part of parts) {
    const { value, bitField } = part;
    const at = writer.moved(address, part.offset);
    if (!value) clear(writer, entity, at, writer.size(sizeOf(part.type)));
    else if (value.kind === 'string')
      writer.copy(at, evaluate(writer, value), writer.size(unitsWritten(part)), accessFlags(type));
    else if (value.kind === 'call' && isAggregate(value.type) && isUnaliased && sizeOf(part.type) === size)
      call(writer, value, at);
    else write(writer, at, qualified(part.type, type.qualifiers), bitField, evaluate(writer, value));
  }
}

export function clear(writer: FunctionWriter, { type }: Entity, address: Value, size: Value): void {
  writer.fill(address, writer.fn.constant(writer.owner.types.char.ir, 0), size, accessFlags(type));
}
