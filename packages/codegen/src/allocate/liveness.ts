import { Access, FIRST_VIRTUAL, type Register } from '../machine-code.ts';
import type { Numbering } from './numbering.ts';
import { append, type Ranges } from './ranges.ts';

/**
 * Finds where each virtual register is live by walking back from its reads to its writes, one register at a time.
 * That takes time in proportion to the answer, where bit sets would take blocks times registers.
 */
class Liveness {
  private readonly numbering: Numbering;
  /** By register, its first operand; by operand, the next of the same register. -1 ends the chain. */
  private readonly firstUses: number[];
  private readonly nextUses: number[];
  /** By block index: the latest register that is live on entry, is live on exit, and is written there. */
  private readonly liveIn: number[];
  private readonly liveOut: number[];
  private readonly written: number[];
  /** The indices of the blocks in which the current register is live. */
  private readonly touched: Int32Array;

  constructor(numbering: Numbering) {
    const { code, operands } = numbering;
    this.numbering = numbering;
    this.firstUses = new Array(code.registerCount).fill(-1);
    this.nextUses = new Array(code.operandCount).fill(-1);
    this.liveIn = new Array(code.blocks.length).fill(0);
    this.liveOut = new Array(code.blocks.length).fill(0);
    this.written = new Array(code.blocks.length).fill(0);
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
      if (this.liveIn[block] === register) append(ranges, blockStarts[block], blockStarts[block] + 1);
      for (; use >= 0 && blockIndices[positions[use] >> 1] === block; use = this.nextUses[use]) {
        const access = code.accesses[use];
        const position = positions[use];
        if (access & Access.Read) append(ranges, ranges[ranges.length - 1], position + 1);
        if (access & Access.Write) append(ranges, position, access & Access.OnEdge ? position + 1 : (position | 1) + 1);
      }
      if (this.liveOut[block] === register) ranges[ranges.length - 1] = blockStarts[block + 1];
    }
    return ranges;
  }

  /** Fills `touched`, in ascending order, and gives its length. */
  private markBlocks(register: Register): number {
    const { code, positions, blockIndices } = this.numbering;
    const { touched, liveIn, liveOut, written } = this;
    let count = 0;
    for (let use = this.firstUses[register]; use >= 0; use = this.nextUses[use]) {
      const block = blockIndices[positions[use] >> 1];
      if (count === 0 || touched[count - 1] !== block) {
        touched[count++] = block;
        if (code.accesses[use] & Access.Read) liveIn[block] = register;
      }
      if (code.accesses[use] & Access.Write) written[block] = register;
    }
    const used = count;
    for (let index = 0; index < count; index++) {
      if (liveIn[touched[index]] !== register) continue;
      for (const { from } of code.blocks[touched[index]].entries) {
        liveOut[from.index] = register;
        if (written[from.index] === register || liveIn[from.index] === register) continue;
        liveIn[from.index] = register;
        touched[count++] = from.index;
      }
    }
    if (count > used) touched.subarray(0, count).sort();
    return count;
  }
}

/** The positions at which each virtual register is live, by `register - FIRST_VIRTUAL`. */
export function findLiveRanges(numbering: Numbering): Ranges[] {
  const liveness = new Liveness(numbering);
  const ranges: Ranges[] = [];
  for (let register = FIRST_VIRTUAL; register < numbering.code.registerCount; register++) {
    ranges.push(liveness.rangesOf(register));
  }
  return ranges;
}
