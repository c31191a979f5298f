import { bitsOf, type Capabilities, Op, Type } from '@callframe/ir';

/** What an x86 backend does itself. x86-32 holds an `i64` in a pair of registers. */
export function capabilitiesOf(word: number): Capabilities {
  const fitsRegister = (type: Type): boolean => bitsOf(type) >= 32 && bitsOf(type) <= 8 * word;
  return {
    widestInteger: Type.I64,
    floats: [Type.F32, Type.F64, Type.F80],
    aggregates: true,
    variadics: true,
    processor: { registers: word === 8 ? 15 : 7, scales: [2, 4, 8] },
    tailCalls: true,
    features: ['sections', 'stack-protector', 'threads'],
    supports(op: Op, type: Type, from: Type): boolean {
      switch (op) {
        case Op.Switch:
        case Op.Popcount:
        case Op.UToF:
        case Op.FToU:
          return false;
        case Op.SMulHigh:
        case Op.UMulHigh:
        case Op.Rotl:
        case Op.Rotr:
        case Op.Clz:
        case Op.Ctz:
        case Op.JumpTable:
          return fitsRegister(type);
        case Op.SDiv:
        case Op.UDiv:
        case Op.SRem:
        case Op.URem:
        case Op.Shl:
        case Op.LShr:
        case Op.AShr:
        case Op.FToS:
          return bitsOf(type) >= 32;
        case Op.SToF:
          return bitsOf(from) >= 32;
        case Op.ByteSwap:
          return type !== Type.I8;
        default:
          return true;
      }
    },
  };
}
