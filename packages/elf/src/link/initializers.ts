// Code that runs before and after `main`. Start-up code walks `.preinit_array`, calls `_init`, and walks `.init_array`;
// at exit it walks `.fini_array` backwards and calls `_fini`. This file brings the older forms into that scheme.

import { objectSymbol, SectionFlag } from '@callframe/object';
import type { ElfProcessor } from '../processor.ts';
import { addSyntheticSection, type InputSection, syntheticFile } from './program.ts';
import type { Resolver } from './resolve.ts';

const LOWEST_PRIORITY = 65535;
const LIST = /^\.(preinit_array|init_array|fini_array|ctors|dtors)(?:\.(.*))?$/;

/**
 * Whether a section is one of the markers that gcc's start-up files put around `.ctors`, to walk that list themselves.
 */
function isMarker({ file }: InputSection): boolean {
  return /crt(begin|end).?\.o\)?$/.test(file.name);
}

export function isInitializerList(name: string): boolean {
  return LIST.test(name);
}

/**
 * The sections of an output array, in the order of their entries. `.init_array.N` goes by N, and before plain
 * `.init_array`. `.ctors.N` was walked backwards, so it counts as 65535 - N.
 */
export function sortByPriority(sections: readonly InputSection[]): InputSection[] {
  const keyed = sections.map((section) => {
    const [, list = '', suffix] = LIST.exec(section.contents.name) ?? [];
    const isLegacy = !list.endsWith('array');
    if (suffix === undefined || !/^\d+$/.test(suffix)) return { section, key: Number.MAX_SAFE_INTEGER };
    // At equal priority GNU ld goes by name, which puts the legacy list first.
    return { section, key: isLegacy ? (LOWEST_PRIORITY - Number(suffix)) * 2 : Number(suffix) * 2 + 1 };
  });
  return keyed.sort((a, b) => a.key - b.key).map(({ section }) => section);
}

/** Turns `.ctors` and `.dtors` into arrays, which are walked in the opposite direction. */
export function convertLegacyLists(sections: readonly InputSection[], wordSize: number): void {
  for (const section of sections) {
    const { name, size, bytes, relocations } = section.contents;
    if (!/^\.[cd]tors(\.|$)/.test(name) || isMarker(section) || bytes.length % wordSize !== 0) continue;
    const mirrored = (offset: number): number => size - wordSize - offset;
    section.contents = {
      ...section.contents,
      kind: name[1] === 'c' ? 'init-array' : 'fini-array',
      bytes: bytes.map((_, offset) => bytes[mirrored(offset - (offset % wordSize)) + (offset % wordSize)]),
      relocations: relocations.map((relocation) => ({ ...relocation, offset: mirrored(relocation.offset) })),
    };
  }
}

/**
 * `.init` and `.fini` are each one function, in pieces from many objects. Unless the inputs bring the first and last
 * pieces, as crti.o and crtn.o do, this adds them and defines `_init` and `_fini`.
 */
export function frameInitializerPieces(resolver: Resolver, { initializerFrame }: ElfProcessor): void {
  if (!initializerFrame) return;
  for (const [name, functionName] of [
    ['.init', '_init'],
    ['.fini', '_fini'],
  ]) {
    const symbol = resolver.globals.get(functionName);
    if (symbol?.entry.section !== 'undefined') continue;
    if (!resolver.files.some(({ sections }) => sections.some(({ contents }) => contents.name === name))) continue;
    const piece = (bytes: readonly number[]): InputSection =>
      addSyntheticSection(syntheticFile(), name, {
        flags: SectionFlag.Execute,
        alignment: 1,
        bytes: Uint8Array.from(bytes),
      });
    symbol.section = piece(initializerFrame.prologue);
    symbol.file = symbol.section.file;
    symbol.entry = objectSymbol(functionName, 0, { binding: 'global', type: 'function' });
    resolver.files.unshift(symbol.file);
    resolver.files.push(piece(initializerFrame.epilogue).file);
  }
}
