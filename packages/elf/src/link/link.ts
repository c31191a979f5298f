// The static linker, pass by pass:
//
//   load, relax, resolve   which objects take part, and what each name stands for
//   initializers           .ctors, .dtors, .init and .fini
//   liveness               which sections are used
//   indirect-functions, offset-table, build-id   the sections that the linker makes
//   output-sections, layout, boundaries          addresses
//   relocate               the bytes

import { compileError } from '@callframe/ir/diagnostics';
import { type ObjectSymbol, SectionFlag, STACK_NOTE } from '@callframe/object';
import type { ExecutableSymbol } from '../executable.ts';
import { ElfWriter } from '../format/elf-writer.ts';
import { headerFlags, headerType } from '../format/section-attributes.ts';
import { FileType } from '../format/structures.ts';
import type { ElfProcessor } from '../processor.ts';
import { defineBoundaries } from './boundaries.ts';
import { addBuildIdNote, fillBuildId } from './build-id.ts';
import { addIndirectStubs } from './indirect-functions.ts';
import { convertLegacyLists, frameInitializerPieces } from './initializers.ts';
import { type Layout, layOut } from './layout.ts';
import { LinkError } from './link-error.ts';
import { markLive } from './liveness.ts';
import { Loader } from './load.ts';
import { OffsetTable } from './offset-table.ts';
import type { LinkInput, LinkOptions } from './options.ts';
import { gatherSections, RELRO_END_SECTION } from './output-sections.ts';
import {
  addSyntheticSection,
  type InputFile,
  type LinkSymbol,
  sectionsOf,
  symbolAddress,
  syntheticFile,
} from './program.ts';
import { Relocator } from './relocate.ts';
import { Resolver } from './resolve.ts';

/** A symbol of a linked program, and the input that defined it: `library.a(member.o)` for a member of an archive. */
export interface LinkedSymbol extends ExecutableSymbol {
  readonly file: string;
}

/** A static executable, and where its symbols ended up. */
export interface LinkResult {
  readonly bytes: Uint8Array;
  /** Complete even if the file is stripped. */
  readonly symbols: readonly LinkedSymbol[];
}

/**
 * Links a static Linux executable, without the sections that nothing uses. Objects are always linked, and members of
 * archives as GNU ld would choose them; what is still undefined then is sought in every archive, wherever it stands.
 * Throws a `LinkError` for undefined or duplicate symbols.
 */
export function link(inputs: readonly LinkInput[], options: LinkOptions = {}): LinkResult {
  const processor = options.processor ?? processorOf(inputs);
  const { resolver, entry, abiFlags } = selectSections(inputs, processor, options);
  const { files, globals } = resolver;

  const used = sectionsOf(files, ({ isLive }) => isLive);
  const synthetic = syntheticFile();
  convertLegacyLists(used, processor.wordSize);
  addIndirectStubs(files, processor, synthetic);
  const table = new OffsetTable(used, processor.wordSize, synthetic);
  const note = options.buildId && addBuildIdNote(synthetic, options.buildId);
  if (options.relro) {
    const alignment = options.pageSize ?? processor.pageSize;
    addSyntheticSection(synthetic, RELRO_END_SECTION, {
      flags: SectionFlag.Write,
      alignment,
      bytes: new Uint8Array(0),
    });
  }

  const executableStack = options.executableStack ?? files.some(needsExecutableStack);
  const layout = layOut(processor, gatherSections(synthetic.sections.concat(used)), { ...options, executableStack });
  defineBoundaries(globals.values(), layout);
  resolver.evaluateDefinitions();

  const symbols = listedSymbols(resolver);
  const writer = new ElfWriter(processor, layout.fileSize + symbols.length * 64 + 4096);
  writer.skip(layout.fileSize - writer.length);
  new Relocator(processor, layout, table).write(writer.written);
  for (const section of layout.sections)
    writer.describeSection({ ...section, type: headerType(section), flags: headerFlags(section) });
  if (options.strip !== 'all') {
    const written = options.discardsLocals ? symbols.filter((symbol) => symbol.entry.binding !== 'local') : symbols;
    writer.symbolTable(
      written.map((symbol) => finalEntry(symbol, layout)),
      1,
    );
  }
  const bytes = writer.finish({ type: FileType.Executable, entry: symbolAddress(entry), abiFlags }, layout.segments);
  if (note && options.buildId) fillBuildId(bytes, layout.sections[note.output].offset, options.buildId);
  return { bytes, symbols: symbols.filter(({ section }) => section).map(describeSymbol) };
}

function processorOf(inputs: readonly LinkInput[]): ElfProcessor {
  for (const { content } of inputs) if ('processor' in content) return content.processor;
  throw compileError(
    'no-input',
    inputs.length === 0 ? 'there is nothing to link' : "to link files from their bytes, give the option 'processor'",
  );
}

/** Loads the inputs, resolves their symbols and marks their live sections. */
function selectSections(
  inputs: readonly LinkInput[],
  processor: ElfProcessor,
  options: LinkOptions,
): { resolver: Resolver; entry: LinkSymbol; abiFlags: number | undefined } {
  const resolver = new Resolver(options);
  const required = [options.entry ?? '_start', ...(options.keep ?? [])].map((name) => resolver.refer(name));
  const optional = (options.keepIfDefined ?? []).map((name) => resolver.refer(name));
  const loader = new Loader(processor, resolver);
  loader.load(inputs);
  resolver.allocateCommons();
  resolver.evaluateDefinitions();
  frameInitializerPieces(resolver, processor);

  const roots = [...required, ...resolver.definitionTargets, ...optional.filter(({ section }) => section)];
  const undefinedSymbols = markLive(resolver.files, roots, options);
  if (undefinedSymbols.length > 0) loader.refuseLtoArchives();
  const problems = [...(options.allowsDuplicates ? [] : resolver.duplicateSymbols), ...undefinedSymbols];
  if (problems.length > 0) throw new LinkError(problems);
  return { resolver, entry: required[0], abiFlags: loader.abiFlags };
}

/** gcc asks for this where it puts a nested function's trampoline on the stack. */
function needsExecutableStack({ sections }: InputFile): boolean {
  return sections.some(({ contents }) => contents.name === STACK_NOTE && contents.flags & SectionFlag.Execute);
}

/** The symbols for the program's symbol table, local ones first. */
function listedSymbols({ files, globals }: Resolver): LinkSymbol[] {
  const symbols: LinkSymbol[] = [];
  for (const file of files)
    for (const symbol of file.symbols) if (symbol.entry.binding === 'local' && isListed(symbol)) symbols.push(symbol);
  for (const symbol of globals.values()) if (isListed(symbol)) symbols.push(symbol);
  return symbols;
}

function isListed({ entry, section }: LinkSymbol): boolean {
  return entry.name !== '' && !entry.name.startsWith('.L') && (section ? section.isLive : entry.section === 'absolute');
}

function finalEntry(symbol: LinkSymbol, { threadBlock }: Layout): ObjectSymbol {
  const { name, binding, type, visibility, size } = symbol.entry;
  // The value of a thread-local symbol is its offset in each thread's block.
  const value = symbolAddress(symbol) - (type === 'thread-local' ? threadBlock : 0);
  return { name, binding, type, visibility, section: symbol.section?.output ?? 'absolute', value, size };
}

function describeSymbol(symbol: LinkSymbol): LinkedSymbol {
  const { name, binding, type, size } = symbol.entry;
  return { name, binding, type, size, address: symbolAddress(symbol), file: symbol.file.name };
}
