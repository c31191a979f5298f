import type { Block } from '../flow/graph.ts';
import { Access, COPY, type MachineCode } from '../machine-code.ts';

/**
 * Numbers the function's instructions in one linear order. The instruction at step `n` reads at position `2n` and
 * writes at `2n + 1`. Copies on an edge read at the last position of one block and write at the first of the next.
 */
export class Numbering {
  readonly code: MachineCode;
  /** By step: the instruction. */
  readonly instructions: Int32Array;
  /** By step: the index of its block. */
  readonly blockIndices: Int32Array;
  /** By block index: its first position. One more entry closes the last block. */
  readonly blockStarts: Int32Array;
  /** By operand: the last position at which it is read, or else the first at which it is written. */
  readonly positions: Int32Array;
  /** By operand: another whose register it should share, to save a move, or -1. */
  readonly partners: Int32Array;
  /** By operand: how often it is expected to be used. */
  readonly frequencies: Float32Array;
  /** Every operand, step by step, with each instruction's sources before its results. */
  readonly operands: Int32Array;
  /** By block index: room for a search's notes. It holds whatever the last search left there. */
  readonly blockScratch: Int32Array;
  private placed = 0;

  constructor(code: MachineCode) {
    const { blocks, operandCount } = code;
    const steps = blocks.reduce((sum, block) => sum + block.instructions.length, 0);
    const buffer = new ArrayBuffer(4 * (2 * steps + 2 * blocks.length + 1 + 4 * operandCount));
    let used = 0;
    const take = (length: number): Int32Array => {
      used += length;
      return new Int32Array(buffer, 4 * (used - length), length);
    };
    this.code = code;
    this.instructions = take(steps);
    this.blockIndices = take(steps);
    this.blockStarts = take(blocks.length + 1);
    this.blockScratch = take(blocks.length);
    this.positions = take(operandCount);
    this.partners = take(operandCount).fill(-1);
    this.operands = take(operandCount);
    this.frequencies = new Float32Array(buffer, 4 * used, operandCount);
    let step = 0;
    for (const block of blocks) step = this.numberBlock(block, step);
    this.blockStarts[blocks.length] = 2 * steps;
    this.operands = this.operands.subarray(0, this.placed);
  }

  get positionCount(): number {
    return 2 * this.instructions.length;
  }

  blockAt(position: number): Block {
    return this.code.blocks[this.blockIndices[position >> 1]];
  }

  /** The position after the last of the block that holds `position`. */
  blockEndAt(position: number): number {
    return this.blockStarts[this.blockIndices[position >> 1] + 1];
  }

  private numberBlock(block: Block, firstStep: number): number {
    const { accesses, firstOperands, operandEnds, opcodes } = this.code;
    let step = firstStep;
    this.blockStarts[block.index] = 2 * step;
    for (const edge of block.entries) {
      for (const copy of edge.copies) {
        this.place(copy, 2 * step, edge.frequency);
        this.pair(copy, copy + 1);
      }
    }
    for (const instruction of block.instructions) {
      this.instructions[step] = instruction;
      this.blockIndices[step] = block.index;
      const first = firstOperands[instruction];
      for (let operand = operandEnds[instruction] - 1; operand >= first; operand--) {
        const access = accesses[operand];
        const isLate = ((access & Access.Read) !== 0) === ((access & Access.Throughout) !== 0);
        this.place(operand, 2 * step + (isLate ? 1 : 0), block.frequency);
        if (access & (Access.Tied | Access.Hinted)) this.pair(first, operand);
      }
      if (opcodes[instruction] === COPY) this.pair(first, first + 1);
      step++;
    }
    for (const edge of block.exits) {
      for (const copy of edge.copies) this.place(copy + 1, 2 * step - 1, edge.frequency);
    }
    return step;
  }

  private place(operand: number, position: number, frequency: number): void {
    this.positions[operand] = position;
    this.frequencies[operand] = frequency;
    this.operands[this.placed++] = operand;
  }

  private pair(result: number, source: number): void {
    this.partners[result] = source;
    this.partners[source] = result;
  }
}
