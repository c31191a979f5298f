import type { ElfProcessor } from '@callframe/elf';
import { BinaryStream, type Label, type RelaxableBranch, type RelocationKind } from '@callframe/object';
import { processorFor } from '../abi/processors.ts';
import { R32, R64 } from '../abi/relocations.ts';
import { encodeForm } from '../encoding/encode.ts';
import { type Instruction, type Mode, type Operand, Prefix } from '../instructions/instruction.ts';
import { Mnemonic } from '../instructions/mnemonic.ts';
import { chooseForm } from '../table/choose.ts';
import type { CodeStream } from './code-stream.ts';

const CONDITION_COUNT = 16;

/** The 8-bit and 32-bit forms of the conditional jumps, by condition, and then those of `jmp`. */
function jumpForms(near: RelocationKind, far: RelocationKind): RelaxableBranch[] {
  const forms = (short: number, ...long: number[]): RelaxableBranch => ({
    short: { bytes: [short, 0], fieldOffset: 1, relocation: near, addend: -1 },
    long: { bytes: [...long, 0, 0, 0, 0], fieldOffset: long.length, relocation: far, addend: -4 },
  });
  const conditional = Array.from({ length: CONDITION_COUNT }, (_, code) => forms(0x70 + code, 0x0f, 0x80 + code));
  return [...conditional, forms(0xeb, 0xe9)];
}

const JUMPS = { 32: jumpForms(R32.PC8, R32.PC32), 64: jumpForms(R64.PC8, R64.PLT32) };

/** The label that an operand names, if the operand is nothing more than that. */
function plainLabel(operand: Operand | undefined): Label | undefined {
  if (typeof operand !== 'object' || operand.kind !== 'immediate' || operand.value !== 0) return undefined;
  const { fixup } = operand;
  return fixup && fixup.minus === undefined && fixup.modifier === undefined ? fixup.symbol : undefined;
}

/** Encodes an x86 program into the sections, symbols and relocations of an object. */
export class ObjectStream extends BinaryStream<ElfProcessor> implements CodeStream {
  readonly mode: Mode;
  private readonly jumps: readonly RelaxableBranch[];

  constructor(mode: Mode) {
    super(processorFor(mode));
    this.mode = mode;
    this.jumps = JUMPS[mode];
  }

  emit(mnemonic: Mnemonic, first?: Operand, second?: Operand, third?: Operand, fourth?: Operand): void {
    const isConditional = mnemonic >= Mnemonic.Jo && mnemonic <= Mnemonic.Jg;
    const target = isConditional || mnemonic === Mnemonic.Jmp ? plainLabel(first) : undefined;
    if (target === undefined) this.encode(Prefix.None, mnemonic, first, second, third, fourth);
    else this.branch(this.jumps[isConditional ? mnemonic - Mnemonic.Jo : CONDITION_COUNT], target);
  }

  instruction({ mnemonic, operands: [first, second, third, fourth], prefix }: Instruction): void {
    if (prefix === Prefix.None) this.emit(mnemonic, first, second, third, fourth);
    else this.encode(prefix, mnemonic, first, second, third, fourth);
  }

  private encode(
    prefix: Prefix,
    mnemonic: Mnemonic,
    first?: Operand,
    second?: Operand,
    third?: Operand,
    fourth?: Operand,
  ): void {
    const { mode } = this;
    encodeForm(
      this.code(),
      chooseForm(mnemonic, mode, first, second, third, fourth),
      mode,
      prefix,
      first,
      second,
      third,
      fourth,
    );
  }
}
