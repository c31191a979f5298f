// .debug_line, from section 6.2 of the DWARF standard: a program whose steps give the rows of a table.

import type { Assembly, LineRow, SourceFile } from './assembly.ts';
import type { TableWriter } from './table-writer.ts';

enum Opcode {
  Extended = 0,
  AdvanceAddress = 2,
  AdvanceLine = 3,
  SetFile = 4,
  SetColumn = 5,
  NegateStatement = 6,
  SetBasicBlock = 7,
  SetPrologueEnd = 10,
  SetEpilogueBegin = 11,
  FirstSpecial = 13,
}

const END_SEQUENCE = 1;
const SET_ADDRESS = 2;
const SET_DISCRIMINATOR = 4;
/** How many operands each standard opcode has. */
const OPERAND_COUNTS = [0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];
/** A special opcode adds a row, after moving the address and moving the line by one of these 14 amounts. */
const LINE_BASE = -5;
const LINE_RANGE = 14;
// The columns of version 5's tables of directories and files: what each holds, and in which form.
const PATH_AS_STRING = [1, 0x08];
const DIRECTORY_AS_BYTE = [2, 0x0b];
const MD5_AS_16_BYTES = [5, 0x1e];

/** Writes version 4, unless there is a file number 0, which only version 5 has. */
export function writeLineTable(table: TableWriter, { lines, files, object }: Assembly): void {
  const isVersion5 = files.has(0);
  const entries = Array.from(
    { length: Math.max(0, ...files.keys()) + 1 },
    (_, number) => files.get(number) ?? { path: '', checksum: undefined },
  );
  table.withLength(() => {
    table.uint16(isVersion5 ? 5 : 4);
    if (isVersion5) table.bytes([table.wordSize, 0]);
    table.withLength(() => {
      // Addresses count bytes, an instruction is one operation, and rows start as statements.
      table.bytes([1, 1, 1, LINE_BASE, LINE_RANGE, Opcode.FirstSpecial, ...OPERAND_COUNTS]);
      if (isVersion5) writeFilesOfVersion5(table, entries);
      else writeFilesOfVersion4(table, entries.slice(1));
    });
    for (const [section, rows] of sequences(lines)) writeSequence(table, rows, object.sections[section].size);
  });
}

function writeFilesOfVersion4(table: TableWriter, files: readonly SourceFile[]): void {
  table.uint8(0);
  for (const { path } of files) {
    table.string(path || '<unknown>');
    table.bytes([0, 0, 0]);
  }
  table.uint8(0);
}

function writeFilesOfVersion5(table: TableWriter, files: readonly SourceFile[]): void {
  table.bytes([1, ...PATH_AS_STRING, 1]);
  table.string('.');
  // A column is there for all files or for none.
  const hasChecksums = files.every(({ checksum }) => checksum);
  table.bytes([
    hasChecksums ? 3 : 2,
    ...PATH_AS_STRING,
    ...DIRECTORY_AS_BYTE,
    ...(hasChecksums ? MD5_AS_16_BYTES : []),
  ]);
  table.uleb128(files.length);
  for (const { path, checksum } of files) {
    table.string(path || '<unknown>');
    table.uint8(0);
    if (hasChecksums && checksum) table.bytes(checksum);
  }
}

/** The rows of each section, each saying whether it is a statement. */
function sequences(lines: readonly LineRow[]): Map<number, LineRow[]> {
  const bySection = new Map<number, LineRow[]>();
  let isStatement = true;
  for (const row of lines) {
    isStatement = row.source.isStatement ?? isStatement;
    const rows = bySection.get(row.section) ?? [];
    rows.push(isStatement ? row : { ...row, source: { ...row.source, isStatement } });
    bySection.set(row.section, rows);
  }
  return bySection;
}

function writeSequence(table: TableWriter, rows: readonly LineRow[], end: number): void {
  const step = (opcode: number, operand: number): void => {
    table.uint8(opcode);
    table.uleb128(operand);
  };
  let address = rows[0].offset;
  let previous: LineRow['source'] = { file: 1, line: 1, column: 0 };
  table.bytes([Opcode.Extended, 1 + table.wordSize, SET_ADDRESS]);
  table.absoluteAddress(rows[0].section, address);
  for (const { offset, source } of rows) {
    if (source.file !== previous.file) step(Opcode.SetFile, source.file);
    if (source.column !== previous.column) step(Opcode.SetColumn, source.column);
    if ((source.isStatement ?? true) !== (previous.isStatement ?? true)) table.uint8(Opcode.NegateStatement);
    if (source.endsPrologue) table.uint8(Opcode.SetPrologueEnd);
    if (source.startsEpilogue) table.uint8(Opcode.SetEpilogueBegin);
    if (source.startsBlock) table.uint8(Opcode.SetBasicBlock);
    if (source.discriminator) {
      const operandSize = Math.ceil((32 - Math.clz32(source.discriminator)) / 7);
      table.bytes([Opcode.Extended, 1 + operandSize]);
      step(SET_DISCRIMINATOR, source.discriminator);
    }
    let lineStep = source.line - previous.line;
    if (lineStep < LINE_BASE || lineStep >= LINE_BASE + LINE_RANGE) {
      table.uint8(Opcode.AdvanceLine);
      table.sleb128(lineStep);
      lineStep = 0;
    }
    const special = Opcode.FirstSpecial + lineStep - LINE_BASE;
    const combined = special + (offset - address) * LINE_RANGE;
    if (combined > 0xff) step(Opcode.AdvanceAddress, offset - address);
    table.uint8(combined > 0xff ? special : combined);
    address = offset;
    previous = source;
  }
  step(Opcode.AdvanceAddress, end - address);
  table.bytes([Opcode.Extended, 1, END_SEQUENCE]);
}
