// The note that identifies a program, by which debuggers and packagers match it with its debug information.

import { ByteWriter } from '@callframe/object';
import { md5, sha1 } from '@noble/hashes/legacy.js';
import type { LinkOptions } from './options.ts';
import { addSyntheticSection, type InputFile, type InputSection } from './program.ts';

type BuildId = NonNullable<LinkOptions['buildId']>;

export const BUILD_ID_SECTION = '.note.gnu.build-id';
const NT_GNU_BUILD_ID = 3;
const HEADER_SIZE = 16;
const HASHES = { md5, sha1 };

/** Adds the note. Where the identifier is a hash, it is zeros until `fillBuildId`. */
export function addBuildIdNote(owner: InputFile, buildId: BuildId): InputSection {
  const identifier = typeof buildId === 'string' ? new Uint8Array(HASHES[buildId].outputLen) : buildId;
  const note = new ByteWriter(4);
  for (const field of ['GNU\0'.length, identifier.length, NT_GNU_BUILD_ID]) note.uint32(field);
  note.string('GNU');
  note.bytes(identifier);
  note.align(4);
  return addSyntheticSection(owner, BUILD_ID_SECTION, { kind: 'note', flags: 0, alignment: 4, bytes: note.written });
}

/** Hashes a finished file, whose note is at `noteOffset`. */
export function fillBuildId(file: Uint8Array, noteOffset: number, buildId: BuildId): void {
  if (typeof buildId === 'string') file.set(HASHES[buildId](file), noteOffset + HEADER_SIZE);
}
