import type { Stream } from '@callframe/object';
import type { Instruction, Mode, Operand } from '../instructions/instruction.ts';
import type { Mnemonic } from '../instructions/mnemonic.ts';

/** A stream that takes x86 instructions. `ObjectStream` turns them into bytes, and `ListingStream` into text. */
export interface CodeStream extends Stream {
  readonly mode: Mode;
  /** Writes an instruction in its shortest encoding. Branches grow to reach their targets. */
  emit(mnemonic: Mnemonic, first?: Operand, second?: Operand, third?: Operand, fourth?: Operand): void;
  /** Like `emit`, for an instruction that may have a prefix. */
  instruction(instruction: Instruction): void;
}
