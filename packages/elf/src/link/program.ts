import { type ObjectSymbol, type Section, SectionFlag } from '../object.ts';

/** An object that takes part in the link. */
export interface LinkFile {
  /** As the input was named; `library.a(member.o)` for a member of an archive. */
  readonly name: string;
  readonly chunks: Chunk[];
  /** What each of the object's symbols stands for. Global ones are shared between files. */
  readonly symbols: LinkSymbol[];
}

/** A section of an input, on its way to the output. */
export interface Chunk {
  readonly file: LinkFile;
  section: Section;
  /** Whether an earlier file had its group. */
  readonly isDuplicate: boolean;
  isLive: boolean;
  /** Symbols that it needs besides those of its relocations: the ones in its unwind entries. */
  readonly unwindNeeds: LinkSymbol[];
  /** In a section that is not loaded, the offset in the output section. */
  address: number;
  /** The index of its output section. */
  output: number;
}

export interface LinkSymbol {
  /** The winning definition, or while there is none, the strongest reference. */
  entry: ObjectSymbol;
  file: LinkFile;
  chunk: Chunk | undefined;
}

export function newChunk(file: LinkFile, section: Section, isDuplicate: boolean = false): Chunk {
  return { file, section, isDuplicate, isLive: false, unwindNeeds: [], address: 0, output: 0 };
}

export function isLoaded({ flags }: Pick<Section, 'flags'>): boolean {
  return (flags & SectionFlag.Allocate) !== 0;
}

/** After layout. An undefined weak symbol is at 0. */
export function addressOf({ chunk, entry }: LinkSymbol): number {
  if (chunk) return chunk.address + entry.value;
  return entry.section === 'absolute' ? entry.value : 0;
}

/** Finds, for an error message, the function or variable that holds an offset of a chunk. */
export function ownerFinder(): (chunk: Chunk, offset: number) => string | undefined {
  const indexed = new Set<LinkFile>();
  const residents = new Map<Chunk, ObjectSymbol[]>();
  return (chunk, offset) => {
    if (!indexed.has(chunk.file)) {
      indexed.add(chunk.file);
      for (const home of chunk.file.chunks) residents.set(home, []);
      const named = chunk.file.symbols.filter(
        ({ entry, file }) => file === chunk.file && entry.name !== '' && !entry.name.startsWith('.L'),
      );
      for (const symbol of named.sort((a, b) => a.entry.value - b.entry.value))
        if (symbol.chunk) residents.get(symbol.chunk)?.push(symbol.entry);
    }
    return residents.get(chunk)?.findLast(({ value }) => value <= offset)?.name;
  };
}
