// How x86 instructions are kept in the kit's `MachineCode`, before their registers are known.
import type { CodeStream, Condition, Immediate, Label, Memory, Mnemonic, Operand } from '@callframe/isa-x86';
import type { Test } from './conditions.ts';
import type { Address, Remat } from './operands.ts';

/** How a machine instruction becomes real ones, once its registers are known. */
export enum Form {
  /** The kit's `COPY`. */
  Copy,
  /** One real instruction with the same operands. */
  Plain,
  /** `first = second op third`, which x86 can do only in place. */
  InPlace,
  /** The same, where the sources may change places. */
  Commutative,
  /** A commutative sum whose flags nothing needs, so that `lea` can do it out of place. */
  Sum,
  /** `first = third` if the condition holds, else `second`. */
  Choice,
  /** `test` of a register with itself, for its zero or sign flag alone. */
  TestZero,
  /** Whatever its `Expansion` writes. */
  Expansion,
  /**
   * A call. Its detail is the number of bytes that the callee pops, which a function with a fixed frame must reserve
   * again at once.
   */
  Call,

  Jump,
  /** Leaves by the first exit if the condition holds, else by the second. */
  Branch,
  /** An indirect jump. Its exits are those of a `JumpTable`. */
  Dispatch,
  /** Removes the frame, and returns or else jumps to its operand. */
  Leave,
  /** Ends a block that control never leaves by an edge. */
  DeadEnd,
}

/** What the words of an instruction hold. */
export enum Field {
  /** A mnemonic, a `Test`, or an index into `expansions`. */
  Detail,
  /** Indices into `addresses` and `immediates`. */
  Address,
  Immediate,
  /**
   * Up to four operands as the assembly instruction has them, each packed as `kind | size << 2 | machine operand << 8`.
   */
  Shown,
}

/** The kind of a shown operand, in its lowest two bits. */
export enum Shown {
  Nothing,
  Register,
  Memory,
  Immediate,
}

/** What an expansion can ask of the writer of its instruction. */
export interface ExpansionWriter {
  readonly stream: CodeStream;
  /** The instruction's shown operand of this index. */
  shown(index: number): Operand;
  /** The register or memory that a machine operand was given. */
  operand(operand: number, size: number): Operand;
  /** `operand` is the first of the machine operands that are the address's registers. */
  memory(address: Address, operand: number, size: number): Memory;
  copyShown(to: number, from: number): void;
  /** Writes an SSE instruction that changes its first operand, in the form that the processor should get. */
  updateVector(mnemonic: Mnemonic, to: Operand, from: Operand): void;
  jumpIf(test: Test, label: Label): void;
  /** Ends the program with a message if the condition holds. */
  stopIf(condition: Condition, message: string): void;
  /** Reports an overwritten canary if the condition holds. */
  failCanaryIf(condition: Condition): void;
  /** Writes a string instruction with the `rep` prefix. */
  repeat(mnemonic: Mnemonic): void;
  /** Lets an indirect branch arrive here, if the processor is to check for that. */
  markBranchTarget(): void;
  /** For x86-32: puts the address of a new label in a register, and gives that label. */
  loadInstructionPointer(register: Operand): Label;
}

/** Writes the code of a rare operation, which may have branches of its own. */
export type Expansion = (writer: ExpansionWriter) => void;

/** The operands of one function that do not fit in a word. Instructions hold their indices. */
export class OperandTables {
  readonly addresses: Address[] = [];
  readonly immediates: Immediate[] = [];
  readonly expansions: Expansion[] = [];
  readonly remats: Remat[] = [];
}
