// The System V archive format, as GNU ar writes it: a signature, then members, each after a 60-byte header of text.
// The member `/` indexes the symbols, and `//` holds the names that are too long for a header.
// A thin archive has only the headers of its other members, whose names are the paths of files.
// macOS's ar writes `#1/LENGTH` for a name, and puts the name before the content. Its index is passed over.

import { type CompileError, compileError } from '@callframe/ir/diagnostics';
import { alignUp, ByteWriter } from '../model/bytes.ts';

const SIGNATURE = '!<arch>\n';
const THIN_SIGNATURE = '!<thin>\n';
const HEADER_SIZE = 60;

/** A file in an archive. */
export interface ArchiveMember {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Seconds since 1970. Only make's rules for members need it. */
  readonly modified?: number;
}

/** A static library. Its members are left as bytes. */
export interface Archive {
  readonly members: readonly ArchiveMember[];
  /** The global symbols that the members define, in the members' order. */
  readonly index: readonly { readonly symbol: string; readonly member: ArchiveMember }[];
}

/** Gives the contents of a file, or nothing if it cannot be read. */
export type MemberReader = (path: string) => Uint8Array | undefined;

/** Gives the global symbols that a member defines, or none if it is no object. */
export type SymbolLister = (member: ArchiveMember) => string[];

const decoder = new TextDecoder();

function text(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Whether bytes start as an archive does. */
export function isArchive(bytes: Uint8Array): boolean {
  return [SIGNATURE, THIN_SIGNATURE].includes(text(bytes.subarray(0, SIGNATURE.length)));
}

/** An archive with an index. Owners and modes are fixed, so equal members give equal bytes. */
export function writeArchive(members: readonly ArchiveMember[], definedSymbols: SymbolLister): Uint8Array {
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
  const add = (name: string, bytes: Uint8Array, modified = 0): number => {
    const offset = writer.length;
    const fields = [
      name.padEnd(16),
      String(modified).padEnd(12),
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
  const offsets = members.map(({ bytes, modified }, index) => add(headerNames[index], bytes, modified));

  const archive = writer.written;
  const view = new DataView(archive.buffer, indexStart);
  const numbers = [symbolCount, ...symbols.flatMap((names, index) => names.map(() => offsets[index]))];
  for (const [index, number] of numbers.entries()) view.setUint32(index * 4, number);
  archive.set(symbolNames, indexStart + numbers.length * 4);
  return archive;
}

/** The name field, the date and the size in the header at `offset`. The size is NaN if there is no header there. */
function readHeader(bytes: Uint8Array, offset: number): { field: string; modified?: number; size: number } {
  const header = text(bytes.subarray(offset, offset + HEADER_SIZE));
  return {
    field: header.slice(0, 16 - HEADER_SIZE).trimEnd(),
    modified: Number(header.slice(16 - HEADER_SIZE, 28 - HEADER_SIZE)) || undefined,
    size: Number(/^(\d+) *`\n$/.exec(header.slice(-12))?.[1]),
  };
}

/**
 * A member of a thin archive, which is read when first needed. Its path counts from the archive's folder. With a
 * `nestedOffset`, that file is itself an archive, and the member is the one whose header is at that offset.
 */
function thinMember(
  archiveName: string,
  name: string,
  nestedOffset: number | undefined,
  readMember: MemberReader | undefined,
): ArchiveMember {
  const path = /^([\\/]|[a-z]:)/i.test(name) ? name : archiveName.replace(/[^\\/]*$/, '') + name;
  let file: Uint8Array | undefined;
  return {
    name,
    get bytes() {
      file ??= readMember?.(path);
      if (!file)
        throw compileError('missing-member', `${archiveName} is a thin archive, and its member ${path} cannot be read`);
      if (nestedOffset === undefined) return file;
      const start = nestedOffset + HEADER_SIZE;
      return file.subarray(start, start + readHeader(file, nestedOffset).size);
    },
  };
}

/**
 * Reads an archive. Its members are parsed only if it has no symbol index. `name` is for error messages, and for a
 * thin archive it is also the path beside which `readMember` is asked for the members.
 */
export function readArchive(
  bytes: Uint8Array,
  name: string,
  definedSymbols: SymbolLister,
  readMember?: MemberReader,
): Archive {
  const malformed = (problem: string): CompileError => compileError('malformed-archive', `${name} ${problem}`);
  if (!isArchive(bytes)) throw malformed('is not an archive');
  const isThin = text(bytes.subarray(0, SIGNATURE.length)) === THIN_SIGNATURE;

  const membersByOffset = new Map<number, ArchiveMember>();
  const tables = new Map<string, Uint8Array>();
  for (let offset = SIGNATURE.length; offset < bytes.length; ) {
    const { field, modified, size } = readHeader(bytes, offset);
    const isTable = field === '/' || field === '//' || field === '/SYM64/';
    const start = offset + HEADER_SIZE;
    const end = isThin && !isTable ? start : start + size;
    if (Number.isNaN(size) || end > bytes.length) throw malformed(`is damaged or cut short at byte ${offset}`);
    if (isTable) tables.set(field, bytes.subarray(start, end));
    else if (/^#1\/\d+$/.test(field)) {
      const content = start + Number(field.slice(3));
      const memberName = text(bytes.subarray(start, content)).replace(/\0+$/, '');
      if (!memberName.startsWith('__.SYMDEF'))
        membersByOffset.set(offset, { name: memberName, bytes: bytes.subarray(content, end) });
    } else {
      // A long name is given as `/offset`, or in a thin archive as `/offset:nestedOffset`.
      const [nameOffset, nestedOffset] =
        field[0] === '/'
          ? field
              .slice(1)
              .split(':')
              .map((digits) => Number.parseInt(digits, 10))
          : [];
      const longNames = field[0] === '/' ? tables.get('//') : undefined;
      const memberName = (
        longNames ? text(longNames.subarray(nameOffset, longNames.indexOf(10, nameOffset))) : field
      ).replace(/\/$/, '');
      membersByOffset.set(
        offset,
        isThin
          ? thinMember(name, memberName, nestedOffset, readMember)
          : { name: memberName, bytes: bytes.subarray(start, end), modified },
      );
    }
    offset = alignUp(end, 2);
  }

  const members = [...membersByOffset.values()];
  const table = tables.get('/');
  const index =
    table && table.length > 4
      ? readIndex(table, membersByOffset)
      : members.flatMap((member) => definedSymbols(member).map((symbol) => ({ symbol, member })));
  if (!index) throw malformed('has a damaged symbol index');
  return { members, index };
}

/** The index is a count, the offset of a member for each symbol, and the symbols' names. Numbers are big-endian. */
function readIndex(
  table: Uint8Array,
  membersByOffset: ReadonlyMap<number, ArchiveMember>,
): Archive['index'] | undefined {
  const view = new DataView(table.buffer, table.byteOffset, table.length);
  const count = view.getUint32(0);
  const names = text(table.subarray(4 + count * 4)).split('\0');
  if (4 + count * 4 > table.length || names.length < count) return undefined;
  const index = [];
  for (let position = 0; position < count; position++) {
    const member = membersByOffset.get(view.getUint32(4 + position * 4));
    if (!member) return undefined;
    index.push({ symbol: names[position], member });
  }
  return index;
}
