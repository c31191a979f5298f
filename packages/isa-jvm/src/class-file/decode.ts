import { parseMethodType } from '../instructions/descriptors.ts';
import { type Instruction, isWideConstant } from '../instructions/instruction.ts';
import { ELEMENT_TYPES, FIRST_ELEMENT_CODE, OPCODES_BY_CODE, type Opcode } from '../instructions/opcodes.ts';
import { ByteReader, malformed } from './bytes.ts';
import type { PoolReader } from './constant-pool.ts';

export interface DecodedCode {
  readonly instructions: Instruction[];
  readonly offsets: number[];
  /** The index of the instruction at an offset, or their count for the end of the code. */
  indexAt(offset: number): number;
}

export function decodeInstructions(bytes: Uint8Array, pool: PoolReader): DecodedCode {
  const input = new ByteReader(bytes, 'the last instruction');
  const instructions: Instruction[] = [];
  const offsets: number[] = [];
  const indices = new Int32Array(bytes.length + 1).fill(-1);
  for (;;) {
    indices[input.position] = offsets.push(input.position) - 1;
    if (!input.remaining) break;
    instructions.push(decodeInstruction(input, pool));
  }
  const indexAt = (offset: number): number => {
    if (indices[offset] >= 0) return indices[offset];
    throw malformed(`offset ${offset} is referred to, but no instruction starts there`);
  };
  instructions.forEach((each, index) => {
    if (each.form === 'branch') instructions[index] = { ...each, target: indexAt(each.target) };
    if (each.form !== 'switch') return;
    instructions[index] = { ...each, targets: each.targets.map(indexAt), otherwise: indexAt(each.otherwise) };
  });
  return { instructions, offsets, indexAt };
}

function readOpcode(input: ByteReader): Opcode {
  const code = input.byte();
  if (code < OPCODES_BY_CODE.length) return OPCODES_BY_CODE[code];
  throw malformed(`the byte 0x${code.toString(16)} at offset ${input.position - 1} is not an instruction`);
}

/** Leaves targets as byte offsets. */
function decodeInstruction(input: ByteReader, pool: PoolReader): Instruction {
  const start = input.position;
  const { mnemonic, encoding } = readOpcode(input);
  const require = (condition: boolean, problem: string): void => {
    if (!condition) throw malformed(`${mnemonic} at offset ${start} ${problem}`);
  };
  switch (encoding) {
    case 'none':
      return { form: 'plain', mnemonic };
    case 'byte':
      return { form: 'number', mnemonic, value: (input.byte() << 24) >> 24 };
    case 'short':
      return { form: 'number', mnemonic, value: input.signedShort() };
    case 'constant':
    case 'wide-constant': {
      const constant = pool.constant(encoding === 'constant' ? input.byte() : input.short());
      require(isWideConstant(constant) === (mnemonic === 'ldc2_w'), `cannot load a constant of kind ${constant.kind}`);
      return { form: 'constant', mnemonic, constant };
    }
    case 'local':
      return { form: 'local', mnemonic, slot: input.byte() };
    case 'implied-local':
      return { form: 'local', mnemonic, slot: Number(mnemonic.at(-1)) };
    case 'increment':
      return { form: 'increment', mnemonic, slot: input.byte(), amount: (input.byte() << 24) >> 24 };
    case 'prefix': {
      const widened = readOpcode(input);
      const slot = input.short();
      if (widened.encoding === 'local') return { form: 'local', mnemonic: widened.mnemonic, slot };
      require(widened.encoding === 'increment', `cannot stand before ${widened.mnemonic}`);
      return { form: 'increment', mnemonic: 'iinc', slot, amount: input.signedShort() };
    }
    case 'branch':
      return { form: 'branch', mnemonic, target: start + input.signedShort() };
    case 'wide-branch':
      return { form: 'branch', mnemonic, target: start + input.signedInt() };
    case 'table':
    case 'lookup': {
      input.take(-input.position & 3);
      const otherwise = start + input.signedInt();
      const low = encoding === 'table' ? input.signedInt() : 1;
      const count = input.signedInt() - low + 1;
      require(count >= (encoding === 'table' ? 1 : 0), 'has a negative number of cases');
      const keys: number[] = [];
      const targets: number[] = [];
      for (let index = 0; index < count; index++) {
        keys.push(encoding === 'table' ? low + index : input.signedInt());
        targets.push(start + input.signedInt());
        require(index === 0 || keys[index - 1] < keys[index], 'has keys out of order');
      }
      return { form: 'switch', mnemonic, keys, targets, otherwise };
    }
    case 'field':
    case 'method':
      return { form: 'member', mnemonic, member: pool.member(input.short(), encoding) };
    case 'interface-method': {
      const member = pool.member(input.short(), 'method');
      const slots = parseMethodType(member.descriptor).parameterSlots + 1;
      require(input.byte() === slots && input.byte() === 0, 'has the wrong count of arguments');
      return { form: 'member', mnemonic, member };
    }
    case 'call-site': {
      const site = pool.callSite(input.short());
      require(input.short() === 0, 'must end in two zero bytes');
      return { form: 'call-site', mnemonic, site };
    }
    case 'class':
      return { form: 'type', mnemonic, type: pool.className(input.short()) };
    case 'dimensions':
      return { form: 'type', mnemonic, type: pool.className(input.short()), dimensions: input.byte() };
    case 'element': {
      const type = ELEMENT_TYPES[input.byte() - FIRST_ELEMENT_CODE];
      require(type !== undefined, 'has an unknown element type');
      return { form: 'type', mnemonic, type };
    }
  }
}
