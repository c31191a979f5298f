// Accesses to `_Atomic` objects, which are sequentially consistent (C11 6.2.6.1p9). A float or a small struct travels as
// its bits. An object that the IR's atomic operations do not cover is accessed under a lock, which all such share.

import { type AtomicAccess, bitsOf, integerType, Op, Type, type Value } from '@callframe/ir';
import { type CType, isLockFree, isScalar, sizeOf } from '../types/types.ts';
import type { FunctionWriter } from './function-writer.ts';

const LOCK = '__atomic_object_lock';
const SEQUENTIAL: AtomicAccess = { ordering: 'sequential' };

function bitsTypeOf({ kind, ir }: CType): Type {
  return kind === 'float' ? integerType(bitsOf(ir)) : ir;
}

function recast(writer: FunctionWriter, value: Value, type: Type): Value {
  return writer.fn.type(value) === type ? value : writer.convert(Op.Bitcast, type, value);
}

function lockAddress({ owner: { module, types }, fn }: FunctionWriter): Value {
  // It is weak and interposable, so that every module and shared library uses the same one.
  if (!module.symbols.has(LOCK)) module.define({ kind: 'global', name: LOCK, linkage: 'weak', type: types.int.ir });
  return fn.symbol(LOCK);
}

export function takeLock(writer: FunctionWriter): void {
  const { ir } = writer.owner.types.int;
  const [attempt, done] = [writer.fn.addBlock(), writer.fn.addBlock()];
  writer.place(attempt);
  const operands = [lockAddress(writer), writer.fn.constant(ir, 1)];
  writer.branch(writer.emit(Op.AtomicUpdate, ir, operands, { ...SEQUENTIAL, update: 'exchange' }), attempt, done);
  writer.place(done);
}

export function releaseLock(writer: FunctionWriter): void {
  const free = writer.fn.constant(writer.owner.types.int.ir, 0);
  writer.emit(Op.AtomicStore, Type.Void, [lockAddress(writer), free], SEQUENTIAL);
}

function locked<Result>(writer: FunctionWriter, access: () => Result): Result {
  takeLock(writer);
  const result = access();
  releaseLock(writer);
  return result;
}

/** The integer type as wide as a lock-free object, or nothing for an object that needs the lock. */
function lockFreeBits(writer: FunctionWriter, type: CType): Type | undefined {
  const { unitBits } = writer.owner.types.layout;
  if (!isLockFree(type, unitBits)) return undefined;
  return isScalar(type) ? bitsTypeOf(type) : integerType(sizeOf(type) * unitBits);
}

/** Gives a scalar, or the address of a copy of an aggregate. */
export function readAtomic(writer: FunctionWriter, address: Value, type: CType): Value {
  const bits = lockFreeBits(writer, type);
  const content = bits === undefined ? undefined : writer.emit(Op.AtomicLoad, bits, [address], SEQUENTIAL);
  if (isScalar(type))
    return content ? recast(writer, content, type.ir) : locked(writer, () => writer.load(type.ir, address));
  const copy = writer.temporary(type);
  if (content) writer.store(copy, content);
  else locked(writer, () => writer.copy(copy, address, writer.size(sizeOf(type))));
  return copy;
}

export function writeAtomic(writer: FunctionWriter, address: Value, type: CType, value: Value): void {
  const bits = lockFreeBits(writer, type);
  if (bits !== undefined) {
    const content = isScalar(type) ? recast(writer, value, bits) : writer.load(bits, value);
    writer.emit(Op.AtomicStore, Type.Void, [address, content], SEQUENTIAL);
  } else if (isScalar(type)) {
    locked(writer, () => writer.store(address, value));
  } else {
    locked(writer, () => writer.copy(address, value, writer.size(sizeOf(type))));
  }
}

/** A compound assignment. It computes the new value again until no other thread has changed the old one meanwhile. */
export function updateAtomic(
  writer: FunctionWriter,
  address: Value,
  type: CType,
  compute: (previous: Value) => Value,
): { previous: Value; result: Value } {
  const bits = lockFreeBits(writer, type);
  if (bits === undefined) {
    return locked(writer, () => {
      const previous = writer.load(type.ir, address);
      const result = compute(previous);
      writer.store(address, result);
      return { previous, result };
    });
  }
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
