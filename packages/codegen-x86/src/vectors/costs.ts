// What each vector operation costs: the instructions that its sequence writes, counted.
import type { Register } from '@callframe/codegen';
import {
  bitsOf,
  hasTrait,
  isComparison,
  isFloat,
  isVector,
  laneTypeOf,
  Op,
  Trait,
  type Type,
  type VectorCapabilities,
} from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';
import type { Extensions } from '../extensions.ts';
import { narrowFloats, narrowIntegers, widen, wideningOf } from './conversions.ts';
import { choose, compare, maskVector } from './masks.ts';
import { operate } from './operations.ts';
import { shiftAll } from './shifts.ts';
import { broadcast, shuffle } from './shuffles.ts';
import { type Emitter, type Vector, VectorWriter } from './writer.ts';

/** The instructions that take twice the time of a simple one. Division is as slow for a scalar, so it counts as one. */
const DOUBLE_COST: ReadonlySet<Mnemonic> = new Set([Mnemonic.Pmulld, Mnemonic.Vblendvps, Mnemonic.Vpblendvb]);
/** A shift's scalar count is usually a constant. This one makes no special case. */
const TYPICAL_COUNT = 3;
const MASKED_COSTS = { [Op.MaskedLoad]: 2, [Op.MaskedStore]: 6 };
/** A branch around a move. */
const SCALAR_SELECT_COST = 3;

/** Constants cost nothing, since they are made before a loop. */
class Counter implements Emitter {
  total = 0;
  private registers = 0;

  inRegister(): Register {
    return this.registers++;
  }

  readonly unary = (mnemonic: Mnemonic): Register => {
    this.total += DOUBLE_COST.has(mnemonic) ? 2 : 1;
    return this.inRegister();
  };

  readonly binary = this.unary;
  readonly blend = this.unary;
}

function costOf(extensions: Extensions, op: Op, type: Type, from: Type, lanes?: readonly number[]): number | undefined {
  if (op === Op.Select && !isVector(from)) return SCALAR_SELECT_COST;
  if (op === Op.MaskedLoad || op === Op.MaskedStore)
    return extensions.has('avx') && bitsOf(laneTypeOf(type)) >= 32 ? MASKED_COSTS[op] : undefined;
  const counter = new Counter();
  const v = VectorWriter.of(counter, extensions, isComparison(op) || op === Op.ExtractLane ? from : type);
  const [a, b, c] = [counter.inRegister(), counter.inRegister(), counter.inRegister()];
  if (op === Op.ExtractLane) return v.size / 16 + Number(!v.isFloat);
  if (op === Op.InsertLane) return (v.has('sse4.1') || v.lane === 2 ? 2 : 3) + (v.size === 32 ? 2 : 0);
  const write = (): Vector | undefined => {
    if (isComparison(op)) return maskVector(v, compare(v, op, a, b));
    if (hasTrait(op, Trait.Widening)) return widen(v, a, ...wideningOf(op, from));
    if (hasTrait(op, Trait.Shift | Trait.Rotation) && !isVector(from))
      return v.onIntegers([a], (half, part) => shiftAll(half, op, part, TYPICAL_COUNT));
    if (op === Op.Select) return choose(v, { vector: a, isInverted: false }, b, c);
    if (op === Op.Narrow) return isFloat(laneTypeOf(from)) ? narrowFloats(v, a, b) : narrowIntegers(v, a, b, undefined);
    if (op === Op.Splat) return broadcast(v, v.isFloat ? a : v.unary(Mnemonic.Movd, a));
    if (op === Op.Shuffle) return lanes ? shuffle(v, a, b, lanes) : v.binary(Mnemonic.Shufps, a, b);
    return operate(v, op, [a, b]);
  };
  return write() === undefined ? undefined : counter.total;
}

/** The vectors of a processor with so many registers for them. */
export function vectorCapabilitiesOf(extensions: Extensions, registers: number): VectorCapabilities {
  const known = new Map<string, number | undefined>();
  return {
    bits: extensions.has('avx') ? 256 : 128,
    registers,
    cost(op, type, from, lanes) {
      const key = `${op} ${type} ${from} ${lanes}`;
      if (!known.has(key)) known.set(key, costOf(extensions, op, type, from, lanes));
      return known.get(key);
    },
  };
}
