import type { ObjectFile } from '../model/object-file.ts';
import type { Processor } from '../model/processor.ts';
import type { UnwindRule } from '../model/unwind-rule.ts';

/** What a `BinaryStream` makes: an object, and the facts for its unwind and line tables. */
export interface Assembly<P extends Processor = Processor> {
  readonly object: ObjectFile<P>;
  readonly unwind: readonly FunctionUnwind[];
  /** The sections that the unwind rules go to. */
  readonly unwindSections: readonly UnwindSection[];
  readonly lines: readonly LineRow[];
  /** Source files by their numbers. */
  readonly files: ReadonlyMap<number, SourceFile>;
}

/** `.eh_frame` is loaded with the program, and `.debug_frame` is only for debuggers. */
export type UnwindSection = '.eh_frame' | '.debug_frame';

/** The unwind rules of one function. Offsets count from the start of its section. */
export interface FunctionUnwind {
  readonly section: number;
  readonly start: number;
  readonly end: number;
  readonly rules: readonly { readonly offset: number; readonly rule: UnwindRule }[];
}

export interface SourceFile {
  readonly path: string;
  /** The MD5 hash of the file's contents, by which a debugger notices an edit. */
  readonly checksum: Uint8Array | undefined;
}

/** A position in a source file, which is given by number. */
export interface SourceLine {
  readonly file: number;
  readonly line: number;
  readonly column: number;
  /** Whether a debugger should put a function's breakpoint here. */
  readonly endsPrologue?: boolean;
  readonly startsEpilogue?: boolean;
  readonly startsBlock?: boolean;
  /** Whether a statement starts here. If absent, it is as for the line before; for the first line it is true. */
  readonly isStatement?: boolean;
  /** Tells apart the basic blocks of one line, for profilers. */
  readonly discriminator?: number;
}

/** The source position of the code that starts at an offset in a section. */
export interface LineRow {
  readonly section: number;
  readonly offset: number;
  readonly source: SourceLine;
}
