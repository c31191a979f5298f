import { Liveness } from '@callframe/ir/graph';
import { type Block, MachineGraph } from '../flow/graph.ts';
import { Access, FIRST_VIRTUAL, type Register } from '../machine-code.ts';
import type { Numbering } from './numbering.ts';
import { append, type Ranges } from './ranges.ts';

/** Turns the blocks in which each virtual register is live into ranges of positions. */
class RangeFinder {
  private readonly numbering: Numbering;
  /** By register, its first operand; by operand, the next of the same register. -1 ends the chain. */
  private readonly firstUses: number[];
  private readonly nextUses: number[];
  private readonly liveness: Liveness<Block>;
  /** The indices of the blocks in which the current register is live. */
  private readonly touched: Int32Array;

  constructor(numbering: Numbering) {
    const { code, operands } = numbering;
    this.numbering = numbering;
    this.firstUses = new Array(code.registerCount).fill(-1);
    this.nextUses = new Array(code.operandCount).fill(-1);
    this.liveness = new Liveness(new MachineGraph(code.blocks));
    this.touched = new Int32Array(code.blocks.length);
    for (let index = operands.length - 1; index >= 0; index--) {
      const operand = operands[index];
      const register = code.registers[operand];
      if (register < FIRST_VIRTUAL) continue;
      this.nextUses[operand] = this.firstUses[register];
      this.firstUses[register] = operand;
    }
  }

  rangesOf(register: Register): Ranges {
    const { code, positions, blockIndices, blockStarts } = this.numbering;
    const count = this.markBlocks(register);
    const ranges: Ranges = [];
    let use = this.firstUses[register];
    for (let index = 0; index < count; index++) {
      const block = this.touched[index];
      if (this.liveness.isLiveIn(code.blocks[block])) append(ranges, blockStarts[block], blockStarts[block] + 1);
      for (; use >= 0 && blockIndices[positions[use] >> 1] === block; use = this.nextUses[use]) {
        const access = code.accesses[use];
        const position = positions[use];
        if (access & Access.Read) append(ranges, ranges[ranges.length - 1], position + 1);
        if (access & Access.Write) append(ranges, position, access & Access.OnEdge ? position + 1 : (position | 1) + 1);
      }
      if (this.liveness.isLiveOut(code.blocks[block])) ranges[ranges.length - 1] = blockStarts[block + 1];
    }
    return ranges;
  }

  /** Fills `touched`, in ascending order, and gives its length. */
  private markBlocks(register: Register): number {
    const { code, positions, blockIndices } = this.numbering;
    const { touched, liveness } = this;
    let count = 0;
    let reading = 0;
    liveness.start();
    for (let use = this.firstUses[register]; use >= 0; use = this.nextUses[use]) {
      const block = code.blocks[blockIndices[positions[use] >> 1]];
      if (count === 0 || touched[count - 1] !== block.index) {
        touched[count++] = block.index;
        if (code.accesses[use] & Access.Read) {
          liveness.read(block);
          reading++;
        }
      }
      if (code.accesses[use] & Access.Write) liveness.write(block);
    }
    // The blocks after those that read the register are the ones that it only passes through.
    const liveIn = liveness.solve();
    for (let index = reading; index < liveIn.length; index++) touched[count++] = liveIn[index].index;
    if (liveIn.length > reading) touched.subarray(0, count).sort();
    return count;
  }
}

/** The positions at which each virtual register is live, by `register - FIRST_VIRTUAL`. */
export function findLiveRanges(numbering: Numbering): Ranges[] {
  const finder = new RangeFinder(numbering);
  const ranges: Ranges[] = [];
  for (let register = FIRST_VIRTUAL; register < numbering.code.registerCount; register++) {
    ranges.push(finder.rangesOf(register));
  }
  return ranges;
}
