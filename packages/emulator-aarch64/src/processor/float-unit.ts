// Floating point in software, under the modes of `fpcr` and with the flags of `fpsr`.

import {
  Category,
  decodeReal,
  type Environment,
  Exception,
  encodeReal,
  type Format,
  finite,
  isNotANumber,
  isSignalling,
  isSubnormal,
  magnitude,
  type Real,
  Rounding,
  zero,
} from '@callframe/emulator-core/float';
import { Hazard } from '@callframe/emulator-core/tree';

/** The bits of `fpcr`. Traps are optional in the architecture, and as on most processors they cannot be turned on. */
export enum Control {
  RoundingShift = 22,
  FlushToZero = 1 << 24,
  DefaultNaN = 1 << 25,
  AlternativeHalf = 1 << 26,
  Writable = 0x07c0_0000,
}

/** The bits of `fpsr`. */
export enum Status {
  Invalid = 1,
  DivisionByZero = 2,
  Overflow = 4,
  Underflow = 8,
  Inexact = 16,
  InputFlushed = 0x80,
  Saturated = 1 << 27,
  Writable = 0x0800_009f,
}

export const halfFormat: Format = { precision: 11, exponentBits: 5, fractionBits: 10 };

const roundings = [Rounding.Nearest, Rounding.Up, Rounding.Down, Rounding.TowardZero];
const defaultNaN: Real = { category: Category.NotANumber, negative: false, significand: 3n << 62n, exponent: 0 };

/** `fpsr` has the core's exceptions in the same order, without the gap after the first. */
function statusOf(exceptions: number): number {
  return (exceptions & Exception.Invalid) | (exceptions >> 1);
}

/** What WebAssembly's arithmetic may do without a second look: raise a flag that is set, or depend on a mode that is off. */
export function toleratedHazards(fpcr: number, fpsr: number): number {
  const raised = (fpsr & Status.Invalid) | ((fpsr & 0x1e) << 1);
  const subnormals = fpcr & Control.FlushToZero ? 0 : Hazard.SubnormalOperand | Hazard.TinyResult;
  return raised | subnormals | ((fpcr >> Control.RoundingShift) & 3 ? 0 : Hazard.Rounding);
}

/** The arithmetic of one instruction. The caller adds `status` to `fpsr` afterwards. */
export class FloatUnit implements Environment {
  readonly defaultNaN: Real = defaultNaN;
  readonly isTinyBeforeRounding = true;
  rounding: Rounding;
  status = 0;

  constructor(readonly fpcr: number) {
    this.rounding = roundings[(fpcr >> Control.RoundingShift) & 3];
  }

  raise(exceptions: number): void {
    this.status |= statusOf(exceptions);
  }

  /** The first signalling NaN wins, and then the first quiet one. */
  chooseNaN(...operands: Real[]): Real {
    return operands.find(isSignalling) ?? operands.find(isNotANumber) ?? defaultNaN;
  }

  operand(bits: bigint, format: Format): Real {
    if (format === halfFormat) return this.halfOperand(bits);
    const value = decodeReal(bits, format);
    if (!(this.fpcr & Control.FlushToZero) || !isSubnormal(value, format)) return value;
    this.status |= Status.InputFlushed;
    return zero(value.negative);
  }

  result(value: Real, format: Format): bigint {
    if (format === halfFormat && this.fpcr & Control.AlternativeHalf) return this.alternativeHalf(value);
    if (isNotANumber(value) && this.fpcr & Control.DefaultNaN) return encodeReal(defaultNaN, format, this);
    if (format === halfFormat || !(this.fpcr & Control.FlushToZero) || !isSubnormal(value, format))
      return encodeReal(value, format, this);
    this.status |= Status.Underflow;
    return encodeReal(zero(value.negative), format, this);
  }

  /** The alternative half precision has no infinities or NaNs: its highest exponent is one more of numbers. */
  private halfOperand(bits: bigint): Real {
    const isHighest = this.fpcr & Control.AlternativeHalf && (bits & 0x7c00n) === 0x7c00n;
    return isHighest ? finite(bits >= 0x8000n, (bits & 0x3ffn) | 0x400n, 6) : decodeReal(bits, halfFormat);
  }

  private alternativeHalf(value: Real): bigint {
    const sign = value.negative ? 0x8000n : 0n;
    const isSmall = value.category === Category.Zero || (value.category === Category.Finite && magnitude(value) < 0);
    if (isSmall) return encodeReal(value, halfFormat, this);
    const trial = new FloatUnit(this.fpcr);
    const halved = encodeReal({ ...value, exponent: value.exponent - 1 }, halfFormat, trial);
    const fits = value.category === Category.Finite && !(trial.status & Status.Overflow);
    this.status |= fits ? trial.status : Status.Invalid;
    return fits ? halved + 0x400n : isNotANumber(value) ? sign : sign | 0x7fffn;
  }
}
