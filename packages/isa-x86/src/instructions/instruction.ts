import type { Fixup, Immediate } from '@callframe/object';
import { Mnemonic } from './mnemonic.ts';
import { Register } from './register.ts';

/** The width of the machine in bits. */
export type Mode = 32 | 64;

/** The two ways to write x86 assembly. */
export type Syntax = 'intel' | 'att';

export const MODIFIERS = [
  'plt',
  'got',
  'gotoff',
  'gotpcrel',
  'tpoff',
  'ntpoff',
  'gottpoff',
  'gotntpoff',
  'indntpoff',
  'dtpoff',
  'tlsgd',
  'tlsld',
  'tlsldm',
] as const;

/** Asks the linker for something other than a symbol's address, as `symbol@modifier` does in assembly. */
export type Modifier = (typeof MODIFIERS)[number];

/** The `size` bytes at `segment:[base + index * scale + displacement + fixup]`. */
export interface Memory {
  readonly kind: 'memory';
  /** 0 where the operation or a register operand implies it, and for `lea`. */
  readonly size: number;
  /** With `Rip`, a fixup names the target itself; a bare displacement counts from the end of the instruction. */
  readonly base: Register;
  /** A gather has an XMM or YMM register here, and the size of one element. */
  readonly index: Register;
  readonly scale: number;
  readonly displacement: number;
  readonly fixup: Fixup | undefined;
  readonly segment: Register;
}

/** `typeof operand === 'number'` tells a register from the others, which have a `kind`. */
export type Operand = Register | Memory | Immediate;

/** A prefix that changes what an instruction does. */
export enum Prefix {
  None,
  Lock,
  /** `rep`, which before `cmps` and `scas` means `repe`. */
  Repeat,
  RepeatWhileNotEqual,
  /** Exempts an indirect branch from control-flow enforcement. */
  NoTrack,
}

/** One instruction. Operands are in Intel order, destination first. */
export interface Instruction {
  readonly mnemonic: Mnemonic;
  readonly operands: readonly Operand[];
  readonly prefix: Prefix;
}

/** An instruction read from bytes. Memory operands have their size, and direct branches their absolute target. */
export interface DecodedInstruction extends Instruction {
  /** In bytes. */
  readonly length: number;
  /** In bytes: the width of an integer operation, of a string's elements, or of what is pushed or popped. */
  readonly operandSize: number;
  /** In bytes: 4 or 8. */
  readonly addressSize: number;
  /** The segment override, which string instructions have no operand to carry. */
  readonly segment: Register;
}

/** A memory operand: `memory(4, Register.Rbp, -8)` is `dword ptr [rbp-8]`. */
export function memory(
  size: number,
  base: Register,
  displacement: number = 0,
  index: Register = Register.None,
  scale: number = 1,
  fixup?: Fixup,
  segment: Register = Register.None,
): Memory {
  return { kind: 'memory', size, base, index, scale, displacement, fixup, segment };
}

export function isMemory(operand: Operand | undefined): operand is Memory {
  return typeof operand === 'object' && operand.kind === 'memory';
}

/** Whether `lock` may come before an instruction: it must read, change and write memory. */
export function isLockable(mnemonic: Mnemonic, operands: readonly Operand[]): boolean {
  if (mnemonic === Mnemonic.Xchg) return operands.some(isMemory);
  const changesDestination =
    mnemonic <= Mnemonic.Xor ||
    (mnemonic >= Mnemonic.Inc && mnemonic <= Mnemonic.Neg) ||
    (mnemonic >= Mnemonic.Xadd && mnemonic <= Mnemonic.Cmpxchg16b) ||
    (mnemonic >= Mnemonic.Bts && mnemonic <= Mnemonic.Btc);
  return changesDestination && isMemory(operands[0]);
}
