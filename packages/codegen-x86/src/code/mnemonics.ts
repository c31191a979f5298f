// Which instruction does an operation, and what selection needs to know of instructions.
import { Op } from '@callframe/ir';
import { Mnemonic } from '@callframe/isa-x86';

/** The instruction for each operation that x86 can also do on memory. */
export const MNEMONICS: Readonly<Partial<Record<Op, Mnemonic>>> = {
  [Op.Add]: Mnemonic.Add,
  [Op.Offset]: Mnemonic.Add,
  [Op.Sub]: Mnemonic.Sub,
  [Op.And]: Mnemonic.And,
  [Op.Or]: Mnemonic.Or,
  [Op.Xor]: Mnemonic.Xor,
  [Op.Neg]: Mnemonic.Neg,
  [Op.Not]: Mnemonic.Not,
  [Op.Shl]: Mnemonic.Shl,
  [Op.LShr]: Mnemonic.Shr,
  [Op.AShr]: Mnemonic.Sar,
  [Op.Rotl]: Mnemonic.Rol,
  [Op.Rotr]: Mnemonic.Ror,
};

export function mnemonicOf(op: Op): Mnemonic {
  return MNEMONICS[op] ?? Mnemonic.Ud2;
}

const ARITHMETIC: ReadonlySet<Mnemonic> = new Set([
  Mnemonic.Add,
  Mnemonic.Adc,
  Mnemonic.Sub,
  Mnemonic.Sbb,
  Mnemonic.And,
  Mnemonic.Or,
  Mnemonic.Xor,
  Mnemonic.Neg,
]);

/** Whether an instruction sets the zero and sign flags by its result. */
export function testsResult(mnemonic: Mnemonic): boolean {
  return ARITHMETIC.has(mnemonic);
}

/** Whether an instruction other than a shift can have its result in memory. */
export function canUpdateMemory(mnemonic: Mnemonic): boolean {
  return ARITHMETIC.has(mnemonic) || mnemonic === Mnemonic.Not;
}

/** The instruction that moves 4, 8 or 16 bytes between a vector register and memory. */
export function vectorMove(size: number): Mnemonic {
  if (size === 16) return Mnemonic.Movups;
  return size === 4 ? Mnemonic.Movss : Mnemonic.Movsd;
}
