import type { ObjectFile } from '../object.ts';

/** What an assembler makes: an object, and the facts for its unwind and line tables. */
export interface Assembly {
  readonly object: ObjectFile;
  readonly unwind: readonly FunctionUnwind[];
  readonly lines: readonly LineRow[];
  /** Paths by file number. */
  readonly files: ReadonlyMap<number, string>;
}

/** One change to how a function's caller is found. Registers have their DWARF numbers; CFA is the frame's address. */
export type UnwindRule =
  | { readonly kind: 'def_cfa' | 'offset'; readonly register: number; readonly offset: number }
  | { readonly kind: 'def_cfa_offset'; readonly offset: number }
  | { readonly kind: 'adjust_cfa_offset'; readonly offset: number }
  | { readonly kind: 'rel_offset'; readonly register: number; readonly offset: number }
  | { readonly kind: 'def_cfa_register' | 'restore' | 'undefined' | 'same_value'; readonly register: number }
  | { readonly kind: 'register'; readonly register: number; readonly holder: number }
  | { readonly kind: 'remember_state' | 'restore_state' }
  | { readonly kind: 'escape'; readonly bytes: readonly number[] };

/** The unwind rules of one function. Offsets count from the start of its section. */
export interface FunctionUnwind {
  readonly section: number;
  readonly start: number;
  readonly end: number;
  readonly rules: readonly { readonly offset: number; readonly rule: UnwindRule }[];
}

/** A position in a source file, which is given by number. */
export interface SourceLine {
  readonly file: number;
  readonly line: number;
  readonly column: number;
  /** Whether a debugger should put a function's breakpoint here. */
  readonly endsPrologue?: boolean;
  /** Whether a statement starts here. If absent, as for the line before, and at first true. */
  readonly isStatement?: boolean;
}

/** The source of the code from an offset of a section on. */
export interface LineRow {
  readonly section: number;
  readonly offset: number;
  readonly source: SourceLine;
}
