import { bitsOf, type Capabilities, hasTrait, Op, Trait, Type } from '@callframe/ir';
import type { Architecture } from './architecture.ts';
import { takesTailCall } from './conventions/tail-calls.ts';
import { vectorCapabilitiesOf } from './vectors/costs.ts';

/** What an x86 backend does itself. x86-32 holds an `i64` in a pair of registers. */
export function capabilitiesOf(machine: Architecture): Capabilities {
  const { word, extensions } = machine;
  const fitsRegister = (type: Type): boolean => bitsOf(type) >= 32 && bitsOf(type) <= 8 * word;
  // No 32-bit ABI has a 128-bit integer.
  const wide = word === 8 ? (['i128-signatures'] as const) : [];
  const ofTargets = new Map<string, Capabilities>();
  return {
    widestInteger: Type.I64,
    floats: [Type.F32, Type.F64, Type.F80],
    vectors: vectorCapabilitiesOf(extensions, 2 * word - 1),
    aggregates: true,
    variadics: true,
    processor: { registers: word === 8 ? 15 : 7, scales: [2, 4, 8] },
    tailCalls: (caller, call) => takesTailCall(machine, caller, call),
    features: [
      'sections',
      'stack-protector',
      'threads',
      'several-results',
      'overflow-tests',
      'frame-addresses',
      'prefetch',
      ...wide,
    ],
    forTarget(target, where) {
      const known = ofTargets.get(target) ?? capabilitiesOf(machine.forTarget(target, where));
      ofTargets.set(target, known);
      return known;
    },
    supports(op: Op, type: Type, from: Type): boolean {
      switch (op) {
        case Op.Switch:
        case Op.UToF:
        case Op.FToU:
          return false;
        case Op.Popcount:
          return extensions.has('popcnt') && fitsRegister(type);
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
          return !hasTrait(op, Trait.OverflowTest) || fitsRegister(from);
      }
    },
  };
}
