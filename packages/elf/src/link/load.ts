// Decides which objects take part in a link.
//
// The inputs are read in order, as GNU ld reads them. An archive gives the members that define a symbol which is
// undefined at that point, and the archives of a group are searched until none gives any more. Where GNU ld would
// then fail, all archives are searched once more, as one group. So a link that GNU ld accepts takes the same members
// here, in the same order, and an archive that stands before its user still serves.

import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import type { ObjectSymbol } from '@callframe/object';
import { type Archive, type ArchiveMember, isArchive, readArchive } from '../archive.ts';
import type { ElfObject, ElfProcessor } from '../processor.ts';
import { readObject } from '../read-object.ts';
import type { LinkInput, OnDemandLibrary } from './options.ts';
import { relax } from './relax.ts';
import type { Resolver } from './resolve.ts';

/** gcc defines this symbol in an object that holds only its intermediate code. */
const GCC_LTO_MARKER = '__gnu_lto_slim';
const LLVM_BITCODE_MAGIC = [0x42, 0x43, 0xc0, 0xde];

interface Library {
  readonly name: string;
  readonly archive: Archive | OnDemandLibrary;
  readonly taken: Set<ArchiveMember>;
}

function ltoError(name: string): CompileError {
  return compileError(
    'lto-object',
    `${name} holds another compiler's intermediate code for link-time optimisation (LTO), and no machine code: build it without -flto, or with gcc's -ffat-lto-objects`,
  );
}

/** Whether a symbol takes a member from an archive. A weak reference does not. */
function isWanted({ section, binding }: ObjectSymbol): boolean {
  return section === 'undefined' && binding !== 'weak';
}

/** Whether a symbol is an initialised variable, which takes the place of a common symbol of its name. */
function initializesCommon({ binding, type, section }: ObjectSymbol): boolean {
  return binding === 'global' && type !== 'function' && section !== 'undefined' && section !== 'common';
}

export class Loader {
  private readonly processor: ElfProcessor;
  private readonly resolver: Resolver;
  private readonly libraries: Library[] = [];
  /** The first object's variant of the ABI, which the program's header repeats. */
  abiFlags: number | undefined;

  constructor(processor: ElfProcessor, resolver: Resolver) {
    this.processor = processor;
    this.resolver = resolver;
  }

  load(inputs: readonly LinkInput[]): void {
    let groupStart = 0;
    for (const [index, input] of inputs.entries()) {
      this.addInput(input);
      if (input.group !== undefined && input.group === inputs[index + 1]?.group) continue;
      if (input.group !== undefined) this.searchGroup(this.libraries.slice(groupStart), true);
      groupStart = this.libraries.length;
    }
    this.searchGroup(this.libraries, false);
  }

  /** An archive's index may lack the symbols of LTO members, which would explain undefined symbols. */
  refuseLtoArchives(): void {
    for (const { name, archive } of this.libraries) {
      const marker = 'index' in archive && archive.index.find(({ symbol }) => symbol === GCC_LTO_MARKER);
      if (marker) throw ltoError(`${name}(${marker.member.name})`);
    }
  }

  private addInput({ name, content, wholeArchive, readMember }: LinkInput): void {
    let read = content;
    if (ArrayBuffer.isView(read)) read = isArchive(read) ? readArchive(read, name, readMember) : this.read(name, read);
    if ('sections' in read) {
      this.addObject(name, read);
      return;
    }
    const library = { name, archive: read, taken: new Set<ArchiveMember>() };
    this.libraries.push(library);
    if (wholeArchive && 'members' in read) for (const member of read.members) this.take(library, member);
    else this.search(library, true);
  }

  private searchGroup(libraries: readonly Library[], fillsCommons: boolean): void {
    for (let count = -1; count < this.resolver.files.length; ) {
      count = this.resolver.files.length;
      for (const library of libraries) this.search(library, fillsCommons);
    }
  }

  /** Takes members from a library until no more are needed. */
  private search(library: Library, fillsCommons: boolean): void {
    const { globals, files } = this.resolver;
    const { archive } = library;
    for (let count = -1; count < files.length; ) {
      count = files.length;
      if ('index' in archive) {
        for (const { symbol, member } of archive.index) {
          const entry = globals.get(symbol)?.entry;
          const isCommon = fillsCommons && entry?.section === 'common';
          if (isCommon ? this.initializes(library, member, symbol) : entry && isWanted(entry))
            this.take(library, member);
        }
      } else {
        for (const { entry } of globals.values()) {
          const member = isWanted(entry) && archive.memberDefining(entry.name);
          if (member) this.take(library, member);
        }
      }
    }
  }

  private initializes(library: Library, member: ArchiveMember, symbol: string): boolean {
    if (library.taken.has(member)) return false;
    const { symbols } = this.read(`${library.name}(${member.name})`, member.bytes);
    return symbols.some((each) => each.name === symbol && initializesCommon(each));
  }

  private take(library: Library, member: ArchiveMember): void {
    if (library.taken.has(member)) return;
    library.taken.add(member);
    const name = `${library.name}(${member.name})`;
    this.addObject(name, this.read(name, member.bytes));
  }

  private read(name: string, bytes: Uint8Array): ElfObject {
    if (LLVM_BITCODE_MAGIC.every((byte, index) => bytes[index] === byte)) throw ltoError(name);
    const object = readObject(bytes, this.processor, name);
    if (object.symbols.some((symbol) => symbol.name === GCC_LTO_MARKER)) throw ltoError(name);
    return object;
  }

  private addObject(name: string, object: ElfObject): void {
    const { processor } = this;
    if (object.processor.name !== processor.name)
      throw compileError(
        'wrong-machine',
        `${name} is for ${object.processor.name}, but the program is for ${processor.name}`,
      );
    this.abiFlags ??= object.abiFlags;
    this.resolver.addObject(name, relax(object));
  }
}
