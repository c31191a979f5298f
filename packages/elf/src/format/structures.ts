// The structures of the System V ABI's chapter 4, which the readers and the writers share.

import type { ObjectSymbol } from '@callframe/object';
import type { ElfProcessor } from '../processor.ts';

export const MAGIC: readonly number[] = [0x7f, 0x45, 0x4c, 0x46];
/** The flag of a group of which the linker keeps one copy. */
export const COMDAT = 1;

/** The sizes of the structures in bytes, by the size of an address. */
export const STRUCTURE_SIZES = {
  4: { header: 52, programHeader: 32, sectionHeader: 40, symbol: 16 },
  8: { header: 64, programHeader: 56, sectionHeader: 64, symbol: 24 },
} as const;

/** A relocation has a word for its offset, one for its type and symbol, and perhaps one for its addend. */
export function relocationSize({ wordSize, hasExplicitAddends }: ElfProcessor): number {
  return wordSize * (hasExplicitAddends ? 3 : 2);
}

/** Values of `sh_type`. */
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

/** Bits of `sh_flags`. */
export enum HeaderFlag {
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

export enum FileType {
  Relocatable = 1,
  Executable = 2,
  Shared = 3,
}

export enum SegmentType {
  Load = 1,
  Interpreter = 3,
  Note = 4,
  ThreadLocal = 7,
  Stack = 0x6474e551,
  Relro = 0x6474e552,
}

export enum Permission {
  Execute = 1,
  Write = 2,
  Read = 4,
}

/** Section numbers that name no section. */
export enum SpecialSection {
  Undefined = 0,
  FirstReserved = 0xff00,
  Absolute = 0xfff1,
  Common = 0xfff2,
  /** The real number is too large for its field, and is kept elsewhere. */
  Extended = 0xffff,
}

export const BINDINGS: readonly ObjectSymbol['binding'][] = ['local', 'global', 'weak'];
export const VISIBILITIES: readonly ObjectSymbol['visibility'][] = ['default', 'internal', 'hidden', 'protected'];
export const SYMBOL_TYPES: Readonly<Record<ObjectSymbol['type'], number>> = {
  none: 0,
  object: 1,
  function: 2,
  section: 3,
  file: 4,
  'thread-local': 6,
  'indirect-function': 10,
};

export interface SectionHeader {
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly address: number;
  readonly offset: number;
  readonly size: number;
  readonly link: number;
  readonly info: number;
  readonly alignment: number;
  readonly entrySize: number;
}

export interface ProgramHeader {
  readonly type: number;
  readonly permissions: number;
  readonly offset: number;
  readonly address: number;
  readonly fileSize: number;
  readonly memorySize: number;
  readonly alignment: number;
}
