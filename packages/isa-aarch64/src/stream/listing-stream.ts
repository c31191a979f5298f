import { type Fixup, formatLabel, formatValue, type Label, TextStream } from '@callframe/object';
import { AARCH64 } from '../abi/processor.ts';
import type { Instruction, Operand } from '../instructions/instruction.ts';
import { formatInstruction } from '../printing/format-instruction.ts';
import type { CodeStream } from './code-stream.ts';

/** Prints an AArch64 program as assembly that GNU as accepts. */
export class ListingStream extends TextStream implements CodeStream {
  constructor() {
    super(AARCH64, '//');
    this.write('\t.arch armv8-a+lse+crc');
    this.section('.text');
  }

  emit(mnemonic: string, ...operands: Operand[]): void {
    this.instruction({ mnemonic, operands });
  }

  instruction(instruction: Instruction): void {
    this.write(`\t${formatInstruction(instruction)}`);
  }

  literalPool(): void {
    this.write('\t.ltorg');
  }

  descriptorCall(symbol: Label): void {
    this.write(`\t.tlsdesccall ${formatLabel(symbol)}`);
  }

  protected override formatValue(value: number | bigint, fixup: Fixup | undefined): string {
    if (!fixup?.modifier) return formatValue(value, fixup);
    return `%${fixup.modifier}(${formatValue(value, { symbol: fixup.symbol })})`;
  }
}
