import { shortList } from '@callframe/ir/graph';
import type { Edge } from '../flow/graph.ts';
import { Access } from '../machine-code.ts';
import { isRegister, type Location, type Move, NOWHERE } from './allocation.ts';
import { type Bundle, type Interval, Stage } from './bundles.ts';
import type { Numbering } from './numbering.ts';
import { type MoveSequencer, move, moveOf } from './parallel-moves.ts';
import type { SpillSlots } from './spill-slots.ts';

/** A stretch of one block in which a bundle stays in one place. */
interface Segment {
  readonly from: number;
  readonly to: number;
  readonly location: Location;
  readonly onward: Transition[];
  /** Whether the register may hold a newer value than the bundle's home does. */
  isDirty: boolean;
}

/** A way for a value to go from one segment to the next: along an edge, or else between two instructions. */
interface Transition {
  readonly next: Segment;
  readonly edge: Edge | undefined;
}

/** The moves between two instructions, in the order of these three groups. */
interface Gap {
  readonly stores: Move[];
  readonly parallel: Move[];
  readonly loads: Move[];
}

/** Adds the moves that carry each bundle from one of its intervals to the next. */
export class Resolver {
  private readonly numbering: Numbering;
  private readonly locations: Int32Array;
  private readonly slots: SpillSlots;
  /** The moves between instructions, by the step that follows them. */
  private readonly gaps = new Map<number, Gap>();
  private readonly edgeMoves = new Map<Edge, Move[]>();
  /** By the operand that a copy writes. */
  private readonly edgesOfCopies = new Map<number, Edge>();
  /** The operands of copies on edges that must write the bundle's home as well as its register. */
  private readonly alsoStored = new Map<number, Location>();

  constructor(numbering: Numbering, locations: Int32Array, slots: SpillSlots) {
    this.numbering = numbering;
    this.locations = locations;
    this.slots = slots;
    for (const block of numbering.code.blocks) {
      for (const edge of block.exits) for (const copy of edge.copies) this.edgesOfCopies.set(copy, edge);
    }
  }

  resolve(bundle: Bundle, intervals: readonly Interval[]): void {
    const spilled = intervals.filter((interval) => interval.stage === Stage.Spilled);
    if (spilled.length > 0 && bundle.home === NOWHERE)
      bundle.home = this.slots.take(bundle.registerClass, bundle.size, bundle.ranges);
    for (const { uses } of spilled) {
      for (const use of uses) if (this.locations[use] === NOWHERE) this.locations[use] = bundle.home;
    }
    const lasting = intervals.filter(
      (interval) => interval.stage !== Stage.Split && interval.stage !== Stage.Temporary,
    );
    if (lasting.length > 1) this.resolveSegments(bundle, lasting);
    for (const interval of intervals) if (interval.stage === Stage.Temporary) this.fillTemporary(interval);
  }

  finish(sequencer: MoveSequencer): { movesBefore: Map<number, readonly Move[]>; movesOn: Map<Edge, readonly Move[]> } {
    const { locations } = this;
    const { code, instructions } = this.numbering;
    for (const [copy, edge] of this.edgesOfCopies) {
      const from = locations[copy + 1];
      const virtual = code.registers[copy];
      const home = this.alsoStored.get(copy);
      if (locations[copy] !== from && locations[copy] >= 0)
        this.movesOn(edge).push(moveOf(code, virtual, locations[copy], from));
      if (home !== undefined && home !== from) this.movesOn(edge).push(moveOf(code, virtual, home, from));
    }
    const movesBefore = new Map<number, readonly Move[]>();
    for (const [step, { stores, parallel, loads }] of this.gaps) {
      movesBefore.set(instructions[step], stores.concat(sequencer.sequence(parallel), loads));
    }
    const movesOn = new Map<Edge, readonly Move[]>();
    for (const [edge, moves] of this.edgeMoves) movesOn.set(edge, sequencer.sequence(moves));
    sequencer.routeCopies(code, locations, movesBefore);
    return { movesBefore, movesOn };
  }

  private fillTemporary({ uses, ranges, register, bundle }: Interval): void {
    const access = uses.reduce((all, use) => all | this.numbering.code.accesses[use], 0);
    const step = ranges[0] >> 1;
    if (access & Access.Read) this.gapBefore(step).loads.push(move(register, bundle.home, bundle));
    if (access & Access.Write) this.gapBefore(step + 1).stores.push(move(bundle.home, register, bundle));
  }

  /**
   * Adds the moves between a bundle's segments. The spill slot is stored either after every write or wherever the value
   * leaves a register, whichever happens less often.
   */
  private resolveSegments(bundle: Bundle, intervals: readonly Interval[]): void {
    const { numbering } = this;
    const segments = this.findSegments(bundle, intervals);
    const writes = this.markDirtySegments(bundle, segments);
    let leaving = 0;
    for (const { isDirty, onward, from } of segments) {
      if (!isDirty) continue;
      for (const { next, edge } of onward) {
        if (!isRegister(next.location)) leaving += (edge ?? numbering.blockAt(from)).frequency;
      }
    }
    const storesAtWrites = leaving > 0 && writes.reduce((sum, use) => sum + numbering.frequencies[use], 0) <= leaving;
    if (storesAtWrites) for (const use of writes) this.storeAfter(use, bundle);
    for (const { location, isDirty, onward } of segments) {
      for (const { next, edge } of onward) {
        if (next.location === location || (!isRegister(next.location) && (storesAtWrites || !isDirty))) continue;
        (edge ? this.movesOn(edge) : this.gapBefore(next.from >> 1).parallel).push(
          move(next.location, location, bundle),
        );
      }
    }
  }

  private storeAfter(write: number, bundle: Bundle): void {
    const { code, positions } = this.numbering;
    const { home } = bundle;
    if (code.accesses[write] & Access.OnEdge) this.alsoStored.set(write, home);
    else this.gapBefore((positions[write] >> 1) + 1).stores.push(move(home, this.locations[write], bundle));
  }

  /** A bundle's segments in order of position, each with the transitions that leave it. */
  private findSegments(bundle: Bundle, intervals: readonly Interval[]): Segment[] {
    const { numbering } = this;
    const segments: Segment[] = [];
    for (const { ranges, register } of intervals) {
      const location = register >= 0 ? register : bundle.home;
      for (let index = 0; index < ranges.length; index += 2) {
        for (let from = ranges[index]; from < ranges[index + 1]; ) {
          const block = numbering.blockIndices[from >> 1];
          const to = Math.min(numbering.blockStarts[block + 1], ranges[index + 1]);
          segments.push({ from, to, location, onward: shortList(), isDirty: false });
          from = to;
        }
      }
    }
    segments.sort((a, b) => a.from - b.from);
    // By block: its first segment. An entry that was left from before names one that does not start the block.
    const firsts = numbering.blockScratch;
    for (let index = segments.length - 1; index >= 0; index--)
      firsts[numbering.blockIndices[segments[index].from >> 1]] = index;
    const overwriting = new Set(bundle.uses.map((use) => this.edgesOfCopies.get(use)));
    for (let index = 0; index < segments.length; index++) {
      const { from, to, onward } = segments[index];
      if (to < numbering.blockEndAt(from)) {
        if (segments[index + 1]?.from === to) onward.push({ next: segments[index + 1], edge: undefined });
        continue;
      }
      for (const edge of numbering.blockAt(from).exits) {
        const next = segments.at(firsts[edge.to.index]);
        if (next?.from === numbering.blockStarts[edge.to.index] && !overwriting.has(edge)) onward.push({ next, edge });
      }
    }
    return segments;
  }

  /** Marks the segments that a write to a register reaches before the value goes to memory, and gives those writes. */
  private markDirtySegments(bundle: Bundle, segments: readonly Segment[]): number[] {
    if (bundle.home < 0) return [];
    const { code, positions } = this.numbering;
    const writes: number[] = [];
    const pending: Segment[] = [];
    let index = 0;
    for (const use of bundle.uses) {
      if (!(code.accesses[use] & Access.Write)) continue;
      while (segments[index].to <= positions[use]) index++;
      if (!isRegister(segments[index].location)) continue;
      writes.push(use);
      pending.push(segments[index]);
    }
    for (let segment = pending.pop(); segment; segment = pending.pop()) {
      if (segment.isDirty || !isRegister(segment.location)) continue;
      segment.isDirty = true;
      for (const { next } of segment.onward) pending.push(next);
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
