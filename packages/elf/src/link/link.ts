import { compileError } from '@callframe/ir/diagnostics';
import { type ArchiveIndex, isArchive, readArchive } from '../archive.ts';
import type { ExecutableSymbol } from '../executable.ts';
import { ElfWriter } from '../format/elf-writer.ts';
import { FileType, SegmentType } from '../format/structures.ts';
import type { ObjectFile, ObjectSymbol } from '../object.ts';
import { readObject } from '../read-object.ts';
import { boundaryAddress } from './boundaries.ts';
import { type Layout, layOut } from './layout.ts';
import { LinkError } from './link-error.ts';
import { markLive } from './liveness.ts';
import { addressOf, type LinkSymbol } from './program.ts';
import { Relocator } from './relocate.ts';
import { Resolver } from './resolve.ts';

/** Something to link: an object or an archive, either already read or as the bytes of its file. */
export interface LinkInput {
  readonly name: string;
  readonly content: ObjectFile | ArchiveIndex | Uint8Array;
}

/** How to link. */
export interface LinkOptions {
  /** The symbol where the program starts; `_start` if absent. */
  readonly entry?: string;
  /** Symbols to link in even if nothing refers to them. */
  readonly keep?: readonly string[];
  /** The machine that every input must be for; that of the first if absent. */
  readonly machine?: ObjectFile['machine'];
}

/** A symbol of a linked program, and the input that defined it: `library.a(member.o)` for a member of an archive. */
export interface LinkedSymbol extends ExecutableSymbol {
  readonly file: string;
}

/** A static executable, and where its symbols ended up. */
export interface LinkResult {
  readonly bytes: Uint8Array;
  readonly symbols: readonly LinkedSymbol[];
}

/**
 * Links a static Linux executable, without the sections that nothing uses. Objects are always linked, and members of
 * archives when they define a symbol that no object does, wherever the archive stands among the inputs.
 * Throws a `LinkError` for undefined or duplicate symbols.
 */
export function link(inputs: readonly LinkInput[], options: LinkOptions = {}): LinkResult {
  const resolver = new Resolver(options.machine);
  const roots = [options.entry ?? '_start', ...(options.keep ?? [])].map((name) => resolver.require(name));
  const archives: { name: string; archive: ArchiveIndex }[] = [];
  for (const { name, content } of inputs) {
    const read = ArrayBuffer.isView(content) ? (isArchive(content) ? readArchive : readObject)(content, name) : content;
    if (!('sections' in read)) archives.push({ name, archive: read });
    else resolver.addObject(name, read);
  }
  resolver.searchArchives(archives);
  resolver.allocateCommons();
  const { machine, files, globals } = resolver;
  const problems = [...resolver.problems, ...markLive(files, roots)];
  if (problems.length > 0) throw new LinkError(problems);
  if (!machine) throw compileError('no-input', 'there is nothing to link');

  const chunks = files.flatMap((file) => file.chunks.filter(({ isLive }) => isLive));
  const relocator = new Relocator(machine, chunks, resolver.internal);
  const layout = layOut(machine, relocator.table.isLive ? [relocator.table, ...chunks] : chunks);
  for (const symbol of globals.values()) {
    const value = symbol.entry.section === 'undefined' ? boundaryAddress(symbol.entry.name, layout) : undefined;
    if (value !== undefined) symbol.entry = { ...symbol.entry, section: 'absolute', value };
  }

  const symbols = [
    ...files.flatMap((file) => file.symbols.filter(({ entry }) => entry.binding === 'local')),
    ...globals.values(),
  ].filter(isListed);
  const writer = new ElfWriter(machine, layout.fileSize + symbols.length * 64 + 4096);
  writer.skip(layout.fileSize - writer.length);
  relocator.write(layout, writer.written);
  for (const section of layout.sections) writer.describeSection(section);
  writer.symbolTable(
    symbols.map((symbol) => finalEntry(symbol, layout)),
    1,
  );
  return {
    bytes: writer.finish(FileType.Executable, addressOf(roots[0]), layout.segments),
    symbols: symbols
      .filter(({ chunk }) => chunk)
      .map((symbol) => {
        const { name, binding, type, size } = symbol.entry;
        return { name, binding, type, size, address: addressOf(symbol), file: symbol.file.name };
      }),
  };
}

function isListed({ entry: { name, section }, chunk }: LinkSymbol): boolean {
  return name !== '' && !name.startsWith('.L') && (chunk ? chunk.isLive : section === 'absolute');
}

function finalEntry(symbol: LinkSymbol, { segments }: Layout): ObjectSymbol {
  const { name, binding, type, visibility, size } = symbol.entry;
  // The value of a thread-local symbol is its offset in each thread's block.
  const origin =
    type === 'thread-local' ? segments.find((segment) => segment.type === SegmentType.ThreadLocal)?.address : 0;
  return {
    name,
    binding,
    type,
    visibility,
    section: symbol.chunk?.output ?? 'absolute',
    value: addressOf(symbol) - (origin ?? 0),
    size,
  };
}
