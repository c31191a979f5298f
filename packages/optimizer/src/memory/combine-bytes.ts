// Portable code reads, writes and reverses an integer a byte at a time. This makes one operation of each:
//
//     p[0] | p[1] << 8 | p[2] << 16 | p[3] << 24      a load, and then a `byteswap` if the order is the reverse
//     p[0] = x >> 8; p[1] = x;                        likewise a store
//     x >> 24 | x >> 8 & 0xff00 | ...                 a `byteswap`
//     *p >> 16 & 255                                  a load of just that byte, if nothing else needs the whole
//
// Legal when no access is volatile, nothing but loads touches memory between the loads, and nothing at all between the
// stores. The new access takes the place of the last old one, and touches no byte that the old ones did not. Memory is
// little-endian on every target.
import {
  Builder,
  countUses,
  hasTrait,
  type IrFunction,
  integerType,
  NO_VALUE,
  Op,
  Trait,
  type Value,
} from '@callframe/ir';
import { byteTable } from '@callframe/ir/graph';
import { type Byte, type ByteSource, byteSourcesOf, bytesMovedBy, hasBytes } from '../analysis/byte-sources.ts';
import { isVolatile, touchesMemory } from '../analysis/memory.ts';
import { baseOf, displacementOf } from '../analysis/pointers.ts';
import type { Body, FunctionPass, Program } from '../program.ts';

const SIZES = [8, 4, 2, 1];

export const combineBytes: FunctionPass = (body) =>
  body.program.layout.unitBits === 8 && !body.program.isLegalized && new Combiner(body).run();

/** 1 if the numbers count up, -1 if they count down, and otherwise 0. */
function directionOf(numbers: readonly number[]): number {
  const step = numbers.length > 1 ? numbers[1] - numbers[0] : 1;
  return Math.abs(step) === 1 && numbers.every((each, index) => each === numbers[0] + step * index) ? step : 0;
}

function areKnown(sources: ByteSource[]): sources is Byte[] {
  return sources.every((source) => typeof source === 'object');
}

interface LoadPosition {
  /** How many loads come before it in the function. */
  readonly order: number;
  /** Two loads have the same version only if they are in one block, with no write between them. */
  readonly version: number;
}

class Combiner {
  private readonly program: Program;
  private readonly fn: IrFunction;
  private readonly builder: Builder;
  private readonly positions = new Map<Value, LoadPosition>();
  private uses: Int32Array | undefined;

  constructor({ program, fn }: Body) {
    this.program = program;
    this.fn = fn;
    this.builder = new Builder(program.module, fn);
  }

  run(): boolean {
    const candidates = this.findCandidates();
    if (!candidates) return false;
    let changed = false;
    for (const stores of this.surveyAccesses()) {
      for (let index = 0; index + 1 < stores.length; index++) {
        const count = this.combineStores(stores.slice(index, index + SIZES[0]));
        changed ||= count > 0;
        index += Math.max(count - 1, 0);
      }
    }
    // In `a | b | c | d` the outer `|` goes first, so it sees all four bytes. The inner ones are then dead code.
    for (const value of candidates.reverse()) {
      const better = this.combined(value);
      if (better) this.fn.replace(value, better);
      changed ||= better !== NO_VALUE;
    }
    return changed;
  }

  /**
   * The instructions that may join bytes, or pick some bytes of a load. Undefined means that nothing is shifted by whole
   * bytes, so no stores can be combined either.
   */
  private findCandidates(): Value[] | undefined {
    const { fn } = this;
    const movesBytes = byteTable(fn.valueLimit);
    let candidates: Value[] | undefined;
    for (const block of fn.blocks) {
      for (let at = block.first; at; at = fn.next(at)) {
        const op = fn.op(at);
        const isJoin = op === Op.Or || op === Op.Xor || op === Op.Add;
        if (hasTrait(op, Trait.Shift | Trait.Rotation)) movesBytes[at] = Number(bytesMovedBy(fn, at) > 0);
        else if (isJoin) movesBytes[at] = movesBytes[fn.operand(at, 0)] | movesBytes[fn.operand(at, 1)];
        else if (op === Op.And || hasTrait(op, Trait.Resize)) movesBytes[at] = movesBytes[fn.operand(at, 0)];
        if (!movesBytes[at] || !hasBytes(fn, at)) continue;
        candidates ??= [];
        if (isJoin || hasTrait(op, Trait.Rotation) || this.shiftedLoadIn(at)) candidates.push(at);
      }
    }
    return candidates;
  }

  /** The shift in `load >> n`, which may be masked or truncated. */
  private shiftedLoadIn(value: Value): Value {
    const { fn } = this;
    const shift = fn.op(value) === Op.And || fn.op(value) === Op.Trunc ? fn.operand(value, 0) : value;
    return fn.op(shift) === Op.LShr && fn.op(fn.operand(shift, 0)) === Op.Load ? shift : NO_VALUE;
  }

  /** Fills in `positions`, and gives the runs of integer stores that have no other access among them. */
  private surveyAccesses(): Value[][] {
    const { fn, positions } = this;
    const runs: Value[][] = [];
    let version = 0;
    for (const block of fn.blocks) {
      let run: Value[] = [];
      version++;
      for (let at = block.first; at; at = fn.next(at)) {
        if (!touchesMemory(fn, at)) continue;
        const op = isVolatile(fn, at) ? undefined : fn.op(at);
        if (op === Op.Load) positions.set(at, { order: positions.size, version });
        else version++;
        if (op !== Op.Store || !hasBytes(fn, fn.operand(at, 1))) run = [];
        // A run is listed when it gets its second store, and goes on growing in the list.
        else if (run.push(at) === 2) runs.push(run);
      }
    }
    return runs;
  }

  /** Whether one access can move so many bytes, with a `byteswap` of the backend's own if their order is reversed. */
  private takes(size: number, direction: number): boolean {
    if (!SIZES.includes(size) || direction === 0) return false;
    return this.program.isNative(direction > 0 ? Op.Load : Op.ByteSwap, integerType(8 * size));
  }

  /** What a candidate computes, by one load or `byteswap`. */
  private combined(value: Value): Value {
    const { fn, builder } = this;
    const all = byteSourcesOf(fn, value, true);
    const first = all.findIndex((source) => source !== 'zero');
    const bytes = all.slice(first, all.findLastIndex((source) => source !== 'zero') + 1);
    if (bytes.length === 0 || !areKnown(bytes)) return NO_VALUE;
    const needsLoad = this.isOnlyPartUsed(value) || bytes.some(({ of }) => of !== bytes[0].of);
    const whole = needsLoad ? this.loaded(bytes) : this.reversed(value, bytes);
    if (!whole) return NO_VALUE;
    builder.moveBefore(value);
    const resized = builder.resize(whole, fn.type(value), 'zero');
    return first > 0 ? builder.binary(Op.Shl, resized, BigInt(8 * first)) : resized;
  }

  /** Whether a value picks some bytes of a load that nothing else uses. */
  private isOnlyPartUsed(value: Value): boolean {
    const shift = this.shiftedLoadIn(value);
    if (!shift) return false;
    this.uses ??= countUses(this.fn);
    return this.uses[this.fn.operand(shift, 0)] === 1 && (shift === value || this.uses[shift] === 1);
  }

  /** A `byteswap`, if the bytes are one value's in reverse. Two bytes need none, since swapping them is a rotation. */
  private reversed(value: Value, bytes: readonly Byte[]): Value {
    const direction = directionOf(bytes.map(({ index }) => index));
    if (direction > 0 || bytes.length === 2 || !this.takes(bytes.length, direction)) return NO_VALUE;
    this.builder.moveBefore(value);
    return this.gathered(bytes, direction);
  }

  /** The integer of some neighbouring bytes of one value. */
  private gathered(bytes: readonly Byte[], direction: number): Value {
    const { builder } = this;
    const { of, index } = bytes[direction > 0 ? 0 : bytes.length - 1];
    const shifted = index > 0 ? builder.binary(Op.LShr, of, BigInt(8 * index)) : of;
    const part = builder.resize(shifted, integerType(8 * bytes.length), 'zero');
    return direction > 0 ? part : builder.unary(Op.ByteSwap, part);
  }

  private loaded(bytes: readonly Byte[]): Value {
    const { fn, builder } = this;
    const positions = bytes.map(({ of }) => this.positions.get(of));
    if (!positions.every((each) => each !== undefined)) return NO_VALUE;
    const addresses = bytes.map(({ of }) => fn.operand(of, 0));
    const base = baseOf(fn, addresses[0]);
    const places = bytes.map(({ index }, at) => displacementOf(fn, addresses[at]) + index);
    const direction = directionOf(places);
    const areTogether =
      addresses.every((address) => baseOf(fn, address) === base) &&
      positions.every(({ version }) => version === positions[0].version);
    if (!areTogether || !this.takes(bytes.length, direction)) return NO_VALUE;
    const orders = positions.map(({ order }) => order);
    builder.moveBefore(bytes[orders.indexOf(Math.max(...orders))].of);
    const whole = builder.load(integerType(8 * bytes.length), builder.offset(base, BigInt(Math.min(...places))));
    return direction > 0 ? whole : builder.unary(Op.ByteSwap, whole);
  }

  /** Combines as many of the first stores as make one, and gives their number. */
  private combineStores(stores: readonly Value[]): number {
    const { fn, builder } = this;
    const base = baseOf(fn, fn.operand(stores[0], 0));
    const written: { readonly place: number; readonly byte: Byte }[] = [];
    let best: { count: number; start: number; bytes: Byte[]; direction: number } | undefined;
    for (const [index, store] of stores.entries()) {
      const [address, value] = fn.operands(store);
      const sources = baseOf(fn, address) === base ? byteSourcesOf(fn, value, false) : undefined;
      if (!sources || !areKnown(sources)) break;
      written.push(...sources.map((byte, at) => ({ place: displacementOf(fn, address) + at, byte })));
      if (written.some(({ byte }) => byte.of !== written[0].byte.of)) break;
      written.sort((one, other) => one.place - other.place);
      const bytes = written.map(({ byte }) => byte);
      const direction = directionOf(written.map(({ place }) => place)) && directionOf(bytes.map((byte) => byte.index));
      if (index > 0 && this.takes(bytes.length, direction))
        best = { count: index + 1, start: written[0].place, bytes, direction };
    }
    if (!best) return 0;
    builder.moveBefore(stores[best.count - 1]);
    builder.store(builder.offset(base, BigInt(best.start)), this.gathered(best.bytes, best.direction));
    for (const store of stores.slice(0, best.count)) fn.remove(store);
    return best.count;
  }
}
