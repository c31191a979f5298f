import { compileError } from '@callframe/ir/diagnostics';
import { type Section, SectionFlag, SectionType } from '../object.ts';
import { isBoundary } from './boundaries.ts';
import type { LinkProblem, SymbolReference } from './link-error.ts';
import { type Chunk, isLoaded, type LinkFile, type LinkSymbol, ownerFinder } from './program.ts';
import { pruneUnwindTable, splitUnwindTable, UNWIND_SECTION } from './unwind-entries.ts';

/** Sections that run, or are walked from end to end, without anything referring to them. */
function isRoot({ name, type, flags }: Section): boolean {
  const isArray = type === SectionType.InitArray || type === SectionType.FiniArray || type === SectionType.PreinitArray;
  return (
    isArray || (flags & SectionFlag.Retain) !== 0 || /^(\.init|\.fini|\.(init|fini|preinit)_array.*|\w+)$/.test(name)
  );
}

/** Whether a section that is not loaded belongs in the output, as debug information does. */
function isCarried({ name, type, flags }: Section): boolean {
  return type === SectionType.Bytes && (flags & SectionFlag.Exclude) === 0 && !/^\.(comment|note|gnu)/.test(name);
}

/** Marks the chunks that the output needs, and reports the undefined symbols that they refer to. */
export function markLive(files: readonly LinkFile[], roots: readonly LinkSymbol[]): LinkProblem[] {
  const chunks = files.flatMap((file) => file.chunks).filter(({ isDuplicate }) => !isDuplicate);
  const sectionNames = new Set(chunks.map(({ section }) => section.name));
  const tables = new Map(
    chunks.filter(({ section }) => section.name === UNWIND_SECTION).map((chunk) => [chunk, splitUnwindTable(chunk)]),
  );
  const undefinedSymbols = new Map<string, Map<string, SymbolReference>>();
  const ownerOf = ownerFinder();
  const pending: Chunk[] = [];

  const keep = (chunk: Chunk): void => {
    if (chunk.isLive) return;
    chunk.isLive = true;
    if (!tables.has(chunk)) pending.push(chunk);
  };
  const need = ({ chunk, entry }: LinkSymbol, user?: Chunk, offset: number = 0): void => {
    if (chunk) keep(chunk);
    if (entry.section !== 'undefined' || entry.binding === 'weak' || isBoundary(entry.name, sectionNames)) return;
    const references = undefinedSymbols.get(entry.name) ?? new Map<string, SymbolReference>();
    undefinedSymbols.set(entry.name, references);
    if (!user) return;
    const from = ownerOf(user, offset);
    references.set(`${user.file.name}\0${from}`, { file: user.file.name, from });
  };

  for (const root of roots) need(root);
  for (const chunk of chunks) {
    const { section, file } = chunk;
    if (!isLoaded(section)) chunk.isLive = isCarried(section);
    else if (isRoot(section)) keep(chunk);
    if (chunk.isLive && section.flags & SectionFlag.Compressed) {
      throw compileError(
        'unsupported-section',
        `${file.name} has the compressed section '${section.name}': build it with -gz=none`,
      );
    }
  }
  for (const chunk of pending) {
    for (const { symbol, offset } of chunk.section.relocations) need(chunk.file.symbols[symbol], chunk, offset);
    for (const symbol of chunk.unwindNeeds) need(symbol, chunk);
  }
  for (const [chunk, entries] of tables) pruneUnwindTable(chunk, entries);
  return [...undefinedSymbols].map(([symbol, references]) => ({
    kind: 'undefined',
    symbol,
    references: [...references.values()],
  }));
}
