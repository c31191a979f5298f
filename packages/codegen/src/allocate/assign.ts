import type { Block } from '../flow/graph.ts';
import { Access, FIRST_VIRTUAL, type Register } from '../machine-code.ts';
import type { RegisterSet, RegisterTables } from '../register-file.ts';
import { isRegister, type Location, NOWHERE, OutOfRegisters } from './allocation.ts';
import { type Bundle, Interval, Stage } from './bundles.ts';
import { PRESERVE_COST, useCost } from './costs.ts';
import type { Numbering } from './numbering.ts';
import { Occupancy } from './occupancy.ts';
import { IntervalQueue } from './queue.ts';
import { type Region, RegionGraph } from './region.ts';
import { Folder, splitAroundUses, splitAtLoops, splitByBlocks, splitByRegion } from './split.ts';

/** The weight of a temporary, which only a temporary that needs a restricted register may evict. */
const UNSPILLABLE = 1e30;
/** Added to an interval's length when weighing it, so that short intervals are told apart by use and not by an accident of length. */
const LENGTH_BIAS = 30;
/** An interval of at most this many positions in one block may push aside a value that is only passing through. */
const BRIEF = 12;
/** After this many splits an interval is no longer split along the flow graph, which bounds the time spent on it. */
const MOST_GENERATIONS = 8;
/** A region that gains this share of an interval's benefit is taken without trying loops one by one. */
const GOOD_ENOUGH = 0.8;
/** For an interval with more nodes than this, only the few most promising registers get a search for a region. */
const LARGE_GRAPH = 24;
const LARGE_GRAPH_TRIES = 3;
/** A region must gain this share of the interval's benefit, and beat an earlier register's by this factor. */
const LEAST_GAIN = 0.01;
const TIE_MARGIN = 1.001;
/** What a region's gain is multiplied by if its register would also save a move. */
const HINT_FAVOUR = 1.05;
/** A bundle with fewer intervals than this prefers the registers that they already have. */
const FEW_INTERVALS = 16;

/** Gives every interval of every bundle a register or leaves it in memory. The method is set out in `allocate.ts`. */
export class Assigner {
  readonly occupancy: Occupancy;
  /** By operand: its register so far. */
  readonly locations: Int32Array;
  private readonly numbering: Numbering;
  private readonly tables: RegisterTables;
  private readonly folder: Folder;
  /** Intervals to find a register for, longest first. */
  private readonly waiting = new IntervalQueue();
  /** Intervals that found no register, heaviest first. They are split once all the others have been tried. */
  private readonly refused = new IntervalQueue();
  /** By register: the frequency of the moves that the current interval would save there, or -1 if none. */
  private readonly votes: number[];
  /** The registers that have votes. */
  private readonly hints: Register[] = [];
  private readonly needsFrame: ((block: Block) => boolean) | undefined;

  constructor(numbering: Numbering, tables: RegisterTables, needsFrame: ((block: Block) => boolean) | undefined) {
    const { registers, operandCount } = numbering.code;
    this.numbering = numbering;
    this.tables = tables;
    this.needsFrame = needsFrame;
    this.occupancy = new Occupancy(numbering, tables.limit);
    this.votes = new Array(tables.limit).fill(-1);
    this.folder = new Folder(numbering);
    this.locations = registers.slice(0, operandCount);
    for (let operand = 0; operand < operandCount; operand++) {
      if (registers[operand] >= FIRST_VIRTUAL) this.locations[operand] = NOWHERE;
    }
  }

  run(bundles: readonly Bundle[]): void {
    const { numbering } = this;
    const wholes: Interval[] = [];
    const locals: (Interval[] | undefined)[] = new Array(numbering.code.blocks.length).fill(undefined);
    for (const bundle of bundles) {
      const interval = new Interval(bundle, bundle.ranges, bundle.uses, Stage.Global, 0);
      wholes.push(interval);
      this.weigh(interval);
      if (this.allowedFor(interval).members.length === 0 || (bundle.home < 0 && interval.benefit <= 0)) {
        this.spill(interval);
      } else if (this.isInOneBlock(interval)) {
        const { index } = numbering.blockAt(interval.ranges[0]);
        locals[index] ??= [];
        locals[index].push(interval);
      } else {
        this.waiting.push(interval, interval.length);
      }
    }
    this.placeWaiting();
    for (const block of numbering.code.blocks.toSorted((a, b) => b.frequency - a.frequency)) {
      for (const interval of locals[block.index] ?? []) this.place(interval);
      this.placeWaiting();
    }
    for (let interval = this.refused.pop(); interval; interval = this.refused.pop()) {
      this.split(interval);
      this.placeWaiting();
    }
    for (const interval of wholes)
      if (interval.register >= 0 && interval.stage === Stage.Global) this.followHints(interval);
  }

  private placeWaiting(): void {
    for (let interval = this.waiting.pop(); interval; interval = this.waiting.pop()) this.place(interval);
  }

  private isInOneBlock({ ranges }: Interval): boolean {
    return ranges[ranges.length - 1] <= this.numbering.blockEndAt(ranges[0]);
  }

  private allowedFor({ bundle, isRestricted }: Interval): RegisterSet {
    return (isRestricted ? this.tables.restricted : this.tables.members)[bundle.registerClass];
  }

  private weigh(interval: Interval): void {
    const { ranges, bundle } = interval;
    const { accesses } = this.numbering.code;
    for (let index = 0; index < ranges.length; index += 2) interval.length += ranges[index + 1] - ranges[index];
    for (const use of interval.uses) {
      interval.benefit += useCost(this.numbering, bundle, use);
      if (accesses[use] & Access.Restricted) interval.isRestricted = true;
    }
    if (interval.stage !== Stage.Temporary) interval.weight = interval.benefit / (interval.length + LENGTH_BIAS);
    else
      interval.weight =
        this.allowedFor(interval) === this.tables.members[bundle.registerClass] ? UNSPILLABLE : 2 * UNSPILLABLE;
  }

  private place(interval: Interval): void {
    const register = this.findFreeRegister(interval);
    if (register >= 0) {
      if (!this.avoidsPreserving(interval, register)) this.assign(interval, register);
    } else if (!this.evictFor(interval, interval.weight) && !this.pushesAside(interval)) {
      if (interval.stage === Stage.Temporary)
        throw new OutOfRegisters(this.numbering.instructions[interval.ranges[0] >> 1]);
      this.refused.push(interval, interval.weight);
    }
  }

  /** The free register that saves the most moves, or -1. */
  private findHintedRegister(interval: Interval): Register {
    const { uses, ranges, bundle } = interval;
    const { partners, frequencies } = this.numbering;
    const { votes, hints, locations } = this;
    const allowed = this.allowedFor(interval);
    for (const use of uses) if (partners[use] >= 0) this.vote(allowed, locations[partners[use]], frequencies[use]);
    if (bundle.intervals && bundle.intervals.length < FEW_INTERVALS)
      for (const { register } of bundle.intervals) this.vote(allowed, register, 0);
    let best = -1;
    let mostVotes = -1;
    for (let register = hints.pop(); register !== undefined; register = hints.pop()) {
      const isBetter = votes[register] > mostVotes || (votes[register] === mostVotes && register < best);
      if (isBetter && this.occupancy.taken.isFree(register, ranges)) {
        best = register;
        mostVotes = votes[register];
      }
      votes[register] = -1;
    }
    return best;
  }

  private vote(allowed: RegisterSet, location: Location, frequency: number): void {
    if (!isRegister(location) || !allowed.has(location)) return;
    if (this.votes[location] < 0) this.hints.push(location);
    this.votes[location] = Math.max(this.votes[location], 0) + frequency;
  }

  private findFreeRegister(interval: Interval): Register {
    const hinted = this.findHintedRegister(interval);
    if (hinted >= 0) return hinted;
    let costly = -1;
    for (const register of this.allowedFor(interval).members) {
      if (costly >= 0 && this.needsPreserving(register)) continue;
      if (!this.occupancy.taken.isFree(register, interval.ranges)) continue;
      if (!this.needsPreserving(register)) return register;
      costly = register;
    }
    return costly;
  }

  private needsPreserving(register: Register): boolean {
    return this.tables.preserved.has(register) && !this.occupancy.changed.has(register);
  }

  /** Keeps an interval out of a preserved register where saving that would cost more than it gains, or need a frame. */
  private avoidsPreserving(interval: Interval, register: Register): boolean {
    if (interval.stage !== Stage.Global || interval.generation > 0 || !this.tables.preserved.has(register))
      return false;
    if (this.needsFrame && !this.isInOneBlock(interval)) {
      const parts = splitByBlocks(this.numbering, interval, this.needsFrame);
      if (parts.length > 1) {
        this.replace(interval, parts);
        return true;
      }
    }
    if (!this.needsPreserving(register) || interval.benefit >= PRESERVE_COST || this.isInOneBlock(interval))
      return false;
    this.refused.push(interval, interval.weight);
    return true;
  }

  /**
   * Evicts intervals to free a register: the one whose heaviest occupant is lightest, if that weighs less than `limit`.
   */
  private evictFor(interval: Interval, limit: number, mayEvict?: (conflict: Interval) => boolean): boolean {
    let best: Interval[] | undefined;
    let lightest = limit;
    for (const register of this.allowedFor(interval).members) {
      const conflicts = this.occupancy.conflicts(register, interval.ranges, lightest);
      if (!conflicts || (mayEvict && !conflicts.every(mayEvict))) continue;
      // A long interval can outweigh each of many short ones and still be worth less than all of them.
      if (conflicts.length > 2 && interval.stage !== Stage.Temporary && totalBenefit(conflicts) > 2 * interval.benefit)
        continue;
      best = conflicts;
      lightest = conflicts.reduce((most, conflict) => Math.max(most, conflict.weight), -Infinity);
    }
    if (!best) return false;
    const { register } = best[0];
    for (const conflict of best) {
      if (conflict.register < 0) continue;
      this.unassign(conflict);
      this.waiting.push(conflict, conflict.length);
    }
    interval.weight = Math.max(interval.weight, lightest);
    this.assign(interval, register);
    return true;
  }

  /** Spilling a brief interval frees nothing, as its uses need a register anyway. So it evicts a value that is only live through it. */
  private pushesAside(interval: Interval): boolean {
    if (interval.length > BRIEF || interval.generation > 0 || interval.bundle.home < 0 || !this.isInOneBlock(interval))
      return false;
    const { ranges } = interval;
    const isPassing = (conflict: Interval): boolean =>
      !this.isInOneBlock(conflict) && !this.isUsedBetween(conflict, ranges[0] & ~1, ranges[ranges.length - 1]);
    return this.evictFor(interval, UNSPILLABLE, isPassing);
  }

  private isUsedBetween({ uses }: Interval, from: number, to: number): boolean {
    const { positions } = this.numbering;
    let low = 0;
    for (let high = uses.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (positions[uses[middle]] < from) low = middle + 1;
      else high = middle;
    }
    return low < uses.length && positions[uses[low]] < to;
  }

  private split(interval: Interval): void {
    const { numbering } = this;
    const isGlobal = interval.stage === Stage.Global && !this.isInOneBlock(interval);
    if (interval.uses.length > 0 && interval.generation < (isGlobal ? MOST_GENERATIONS : 2 * MOST_GENERATIONS)) {
      const graph = new RegionGraph(numbering, interval);
      const { region, register } = this.findBestRegion(interval, graph);
      if (isGlobal && (region?.gain ?? 0) < GOOD_ENOUGH * interval.benefit) {
        const parts = splitAtLoops(numbering, interval);
        if (parts.length > 1) {
          this.replace(interval, parts);
          return;
        }
      }
      if (region) {
        const parts = splitByRegion(numbering, interval, graph, region);
        this.replace(interval, parts, register);
        return;
      }
    }
    if (isGlobal) this.replace(interval, splitAroundUses(numbering, interval));
    else this.spill(interval);
  }

  private findBestRegion(interval: Interval, graph: RegionGraph): { region: Region | undefined; register: Register } {
    let best: Region | undefined;
    let bestRegister = -1;
    let toBeat = LEAST_GAIN * Math.abs(interval.benefit);
    const { partners } = this.numbering;
    const hinted = new Set(interval.uses.map((use) => (partners[use] < 0 ? NOWHERE : this.locations[partners[use]])));
    let candidates = this.allowedFor(interval).members;
    if (graph.starts.length > LARGE_GRAPH) {
      const estimates = new Map(candidates.map((each) => [each, graph.estimateGain(this.occupancy.taken, each)]));
      const estimateOf = (register: Register): number => estimates.get(register) as number;
      candidates = candidates
        .toSorted((first, second) => estimateOf(second) - estimateOf(first))
        .slice(0, LARGE_GRAPH_TRIES);
    }
    for (const register of candidates) {
      const price = this.needsPreserving(register) ? PRESERVE_COST : 0;
      const favour = hinted.has(register) ? HINT_FAVOUR : 1;
      const region = graph.findRegion(this.occupancy.taken, register, toBeat / favour + price);
      if (!region) continue;
      best = region;
      bestRegister = register;
      toBeat = (region.gain - price) * favour * TIE_MARGIN;
    }
    return { region: best, register: bestRegister };
  }

  /** Queues the parts of a split interval. The first goes straight into `register`, if one is given. */
  private replace(interval: Interval, parts: readonly Interval[], register: Register = -1): void {
    const { bundle } = interval;
    interval.stage = Stage.Split;
    bundle.intervals ??= [];
    for (const part of parts) {
      if (part.ranges.length === 0) continue;
      bundle.intervals.push(part);
      this.weigh(part);
      if (register >= 0 && part === parts[0]) this.assign(part, register);
      else if (part.stage === Stage.Spilled || (register >= 0 && part.benefit <= 0)) this.spill(part);
      else if (register >= 0) this.refused.push(part, part.weight);
      else this.waiting.push(part, part.length);
    }
  }

  private spill(interval: Interval): void {
    interval.stage = Stage.Spilled;
    interval.bundle.intervals ??= [interval];
    for (const temporary of this.folder.temporariesFor(interval)) {
      interval.bundle.intervals.push(temporary);
      this.weigh(temporary);
      this.waiting.push(temporary, temporary.weight);
    }
  }

  /** Moves an interval to the register that the other ends of its copies have been given, if that is free. */
  private followHints(interval: Interval): void {
    const { partners } = this.numbering;
    const { locations } = this;
    const { register } = interval;
    const isApart = (use: number): boolean => partners[use] >= 0 && locations[partners[use]] !== register;
    if (!interval.uses.some(isApart)) return;
    this.unassign(interval);
    const hinted = this.findHintedRegister(interval);
    this.assign(interval, hinted >= 0 ? hinted : register);
  }

  private assign(interval: Interval, register: Register): void {
    interval.register = register;
    this.occupancy.take(register, interval);
    for (const use of interval.uses) this.locations[use] = register;
  }

  private unassign(interval: Interval): void {
    this.occupancy.release(interval);
    interval.register = -1;
    for (const use of interval.uses) this.locations[use] = NOWHERE;
  }
}

function totalBenefit(intervals: readonly Interval[]): number {
  let total = 0;
  for (const interval of new Set(intervals)) total += interval.benefit;
  return total;
}
