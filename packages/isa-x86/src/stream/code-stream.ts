import type { SourceRange } from '@callframe/ir/diagnostics';
import type { Immediate, Instruction, Label, Mode, Operand } from '../instructions/instruction.ts';
import type { Mnemonic } from '../instructions/mnemonic.ts';
import type { SectionAttributes, SourceLine, SymbolAttributes, UnwindStep } from './assembly.ts';

/**
 * Where a program is written, in the order of an assembly file. `ObjectStream` turns the calls into bytes and
 * `ListingStream` into text, so a listing always shows the very code that runs. A stream starts in `.text`.
 */
export interface CodeStream {
  readonly mode: Mode;
  /** The name of the section being written. */
  readonly currentSection: string;
  /** Where errors about what is written next should point, also those that only `finish` finds. */
  origin: SourceRange | undefined;

  /** Moves to the end of a section. The usual names (`.text.f`, `.rodata`, `.bss`, `.init_array`) imply attributes. */
  section(name: string, attributes?: SectionAttributes): void;

  /** A fresh nameless label, cheaper than a symbol. */
  newLabel(): number;
  /** Defines a label here. Names that start with `.L` stay out of the symbol table. */
  label(label: Label): void;
  /** Sets attributes of a symbol. Otherwise a defined symbol is local, and an undefined one global. */
  declare(name: string, attributes: SymbolAttributes): void;
  /** Gives a symbol the size from its definition to here, or `size` if given. */
  endSymbol(name: string, size?: number | Immediate): void;
  /** Defines a symbol as a constant, or as another label plus a constant. */
  alias(name: string, value: Immediate): void;
  /** Defines zeroed storage that the linker merges with others of its name. */
  common(name: string, size: number, alignment: number): void;

  /** Writes an instruction in its shortest encoding. Branches grow to reach their targets. */
  emit(mnemonic: Mnemonic, first?: Operand, second?: Operand, third?: Operand): void;
  /** Like `emit`, for an instruction that may have a prefix. */
  instruction(instruction: Instruction): void;

  /** Pads to a power of two, unless that takes more than `limit` bytes. Without `fill`, code is padded with no-ops. */
  align(alignment: number, limit?: number, fill?: number): void;
  bytes(bytes: Uint8Array): void;
  zeros(count: number): void;
  /** Writes a little-endian value of 1, 2, 4 or 8 bytes. */
  data(size: number, value: Immediate): void;
  /** Writes a constant, or the difference of two labels of one section, as DWARF's variable-length number. */
  leb128(signed: boolean, value: Immediate): void;

  /** Says how the call frame changes here: a `.cfi_` directive. */
  unwind(step: UnwindStep): void;
  /** Names a source file for `sourceLine`. Numbers start at 1. */
  sourceFile(number: number, path: string): void;
  /** Says where the code that follows comes from. */
  sourceLine(line: SourceLine): void;
  /** A line for readers of the listing. */
  comment(text: string): void;
}
