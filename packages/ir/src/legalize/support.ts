import type { Capabilities, Feature } from '../contracts/backend.ts';
import { capabilitiesFor } from '../contracts/function-target.ts';
import type { IrFunction } from '../model/function.ts';
import type { DataLayout } from '../model/layout.ts';
import { OP_COUNT } from '../model/opcode-table.ts';
import { Op, Trait } from '../model/opcodes.ts';
import { hasTrait, isComparison } from '../model/traits.ts';
import { bitsOf, INTEGER_TYPES, integerType, isFloat, isInteger, isVector, TYPE_COUNT, Type } from '../model/types.ts';

const COMPUTES_FLOATS = Trait.FloatArithmetic | Trait.FloatComparison | Trait.Conversion;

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
  /** The types that are split into words. */
  readonly splitTypes: readonly Type[];
  private readonly answers = new Uint8Array(OP_COUNT * TYPE_COUNT * TYPE_COUNT);

  constructor(layout: DataLayout, capabilities: Capabilities) {
    this.layout = layout;
    this.capabilities = capabilities;
    this.word = capabilities.widestInteger;
    this.natural = integerType(Math.min(bitsOf(this.word), 32));
    this.splitTypes = [...INTEGER_TYPES, Type.F32, Type.F64].filter((type) => !this.holds(type));
    if (bitsOf(this.word) < 16 || !this.holds(layout.pointer)) {
      throw new TypeError("a backend's widest integer must have at least 16 bits, and be as wide as a pointer");
    }
  }

  /** What the backend takes in one function, which may use extensions of its own. */
  forFunction(fn: IrFunction): Support {
    const capabilities = capabilitiesFor(this.capabilities, fn);
    return capabilities === this.capabilities ? this : new Support(this.layout, capabilities);
  }

  has(feature: Feature): boolean {
    return this.capabilities.features?.includes(feature) === true;
  }

  holds(type: Type): boolean {
    if (isFloat(type)) return this.capabilities.floats.includes(type);
    return !isInteger(type) || bitsOf(type) <= bitsOf(this.word);
  }

  /** Whether the backend takes an instruction whose result and first operand have these types. */
  accepts(op: Op, type: Type, from: Type = type): boolean {
    const key = (op * TYPE_COUNT + type) * TYPE_COUNT + from;
    this.answers[key] ||= this.ask(op, type, from) ? Answer.Yes : Answer.No;
    return this.answers[key] === Answer.Yes;
  }

  /** The integers that the backend holds and that are wider than a type, the narrowest first. */
  widerThan(type: Type): Type[] {
    return INTEGER_TYPES.filter((wider) => bitsOf(wider) > bitsOf(type) && this.holds(wider));
  }

  private ask(op: Op, type: Type, from: Type): boolean {
    const { capabilities, word } = this;
    // By now `vectors/` has left only the vector operations that the backend takes.
    if (isVector(type) || isVector(from)) return true;
    if (!this.holds(type) || !this.holds(from)) return false;
    if ((type === Type.F128 || from === Type.F128) && hasTrait(op, COMPUTES_FLOATS))
      return capabilities.supports(op, isComparison(op) ? from : type, from);
    if (hasTrait(op, Trait.Required) || (hasTrait(op, Trait.RequiredOnWords) && from === word)) return true;
    // These two remain only for a backend that lowers variadic functions itself.
    if (op === Op.VaStart || op === Op.VaArg) return true;
    if (op === Op.FrameAddress || op === Op.ReturnAddress) return this.has('frame-addresses');
    if (op === Op.Prefetch) return this.has('prefetch');
    if (hasTrait(op, Trait.Atomic)) return this.has('threads') && capabilities.supports(op, type, from);
    if (hasTrait(op, Trait.OverflowTest)) return this.has('overflow-tests') && capabilities.supports(op, from, from);
    if (isComparison(op) || hasTrait(op, Trait.Conditional)) return capabilities.supports(op, from, from);
    if (capabilities.supports(op, type, from)) return true;
    // A backend must convert between its floats and at least one integer type. If it names none, that is its widest.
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
