import { type Instruction, OPCODES } from '@callframe/isa-jvm';
import { COMPUTATIONS } from '../arithmetic/computations.ts';
import type { Method } from '../classes/method.ts';

const LONGEST_INLINED = 16;

function usesView(instruction: Instruction, name: string): boolean {
  return (
    instruction.form === 'member' &&
    instruction.member.owner === 'java/lang/invoke/VarHandle' &&
    instruction.member.name === name
  );
}

function onlyReads(instruction: Instruction): boolean {
  const { general } = OPCODES[instruction.mnemonic];
  return general in COMPUTATIONS || /load$|const_|ipush|^ldc|^get/.test(general) || usesView(instruction, 'get');
}

function onlyWrites(instruction: Instruction): boolean {
  return /^.astore|^put/.test(instruction.mnemonic) || usesView(instruction, 'set');
}

/**
 * Whether a method is short, static and without branches, and changes nothing before its last step, like compiled C's
 * memory accessors. If such a method fails, the interpreter can simply make the call again.
 */
export function isInlinable({ isStatic, code }: Method): boolean {
  if (!isStatic || !code || code.instructions.length > LONGEST_INLINED || code.handlers.length > 0) return false;
  const body = code.instructions.slice(0, -1);
  const returns = code.instructions[body.length].mnemonic.endsWith('return');
  return returns && body.every((each, index) => onlyReads(each) || (index === body.length - 1 && onlyWrites(each)));
}
