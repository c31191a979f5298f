// Scalar replacement of aggregates. A slot that is only ever touched at constant offsets is cut into pieces along its
// loads and stores. Each piece becomes a scalar slot, and then an SSA value.
//
// Legal when the slot's address has no other use, and every access is within the slot and not volatile. A `copy`
// between the slot and other memory is cut into whole pieces, so the loads and stores that replace it stay within its
// range.

import {
  Builder,
  bitsOf,
  hasTrait,
  isInstruction,
  Op,
  promoteSlots,
  type Slot,
  scalarsOf,
  sizeOf,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import { isVolatile } from '../analysis/memory.ts';
import { baseOf, displacementOf } from '../analysis/pointers.ts';
import type { Body, FunctionPass } from '../program.ts';
import { extract, insert, integerOfSize, isPartOfVector, repeated } from './pieces.ts';

/** The most pieces that one `copy` or `fill` may be cut into. */
const PIECE_LIMITS = { speed: 16, size: 6 };

interface Span {
  readonly start: number;
  readonly end: number;
}

interface Piece extends Span {
  readonly type: Type;
}

/** What an instruction touches of a slot. `type` is absent for a `copy` or `fill`. */
interface Access extends Span {
  readonly instruction: Value;
  readonly type?: Type;
  readonly isWrite: boolean;
}

export const splitSlots: FunctionPass = (body) =>
  body.fn.slots.length > 0 && !body.fn.attributes.reentered && new Splitter(body).run();

class Splitter {
  private readonly body: Body;
  private readonly builder: Builder;
  /** By slot address, for the slots that may be split. */
  private readonly users = new Map<Value, Value[]>();
  private readonly pieceSlots: Slot[] = [];
  private changed = false;

  constructor(body: Body) {
    this.body = body;
    this.builder = new Builder(body.program.module, body.fn);
  }

  run(): boolean {
    const { fn } = this.body;
    for (const slot of fn.slots) this.users.set(fn.slotAddress(slot), []);
    fn.forEachUse((used, user) => this.noteUse(used, user));
    // Slots with scalar accesses go first, so that those which are only copied to and from them get the same pieces.
    const hasScalars = (users: Value[]): number =>
      Number(users.some((user) => hasTrait(fn.op(user), Trait.ScalarAccess)));
    const candidates = [...this.users].map(([address, users]) => ({ address, users, rank: hasScalars(users) }));
    for (const { address, users } of candidates.sort((left, right) => right.rank - left.rank))
      this.split(address, users);
    promoteSlots(fn, this.pieceSlots);
    return this.changed;
  }

  private noteUse(used: Value, user: Value): void {
    const { fn } = this.body;
    const slot = baseOf(fn, used);
    if (fn.op(slot) !== Op.Slot) return;
    const op = fn.op(user);
    if (op === Op.Offset && used === slot && baseOf(fn, user) === slot) return;
    const isBlock = op === Op.Copy || (op === Op.Fill && fn.op(fn.operand(user, 1)) === Op.Constant);
    const isAccess = op === Op.Load || (op === Op.Store && fn.operand(user, 1) !== used);
    const isSimple =
      (isAccess || (isBlock && (fn.smallConstant(fn.operand(user, 2)) ?? 0) > 0)) && !isVolatile(fn, user);
    const isWithinOneSlot = op === Op.Copy && baseOf(fn, fn.operand(user, 0)) === baseOf(fn, fn.operand(user, 1));
    if (isSimple && !isWithinOneSlot) this.users.get(slot)?.push(user);
    else this.users.delete(slot);
  }

  private accessOf(slot: Value, instruction: Value): Access {
    const { fn, program } = this.body;
    const op = fn.op(instruction);
    const isSource = op === Op.Copy && baseOf(fn, fn.operand(instruction, 1)) === slot;
    const start = displacementOf(fn, fn.operand(instruction, isSource ? 1 : 0));
    const type = hasTrait(op, Trait.BlockAccess)
      ? undefined
      : fn.type(op === Op.Load ? instruction : fn.operand(instruction, 1));
    const size = type ? program.unitsOf(type) : (fn.smallConstant(fn.operand(instruction, 2)) as number);
    return { instruction, type, start, end: start + size, isWrite: op !== Op.Load && !isSource };
  }

  private split(slot: Value, users: readonly Value[]): void {
    const { fn, program } = this.body;
    // A copy between two slots is gone once the first of them is split.
    const present = users.filter((user) => isInstruction(fn.op(user)));
    const accesses = present
      .map((user) => this.accessOf(slot, user))
      .sort((a, b) => a.start - b.start || b.end - a.end);
    const size = sizeOf(program.layout, fn.detail<Op.Slot>(slot).type);
    if (accesses.some(({ start, end }) => start < 0 || end > size)) return;
    const pieces = this.piecesOf(fn.detail<Op.Slot>(slot), accesses);
    if (!pieces) return;
    this.users.delete(slot);
    this.changed ||= accesses.length > 0;
    const addresses = pieces.map(({ type }) => {
      this.pieceSlots.push({ type });
      return fn.addSlot(this.pieceSlots[this.pieceSlots.length - 1]);
    });
    let first = 0;
    for (const access of accesses) {
      while (first < pieces.length && pieces[first].end <= access.start) first++;
      this.builder.moveBefore(access.instruction);
      if (access.type) this.rewriteScalar(access, pieces[first], addresses[first]);
      for (let index = first; !access.type && pieces[index]?.start < access.end; index++) {
        this.rewritePartOfBlock(access, pieces[index], addresses[index]);
      }
      if (fn.op(access.instruction) !== Op.Alias) fn.remove(access.instruction);
    }
  }

  /**
   * Disjoint pieces, in order, such that each scalar access is inside one and each `copy` or `fill` covers whole ones.
   */
  private piecesOf(slot: Slot, accesses: readonly Access[]): Piece[] | undefined {
    const { program } = this.body;
    const blocks = accesses.filter(({ type }) => !type);
    const pieces: Piece[] = [];
    for (const { type, start, end } of accesses) {
      if (!type) continue;
      const last = pieces.at(-1);
      if (last && isPartOfVector(program, last.type, start - last.start, type)) continue;
      const piece =
        !last || start >= last.end
          ? { start, end, type }
          : { ...(pieces.pop() as Piece), end: Math.max(last.end, end) };
      const fillsUnits = program.bitsOf(type) % program.layout.unitBits === 0;
      const isUniform = piece.type === type && piece.start === start && piece.end === end;
      const common =
        isUniform && (fillsUnits || blocks.length === 0) ? type : integerOfSize(program, piece.end - piece.start);
      if (!common || (!isUniform && program.isLegalized)) return undefined;
      pieces.push({ ...piece, type: common });
    }
    if (blocks.length === 0) return pieces;
    const limit = PIECE_LIMITS[program.goal];
    if (pieces.length > limit || blocks.some(({ start, end }) => end - start > limit * program.unitsOf(Type.I64)))
      return undefined;
    const cuts = new Set(blocks.flatMap(({ start, end }) => [start, end]));
    if (cuts.size > limit + 1) return undefined;
    if (pieces.some(({ start, end }) => [...cuts].some((cut) => start < cut && cut < end))) return undefined;
    const all = [...pieces, ...this.gapPieces(slot, pieces, blocks, cuts)].sort(
      (left, right) => left.start - right.start,
    );
    return all.length > limit ? undefined : all;
  }

  /** Pieces for the units that no scalar access touches, but that one `copy` or `fill` writes and another reads. */
  private gapPieces(slot: Slot, pieces: readonly Piece[], blocks: readonly Access[], cuts: Set<number>): Piece[] {
    const { program } = this.body;
    const declared = new Map<number, Type>();
    const isSmall = sizeOf(program.layout, slot.type) <= PIECE_LIMITS.speed * program.unitsOf(Type.I64);
    if (isSmall) for (const { type, offset } of scalarsOf(program.layout, slot.type)) declared.set(offset, type);
    const bounds = [...new Set([...cuts, ...pieces.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
    const gaps: Piece[] = [];
    for (let index = 1; index < bounds.length; index++) {
      const [from, to] = [bounds[index - 1], bounds[index]];
      const holds = ({ start, end }: Span): boolean => start <= from && to <= end;
      const touching = blocks.filter(holds);
      if (pieces.some(holds) || touching.every(({ isWrite }) => isWrite) || !touching.some(({ isWrite }) => isWrite))
        continue;
      for (let start = from; start < to; start = gaps[gaps.length - 1].end) {
        let size = program.unitsOf(program.capabilities.widestInteger);
        while (start + size > to || start % size !== 0) size >>= 1;
        const own = declared.get(start);
        const isOwnFit =
          own !== undefined && bitsOf(own) >= 32 && own !== Type.F80 && start + program.unitsOf(own) <= to;
        const type =
          isOwnFit && (program.holds(own) || !program.isLegalized) ? own : (integerOfSize(program, size) as Type);
        gaps.push({ start, end: start + program.unitsOf(type), type });
      }
    }
    return gaps;
  }

  private rewriteScalar({ instruction, start, end, type, isWrite }: Access, piece: Piece, address: Value): void {
    const { builder } = this;
    const { fn, program } = this.body;
    const at = start - piece.start;
    if (!isWrite) {
      fn.replace(instruction, extract(program, builder, builder.load(piece.type, address), at, type as Type));
      return;
    }
    const stored = fn.operand(instruction, 1);
    const isWhole = at === 0 && end === piece.end;
    const content = isWhole
      ? extract(program, builder, stored, 0, piece.type)
      : insert(program, builder, builder.load(piece.type, address), at, stored);
    builder.store(address, content);
  }

  private rewritePartOfBlock({ instruction, start, isWrite }: Access, piece: Piece, address: Value): void {
    const { builder } = this;
    const { fn, program } = this.body;
    if (fn.op(instruction) === Op.Fill) {
      builder.store(address, repeated(program, builder, fn.operand(instruction, 1), piece.type));
      return;
    }
    const other = fn.operand(instruction, isWrite ? 1 : 0);
    const base = baseOf(fn, other);
    const place = builder.offset(base, BigInt(displacementOf(fn, other) + piece.start - start));
    const loaded = builder.load(piece.type, isWrite ? place : address);
    const store = builder.emit(Op.Store, Type.Void, [isWrite ? address : place, loaded]);
    this.users.get(base)?.push(isWrite ? loaded : store);
  }
}
