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

/** Values of a section's `type`. */
export enum SectionType {
  Null = 0,
  Bytes = 1,
  Symbols = 2,
  Strings = 3,
  RelocationsWithAddends = 4,
  Note = 7,
  Zeros = 8,
  Relocations = 9,
  InitArray = 14,
  FiniArray = 15,
  PreinitArray = 16,
  Group = 17,
  ExtendedIndexes = 18,
}

/** Bits of a section's `flags`. */
export enum SectionFlag {
  Write = 0x1,
  Allocate = 0x2,
  Execute = 0x4,
  Merge = 0x10,
  Strings = 0x20,
  InfoLink = 0x40,
  LinkOrder = 0x80,
  Group = 0x200,
  ThreadLocal = 0x400,
  Compressed = 0x800,
  Retain = 0x200000,
  Exclude = 0x80000000,
}
