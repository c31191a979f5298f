// Archives whose members are ELF objects, for any processor.
import * as format from '@callframe/object/archive';
import { ElfReader, isElf } from './format/elf-reader.ts';

export { type Archive, type ArchiveMember, isArchive } from '@callframe/object/archive';

/** The global symbols that an ELF object defines. Any other file has none. */
export function definedSymbols({ name, bytes }: format.ArchiveMember): string[] {
  if (!isElf(bytes)) return [];
  const reader = new ElfReader(bytes, name);
  return reader
    .symbols(reader.sectionHeaders())
    .filter(({ binding, section }) => binding !== 'local' && section !== 'undefined')
    .map(({ name }) => name);
}

/** An archive with an index of its ELF members. Equal members give equal bytes. */
export function writeArchive(members: readonly format.ArchiveMember[]): Uint8Array {
  return format.writeArchive(members, definedSymbols);
}

/**
 * Reads an archive. Its members are parsed only if it has no symbol index. `name` is for error messages, and for a
 * thin archive it is also the path beside which `readMember` is asked for the members.
 */
export function readArchive(
  bytes: Uint8Array,
  name: string = 'the archive',
  readMember?: format.MemberReader,
): format.Archive {
  return format.readArchive(bytes, name, definedSymbols, readMember);
}
