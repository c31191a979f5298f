import type { Label, Stream } from '@callframe/object';
import type { Instruction, Operand } from '../instructions/instruction.ts';

/** A stream that takes AArch64 instructions. `ObjectStream` turns them into bytes, and `ListingStream` into text. */
export interface CodeStream extends Stream {
  /** Writes an instruction, which is always four bytes. A branch that does not reach its target is an error. */
  emit(mnemonic: string, ...operands: Operand[]): void;
  instruction(instruction: Instruction): void;
  /** Writes the literals that this section's loads have asked for so far. Otherwise they go at the section's end. */
  literalPool(): void;
  /** Marks the next instruction as the call of a thread-local's descriptor, for the linker. */
  descriptorCall(symbol: Label): void;
}
