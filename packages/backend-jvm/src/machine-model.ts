// What the IR needs to know of the JVM.
import { type Capabilities, type DataLayout, hasTrait, isFloat, Op, Trait, Type } from '@callframe/ir';

/** A pointer is an index into one `byte[]`, so it has 32 bits, while `long` is as wide as Java's. */
export const layout: DataLayout = {
  unitBits: 8,
  pointer: Type.I32,
  maxAlignment: 8,
  vaList: Type.Ptr,
  c: { char: Type.I8, int: Type.I32, long: Type.I64, double: Type.F64, longDouble: Type.F64 },
};

function isWord(type: Type): boolean {
  return type !== Type.I8 && type !== Type.I16;
}

/** A narrow integer is held as Java holds a `byte` or `short`: in an int, with its sign extended. */
function supports(op: Op, type: Type, from: Type): boolean {
  if (hasTrait(op, Trait.IntegerArithmetic)) {
    const keepsExtension = op === Op.And || op === Op.Or || op === Op.Xor || op === Op.Not;
    return isWord(type) || keepsExtension;
  }
  switch (op) {
    case Op.UToF:
      return from === Type.I32;
    case Op.FToU:
      return type === Type.I32;
    case Op.FToS:
      return isWord(type);
    case Op.Switch:
      return type !== Type.I64;
    case Op.Bitcast:
      return isFloat(type) || isFloat(from);
    case Op.Assembly:
      return false;
    default:
      return true;
  }
}

export const capabilities: Capabilities = {
  features: ['host-imports'],
  widestInteger: Type.I64,
  floats: [Type.F32, Type.F64],
  supports,
  aggregates: false,
  variadics: false,
  // Beyond this, `System.arraycopy` and `Arrays.fill` repay the cost of calling them.
  longestUnrolledCopy: 32,
  // HotSpot inlines for itself, knowing what is hot, and compiles small methods sooner.
  largestMergedFunction: 200,
};
