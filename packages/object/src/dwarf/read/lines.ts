// Runs a unit's program in .debug_line (DWARF 5, section 6.2), which gives a source position to each address.

import type { SourceRange } from '@callframe/ir/diagnostics';
import { Attribute, type Form } from '../constants.ts';
import { Cursor, damaged } from './cursor.ts';
import { type AddressRange, isDropped } from './lists.ts';
import { type Encoding, readForm, type Unit } from './units.ts';

/** The code of one source position. It may be empty. Line 0 is code that belongs to no line. */
export interface LineSpan extends AddressRange {
  readonly position: SourceRange;
  readonly isStatement: boolean;
  readonly endsPrologue: boolean;
}

export interface LineTable {
  /** Paths by file number. */
  readonly files: readonly string[];
  readonly spans: readonly LineSpan[];
}

// biome-ignore format: a table
enum Opcode {
  Extended, Copy, AdvanceAddress, AdvanceLine, SetFile, SetColumn, NegateStatement, SetBasicBlock, AdvanceByConstant,
  AdvanceByShort, SetPrologueEnd,
}
const END_SEQUENCE = 1;
const SET_ADDRESS = 2;
const PATH_COLUMN = 1;
const DIRECTORY_COLUMN = 2;

interface Header {
  readonly instructionSize: number;
  readonly startsAsStatement: boolean;
  readonly lineBase: number;
  readonly lineRange: number;
  /** For each standard opcode from 1 on. The opcodes after them are special. */
  readonly operandCounts: Uint8Array;
}

function joined(directory: string | undefined, path: string): string {
  return !directory || /^([\\/]|[a-z]:)/i.test(path) ? path : `${directory}/${path}`;
}

/** Before version 5, directory 0 is the unit's, and there is no file 0. */
function readOldFiles(cursor: Cursor, home: string): string[] {
  const directories = [home];
  for (let path = cursor.string(); path !== ''; path = cursor.string()) directories.push(joined(home, path));
  const files = [''];
  for (let path = cursor.string(); path !== ''; path = cursor.string()) {
    const [directory] = [cursor.uleb128(), cursor.uleb128(), cursor.uleb128()];
    files.push(joined(directories[directory], path));
  }
  return files;
}

/** Version 5 has tables that describe their own columns. */
function readPathTable(cursor: Cursor, unit: Unit, encoding: Encoding): { path: string; directory: number }[] {
  const columns = Array.from({ length: cursor.byte() }, (): [number, Form] => [cursor.uleb128(), cursor.uleb128()]);
  const length = cursor.uleb128();
  if (length > cursor.data.length) throw damaged('a table of files is cut short');
  return Array.from({ length }, () => {
    const row = { path: '', directory: 0 };
    for (const [column, form] of columns) {
      const value = readForm(cursor, form, encoding);
      if (column === PATH_COLUMN) row.path = unit.text({ form, value });
      else if (column === DIRECTORY_COLUMN) row.directory = Number(value);
    }
    return row;
  });
}

export function readLineTable(unit: Unit): LineTable {
  const offset = unit.root?.attributes.get(Attribute.Lines);
  if (!offset) return { files: [], spans: [] };
  const directory = unit.root?.attributes.get(Attribute.Directory);
  const home = directory ? unit.text(directory) : '';
  const cursor = new Cursor(unit.sections('.debug_line'), Number(offset.value)).lengthPrefixed();
  const version = cursor.unsigned(2);
  if (version >= 5) cursor.bytes(2); // The sizes of an address and of a segment.
  const programStart = cursor.unsigned(cursor.offsetSize) + cursor.offset;
  const instructionSize = cursor.byte();
  if (version >= 4) cursor.byte(); // The operations in an instruction, which is 1 but for VLIW processors.
  const [startsAsStatement, lineBase, lineRange] = [cursor.byte() !== 0, cursor.signed(1), cursor.byte() || 1];
  const header = {
    instructionSize,
    startsAsStatement,
    lineBase,
    lineRange,
    operandCounts: cursor.bytes(cursor.byte() - 1),
  };

  let files: string[];
  if (version < 5) files = readOldFiles(cursor, home);
  else {
    const encoding = { version, addressSize: unit.addressSize, offsetSize: cursor.offsetSize };
    const directories = readPathTable(cursor, unit, encoding).map(({ path }) =>
      path === '.' ? home : joined(home, path),
    );
    files = readPathTable(cursor, unit, encoding).map(({ path, directory }) => joined(directories[directory], path));
  }
  cursor.offset = programStart;
  const spans: LineSpan[] = [];
  while (!cursor.atEnd) {
    const sequence = runSequence(cursor, header, files);
    if (sequence.length > 0 && !isDropped(sequence[0].start)) for (const span of sequence) spans.push(span);
  }
  return { files, spans };
}

/** Runs the program to the end of one stretch of consecutive addresses. */
function runSequence(cursor: Cursor, header: Header, files: readonly string[]): LineSpan[] {
  const { instructionSize, lineBase, lineRange, operandCounts } = header;
  const firstSpecial = operandCounts.length + 1;
  const spans: { -readonly [Key in keyof LineSpan]: LineSpan[Key] }[] = [];
  let [address, file, line, column, isStatement, endsPrologue] = [0, 1, 1, 0, header.startsAsStatement, false];
  const endRow = (): void => {
    if (spans.length > 0) spans[spans.length - 1].end = address;
  };
  const addRow = (): void => {
    endRow();
    spans.push({
      start: address,
      end: address,
      position: { file: files[file] ?? '', line, column: column || 1 },
      isStatement,
      endsPrologue,
    });
    endsPrologue = false;
  };
  const addressStep = (special: number): number => Math.floor((special - firstSpecial) / lineRange) * instructionSize;

  while (!cursor.atEnd) {
    const opcode = cursor.byte();
    if (opcode >= firstSpecial) {
      address += addressStep(opcode);
      line += lineBase + ((opcode - firstSpecial) % lineRange);
      addRow();
    } else if (opcode === Opcode.Extended) {
      const operation = new Cursor(cursor.bytes(cursor.uleb128()));
      const code = operation.byte();
      if (code === END_SEQUENCE) break;
      if (code === SET_ADDRESS) address = operation.unsigned(operation.data.length - 1);
    } else if (opcode === Opcode.Copy) addRow();
    else if (opcode === Opcode.AdvanceAddress) address += cursor.uleb128() * instructionSize;
    else if (opcode === Opcode.AdvanceByConstant) address += addressStep(255);
    else if (opcode === Opcode.AdvanceByShort) address += cursor.unsigned(2);
    else if (opcode === Opcode.AdvanceLine) line += cursor.sleb128();
    else if (opcode === Opcode.SetFile) file = cursor.uleb128();
    else if (opcode === Opcode.SetColumn) column = cursor.uleb128();
    else if (opcode === Opcode.NegateStatement) isStatement = !isStatement;
    else if (opcode === Opcode.SetPrologueEnd) endsPrologue = true;
    else for (let count = operandCounts[opcode - 1]; count > 0; count--) cursor.uleb128();
  }
  endRow();
  return spans;
}
