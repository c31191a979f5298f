// The linker's view of its inputs.

import { type ObjectSymbol, type Relocation, type Section, SectionFlag, type SectionKind } from '@callframe/object';

/** An object that takes part in the link. */
export interface InputFile {
  /** As the input was named; `library.a(member.o)` for a member of an archive. */
  readonly name: string;
  readonly sections: InputSection[];
  /** What each of the object's symbols stands for. Global ones are shared between files. */
  readonly symbols: LinkSymbol[];
}

/** A section of an input, on its way to the output. */
export interface InputSection {
  readonly file: InputFile;
  contents: Section;
  /** Whether an earlier file had the section's COMDAT group. */
  readonly isDuplicate: boolean;
  isLive: boolean;
  /** Symbols that the section keeps alive besides those of its relocations, such as the ones in its unwind entries. */
  readonly alsoNeeds: LinkSymbol[];
  /** In a section that is not loaded, this is the offset in the output section. */
  address: number;
  /** The index of the output section. */
  output: number;
}

export interface LinkSymbol {
  /** The winning definition or, while there is none, the strongest reference. */
  entry: ObjectSymbol;
  file: InputFile;
  section: InputSection | undefined;
}

export function addSection(file: InputFile, contents: Section, isDuplicate: boolean = false): InputSection {
  const section = { file, contents, isDuplicate, isLive: false, alsoNeeds: [], address: 0, output: 0 };
  file.sections.push(section);
  return section;
}

/** Adds a live, loaded section that the linker itself makes. `flags` are those beside `Allocate`. */
export function addSyntheticSection(
  file: InputFile,
  name: string,
  details: { kind?: SectionKind; flags: number; alignment: number; bytes: Uint8Array; relocations?: Relocation[] },
): InputSection {
  const { kind = 'bytes', flags, alignment, bytes, relocations = [] } = details;
  const section = addSection(file, {
    name,
    kind,
    flags: flags | SectionFlag.Allocate,
    alignment,
    size: bytes.length,
    bytes,
    relocations,
  });
  section.isLive = true;
  return section;
}

/** Holds what the linker itself makes. */
export function syntheticFile(): InputFile {
  return { name: 'the linker', sections: [], symbols: [] };
}

/** The sections of all files that pass a test, in order. */
export function sectionsOf(files: readonly InputFile[], test: (section: InputSection) => boolean): InputSection[] {
  const found: InputSection[] = [];
  for (const file of files) for (const section of file.sections) if (test(section)) found.push(section);
  return found;
}

export function isLoaded({ flags }: Pick<Section, 'flags'>): boolean {
  return (flags & SectionFlag.Allocate) !== 0;
}

/** A symbol's address, once layout is done. An undefined weak symbol is at 0. */
export function symbolAddress({ section, entry }: LinkSymbol): number {
  if (section) return section.address + entry.value;
  return entry.section === 'absolute' ? entry.value : 0;
}

/** Makes a function that names, for an error message, the function or variable at an offset in a section. */
export function ownerFinder(): (section: InputSection, offset: number) => string | undefined {
  const indexed = new Set<InputFile>();
  const symbolsBySection = new Map<InputSection, ObjectSymbol[]>();
  return (section, offset) => {
    const { file } = section;
    if (!indexed.has(file)) {
      indexed.add(file);
      for (const each of file.sections) symbolsBySection.set(each, []);
      const named = file.symbols.filter(
        (symbol) => symbol.file === file && symbol.entry.name !== '' && !symbol.entry.name.startsWith('.L'),
      );
      for (const symbol of named.sort((a, b) => a.entry.value - b.entry.value))
        if (symbol.section) symbolsBySection.get(symbol.section)?.push(symbol.entry);
    }
    return symbolsBySection.get(section)?.findLast(({ value }) => value <= offset)?.name;
  };
}
