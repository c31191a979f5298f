import { bitsOf, type IrFunction, isInteger, Op, TYPE_COUNT, type Type, type Value } from '@callframe/ir';
import { intTable } from '@callframe/ir/graph';

/** Bounds are JavaScript numbers, exact up to here. Bounds of a wider integer that lie further out become infinite. */
const EXACT_LIMIT = 2 ** 52;

const MAXIMA = Float64Array.from({ length: TYPE_COUNT }, (_, type) =>
  isInteger(type) && bitsOf(type) <= 32 ? 2 ** (bitsOf(type) - 1) - 1 : Number.POSITIVE_INFINITY,
);

/** Whether a type is an integer of at most 32 bits, whose bounds and bits are all tracked. */
function isNarrow(type: Type): boolean {
  return MAXIMA[type] < EXACT_LIMIT;
}

/** The greatest signed value of an integer type, as a bound. */
export function maximumOf(type: Type): number {
  return MAXIMA[type];
}

function minimumOf(type: Type): number {
  return -maximumOf(type) - 1;
}

/** Whether every number between two bounds is sure to be a signed value of the type. */
export function fits(type: Type, low: number, high: number): boolean {
  return isNarrow(type) ? low >= minimumOf(type) && high <= maximumOf(type) : low > -EXACT_LIMIT && high < EXACT_LIMIT;
}

/** The numbers in a value's record. */
enum Field {
  Low,
  High,
  Bits,
}

/**
 * For each integer value, a signed interval that holds it, and which of its low 32 bits may be ones. A narrow value
 * counts as sign-extended.
 */
export class Ranges {
  protected readonly fn: IrFunction;
  /** By value: where its record starts, or 0 if it has none yet. */
  private starts: Int32Array;
  /** Its first number is no part of a record. Being a fraction, it makes V8 store them all as floats from the start. */
  private readonly records: number[] = [0.5];

  constructor(fn: IrFunction) {
    this.fn = fn;
    this.starts = intTable(fn.valueLimit + 16);
  }

  /** Whether a value has been found to have only one possible value. */
  isSingle(value: Value): boolean {
    const start = value < this.starts.length ? this.starts[value] : 0;
    return start !== 0 && this.records[start + Field.Low] === this.records[start + Field.High];
  }

  low(value: Value): number {
    return this.field(value, Field.Low);
  }

  high(value: Value): number {
    return this.field(value, Field.High);
  }

  possibleBits(value: Value): number {
    return this.field(value, Field.Bits) | 0;
  }

  isNonNegative(value: Value): boolean {
    return this.low(value) >= 0;
  }

  isBoolean(value: Value): boolean {
    return this.low(value) >= 0 && this.high(value) <= 1;
  }

  /** Whether truncating a value to a type and extending it again gives the same value. */
  survives(value: Value, type: Type, extension: Op): boolean {
    if (extension === Op.SExt) return fits(type, this.low(value), this.high(value));
    return this.low(value) >= 0 && this.high(value) < 2 ** bitsOf(type);
  }

  /** Records what is known, sharpening the interval by the bits and the bits by the interval. */
  set(value: Value, low: number, high: number, possibleBits = -1): void {
    const type = this.fn.type(value);
    const maximum = maximumOf(type);
    const minimum = -maximum - 1;
    let least = Math.max(low, minimum);
    let most = Math.min(high, maximum);
    let bits = possibleBits;
    if (maximum < EXACT_LIMIT && (bits & minimum) === 0) least = Math.max(least, 0);
    if (least >= 0 && most < 2 ** 32) {
      bits &= most === 0 ? 0 : -1 >>> Math.clz32(most);
      most = Math.min(most, bits >>> 0);
    }
    // An empty interval belongs to code that never runs.
    if (!(least <= most)) {
      least = minimum;
      most = maximum;
      bits = -1;
    }
    if (value >= this.starts.length) this.grow();
    this.starts[value] ||= this.records.length;
    const start = this.starts[value];
    this.records[start + Field.Low] = least <= -EXACT_LIMIT ? Number.NEGATIVE_INFINITY : Math.min(least, EXACT_LIMIT);
    this.records[start + Field.High] = most >= EXACT_LIMIT ? Number.POSITIVE_INFINITY : Math.max(most, -EXACT_LIMIT);
    this.records[start + Field.Bits] = bits;
  }

  /** Records that a value may be anything whose ones lie among `possibleBits`. */
  setBits(value: Value, possibleBits: number): void {
    this.set(value, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY, possibleBits);
  }

  /** Widens what is known of a value to cover more. */
  include(value: Value, low: number, high: number, possibleBits: number): void {
    const bits = this.possibleBits(value) | possibleBits;
    this.set(value, Math.min(this.low(value), low), Math.max(this.high(value), high), bits);
  }

  private field(value: Value, field: Field): number {
    if (value >= this.starts.length || this.starts[value] === 0) this.initialize(value);
    return this.records[this.starts[value] + field];
  }

  private initialize(value: Value): void {
    const { fn } = this;
    if (fn.op(value) !== Op.Constant || !isInteger(fn.type(value))) {
      this.setBits(value, -1);
      return;
    }
    const small = fn.smallConstant(value);
    const number = small ?? Number(fn.bits(value));
    this.set(value, number, number, small ?? Number(BigInt.asIntN(32, fn.bits(value))));
  }

  private grow(): void {
    const larger = intTable(this.fn.valueLimit * 2);
    larger.set(this.starts);
    this.starts = larger;
  }
}
