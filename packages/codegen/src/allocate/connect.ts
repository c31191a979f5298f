import type { Edge } from '../flow/graph.ts';
import { Access } from '../machine-code.ts';
import { isRegister, type Location, type Move, NOWHERE } from './allocation.ts';
import type { Numbering } from './numbering.ts';
import { move, sequenceMoves } from './parallel-moves.ts';
import type { SpillSlots } from './spill-slots.ts';
import { type Piece, Stage, type Web } from './webs.ts';

/** A stretch of one block in which a web stays in one place. */
interface Stay {
  readonly from: number;
  readonly to: number;
  readonly location: Location;
  readonly onward: Passage[];
  /** Whether the register may hold a newer value than the web's home does. */
  isDirty: boolean;
}

/** A way for a value to go from one stay to the next: along an edge, or else between two instructions. */
interface Passage {
  readonly next: Stay;
  readonly edge: Edge | undefined;
}

/** The moves between two instructions, in the order of these three groups. */
interface Gap {
  readonly stores: Move[];
  readonly parallel: Move[];
  readonly loads: Move[];
}

/** Adds the moves that carry each web from one of its pieces to the next. */
export class Connector {
  private readonly numbering: Numbering;
  private readonly locations: Int32Array;
  private readonly slots: SpillSlots;
  /** By the step that follows them. */
  private readonly gaps = new Map<number, Gap>();
  private readonly edgeMoves = new Map<Edge, Move[]>();
  /** By the operand that a copy writes. */
  private readonly edgesOfCopies = new Map<number, Edge>();
  /** The operands of copies on edges that must write the web's home as well as its register. */
  private readonly alsoStored = new Map<number, Location>();

  constructor(numbering: Numbering, locations: Int32Array, slots: SpillSlots) {
    this.numbering = numbering;
    this.locations = locations;
    this.slots = slots;
    for (const block of numbering.code.blocks) {
      for (const edge of block.exits) for (const copy of edge.copies) this.edgesOfCopies.set(copy, edge);
    }
  }

  connect(web: Web, pieces: readonly Piece[]): void {
    const spilled = pieces.filter((piece) => piece.stage === Stage.Spilled);
    if (spilled.length > 0 && web.home === NOWHERE) web.home = this.slots.take(web.size, web.ranges);
    for (const { uses } of spilled) {
      for (const use of uses) if (this.locations[use] === NOWHERE) this.locations[use] = web.home;
    }
    const lasting = pieces.filter((piece) => piece.stage !== Stage.Split && piece.stage !== Stage.Temporary);
    if (lasting.length > 1) this.connectStays(web, lasting);
    for (const piece of pieces) if (piece.stage === Stage.Temporary) this.fillTemporary(piece);
  }

  finish(): { movesBefore: Map<number, readonly Move[]>; movesOn: Map<Edge, readonly Move[]> } {
    const { locations, slots } = this;
    for (const [copy, edge] of this.edgesOfCopies) {
      const from = locations[copy + 1];
      const home = this.alsoStored.get(copy);
      if (locations[copy] !== from && locations[copy] >= 0) this.movesOn(edge).push(move(locations[copy], from));
      if (home !== undefined && home !== from) this.movesOn(edge).push(move(home, from));
    }
    const movesBefore = new Map<number, readonly Move[]>();
    for (const [step, { stores, parallel, loads }] of this.gaps) {
      movesBefore.set(this.numbering.instructions[step], stores.concat(sequenceMoves(parallel, slots), loads));
    }
    const movesOn = new Map<Edge, readonly Move[]>();
    for (const [edge, moves] of this.edgeMoves) movesOn.set(edge, sequenceMoves(moves, slots));
    return { movesBefore, movesOn };
  }

  private fillTemporary({ uses, ranges, register, web }: Piece): void {
    const access = uses.reduce((all, use) => all | this.numbering.code.accesses[use], 0);
    const step = ranges[0] >> 1;
    if (access & Access.Read) this.gapBefore(step).loads.push(move(register, web.home));
    if (access & Access.Write) this.gapBefore(step + 1).stores.push(move(web.home, register));
  }

  /** The home is brought up to date after every write or on the way out of registers, whichever is rarer. */
  private connectStays(web: Web, pieces: readonly Piece[]): void {
    const { numbering } = this;
    const stays = this.findStays(web, pieces);
    const writes = this.markDirtyStays(web, stays);
    let leaving = 0;
    for (const { isDirty, onward, from } of stays) {
      if (!isDirty) continue;
      for (const { next, edge } of onward) {
        if (!isRegister(next.location)) leaving += (edge ?? numbering.blockAt(from)).frequency;
      }
    }
    const storesAtWrites = leaving > 0 && writes.reduce((sum, use) => sum + numbering.frequencies[use], 0) <= leaving;
    if (storesAtWrites) for (const use of writes) this.storeAfter(use, web.home);
    for (const { location, isDirty, onward } of stays) {
      for (const { next, edge } of onward) {
        if (next.location === location || (!isRegister(next.location) && (storesAtWrites || !isDirty))) continue;
        (edge ? this.movesOn(edge) : this.gapBefore(next.from >> 1).parallel).push(move(next.location, location));
      }
    }
  }

  private storeAfter(write: number, home: Location): void {
    const { code, positions } = this.numbering;
    if (code.accesses[write] & Access.OnEdge) this.alsoStored.set(write, home);
    else this.gapBefore((positions[write] >> 1) + 1).stores.push(move(home, this.locations[write]));
  }

  /** Gives them in order, each with its ways onward. */
  private findStays(web: Web, pieces: readonly Piece[]): Stay[] {
    const { numbering } = this;
    const stays: Stay[] = [];
    const entering = new Map<number, Stay>();
    for (const { ranges, register } of pieces) {
      const location = register >= 0 ? register : web.home;
      for (let index = 0; index < ranges.length; index += 2) {
        for (let from = ranges[index]; from < ranges[index + 1]; ) {
          const block = numbering.blockIndices[from >> 1];
          const to = Math.min(numbering.blockStarts[block + 1], ranges[index + 1]);
          const stay: Stay = { from, to, location, onward: [], isDirty: false };
          stays.push(stay);
          if (from === numbering.blockStarts[block]) entering.set(block, stay);
          from = to;
        }
      }
    }
    stays.sort((a, b) => a.from - b.from);
    const overwriting = new Set(web.uses.map((use) => this.edgesOfCopies.get(use)));
    for (const [index, { from, to, onward }] of stays.entries()) {
      if (to < numbering.blockEndAt(from)) {
        if (stays[index + 1]?.from === to) onward.push({ next: stays[index + 1], edge: undefined });
        continue;
      }
      for (const edge of numbering.blockAt(from).exits) {
        const next = entering.get(edge.to.index);
        if (next && !overwriting.has(edge)) onward.push({ next, edge });
      }
    }
    return stays;
  }

  /** Gives the writes that leave the home out of date. */
  private markDirtyStays(web: Web, stays: readonly Stay[]): number[] {
    if (web.home < 0) return [];
    const { code, positions } = this.numbering;
    const writes: number[] = [];
    const pending: Stay[] = [];
    let index = 0;
    for (const use of web.uses) {
      if (!(code.accesses[use] & Access.Write)) continue;
      while (stays[index].to <= positions[use]) index++;
      if (!isRegister(stays[index].location)) continue;
      writes.push(use);
      pending.push(stays[index]);
    }
    for (let stay = pending.pop(); stay; stay = pending.pop()) {
      if (stay.isDirty || !isRegister(stay.location)) continue;
      stay.isDirty = true;
      for (const { next } of stay.onward) pending.push(next);
    }
    return writes;
  }

  private gapBefore(step: number): Gap {
    const gap = this.gaps.get(step) ?? { stores: [], parallel: [], loads: [] };
    this.gaps.set(step, gap);
    return gap;
  }

  private movesOn(edge: Edge): Move[] {
    const moves = this.edgeMoves.get(edge) ?? [];
    this.edgeMoves.set(edge, moves);
    return moves;
  }
}
