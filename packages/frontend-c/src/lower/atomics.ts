// Accesses to `_Atomic` objects, which are sequentially consistent (C11 6.2.6.1p9). A float or a small struct travels as
// its bits. An object that the IR's atomic operations do not cover is accessed through libatomic's functions,
// which our library has too, so that code from every compiler takes the same lock.

import { type AtomicAccess, bitsOf, integerType, Op, signatureOf, Type, type Value } from '@callframe/ir';
import { type CType, isLockFree, isScalar, sizeOf } from '../types/types.ts';
import type { FunctionWriter } from './function-writer.ts';

const SEQUENTIAL: AtomicAccess = { ordering: 'sequential' };
/** `__ATOMIC_SEQ_CST`. */
const SEQUENTIAL_ORDER = 5;

function bitsTypeOf({ kind, ir }: CType): Type {
  return kind === 'float' ? integerType(bitsOf(ir)) : ir;
}

function recast(writer: FunctionWriter, value: Value, type: Type): Value {
  return writer.fn.type(value) === type ? value : writer.convert(Op.Bitcast, type, value);
}

/** Calls one of libatomic's generic functions, which take a size, some addresses and one or two memory orders. */
function callLibrary(writer: FunctionWriter, name: string, type: CType, addresses: readonly Value[]): Value {
  const { fn, owner } = writer;
  const isComparing = name === '__atomic_compare_exchange';
  const order = fn.constant(owner.types.int.ir, SEQUENTIAL_ORDER);
  const values = [writer.size(sizeOf(type)), ...addresses, order, ...(isComparing ? [order] : [])];
  const parameters = values.map((value) => fn.type(value));
  const signature = signatureOf(parameters, isComparing ? owner.types.bool.ir : Type.Void);
  owner.module.import(name, signature);
  return writer.callAddress(fn.symbol(name), signature, values);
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
  if (content && isScalar(type)) return recast(writer, content, type.ir);
  const copy = writer.temporary(type);
  if (content) writer.store(copy, content);
  else callLibrary(writer, '__atomic_load', type, [address, copy]);
  return isScalar(type) ? writer.load(type.ir, copy) : copy;
}

export function writeAtomic(writer: FunctionWriter, address: Value, type: CType, value: Value): void {
  const bits = lockFreeBits(writer, type);
  if (bits !== undefined) {
    const content = isScalar(type) ? recast(writer, value, bits) : writer.load(bits, value);
    writer.emit(Op.AtomicStore, Type.Void, [address, content], SEQUENTIAL);
  } else {
    const source = isScalar(type) ? writer.temporary(type) : value;
    if (isScalar(type)) writer.store(source, value);
    callLibrary(writer, '__atomic_store', type, [address, source]);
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
  const [attempt, done] = [writer.fn.addBlock(), writer.fn.addBlock()];
  if (bits === undefined) {
    const [expected, desired] = [writer.temporary(type), writer.temporary(type)];
    callLibrary(writer, '__atomic_load', type, [address, expected]);
    writer.place(attempt);
    const previous = writer.load(type.ir, expected);
    const result = compute(previous);
    writer.store(desired, result);
    writer.branch(callLibrary(writer, '__atomic_compare_exchange', type, [address, expected, desired]), done, attempt);
    writer.place(done);
    return { previous, result };
  }
  writer.place(attempt);
  const expected = writer.emit(Op.AtomicLoad, bits, [address], SEQUENTIAL);
  const previous = recast(writer, expected, type.ir);
  const result = compute(previous);
  const found = writer.emit(Op.CompareExchange, bits, [address, expected, recast(writer, result, bits)], SEQUENTIAL);
  writer.branch(writer.compare(Op.Eq, found, expected, writer.owner.types.int.ir), done, attempt);
  writer.place(done);
  return { previous, result };
}
