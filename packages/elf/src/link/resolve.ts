import { compileError } from '@callframe/ir/diagnostics';
import type { ArchiveIndex, ArchiveMember } from '../archive.ts';
import type { Machine } from '../format/structures.ts';
import { type ObjectFile, type ObjectSymbol, SectionFlag, SectionType } from '../object.ts';
import { readObject } from '../read-object.ts';
import type { LinkProblem } from './link-error.ts';
import { type Chunk, type LinkFile, type LinkSymbol, newChunk } from './program.ts';

/** Of two entries for one name, the stronger stands. */
enum Strength {
  WeakReference,
  Reference,
  WeakDefinition,
  Common,
  Definition,
}

function strength({ section, binding }: ObjectSymbol): Strength {
  if (section === 'undefined') return binding === 'weak' ? Strength.WeakReference : Strength.Reference;
  if (section === 'common') return Strength.Common;
  return binding === 'weak' ? Strength.WeakDefinition : Strength.Definition;
}

/** Decides which files take part, and which definition each global name stands for. */
export class Resolver {
  machine: Machine | undefined;
  readonly files: LinkFile[] = [];
  readonly globals: Map<string, LinkSymbol> = new Map();
  /** Holds what the linker itself makes. */
  readonly internal: LinkFile = { name: 'the linker', chunks: [], symbols: [] };
  private readonly groupOwners = new Map<string, LinkFile>();
  private readonly duplicates = new Map<string, string[]>();
  private readonly wanted: LinkSymbol[] = [];

  constructor(machine: Machine | undefined) {
    this.machine = machine;
  }

  get problems(): LinkProblem[] {
    return [...this.duplicates].map(([symbol, files]) => ({ kind: 'duplicate', symbol, files }));
  }

  addObject(name: string, object: ObjectFile): void {
    this.machine ??= object.machine;
    if (object.machine !== this.machine)
      throw compileError('wrong-machine', `${name} is for ${object.machine}, but the program is for ${this.machine}`);
    const file: LinkFile = { name, chunks: [], symbols: [] };
    this.files.push(file);
    for (const section of object.sections) {
      const { group } = section;
      if (group !== undefined && !this.groupOwners.has(group)) this.groupOwners.set(group, file);
      file.chunks.push(newChunk(file, section, group !== undefined && this.groupOwners.get(group) !== file));
    }
    for (const entry of object.symbols) {
      const chunk = typeof entry.section === 'number' ? file.chunks[entry.section] : undefined;
      if (entry.binding === 'local') file.symbols.push({ entry, file, chunk });
      else if (chunk?.isDuplicate)
        file.symbols.push(this.addGlobal({ ...entry, section: 'undefined' }, file, undefined));
      else file.symbols.push(this.addGlobal(entry, file, chunk));
    }
  }

  /** Refers to a symbol from outside the inputs. */
  require(name: string): LinkSymbol {
    const entry = {
      name,
      binding: 'global',
      type: 'none',
      visibility: 'default',
      section: 'undefined',
      value: 0,
      size: 0,
    } as const;
    return this.addGlobal(entry, this.internal, undefined);
  }

  /** Adds the members that define what is still undefined, each from the first archive that has it. */
  searchArchives(archives: readonly { readonly name: string; readonly archive: ArchiveIndex }[]): void {
    const added = new Set<ArchiveMember>();
    // The list grows while it is walked.
    for (const { entry } of this.wanted) {
      if (entry.section !== 'undefined') continue;
      const library = archives.find(({ archive }) => archive.symbols.get(entry.name));
      const member = library?.archive.symbols.get(entry.name);
      if (!library || !member || added.has(member)) continue;
      added.add(member);
      const name = `${library.name}(${member.name})`;
      this.addObject(name, readObject(member.bytes, name));
    }
  }

  /** Gives each common symbol a section of its own. */
  allocateCommons(): void {
    for (const symbol of this.globals.values()) {
      const { section, value, size, name } = symbol.entry;
      if (section !== 'common') continue;
      if (!Number.isInteger(Math.log2(value || 1)))
        throw compileError('malformed-elf', `the alignment of '${name}' in ${symbol.file.name} is not a power of two`);
      const flags = SectionFlag.Allocate | SectionFlag.Write;
      symbol.chunk = newChunk(symbol.file, {
        name: '.bss',
        type: SectionType.Zeros,
        flags,
        alignment: value || 1,
        size,
        bytes: new Uint8Array(0),
        relocations: [],
      });
      symbol.entry = { ...symbol.entry, section: symbol.file.chunks.push(symbol.chunk) - 1, value: 0 };
    }
  }

  private addGlobal(entry: ObjectSymbol, file: LinkFile, chunk: Chunk | undefined): LinkSymbol {
    const known = this.globals.get(entry.name);
    const symbol = known ?? { entry, file, chunk };
    const offered = strength(entry);
    const standing = known ? strength(known.entry) : -1;
    if (offered > standing) {
      symbol.entry = entry;
      symbol.file = file;
      symbol.chunk = chunk;
      if (!known) this.globals.set(entry.name, symbol);
      if (offered === Strength.Reference) this.wanted.push(symbol);
    } else if (offered === Strength.Definition) {
      this.duplicates.set(entry.name, [...(this.duplicates.get(entry.name) ?? [symbol.file.name]), file.name]);
    } else if (offered === Strength.Common && standing === Strength.Common) {
      symbol.entry = {
        ...entry,
        size: Math.max(entry.size, symbol.entry.size),
        value: Math.max(entry.value, symbol.entry.value),
      };
    }
    return symbol;
  }
}
