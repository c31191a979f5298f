import type { Processor } from './processor.ts';
import type { RelocationKind } from './relocation-kind.ts';

/** What a section holds. Zeros take no room in a file. The arrays list functions to call at start-up and at exit. */
export type SectionKind = 'bytes' | 'zeros' | 'note' | 'preinit-array' | 'init-array' | 'fini-array';

/** Bits of a section's `flags`. */
export enum SectionFlag {
  /** The section is in memory while the program runs. */
  Allocate = 1 << 0,
  Write = 1 << 1,
  Execute = 1 << 2,
  /** The linker may merge equal entries. */
  Merge = 1 << 3,
  /** The entries are zero-terminated strings. */
  Strings = 1 << 4,
  ThreadLocal = 1 << 5,
  /** The linker keeps the section even if nothing refers to it. */
  Retain = 1 << 6,
  /** The linker leaves the section out of the program. */
  Exclude = 1 << 7,
}

/** What a section holds, and how it is loaded. */
export interface SectionAttributes {
  readonly kind: SectionKind;
  /** A set of `SectionFlag`s. */
  readonly flags: number;
  /** The size of each entry, in a section of mergeable constants or strings. */
  readonly entrySize?: number;
  /** The name of a COMDAT group: of all groups of one name, the linker keeps the first. */
  readonly group?: string;
  /** Tells apart sections that have the same name and group. */
  readonly unique?: number;
  /** The file format's own number for a type of section that `kind` does not cover. It is passed on unread. */
  readonly formatType?: number;
}

/** A named run of bytes. */
export interface Section extends SectionAttributes {
  readonly name: string;
  readonly alignment: number;
  readonly size: number;
  /** Empty in a section of zeros, such as `.bss`. */
  readonly bytes: Uint8Array;
  readonly relocations: readonly Relocation[];
  /** The index of a section that this one describes. The linker keeps this one whenever it keeps that one. */
  readonly linkedTo?: number;
}

/** A field that the linker fills in. */
export interface Relocation {
  readonly offset: number;
  readonly kind: RelocationKind;
  /** An index into the object's `symbols`. */
  readonly symbol: number;
  /** Always given here, even if the file format keeps it in the field. */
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
export interface ObjectFile<P extends Processor = Processor> {
  readonly processor: P;
  /** The file header's bits for variants of the processor's ABI, if a file had any. They are passed on unread. */
  readonly abiFlags?: number;
  readonly sections: readonly Section[];
  readonly symbols: readonly ObjectSymbol[];
}

/** A symbol at the start of a section. Unless `details` say otherwise, it is local and has no type or size. */
export function objectSymbol(
  name: string,
  section: ObjectSymbol['section'],
  details: Partial<ObjectSymbol> = {},
): ObjectSymbol {
  return { name, binding: 'local', type: 'none', visibility: 'default', section, value: 0, size: 0, ...details };
}
