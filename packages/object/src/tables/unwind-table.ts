// Call frame information, from section 6.4 of the DWARF standard. One common entry (CIE) describes the frame at a
// function's first instruction, and each function has an entry of its own (FDE) with the changes from there.
// .debug_frame is that format. .eh_frame is the Linux Standard Base's variant, whose addresses are relative.

import { compileError } from '@callframe/ir/diagnostics';
import type { UnwindRule } from '../model/unwind-rule.ts';
import type { FunctionUnwind } from './assembly.ts';
import type { TableWriter } from './table-writer.ts';

enum Opcode {
  AdvanceByte = 0x02,
  AdvanceShort = 0x03,
  AdvanceLong = 0x04,
  RestoreExtended = 0x06,
  Undefined = 0x07,
  SameValue = 0x08,
  Register = 0x09,
  RememberState = 0x0a,
  RestoreState = 0x0b,
  DefineFrame = 0x0c,
  DefineFrameRegister = 0x0d,
  DefineFrameOffset = 0x0e,
  OffsetSigned = 0x11,
  DefineFrameSigned = 0x12,
  DefineFrameOffsetSigned = 0x13,
  Advance = 0x40,
  Offset = 0x80,
  Restore = 0xc0,
}

const RELATIVE_SIGNED_32 = 0x1b;

/** Writes `.eh_frame` if the table `isLoaded` with the program, and otherwise `.debug_frame`. */
export function writeUnwindTable(table: TableWriter, functions: readonly FunctionUnwind[], isLoaded: boolean): void {
  const { wordSize, returnAddressRegister, entryUnwindRules } = table.processor;
  const common = table.length;
  const entryFrameOffsets = [0];
  table.withLength(() => {
    table.uint32(isLoaded ? 0 : -1); // Marks a CIE.
    table.uint8(1); // The version.
    table.string(isLoaded ? 'zR' : ''); // 'zR' says that one more byte gives the encoding of addresses.
    table.uleb128(1); // Code offsets count bytes.
    table.sleb128(-wordSize); // Frame offsets count words, downwards.
    table.uint8(returnAddressRegister);
    if (isLoaded) table.bytes([1, RELATIVE_SIGNED_32]);
    for (const rule of entryUnwindRules) writeRule(table, absoluteRule(rule, entryFrameOffsets));
    table.align(4);
  });
  for (const { section, start, end, rules } of functions) {
    table.withLength(() => {
      if (isLoaded) {
        table.uint32(table.length - common);
        table.relativeAddress(section, start);
        table.uint32(end - start);
        table.uint8(0); // No augmentation data.
      } else {
        table.absoluteAddress(table.section, common, 4);
        table.absoluteAddress(section, start);
        table.word(end - start);
      }
      let location = start;
      const frameOffsets = [entryFrameOffsets[0]];
      for (const { offset, rule } of rules) {
        writeAdvance(table, offset - location);
        writeRule(table, absoluteRule(rule, frameOffsets));
        location = offset;
      }
      table.align(4);
    });
  }
}

type AbsoluteRule = Exclude<UnwindRule, { kind: 'adjust_cfa_offset' | 'rel_offset' }>;

/**
 * Restates a rule that counts from the CFA's current offset, as DWARF has no opcodes for those. `frameOffsets` holds
 * the current offset, then those that `remember_state` saved, and is kept up to date.
 */
function absoluteRule(rule: UnwindRule, frameOffsets: number[]): AbsoluteRule {
  if (rule.kind === 'rel_offset') return { ...rule, kind: 'offset', offset: rule.offset - frameOffsets[0] };
  if (rule.kind === 'adjust_cfa_offset') {
    frameOffsets[0] += rule.offset;
    return { kind: 'def_cfa_offset', offset: frameOffsets[0] };
  }
  if (rule.kind === 'def_cfa' || rule.kind === 'def_cfa_offset') frameOffsets[0] = rule.offset;
  else if (rule.kind === 'remember_state') frameOffsets.unshift(frameOffsets[0]);
  else if (rule.kind === 'restore_state' && frameOffsets.length > 1) frameOffsets.shift();
  return rule;
}

function writeAdvance(table: TableWriter, distance: number): void {
  if (distance === 0) return;
  if (distance < 0x40) table.uint8(Opcode.Advance | distance);
  else if (distance < 0x100) table.bytes([Opcode.AdvanceByte, distance]);
  else if (distance < 0x10000) table.bytes([Opcode.AdvanceShort, distance, distance >> 8]);
  else {
    table.uint8(Opcode.AdvanceLong);
    table.uint32(distance);
  }
}

function writeRule(table: TableWriter, rule: AbsoluteRule): void {
  const write = (opcode: number, ...operands: number[]): void => {
    table.uint8(opcode);
    for (const operand of operands) table.uleb128(operand);
  };
  const inWords = (offset: number): number => {
    if (offset % table.wordSize !== 0)
      throw compileError('invalid-unwind', `the unwind offset ${offset} is not a multiple of ${table.wordSize}`);
    return -offset / table.wordSize;
  };
  switch (rule.kind) {
    case 'def_cfa':
    case 'def_cfa_offset': {
      const isNegative = rule.offset < 0;
      if (rule.kind === 'def_cfa') write(isNegative ? Opcode.DefineFrameSigned : Opcode.DefineFrame, rule.register);
      else write(isNegative ? Opcode.DefineFrameOffsetSigned : Opcode.DefineFrameOffset);
      if (isNegative) table.sleb128(inWords(rule.offset));
      else table.uleb128(rule.offset);
      break;
    }
    case 'offset':
      if (rule.offset <= 0 && rule.register < 0x40) write(Opcode.Offset | rule.register, inWords(rule.offset));
      else {
        write(Opcode.OffsetSigned, rule.register);
        table.sleb128(inWords(rule.offset));
      }
      break;
    case 'restore':
      if (rule.register < 0x40) write(Opcode.Restore | rule.register);
      else write(Opcode.RestoreExtended, rule.register);
      break;
    case 'def_cfa_register':
      write(Opcode.DefineFrameRegister, rule.register);
      break;
    case 'undefined':
      write(Opcode.Undefined, rule.register);
      break;
    case 'same_value':
      write(Opcode.SameValue, rule.register);
      break;
    case 'register':
      write(Opcode.Register, rule.register, rule.holder);
      break;
    case 'remember_state':
      write(Opcode.RememberState);
      break;
    case 'restore_state':
      write(Opcode.RestoreState);
      break;
    case 'escape':
      table.bytes(rule.bytes);
      break;
  }
}
