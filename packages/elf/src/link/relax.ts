// Linker relaxation: applies the processor's rewrites to an object, before its symbols and sections join the link.

import type { Relocation, Section } from '@callframe/object';
import type { ElfObject, ElfProcessor, Rewrite } from '../processor.ts';
import { isLoaded } from './program.ts';

export function relax(object: ElfObject): ElfObject {
  const { relaxations } = object.processor;
  if (!relaxations) return object;
  const rewrites = object.sections.map((section) =>
    isLoaded(section) ? findRewrites(section, relaxations) : undefined,
  );
  if (!rewrites.some((each) => each)) return object;
  return {
    ...object,
    sections: object.sections.map((section, index) => rewrites[index]?.apply(section) ?? section),
    symbols: object.symbols.map((symbol) => {
      const changes = typeof symbol.section === 'number' ? rewrites[symbol.section] : undefined;
      if (!changes?.removed) return symbol;
      const value = changes.newOffset(symbol.value);
      return { ...symbol, value, size: changes.newOffset(symbol.value + symbol.size) - value };
    }),
  };
}

function findRewrites(section: Section, relaxations: NonNullable<ElfProcessor['relaxations']>): Rewrites | undefined {
  const sites = section.relocations.filter(({ kind }) => relaxations.has(kind));
  if (sites.length === 0) return undefined;
  const rewrites = new Rewrites();
  for (const relocation of sites.sort((a, b) => a.offset - b.offset)) {
    if (relocation.offset < rewrites.end) continue;
    const rewrite = relaxations.get(relocation.kind)?.(section, relocation, rewrites.removed);
    if (rewrite && rewrite.start >= rewrites.end && rewrite.start + rewrite.length <= section.bytes.length)
      rewrites.add(rewrite);
  }
  return rewrites.end > 0 ? rewrites : undefined;
}

/** The rewrites of one section, in order and without overlap. */
class Rewrites {
  /** Where the last rewrite ends, in the original section. */
  end = 0;
  /** How many bytes shorter the section gets. */
  removed = 0;
  private readonly list: (Rewrite & { readonly newStart: number })[] = [];

  add(rewrite: Rewrite): void {
    this.list.push({ ...rewrite, newStart: rewrite.start - this.removed });
    this.end = rewrite.start + rewrite.length;
    this.removed += rewrite.length - rewrite.bytes.length;
  }

  /** Where an offset of the original section ends up. One among removed bytes moves to the end of the rewrite. */
  newOffset(offset: number): number {
    const rewrite = this.lastAtOrBefore(offset);
    if (!rewrite) return offset;
    const { start, newStart, length, bytes } = rewrite;
    return newStart + Math.min(offset - start, bytes.length) + Math.max(0, offset - start - length);
  }

  apply(section: Section): Section {
    const bytes = new Uint8Array(section.bytes.length - this.removed);
    const relocations: Relocation[] = [];
    for (const relocation of section.relocations) {
      const rewrite = this.lastAtOrBefore(relocation.offset);
      if (!rewrite || relocation.offset >= rewrite.start + rewrite.length)
        relocations.push({ ...relocation, offset: this.newOffset(relocation.offset) });
    }
    let from = 0;
    for (const rewrite of this.list) {
      bytes.set(section.bytes.subarray(from, rewrite.start), rewrite.newStart - (rewrite.start - from));
      bytes.set(rewrite.bytes, rewrite.newStart);
      for (const relocation of rewrite.relocations)
        relocations.push({ ...relocation, offset: rewrite.newStart + relocation.offset });
      from = rewrite.start + rewrite.length;
    }
    bytes.set(section.bytes.subarray(from), from - this.removed);
    return { ...section, size: bytes.length, bytes, relocations };
  }

  private lastAtOrBefore(offset: number): Rewrites['list'][number] | undefined {
    let [low, high] = [0, this.list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.list[middle].start <= offset) low = middle + 1;
      else high = middle;
    }
    return low > 0 ? this.list[low - 1] : undefined;
  }
}
