/*
 * The register allocator.
 *
 * It is priority-based, like LLVM's greedy allocator. A linear scan lets whatever comes first in the code take the
 * registers, and pays for that on every edge of an interpreter's big switch. Here the values that matter most keep one
 * register from end to end, and the rest fit around them.
 *
 * 1. Number the instructions, and find the ranges of positions in which each virtual register is live.
 * 2. Coalesce: registers that a copy or a tie connects, and whose ranges do not overlap, are joined in a bundle.
 * 3. Assign. A bundle starts as one live interval. Intervals that span blocks go first, longest first, because they
 *    are the hardest to fit; those within a block follow, hottest block first. An interval takes a free register, by
 *    preference one that saves a move, or else evicts intervals of a lower spill weight (uses for its length).
 * 4. Split what is left, now that the competition is known. For each register, a minimum cut (region.ts) finds the
 *    region where the interval can have it and the cheapest places to load and store on its border. That one rule
 *    keeps spill code out of loops and wraps it round calls on cold paths. If no region is good, each loop that uses
 *    the interval gets a part of its own to compete with, and after that each block.
 * 5. Spill the remainder. Uses work on memory where they can, and otherwise get a register for one instruction.
 *    A value that can be rematerialised is never stored.
 * 6. Resolve: connect the intervals of each bundle with moves, and order the moves that fall on the same spot.
 *
 * The code is never rewritten along the way: splitting only divides sets of positions, and the answer is a location
 * for each operand and some moves. So a checker that shares nothing with these steps (check.ts) can prove it right.
 *
 * Each machine register has a row of bits, one for each position, which makes asking whether it is free a few word
 * operations. Eviction only ever replaces an interval with a heavier one and splits have a limited depth, so it ends.
 */
import type { Block } from '../flow/graph.ts';
import type { MachineCode } from '../machine-code.ts';
import { type RegisterFile, RegisterTables } from '../register-file.ts';
import type { Allocation } from './allocation.ts';
import { Assigner } from './assign.ts';
import { buildBundles } from './bundles.ts';
import { findLiveRanges } from './liveness.ts';
import { Numbering } from './numbering.ts';
import { MoveSequencer } from './parallel-moves.ts';
import { Resolver } from './resolve.ts';
import { SpillSlots } from './spill-slots.ts';

/** What the allocator cannot tell from the code. */
export interface AllocationOptions {
  /**
   * Whether control can come back to an instruction by a way that is not in the flow graph, as it does to `setjmp`.
   * Then no two virtual registers share a spill slot.
   */
  readonly isReentered?: boolean;
  /** Under shrink-wrapping: whether a block will run inside the frame. The other blocks avoid preserved registers. */
  readonly needsFrame?: (block: Block) => boolean;
}

/** Finds a place for every operand of code whose blocks are arranged. */
export function allocateRegisters(code: MachineCode, file: RegisterFile, options: AllocationOptions = {}): Allocation {
  const numbering = new Numbering(code);
  const bundles = buildBundles(numbering, findLiveRanges(numbering), !options.isReentered);
  const tables = RegisterTables.of(file);
  const assigner = new Assigner(numbering, tables, options.needsFrame);
  assigner.run(bundles);
  const { locations } = assigner;
  const { changed } = assigner.occupancy;
  const slots = new SpillSlots(file.classes, !options.isReentered);
  const resolver = new Resolver(numbering, locations, slots);
  for (const bundle of bundles) if (bundle.intervals) resolver.resolve(bundle, bundle.intervals);
  const moves = resolver.finish(new MoveSequencer(file.classes, slots, changed));
  return { locations, ...moves, spillSlots: slots.items, changedRegisters: changed.list() };
}
