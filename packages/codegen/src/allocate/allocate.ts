/*
 * The register allocator.
 *
 * It decides by worth, not by position. A linear scan lets whatever comes first in the code take the registers, and
 * pays for that on every edge of an interpreter's big switch. Here the values that matter most keep one register from
 * end to end, and the rest fit around them.
 *
 * 1. Number the instructions, and find the ranges of positions in which each virtual register is live.
 * 2. Coalesce: join registers that a copy or a tie connects, and whose ranges do not overlap, into webs.
 * 3. Assign. A web starts as one piece. Pieces that span blocks go first, longest first, because they are the hardest
 *    to fit; those within a block follow, hottest block first. A piece takes a free register, by preference one that
 *    saves a move, or else evicts pieces that are used less densely than it is.
 * 4. Split what is left, now that the competition is known. For each register, a minimum cut (region.ts) finds the
 *    region where the piece can have it and the cheapest places to load and store on its border. That one rule keeps
 *    spill code out of loops and wraps it round calls on cold paths. If no region is good, each loop that uses the piece
 *    gets a part of its own to compete with, and after that each block.
 * 5. Spill the remainder. Uses work on memory where they can, and otherwise get a register for one instruction.
 *    A value with a recipe is never stored; it is made again.
 * 6. Connect the pieces of each web with moves, and order the moves that fall on the same spot.
 *
 * The code is never rewritten along the way: splitting only divides sets of positions, and the answer is a location
 * for each operand and some moves. So a checker that shares nothing with these steps (check.ts) can prove it right.
 *
 * Each machine register has a row of bits, one for each position, which makes asking whether it is free a few word
 * operations. Eviction only ever replaces a piece with a heavier one and splits have a limited depth, so it all ends.
 */
import type { Block } from '../flow/graph.ts';
import type { MachineCode, RegisterFile } from '../machine-code.ts';
import type { Allocation } from './allocation.ts';
import { Assigner } from './assign.ts';
import { Connector } from './connect.ts';
import { findLiveRanges } from './liveness.ts';
import { Numbering } from './numbering.ts';
import { SpillSlots } from './spill-slots.ts';
import { buildWebs } from './webs.ts';

/** What the allocator cannot tell from the code. */
export interface AllocationOptions {
  /**
   * Whether control can come back to an instruction by a way that is not in the flow graph, as it does to `setjmp`.
   * Then no two virtual registers share a spill slot.
   */
  readonly isReentered?: boolean;
  /** The blocks that will run inside the frame, if others run before it is built. Those shun preserved registers. */
  readonly needsFrame?: (block: Block) => boolean;
}

/** Finds a place for every operand of code whose blocks are arranged. */
export function allocateRegisters(code: MachineCode, file: RegisterFile, options: AllocationOptions = {}): Allocation {
  const numbering = new Numbering(code);
  const webs = buildWebs(numbering, findLiveRanges(numbering), !options.isReentered);
  const assigner = new Assigner(numbering, file, options.needsFrame);
  assigner.run(webs);
  const { locations, occupancy } = assigner;
  const slots = new SpillSlots(!options.isReentered);
  const connector = new Connector(numbering, locations, slots);
  for (const web of webs) if (web.pieces) connector.connect(web, web.pieces);
  return { locations, ...connector.finish(), spillSlotSizes: slots.sizes, changedRegisters: occupancy.changed };
}
