import { decodeAlias } from '../encoding/decode.ts';
import type { Instruction } from '../instructions/instruction.ts';
import { formatInstruction } from './format-instruction.ts';

const TAKES_LABEL = /^(bl?|b\...|[ct]bn?z|adrp?|ldr|ldrsw|prfm)$/;

/** The address that a decoded instruction names by its distance, if it names one. */
export function targetOf({ mnemonic, operands }: Instruction, address: number): number | undefined {
  const last = operands.at(-1);
  if (typeof last !== 'object' || last.kind !== 'immediate' || !TAKES_LABEL.test(mnemonic)) return undefined;
  return (mnemonic === 'adrp' ? address - (address % 4096) : address) + Number(last.value);
}

/** The text of the instruction at an address. `nameOf` may give a name to the target of a branch. */
export function disassemble(word: number, address: number, nameOf?: (target: number) => string | undefined): string {
  const instruction = decodeAlias(word);
  if (!instruction) return `.inst 0x${(word >>> 0).toString(16).padStart(8, '0')}`;
  const target = targetOf(instruction, address);
  if (target === undefined) return formatInstruction(instruction);
  const name = nameOf?.(target) ?? `0x${BigInt.asUintN(64, BigInt(target)).toString(16)}`;
  return formatInstruction({ ...instruction, operands: [...instruction.operands.slice(0, -1), name] });
}
