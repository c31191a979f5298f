// Scalars into and out of the lanes of vectors.
import type { Register } from '@callframe/codegen';
import type { Op, Value } from '@callframe/ir';
import { immediate, Mnemonic } from '@callframe/isa-x86';
import { Form } from '../code/code.ts';
import { isMemory } from '../code/operands.ts';
import { Bank } from '../code/registers.ts';
import { broadcast, shuffle } from '../vectors/shuffles.ts';
import type { Vector, VectorWriter } from '../vectors/writer.ts';
import { joinHalves } from './halves.ts';
import type { Selector } from './selector.ts';
import { VectorEmitter } from './vector-emitter.ts';

const INSERTIONS = [Mnemonic.Pinsrb, Mnemonic.Pinsrw, Mnemonic.Pinsrd, Mnemonic.Pinsrq];
const EXTRACTIONS = [Mnemonic.Pextrb, Mnemonic.Pextrw, Mnemonic.Pextrd, Mnemonic.Pextrq];

/** Whether `inFirstLane` leaves the other lanes zero. */
function clearsOtherLanes(s: Selector, scalar: Value): boolean {
  return s.size(scalar) >= 4 && (s.foldsLoad(scalar) || s.classOf(scalar) === Bank.General);
}

function inFirstLane(s: Selector, scalar: Value): Register {
  const size = s.size(scalar);
  const isLoaded = size >= 4 && s.foldsLoad(scalar);
  if (s.classOf(scalar) === Bank.Vector && !isLoaded) return s.register(scalar);
  const vector = s.temporary(16, Bank.Vector);
  if (isLoaded)
    s.unary(size === 4 ? Mnemonic.Movd : Mnemonic.Movq, vector, 16, s.address(s.fn.operand(scalar, 0)), size);
  else if (s.isPair(scalar)) joinHalves(s, vector, scalar);
  else s.transfer(vector, s.register(scalar), s.width(scalar));
  return vector;
}

export function splat({ s }: VectorEmitter, v: VectorWriter, scalar: Value): Vector {
  const isLoaded = v.has('avx2') && s.foldsLoad(scalar);
  return broadcast(v, isLoaded ? s.address(s.fn.operand(scalar, 0)) : inFirstLane(s, scalar));
}

export function insertLane(
  emitter: VectorEmitter,
  v: VectorWriter,
  vector: Vector,
  scalar: Value,
  lane: number,
): Vector {
  const { s } = emitter;
  const count = 16 / v.lane;
  if (v.size === 32) {
    const half = Math.floor(lane / count);
    return v.withHalf(vector, insertLane(emitter, v.half, v.halfOf(vector, half), scalar, lane % count), half);
  }
  if (vector === 0n && lane === 0 && clearsOtherLanes(s, scalar)) return inFirstLane(s, scalar);
  if (v.isFloat && v.lane === 4 && v.has('sse4.1'))
    return emitter.binary(Mnemonic.Insertps, 16, vector, s.registerOrMemory(scalar, 4), 4, lane << 4);
  if (v.isFloat || s.isPair(scalar) || (v.lane !== 2 && !v.has('sse4.1'))) {
    const lanes = Array.from({ length: count }, (_, at) => (at === lane ? count : at));
    return shuffle(v, vector, inFirstLane(s, scalar), lanes);
  }
  const source = s.registerOrMemory(scalar, v.lane);
  const [to, from] = [s.temporary(16, Bank.Vector), emitter.inRegister(vector, 16)];
  s.vectorOperation(v.choose(INSERTIONS), to, from, source, 16, isMemory(source) ? v.lane : s.width(scalar), false);
  s.reads(immediate(lane), 1);
  return to;
}

/** A vector whose first lane is a given lane of another. */
function movedToFirst(v: VectorWriter, vector: Vector, lane: number): Vector {
  return lane === 0 ? vector : shuffle(v, vector, vector, new Array(16 / v.lane).fill(lane));
}

function extractInteger(emitter: VectorEmitter, v: VectorWriter, to: Register, vector: Vector, lane: number): void {
  const { s } = emitter;
  const size = Math.max(v.lane, 4);
  if (lane === 0 || (v.lane >= 4 && !v.has('sse4.1'))) {
    s.transfer(to, emitter.inRegister(movedToFirst(v, vector, lane), 16), size);
  } else if (v.lane === 2 || v.has('sse4.1')) {
    const from = emitter.inRegister(vector, 16);
    s.begin(Form.Plain, v.choose(EXTRACTIONS)).writes(to, size).reads(from, 16).reads(immediate(lane), 1);
  } else {
    const word = lane % 2 === 0 ? to : s.temporary(4);
    extractInteger(emitter, v.withLanes(2), word, vector, lane >> 1);
    if (word !== to) s.shift(Mnemonic.Shr, to, word, immediate(8), 4);
  }
}

export function selectExtractLane(s: Selector, value: Value): void {
  const emitter = new VectorEmitter(s);
  const operand = s.fn.operand(value, 0);
  const whole = emitter.writerFor(s.fn.type(operand));
  const v = whole.half;
  const count = 16 / v.lane;
  const index = s.fn.detail<Op.ExtractLane>(value);
  const [vector, lane] = [whole.halfOf(s.register(operand), Math.floor(index / count)), index % count];
  if (v.isFloat) {
    emitter.define(value, movedToFirst(v, vector, lane));
  } else if (!s.isPair(value)) {
    extractInteger(emitter, v, s.result(value), vector, lane);
  } else {
    if (s.isLowerNeeded(value)) extractInteger(emitter, v.withLanes(4), s.result(value), vector, 2 * lane);
    if (s.isUpperNeeded(value)) extractInteger(emitter, v.withLanes(4), s.upperResult(value), vector, 2 * lane + 1);
  }
}
