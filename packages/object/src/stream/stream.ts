import type { SourceRange } from '@callframe/ir/diagnostics';
import type { Immediate, Label } from '../model/immediate.ts';
import type { ObjectSymbol, SectionAttributes } from '../model/object-file.ts';
import type { Processor } from '../model/processor.ts';
import type { UnwindRule } from '../model/unwind-rule.ts';
import type { SourceLine, UnwindSection } from '../tables/assembly.ts';

/** What can be declared about a symbol. */
export type SymbolAttributes = Partial<Pick<ObjectSymbol, 'binding' | 'type' | 'visibility'>>;

/** A `.cfi_` directive. A function's rules stand between `startproc` and `endproc`. */
export type UnwindStep = UnwindRule | { readonly kind: 'startproc' } | { readonly kind: 'endproc' };

/**
 * Where a program is written, in the order of an assembly file. `BinaryStream` turns the calls into bytes and
 * `TextStream` into text, so a listing always shows the very code that runs. An instruction set extends both with a
 * method that writes its instructions. A stream starts in `.text`.
 */
export interface Stream {
  readonly processor: Processor;
  /** The name of the section being written. */
  readonly currentSection: string;
  /** The source of what is written next. Errors point there, including those that only `finish` finds. */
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
  /** Chooses the tables that all unwind rules go to. The default is `.eh_frame` alone. */
  unwindSections(names: readonly UnwindSection[]): void;
  /** Names the source of the whole object, in a symbol of type `file`. */
  sourceName(name: string): void;
  /** Names a source file for `sourceLine`. Numbers start at 1. `checksum` is the MD5 hash of its contents. */
  sourceFile(number: number, path: string, checksum?: Uint8Array): void;
  /** Says where the code that follows comes from. */
  sourceLine(line: SourceLine): void;
  /** A line for readers of the listing. */
  comment(text: string): void;
}
