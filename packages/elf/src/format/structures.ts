// The structures of the System V ABI's chapter 4, which the readers and the writers share.

import type { ObjectFile, ObjectSymbol } from '../object.ts';

export type Machine = ObjectFile['machine'];

export const MAGIC: readonly number[] = [0x7f, 0x45, 0x4c, 0x46];

/** Each machine's number, and the sizes of its structures. */
export const LAYOUTS = {
  'x86-64': { number: 62, word: 8, header: 64, programHeader: 56, sectionHeader: 64, symbol: 24, relocation: 24 },
  'x86-32': { number: 3, word: 4, header: 52, programHeader: 32, sectionHeader: 40, symbol: 16, relocation: 8 },
} as const;

export enum FileType {
  Relocatable = 1,
  Executable = 2,
  Shared = 3,
}

export enum SegmentType {
  Load = 1,
  Interpreter = 3,
  ThreadLocal = 7,
  Stack = 0x6474e551,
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
