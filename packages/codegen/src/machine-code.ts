import { Block, Edge } from './flow/graph.ts';

/**
 * What an operand names. Numbers below `FIRST_VIRTUAL` are the machine's own registers, and the rest are virtual.
 * `~n` is the target's remat number `n`: a value that can be rematerialised, that is, computed anew anywhere and from
 * no register, such as a constant or the address of a local.
 */
export type Register = number;

/** The number of the first virtual register. A machine may have this many of its own. */
export const FIRST_VIRTUAL = 128;

/** The register class that holds integers and pointers, on every machine. */
export const INTEGER_CLASS = 0;

/** The one opcode that all targets share: operand 0 gets the value of operand 1. Targets number theirs from 1. */
export const COPY = 0;

/** How an instruction treats an operand; a set of bits. */
export enum Access {
  Read = 1,
  Write = 2,
  /** Held for the whole instruction: read after results are written, or written before the sources are read. */
  Throughout = 4,
  /** May be a spill slot instead of a register, for one operand of an instruction. */
  Foldable = 8,
  /** May be a spill slot whatever the other operands are. */
  Anywhere = 16,
  /** A source that the target must first copy to operand 0, unless they share a register. */
  Tied = 32,
  /** Must be one of `RegisterFile.restricted`, such as those that have a low byte. */
  Restricted = 64,
  /** One side of a copy on an edge. */
  OnEdge = 128,
  /** A source that should share operand 0's register if that is easy. Unlike a tie, it costs no move otherwise. */
  Hinted = 256,
}

/** What the kit must know of an instruction to place it; a set of bits. */
export enum Mark {
  /** It addresses a local of the frame, so the frame must have been built. */
  UsesFrame = 1,
  /** It must be written just once, as a call or assembly that defines labels must. */
  Unique = 2,
  /** The condition flags are live into it, so the moves before it must keep them. */
  KeepsFlags = 4,
}

const NO_CLOBBERS: readonly Register[] = [];

/** How many words of its own a target can keep with each instruction. */
const FIELD_COUNT = 8;
/** How many instructions there is room for at first. The arrays double as needed. */
const FIRST_CAPACITY = 64;

function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(array.length * 2);
  larger.set(array);
  return larger;
}

/**
 * One function's machine instructions over virtual registers, in flat arrays. It need not be in SSA form.
 *
 * - An instruction lists the operands that it writes before those that it only reads.
 * - A value that must be in a certain register is copied there, or from there, within the same block.
 * - Every block ends in an instruction that writes no virtual register.
 * - If one edge into a block copies to a register, all do.
 */
export class MachineCode {
  /** In the order of the final code, from the entry. */
  blocks: Block[] = [];
  instructionCount = 0;
  operandCount = 0;
  registerCount = FIRST_VIRTUAL;

  /** By instruction. */
  opcodes: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** By instruction: the size of its result. A result is folded into a spill slot only if it fills the slot. */
  widths: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** By instruction: the machine registers that it destroys. */
  readonly clobbers: (readonly Register[])[] = [];
  marks: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** By instruction: the IR value that it was selected for, or 0. */
  origins: Int32Array = new Int32Array(FIRST_CAPACITY);
  firstOperands: Int32Array = new Int32Array(FIRST_CAPACITY);
  operandEnds: Int32Array = new Int32Array(FIRST_CAPACITY);
  private fields: Int32Array = new Int32Array(FIRST_CAPACITY * FIELD_COUNT);

  /** By operand. */
  registers: Int32Array = new Int32Array(4 * FIRST_CAPACITY);
  accesses: Int32Array = new Int32Array(4 * FIRST_CAPACITY);

  /** By virtual register: its index in `RegisterFile.classes`. */
  classes: Int32Array = new Int32Array(4 * FIRST_CAPACITY);
  /** By virtual register: how much room it takes when spilled. */
  sizes: Int32Array = new Int32Array(4 * FIRST_CAPACITY);
  /** By virtual register: the remat (negative) that always gives its value, or 0. */
  remats: Int32Array = new Int32Array(4 * FIRST_CAPACITY);
  /** The remats that are places in memory, and so can be folded like spill slots. */
  readonly memoryRemats = new Set<Register>();
  /** The remats that address a local of the frame. */
  readonly frameRemats = new Set<Register>();

  /** Empties the function and keeps its storage, for the next one. */
  reset(): void {
    this.blocks = [];
    this.instructionCount = 0;
    this.operandCount = 0;
    this.registerCount = FIRST_VIRTUAL;
    this.memoryRemats.clear();
    this.frameRemats.clear();
  }

  addBlock(): Block {
    const block = new Block(this.blocks.length);
    this.blocks.push(block);
    return block;
  }

  /** `weight` says how likely the edge is, relative to the others that leave `from`. */
  addEdge(from: Block, to: Block, weight = 1): Edge {
    const edge = new Edge(from, to, weight);
    from.exits.push(edge);
    to.entries.push(edge);
    return edge;
  }

  addRegister(registerClass: number, size: number, remat: Register = 0): Register {
    const register = this.registerCount++;
    if (register === this.classes.length) {
      this.classes = doubled(this.classes);
      this.sizes = doubled(this.sizes);
      this.remats = doubled(this.remats);
    }
    this.classes[register] = registerClass;
    this.sizes[register] = size;
    this.remats[register] = remat;
    return register;
  }

  /** Starts an instruction, which is in no block until it is put in one's `instructions`. Its fields start as 0. */
  addInstruction(opcode: number, width: number): number {
    const instruction = this.instructionCount++;
    if (instruction === this.opcodes.length) {
      this.opcodes = doubled(this.opcodes);
      this.widths = doubled(this.widths);
      this.marks = doubled(this.marks);
      this.origins = doubled(this.origins);
      this.firstOperands = doubled(this.firstOperands);
      this.operandEnds = doubled(this.operandEnds);
      this.fields = doubled(this.fields);
    }
    this.opcodes[instruction] = opcode;
    this.widths[instruction] = width;
    this.clobbers[instruction] = NO_CLOBBERS;
    this.marks[instruction] = 0;
    this.origins[instruction] = 0;
    this.firstOperands[instruction] = this.operandCount;
    this.operandEnds[instruction] = this.operandCount;
    for (let field = 0; field < FIELD_COUNT; field++) this.fields[instruction * FIELD_COUNT + field] = 0;
    return instruction;
  }

  /** Gives the latest instruction one more operand. */
  addOperand(register: Register, access: Access): void {
    this.operandEnds[this.instructionCount - 1] = this.newOperand(register, access) + 1;
  }

  addCopy(to: Register, from: Register): number {
    const instruction = this.addInstruction(COPY, 0);
    this.addOperand(to, Access.Write | Access.Anywhere);
    this.addOperand(from, Access.Read | Access.Anywhere);
    return instruction;
  }

  /** The copies on an edge all happen at once. `to` is virtual; `from` is virtual or a remat. */
  addEdgeCopy(edge: Edge, to: Register, from: Register): void {
    const access = Access.Anywhere | Access.Throughout | Access.OnEdge;
    edge.copies.push(this.newOperand(to, Access.Write | access));
    this.newOperand(from, Access.Read | access);
  }

  /** One of the instruction's eight words of target-specific data. */
  field(instruction: number, field: number): number {
    return this.fields[instruction * FIELD_COUNT + field];
  }

  setField(instruction: number, field: number, value: number): void {
    this.fields[instruction * FIELD_COUNT + field] = value;
  }

  private newOperand(register: Register, access: Access): number {
    const operand = this.operandCount++;
    if (operand === this.registers.length) {
      this.registers = doubled(this.registers);
      this.accesses = doubled(this.accesses);
    }
    this.registers[operand] = register;
    this.accesses[operand] = access;
    return operand;
  }
}
