// Garbage collection of sections: marks those that the entry point and the other roots can reach through relocations.

import { objectSymbol, type Section, SectionFlag } from '@callframe/object';
import { isBoundary } from './boundaries.ts';
import { BUILD_ID_SECTION } from './build-id.ts';
import { isInitializerList } from './initializers.ts';
import type { LinkProblem, SymbolReference } from './link-error.ts';
import type { LinkOptions } from './options.ts';
import { type InputFile, type InputSection, isLoaded, type LinkSymbol, ownerFinder, sectionsOf } from './program.ts';
import { pruneUnwindTable, splitUnwindTable, UNWIND_SECTION } from './unwind-entries.ts';

/**
 * Whether a section is used although no relocation may name it: start-up code runs or walks it, or it has a C name,
 * and so can be walked from `__start_NAME` to `__stop_NAME`.
 */
function isRoot({ name, kind, flags }: Section): boolean {
  if ((kind !== 'bytes' && kind !== 'zeros') || flags & SectionFlag.Retain) return true;
  return /^(\.init|\.fini|\w+)$/.test(name) || isInitializerList(name);
}

/** An object's property note claims features, such as shadow stacks, that the whole program may lack. */
function isDiscarded({ name, flags }: Section): boolean {
  return (flags & SectionFlag.Exclude) !== 0 || name === '.note.gnu.property' || name === BUILD_ID_SECTION;
}

/** Whether a section that is not loaded belongs in the output, as debug information does. */
function isCopied({ name, kind, formatType }: Section, { strip }: LinkOptions): boolean {
  if (kind !== 'bytes' || formatType !== undefined || /^\.(comment|note|gnu)/.test(name)) return false;
  return strip === undefined || !/^\.(debug|stab)/.test(name);
}

/** Marks the sections that the output needs, and reports the undefined symbols that they refer to. */
export function markLive(
  files: readonly InputFile[],
  roots: readonly LinkSymbol[],
  options: LinkOptions,
): LinkProblem[] {
  const sections = sectionsOf(files, ({ isDuplicate, contents }) => !isDuplicate && !isDiscarded(contents));
  const sectionNames = new Set(sections.map(({ contents }) => contents.name));
  const unwindTables = new Map(
    sections
      .filter(({ contents }) => contents.name === UNWIND_SECTION)
      .map((section) => [section, splitUnwindTable(section)]),
  );
  const undefinedSymbols = new Map<string, Map<string, SymbolReference>>();
  const ownerOf = ownerFinder();
  const pending: InputSection[] = [];

  const keep = (section: InputSection): void => {
    if (section.isLive) return;
    section.isLive = true;
    if (!unwindTables.has(section)) pending.push(section);
  };
  const need = ({ section, entry }: LinkSymbol, user?: InputSection, offset: number = 0): void => {
    if (section) keep(section);
    if (entry.section !== 'undefined' || entry.binding === 'weak' || isBoundary(entry.name, sectionNames)) return;
    const references = undefinedSymbols.get(entry.name) ?? new Map<string, SymbolReference>();
    undefinedSymbols.set(entry.name, references);
    if (!user) return;
    const from = ownerOf(user, offset);
    references.set(`${user.file.name}\0${from}`, { file: user.file.name, from });
  };

  for (const root of roots) need(root);
  for (const section of sections) {
    const { contents, file } = section;
    if (!isLoaded(contents)) section.isLive = isCopied(contents, options);
    else if (contents.linkedTo !== undefined)
      file.sections[contents.linkedTo].alsoNeeds.push({ entry: objectSymbol('', 0), file, section });
    else if (options.keepsUnused || isRoot(contents)) keep(section);
  }
  // The list grows while it is walked.
  for (const section of pending) {
    for (const { symbol, offset } of section.contents.relocations) need(section.file.symbols[symbol], section, offset);
    for (const symbol of section.alsoNeeds) need(symbol, section);
  }
  for (const [section, entries] of unwindTables) pruneUnwindTable(section, entries);
  return [...undefinedSymbols].map(([symbol, references]) => ({
    kind: 'undefined',
    symbol,
    references: [...references.values()],
  }));
}
