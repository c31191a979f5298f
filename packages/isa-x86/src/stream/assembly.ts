// What assembling yields. The shapes are those that @callframe/elf takes, so neither package needs the other.

/** What an assembler makes: an object, and the facts for its unwind and line tables. */
export interface Assembly {
  readonly object: ObjectFile;
  readonly unwind: readonly FunctionUnwind[];
  readonly lines: readonly LineRow[];
  /** Paths by file number. */
  readonly files: ReadonlyMap<number, string>;
}

/** What a section holds, and how it is loaded. */
export interface SectionAttributes {
  /** ELF's `sh_type`. */
  readonly type: number;
  /** ELF's `sh_flags`. */
  readonly flags: number;
  /** The size of each entry, in a section of mergeable constants or strings. */
  readonly entrySize?: number;
  /** The name of a COMDAT group: of all groups of one name, the linker keeps the first. */
  readonly group?: string;
}

/** A named run of bytes. */
export interface Section extends SectionAttributes {
  readonly name: string;
  readonly alignment: number;
  readonly size: number;
  /** Empty in a section that takes no room in the file, such as `.bss`. */
  readonly bytes: Uint8Array;
  readonly relocations: readonly Relocation[];
}

/** A field that the linker fills in. */
export interface Relocation {
  readonly offset: number;
  /** The machine's `R_X86_64_` or `R_386_` number. */
  readonly type: number;
  /** An index into the object's `symbols`. */
  readonly symbol: number;
  /** Always given here, also on x86-32, whose files keep it in the field. */
  readonly addend: number;
}

/** A name for an address. A symbol of type `section` has no name, and stands for the start of its section. */
export interface ObjectSymbol {
  readonly name: string;
  readonly binding: 'local' | 'global' | 'weak';
  readonly type: 'none' | 'object' | 'function' | 'section' | 'file' | 'thread-local' | 'indirect-function';
  readonly visibility: 'default' | 'internal' | 'hidden' | 'protected';
  /** An index into the object's `sections`, or why there is none. */
  readonly section: number | 'undefined' | 'absolute' | 'common';
  /** The offset in the section; for a common symbol, its alignment. */
  readonly value: number;
  readonly size: number;
}

/** A relocatable object. Symbols may come in any order. */
export interface ObjectFile {
  readonly machine: 'x86-64' | 'x86-32';
  readonly sections: readonly Section[];
  readonly symbols: readonly ObjectSymbol[];
}

/** What can be declared about a symbol. */
export type SymbolAttributes = Partial<Pick<ObjectSymbol, 'binding' | 'type' | 'visibility'>>;

/** A `.cfi_` directive: a function's rules stand between `startproc` and `endproc`. */
export type UnwindStep = UnwindRule | { readonly kind: 'startproc' } | { readonly kind: 'endproc' };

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
