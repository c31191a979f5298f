// Which instruction does an operation, and what selection needs to know of instructions.
import { Op } from '@callframe/ir';
import { avxMnemonic, Mnemonic } from '@callframe/isa-x86';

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

// biome-ignore format: one family to a line
const COMMUTATIVE: ReadonlySet<Mnemonic> = new Set([
  Mnemonic.Addss, Mnemonic.Addsd, Mnemonic.Addps, Mnemonic.Addpd, Mnemonic.Mulss, Mnemonic.Mulsd, Mnemonic.Mulps, Mnemonic.Mulpd,
  Mnemonic.Andps, Mnemonic.Orps, Mnemonic.Xorps, Mnemonic.Pand, Mnemonic.Por, Mnemonic.Pxor,
  Mnemonic.Paddb, Mnemonic.Paddw, Mnemonic.Paddd, Mnemonic.Paddq,
  Mnemonic.Paddsb, Mnemonic.Paddsw, Mnemonic.Paddusb, Mnemonic.Paddusw, Mnemonic.Pavgb, Mnemonic.Pavgw, Mnemonic.Psadbw,
  Mnemonic.Pmullw, Mnemonic.Pmulld, Mnemonic.Pmulhw, Mnemonic.Pmulhuw, Mnemonic.Pmuldq, Mnemonic.Pmuludq, Mnemonic.Pmaddwd,
  Mnemonic.Pcmpeqb, Mnemonic.Pcmpeqw, Mnemonic.Pcmpeqd, Mnemonic.Pcmpeqq,
  Mnemonic.Pminsb, Mnemonic.Pminsw, Mnemonic.Pminsd, Mnemonic.Pminub, Mnemonic.Pminuw, Mnemonic.Pminud,
  Mnemonic.Pmaxsb, Mnemonic.Pmaxsw, Mnemonic.Pmaxsd, Mnemonic.Pmaxub, Mnemonic.Pmaxuw, Mnemonic.Pmaxud,
]);

/** Whether the sources of an instruction on vector registers may change places. */
export function commutes(mnemonic: Mnemonic): boolean {
  return COMMUTATIVE.has(mnemonic);
}

const vexForms: Mnemonic[] = [];

/** The AVX form of an SSE instruction. Any other is given back. */
export function vexFormOf(mnemonic: Mnemonic): Mnemonic {
  vexForms[mnemonic] ??= avxMnemonic(mnemonic) ?? mnemonic;
  return vexForms[mnemonic];
}

/** The instruction that moves 4 to 32 bytes between a vector register and memory. */
export function vectorMove(size: number): Mnemonic {
  if (size >= 16) return Mnemonic.Movups;
  return size === 4 ? Mnemonic.Movss : Mnemonic.Movsd;
}
