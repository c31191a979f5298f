/** Reading and writing objects. A bit-field is given by its record's address, any other object by its own. */

import { bitsOf, Op, Type, type Value } from '@callframe/ir';
import { type BitField, type BitPiece, type CType, isAtomic, sizeOf } from '../types/types.ts';
import { narrowed } from './arithmetic.ts';
import { readAtomic, writeAtomic } from './atomics.ts';
import { accessFlags, type FunctionWriter } from './function-writer.ts';

/** The value of an aggregate is its address. */
export function read(writer: FunctionWriter, address: Value, type: CType, bitField: BitField | undefined): Value {
  if (isAtomic(type) && !bitField && type.kind !== 'array' && type.kind !== 'void')
    return readAtomic(writer, address, type);
  if (type.ir === Type.Void) return address;
  if (!bitField) return writer.load(type.ir, address, accessFlags(type));
  const hasSign = type.kind === 'integer' && type.isSigned;
  let result = writer.fn.constant(type.ir, 0);
  let filled = 0;
  for (const piece of bitField.pieces) {
    const isSigned = hasSign && filled + piece.width === bitField.width;
    const container = writer.load(piece.container, writer.moved(address, piece.offset), accessFlags(type));
    const bits = writer.resize(extracted(writer, container, piece, isSigned), type.ir, isSigned ? 'sign' : 'zero');
    result = writer.binary(Op.Or, result, writer.binary(Op.Shl, bits, BigInt(filled)));
    filled += piece.width;
  }
  return result;
}

function extracted(
  writer: FunctionWriter,
  container: Value,
  { container: type, shift, width }: BitPiece,
  isSigned: boolean,
): Value {
  const above = bitsOf(type) - shift - width;
  if (isSigned) return writer.binary(Op.AShr, writer.binary(Op.Shl, container, BigInt(above)), BigInt(above + shift));
  const lowered = writer.binary(Op.LShr, container, BigInt(shift));
  return above === 0 ? lowered : narrowed(writer, lowered, width, false);
}

/** The address of a new temporary that holds a value. */
export function copyOf(writer: FunctionWriter, value: Value, type: CType): Value {
  const copy = writer.temporary(type);
  write(writer, copy, type, undefined, value);
  return copy;
}

export function write(
  writer: FunctionWriter,
  address: Value,
  type: CType,
  bitField: BitField | undefined,
  value: Value,
): void {
  const flags = accessFlags(type);
  if (!bitField) {
    if (isAtomic(type)) writeAtomic(writer, address, type, value);
    else if (type.ir !== Type.Void) writer.store(address, value, flags);
    else if (sizeOf(type) > 0) writer.copy(address, value, writer.size(sizeOf(type)), flags);
    return;
  }
  let written = 0;
  for (const { offset, container, shift, width } of bitField.pieces) {
    const at = writer.moved(address, offset);
    let bits = writer.resize(writer.binary(Op.LShr, value, BigInt(written)), container, 'zero');
    if (width < bitsOf(container)) {
      const others = writer.binary(
        Op.And,
        writer.load(container, at, flags),
        ~(((1n << BigInt(width)) - 1n) << BigInt(shift)),
      );
      bits = writer.binary(Op.Or, others, writer.binary(Op.Shl, narrowed(writer, bits, width, false), BigInt(shift)));
    }
    writer.store(at, bits, flags);
    written += width;
  }
}
