// The System V archive format, as GNU ar writes it: a signature, then members, each after a 60-byte header of text.
// The member `/` indexes the symbols, and `//` holds the names that are too long for a header.

import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import { alignUp, ByteWriter } from './format/byte-writer.ts';
import { isElf } from './format/elf-reader.ts';
import { readObject } from './read-object.ts';

const SIGNATURE = '!<arch>\n';
const THIN_SIGNATURE = '!<thin>\n';
const HEADER_SIZE = 60;

/** A file in an archive. */
export interface ArchiveMember {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** A static library. Its members are left as bytes. */
export interface Archive {
  readonly members: readonly ArchiveMember[];
  /** For each global symbol, the first member that defines it. */
  readonly symbols: ReadonlyMap<string, ArchiveMember>;
}

/** As much of an archive as the linker needs. Its members may be made only when they are asked for. */
export interface ArchiveIndex {
  readonly symbols: Pick<Archive['symbols'], 'get'>;
}

function text(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

/** Whether bytes start as an archive does. */
export function isArchive(bytes: Uint8Array): boolean {
  return [SIGNATURE, THIN_SIGNATURE].includes(text(bytes.subarray(0, SIGNATURE.length)));
}

function definedSymbols({ name, bytes }: ArchiveMember): string[] {
  if (!isElf(bytes)) return [];
  return readObject(bytes, name)
    .symbols.filter(({ binding, section }) => binding !== 'local' && section !== 'undefined')
    .map(({ name }) => name);
}

/** An archive with a symbol index. Dates, owners and modes are fixed, so equal members give equal bytes. */
export function writeArchive(members: readonly ArchiveMember[]): Uint8Array {
  const encoder = new TextEncoder();
  const longNames = new ByteWriter(4);
  const headerNames = members.map(({ name }) => {
    if (/^[\w.-]{1,15}$/.test(name)) return `${name}/`;
    const reference = `/${longNames.length}`;
    longNames.bytes(encoder.encode(`${name}/\n`));
    return reference;
  });
  const symbols = members.map(definedSymbols);
  const symbolNames = encoder.encode(
    symbols
      .flat()
      .map((name) => `${name}\0`)
      .join(''),
  );
  const symbolCount = symbols.flat().length;

  const writer = new ByteWriter(4);
  const add = (name: string, bytes: Uint8Array): number => {
    const offset = writer.length;
    const fields = [
      name.padEnd(16),
      '0'.padEnd(12),
      '0'.padEnd(6),
      '0'.padEnd(6),
      '644'.padEnd(8),
      String(bytes.length).padEnd(10),
    ];
    writer.bytes(encoder.encode(`${fields.join('')}\`\n`));
    writer.bytes(bytes);
    if (bytes.length % 2 === 1) writer.uint8(10);
    return offset;
  };
  writer.bytes(encoder.encode(SIGNATURE));
  const indexStart = add('/', new Uint8Array(alignUp(4 + symbolCount * 4 + symbolNames.length, 2))) + HEADER_SIZE;
  if (longNames.length % 2 === 1) longNames.uint8(10);
  if (longNames.length > 0) add('//', longNames.written);
  const offsets = members.map(({ bytes }, index) => add(headerNames[index], bytes));

  const archive = writer.written;
  const view = new DataView(archive.buffer, indexStart);
  const numbers = [symbolCount, ...symbols.flatMap((names, index) => names.map(() => offsets[index]))];
  for (const [index, number] of numbers.entries()) view.setUint32(index * 4, number);
  archive.set(symbolNames, indexStart + numbers.length * 4);
  return archive;
}

/** Reads an archive. Only one without a symbol index has its members parsed. `name` is for error messages. */
export function readArchive(bytes: Uint8Array, name: string = 'the archive'): Archive {
  const malformed = (problem: string): CompileError => compileError('malformed-archive', `${name} ${problem}`);
  if (!isArchive(bytes)) throw malformed('is not an archive');
  if (text(bytes.subarray(0, SIGNATURE.length)) === THIN_SIGNATURE)
    throw malformed("is a thin archive, which holds no members: make it without ar's T option");

  const members = new Map<number, ArchiveMember>();
  const decoder = new TextDecoder();
  let index: Uint8Array | undefined;
  let longNames: Uint8Array = new Uint8Array(0);
  for (let offset = SIGNATURE.length; offset < bytes.length; ) {
    const start = offset + HEADER_SIZE;
    const header = decoder.decode(bytes.subarray(offset, start));
    const size = Number(/^(\d+) *`\n$/.exec(header.slice(-12))?.[1]);
    if (!(start + size <= bytes.length)) throw malformed(`is damaged or cut short at byte ${offset}`);
    const contents = bytes.subarray(start, start + size);
    const field = header.slice(0, 16 - HEADER_SIZE).trimEnd();
    if (field === '/') index = contents;
    else if (field === '//') longNames = contents;
    else if (field !== '/SYM64/') {
      const at = Number(field.slice(1));
      const memberName = field[0] === '/' ? decoder.decode(longNames.subarray(at, longNames.indexOf(10, at))) : field;
      members.set(offset, { name: memberName.replace(/\/$/, ''), bytes: contents });
    }
    offset = alignUp(start + size, 2);
  }

  const symbols = new Map<string, ArchiveMember>();
  const define = (symbol: string | undefined, member: ArchiveMember | undefined): void => {
    if (symbol === undefined || !member) throw malformed('has a damaged symbol index');
    if (!symbols.has(symbol)) symbols.set(symbol, member);
  };
  if (index && index.length >= 4) {
    const view = new DataView(index.buffer, index.byteOffset, index.length);
    const count = view.getUint32(0);
    if (4 + count * 4 > index.length) throw malformed('has a damaged symbol index');
    const names = decoder.decode(index.subarray(4 + count * 4)).split('\0');
    for (let position = 0; position < count; position++)
      define(names[position], members.get(view.getUint32(4 + position * 4)));
  } else {
    for (const member of members.values()) for (const symbol of definedSymbols(member)) define(symbol, member);
  }
  return { members: [...members.values()], symbols };
}
