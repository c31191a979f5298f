// Translates between the object model's section attributes and ELF's `sh_type` and `sh_flags`.

import { type SectionAttributes, SectionFlag, type SectionKind } from '@callframe/object';
import { HeaderFlag, type SectionHeader, SectionType } from './structures.ts';

const TYPES: Readonly<Record<SectionKind, SectionType>> = {
  bytes: SectionType.Bytes,
  zeros: SectionType.Zeros,
  note: SectionType.Note,
  'preinit-array': SectionType.PreinitArray,
  'init-array': SectionType.InitArray,
  'fini-array': SectionType.FiniArray,
};
const KINDS = new Map<number, SectionKind>(Object.entries(TYPES).map(([kind, type]) => [type, kind as SectionKind]));

const FLAGS = [
  { model: SectionFlag.Allocate, file: HeaderFlag.Allocate },
  { model: SectionFlag.Write, file: HeaderFlag.Write },
  { model: SectionFlag.Execute, file: HeaderFlag.Execute },
  { model: SectionFlag.Merge, file: HeaderFlag.Merge },
  { model: SectionFlag.Strings, file: HeaderFlag.Strings },
  { model: SectionFlag.ThreadLocal, file: HeaderFlag.ThreadLocal },
  { model: SectionFlag.Retain, file: HeaderFlag.Retain },
  { model: SectionFlag.Exclude, file: HeaderFlag.Exclude },
];

export function headerType({ kind, formatType }: SectionAttributes): number {
  return formatType ?? TYPES[kind];
}

export function headerFlags({ flags }: SectionAttributes): number {
  let result = 0;
  for (const { model, file } of FLAGS) if (flags & model) result += file;
  return result;
}

/** Nothing for a type that the model has no kind for. */
export function modelKind({ type }: SectionHeader): SectionKind | undefined {
  return KINDS.get(type);
}

export function modelFlags({ flags }: SectionHeader): number {
  let result = 0;
  for (const { model, file } of FLAGS) if (flags & file) result += model;
  return result;
}
