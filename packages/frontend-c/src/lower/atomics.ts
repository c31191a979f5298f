/** Accesses to `_Atomic` objects, which are sequentially consistent (C11 6.2.6.1p9). A float travels as its bits. */

import { type AtomicAccess, bitsOf, integerType, Op, Type, type Value } from '@callframe/ir';
import type { CType } from '../types/types.ts';
import type { FunctionWriter } from './function-writer.ts';

const SEQUENTIAL: AtomicAccess = { ordering: 'sequential' };

function bitsTypeOf({ kind, ir }: CType): Type {
  return kind === 'float' ? integerType(bitsOf(ir)) : ir;
}

function recast(writer: FunctionWriter, value: Value, type: Type): Value {
  return writer.fn.type(value) === type ? value : writer.convert(Op.Bitcast, type, value);
}

export function readAtomic(writer: FunctionWriter, address: Value, type: CType): Value {
  return recast(writer, writer.emit(Op.AtomicLoad, bitsTypeOf(type), [address], SEQUENTIAL), type.ir);
}

export function writeAtomic(writer: FunctionWriter, address: Value, type: CType, value: Value): void {
  writer.emit(Op.AtomicStore, Type.Void, [address, recast(writer, value, bitsTypeOf(type))], SEQUENTIAL);
}

/** A compound assignment. It computes the new value again until no other thread has changed the old one meanwhile. */
export function updateAtomic(
  writer: FunctionWriter,
  address: Value,
  type: CType,
  compute: (previous: Value) => Value,
): { previous: Value; result: Value } {
  const bits = bitsTypeOf(type);
  const [attempt, done] = [writer.fn.addBlock(), writer.fn.addBlock()];
  writer.place(attempt);
  const expected = writer.emit(Op.AtomicLoad, bits, [address], SEQUENTIAL);
  const previous = recast(writer, expected, type.ir);
  const result = compute(previous);
  const found = writer.emit(Op.CompareExchange, bits, [address, expected, recast(writer, result, bits)], SEQUENTIAL);
  writer.branch(writer.compare(Op.Eq, found, expected, writer.owner.types.int.ir), done, attempt);
  writer.place(done);
  return { previous, result };
}
