import { compileError } from '@callframe/ir/diagnostics';
import type { Executable, ExecutableSymbol, Segment } from './executable.ts';
import { readContents } from './format/compression.ts';
import { ElfReader } from './format/elf-reader.ts';
import { stringReader } from './format/strings.ts';
import {
  FileType,
  Permission,
  type ProgramHeader,
  type SectionHeader,
  SegmentType,
  STRUCTURE_SIZES,
} from './format/structures.ts';

/** Reads a linked program. `name` is for error messages. */
export function readExecutable(bytes: Uint8Array, name: string = 'the program'): Executable {
  const reader = new ElfReader(bytes, name);
  if (reader.type !== FileType.Executable && reader.type !== FileType.Shared) {
    const problem = reader.type === FileType.Relocatable ? 'is an object file: link it first' : 'is not an executable';
    throw compileError('not-executable', `${name} ${problem}`);
  }
  const headers = reader.programHeaders();
  const segments = headers
    .filter(({ type, memorySize }) => type === SegmentType.Load && memorySize > 0)
    .map((header) => readSegment(reader, header));
  if (segments.length === 0) throw reader.malformed('it has nothing to load');
  const interpreter = headers.find(({ type }) => type === SegmentType.Interpreter);
  const stack = headers.find(({ type }) => type === SegmentType.Stack);
  const sections = reader.sectionHeaders();
  return {
    machineNumber: reader.machineNumber,
    wordSize: reader.wordSize,
    entry: reader.entry,
    positionIndependent: reader.type === FileType.Shared,
    interpreter:
      interpreter && stringReader(reader.slice(interpreter.offset, interpreter.fileSize, "the loader's name"))(0),
    executableStack: stack && (stack.permissions & Permission.Execute) !== 0,
    segments,
    programHeaders: {
      address: segments[0].address - segments[0].fileOffset + reader.programHeaderOffset,
      entrySize: STRUCTURE_SIZES[reader.wordSize].programHeader,
      count: headers.length,
    },
    symbols: readSymbols(reader, sections),
    sections: sections.slice(1).map((header) => {
      // A debug section is expanded only if somebody reads it.
      let contents: Uint8Array | undefined;
      return {
        name: header.name.replace(/^\.zdebug/, '.debug'),
        address: header.address,
        size: header.size,
        get bytes() {
          contents ??= readContents(reader, header).bytes;
          return contents;
        },
      };
    }),
  };
}

function readSegment(
  reader: ElfReader,
  { address, memorySize, fileSize, offset, permissions }: ProgramHeader,
): Segment {
  if (fileSize > memorySize) throw reader.malformed('a segment is larger in the file than in memory');
  if (address + memorySize > 2 ** (reader.wordSize === 8 ? 48 : 32))
    throw reader.malformed('a segment lies outside the address space');
  return {
    address,
    size: memorySize,
    fileOffset: offset,
    bytes: reader.slice(offset, fileSize, 'a segment'),
    readable: (permissions & Permission.Read) !== 0,
    writable: (permissions & Permission.Write) !== 0,
    executable: (permissions & Permission.Execute) !== 0,
  };
}

function readSymbols(reader: ElfReader, sections: readonly SectionHeader[]): ExecutableSymbol[] {
  return reader
    .symbols(sections)
    .filter(({ name, section, type }) => name !== '' && typeof section === 'number' && type !== 'thread-local')
    .map(({ name, binding, type, size, value }) => ({ name, binding, type, size, address: value }))
    .sort((a, b) => a.address - b.address);
}
