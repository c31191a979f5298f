// The rules for operations on vectors. They look for patterns in the IR, and leave the instructions to `vectors/`.

import {
  bitsOf,
  extremumOf,
  fitsLanes,
  hasTrait,
  isComparison,
  isFloat,
  isVector,
  laneTypeOf,
  Op,
  opInfo,
  saturatedOperands,
  Trait,
  uniformConstant,
  type Value,
} from '@callframe/ir';
import { immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { Bank } from '../code/registers.ts';
import { multiply, multiplyLong } from '../vectors/arithmetic.ts';
import {
  canSaturate,
  extend,
  extendsAtOnce,
  narrowFloats,
  narrowIntegers,
  widen,
  wideningOf,
} from '../vectors/conversions.ts';
import { choose, compare, type Mask, maskVector } from '../vectors/masks.ts';
import { operate } from '../vectors/operations.ts';
import { type CommonCount, shiftAll } from '../vectors/shifts.ts';
import { shuffle } from '../vectors/shuffles.ts';
import type { Vector, VectorWriter } from '../vectors/writer.ts';
import { selectSelect } from './conditions.ts';
import { insertLane, selectExtractLane, splat } from './lanes.ts';
import type { Selector } from './selector.ts';
import { VectorEmitter } from './vector-emitter.ts';

/** Translates an operation that computes with vectors. Loads, stores, casts and calls share the scalars' rules. */
export function selectVectorOperation(s: Selector, value: Value): void {
  const { fn } = s;
  const op = fn.op(value);
  if (op === Op.ExtractLane) selectExtractLane(s, value);
  else if (op === Op.MaskedLoad || op === Op.MaskedStore) selectMaskedAccess(s, value);
  else if (op === Op.Select && !isVector(fn.type(fn.operand(value, 0)))) selectSelect(s, value);
  else new VectorRule(s, value).select();
}

/** For lanes of 32 or 64 bits. A mask's lanes are whole, so the instruction for 32 bits serves both. */
function selectMaskedAccess(s: Selector, value: Value): void {
  const [pointer, mask, stored] = s.fn.operands(value);
  const [address, lanes, size] = [s.address(pointer), s.register(mask), s.size(mask)];
  const data = stored ? s.register(stored) : s.result(value);
  s.begin(Form.Plain, Mnemonic.Vmaskmovps);
  if (stored) s.reads(address, size).reads(lanes, size).reads(data, size);
  else s.writes(data, size).reads(lanes, size).reads(address, size);
}

class VectorRule extends VectorEmitter {
  private readonly v: VectorWriter;

  constructor(
    s: Selector,
    private readonly value: Value,
  ) {
    super(s);
    this.v = this.writerFor(s.fn.type(value));
  }

  select(): void {
    const { s, value } = this;
    const result = this.compute();
    if (result === undefined)
      throw s.error('unsupported-operation', `x86 has no '${opInfo(s.fn.op(value)).name}' for these vectors`);
    this.define(value, result);
  }

  private compute(): Vector | undefined {
    const { s, v, value } = this;
    const { fn } = s;
    const op = fn.op(value);
    const given = opInfo(op).commutative ? s.orderOperands(value) : fn.operands(value);
    const [first, second, third] = given;
    if (isComparison(op)) return maskVector(v, this.comparison(value));
    if (hasTrait(op, Trait.Widening))
      return this.widenFromMemory() ?? widen(v, this.operand(first), ...wideningOf(op, fn.type(first)));
    const count = hasTrait(op, Trait.Shift | Trait.Rotation) ? this.commonCount(second) : undefined;
    if (count !== undefined) return v.onIntegers([this.operand(first)], (half, a) => shiftAll(half, op, a, count));
    switch (op) {
      case Op.Splat:
        return splat(this, v, first);
      case Op.InsertLane:
        return insertLane(this, v, this.operand(first), second, fn.detail<Op.InsertLane>(value));
      case Op.Shuffle:
        return this.shuffle(first, second, fn.detail<Op.Shuffle>(value));
      case Op.Select:
        return this.choice(first, second, third);
      case Op.And:
        return this.and(first, second);
      case Op.Mul:
        return this.product(first, second);
      case Op.Narrow:
        return this.narrow(first, second);
      default:
        return operate(
          v,
          op,
          given.map((operand) => this.operand(operand)),
        );
    }
  }

  private comparison(value: Value): Mask {
    const { fn } = this.s;
    const [left, right] = fn.operands(value);
    return compare(this.writerFor(fn.type(left)), fn.op(value), this.operand(left), this.operand(right));
  }

  /** A vector, or its complement if that is what comes first, as with `not` and many comparisons. */
  private mask(given: Value): Mask {
    const { s } = this;
    const value = this.uncast(given);
    const op = s.fn.op(value);
    if (isComparison(op) && s.absorbs(value, op)) return this.comparison(value);
    const isXorWithOnes = s.absorbs(value, Op.Xor) && uniformConstant(s.fn, s.fn.operand(value, 1)) === -1n;
    if (!isXorWithOnes && !s.absorbs(value, Op.Not)) return { vector: this.operand(value), isInverted: false };
    const { vector, isInverted } = this.mask(s.fn.operand(value, 0));
    return { vector, isInverted: !isInverted };
  }

  private and(first: Value, second: Value): Vector {
    const { v } = this;
    const [a, b] = [this.mask(first), this.mask(second)];
    if (a.isInverted) return v.andNot(a.vector, maskVector(v, b));
    return b.isInverted ? v.andNot(b.vector, a.vector) : v.and(a.vector, b.vector);
  }

  private choice(condition: Value, first: Value, second: Value): Vector {
    const { s, v } = this;
    const extremum = extremumOf(s.fn, this.value);
    if (extremum === undefined) {
      const hasWholeLanes = fitsLanes(s.fn, condition, 'signed', 1);
      return choose(v, this.mask(condition), this.operand(first), this.operand(second), hasWholeLanes);
    }
    const [single, double] =
      extremum === 'minimum' ? [Mnemonic.Minps, Mnemonic.Minpd] : [Mnemonic.Maxps, Mnemonic.Maxpd];
    return v.binary(v.lane === 4 ? single : double, this.operand(first), this.operand(second));
  }

  private shuffle(first: Value, second: Value, lanes: readonly number[]): Vector {
    if (first === second) {
      const vector = this.operand(first, 2);
      return shuffle(this.v, vector, vector, lanes);
    }
    const isRead = (index: number): boolean => lanes.some((lane) => Math.floor(lane / lanes.length) === index);
    const [a, b] = [first, second].map((operand, index) => (isRead(index) ? this.operand(operand) : 0n));
    return shuffle(this.v, a, b, lanes);
  }

  /** The count of a shift, if all lanes have the same. The instructions do not take it modulo the width. */
  private commonCount(given: Value): CommonCount | undefined {
    const { s, v } = this;
    const count = s.fn.op(given) === Op.Splat ? s.fn.operand(given, 0) : given;
    const constant = uniformConstant(s.fn, count);
    if (constant !== undefined) return Number(constant & BigInt(v.laneBits - 1));
    if (isVector(s.fn.type(count))) return undefined;
    const [masked, vector] = [s.temporary(4), s.temporary(16, Bank.Vector)];
    s.commutative(Mnemonic.And, masked, s.register(count), immediate(v.laneBits - 1), 4);
    s.transfer(vector, masked, 4);
    return { vector };
  }

  /** x86 multiplies factors of half the width more quickly than whole ones. */
  private product(first: Value, second: Value): Vector {
    const { s, v } = this;
    const factors = [first, second];
    const fits = (factor: Value, signedness: 'signed' | 'unsigned'): boolean =>
      v.lane >= 4 && fitsLanes(s.fn, factor, signedness, v.laneBits / 2);
    const isUnsigned = factors.map((factor) => fits(factor, 'unsigned'));
    const areSigned = factors.every((factor) => fits(factor, 'signed'));
    const areUnsigned = isUnsigned[0] && isUnsigned[1];
    if (v.lane === 8 && (areUnsigned || (areSigned && v.has('sse4.1')))) {
      const halves = factors.map((factor) => this.operand(this.withoutExtension(factor)));
      return v.onIntegers(halves, (half, a, b) => half.binary(areUnsigned ? Mnemonic.Pmuludq : Mnemonic.Pmuldq, a, b));
    }
    const hasUnsigned = isUnsigned.includes(true);
    const operands = (isUnsigned[0] && !isUnsigned[1] ? [second, first] : factors).map((factor) =>
      this.operand(factor),
    );
    return v.onIntegers(operands, (half, a, b) => {
      if (v.lane === 8) return multiplyLong(half, a, b, hasUnsigned);
      if (!areSigned || (!hasUnsigned && v.has('sse4.1'))) return multiply(half, a, b);
      // `pmaddwd` adds the product of the upper halves, which is 0 if one of them is.
      return half.binary(Mnemonic.Pmaddwd, a, hasUnsigned ? b : half.and(b, half.all(0xffff)));
    });
  }

  /** A value with the same lower halves in its 64-bit lanes, from before they were extended over the upper ones. */
  private withoutExtension(value: Value): Value {
    const { s } = this;
    const { fn } = s;
    const isBy = (at: Value, op: Op, constant: bigint): boolean =>
      s.absorbs(at, op) && uniformConstant(fn, fn.operand(at, 1)) === constant;
    if (isBy(value, Op.And, 0xffff_ffffn)) return fn.operand(value, 0);
    const isSignExtension = isBy(value, Op.AShr, 32n) && isBy(fn.operand(value, 0), Op.Shl, 32n);
    return isSignExtension ? fn.operand(fn.operand(value, 0), 0) : value;
  }

  private narrow(first: Value, second: Value): Vector {
    const { s, v } = this;
    if (isFloat(laneTypeOf(s.fn.type(first)))) return narrowFloats(v, this.operand(first), this.operand(second));
    for (const saturation of ['signed', 'unsigned'] as const) {
      const mayDrop = (clamp: Value): boolean => s.absorbs(clamp, s.fn.op(clamp));
      const operands = canSaturate(v, saturation) && saturatedOperands(s.fn, this.value, saturation, mayDrop);
      if (operands) return narrowIntegers(v, this.operand(operands[0]), this.operand(operands[1]), saturation);
    }
    return narrowIntegers(v, this.operand(first), this.operand(second), undefined);
  }

  /** Reads just the lanes that one widening, or several in a row, take from a load. */
  private widenFromMemory(): Vector | undefined {
    const { s, v, value } = this;
    const { fn } = s;
    if (!extendsAtOnce(v)) return undefined;
    let [source, offset, lane] = [value, 0, v.lane];
    let [, kind] = wideningOf(fn.op(value), fn.type(fn.operand(value, 0)));
    do {
      const op = fn.op(source);
      source = fn.operand(source, 0);
      const [half, inner] = wideningOf(op, fn.type(source));
      // Extending with zeros what was extended with its sign is no single extension.
      if (inner === 'signed' && kind === 'unsigned') return undefined;
      [kind, offset, lane] = [inner, (offset + half * v.size) / 2, bitsOf(laneTypeOf(fn.type(source))) / 8];
    } while (!v.isFloat && hasTrait(fn.op(source), Trait.Widening));
    return s.repeatsLoad(source) ? extend(v, s.address(fn.operand(source, 0)).plus(offset), lane, kind) : undefined;
  }
}
