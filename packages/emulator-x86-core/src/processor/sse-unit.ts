import {
  Category,
  decodeReal,
  type Environment,
  Exception,
  encodeReal,
  type Format,
  halfFormat,
  isNotANumber,
  isSubnormal,
  magnitude,
  type Real,
  Rounding,
  zero,
} from '@callframe/emulator-core/float';
import { Hazard } from '@callframe/emulator-core/tree';
import { allExceptions, denormalOperand, floatFault, indefinite } from './float-exceptions.ts';
import type { X86Processor } from './processor.ts';

/** The bits of `mxcsr` above its exception flags. */
enum Mode {
  DenormalsAreZero = 0x40,
  MaskShift = 7,
  RoundingShift = 13,
  FlushToZero = 0x8000,
}

/** Exceptions that are found in the operands. If one of them traps, the result's exceptions are never raised. */
const beforeComputing = Exception.Invalid | denormalOperand | Exception.DivisionByZero;

/** An exception needs no attention once its flag is set, unless it traps or a mode changes its result. */
export function toleratedHazards(mxcsr: number): number {
  const masked = (mxcsr >> Mode.MaskShift) & allExceptions;
  const settled = mxcsr & masked & ~(mxcsr & Mode.DenormalsAreZero ? denormalOperand : 0);
  const isNearest = ((mxcsr >> Mode.RoundingShift) & 3) === Rounding.Nearest;
  const keepsTiny = masked & Exception.Underflow && !(mxcsr & Mode.FlushToZero);
  return settled | Hazard.PassedNaN | (isNearest ? Hazard.Rounding : 0) | (keepsTiny ? Hazard.TinyResult : 0);
}

/** One SSE instruction's arithmetic, in software, under the modes of `mxcsr`. */
export class SseUnit implements Environment {
  readonly defaultNaN = indefinite;
  readonly isTinyBeforeRounding = false;
  /** An instruction may choose its own rounding, and keep some exceptions from being raised. */
  rounding: Rounding;
  hidden = 0;
  private readonly mxcsr: number;
  private readonly unmasked: number;
  /** The exceptions of the finished lanes, and of the present one. */
  private raised = 0;
  private inLane = 0;
  private hasNaNOperand = false;

  constructor(private readonly cpu: X86Processor) {
    this.mxcsr = cpu.mxcsr;
    this.rounding = (this.mxcsr >> Mode.RoundingShift) & 3;
    this.unmasked = ~(this.mxcsr >> Mode.MaskShift) & allExceptions;
  }

  raise(exceptions: number): void {
    this.inLane |= exceptions & ~this.hidden;
  }

  chooseNaN(left: Real, right: Real): Real {
    return isNotANumber(left) ? left : right;
  }

  operand(bits: bigint, format: Format, reportsDenormal = true): Real {
    const value = decodeReal(bits, format);
    this.hasNaNOperand ||= value.category === Category.NotANumber;
    if (!isSubnormal(value, format)) return value;
    if (this.mxcsr & Mode.DenormalsAreZero) return zero(value.negative);
    if (reportsDenormal) this.raise(denormalOperand);
    return value;
  }

  result(value: Real, format: Format): bigint {
    const bits = encodeReal(value, format, this);
    // A trapping result is rounded as if the exponent had no bounds, and is inexact only if that loses something.
    if (this.inLane & this.unmasked & (Exception.Overflow | Exception.Underflow)) {
      this.inLane &= ~Exception.Inexact;
      encodeReal({ ...value, exponent: value.exponent - magnitude(value) }, format, this);
    }
    // Masked underflow needs an inexact result too, but flushing and trapping happen for any tiny one.
    if (!(this.inLane & Exception.Underflow) && !isSubnormal(decodeReal(bits, format), format)) return bits;
    if (this.unmasked & Exception.Underflow) this.raise(Exception.Underflow);
    else if (this.mxcsr & Mode.FlushToZero && format !== halfFormat) {
      this.raise(Exception.Underflow | Exception.Inexact);
      return encodeReal(zero(value.negative), format, this);
    }
    return bits;
  }

  /** A NaN, an invalid operation and a division by zero each take priority over a denormal operand. */
  endLane(): void {
    const isOutranked = this.hasNaNOperand || this.inLane & (Exception.Invalid | Exception.DivisionByZero);
    this.raised |= isOutranked ? this.inLane & ~denormalOperand : this.inLane;
    this.inLane = 0;
    this.hasNaNOperand = false;
  }

  /** Sets the flags, and faults if one is unmasked. Call it before writing the result. */
  commit(): void {
    this.endLane();
    const early = this.raised & beforeComputing;
    const raised = early & this.unmasked ? early : this.raised;
    this.cpu.mxcsr = this.mxcsr | raised;
    if (raised & this.unmasked) throw floatFault(raised & this.unmasked);
  }
}
