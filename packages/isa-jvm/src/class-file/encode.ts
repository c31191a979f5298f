import { compileError } from '@callframe/ir/diagnostics';
import { parseMethodType } from '../instructions/descriptors.ts';
import type { Instruction } from '../instructions/instruction.ts';
import { ELEMENT_TYPES, FIRST_ELEMENT_CODE, OPCODES } from '../instructions/opcodes.ts';
import type { ByteWriter } from './bytes.ts';
import type { PoolWriter } from './constant-pool.ts';

const LONGEST_METHOD = 0xffff;

function needsWidePrefix(instruction: Instruction): boolean {
  if (instruction.form === 'local') return instruction.slot > 0xff;
  if (instruction.form !== 'increment') return false;
  return instruction.slot > 0xff || instruction.amount !== (instruction.amount << 24) >> 24;
}

/**
 * An instruction's length in bytes. Without an offset and a pool, it is the greatest length that the instruction can
 * have.
 */
export function instructionSize(instruction: Instruction, offset = 0, constantIndex = 0xffff): number {
  const cases = instruction.form === 'switch' ? instruction.keys.length : 0;
  switch (OPCODES[instruction.mnemonic].encoding) {
    case 'none':
    case 'implied-local':
    case 'prefix':
      return 1;
    case 'byte':
    case 'element':
      return 2;
    case 'constant':
      return constantIndex > 0xff ? 3 : 2;
    case 'local':
      return needsWidePrefix(instruction) ? 4 : 2;
    case 'increment':
      return needsWidePrefix(instruction) ? 6 : 3;
    case 'short':
    case 'wide-constant':
    case 'branch':
    case 'field':
    case 'method':
    case 'class':
      return 3;
    case 'dimensions':
      return 4;
    case 'wide-branch':
    case 'interface-method':
    case 'call-site':
      return 5;
    case 'table':
      return 16 - (offset & 3) + 4 * cases;
    case 'lookup':
      return 12 - (offset & 3) + 8 * cases;
  }
}

function poolIndex(instruction: Instruction, pool: PoolWriter): number {
  switch (instruction.form) {
    case 'constant':
      return pool.constant(instruction.constant);
    case 'member':
      return pool.member(instruction.member);
    case 'call-site':
      return pool.constant(instruction.site);
    case 'type':
      return instruction.mnemonic === 'newarray' ? 0 : pool.className(instruction.type);
    default:
      return 0;
  }
}

/** Writes the code's length and bytes. Gives each instruction's offset, and then the length. */
export function encodeInstructions(
  instructions: readonly Instruction[],
  pool: PoolWriter,
  output: ByteWriter,
): number[] {
  const indices = instructions.map((instruction) => poolIndex(instruction, pool));
  const offsets = [0];
  instructions.forEach((instruction, index) => {
    offsets.push(offsets[index] + instructionSize(instruction, offsets[index], indices[index]));
  });
  const length = offsets[instructions.length];
  if (length > LONGEST_METHOD)
    throw compileError('class-limit', `${length} bytes of code are more than the 65,535 allowed`);
  output.int(length);
  instructions.forEach((instruction, index) => {
    encodeInstruction(instruction, indices[index], offsets[index], offsets, output);
  });
  return offsets;
}

function encodeInstruction(
  instruction: Instruction,
  constant: number,
  start: number,
  offsets: number[],
  output: ByteWriter,
): void {
  const { code, encoding } =
    OPCODES[instruction.mnemonic === 'ldc' && constant > 0xff ? 'ldc_w' : instruction.mnemonic];
  const wide = needsWidePrefix(instruction);
  if (wide) output.byte(OPCODES.wide.code);
  output.byte(code);
  switch (instruction.form) {
    case 'plain':
      return;
    case 'number':
      if (encoding === 'byte') output.byte(instruction.value);
      else output.short(instruction.value);
      return;
    case 'constant':
      if (encoding === 'constant') output.byte(constant);
      else output.short(constant);
      return;
    case 'local':
      if (wide) output.short(instruction.slot);
      else if (encoding === 'local') output.byte(instruction.slot);
      return;
    case 'increment':
      if (wide) output.short(instruction.slot).short(instruction.amount);
      else output.byte(instruction.slot).byte(instruction.amount);
      return;
    case 'branch': {
      const distance = offsets[instruction.target] - start;
      if (encoding === 'wide-branch') output.int(distance);
      else if (distance === (distance << 16) >> 16) output.short(distance);
      else
        throw compileError('class-limit', `${instruction.mnemonic} at offset ${start} cannot reach ${distance} bytes`);
      return;
    }
    case 'switch': {
      const { keys, targets, otherwise } = instruction;
      for (let offset = start + 1; offset & 3; offset++) output.byte(0);
      output.int(offsets[otherwise] - start);
      if (encoding === 'table') output.int(keys[0]).int(keys[keys.length - 1]);
      else output.int(keys.length);
      targets.forEach((target, index) => {
        if (encoding === 'lookup') output.int(keys[index]);
        output.int(offsets[target] - start);
      });
      return;
    }
    case 'member':
      output.short(constant);
      if (encoding !== 'interface-method') return;
      output.byte(parseMethodType(instruction.member.descriptor).parameterSlots + 1).byte(0);
      return;
    case 'call-site':
      output.short(constant).short(0);
      return;
    case 'type':
      if (encoding === 'element') output.byte(FIRST_ELEMENT_CODE + ELEMENT_TYPES.indexOf(instruction.type));
      else output.short(constant);
      if (encoding === 'dimensions') output.byte(instruction.dimensions ?? 1);
      return;
  }
}
