import type { Capabilities } from '../contracts/backend.ts';
import type { DataLayout } from '../model/layout.ts';
import { isComparison, Op } from '../model/opcodes.ts';
import { bitsOf, integerType, isFloat, isInteger, Type } from '../model/types.ts';

const INTEGERS = [Type.I8, Type.I16, Type.I32, Type.I64];
const TYPE_COUNT = Type.Ptr + 1;

const TAKEN_BY_ALL = new Set([
  ...[Op.Load, Op.Store, Op.Offset, Op.SExt, Op.ZExt, Op.Trunc, Op.PtrToInt, Op.IntToPtr],
  ...[Op.Call, Op.Result, Op.Jump, Op.Return, Op.Trap, Op.Unreachable],
  ...[Op.FAdd, Op.FSub, Op.FMul, Op.FDiv, Op.FEq, Op.FNe, Op.FLt, Op.FLe, Op.FGt, Op.FGe, Op.FExt, Op.FTrunc],
  // These two are gone by the time that it matters, unless the backend lowers variadic functions.
  ...[Op.VaStart, Op.VaArg],
]);
const TAKEN_ON_WORDS = new Set([Op.Add, Op.Sub, Op.And, Op.Or, Op.Eq, Op.SLt, Op.Branch]);

enum Answer {
  Unknown,
  Yes,
  No,
}

/** The integer type of half the width. */
export function halfOf(type: Type): Type {
  return integerType(bitsOf(type) / 2);
}

/** A backend's capabilities together with what every backend takes. */
export class Support {
  readonly layout: DataLayout;
  readonly capabilities: Capabilities;
  /** The widest integer that the backend holds. */
  readonly word: Type;
  /** The type that expansions use for conditions, counts and exponents. */
  readonly natural: Type;
  readonly carried: readonly Type[];
  private readonly answers = new Uint8Array((Op.Unreachable + 1) * TYPE_COUNT * TYPE_COUNT);

  constructor(layout: DataLayout, capabilities: Capabilities) {
    this.layout = layout;
    this.capabilities = capabilities;
    this.word = capabilities.widestInteger;
    this.natural = Math.min(this.word, Type.I32);
    this.carried = [...INTEGERS, Type.F32, Type.F64].filter((type) => !this.holds(type));
    if (this.word < Type.I16 || !this.holds(layout.pointer)) {
      throw new TypeError("a backend's widest integer must have at least 16 bits, and be as wide as a pointer");
    }
  }

  holds(type: Type): boolean {
    return isFloat(type) ? this.capabilities.floats.includes(type) : !isInteger(type) || type <= this.word;
  }

  /** Whether the backend takes an instruction whose result and first operand have these types. */
  accepts(op: Op, type: Type, from: Type = type): boolean {
    const key = (op * TYPE_COUNT + type) * TYPE_COUNT + from;
    this.answers[key] ||= this.ask(op, type, from) ? Answer.Yes : Answer.No;
    return this.answers[key] === Answer.Yes;
  }

  /** The integers that the backend holds and that are wider than a type, the narrowest first. */
  widerThan(type: Type): Type[] {
    return INTEGERS.filter((wider) => wider > type && wider <= this.word);
  }

  private ask(op: Op, type: Type, from: Type): boolean {
    const { capabilities, word } = this;
    if (!this.holds(type) || !this.holds(from)) return false;
    if (TAKEN_BY_ALL.has(op) || (TAKEN_ON_WORDS.has(op) && from === word)) return true;
    if (isComparison(op) || (op >= Op.Branch && op <= Op.JumpTable)) return capabilities.supports(op, from, from);
    if (capabilities.supports(op, type, from)) return true;
    // A backend that names other integers for a conversion means to leave out the widest.
    if (op === Op.SToF && from === word)
      return !this.heldIntegers().some((other) => capabilities.supports(op, type, other));
    if (op === Op.FToS && type === word)
      return !this.heldIntegers().some((other) => capabilities.supports(op, other, from));
    return false;
  }

  private heldIntegers(): Type[] {
    return this.widerThan(Type.Void);
  }
}
