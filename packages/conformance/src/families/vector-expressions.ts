// Seeded random expressions on vectors. Backends match patterns that no single operation shows: constants and loads as
// operands, clamps before a `narrow`, products of widened lanes, shuffles of every kind. Many results are live at
// once and across a call, so that some are spilled. `foldVector` gives the expected results.
import {
  bitsOf,
  bitsOfLanes,
  type Detail,
  Flag,
  FunctionBuilder,
  fitsLanes,
  floatFromNumber,
  floatToNumber,
  foldVector,
  hasTrait,
  instructionOps,
  integerType,
  isComparison,
  isFloat,
  isLanewise,
  isVector,
  laneCountOf,
  lanesOfBits,
  laneTypeOf,
  type Module,
  maskTypeOf,
  Op,
  opInfo,
  signatureOf,
  splatBits,
  Trait,
  Type,
  type Value,
  VECTOR_TYPES,
  vectorType,
} from '@callframe/ir';
import type { Case } from '../case.ts';
import { CaseBuilder, expectEqual, SMALL } from './case-builder.ts';
import { edgeValues } from './edge-values.ts';

const DEPTH = 3;

/** The operations whose operands all have the result's type. */
const PLAIN_OPS = instructionOps().filter((op) => {
  const operands = opInfo(op).operands ?? [];
  const isPlain = operands.every((rule) => rule === 'result') && op !== Op.Shuffle;
  return (isLanewise(op) || hasTrait(op, Trait.Vector)) && isPlain && !hasTrait(op, Trait.Division);
});
const SHIFTS = instructionOps().filter((op) => hasTrait(op, Trait.Shift | Trait.Rotation));
const COMPARISONS = instructionOps().filter(isComparison);
const WIDENINGS = instructionOps().filter((op) => hasTrait(op, Trait.Widening));

/** A value with the bits that it will have. */
interface Known {
  readonly value: Value;
  readonly bits: bigint;
}

/** So many cases of `length` expressions, which take turns with 128 and 256 bits. */
export function vectorExpressionCases(count: number, length: number): Case[] {
  return Array.from({ length: count }, (_, seed) => ({
    feature: seed % 2 === 0 ? 'vectors' : 'wide-vectors',
    name: `expressions-${seed}`,
    modules: () => new ExpressionWriter(seed).write(length),
    describe: (check) => `expression ${check} has a wrong lane`,
  }));
}

class ExpressionWriter extends CaseBuilder {
  private state: number;
  private readonly types: readonly Type[];
  private readonly earlier: Known[] = [];
  /** An index of 0 that no optimiser can see, which hides what plain loads will give. */
  private readonly zero = this.opaque(SMALL, 0n);

  constructor(seed: number) {
    super();
    this.state = Math.imul(seed + 1, 0x9e3779b1) | 1;
    this.types = VECTOR_TYPES.filter((type) => bitsOf(type) === (seed % 2 === 0 ? 128 : 256));
  }

  write(length: number): Module[] {
    const results = Array.from({ length }, () => this.expression(this.pick(this.types), DEPTH));
    const differs = this.defineComparison();
    for (const [index, { value, bits }] of results.entries()) {
      const type = this.fn.type(value);
      const actual = this.data(type, []);
      this.store(actual, value);
      const operands = [actual, this.data(type, [bits]), this.constant(SMALL, bitsOf(type) / bitsOf(SMALL))];
      expectEqual(this, this.call(differs, operands), this.constant(SMALL, 0), this.constant(SMALL, index + 1));
    }
    return this.done();
  }

  private defineComparison(): string {
    const helper = new FunctionBuilder(this.module, 'differs', signatureOf([Type.Ptr, Type.Ptr, SMALL], SMALL));
    helper.fn.attributes.inline = 'never';
    const [left, right, count] = helper.fn.entry.parameters;
    const index = helper.variable(count);
    helper.while(
      () => index.get(),
      () => {
        index.set(helper.binary(Op.Sub, index.get(), 1n));
        const [a, b] = [left, right].map((start) => helper.load(SMALL, helper.element(SMALL, start, index.get())));
        expectEqual(helper, a, b, helper.constant(SMALL, 1));
      },
    );
    helper.return(helper.constant(SMALL, 0));
    helper.finish();
    return helper.fn.name;
  }

  /** Xorshift. */
  private below(limit: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * limit);
  }

  private pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.below(choices.length)];
  }

  private laneValue(lane: Type): bigint {
    if (isFloat(lane)) return floatFromNumber(lane, (this.below(2000) - 500) * this.pick([0, 0.25, 1, 1, 3e6]));
    if (this.below(3) === 0) return this.pick(edgeValues(lane));
    const bits = (BigInt(this.below(2 ** 32)) << 32n) | BigInt(this.below(2 ** 32));
    return BigInt.asIntN(this.pick([bitsOf(lane), bitsOf(lane), bitsOf(lane) / 2 + 1, 4]), bits);
  }

  private known(type: Type, bits: bigint): Known {
    const value = this.fn.constant(type, bits);
    return { value, bits: this.fn.bits(value) };
  }

  private uniform(type: Type, lane: bigint): Known {
    return this.known(type, splatBits(type, lane));
  }

  private leaf(type: Type): Known {
    const lane = laneTypeOf(type);
    const lanes = Array.from({ length: laneCountOf(type) }, () => this.laneValue(lane));
    const { bits } = this.known(type, bitsOfLanes(type, lanes));
    const reusable = this.earlier.filter(({ value }) => this.fn.type(value) === type);
    const kind = this.below(12);
    if (kind === 0) return this.known(type, isFloat(lane) ? 0n : this.pick([0n, 0n, -1n]));
    if (kind === 1) return this.below(2) === 0 ? this.known(type, bits) : this.uniform(type, lanes[0]);
    if (kind < 4 && reusable.length > 0) return this.pick(reusable);
    // Memory that is not promised to be aligned lies one lane past an aligned address.
    const isAligned = kind < 7 || !isVector(type) || lane === Type.I8;
    const padded = isAligned ? lanes : [0n, ...lanes];
    const start =
      lane === Type.I8
        ? this.data(type, [bits], bitsOf(type) / 8)
        : this.data({ kind: 'array', element: lane, length: padded.length }, padded, bitsOf(type) / 8);
    const address = this.element(lane, start, isAligned ? this.zero : this.binary(Op.Add, this.zero, 1n));
    return { value: this.load(type, address, isAligned ? Flag.Aligned : Flag.None), bits };
  }

  /** Writes an operation, unless its result is a NaN or is otherwise not the same on every target. */
  private apply(op: Op, type: Type, operands: readonly Known[], detail?: Detail): Known {
    const types = operands.map(({ value }) => this.fn.type(value));
    const bits = foldVector(
      op,
      type,
      types,
      operands.map((operand) => operand.bits),
      detail,
    );
    const numbersIn = (of: Type, held: bigint): number[] =>
      isFloat(laneTypeOf(of)) ? lanesOfBits(of, held).map((lane) => floatToNumber(laneTypeOf(of), lane)) : [];
    const [least, greatest] = op === Op.FToU ? [0, 2 ** 32] : [-(2 ** 31), 2 ** 31];
    const isTruncation = op === Op.FToS || op === Op.FToU || (op === Op.Narrow && !isFloat(laneTypeOf(type)));
    const inputs = isTruncation ? operands.flatMap((operand, index) => numbersIn(types[index], operand.bits)) : [];
    if (
      bits === undefined ||
      numbersIn(type, bits).some(Number.isNaN) ||
      inputs.some((each) => each < least || each >= greatest)
    )
      return this.leaf(type);
    const known = {
      value: this.emit(
        op,
        type,
        operands.map(({ value }) => value),
        detail,
      ),
      bits,
    };
    this.earlier.push(known);
    return known;
  }

  private expression(type: Type, depth: number): Known {
    if (depth === 0 || (depth < DEPTH && this.below(5) === 0)) return this.leaf(type);
    const next = (of: Type = type): Known => this.expression(of, depth - 1);
    const lane = laneTypeOf(type);
    const others = this.types.filter((other) => other !== type);
    const shuffle = (): Known => this.apply(Op.Shuffle, type, [next(), next()], this.shuffleLanes(laneCountOf(type)));
    const plain = (): Known => {
      const op = this.pick(PLAIN_OPS.filter((each) => (opInfo(each).result === 'float') === isFloat(lane)));
      return this.apply(
        op,
        type,
        (opInfo(op).operands ?? []).map(() => next()),
      );
    };
    const scalar = (): Known =>
      this.below(2) === 0 ? this.leaf(lane) : this.apply(Op.ExtractLane, lane, [next()], this.below(laneCountOf(type)));
    const choice = (): Known => {
      const operands = [next(), next()];
      const compared = this.below(2) === 0 ? operands : [next(), next()];
      return this.apply(Op.Select, type, [
        this.comparison(compared),
        ...(this.below(2) ? operands : operands.toReversed()),
      ]);
    };
    const common = [
      plain,
      plain,
      plain,
      shuffle,
      shuffle,
      shuffle,
      choice,
      () => this.widened(type, next),
      () => this.narrowed(type, next),
      () => this.apply(Op.Bitcast, type, [next(this.pick(others))]),
      () => this.masked(type, next),
      () => this.apply(Op.Splat, type, [scalar()]),
      () => this.apply(Op.InsertLane, type, [next(), scalar()], this.pick([0, this.below(laneCountOf(type))])),
    ];
    const twin = others.find((other) => maskTypeOf(other) === maskTypeOf(type));
    if (twin)
      common.push(() =>
        this.apply(this.pick(isFloat(lane) ? [Op.SToF, Op.UToF] : [Op.FToS, Op.FToU]), type, [next(twin)]),
      );
    if (isFloat(lane)) return this.pick(common)();
    return this.pick([
      ...common,
      () => this.comparison([next(), next()]),
      () => this.apply(Op.And, type, [this.apply(Op.Not, type, [next()]), next()]),
      () => this.apply(Op.Mul, type, [this.shortened(type, next), this.shortened(type, next)]),
      () =>
        this.apply(this.pick(SHIFTS), type, [
          next(),
          this.below(3) ? this.leaf(this.pick([Type.I32, type])) : this.known(Type.I32, 8n * BigInt(this.below(8))),
        ]),
    ])();
  }

  private comparison(operands: readonly Known[]): Known {
    const type = this.fn.type(operands[0].value);
    const fitting = COMPARISONS.filter((op) => hasTrait(op, Trait.FloatComparison) === isFloat(laneTypeOf(type)));
    return this.apply(this.pick(fitting), maskTypeOf(type), operands);
  }

  /** Loads or stores the lanes that a comparison picks. */
  private masked(type: Type, next: (type: Type) => Known): Known {
    const [mask, old] = [this.comparison([next(type), next(type)]), next(type)];
    const address = this.data(type, [old.bits]);
    if (!fitsLanes(this.fn, mask.value, 'signed', 1) || laneTypeOf(type) === Type.I8) return old;
    if (this.below(2) === 0)
      return { value: this.emit(Op.MaskedLoad, type, [address, mask.value]), bits: old.bits & mask.bits };
    const stored = next(type);
    this.emit(Op.MaskedStore, Type.Void, [address, mask.value, stored.value]);
    return { value: this.load(type, address), bits: (stored.bits & mask.bits) | (old.bits & ~mask.bits) };
  }

  private widened(type: Type, next: (type: Type) => Known): Known {
    const lane = laneTypeOf(type);
    if (lane === Type.I8 || lane === Type.F32) return next(type);
    const from = vectorType(
      isFloat(lane) ? this.pick([Type.F32, Type.I32]) : integerType(bitsOf(lane) / 2),
      bitsOf(type),
    );
    const op = this.pick(WIDENINGS.filter((each) => !isFloat(lane) || hasTrait(each, Trait.Signed)));
    return this.apply(op, type, [this.pick([next, () => this.leaf(from), () => this.widened(from, next)])(from)]);
  }

  private narrowed(type: Type, next: (type: Type) => Known): Known {
    const lane = laneTypeOf(type);
    if (bitsOf(lane) === 64) return next(type);
    const isFromFloats = isFloat(lane) || (lane === Type.I32 && this.below(3) === 0);
    const from = vectorType(isFromFloats ? Type.F64 : integerType(2 * bitsOf(lane)), bitsOf(type));
    const operand = (): Known => (isFromFloats || this.below(4) === 0 ? next(from) : this.shortened(from, next));
    return this.apply(Op.Narrow, type, [operand(), operand()]);
  }

  /** Integer lanes that fit in half of their width, or just fail to. */
  private shortened(type: Type, next: (type: Type) => Known): Known {
    const half = BigInt(bitsOf(laneTypeOf(type)) / 2);
    const by = (op: Op, operand: Known, constant: bigint): Known =>
      this.apply(op, type, [operand, this.uniform(type, constant)]);
    const limit = (1n << (half - 1n)) + BigInt(this.pick([0, 0, 0, 0, 1, -1]));
    return this.pick([
      () => this.widened(type, next),
      () => by(Op.SMin, by(Op.SMax, next(type), -limit), limit - 1n),
      () => by(Op.SMax, by(Op.SMin, next(type), 2n * limit - 1n), 0n),
      () => by(Op.And, next(type), this.pick([limit, 2n * limit]) - 1n),
      () => by(Op.AShr, by(Op.Shl, next(type), half), half),
      () => by(Op.LShr, next(type), half + BigInt(this.below(3) - 1)),
    ])();
  }

  /** Lanes move in groups, by a rule or at random, either within each 128 bits or across the whole. */
  private shuffleLanes(total: number): number[] {
    const span = bitsOf(this.types[0]) > 128 && this.below(2) === 0 ? total / 2 : total;
    const group = Math.min(this.pick([1, 1, 1, 2, 4]), span / 2);
    const count = span / group;
    const start = this.below(count);
    const rule = this.pick<(index: number) => number>([
      () => this.below(count),
      () => this.below(2 * count),
      () => start,
      (index) => index ^ start,
      (index) => index + start,
      (index) => (index + start) % count,
      (index) => index + count * this.below(2),
      (index) => (index === 0 ? count : index),
      (index) => (index < count / 2 ? this.below(count / 2) : index),
      (index) => (index >> 1) + (index & 1) * count + ((start & 1) * count) / 2,
      (index) => 2 * index + (start & 1),
    ]);
    const groups = Array.from({ length: count }, (_, index) => rule(index));
    return Array.from({ length: total }, (_, lane) => {
      const source = groups[Math.floor((lane % span) / group)] * group + (lane % group);
      return (source % span) + (source < span ? 0 : total) + lane - (lane % span);
    });
  }
}
